// Tells whether a marked decision says the same as the one record that is clearly closest to it.
import type { FileSentence } from '../search/file-sentences.js';
import type { RankedPrecedent } from '../search/precedent-index.js';
import type { Claim } from './claims.js';
import { Comparison } from './comparison.js';
import { oddsOf, signsOf } from './signs.js';

/** The least score of the closest record, and how many times that of the next it must be. */
const CLOSEST = { score: 0.28, lead: 1.15 };
/** The fractions are shares of the decision's terms, where rare terms weigh more. */
const RESTATED = { terms: 5, inChoice: 0.7, inHeadline: 0.45, ofReason: 0.75 };
/** The log-odds of a reversal at which the two may differ, though that is too little to report. */
const DOUBTFUL = -1;
const ADDS = /\b(?:also|too|as well)\b|^add\b/i;

/** The sentence that says the same, if the record's choice has the decision's words and nothing hints at a difference. */
export function restatedSentence(
  { source, statements: [statement], older }: Claim,
  [best, next]: readonly RankedPrecedent[],
  rarity: (term: string) => number,
): FileSentence | undefined {
  if (source !== 'marked' || !statement || !best?.precedent.record) return undefined;
  const isClear = best.score >= Math.max(CLOSEST.score, CLOSEST.lead * (next?.score ?? 0));
  const isUnchanged = older.some(({ precedent }) => precedent === best.precedent);
  if (!isClear || !isUnchanged) return undefined;
  const comparison = new Comparison(statement.text, best.precedent, rarity);
  const mayDiffer = ADDS.test(comparison.query.choiceText) || oddsOf(signsOf(comparison, best.score)) >= DOUBTFUL;
  return hasSameWords(comparison) && !mayDiffer ? comparison.closestOf(comparison.stated) : undefined;
}

function hasSameWords(comparison: Comparison): boolean {
  const { query, decided, chosen, title, stated, isChosenThere, isInHeadline, isInRecord } = comparison;
  const reason = [...query.weights.keys()].filter((term) => !query.choice.has(term));
  const isStated = (term: string): boolean => stated.some(({ sentence }) => sentence.terms.includes(term));
  return (
    title.some((term) => query.choice.has(term)) &&
    decided.filter(isStated).length >= RESTATED.terms &&
    comparison.share(chosen, isChosenThere) >= RESTATED.inChoice &&
    comparison.share(chosen, isInHeadline) >= RESTATED.inHeadline &&
    [...query.names].every(isChosenThere) &&
    // A new reason is the mark of a new decision.
    (reason.length === 0 || comparison.share(reason, isInRecord) >= RESTATED.ofReason)
  );
}
