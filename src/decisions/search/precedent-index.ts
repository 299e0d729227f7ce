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
/** A long record has most words by chance, so it is marked down. One with fewer terms than this gains nothing. */
const USUAL_TERMS = 130;
/** Any text has a few of the words once, so repeats go on counting for longer than is usual in BM25. */
const SATURATION = 3;
/** What is added if all the terms stand beside the same neighbours as in what was asked: "dead letter" is no chance. */
const AS_PHRASES = 0.1;
/** A rule has no title that says what it is about, and often only sums up a record. */
const OF_RULE = 0.8;
/** A precedent is on the subject if it has this score, or if its title alone holds this share of what was asked. */
const ON_SUBJECT = { score: 0.12, inTitle: 0.15 };
/** The least score of a best answer. */
const ANSWERS = 0.155;

export interface RankedPrecedent {
  precedent: Precedent;
  /** From 0 to about 1: how much of what was asked it holds, where rare terms weigh more. */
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
    return this.scored(weights).filter(({ precedent, score }) => score >= ON_SUBJECT.score || isInTitle(precedent));
  }

  /** Like `rank`, with all that have any of the terms. */
  closest(terms: ReadonlyMap<string, number>): RankedPrecedent[] {
    return this.scored(this.sharesOf(terms));
  }

  /** Like `rank`, for a question. There are none unless the best one fits. */
  answers(terms: ReadonlyMap<string, number>): RankedPrecedent[] {
    const scored = this.closest(terms);
    return (scored[0]?.score ?? 0) >= ANSWERS ? scored : [];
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

  private scored(weights: ReadonlyMap<string, number>): RankedPrecedent[] {
    const files = this.ranking.rank(weights, SATURATION);
    const bestOf = (kind: SearchedFile[], limit: number): SearchedFile[] =>
      files.filter((file) => kind.includes(file)).slice(0, limit);
    return [
      ...bestOf(this.recordFiles, MAX_FILES.records).flatMap(this.recordsOf),
      ...bestOf(this.guidance, MAX_FILES.instructions).flatMap(this.rulesOf),
    ]
      .map((precedent) => ({ precedent, score: scoreOf(precedent, weights) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
  }
}

/** Those that are not far behind the best. */
export function leading(ranked: readonly RankedPrecedent[], shareOfBest: number): Precedent[] {
  const floor = (ranked[0]?.score ?? 0) * shareOfBest;
  return ranked.filter(({ score }) => score >= floor).map(({ precedent }) => precedent);
}

/** `weights` has the terms in the order in which they were asked. */
function scoreOf(precedent: Precedent, weights: ReadonlyMap<string, number>): number {
  const { counts, length } = termsIn(precedent);
  const asked = [...weights.keys()];
  const isPhrase = ([first, second]: string[]): boolean =>
    precedent.sentences.some(({ terms }) => terms.some((term, at) => term === first && terms[at + 1] === second));
  const neighbours = asked.slice(1).map((_term, at) => asked.slice(at, at + 2));
  const inPhrases = new Set(
    neighbours.filter((pair) => pair.every((term) => counts.has(term)) && isPhrase(pair)).flat(),
  );
  const score =
    bm25(weights, counts, Math.max(length / USUAL_TERMS, 1), SATURATION) +
    AS_PHRASES * sum(inPhrases, (term) => weights.get(term) ?? 0);
  return precedent.record ? score : score * OF_RULE;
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
