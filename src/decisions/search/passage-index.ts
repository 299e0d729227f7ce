import { maxBy, sum, unique } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { lazy, memo } from '../../core/memo.js';
import type { Heading } from '../../core/text/markdown.js';
import { termsOf } from '../../core/text/terms.js';
import type { RecordSet } from '../records/record-set.js';
import { FileRanking } from './file-ranking.js';
import { sentencesToSearch, type FileSentence } from './file-sentences.js';
import type { Query } from './query.js';
import type { SearchedFile } from './searched-files.js';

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
/** Besides the text that the pull request adds, this many of the best-ranked files are searched for one query. */
const MAX_FILES = 30;

const headingTerms = memo((heading: Heading) => termsOf(heading.title));

/** Finds passages in the searched files. A file is parsed only once a query makes it worth it. */
export class PassageIndex {
  private readonly ranking: FileRanking<SearchedFile>;
  private readonly parsed = new Set<SearchedFile>();
  private bytesParsed = 0;

  constructor(
    private readonly files: readonly SearchedFile[],
    private readonly records: RecordSet,
  ) {
    this.ranking = new FileRanking(files);
  }

  /** The sentences that the pull request adds. */
  readonly addedSentences = lazy((): FileSentence[] =>
    this.editedFiles().flatMap((file) => this.editedPartsOf(file).filter((sentence) => sentence.isAdded)),
  );

  /** The sentences of the files that may hold what the query asks for, each file's in order. */
  readonly sentencesFor = memo((query: Query): FileSentence[] => {
    const ranked = this.ranking.rank(this.weightsOf(query)).slice(0, MAX_FILES);
    return unique([...this.editedFiles(), ...ranked]).flatMap((file) =>
      ranked.includes(file) ? this.sentencesIn(file) : this.editedPartsOf(file),
    );
  });

  /**
   * The passages of about `size` terms that hold most of the query, the best first. Only allowed sentences match.
   * With a `rarityPower` below 1, rare terms stand out less.
   */
  search(query: Query, size: number, allows: (sentence: FileSentence) => boolean, rarityPower = 1): Passage[] {
    const [all, weights] = [this.sentencesFor(query), this.weightsOf(query, rarityPower)];
    const weigh = (terms: Iterable<string>): number => sum(terms, (term) => weights.get(term) ?? 0);
    const total = weigh(weights.keys());
    const hits = new Map([...this.hitsFor(query)].filter(([, { sentence }]) => allows(sentence)));
    const passageAt = (bestSentence: FileSentence, sentenceWeight: number, indexes: number[]): Passage => {
      const { heading } = bestSentence.block;
      const inHeading = heading ? headingTerms(heading).filter((term) => weights.has(term)) : [];
      const foundTerms = new Set([...indexes.flatMap((at) => hits.get(at)?.terms ?? []), ...inHeading]);
      const sentences = indexes.flatMap((at) => all[at] ?? []);
      const scores = { score: weigh(foundTerms) / total, sentenceScore: sentenceWeight / total };
      return { sentences, bestSentence, foundTerms, ...scores };
    };
    return [...hits]
      .map(([index, { sentence, terms }]) => ({ index, sentence, weight: weigh(terms) }))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MAX_PASSAGES)
      .flatMap(({ index, sentence, weight }) => {
        const passages = windowsAround(all, index, size).map((indexes) => passageAt(sentence, weight, indexes));
        return maxBy(passages, (passage) => passage.score) ?? [];
      })
      .sort((a, b) => b.score - a.score || b.sentenceScore - a.sentenceScore);
  }

  rarity(term: string): number {
    return this.ranking.rarity(term);
  }

  private weightsOf({ weights }: Query, rarityPower = 1): Map<string, number> {
    return new Map([...weights].map(([term, weight]) => [term, weight * this.ranking.rarity(term) ** rarityPower]));
  }

  /** The sentences that have any of the query's terms, by their index in `sentencesFor`. */
  private readonly hitsFor = memo((query: Query) => {
    const hits = new Map<number, { sentence: FileSentence; terms: string[] }>();
    this.sentencesFor(query).forEach((sentence, index) => {
      const terms = sentence.terms.filter((term) => query.weights.has(term));
      if (terms.length > 0) hits.set(index, { sentence, terms: unique(terms) });
    });
    return hits;
  });

  /** The smallest come first, so that huge generated files cannot use up what may be parsed. */
  private editedFiles(): SearchedFile[] {
    return this.files.filter((file) => file.addedLines.size > 0).sort((a, b) => a.document.size - b.document.size);
  }

  private readonly sentencesIn = memo((file: SearchedFile) =>
    this.mayParse(file) ? sentencesToSearch(file, this.records, 'all') : [],
  );

  private readonly editedPartsOf = memo((file: SearchedFile) =>
    this.mayParse(file) ? sentencesToSearch(file, this.records, 'edited') : [],
  );

  private mayParse(file: SearchedFile): boolean {
    if (this.parsed.has(file)) return true;
    if (this.bytesParsed + file.document.size > LIMITS.bytesSearched) return false;
    this.bytesParsed += file.document.size;
    this.parsed.add(file);
    return true;
  }
}

/** Three runs of sentences: one starts at `index`, one is centred on it, one ends at it. None leaves its record or file. */
function windowsAround(sentences: readonly FileSentence[], index: number, size: number): number[][] {
  const homeAt = (at: number): object | undefined => sentences[at]?.record ?? sentences[at]?.file;
  const reach = (step: number, budget: number): number[] => {
    const indexes: number[] = [];
    for (let at = index + step; homeAt(at) === homeAt(index); at += step) {
      budget -= Math.max(sentences[at]?.terms.length ?? 0, 1);
      if (budget < 0) break;
      indexes.push(at);
    }
    return indexes;
  };
  const spare = size - (sentences[index]?.terms.length ?? 0);
  return [1, 0.5, 0].map((share) => [...reach(-1, spare * (1 - share)).reverse(), index, ...reach(1, spare * share)]);
}
