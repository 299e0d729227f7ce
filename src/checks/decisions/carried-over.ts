// A record is often superseded by one that keeps most of it. A rule that cites it for a part that was kept still holds.
import { memo } from '../../core/memo.js';
import { isText } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { shareIn, termsOf } from '../../core/text/terms.js';
import type { DecisionRecord } from '../../decisions/records/types.js';
import { isDiscardedOption, partOf } from '../../decisions/search/framing.js';
import { stanceOf } from '../../decisions/search/stance.js';

/** A rule with fewer of the record's terms only points at it, as "For fares, follow ADR-3" does. */
const MIN_TERMS_OF_A_RULE = 3;
/** In a rule with fewer than these, any one term may be the choice. A longer one has details that no successor repeats. */
const LONG_RULE = { terms: 6, shareKept: 0.5 };

const termsIn = memo(({ blocks }: DecisionRecord) => new Set(termsOf(blocks.map(({ text }) => text).join('\n'))));

/** The stance of each sentence, apart from those that tell of the past or of other options. */
const stancesIn = memo((record: DecisionRecord) =>
  record.blocks
    .filter((block) => isText(block) && partOf(block, record) !== 'aside' && !isDiscardedOption(block))
    .flatMap(sentencesOf)
    .map(({ text }) => stanceOf(text)),
);

/** Whether the successors still say what `rule` takes from the old record, and do not rule out the choice in its title. */
export function isCarriedOver(rule: string, old: DecisionRecord, successors: readonly DecisionRecord[]): boolean {
  const words = rule.replace(/\]\([^()]*\)|\b(adr|rfc)s?\W?\d+/gi, ' ');
  const taken = new Set([...stanceOf(words).favoured].filter((term) => termsIn(old).has(term)));
  const stances = successors.flatMap(stancesIn);
  const kept = new Set(stances.flatMap(({ favoured }) => [...favoured]));
  const isRuledOut = (term: string): boolean => !kept.has(term) && stances.some(({ opposed }) => opposed.has(term));
  const dropsChoice = termsOf(old.title).some((term) => taken.has(term) && isRuledOut(term));
  const needed = taken.size < LONG_RULE.terms ? 1 : LONG_RULE.shareKept;
  return taken.size >= MIN_TERMS_OF_A_RULE && shareIn(taken, kept) >= needed && !dropsChoice;
}
