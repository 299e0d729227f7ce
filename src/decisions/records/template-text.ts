import { memo } from '../../core/memo.js';
import { isText, replaceCodeSpans, replaceComments, type Block } from '../../core/text/markdown.js';
import { isListOfChoices } from './status.js';
import type { DecisionRecord } from './types.js';

const LEFT_OPEN = /^\W{0,4}(?:TODO|TBD|\.\.\.|…)\W{0,4}$/i;
/** The prompts of the adr-tools, MADR and Nygard templates, and placeholders that fill a whole line or value. */
const TEMPLATE_TEXT = new RegExp(
  [
    'the issue motivating this decision',
    "the change that we(?:'re| are) proposing",
    'what becomes easier or more difficult',
    "what is the issue that we(?:'re| are) seeing",
    'describe the context and problem statement',
    '[{[](?:short title|title of option|justification|(?:option \\d|driver \\d|argument [a-d])(?:, e\\.g|[\\]}](?![([])))',
    '^[\\W\\w]{0,16}YYYY-MM-DD\\W{0,4}$',
    LEFT_OPEN.source,
    '^(?:\\{[A-Za-z][^{}:"]{3,200}\\}|\\[(?:describe|explain|list|what|why|your|insert)\\b[^\\]]{0,200}\\])$',
  ].join('|'),
  'i',
);

/** In "[Option 1] Steel ramps", the template's blank has become the label of a real option. */
const OPTION_LABEL = /\[option \d\](?=:? \w)/gi;

export const isTemplateText = memo((block: Block): boolean => {
  if (!isText(block)) return false;
  const text = replaceCodeSpans(replaceComments(block.text), () => 'code').replace(OPTION_LABEL, 'option');
  return TEMPLATE_TEXT.test(text) || (/status/i.test(text + (block.heading?.title ?? '')) && isListOfChoices(text));
});

/** A "TBD" is the author's own word that a point is open. It is a fault only in place of the decision or its context. */
export function isOpenPoint({ text, heading }: Block): boolean {
  return LEFT_OPEN.test(text) && !/^(context|decision)/i.test(heading?.title ?? '');
}

/** A record's text without its headings, and without fields such as its status, date and authors. */
export function contentBlocksOf(record: DecisionRecord): Block[] {
  const isLabel = (block: Block): boolean =>
    /^\W*(status|date)\W*$/i.test(block.heading?.title ?? '') ||
    (/^\W*(status|date|deciders|authors?|tags|pull request)\W{0,3}:.{0,120}$/is.test(block.text) &&
      !/^decision( outcome)?$/i.test(block.heading?.title ?? ''));
  return record.blocks.filter((block) => isText(block) && block.kind !== 'heading' && !isLabel(block));
}

/** A copy of a template in which little more than the title was changed. */
export function isUnfilledTemplate(record: DecisionRecord): boolean {
  if (record.layout !== 'file') return false;
  const content = contentBlocksOf(record);
  return content.filter(isTemplateText).length * 2 > content.length || content.length === 0;
}
