// How much of a decision another text holds. Rare terms weigh more.
import { sum } from '../../core/collections.js';
import type { FileSentence } from './file-sentences.js';

/** High for a term that few of the repository's sentences have. */
export type Rarity = (term: string) => number;

/** From 0 to 1. */
export function shareHeld(terms: readonly string[], holds: (term: string) => boolean, rarity: Rarity): number {
  return terms.length === 0 ? 0 : sum(terms.filter(holds), rarity) / sum(terms, rarity);
}

/** The sentences by the share of the terms that each holds, less `costPerPlace` for each sentence before it. */
export function closestFirst(
  sentences: readonly FileSentence[],
  terms: readonly string[],
  rarity: Rarity,
  costPerPlace = 0,
): FileSentence[] {
  const shareIn = (sentence: FileSentence): number => shareHeld(terms, (term) => sentence.terms.includes(term), rarity);
  return sentences
    .map((sentence, at) => ({ sentence, score: shareIn(sentence) - costPerPlace * at }))
    .sort((a, b) => b.score - a.score)
    .map(({ sentence }) => sentence);
}
