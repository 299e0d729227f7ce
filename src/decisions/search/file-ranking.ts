// Ranks whole files by their words, which is cheap. Only the best are then parsed and searched sentence by sentence.
import { sum } from '../../core/collections.js';
import { getOrSet, memo } from '../../core/memo.js';
import type { Document, TextFile } from '../../core/text/document.js';
import { termCountsIn } from '../../core/text/terms.js';

/** The usual constants of BM25: how soon repeats of a term stop counting, and how much a long file is marked down. */
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.5;
/** Added to the number of sentences, so that chance counts in a small repository do not decide which terms are rare. */
const SMOOTHING = 200;
const CHARACTERS_PER_SENTENCE = 90;

const termCountsOf = memo((document: Document) => termCountsIn(document.text()));

export class FileRanking<File extends TextFile> {
  private readonly rarities = new Map<string, number>();
  private readonly totalSize: number;

  constructor(private readonly files: readonly File[]) {
    this.totalSize = sum(files, ({ document }) => document.size);
  }

  /** The term's inverse frequency: high if few sentences have it. */
  rarity(term: string): number {
    return getOrSet(this.rarities, term, () => {
      const sentences = this.totalSize / CHARACTERS_PER_SENTENCE;
      const uses = sum(this.files, ({ document }) => termCountsOf(document).get(term) ?? 0);
      return Math.log((Math.max(sentences, uses) + SMOOTHING) / (uses + 2));
    });
  }

  /** The files that have any of these weighted terms, the best first. */
  rank(weights: ReadonlyMap<string, number>, saturation?: number): File[] {
    const scoreOf = ({ document }: File): number =>
      bm25(weights, termCountsOf(document), (document.size * this.files.length) / this.totalSize, saturation);
    return this.files
      .map((file) => ({ file, score: scoreOf(file) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ file }) => file);
  }
}

/** How well a text with these counts of terms matches. Its `length` is 1 if it is as long as such texts usually are. */
export function bm25(
  weights: ReadonlyMap<string, number>,
  counts: ReadonlyMap<string, number>,
  length: number,
  saturation = SATURATION,
): number {
  const damping = saturation * (1 - LENGTH_PENALTY + LENGTH_PENALTY * length);
  return sum(weights, ([term, weight]) => {
    const count = counts.get(term) ?? 0;
    return (weight * count) / (count + damping);
  });
}
