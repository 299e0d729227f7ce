// The signs that a decision reverses a precedent, each from 0 to 1, and the logistic regression that weighs them.
import { sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { positionOf } from '../search/positions.js';
import type { Precedent } from '../search/precedent.js';
import type { Clash, Comparison } from './comparison.js';
import WEIGHTS from './weights.json' with { type: 'json' };

/** Wording that announces a change. "Now" does not count: authors say it of whatever they have just done. */
const CHANGES =
  /^(?:we )?(?:allow|let|make|give|put|permit|switch|move|migrate|replace|rename|split|merge|fold|drop|remove|stop|retire|abandon|delete|go back|revert|bring back|return to|reintroduce|skip|rewrite|turn)\b|\b(?:no longer|again)\b/i;
const GIVES_UP = /\b(?:no longer|drop|remove|stop|retire|abandon|delete|switch|move|migrate|replace)\b/i;
/** A reason that finds fault with how things are. */
const COMPLAINS =
  /\b(?:too|nobody|simpl\w+|easier|faster|cheaper|slow\w*|hard|harder|burden|tedious|confus\w+|complex\w*|annoy\w*|worth|overhead|boilerplate|less|fewer|cuts?|saves?|cost\w*|maintain\w*|anyway|enough|no longer|stop)\b/i;
const CONTEXT = /context|problem|background|motivation/i;
/** Added to a sentence's weight, so that one of two words is not close to everything that has them. */
const SMOOTHING = 5;

export type Signs = Record<string, number>;

/** `score` is the precedent's in the ranking. */
export function signsOf(comparison: Comparison, score: number): Signs {
  const { query, precedent, decided, chosen, rejected, stated, clashes, rarity, isChosenThere } = comparison;
  const says = (wording: RegExp): number => Number(wording.test(query.choiceText));
  const strongest = (...kinds: Clash['kind'][]): number =>
    clashes.find(({ kind }) => kinds.includes(kind))?.strength ?? 0;
  const leftBehind = leftBehindBy(precedent);
  const beyond = chosen.filter((term) => !comparison.isInHeadline(term));
  // The cosine of the two sets of terms, counting only `own` as shared.
  const likeness = (own: string[], terms: Set<string>): number => {
    const shared = sum(own, (term) => (terms.has(term) ? rarity(term) : 0));
    return shared && shared / Math.sqrt(sum(chosen, rarity) * (sum(terms, rarity) + SMOOTHING));
  };
  const rejectsChoice = comparison.share(rejected, isChosenThere);
  const changes = comparison.isBehaviour ? 0 : says(CHANGES);
  const givesUp = comparison.isBehaviour ? 0 : Math.max(Number(comparison.contrasts), says(GIVES_UP));
  return {
    ban: strongest('ban'),
    option: strongest('option'),
    otherValue: strongest('word', 'name', 'number'),
    rival: strongest('rival'),
    rejectsChoice,
    givesUpChoice: givesUp * rejectsChoice,
    givesUpOtherThing:
      givesUp * comparison.share(comparison.rejectedThings[0] ?? [], (term) => !comparison.isInRecord(term)),
    choosesRuledOut: highest(precedent.sentences, (sentence) => {
      const { opposed } = positionOf(sentence);
      const taken = comparison.share(decided, (term) => opposed.has(term) && chosen.includes(term));
      return sentence.isDiscardedOption ? 0 : Math.sqrt(taken * comparison.heldBy(sentence));
    }),
    resemblesLeftBehind: highest(leftBehind, (terms) => likeness(beyond, terms)),
    resemblesChoice: highest(precedent.choice(), (sentence) => likeness(chosen, positionOf(sentence).favoured)),
    namesLeftBehind: Number(
      chosen.some((term) => query.names.has(term) && !isChosenThere(term) && leftBehind.some((one) => one.has(term))),
    ),
    changesSameThing: changes * highest(stated, ({ sentence }) => comparison.heldBy(sentence)),
    // A change to what the record chose too merely carries it out.
    changesOnSubject: Math.max(changes, givesUp) * score * (1 - comparison.share(chosen, isChosenThere)),
    // Any decision may have a complaint for its reason. It tells only as far as the same matter is decided again.
    complains: COMPLAINS.test(comparison.reasonText) ? comparison.share(decided, comparison.isInHeadline) : 0,
    agrees: Number(comparison.agrees()),
    contrasts: Number(comparison.contrasts),
  };
}

/** The log-odds of a reversal. `npm run train:standing` fits the weights. */
export function oddsOf(signs: Signs, weights: Record<string, number> = WEIGHTS): number {
  return sum(Object.entries({ bias: 1, ...signs }), ([name, value]) => (weights[name] ?? 0) * value);
}

/** For each sentence, the terms of what was not chosen: a discarded option, the way things were, or what it rules out. */
const leftBehindBy = memo(({ sentences, record }: Precedent): Set<string>[] =>
  sentences.map((sentence) => {
    const isPast = sentence.isDiscardedOption || (record && CONTEXT.test(sentence.block.heading?.title ?? ''));
    return positionOf(sentence)[isPast ? 'favoured' : 'opposed'];
  }),
);

function highest<Item>(items: Item[], valueOf: (item: Item) => number): number {
  return items.reduce((best, item) => Math.max(best, valueOf(item)), 0);
}
