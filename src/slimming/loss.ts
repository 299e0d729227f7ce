// How much a text would be missed if it left its file, in units of about one line of ordinary prose.
import { sum } from '../core/collections.js';
import type { Block } from '../core/text/markdown.js';
import { isBinding } from './nature.js';
import { linesIn } from './outline.js';
import { rulesIn, type Force } from './rules.js';
import type { Nature } from './topics.js';
import type { Trigger } from './triggers.js';

/** What a cut loses beside its text. */
export const LOSS_OF = {
  /** One more move to review, so that one large move beats many small ones. */
  move: 6,
  /** A sample of code may be the rule itself, or half of a pair. A tree or a table is only looked up. */
  sample: { code: 30, other: 8 },
  /** Part of a topic that leaves makes less sense, and so does the part that stays. */
  part: 14,
  partOfRules: 40,
  /** For each heading under which some of the text stays, besides an opening. */
  split: 20,
  /** A rule that stands in two places has to be kept the same in both. */
  quote: 2,
  /** Rules are harder to find in a list of pointers, and on a pointer's own line. */
  buriedQuotes: 5,
  /** A rule in a section's first paragraph is often what tells a session that the rest applies. */
  openingRule: 30,
  /** A subsection could have a pointer that names its task. */
  occasion: 10,
  /** Any move of rules may hide one that every task needs, and the more likely so the less its pointer can say. */
  rules: { task: 2, subject: 25, vague: 70 },
  /** Other text names the section. */
  citation: 6,
  /** A test or a script looks for the text. */
  reader: 100_000,
};

/** For a line of prose, and for a line of a listing, apart from the rules in it. */
const BY_NATURE: Record<Nature, { prose: number; listing: number }> = {
  reference: { prose: 0.3, listing: 0.15 },
  scoped: { prose: 0.4, listing: 0.35 },
  task: { prose: 0.5, listing: 0.5 },
  subject: { prose: 0.6, listing: 0.3 },
  guidance: { prose: 1.5, listing: 0.5 },
  commands: { prose: 3, listing: 3 },
  convention: { prose: 4, listing: 0.6 },
  overview: { prose: 4, listing: 1 },
  essential: { prose: 9, listing: 2.5 },
  firm: { prose: 20, listing: 3 },
};
const BY_FORCE: Record<Force, number> = { plain: 6, firm: 30, grave: 150 };
/** A rule matters less behind a pointer that is sure to be followed. */
const BY_SURENESS: Record<Trigger['sureness'], number> = { task: 0.15, subject: 0.6, vague: 1.8 };
const LONG_SECTION = 100;
export const CHARACTERS_A_LINE = 100;

/** Among rules, a table is more rules, and only a sample of code is looked up. */
export const isListing = ({ kind }: Block, nature: Nature): boolean =>
  kind === 'code' || (kind === 'row' && !isBinding(nature));

/** `quote` is the words of the block that are repeated under the pointer. */
export function lossOf(block: Block, nature: Nature, { sureness }: Trigger, quote = ''): number {
  const { prose, listing } = BY_NATURE[nature];
  const lines = Math.max(linesIn(block).length, block.text.length / CHARACTERS_A_LINE);
  const shareLost = 1 - Math.min(quote.length / Math.max(block.text.length, 1), 1);
  const rulesLost = rulesIn(block).filter(({ sentence }) => !quote.includes(sentence));
  return (
    lines * shareLost * (isListing(block, nature) ? listing : prose) +
    sum(rulesLost, ({ force }) => BY_FORCE[force] * (force === 'grave' ? 1 : BY_SURENESS[sureness]))
  );
}

/** A long section is opened once for all that it holds, and its pointer is hard to overlook. So its lines weigh less than alone. */
export function together(loss: number, nature: Nature): number {
  const isDiscounted = loss > LONG_SECTION && nature !== 'essential' && nature !== 'firm';
  return isDiscounted ? LONG_SECTION + (loss - LONG_SECTION) / 2 : loss;
}
