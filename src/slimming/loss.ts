// How much a text would be missed if it left its file, in units of about one line of ordinary prose.
import { sum } from '../core/collections.js';
import type { Block } from '../core/text/markdown.js';
import { isBinding } from './nature.js';
import { linesIn } from './outline.js';
import { rulesIn, type Force } from './rules.js';
import type { Nature } from './topics.js';
import type { Trigger } from './pointer.js';

/** What a cut loses beside its text. */
export const LOSS_OF = {
  /** One more move to review, so that one large move beats many small ones. */
  move: 5,
  /** Part of a topic that leaves makes less sense, and so does the part that stays. */
  part: 5,
  /** Its heading stays, with little under it. */
  subsection: 8,
  /** The same, for the text under one heading. */
  split: 30,
  listing: 4,
  vaguePointer: 12,
  /** A rule that stands in two places has to be kept the same in both. */
  quote: 3,
};

/** For a line of prose, and for a line of a listing, apart from the rules in it. */
const BY_NATURE: Record<Nature, { prose: number; listing: number }> = {
  reference: { prose: 0.3, listing: 0.15 },
  scoped: { prose: 0.45, listing: 0.4 },
  task: { prose: 0.6, listing: 0.6 },
  subject: { prose: 0.6, listing: 0.3 },
  guidance: { prose: 1.5, listing: 0.5 },
  commands: { prose: 4, listing: 4 },
  convention: { prose: 5, listing: 0.7 },
  overview: { prose: 5, listing: 1 },
  essential: { prose: 12, listing: 3 },
  firm: { prose: 12, listing: 3 },
};
const BY_FORCE: Record<Force, number> = { plain: 9, firm: 35, absolute: 45, grave: 80 };
/** A rule matters less behind a pointer that is sure to be followed. */
const BY_SURENESS: Record<Trigger['sureness'], number> = { task: 0.2, subject: 0.8, vague: 1 };
export const CHARACTERS_A_LINE = 100;

/** Among rules, a table is more rules, and only a sample of code is looked up. */
export const isListing = ({ kind }: Block, nature: Nature): boolean =>
  kind === 'code' || (kind === 'row' && !isBinding(nature));

/** `quote` is the words of the block that stay behind. */
export function lossOf(block: Block, nature: Nature, { sureness }: Trigger, quote = ''): number {
  const { prose, listing } = BY_NATURE[nature];
  const lines = Math.max(linesIn(block).length, block.text.length / CHARACTERS_A_LINE);
  const shareLost = 1 - Math.min(quote.length / Math.max(block.text.length, 1), 1);
  const rulesLost = rulesIn(block).filter(({ sentence }) => !quote.includes(sentence));
  return (
    lines * shareLost * (isListing(block, nature) ? listing : prose) +
    sum(rulesLost, ({ force }) => BY_FORCE[force] * (force === 'grave' ? 1 : BY_SURENESS[sureness])) +
    (quote === '' ? 0 : LOSS_OF.quote * Math.max(quote.length / CHARACTERS_A_LINE, 1))
  );
}
