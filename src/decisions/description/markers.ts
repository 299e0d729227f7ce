import { replaceCodeSpans, type Block } from '../../core/text/markdown.js';
import { lettersAndDigitsOf } from '../../core/text/terms.js';
import { isChecklistItem } from './own-words.js';

export interface Marker {
  name: 'decision' | 'recorded-in' | 'cold-start-waive';
  value: string;
  line: number;
  endLine: number;
}

const MARKER =
  /^[ \t]*(?:[-*+] +)?([*_]{0,3})(decision|recorded-in|cold-start-waive)([*_]{0,3})[ \t]?[:：]([*_]{0,3})/i;
const OTHER_LABEL =
  /^[ \t]*(?:(?:closes|fixes|resolves|refs?):? +\S*#\d|[*_]{0,2}(?:tests?|testing|test plan|notes?|risks?|next steps?)[*_]{0,2}:)/i;
const NOTHING =
  /^(n\/?a|none|no|nil|nothing|not applicable|tbd|todo|pending|no (new |lasting |design )?decisions?)(\s*(yet|here|needed|required|made|so far|in this (pr|pull request|change)))*\s*($|[.,;:(—–-])/i;

/** The markers in the author's own blocks, in order. */
export function markersIn(blocks: readonly Block[]): Marker[] {
  const markers: Marker[] = [];
  const introducers = new Set<number>();
  for (const block of blocks) {
    if (block.kind === 'row' || isChecklistItem(block)) continue;
    const own = markersInBlock(block);
    // A bare `Decision:` marks each item of the list below it.
    if (own.length === 0 && block.leadIn && block.listDepth > 0 && introducers.has(block.leadIn.endLine)) {
      markers.push({ name: 'decision', value: tidy(block.text), line: block.line, endLine: block.endLine });
    }
    for (const marker of own) {
      if (marker.name === 'decision' && marker.value === '') introducers.add(marker.endLine);
      markers.push(marker);
    }
  }
  return markers.filter((marker) => marker.name !== 'decision' || saysSomething(marker.value));
}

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
    value: tidy(unclosed ? value.replace(unclosed, '') : value),
  }));
}

/** Hard wrapping can put the ordinary word "decision:" at the start of a line. */
function isWrappedProse(label: string, previous: string | undefined, open: Marker | undefined): boolean {
  const WRAPPED_WIDTH = 50;
  const continuesSentence =
    previous !== undefined && previous.length > WRAPPED_WIDTH && /[\w,]$/.test(previous.trimEnd());
  return label.trimStart() === 'decision:' && continuesSentence && !open;
}

function tidy(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** False for "None", a question, or a placeholder left from a template. */
export function saysSomething(text: string): boolean {
  const bare = text.replace(/^[*_`\s]+/, '').replace(/(?<![*_`\s])[*_`\s]+$/, '');
  if (/^no\b/i.test(bare) && !/^no( (new |lasting |design )?decisions?\b|\W*$)/i.test(bare))
    return !/[?？]$/.test(bare);
  return (
    lettersAndDigitsOf(bare) !== '' &&
    !NOTHING.test(bare) &&
    !/[?？]$/.test(bare) &&
    !/^(<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\})\.?$/.test(bare)
  );
}
