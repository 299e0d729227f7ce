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
  waivers: Waiver[];
}

export function parseDescription(text: string, templates: readonly Document[]): Description {
  if (text.length > LIMITS.bodyCharacters) {
    throw new InputError(`The body is longer than ${formatNumber(LIMITS.bodyCharacters)} characters. Shorten it.`);
  }
  const blocks = ownBlocks(text, templates);
  const markers = markersIn(blocks);
  const markerLines = new Set(
    markers.flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, n) => line + n)),
  );
  const prose = blocks
    .filter((block) => block.kind === 'paragraph' && !isChecklistItem(block))
    .map((block) => ({ ...block, text: blankLines(block.text, (_text, n) => markerLines.has(block.line + n)) }))
    .filter((block) => block.text.trim() !== '');
  const waivers = markers.filter((marker) => marker.name === 'cold-start-waive').map(waiverOf);
  return { lines: splitLines(text), blocks, prose, marked: decisionsOf(markers), waivers };
}

/** A `Recorded-in:` line belongs to the decision above it. */
function decisionsOf(markers: Marker[]): Statement[] {
  const decisions: Statement[] = [];
  for (const { name, value, line, endLine } of markers) {
    const above = decisions.at(-1);
    if (name === 'decision') decisions.push({ text: value, line, endLine, source: 'marked', context: '' });
    else if (name === 'recorded-in' && above && value !== '') above.recordedIn ??= value;
  }
  return decisions;
}

function waiverOf({ value, line }: Marker): Waiver {
  const [target = '', ...words] = value.split(' ');
  const reason = words.join(' ').replace(/^[-—–:,]\s*/, '');
  const isPlaceholder = /^<[^<>]*>$/.test(reason) || !/[\p{L}\p{N}]/u.test(reason);
  return { target: target.toLowerCase().replace(/[`*:,.]/g, ''), reason: isPlaceholder ? '' : reason, line };
}
