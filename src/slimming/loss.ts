// How much a session loses when text has to be looked up. A line of ordinary prose is about 1.
import { sum } from '../core/collections.js';
import type { Block } from '../core/text/markdown.js';
import { linesIn, type Passage } from './outline.js';
import { rulesIn, type Force } from './rules.js';
import type { Nature } from './topics.js';

/** What a cut loses beside its text. */
export const LOSS_OF = {
  /** One more pointer to follow, so that one large move beats many small ones. */
  move: 12,
  /** The same, for text that is only ever looked up. */
  lookup: 3,
  /** A session that wants one part of a long page has to read it all. */
  subsection: 1,
  /** Text under one heading that ends up in two files makes less sense in each. */
  split: 40,
  listing: 8,
  /** A pointer that can only repeat the heading is the least likely to be followed. */
  vaguePointer: 15,
  /** Only "never" and "always" are repeated under the pointer. */
  fewerQuotes: 60,
};

/** For a line of prose, and for a line of a listing. `rules` scales the rules, which matter less behind a sure pointer. */
const BY_NATURE: Record<Nature, { prose: number; listing: number; rules: number }> = {
  reference: { prose: 0.3, listing: 0.15, rules: 0.8 },
  scoped: { prose: 0.4, listing: 0.3, rules: 0.25 },
  task: { prose: 0.8, listing: 0.5, rules: 0.6 },
  subject: { prose: 0.8, listing: 0.4, rules: 1 },
  guidance: { prose: 2, listing: 0.6, rules: 1 },
  commands: { prose: 3, listing: 3, rules: 1 },
  convention: { prose: 4, listing: 0.7, rules: 1 },
  overview: { prose: 5, listing: 1, rules: 1 },
  essential: { prose: 12, listing: 4, rules: 2 },
  firm: { prose: 12, listing: 4, rules: 2 },
};
const BY_FORCE: Record<Force, number> = { plain: 2, firm: 15, absolute: 25, grave: 40 };
/** What is left of a paragraph's loss when its main words are still in the file. */
const SHARE_IF_QUOTED = 0.2;
export const CHARACTERS_A_LINE = 100;

export const isBinding = (nature: Nature): boolean => ['convention', 'essential', 'firm'].includes(nature);

/** Among rules, a table is more rules, and only a sample of code is looked up. */
export const isListing = ({ kind }: Block, nature: Nature): boolean =>
  kind === 'code' || (kind === 'row' && !isBinding(nature));

export function lossOf({ blocks }: Passage, nature: Nature, quoted: ReadonlySet<Block>): number {
  const { prose, listing, rules } = BY_NATURE[nature];
  return sum(blocks, (block) => {
    const lines = Math.max(linesIn(block).length, block.text.length / CHARACTERS_A_LINE);
    const loss =
      lines * (isListing(block, nature) ? listing : prose) +
      rules * sum(rulesIn(block), ({ force }) => BY_FORCE[force]);
    return quoted.has(block) ? loss * SHARE_IF_QUOTED : loss;
  });
}
