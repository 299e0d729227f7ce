// Ranks whole records and rules. Their words are spread over many sentences, so no single passage may hold enough.
import { sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { termsOf } from '../../core/text/terms.js';
import { guidanceFiles } from '../../instructions/instruction-files.js';
import { recordsIn } from '../records/record-set.js';
import { isUnfilledTemplate } from '../records/template-text.js';
import type { DecisionRecord } from '../records/types.js';
import { bm25, FileRanking } from './file-ranking.js';
import { recordPrecedent, rulePrecedents, type Precedent } from './precedent.js';
import type { CommitContents, SearchedFile } from './searched-files.js';

/** Only the precedents in this many of the best-ranked files are parsed and ranked. */
const MAX_FILES = { records: 12, instructions: 3 };
/** How many uses elsewhere in a precedent one use of a term is worth. */
const WEIGHT = { title: 4, opening: 2 };
/** A record's first sentences state its problem, in the words of someone who does not know the answer yet. */
const OPENING_SENTENCES = 10;
/** A long record has most words by chance, so it is marked down. One rule gains nothing by being shorter than `least`. */
const TERMS = { usual: 130, least: 200 };
/** A precedent is on the subject if it has this score, or if its title alone holds this share of what was asked. */
const ON_SUBJECT = { score: 0.17, inTitle: 0.15 };
/** The least score of a best answer. Any text has a few of a question's words once, so repeats go on counting for longer. */
const ANSWER = { score: 0.14, saturation: 3 };

export interface RankedPrecedent {
  precedent: Precedent;
  /** From 0 to 1: how much of what was asked it holds, where rare terms weigh more. */
  score: number;
}

export class PrecedentIndex {
  private readonly recordFiles: SearchedFile[];
  private readonly guidance: SearchedFile[];
  private readonly ranking: FileRanking<SearchedFile>;

  constructor(
    files: readonly SearchedFile[],
    private readonly commit: Pick<CommitContents, 'instructions' | 'records'>,
  ) {
    const guidancePaths = new Set(guidanceFiles(commit.instructions).map(({ path }) => path));
    this.recordFiles = files.filter(({ path }) => commit.records.byPath().has(path));
    this.guidance = files.filter(({ path }) => guidancePaths.has(path));
    this.ranking = new FileRanking([...new Set([...this.recordFiles, ...this.guidance])]);
  }

  rarity(term: string): number {
    return this.ranking.rarity(term);
  }

  /** The precedents on the subject of these weighted terms, the best first, whether or not they are in force. */
  rank(terms: ReadonlyMap<string, number>): RankedPrecedent[] {
    const weights = this.sharesOf(terms);
    const isInTitle = ({ record, title }: Precedent): boolean =>
      !!record && sum(new Set(termsOf(title)), (term) => weights.get(term) ?? 0) >= ON_SUBJECT.inTitle;
    return this.scored(weights).filter(
      ({ precedent, score }) => score >= ON_SUBJECT.score || (score > 0 && isInTitle(precedent)),
    );
  }

  /** Like `rank`, for a question. There are none unless the best one fits. */
  answers(terms: ReadonlyMap<string, number>): RankedPrecedent[] {
    const scored = this.scored(this.sharesOf(terms), ANSWER.saturation);
    return (scored[0]?.score ?? 0) >= ANSWER.score ? scored : [];
  }

  isInForce({ record }: Precedent): boolean {
    return !record || this.commit.records.isInForce(record);
  }

  precedentFor({ path, line }: Pick<DecisionRecord, 'path' | 'line'>): Precedent | undefined {
    const file = this.recordFiles.find((candidate) => candidate.path === path);
    return file && this.recordsOf(file).find((one) => one.line <= line && line <= one.endLine);
  }

  readonly recordsOf = memo((file: SearchedFile): Precedent[] => {
    const recordFile = this.commit.records.byPath().get(file.path);
    return (recordFile ? recordsIn(recordFile) : [])
      .filter((record) => !isUnfilledTemplate(record))
      .map((record) => recordPrecedent(file, record));
  });

  /** A log that the instructions import has entries, and no rules. */
  readonly rulesOf = memo((file: SearchedFile): Precedent[] =>
    (this.commit.records.byPath().get(file.path)?.format ?? 'section') === 'section' ? rulePrecedents(file) : [],
  );

  /** Each term's share of what is asked, where rare terms weigh more. */
  private sharesOf(terms: ReadonlyMap<string, number>): Map<string, number> {
    const total = sum(terms, ([term, weight]) => weight * this.rarity(term));
    return new Map([...terms].map(([term, weight]) => [term, (weight * this.rarity(term)) / total]));
  }

  private scored(weights: ReadonlyMap<string, number>, saturation?: number): RankedPrecedent[] {
    const files = this.ranking.rank(weights);
    const bestOf = (kind: SearchedFile[], limit: number): SearchedFile[] =>
      files.filter((file) => kind.includes(file)).slice(0, limit);
    return [
      ...bestOf(this.recordFiles, MAX_FILES.records).flatMap(this.recordsOf),
      ...bestOf(this.guidance, MAX_FILES.instructions).flatMap(this.rulesOf),
    ]
      .map((precedent) => {
        const { counts, length } = termsIn(precedent);
        return { precedent, score: bm25(weights, counts, Math.max(length, TERMS.least) / TERMS.usual, saturation) };
      })
      .sort((a, b) => b.score - a.score);
  }
}

/** Those that are not far behind the best. */
export function leading(ranked: readonly RankedPrecedent[], shareOfBest: number): Precedent[] {
  const floor = (ranked[0]?.score ?? 0) * shareOfBest;
  return ranked.filter(({ score }) => score >= floor).map(({ precedent }) => precedent);
}

const termsIn = memo(({ title, sentences, record }: Precedent) => {
  const counts = new Map<string, number>();
  const add = (terms: readonly string[], weight: number): void => {
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + weight);
  };
  for (const { terms } of sentences) add(terms, 1);
  for (const { terms } of sentences.slice(0, OPENING_SENTENCES)) add(terms, WEIGHT.opening - 1);
  add(termsOf(title), record ? WEIGHT.title : 1);
  return { counts, length: sum(sentences, ({ terms }) => terms.length) };
});
