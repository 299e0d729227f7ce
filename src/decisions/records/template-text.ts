import { isText, replaceCodeSpans, type Block } from '../../core/text/markdown.js';
import { isListOfChoices } from './status.js';
import type { DecisionRecord } from './types.js';

/** The prompts of the adr-tools, MADR and Nygard templates, and placeholders that fill a whole line or value. */
const TEMPLATE_TEXT = new RegExp(
  [
    'the issue motivating this decision',
    "the change that we(?:'re| are) proposing",
    'what becomes easier or more difficult',
    "what is the issue that we(?:'re| are) seeing",
    'describe the context and problem statement',
    '[{[](?:short title|title of option|option \\d|driver \\d|justification|argument [a-d])\\b',
    '^[\\W\\w]{0,16}YYYY-MM-DD\\W{0,4}$',
    '^\\W{0,4}(?:TODO|TBD|\\.\\.\\.|…)\\W{0,4}$',
    '^(?:\\{[A-Za-z][^{}:"]{3,200}\\}|\\[(?:describe|explain|list|what|why|your|insert)\\b[^\\]]{0,200}\\])$',
  ].join('|'),
  'i',
);

export function isTemplateText(block: Block): boolean {
  const text = replaceCodeSpans(block.text, () => 'code');
  return (
    isText(block) &&
    (TEMPLATE_TEXT.test(text) || (/status/i.test(text + (block.heading?.title ?? '')) && isListOfChoices(text)))
  );
}

/** A record's text without its headings, and without fields such as its status, date and authors. */
export function contentBlocksOf(record: DecisionRecord): Block[] {
  const isLabel = (block: Block): boolean =>
    /^\W*(status|date)\W*$/i.test(block.heading?.title ?? '') ||
    /^\W*(status|date|deciders|authors?|tags|pull request)\W{0,3}:.{0,120}$/is.test(block.text);
  return record.blocks.filter((block) => isText(block) && block.kind !== 'heading' && !isLabel(block));
}

/** A copy of a template in which little more than the title was changed. */
export function isUnfilledTemplate(record: DecisionRecord): boolean {
  if (record.layout !== 'file') return false;
  const content = contentBlocksOf(record);
  return content.filter(isTemplateText).length * 2 > content.length || content.length === 0;
}
