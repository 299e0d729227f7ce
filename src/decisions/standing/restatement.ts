// Tells whether a marked decision says the same as the one record that is clearly closest to it.
import type { FileSentence } from '../search/file-sentences.js';
import type { Claim } from './claims.js';
import { Comparison } from './comparison.js';
import { oddsOf, signsOf } from './signs.js';

/** The fractions are shares of the decision's terms, where rare terms weigh more. */
const RESTATED = { terms: 5, inChoice: 0.7, inHeadline: 0.45, ofReason: 0.75 };
/** The log-odds of a reversal at which the two may differ, though that is too little to report. */
const DOUBTFUL = -1;
const ADDS = /\b(?:also|too|as well)\b|^add\b/i;

/** The sentence that says the same, if the record's choice has the decision's words and nothing hints at a difference. */
export function restatedSentence(
  { statements: [statement], older, closest }: Claim,
  rarity: (term: string) => number,
): FileSentence | undefined {
  const best = older.find(({ precedent }) => precedent === closest);
  if (!statement || !best) return undefined;
  const comparison = new Comparison(statement.text, best.precedent, rarity);
  const mayDiffer = ADDS.test(comparison.query.choiceText) || oddsOf(signsOf(comparison, best.score)) >= DOUBTFUL;
  return hasSameWords(comparison) && !mayDiffer ? comparison.closestOf(comparison.stated) : undefined;
}

function hasSameWords(comparison: Comparison): boolean {
  const { query, decided, chosen, reason, title, stated, isChosenThere, isInHeadline, isInRecord } = comparison;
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
