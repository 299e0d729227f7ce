// Adds a new record to the index of its folder, in the form of the entry before it.
import { groupBy, maxBy } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import { findDate } from '../../core/text/dates.js';
import { insertAfter, type Replacement } from '../../core/text/edits.js';
import { saysGenerated } from '../../core/text/generated.js';
import { indexesFor, recordLinksIn, type IndexEntry, type RecordIndex } from '../records/indexes.js';
import { STATUS_COLUMN } from '../records/log.js';
import { pathWithRecordName } from '../records/names.js';
import type { RecordSet } from '../records/record-set.js';
import { hasEnded } from '../records/status.js';
import type { DecisionRecord } from '../records/types.js';
import { LISTED_STATUS } from '../replacing/index-status.js';
import { bareTitleOf, fill, patternOfText } from '../replacing/references.js';
import { inCaseOf } from '../replacing/retire.js';
import type { CommitContents } from '../search/searched-files.js';

const TITLE_COLUMN = /title|decision|name|topic|subject|summary|description/i;

/** `replaced` is a record that the new one supersedes, and so has the same topic. */
export async function indexEntriesFor(
  record: DecisionRecord,
  replaced: DecisionRecord | undefined,
  { snapshot, records }: CommitContents,
): Promise<Replacement[]> {
  const indexes = record.layout === 'file' ? await indexesFor(record.path, snapshot, records) : [];
  return indexes.flatMap((index) => {
    const group = saysGenerated(index.document) ? [] : groupFor(index, replaced);
    const newest = newestOf(group);
    const example = newestOf(group.filter((entry) => !hasEnded(entry.record.status))) ?? newest;
    if (!newest || !example) return [];
    const isNewestFirst = group.length > 1 && newest === group[0];
    const after = isNewestFirst ? newest.block.line - 1 : endOf(group.at(-1) ?? newest, index);
    const text = (example.block.cells ? rowLike : itemLike)(example, record, index, records);
    return insertAfter(index.path, after, `${text}\n`);
  });
}

const sortKeyOf = ({ record }: IndexEntry): string =>
  nameOf(pathWithRecordName(record.path))
    .replace(/\d+/g, (digits) => digits.padStart(14, '0'))
    .toLowerCase();

function newestOf(entries: IndexEntry[]): IndexEntry | undefined {
  const keys = entries.map(sortKeyOf).sort();
  return entries.find((entry) => sortKeyOf(entry) === keys.at(-1));
}

/** The entries under one heading. In an index by topic, only the record that is replaced tells which one. */
function groupFor({ entries }: RecordIndex, replaced: DecisionRecord | undefined): IndexEntry[] {
  const groups = [...groupBy(entries, ({ block }) => block.columns ?? block.heading).values()];
  const groupOf = (path: string | undefined): IndexEntry[] =>
    groups.find((group) => group.some(({ record }) => record.path === path)) ?? [];
  const inForce = entries.filter(({ record }) => !hasEnded(record.status));
  const largest = maxBy(groups, (group) => group.length) ?? [];
  const inLargest = new Set(largest.map(({ record }) => record.path));
  if (inForce.every(({ record }) => inLargest.has(record.path))) return largest;
  const keys = inForce.map(sortKeyOf);
  const isInOrder = [keys, keys.toReversed()].some((some) => some.join() === keys.toSorted().join());
  return groupOf((isInOrder ? newestOf(inForce)?.record : replaced)?.path);
}

/** A list item may have further items or paragraphs indented below it. */
function endOf({ block }: IndexEntry, { document }: RecordIndex): number {
  const indentOf = (line: number): number => document.lines()[line - 1]?.search(/\S/) ?? 0;
  let end = block.endLine;
  while (indentOf(end + 1) > indentOf(block.line)) end += 1;
  return end;
}

/** The example's link to its own record, as it would be for `record`. Undefined if `text` has none. */
function linkLike(
  text: string,
  example: IndexEntry,
  record: DecisionRecord,
  from: string,
  records: RecordSet,
): string | undefined {
  const link = recordLinksIn(text, from, records).find((one) => one.record.path === example.record.path);
  if (!link) return undefined;
  const words = fill(patternOfText(link.text, link.record) ?? '{title}', record, from) ?? bareTitleOf(record);
  const path = fill('{path}', record, from) ?? '';
  const target =
    (link.target.startsWith('./') ? './' : '') + (/\.\w+$|\/$/.test(link.target) ? path : path.replace(/\.md$/, ''));
  return `[${words}](${target})`;
}

function rowLike(
  example: IndexEntry,
  record: DecisionRecord,
  { path, document }: RecordIndex,
  records: RecordSet,
): string {
  const { cells = [], columns = [], line } = example.block;
  const title = bareTitleOf(record).replaceAll('|', '\\|');
  const filled = cells.map((cell, at) => {
    const pattern = cell === '' ? undefined : patternOfText(cell, example.record);
    const named = linkLike(cell, example, record, path, records) ?? (pattern && fill(pattern, record, path));
    if (named !== undefined) return named;
    if (STATUS_COLUMN.test(columns[at] ?? ''))
      return /^\W*accepted\W*$/i.test(cell) ? cell : inCaseOf(cell, 'accepted');
    return findDate(cell) !== undefined && cell.length < 24 ? (record.date ?? '') : undefined;
  });
  const hasTitle = filled.some((cell) => cell?.includes(title));
  const titleColumn = filled.findIndex((cell, at) => cell === undefined && TITLE_COLUMN.test(columns[at] ?? ''));
  const source = (document.lines()[line - 1] ?? '').trim();
  const widths = / {2}\|/.test(source)
    ? source
        .split(/(?<!\\)\|/)
        .slice(1)
        .map((cell) => cell.length - 2)
    : [];
  const texts = filled.map((cell, at) =>
    (cell ?? (at === titleColumn && !hasTitle ? title : '')).padEnd(widths[at] ?? 0),
  );
  return `| ${texts.join(' | ')} |`;
}

function itemLike(
  example: IndexEntry,
  record: DecisionRecord,
  { path, document, entries }: RecordIndex,
  records: RecordSet,
): string {
  const source = document.lines()[example.block.line - 1] ?? '';
  const [link] = recordLinksIn(example.block.text, path, records);
  const [before = '', after = ''] = source.split(link?.written ?? '\n');
  const [, bullet = '- ', label = '', labelEnd = ''] =
    /^(\s*(?:[-*+]|\d+[.)]) +)(.*?)([\s.:*—–-]*)$/.exec(before) ?? [];
  const pattern = label === '' ? undefined : patternOfText(label.replace(/^\*+/, ''), example.record);
  const id = pattern && fill(pattern, record, path);
  const opening = id === undefined ? (label === '' ? labelEnd : '') : (/^\**/.exec(label)?.[0] ?? '') + id + labelEnd;
  const own = linkLike(example.block.text, example, record, path, records) ?? '';
  const title = bareTitleOf(record);
  const [, closing = '', separator] = /^(\**)(:? [—–-] |:? )?/.exec(after) ?? [];
  const status = LISTED_STATUS.exec(after)?.[0];
  const ending = [
    own.includes(title) || separator === undefined ? '' : separator + title,
    status === undefined
      ? ''
      : after.includes(`(${status}`)
        ? ` (${inCaseOf(status, 'accepted')})`
        : ` — ${inCaseOf(status, 'accepted')}`,
  ];
  // Some lists give every item the number 1, and leave the counting to Markdown.
  const isCounted = entries.filter(({ block }) => document.lines()[block.line - 1]?.startsWith(bullet)).length === 1;
  return (
    bullet.replace(/\d+/, (number) => String(Number(number) + Number(isCounted))) +
    opening +
    own +
    closing +
    ending.join('')
  );
}
