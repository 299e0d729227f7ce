import { groupBy, sum } from '../../core/collections.js';
import type { Document } from '../../core/text/document.js';
import { code, count } from '../../core/text/format.js';
import type { SentLine, SentText } from './sent-text.js';

export interface Section {
  /** Undefined for the text above the first heading. */
  title: string | undefined;
  line: number;
  endLine: number;
  lines: SentLine[];
  characters: number;
}

/** The sent text, split at the shallowest level of heading that occurs more than once. */
export function sectionsOf(document: Document, sent: SentText): Section[] {
  const headings = document
    .blocks()
    .flatMap((block) => (block.kind === 'heading' && block.listDepth === 0 ? (block.heading ?? []) : []));
  const repeated = [...groupBy(headings, (heading) => heading.level)]
    .filter(([, same]) => same.length > 1)
    .map(([level]) => level);
  const level = Math.min(Math.max(Math.min(...repeated), 2), 6);
  const starts = headings.filter((heading) => heading.level <= level);
  let current = -1;
  const byStart = groupBy(sent.lines, (line) => {
    while ((starts[current + 1]?.line ?? Infinity) <= line.number) current += 1;
    return starts[current];
  });
  return [...byStart].map(([heading, lines]) => ({
    title: heading?.title,
    line: lines[0].number,
    endLine: (lines.at(-1) ?? lines[0]).number,
    lines,
    characters: sum(lines, (line) => line.text.length + 1),
  }));
}

export function titleOf({ title = '(top of the file)' }: Section): string {
  return code(title.replace(/[`*]/g, ''), 60);
}

export function describeSection(section: Section): string {
  return `${titleOf(section)} (${count(section.lines.length, 'line')}, ${count(section.characters, 'character')})`;
}
