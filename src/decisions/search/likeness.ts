// Rates how likely a passage that the pull request adds is to state a decision, by a logistic regression.
import { sum, unique } from '../../core/collections.js';
import type { FileSentence } from './file-sentences.js';
import { shareHeld, type Rarity } from './overlap.js';
import type { Passage, PassageIndex } from './passage-index.js';
import { positionOf, sidesTakenBy, type Phrase } from './positions.js';
import type { Query } from './query.js';

/** `npm run bench:homes -- CLONES LINES --fit` prints these, and the figures at each threshold. */
const WEIGHTS = {
  /** The decision's share that is in the best sentence, in its passage, and in all the added text. */
  inSentence: 1.61,
  inPassage: 1.41,
  inAllAdded: 2.3,
  /** The best sentence's share that is in the decision. A short rule may lack most of a long decision's words. */
  ofSentence: 3.72,
  /** Many shared terms are seldom chance, unless there is much text to find them in. Both are logarithms. */
  sharedTerms: 0.36,
  addedSentences: -0.22,
  /** A reason brings more words that match, whichever way the choice goes. */
  hasReason: -0.55,
  /** The best sentence rules out what the decision does, or a close sentence rules out what it chooses. */
  rejectsTheSame: 2.22,
  rejectsTheChoice: -4.05,
};
/** The least weighted sum of a passage that states the decision. A lower one lets more wrong passes through. */
const THRESHOLD = 2.98;

const PASSAGE_TERMS = 100;
/** Rare terms count for less than in older text, since a paraphrase swaps those first. */
const RARITY_POWER = 0.5;
/** So many of the closest sentences are read for what they rule out. */
const CLOSE_SENTENCES = 6;
/** Added to the weight of a sentence or phrase, so that one or two shared words do not make a full match. */
const PADDING = { sentence: 4, phrase: 2 };

export type Signals = typeof WEIGHTS;

/** The added passages that are like enough to the decision, the likeliest first. */
export function likelyPassages(
  index: PassageIndex,
  query: Query,
  allows: (sentence: FileSentence) => boolean,
): Passage[] {
  const names = Object.keys(WEIGHTS) as (keyof Signals)[];
  return measurePassages(index, query, allows)
    .map(({ passage, signals }) => ({ passage, score: sum(names, (name) => WEIGHTS[name] * signals[name]) }))
    .filter(({ score }) => score >= THRESHOLD)
    .sort((a, b) => b.score - a.score)
    .map(({ passage }) => passage);
}

export function measurePassages(
  index: PassageIndex,
  query: Query,
  allows: (sentence: FileSentence) => boolean,
): { passage: Passage; signals: Signals }[] {
  const passages = index.search(query, PASSAGE_TERMS, (one) => one.isAdded && allows(one), RARITY_POWER);
  const rarity: Rarity = (term) => index.rarity(term) ** RARITY_POWER;
  const weight = (term: string): number => (query.weights.get(term) ?? 0) * rarity(term);
  const paddedShare = (terms: string[], holder: Pick<Set<string>, 'has'>, padding: number): number =>
    sum(terms, (term) => (holder.has(term) ? rarity(term) : 0)) / (padding + sum(terms, rarity));
  const highest = (phrases: Phrase[], shareOf: (phrase: Phrase) => number): number =>
    Math.max(0, ...phrases.map(shareOf));

  const added = index.addedSentences().filter(allows);
  const decided = sidesTakenBy(query.choiceText);
  const rejections = passages
    .toSorted((a, b) => b.sentenceScore - a.sentenceScore)
    .slice(0, CLOSE_SENTENCES)
    .map(({ bestSentence, sentenceScore }) => {
      const { ruledOut } = positionOf(bestSentence);
      return sentenceScore * highest(ruledOut, (phrase) => paddedShare(phrase, decided.favoured, PADDING.phrase));
    });
  const common = {
    inAllAdded: shareHeld([...query.weights.keys()], (term) => added.some(({ terms }) => terms.includes(term)), weight),
    addedSentences: Math.log(added.length),
    hasReason: Number(query.weights.size > query.choice.size),
    rejectsTheChoice: Math.max(0, ...rejections),
  };
  return passages.map((passage) => {
    const isRejected = (term: string): boolean => positionOf(passage.bestSentence).opposed.has(term);
    const signals = {
      ...common,
      inSentence: passage.sentenceScore,
      inPassage: passage.score,
      ofSentence: paddedShare(unique(passage.bestSentence.terms), query.weights, PADDING.sentence),
      sharedTerms: Math.log(1 + sum(passage.foundTerms, weight)),
      rejectsTheSame: highest(decided.ruledOut, (phrase) => shareHeld(phrase, isRejected, rarity)),
    };
    return { passage, signals };
  });
}
