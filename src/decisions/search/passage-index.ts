import { maxBy, sum } from '../../core/collections.js';
import { getOrSet, memo } from '../../core/memo.js';
import type { Heading } from '../../core/text/markdown.js';
import { termsOf } from '../../core/text/terms.js';
import type { Query } from './query.js';
import type { FileSentence } from './searched-files.js';

/** Some neighbouring sentences, and how much of a query they hold. */
export interface Passage {
  sentences: FileSentence[];
  /** The sentence around which it was built. */
  bestSentence: FileSentence;
  /** The query's terms that it holds. */
  foundTerms: Set<string>;
  /** Their share of the query's weight, where rare terms weigh more. */
  score: number;
  /** The share that `bestSentence` holds by itself. */
  sentenceScore: number;
}

/** Passages are built around this many of the best-matching sentences. */
const MAX_PASSAGES = 40;
/** Added to the number of sentences, so that chance counts in a small repository do not decide which terms are rare. */
const SMOOTHING = 200;

const headingTerms = memo((heading: Heading) => termsOf(heading.title));

/** An inverted index over sentences. */
export class PassageIndex {
  private readonly postings = new Map<string, number[]>();

  constructor(readonly sentences: readonly FileSentence[]) {
    sentences.forEach((sentence, index) => {
      for (const term of sentence.terms) {
        const positions = getOrSet(this.postings, term, () => []);
        if (positions.at(-1) !== index) positions.push(index);
      }
    });
  }

  /** The term's inverse document frequency. */
  private rarity(term: string): number {
    return Math.log((this.sentences.length + SMOOTHING) / ((this.postings.get(term)?.length ?? 0) + 2));
  }

  /** The passages that best match a query, best first. Each has up to `size` terms. Only allowed sentences match. */
  search(query: Query, size: number, allows: (sentence: FileSentence) => boolean): Passage[] {
    const weights = new Map([...query.weights].map(([term, weight]) => [term, weight * this.rarity(term)]));
    const weigh = (terms: Iterable<string>): number => sum(terms, (term) => weights.get(term) ?? 0);
    const total = weigh(weights.keys());
    const hits = new Map<number, string[]>();
    for (const term of weights.keys()) {
      for (const index of this.postings.get(term) ?? []) {
        const sentence = this.sentences[index];
        if (sentence && allows(sentence)) getOrSet(hits, index, () => []).push(term);
      }
    }
    const seeds = [...hits]
      .map(([index, terms]) => ({ index, weight: weigh(terms) }))
      .sort((a, b) => b.weight - a.weight || a.index - b.index);
    const passageAt = (bestSentence: FileSentence, sentenceWeight: number, indexes: number[]): Passage => {
      const inHeading = bestSentence.block.heading
        ? headingTerms(bestSentence.block.heading).filter((term) => weights.has(term))
        : [];
      const foundTerms = new Set([...indexes.flatMap((at) => hits.get(at) ?? []), ...inHeading]);
      const sentences = indexes.flatMap((at) => this.sentences[at] ?? []);
      return {
        sentences,
        bestSentence,
        foundTerms,
        score: weigh(foundTerms) / total,
        sentenceScore: sentenceWeight / total,
      };
    };
    return seeds
      .slice(0, MAX_PASSAGES)
      .flatMap(({ index, weight }) => {
        const bestSentence = this.sentences[index];
        const passages = bestSentence
          ? this.windowsAround(index, size).map((indexes) => passageAt(bestSentence, weight, indexes))
          : [];
        return maxBy(passages, (passage) => passage.score) ?? [];
      })
      .sort((a, b) => b.score - a.score || b.sentenceScore - a.sentenceScore);
  }

  /** Three runs of sentences: one starts at `index`, one is centred on it, one ends at it. None leaves its group. */
  private windowsAround(index: number, size: number): number[][] {
    const reach = (step: number, budget: number): number[] => {
      const indexes: number[] = [];
      for (let at = index + step; this.sentences[at]?.group === this.sentences[index]?.group; at += step) {
        budget -= Math.max(this.sentences[at]?.terms.length ?? 0, 1);
        if (budget < 0) break;
        indexes.push(at);
      }
      return indexes;
    };
    const spare = size - (this.sentences[index]?.terms.length ?? 0);
    return [1, 0.5, 0].map((share) => [...reach(-1, spare * (1 - share)).reverse(), index, ...reach(1, spare * share)]);
  }
}
