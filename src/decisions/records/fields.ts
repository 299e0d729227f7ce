// Finds what a record says about itself, wherever it says so: front matter, a labelled line, a table or a section.
import { getOrSet } from '../../core/memo.js';
import { findDate } from '../../core/text/dates.js';
import { rawField } from '../../core/text/front-matter.js';
import { headingsOf, isText, replaceCodeSpans, replaceComments, type Block } from '../../core/text/markdown.js';
import { hasEnded, isPartial, parseStatus } from './status.js';
import type { DecisionRecord, RecordStatus } from './types.js';

/** The parts of a record that hold its fields. An entry in a log has no front matter. */
export interface RecordText {
  blocks: readonly Block[];
  frontMatter: readonly string[];
}

export const STATUS_LABEL =
  '(?:(?:adr|decision|current) )?status|statut|état|estado|stato|situação|статус|ステータス|状態|状态|狀態|상태';
export const PREDECESSOR_LABEL = 'super[sc]edes|replaces';
export const SUCCESSOR_LABEL = '(?:super[sc]eded|replaced)[-_ ]?by';
/** Notices, badges and tables of fields stand in this many blocks at the top. */
export const TOP_BLOCKS = 6;
const TITLE_NOTICE = /[[(](super[sc]eded|deprecated|obsolete|rejected|withdrawn)\b[^\])]{0,80}[\])]/i;
/** Outside a quote, a notice must name the record or its successor, since "Rejected: wood" lists an option. */
const PLAIN_NOTICE = /^\W{0,8}(this \w+ (is|was|has been) |super[sc]eded[ -]by\W{0,6}(\[|\S{0,9} ?\d)).*/ims;
export const BADGE = /\/badge\/(?:adr[-_]|adr%20)?status-([\w%]+)|!\[status:? ([^\]]{1,80})\]/i;
/** The options that a record weighs may each have a status of their own. */
const OPTIONS_HEADING = /\b(options?|alternatives?|approach(es)?|considered)\b/i;

/** Matches the label of a line such as `- **Status**: accepted`, up to where its value starts. */
export function labelPattern(label: string): RegExp {
  return new RegExp(`^[ \\t]*(?:[-*+] +|\\| *)?[*_:]{0,3}(?:${label})[*_]{0,3}\\s?[:：|][*_]{0,3} *`, 'i');
}

/** A field's value, and where it is written. */
export type Field = { value: string } & (
  | { form: 'key'; key: string }
  | { form: 'section'; heading: Block; blocks: Block[] }
  | { form: 'cell'; block: Block; column: number }
  | { form: 'line'; block: Block; label: string }
);

export function textOf({ layout, blocks, document }: DecisionRecord): RecordText {
  return { blocks, frontMatter: layout === 'file' ? document.frontMatterLines() : [] };
}

export function fieldOf(record: RecordText, label: string): string | undefined {
  return findField(record, label)?.value;
}

const patternsByLabel = new Map<string, Record<'anywhere' | 'name' | 'labelled', RegExp>>();

export function findField({ blocks, frontMatter }: RecordText, label: string): Field | undefined {
  const { anywhere, name, labelled } = getOrSet(patternsByLabel, label, () => ({
    anywhere: new RegExp(label, 'i'),
    name: new RegExp(`^[^\\p{L}]*(?:${label})[^\\p{L}]*$`, 'iu'),
    labelled: labelPattern(label),
  }));
  const isLabel = (text: string): boolean => name.test(text);
  const key = frontMatter.map((line) => /^(\p{L}[^:]*):/u.exec(line)?.[1] ?? '').find(isLabel);
  if (key !== undefined) return { form: 'key', key, value: rawField(frontMatter, key)?.replace(/ # .*/, '') ?? '' };

  const firstLine = blocks[0]?.line ?? 0;
  for (const [index, block] of blocks.entries()) {
    if (!isText(block) || !anywhere.test(block.text)) continue;
    if (headingsOf(block).some(({ line, title }) => line > firstLine && OPTIONS_HEADING.test(title))) continue;
    if (block.kind === 'heading' && isLabel(block.text)) {
      const under = blocks.filter((other) => other.heading === block.heading && other !== block && isText(other));
      const value = replaceComments(under.map((other) => other.text).join('\n\n'));
      return { form: 'section', heading: block, blocks: under, value };
    }
    const field = block.cells ? cellFor(isLabel, blocks, index) : labelledLine(block, labelled);
    if (field) return { ...field, value: replaceComments(field.value) };
  }
  return undefined;
}

export function cellField(block: Block | undefined, column: number): Field | undefined {
  const value = block?.cells?.[column];
  return block && value !== undefined ? { form: 'cell', block, column, value } : undefined;
}

/** The cell below the label, in a table with one row of values at the top; or the one beside it, in two columns. */
function cellFor(isLabel: (text: string) => boolean, blocks: readonly Block[], index: number): Field | undefined {
  const { cells = [], columns } = blocks[index] ?? {};
  const column = cells.findIndex(isLabel);
  if (column < 0) return undefined;
  const [below, further] = blocks.slice(index + 1, index + 3).filter((block) => block.columns === columns);
  const hasValueBeside = cells.length === 2 && column === 0;
  const isAboveValues = cells === columns && index < TOP_BLOCKS && below && !further;
  if (isAboveValues && !(hasValueBeside && parseStatus(cells[1]) !== 'in-force')) return cellField(below, column);
  return hasValueBeside ? cellField(blocks[index], 1) : undefined;
}

/** Fields may share a line, as in "Date: … · Status: …", and a value may run on until the next label. */
function labelledLine(block: Block, labelled: RegExp): Field | undefined {
  const parts = block.text
    .split(/\n|<br ?\/?>| [|·•] (?=[*_]*\w+[*_]*:)/)
    .map((part) => part.replace(/^[^ -~]{1,3} /, ''));
  const start = parts.findIndex((part) => labelled.test(part));
  if (start < 0) return undefined;
  const end = parts.findIndex((part, index) => index > start && /^[^:：]{1,24}[:：](?!\/)/.test(part));
  const text = parts.slice(start, end < 0 ? undefined : end).join('\n');
  const label = labelled.exec(text)?.[0] ?? '';
  return { form: 'line', block, label, value: text.slice(label.length) };
}

/** The date in its field, or else the first in its prose. One in code or an address is the version of something. */
export function dateOf(record: RecordText, fullText: string): string | undefined {
  const prose = (): string =>
    replaceCodeSpans(fullText.replace(/^```[^]*?^```|\]\([^()]*\)|https?:\S+/gm, ''), () => '');
  return findDate(fieldOf(record, 'date') ?? '') ?? findDate(prose());
}

/** A record's status, from its fields or from a notice near its top, or else the one that it is `listed` with. */
export function statusOf(record: RecordText, listed?: string): RecordStatus {
  const successor = fieldOf(record, SUCCESSOR_LABEL) ?? '';
  // "0009#2" names one section.
  if (/\d|\.md\b/.test(successor) && !isPartial(successor) && !/\d#/.test(successor)) return 'superseded';
  const declared = fieldOf(record, STATUS_LABEL) ?? fieldOf(record, 'state') ?? listed;
  const [first] = record.blocks;
  const notices = record.blocks
    .slice(0, TOP_BLOCKS)
    .filter(({ heading }) => !heading || heading === first?.heading || heading.level === 1)
    .map((block) => noticeIn(block, block === first));
  // The first statement on the matter decides: after "superseded in part", later notes are about that part.
  const statements = [declared, ...notices];
  const ending = statements.find((text) => hasEnded(parseStatus(text)) || /super[sc]eded\b.*\bby\b/is.test(text ?? ''));
  return parseStatus(hasEnded(parseStatus(ending)) ? ending : declared);
}

function noticeIn({ kind, text, quoted }: Block, isFirst: boolean): string | undefined {
  const badge = kind === 'code' ? null : BADGE.exec(replaceComments(text));
  if (badge) return (badge[1] ?? badge[2])?.replace(/%[\dA-F]{2}/gi, ' ');
  if (kind === 'heading' && isFirst) return text.startsWith('~~') ? 'superseded' : TITLE_NOTICE.exec(text)?.[0];
  if (kind !== 'paragraph' || /\bby\W*(none|n\/a|null|nothing|$)/i.test(text)) return undefined;
  const notice = quoted && !/^\W*rejected/i.test(text) ? text : PLAIN_NOTICE.exec(text)?.[0];
  return notice?.split(/\.[*_]*\s/)[0];
}
