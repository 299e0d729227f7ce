import { InputError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { splitLines } from '../text/decode.js';
import type { Document } from '../text/document.js';
import type { Block } from '../text/markdown.js';
import { number } from '../text/phrases.js';
import { markersIn, type Marker } from './markers.js';
import { isChecklistItem, ownBlocks } from './own-words.js';

export interface MarkedDecision {
  text: string;
  line: number;
  endLine: number;
  recordedIn?: string;
}

export interface Waiver {
  /** A finding's id, or a check's. */
  target: string;
  reason: string;
  line: number;
}

/** A pull request's description. */
export interface Body {
  lines: string[];
  /** All that the author wrote, headings and checklists included. */
  blocks: Block[];
  /** The author's paragraphs and list items, without checklists and markers. */
  prose: Block[];
  marked: MarkedDecision[];
  waivers: Waiver[];
}

export function parseBody(text: string, templates: readonly Document[]): Body {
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

function decisionsOf(markers: Marker[]): MarkedDecision[] {
  const decisions: MarkedDecision[] = [];
  for (const { name, value, line, endLine } of markers) {
    const above = decisions.at(-1);
    if (name === 'decision') decisions.push({ text: value, line, endLine });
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
