import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { splitLines } from '../../core/text/decode.js';
import type { Document } from '../../core/text/document.js';
import { number } from '../../core/text/format.js';
import type { Block } from '../../core/text/markdown.js';
import { markersIn, type Marker } from './markers.js';
import { isChecklistItem, ownBlocks } from './own-words.js';
import type { Statement } from './statement.js';

/** An issue or ticket, by its number, key or address. */
export const ISSUE_REFERENCE =
  /(?<![&\w])#\d+|\w\/[\w.-]+#\d+|\/(issues|pull|discussions|browse|issue)\/[\w-]*\d|\b(?!UTF|SHA|ISO|ADR|RFC)[A-Z][A-Z\d]{1,9}-\d+\b/;

export interface Waiver {
  /** A finding's id, or a check's. */
  target: string;
  reason: string;
  line: number;
}

/** A pull request's description. */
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
    throw new InputError(`The body is longer than ${number(LIMITS.bodyCharacters)} characters. Shorten it.`);
  }
  const blocks = ownBlocks(text, templates);
  const markers = markersIn(blocks);
  const markerLines = new Set(
    markers.flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, n) => line + n)),
  );
  const prose = blocks
    .filter((block) => block.kind === 'paragraph' && !isChecklistItem(block))
    .map((block) => ({
      ...block,
      text: block.text
        .split('\n')
        .map((line, n) => (markerLines.has(block.line + n) ? '' : line))
        .join('\n'),
    }))
    .filter((block) => block.text.trim() !== '');
  const waivers = markers.filter((marker) => marker.name === 'cold-start-waive').map(waiverOf);
  return { lines: splitLines(text), blocks, prose, marked: decisionsOf(markers), waivers };
}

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
