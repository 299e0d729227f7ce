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
  main: FileSentence;
  /** The query's terms that it holds. */
  foundTerms: Set<string>;
  /** Their share of the query's weight, where rare terms weigh more. */
  score: number;
  /** The share that `main` holds by itself. */
  mainScore: number;
}

const CANDIDATES = 40;

const headingTerms = memo((heading: Heading) => termsOf(heading.title));

/** An inverted index over sentences. */
export class PassageIndex {
  private readonly postings = new Map<string, number[]>();

  constructor(readonly sentences: readonly FileSentence[]) {
    sentences.forEach((unit, index) => {
      for (const term of unit.terms) {
        const positions = getOrSet(this.postings, term, () => []);
        if (positions.at(-1) !== index) positions.push(index);
      }
    });
  }

  /** Inverse frequency, flattened so that a small repository's few sentences do not swing it. */
  rarity(term: string): number {
    const SMOOTHING = 200;
    return Math.log((this.sentences.length + SMOOTHING) / ((this.postings.get(term)?.length ?? 0) + 2));
  }

  /** The main passages of up to `size` terms, among the units that `allows` takes, the main first. */
  search(query: Query, size: number, allows: (unit: FileSentence) => boolean): Passage[] {
    const weights = new Map([...query.weights].map(([term, weight]) => [term, weight * this.rarity(term)]));
    const weigh = (terms: Iterable<string>): number => sum(terms, (term) => weights.get(term) ?? 0);
    const total = weigh(weights.keys());
    const hits = new Map<number, string[]>();
    for (const term of weights.keys()) {
      for (const index of this.postings.get(term) ?? []) {
        const unit = this.sentences[index];
        if (unit && allows(unit)) getOrSet(hits, index, () => []).push(term);
      }
    }
    const seeds = [...hits]
      .map(([index, terms]) => ({ index, weight: weigh(terms) }))
      .sort((a, b) => b.weight - a.weight || a.index - b.index);
    const passageAt = (main: FileSentence, own: number, indexes: number[]): Passage => {
      const titled = main.block.heading ? headingTerms(main.block.heading).filter((term) => weights.has(term)) : [];
      const foundTerms = new Set([...indexes.flatMap((at) => hits.get(at) ?? []), ...titled]);
      return {
        sentences: indexes.flatMap((at) => this.sentences[at] ?? []),
        main,
        foundTerms,
        score: weigh(foundTerms) / total,
        mainScore: own / total,
      };
    };
    return seeds
      .slice(0, CANDIDATES)
      .flatMap(({ index, weight }) => {
        const main = this.sentences[index];
        const passages = main ? this.windowsAround(index, size).map((indexes) => passageAt(main, weight, indexes)) : [];
        return maxBy(passages, (passage) => passage.score) ?? [];
      })
      .sort((a, b) => b.score - a.score || b.mainScore - a.mainScore);
  }

  /** The windows that end at a unit, centre on it and start at it. None crosses into another record. */
  private windowsAround(index: number, size: number): number[][] {
    const reach = (step: number, budget: number): number[] => {
      const indexes: number[] = [];
      for (
        let at = index + step, left = budget;
        this.sentences[at]?.group === this.sentences[index]?.group;
        at += step
      ) {
        if ((left -= Math.max(this.sentences[at]?.terms.length ?? 0, 1)) < 0) break;
        indexes.push(at);
      }
      return indexes;
    };
    const spare = size - (this.sentences[index]?.terms.length ?? 0);
    return [1, 0.5, 0].map((share) => [...reach(-1, spare * (1 - share)).reverse(), index, ...reach(1, spare * share)]);
  }
}
