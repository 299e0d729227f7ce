import { termsOf } from '../text/terms.js';
import { maxBy, sum } from '../util/collections.js';
import { getOrSet, memo } from '../util/memo.js';
import type { Heading } from '../text/markdown.js';
import type { Unit } from './homes.js';
import type { Query } from './query.js';

/** Some neighbouring sentences, and how much of a query they hold. */
export interface Passage {
  units: Unit[];
  /** The sentence around which it was built. */
  best: Unit;
  /** The query's terms that it holds. */
  found: Set<string>;
  /** Their share of the query's weight, where rare terms weigh more. */
  score: number;
  /** The share that `best` holds by itself. */
  own: number;
}

const CANDIDATES = 40;

const headingTerms = memo((heading: Heading) => termsOf(heading.title));

/** An inverted index over sentences. */
export class PassageIndex {
  private readonly postings = new Map<string, number[]>();

  constructor(readonly units: readonly Unit[]) {
    units.forEach((unit, index) => {
      for (const term of unit.terms) {
        const positions = getOrSet(this.postings, term, () => []);
        if (positions.at(-1) !== index) positions.push(index);
      }
    });
  }

  /** Inverse frequency, flattened so that a small repository's few sentences do not swing it. */
  rarity(term: string): number {
    const SMOOTHING = 200;
    return Math.log((this.units.length + SMOOTHING) / ((this.postings.get(term)?.length ?? 0) + 2));
  }

  /** The best passages of up to `size` terms, among the units that `allows` takes, the best first. */
  search(query: Query, size: number, allows: (unit: Unit) => boolean): Passage[] {
    const weights = new Map([...query.weights].map(([term, weight]) => [term, weight * this.rarity(term)]));
    const weigh = (terms: Iterable<string>): number => sum(terms, (term) => weights.get(term) ?? 0);
    const total = weigh(weights.keys());
    const hits = new Map<number, string[]>();
    for (const term of weights.keys()) {
      for (const index of this.postings.get(term) ?? []) {
        const unit = this.units[index];
        if (unit && allows(unit)) getOrSet(hits, index, () => []).push(term);
      }
    }
    const seeds = [...hits]
      .map(([index, terms]) => ({ index, weight: weigh(terms) }))
      .sort((a, b) => b.weight - a.weight || a.index - b.index);
    const passageAt = (best: Unit, own: number, indexes: number[]): Passage => {
      const titled = best.block.heading ? headingTerms(best.block.heading).filter((term) => weights.has(term)) : [];
      const found = new Set([...indexes.flatMap((at) => hits.get(at) ?? []), ...titled]);
      return {
        units: indexes.flatMap((at) => this.units[at] ?? []),
        best,
        found,
        score: weigh(found) / total,
        own: own / total,
      };
    };
    return seeds
      .slice(0, CANDIDATES)
      .flatMap(({ index, weight }) => {
        const best = this.units[index];
        const passages = best ? this.windowsAround(index, size).map((indexes) => passageAt(best, weight, indexes)) : [];
        return maxBy(passages, (passage) => passage.score) ?? [];
      })
      .sort((a, b) => b.score - a.score || b.own - a.own);
  }

  /** The windows that end at a unit, centre on it and start at it. None crosses into another record. */
  private windowsAround(index: number, size: number): number[][] {
    const reach = (step: number, budget: number): number[] => {
      const indexes: number[] = [];
      for (let at = index + step, left = budget; this.units[at]?.group === this.units[index]?.group; at += step) {
        if ((left -= Math.max(this.units[at]?.terms.length ?? 0, 1)) < 0) break;
        indexes.push(at);
      }
      return indexes;
    };
    const spare = size - (this.units[index]?.terms.length ?? 0);
    return [1, 0.5, 0].map((share) => [...reach(-1, spare * (1 - share)).reverse(), index, ...reach(1, spare * share)]);
  }
}
