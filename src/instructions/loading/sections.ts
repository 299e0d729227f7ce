import { groupBy, partitionPoint, sum } from '../../core/collections.js';
import type { Document } from '../../core/text/document.js';
import { code, count } from '../../core/text/format.js';
import type { Heading } from '../../core/text/markdown.js';
import type { SentLine, SentText } from './sent-text.js';

export interface Section {
  /** Undefined for the text above the first heading. */
  title: string | undefined;
  line: number;
  endLine: number;
  lines: SentLine[];
  characters: number;
}

/** Splits the sent text at the highest level of heading that occurs more than once, and always at `#` and `##`. */
export function sectionsOf(document: Document, sent: SentText): Section[] {
  const headings = document
    .blocks()
    .flatMap((block) => (block.kind === 'heading' && block.listDepth === 0 ? (block.heading ?? []) : []));
  const byLevel = groupBy(headings, (heading) => heading.level);
  const repeatedLevels = [...byLevel].flatMap(([level, sameLevel]) => (sameLevel.length > 1 ? level : []));
  const splitLevel = Math.max(Math.min(...repeatedLevels), 2);
  const starts = headings.filter((heading) => heading.level <= splitLevel);
  const headingAbove = ({ number }: SentLine): Heading | undefined =>
    starts[partitionPoint(starts, (heading) => heading.line <= number) - 1];
  return [...groupBy(sent.lines, headingAbove)].map(([heading, lines]) => ({
    title: heading?.title,
    line: lines[0].number,
    endLine: (lines.at(-1) ?? lines[0]).number,
    lines,
    characters: sum(lines, (line) => line.text.length + 1),
  }));
}

/** The title as it is shown in a message. */
export function titleOf({ title = '(top of the file)' }: Section): string {
  return code(title.replace(/[`*]/g, ''), 60);
}

export function describeSection(section: Section): string {
  return `${titleOf(section)} (${count(section.lines.length, 'line')}, ${count(section.characters, 'character')})`;
}
