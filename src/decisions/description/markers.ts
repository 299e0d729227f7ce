import { replaceCodeSpans, type Block } from '../../core/text/markdown.js';
import { lettersAndDigitsOf } from '../../core/text/terms.js';
import { isChecklistItem } from './own-words.js';

export interface Marker {
  name: 'decision' | 'recorded-in' | 'cold-start-waive';
  value: string;
  line: number;
  endLine: number;
}

/** The label with any emphasis around it, as in `Decision:`, `- **Decision:**` or `**Decision**:`. */
const MARKER =
  /^[ \t]*(?:[-*+] +)?([*_]{0,3})(decision|recorded-in|cold-start-waive)([*_]{0,3})[ \t]?[:：]([*_]{0,3})/i;
/** A line such as `Fixes #3` or `Test plan:`, which ends the marker above it. */
const OTHER_LABEL =
  /^[ \t]*(?:(?:closes|fixes|resolves|refs?):? +\S*#\d|[*_]{0,2}(?:tests?|testing|test plan|notes?|risks?|next steps?)[*_]{0,2}:)/i;
const NO_DECISION =
  /^(n\/?a|none|no|nil|nothing|not applicable|tbd|todo|pending|no (new |lasting |design )?decisions?)(\s*(yet|here|needed|required|made|so far|in this (pr|pull request|change)))*\s*($|[.,;:(—–-])/i;
/** A line longer than this may have been broken by hard wrapping. */
const WRAPPED_WIDTH = 50;

/** The markers in the author's own blocks, in order. */
export function markersIn(blocks: readonly Block[]): Marker[] {
  const markers: Marker[] = [];
  const bareMarkerLines = new Set<number>();
  for (const block of blocks) {
    if (block.kind === 'row' || isChecklistItem(block)) continue;
    const inBlock = markersInBlock(block);
    // A bare `Decision:` marks each item of the list below it.
    if (inBlock.length === 0 && block.leadIn && block.listDepth > 0 && bareMarkerLines.has(block.leadIn.endLine)) {
      markers.push({ name: 'decision', value: collapseSpaces(block.text), line: block.line, endLine: block.endLine });
    }
    for (const marker of inBlock) {
      if (marker.name === 'decision' && marker.value === '') bareMarkerLines.add(marker.endLine);
      markers.push(marker);
    }
  }
  return markers.filter((marker) => marker.name !== 'decision' || saysSomething(marker.value));
}

/** A marker's value runs on over the following lines, up to a blank line or another label. */
function markersInBlock(block: Block): Marker[] {
  const lines = block.text.split('\n');
  const masked = replaceCodeSpans(block.text, (span) => span.replace(/[^\n]/g, 'x')).split('\n');
  const markers: (Marker & { unclosed: string })[] = [];
  let isOpen = false;
  lines.forEach((text, index) => {
    const line = block.line + index;
    const [label, before = '', name = '', inside = '', after = ''] = MARKER.exec(masked[index] ?? '') ?? [];
    const current = markers.at(-1);
    if (label !== undefined && !isWrappedProse(label, lines[index - 1], current)) {
      // In `**Decision: text**`, the emphasis closes after the text, and is removed from it below.
      const unclosed = inside + after === '' ? before : '';
      const value = (before === '' ? after : '') + text.slice(label.length);
      markers.push({ name: name.toLowerCase() as Marker['name'], value, line, endLine: line, unclosed });
      isOpen = true;
    } else if (current && isOpen && text.trim() !== '' && !OTHER_LABEL.test(text)) {
      current.value += ` ${text}`;
      current.endLine = line;
    } else isOpen = false;
  });
  return markers.map(({ unclosed, value, ...marker }) => ({
    ...marker,
    value: collapseSpaces(unclosed ? value.replace(unclosed, '') : value),
  }));
}

/** Hard wrapping can put the ordinary word "decision:" at the start of a line. */
function isWrappedProse(label: string, previous: string | undefined, open: Marker | undefined): boolean {
  const continuesSentence =
    previous !== undefined && previous.length > WRAPPED_WIDTH && /[\w,]$/.test(previous.trimEnd());
  return label.trimStart() === 'decision:' && continuesSentence && !open;
}

function collapseSpaces(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** False for "None", a question, or a placeholder left from a template. */
export function saysSomething(text: string): boolean {
  const bare = text.replace(/^[*_`\s]+/, '').replace(/(?<![*_`\s])[*_`\s]+$/, '');
  if (/[?？]$/.test(bare)) return false;
  // "No cars on deck" is a decision, unlike a bare "No" or "No decisions".
  if (/^no\b/i.test(bare) && !/^no( (new |lasting |design )?decisions?\b|\W*$)/i.test(bare)) return true;
  const isPlaceholder = /^(<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\})\.?$/.test(bare);
  return lettersAndDigitsOf(bare) !== '' && !NO_DECISION.test(bare) && !isPlaceholder;
}
