// Many decisions in one file or section: under headings, on dated lines, or in the rows of a table.
import { groupBy } from '../../core/collections.js';
import { findDate, startsWithDate } from '../../core/text/dates.js';
import { headingsOf, type Block, type Heading } from '../../core/text/markdown.js';
import { blocksOf } from '../../core/text/markup.js';
import { parseNumberedName } from './names.js';
import { parseStatus, statusOfBlocks } from './status.js';
import type { DecisionRecord, RecordFile, RecordStatus } from './types.js';

const LOG_HEADING =
  /^\W*((key|design|architecture|architectural|technical|past|recorded) )*(decisions?( log| records?| history)?|adrs)\W*$/i;
const RECORD_PART =
  /^\W*(status|date|context|decision|rationale|reason|why|consequences|alternatives|options)\b.{0,24}$/i;

export function isInLogSection(block: Block): boolean {
  return headingsOf(block).some((heading) => LOG_HEADING.test(heading.title));
}

export function readLog(file: RecordFile): DecisionRecord[] {
  const blocks = blocksOf(file).filter((block) => file.format === 'log' || isInLogSection(block));
  const entry = (
    layout: DecisionRecord['layout'],
    own: [Block, ...Block[]],
    title: string,
    status: RecordStatus,
  ): DecisionRecord => ({
    path: file.path,
    document: file.document,
    layout,
    title,
    line: own[0].line,
    endLine: own.at(-1)?.endLine ?? own[0].line,
    blocks: own,
    status,
    date: findDate(
      [...own.map((block) => block.text), ...headingsOf(own[0]).map((heading) => heading.title)].join('\n'),
    ),
  });

  const records: DecisionRecord[] = [];
  for (const [heading, section] of groupBy(blocks, entryHeadingOf)) {
    const isList = section.some(
      (block) => isLogRow(block) || (block.kind === 'paragraph' && startsWithDate(block.text)),
    );
    if (heading && (isLabelled(heading) || !isList)) {
      records.push(entry('heading', section, heading.title, statusOfBlocks(section)));
      continue;
    }
    for (const block of section) {
      if (block.kind === 'paragraph') {
        for (const line of splitAtDates(block))
          records.push(entry('line', [line], line.text, inlineStanding(line.text)));
      } else if (isLogRow(block) && block.cells !== block.columns && !isIndexRow(block)) {
        records.push(
          entry(
            'row',
            [block],
            cellOf(block, /decision|title|summary/i) ?? block.text,
            parseStatus(cellOf(block, /status/i)),
          ),
        );
      }
    }
  }
  return records.sort((a, b) => a.line - b.line);
}

function isLabelled({ title }: Heading): boolean {
  return findDate(title) !== undefined || parseNumberedName(title) !== undefined;
}

/** The heading that opens the entry in which a block stands, if entries have headings. */
function entryHeadingOf(block: Block): Heading | undefined {
  const headings = headingsOf(block).filter(
    ({ title, level }) => level > 1 && !LOG_HEADING.test(title) && !RECORD_PART.test(title),
  );
  const heading = headings.find(isLabelled) ?? headings[0];
  return heading && headingsOf(block).some((other) => other.line > heading.line && /^\W*decisions\b/i.test(other.title))
    ? undefined
    : heading;
}

function isLogRow(block: Block): boolean {
  return block.columns?.some((column) => /decision|date|status/i.test(column)) ?? false;
}

/** A row that only points to a record's own file. */
function isIndexRow({ text }: Block): boolean {
  return /\]\([^)]{0,200}\d[^)]{0,200}\.(md|adoc|rst)\)/.test(text);
}

function cellOf({ cells, columns }: Block, name: RegExp): string | undefined {
  return cells?.[columns?.findIndex((column) => name.test(column)) ?? -1];
}

function inlineStanding(text: string): RecordStatus {
  const mark = /[[(](super[sc]eded|rejected|withdrawn)\b|super[sc]eded by/i.exec(text)?.[0];
  return /^(\S+ )?~~/.test(text) ? 'superseded' : parseStatus(mark);
}

/** Dated lines with no blank line between them are one paragraph to Markdown. */
function splitAtDates(block: Block): Block[] {
  const parts: Block[] = [];
  block.text.split('\n').forEach((text, index) => {
    const [last, line] = [parts.at(-1), block.line + index];
    if (!last || startsWithDate(text)) return void parts.push({ ...block, text, line, endLine: line });
    last.text += `\n${text}`;
    last.endLine = line;
  });
  return parts;
}
