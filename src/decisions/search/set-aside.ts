// Blanks out what a file shows but does not stand by. Both kinds can reach over several blocks.
import { memo } from '../../core/memo.js';
import type { TextFile } from '../../core/text/document.js';
import { blank, headingsOf, replaceCodeSpans, replaceComments, type Block } from '../../core/text/markdown.js';
import { blocksOf } from '../../core/text/markup.js';

/** A tag that is never closed is more likely a placeholder, as in "--timeout <s>". */
const STRUCK_OUT = /<(del|s|strike)(?:\s[^<>]*)?>(?:(?!<\1[\s>])[^])*?<\/\1>/gi;
/** From a label such as "Proposal:" to the end of its block, or to a label that settles the matter. */
const PROPOSAL =
  /(?<=^|\n|[.!?|] )[*_([]{0,4}(?:Proposals?|PROPOSAL|Proposed|Suggestion)[*_]{0,2}:[^]*?(?=\b(?:Decision|Decided|Agreed|Accepted|Outcome)[*_]{0,2}:|$)/g;
/** A heading, or a line of its own, over what is only proposed. */
const OVER_PROPOSALS =
  /^\W{0,4}(?:proposals?|proposed(?: (?:rules?|changes?|conventions?))?)(?:\W{0,6}$|[*_]{0,2}:(?!.*\b(?<!not |not yet )(?:accepted|agreed|adopted)\b))/i;

/** The block with blanks for text in `<del>` or `<s>`, and for proposals. A record in force has adopted its proposal. */
export function withoutSetAside(block: Block, file: TextFile, isInRecord: boolean): Block {
  const blocks = blocksOf(file);
  let text = struckTexts(blocks).get(block.line) ?? block.text;
  if (!isInRecord) text = isUnderProposal(block, blocks) ? blank(text) : text.replace(PROPOSAL, blank);
  return text === block.text ? block : { ...block, text };
}

/** What is left of each block's text, by its line. Empty for the usual file, which strikes nothing out. */
const struckTexts = memo((blocks: Block[]): Map<number, string> => {
  if (!blocks.some(({ text }) => /<\/(?:del|s|strike)>/i.test(text))) return new Map();
  const whole = blocks.map(({ text }) => text).join('');
  const markup = blocks
    .map(({ kind, text }) => (kind === 'code' ? blank(text) : replaceCodeSpans(replaceComments(text, blank), blank)))
    .join('');
  let left = '';
  for (const { index, 0: struck } of markup.matchAll(STRUCK_OUT))
    left += whole.slice(left.length, index) + blank(struck);
  left += whole.slice(left.length);
  let end = 0;
  return new Map(blocks.map(({ line, text }) => [line, left.slice(end, (end += text.length))]));
});

export function isUnderProposal(block: Block, blocks: Block[]): boolean {
  const above = headingsOf(block).map(({ title }) => title);
  // A whole proposal in one paragraph introduces a list only if it ends in a colon.
  for (let { leadIn } = block; leadIn; leadIn = leadIn.leadIn)
    if (leadIn.listDepth > 0 || /:\W{0,2}$/.test(leadIn.text)) above.push(leadIn.text);
  return linesAfterLabel(blocks).has(block.line) || above.some((text) => OVER_PROPOSALS.test(text.slice(0, 200)));
}

/** The blocks that come right after a bare "Proposal:". */
const linesAfterLabel = memo(
  (blocks: Block[]) =>
    new Set(
      blocks.filter((_, at) => /^\W{0,4}proposal\W{0,4}$/i.test(blocks[at - 1]?.text ?? '')).map(({ line }) => line),
    ),
);
