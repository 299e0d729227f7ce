// Reads a decision log: one file or section with many entries, under headings, on dated lines or in table rows.
import { slug } from 'github-slugger';
import { groupBy } from '../../core/collections.js';
import { findDate, startsWithDate } from '../../core/text/dates.js';
import { headingsOf, plainText, type Block } from '../../core/text/markdown.js';
import { blocksOf } from '../../core/text/markup.js';
import { fieldOf, STATUS_LABEL, statusOf } from './fields.js';
import { entryHeadingFinder, hasDateOrNumber, LOG_HEADING } from './log-headings.js';
import { parseEntryName, type NumberedName } from './names.js';
import { parseStatus } from './status.js';
import type { DecisionRecord, RecordFile, RecordStatus } from './types.js';

/** A note in brackets, or a "superseded by" that opens a clause. In "paper is superseded by codes", it is the decision. */
const INLINE_NOTE =
  /(?<=[[(])(super[sc]eded|rejected|withdrawn)\b[^\])]{0,80}|(?<=[.,;—–*_-] ?|\b(now|later) )super[sc]eded by.{0,80}/i;
export const STATUS_COLUMN = new RegExp(STATUS_LABEL, 'i');

export function isInLogSection(block: Block): boolean {
  return headingsOf(block).some((heading) => LOG_HEADING.test(heading.title));
}

export function readLog(file: RecordFile): DecisionRecord[] {
  const blocks = blocksOf(file).filter((block) => file.format === 'log' || isInLogSection(block));
  const entry = (
    layout: DecisionRecord['layout'],
    parts: [Block, ...Block[]],
    title: string,
    status: RecordStatus,
  ): DecisionRecord => {
    const [{ line }, { path, document }] = [parts[0], file];
    const above = headingsOf(parts[0]).map((heading) => heading.title);
    // An entry may mention other days. Its own is in its heading or line, in its field, or in the heading above it.
    const own = [parts[0].text, fieldOf({ blocks: parts, frontMatter: [] }, 'date')];
    const texts = [...own, ...above, ...parts.map((block) => block.text)];
    const endLine = parts.at(-1)?.endLine ?? line;
    return { path, document, layout, title, line, endLine, blocks: parts, status, date: findDate(texts.join('\n')) };
  };

  const records: DecisionRecord[] = [];
  const parents = new Set(blocks.map((block) => block.heading?.parent));
  for (const [heading, section] of groupBy(blocks, entryHeadingFinder(blocks))) {
    // A heading with nothing but further headings below it only groups entries.
    if (section.length === 1 && heading && parents.has(heading)) continue;
    const isList = section.some(
      (block) => isLogRow(block) || (block.kind === 'paragraph' && startsWithDate(block.text)),
    );
    if (heading && (hasDateOrNumber(heading) || !isList)) {
      records.push(entry('heading', section, heading.title, statusOf({ blocks: section, frontMatter: [] })));
      continue;
    }
    for (const block of section) {
      if (block.kind === 'paragraph') {
        for (const line of splitAtDates(block)) records.push(entry('line', [line], line.text, inlineStatus(line.text)));
      } else if (isLogRow(block) && block.cells !== block.columns && !isIndexRow(block)) {
        const title = cellOf(block, /decision|title|summary/i) ?? block.text;
        const status = cellOf(block, STATUS_COLUMN);
        records.push(
          entry('row', [block], title, status === undefined ? inlineStatus(block.text) : parseStatus(status)),
        );
      }
    }
  }
  return records.sort((a, b) => a.line - b.line);
}

/** The number that an entry's heading, line or first cell starts with. */
export function entryName({ blocks: [first] }: DecisionRecord): NumberedName | undefined {
  const cell = first?.cells?.[0];
  return parseEntryName(cell === undefined ? (first?.text ?? '') : `${cell}:`);
}

/** What follows the `#` in a link to an entry's heading. */
export function anchorOf({ title }: DecisionRecord): string {
  return slug(plainText(title));
}

function isLogRow(block: Block): boolean {
  return block.columns?.some((column) => /decision|date|status/i.test(column)) ?? false;
}

/** A row that only points to a record's own file, or to its heading on this page. */
function isIndexRow({ text, cells }: Block): boolean {
  return /^\[[^\]]*\]\(#[^)]*\)$/.test(cells?.[0] ?? '') || /\]\([^)]{0,200}\d[^)]{0,200}\.(md|adoc|rst)\)/.test(text);
}

function cellOf({ cells, columns }: Block, name: RegExp): string | undefined {
  return cells?.[columns?.findIndex((column) => name.test(column)) ?? -1];
}

/** The status of a one-line entry, which is struck through or has a note such as "(superseded)". */
function inlineStatus(text: string): RecordStatus {
  const mark = INLINE_NOTE.exec(text)?.[0];
  return /^(\S+ )?~~/.test(text) ? 'superseded' : parseStatus(mark);
}

/** Markdown reads consecutive dated lines as one paragraph, but each is an entry of its own. */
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
