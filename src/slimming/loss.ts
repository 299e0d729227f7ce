// How much a text would be missed if it left its file, in units of about one line of ordinary prose.
import { sum } from '../core/collections.js';
import type { Block } from '../core/text/markdown.js';
import { isBinding, type Nature } from './nature.js';
import { linesIn } from './sections/outline.js';
import type { Need } from './sections/rating.js';
import { rulesIn, type Force } from './sections/rules.js';
import type { Sureness } from './sections/topics.js';
import type { Described, Trigger } from './triggers.js';

/** What a cut loses beside its text. */
export const LOSS_OF = {
  /** One more move to review, so that one large move beats many small ones. */
  move: 20,
  /** A sample of code may be the rule itself, or half of a pair. A tree or a table is only looked up. */
  sample: { code: 40, other: 25 },
  /** Part of a topic that leaves makes less sense, and so does the part that stays. */
  part: 25,
  partOfRules: 55,
  /** For each heading under which some of the text stays, besides an opening. */
  split: 20,
  /** A rule that stands in two places has to be kept the same in both. */
  quote: 2,
  /** Rules are harder to find in a list of pointers, and on a pointer's own line. */
  buriedQuotes: 10,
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

/** For a section's text whatever its length, for each line of prose, and for each of a listing, apart from the rules in it. */
const BY_NEED: Record<Need, { text: number; prose: number; listing: number }> = {
  essential: { text: 400, prose: 6, listing: 2 },
  convention: { text: 25, prose: 2, listing: 0.5 },
  task: { text: 0, prose: 0.4, listing: 0.3 },
  reference: { text: 0, prose: 0.1, listing: 0.05 },
};
const BY_FORCE: Record<Force, number> = { plain: 8, firm: 70, grave: 400 };
/** A rule matters less behind a pointer that is sure to be followed. */
const BY_SURENESS: Record<Sureness, number> = { task: 0.15, subject: 0.6, vague: 1.8 };
export const CHARACTERS_A_LINE = 100;

/** Among rules, a table is more rules, and only a sample of code is looked up. */
export const isListing = ({ kind }: Block, nature: Nature): boolean =>
  kind === 'code' || (kind === 'row' && !isBinding(nature));

/** `blocks` stand directly under the section's heading. `quoteOf` gives the words of one that are repeated under the pointer. */
export function lossOf(
  blocks: Block[],
  described: Described,
  { sureness }: Trigger,
  quoteOf: (block: Block) => string | undefined = () => undefined,
): number {
  const { text, prose, listing } = expectedLoss(described);
  const lossOfBlock = (block: Block): number => {
    const quote = quoteOf(block) ?? '';
    const lines = Math.max(linesIn(block).length, block.text.length / CHARACTERS_A_LINE);
    const shareLost = 1 - Math.min(quote.length / Math.max(block.text.length, 1), 1);
    const rulesLost = rulesIn(block).filter(({ sentence }) => !quote.includes(sentence));
    return (
      lines * shareLost * (isListing(block, described.nature) ? listing : prose) +
      sum(rulesLost, ({ force }) => BY_FORCE[force] * (force === 'grave' ? 1 : BY_SURENESS[sureness]))
    );
  };
  return text + sum(blocks, lossOfBlock);
}

/** Each need counts by its chance, so that of two sections which both look harmless, the surer one goes. */
function expectedLoss({ nature, rating }: Described): (typeof BY_NEED)[Need] {
  if (nature === 'scoped') return BY_NEED.task;
  if (nature === 'firm') return BY_NEED.essential;
  const chances = Object.entries(rating.needs) as [Need, number][];
  const of = (part: keyof (typeof BY_NEED)[Need]): number =>
    sum(chances, ([need, chance]) => chance * BY_NEED[need][part]);
  return { text: of('text'), prose: of('prose'), listing: of('listing') };
}
