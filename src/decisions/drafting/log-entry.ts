import { maxBy } from '../../core/collections.js';
import { findDate } from '../../core/text/dates.js';
import { parseNumberedName } from '../records/names.js';
import type { DecisionRecord } from '../records/types.js';
import type { Draft } from './draft.js';
import { numberedTitle } from './record-file.js';

export interface LogEntry {
  text: string;
  /** The line after which it goes. */
  after: number;
}

export function entryNumber({ title }: DecisionRecord): number {
  return Number(parseNumberedName(title)?.digits ?? 0);
}

/** A new entry in the shape of a log's newest one, at the end of the log where the newest stands. */
export function logEntryFor(draft: Draft, entries: [DecisionRecord, ...DecisionRecord[]], number: number): LogEntry {
  const rank = (entry: DecisionRecord): number => entryNumber(entry) * 1e14 + (Date.parse(entry.date ?? '') || 0);
  const newest = maxBy(entries.toReversed(), rank) ?? entries[0];
  const alike = entries.filter((entry) => entry.layout === newest.layout);
  const isNewestFirst = alike.length > 1 && newest === alike[0];
  const after = isNewestFirst ? newest.line - 1 : (alike.at(-1) ?? newest).endLine;
  const source = newest.document.lines()[newest.line - 1] ?? '';

  if (newest.layout === 'row') return { text: `${rowFor(draft, newest, number)}\n`, after };
  if (newest.layout === 'line') {
    const opening = /^(?:[-*] )?[[*]{0,2}20\d\d-\d\d-\d\d[\]*:]{0,3}(?: [—–-])? /.exec(source)?.[0] ?? '- 2000-01-01: ';
    return {
      text: `${[opening.replace(/20\d\d-\d\d-\d\d/, draft.date) + draft.statement, draft.context, draft.sourceLink].filter(Boolean).join(' ')}\n`,
      after,
    };
  }
  const isDated = findDate(newest.title) !== undefined && entryNumber(newest) === 0;
  const title = isDated ? `${draft.date}: ${draft.title}` : numberedTitle(draft.title, newest.title, number);
  const parts = [
    `${/^[#=]+/.exec(source)?.[0] ?? '##'} ${title}`,
    isDated ? '' : `Date: ${draft.date}`,
    draft.statement,
    draft.context,
    draft.sourceLink,
  ];
  const text = parts.filter(Boolean).join('\n\n');
  return { text: isNewestFirst ? `${text}\n\n` : `\n${text}\n`, after };
}

function rowFor(draft: Draft, model: DecisionRecord, number: number): string {
  const { columns = [], cells = [] } = model.blocks[0] ?? {};
  const named = columns.findIndex((column) => /decision|title|summary/i.test(column) && !/date|id\b|#/i.test(column));
  const decisionColumn = named < 0 ? columns.length - 1 : named;
  const reasonColumn = columns.findIndex((column) => /why|reason|rationale|context|notes/i.test(column));
  const filled = columns.map((column, index) => {
    if (index === decisionColumn) return reasonColumn < 0 ? `${draft.statement} ${draft.sourceLink}` : draft.statement;
    if (index === reasonColumn) return `${draft.context} ${draft.sourceLink}`;
    if (/date/i.test(column)) return draft.date;
    if (/status/i.test(column)) return 'Accepted';
    return parseNumberedName(cells[index] ?? '')
      ? (cells[index] ?? '').replace(/\d+/, (digits) =>
          String(Math.max(number, Number(digits) + 1)).padStart(digits.length, '0'),
        )
      : '';
  });
  return `| ${filled.map((cell) => cell.trim().replace(/\\?\|/g, '\\|')).join(' | ')} |`;
}
