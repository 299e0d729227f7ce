// Marks a superseded record in the indexes that show each record's status.
import type { Replacement } from '../../core/text/edits.js';
import { saysGenerated } from '../../core/text/generated.js';
import { indexesFor, type RecordIndex } from '../records/indexes.js';
import { STATUS_COLUMN } from '../records/log.js';
import { hasEnded, parseStatus } from '../records/status.js';
import type { Block } from '../../core/text/markdown.js';
import type { DecisionRecord } from '../records/types.js';
import type { CommitContents } from '../search/searched-files.js';
import { appendTo, cellSpan, lastLineOf, replaceSpan } from './field-span.js';
import type { HouseStyle } from './house-style.js';
import { idOf } from './references.js';
import { inCaseOf, restated } from './retire.js';

/** A status at the end of a list item, as in "— Accepted" or "(accepted, 2026-01-12)". */
export const LISTED_STATUS =
  /(?<=[(—–:|-] ?[*_`]{0,2})(?:accepted|approved|active|implemented|proposed|draft)(?=[*_`]{0,2}(?:[).,]|\s\(|$))/i;
/** `adr-log` and its like write the list between such comments, with no status in it. */
const TOOL_MARK = /<!-- ?(adrlog|toc)\b/i;

export async function retireInIndexes(
  old: DecisionRecord,
  successor: DecisionRecord,
  style: HouseStyle,
  { snapshot, records }: CommitContents,
): Promise<Replacement[]> {
  const indexes = old.layout === 'file' ? await indexesFor(old.path, snapshot, records) : [];
  return indexes
    .filter((index) => !saysGenerated(index.document))
    .flatMap((index) => {
      const reference = style.references.to(successor, { ...old, path: index.path });
      const entries = index.entries.filter(({ record }) => record.path === old.path);
      const name = idOf(successor) ?? reference;
      return entries.flatMap(({ block }) =>
        block.cells ? inRow(index, block, reference, name, style) : inItem(index, block, name, style),
      );
    });
}

/** It is worded like any other superseded row: as one word, with an id, or with a link. */
function inRow(index: RecordIndex, block: Block, link: string, id: string, style: HouseStyle): Replacement[] {
  const column = block.columns?.findIndex((name) => STATUS_COLUMN.test(name)) ?? -1;
  const span = cellSpan(index, block, column);
  if (!span || hasEnded(parseStatus(span.text))) return [];
  const example = index.entries
    .map((entry) => entry.block.cells?.[column] ?? '')
    .findLast((status) => parseStatus(status) === 'superseded' && /super[sc]eded/i.test(status));
  const isOneWord = example !== undefined && /^\W*\w+\W*$/.test(example);
  const reference = example?.includes('](') === false ? id : link;
  const text = isOneWord ? example : restated(span.text, ` ${style.by} ${reference}`, style);
  // The spaces that align the table are used up first.
  const padding = /^ +(?= \|)/.exec(index.document.lines()[span.line - 1]?.slice(span.offset + span.text.length) ?? '');
  const padded = { ...span, text: span.text + (padding?.[0] ?? '') };
  return [replaceSpan(padded, padding ? text.padEnd(padded.text.length) : text)];
}

function inItem(index: RecordIndex, block: Block, id: string, style: HouseStyle): Replacement[] {
  const line = lastLineOf(index, block);
  if (/super[sc]eded/i.test(block.text.replace(/\[[^[\]]*\]\([^()]*\)/, ''))) return [];
  const status = LISTED_STATUS.exec(line.text);
  const phrase = `${style.ended} ${style.by} ${id}`;
  if (!status) return TOOL_MARK.test(index.document.text()) ? [] : [appendTo(line, ` (${phrase})`)];
  const text = inCaseOf(status[0], style.ended) + phrase.slice(style.ended.length);
  return [replaceSpan({ ...line, offset: status.index, text: status[0] }, text)];
}
