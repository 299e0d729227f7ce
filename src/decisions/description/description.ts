import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { splitLines } from '../../core/text/decode.js';
import type { Document } from '../../core/text/document.js';
import { formatNumber } from '../../core/text/format.js';
import type { Block } from '../../core/text/markdown.js';
import { markersIn, type Marker } from './markers.js';
import { blankLines, isChecklistItem, ownBlocks } from './own-words.js';
import type { Statement } from './statement.js';

/** An issue or ticket, such as `#12`, `owner/repo#12`, `…/issues/12` or `FERRY-12`, but not `UTF-8`. */
export const ISSUE_REFERENCE =
  /(?<![&\w])#\d+|\w\/[\w.-]+#\d+|\/(issues|pull|discussions|browse|issue)\/[\w-]*\d|\b(?!UTF|SHA|ISO|ADR|RFC)[A-Z][A-Z\d]{1,9}-\d+\b/;

const NAMES_PULL_REQUEST =
  /^\W{0,2}(?:(?:pr|pull request|issue)s? ?#?\d|(?:[\w.-]+\/[\w.-]+)?#\d+\b|\S*\/(?:pull|issues)\/\d)/i;

export interface Waiver {
  /** The id of the finding to waive, or of a whole check. */
  target: string;
  reason: string;
  line: number;
}

/** A pull request's description, parsed. Text from templates, bots and quotations is only in `lines`. */
export interface Description {
  lines: string[];
  /** All that the author wrote, headings and checklists included. */
  blocks: Block[];
  /** The author's paragraphs and list items, without checklists and markers. */
  prose: Block[];
  marked: Statement[];
  /** The values of all `Supersedes:` markers, whether or not they belong to a decision. */
  supersedes: string[];
  waivers: Waiver[];
}

export function parseDescription(text: string, templates: readonly Document[]): Description {
  if (text.length > LIMITS.bodyCharacters) {
    throw new InputError(`The body is longer than ${formatNumber(LIMITS.bodyCharacters)} characters. Shorten it.`);
  }
  // Pasted text may bring a terminal's colour codes, or a web page's no-break spaces.
  const lines = splitLines(stripVTControlCharacters(text).replaceAll('\u00a0', ' '));
  const blocks = ownBlocks(lines, templates);
  const markers = markersIn(blocks, lines).filter(
    ({ name, value }) => name !== 'supersedes' || !NAMES_PULL_REQUEST.test(value),
  );
  const markerLines = new Set(
    markers.flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, n) => line + n)),
  );
  const prose = blocks
    .filter((block) => block.kind === 'paragraph' && !isChecklistItem(block))
    .map((block) => ({ ...block, text: blankLines(block.text, (_text, n) => markerLines.has(block.line + n)) }))
    .filter((block) => block.text.trim() !== '');
  const waivers = markers.filter((marker) => marker.name === 'cold-start-waive').map(waiverOf);
  const supersedes = markers.flatMap(({ name, value }) => (name === 'supersedes' ? value : []));
  return { lines, blocks, prose, marked: decisionsOf(markers, lines), supersedes, waivers };
}

/**
 * A `Recorded-in:` line belongs to the decision above it. Below a list, and not indented, it belongs to each item.
 * A `Supersedes:` line belongs to the decision above it, or else to the first one.
 */
function decisionsOf(markers: Marker[], lines: readonly string[]): Statement[] {
  const decisions: Statement[] = [];
  let above: { decision: Statement; block: Block }[] = [];
  for (const { name, value, line, endLine, block, isDoubtful } of markers) {
    if (name === 'decision') {
      const decision: Statement = { text: value, line, endLine, source: 'marked', context: '', isDoubtful };
      decisions.push(decision);
      if (!above[0] || !isInSameList(above[0].block, block)) above = [];
      above.push({ decision, block });
    } else if (name === 'recorded-in' && value !== '') {
      const isInItem = /^(\s|[-*+] |\d+[.)] )/.test(lines[line - 1] ?? '');
      for (const { decision } of isInItem ? above.slice(-1) : above) decision.recordedIn = value;
      above = [];
    }
  }
  for (const { value, line } of markers.filter(({ name }) => name === 'supersedes')) {
    const decision = decisions.findLast((one) => one.line < line) ?? decisions[0];
    if (decision) decision.supersedes = [...(decision.supersedes ?? []), value];
  }
  return decisions;
}

function isInSameList(block: Block, other: Block): boolean {
  return block.listDepth > 0 && other.listDepth > 0 && block.leadIn === other.leadIn && block.heading === other.heading;
}

function waiverOf({ value, line }: Marker): Waiver {
  const [target = '', ...words] = value.split(' ');
  const reason = words.join(' ').replace(/^[-—–:,]\s*/, '');
  const isPlaceholder = /^<[^<>]*>$/.test(reason) || !/[\p{L}\p{N}]/u.test(reason);
  return { target: target.toLowerCase().replace(/[`*:,.]/g, ''), reason: isPlaceholder ? '' : reason, line };
}
