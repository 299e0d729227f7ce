import { groupBy } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { replaceCodeSpans, type Block } from '../../core/text/markdown.js';
import { markerLabelOf, type MarkerLabel, type MarkerName } from './marker-label.js';
import { isChecklistItem } from './own-words.js';
import { saysSomething } from './says-something.js';
import { titleFinder } from './titles.js';
import { isInventory, reachOf } from './work-log.js';

export interface Marker {
  name: MarkerName;
  value: string;
  line: number;
  endLine: number;
  block: Block;
  /** Undefined for an item below a bare marker. */
  label?: MarkerLabel;
  /** For a decision: it may be only a note on this pull request. */
  isDoubtful?: boolean;
}

/** A line such as `Fixes #3` or `Test plan:`, which ends the marker above it. */
const OTHER_TOPIC =
  /^[ \t]*(?:(?:closes|fixes|resolves|refs?):? +\S*#\d|[*_]{0,2}(?:tests?|testing|test plan|notes?|risks?|next steps?)[*_]{0,2}:)/i;
/** Any other label ends it too, such as `Ticket:`, unless it goes on to explain the decision. */
const OTHER_LABEL = /^[ \t]*[*_]{0,2}[A-Z][\w-]{1,20}(?: [\w-]{1,20})?[*_]{0,2}:[*_]{0,2}(?:\s|$)/;
const EXPLAINS = /^\W*(?:Why|Reason|Rationale|Because|Alternative|Rejected|Trade|Consequence)/;
/** A line longer than this may have been broken by hard wrapping. */
const WRAPPED_WIDTH = 50;

/** The markers in the author's own blocks, in order. */
export function markersIn(blocks: readonly Block[], lines: readonly string[]): Marker[] {
  const titlesAbove = titleFinder(lines);
  const bareMarkers = new Map<number, Marker>();
  const lists = groupBy(
    blocks.filter(({ listDepth }) => listDepth > 0),
    lineAboveList,
  );
  const isAboveInventory = memo(
    ({ label, endLine }: Marker) => label?.isPlural && isInventory((lists.get(endLine) ?? []).map(({ text }) => text)),
  );
  const markers = blocks.flatMap((block, index): Marker[] => {
    if (block.kind === 'row') return [];
    // A bare `Decision:` or `Supersedes:` marks each item of the list below it.
    const bare = block.listDepth > 0 ? bareMarkers.get(lineAboveList(block)) : undefined;
    const neighbours = [...blocks.slice(Math.max(index - 1, 0), index + 2), block.leadIn ?? block];
    return markersInBlock(block, isChecklistItem(block) ? undefined : bare?.name).flatMap((marker) => {
      const { name, value, label } = marker;
      if (name !== 'decision' && isChecklistItem(block)) return [];
      if (value === '' && !label?.isLoose && ['decision', 'supersedes'].includes(name))
        bareMarkers.set(marker.endLine, marker);
      if (name !== 'decision') return marker;
      const reach = reachOf({ text: value, block, neighbours, titles: titlesAbove(block), isLoose: label?.isLoose });
      if (!saysSomething(value) || reach === 'note') return [];
      const isOneOfMany = bare ? isAboveInventory(bare) : label?.isPlural && isInventory([value]);
      return { ...marker, isDoubtful: reach === 'doubtful' || isOneOfMany };
    });
  });
  if (!citesOtherNumbering(markers)) return markers;
  return markers.map((marker) => (marker.label?.number === undefined ? marker : { ...marker, isDoubtful: true }));
}

function lineAboveList({ leadIn, heading }: Block): number {
  return leadIn?.endLine ?? heading?.line ?? 0;
}

/** Numbers that repeat or go down are those of some other page's decisions, on which the description reports. */
function citesOtherNumbering(markers: readonly Marker[]): boolean {
  const numbers = markers.flatMap(({ label }) => label?.number ?? []);
  return numbers.slice(1).some((number, at) => number.localeCompare(numbers[at] ?? '', 'en', { numeric: true }) <= 0);
}

/** A marker's value runs on over the following lines, up to a blank line or another label. */
function markersInBlock(block: Block, markedAs: MarkerName | undefined): Marker[] {
  const lines = block.text.split('\n');
  const masked = replaceCodeSpans(block.text, (span) => span.replace(/[^\n]/g, 'x')).split('\n');
  const markers: Marker[] = [];
  let isOpen = false;
  lines.forEach((text, index) => {
    const place = { line: block.line + index, endLine: block.line + index, block };
    const label = markerLabelOf(masked[index] ?? '');
    const current = markers.at(-1);
    const isMidSentence = breaksMidSentence(lines[index - 1] ?? '');
    // Hard wrapping can put the ordinary word "decision:" at the start of a line.
    if (label && !(isMidSentence && !current && /^\s*(?!recorded|cold)[a-z]/.test(label.source))) {
      const value = label.valueOpening + text.slice(label.source.length);
      markers.push({ name: label.name, value, label, ...place });
      // Many a `Supersedes:` names a pull request, and the description simply goes on below it.
      isOpen = label.name !== 'supersedes' || /(,| and|^)\s*$/.test(value);
    } else if (index === 0 && markedAs) {
      markers.push({ name: markedAs, value: text, ...place });
      isOpen = true;
    } else if (text.trim() === '' || OTHER_TOPIC.test(text)) {
      isOpen = false;
    } else if (
      !isMidSentence &&
      OTHER_LABEL.test(text) &&
      !(EXPLAINS.test(text) && saysSomething(current?.value ?? ''))
    ) {
      isOpen = false;
    } else if (current && isOpen) {
      current.value += ` ${text}`;
      current.endLine = place.line;
    }
  });
  return markers.map(({ value, ...marker }) => ({
    ...marker,
    value: value
      .replace(marker.label?.unclosed ?? '', '')
      .replace(/\s+/g, ' ')
      .trim(),
  }));
}

function breaksMidSentence(line: string): boolean {
  // A label and a long path fill a line too.
  return line.length > WRAPPED_WIDTH && /[\w,]$/.test(line.trimEnd()) && line.trim().split(' ').length > 2;
}
