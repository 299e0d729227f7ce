import { lazy, memo } from '../../core/memo.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import { code } from '../../core/text/format.js';
import { plainText } from '../../core/text/markdown.js';
import type { InstructionFile } from '../../instructions/instruction-files.js';
import type { Statement } from '../description/statement.js';
import { recordsIn } from '../records/record-set.js';
import type { FileSentence } from './file-sentences.js';
import { findMatch, findVerbatim, type Match } from './match.js';
import { handEditOf, otherPackageOf, type Misplacement } from './misplaced.js';
import { homeNamed, type NamedHome } from './named-home.js';
import { PassageIndex, type Passage } from './passage-index.js';
import { PrecedentIndex } from './precedent-index.js';
import type { Quote } from './precedent.js';
import { queryOf, type Query } from './query.js';
import type { CommitContents, SearchedFile } from './searched-files.js';

/** Below this, a passage shares too little with a decision to be worth naming. */
const NEAREST_SHARE = 0.15;
const URL_OR_ISSUE = /https?:\/\/\S|(^|[\s(\w])#\d+|\b[A-Z][A-Z\d]+-\d+\b/;
const ONLY_A_LINK = /https?:\/\/\S|#\d+\.?$/;
/** A decision that only points at its record, such as "ADR-7" or "as in docs/adr/0007-carts.md". Captures the record. */
const ONLY_A_CITATION =
  /^(?:(?:see|as|per|in|follows?|following|implements?|applies|apply|recorded|described|decided|unchanged,?) ){0,3}(\[[^\]]*\]\([^)]*\)|[a-z]{1,8} \d{1,6}|\S+)\.?$/i;

export interface FileLine {
  path: string;
  line: number;
}

/** Whether the repository holds a decision, and where. */
export interface DecisionLocation {
  /** `recorded`: in instructions or a record. `elsewhere`: only in other prose, or outside the repository. */
  status: 'recorded' | 'elsewhere' | 'missing';
  where: FileLine[];
  /** For a missing one, the passage that came closest. */
  nearest?: FileLine & { text: string };
  /** What is wrong with its `Recorded-in:` line, or with the place where it is written. */
  remark?: string;
  /** Set if the search found no copy of it but a passage that is like it, and so may have erred. */
  foundBy?: Match['foundBy'];
  /** The text that was found may or may not record it. That never blocks. */
  isUnsure?: boolean;
  /** The older records and rules in force that say otherwise. */
  reverses?: Quote[];
  /** The others on the same subject, the best first, each with its title. */
  related?: Quote[];
}

export type LocatedDecision = Statement & DecisionLocation;

export const countsAsRecord = (sentence: FileSentence): boolean => sentence.file.countsAsRecord;
export const isAddedProse = (sentence: FileSentence): boolean => !sentence.file.countsAsRecord && sentence.isAdded;

export function fileLineOf({ file, line }: FileSentence): FileLine {
  return { path: file.path, line };
}

/** Finds where the head records a decision. */
export class DecisionLocator {
  constructor(
    readonly files: SearchedFile[],
    readonly head: CommitContents,
    private readonly diff: TreeDiff,
  ) {}

  readonly index = lazy(() => new PassageIndex(this.files, this.head.records));

  readonly precedents = lazy(() => new PrecedentIndex(this.files, this.head));

  addedSentences(): FileSentence[] {
    return this.index().addedSentences();
  }

  withLocation(statement: Statement): LocatedDecision {
    return { ...statement, ...this.locate(statement) };
  }

  locate({ text, recordedIn }: Pick<Statement, 'text' | 'recordedIn'>): DecisionLocation {
    if (recordedIn === undefined) return this.citedRecord(text) ?? this.search(text);
    const home = homeNamed(recordedIn, this.head);
    if (typeof home === 'object') return this.locateIn(home, text);
    if (home === undefined && URL_OR_ISSUE.test(recordedIn)) return { status: 'elsewhere', where: [] };
    const found = this.search(text);
    const lacking = home === undefined ? 'file at the head, issue or URL' : 'record of this repository';
    const remark = `\`Recorded-in:\` names ${code(recordedIn)}, which is no ${lacking}.`;
    return found.status === 'recorded' ? found : { ...found, remark };
  }

  /** A `Recorded-in:` line is believed if it names one record in force, or a file that the pull request adds text to. */
  private locateIn(home: NamedHome, text: string): DecisionLocation {
    const { path, record } = home;
    const file = this.files.find((candidate) => candidate.path === path);
    if (!file?.countsAsRecord) return { status: 'elsewhere', where: [{ path, line: 1 }] };
    const instructionFile = this.head.instructions.files.get(path);
    const handEdit = instructionFile && file.addedLines.size > 0 ? this.handEditOf(instructionFile) : undefined;
    const fault = this.isRetired(home) ? `${code(path)} is not in force.` : handEdit?.remark;
    const added = [...file.addedLines].find((line) => !record || (line >= record.line && line <= record.endLine));
    if (fault === undefined && added !== undefined) return { status: 'recorded', where: [{ path, line: added }] };
    const found = this.search(text);
    if (fault !== undefined) return found.status === 'recorded' ? found : { ...found, remark: fault };
    const [isFound, isFoundThere] = [found.status === 'recorded', found.where[0]?.path === path];
    if (isFound && (isFoundThere || !found.isUnsure)) return { status: 'recorded', where: found.where };
    const format = this.head.records.byPath().get(path)?.format;
    if (record !== undefined || format === 'single' || format === 'kep')
      return { status: 'recorded', where: [{ path, line: record?.line ?? 1 }] };
    const remark = `This pull request adds no text to ${code(path)}.`;
    return { status: 'elsewhere', where: [{ path, line: 1 }], remark };
  }

  /** Whether it names only records that are superseded or rejected. */
  private isRetired({ path, record }: NamedHome): boolean {
    const file = this.head.records.byPath().get(path);
    const named = record ? [record] : file && file.format !== 'section' ? recordsIn(file) : [];
    return named.length > 0 && !named.some((one) => this.head.records.isInForce(one));
  }

  private citedRecord(text: string): DecisionLocation | undefined {
    const citation = ONLY_A_CITATION.exec(text)?.[1];
    if (citation === undefined) return undefined;
    const home = homeNamed(citation, this.head);
    if (home === undefined && ONLY_A_LINK.test(citation)) return { status: 'elsewhere', where: [] };
    if (typeof home !== 'object' || !this.head.records.byPath().has(home.path)) return undefined;
    return this.isRetired(home)
      ? { status: 'missing', where: [], remark: `${code(home.path)} is not in force.` }
      : { status: 'recorded', where: [{ path: home.path, line: home.record?.line ?? 1 }] };
  }

  private search(text: string): DecisionLocation {
    const query = queryOf(text);
    const misplacementOf = this.misplacementFinder(query);
    const isHome = (sentence: FileSentence): boolean => countsAsRecord(sentence) && !misplacementOf(sentence);
    const copy = findVerbatim(this.addedSentences().filter(isHome), text);
    if (copy) return { status: 'recorded', where: [fileLineOf(copy)] };
    const { passage, foundBy, isUnsure, nearest } = findMatch(this.index(), query, isHome);
    if (passage) return { status: 'recorded', where: [fileLineOf(passage.bestSentence)], foundBy, isUnsure };
    const inProse = findMatch(this.index(), query, isAddedProse).passage;
    if (inProse) return { status: 'elsewhere', where: [fileLineOf(inProse.bestSentence)] };
    const misplaced = findMatch(this.index(), query, (sentence) => !!misplacementOf(sentence)).passage?.bestSentence;
    const fault = misplaced && misplacementOf(misplaced);
    if (fault) return { ...fault, where: fault.status === 'elsewhere' ? [fileLineOf(misplaced)] : [] };
    return { status: 'missing', where: [], nearest: nearestOf(nearest) };
  }

  private readonly handEditOf = memo((file: InstructionFile) => handEditOf(file, this.diff));

  private misplacementFinder(query: Query): (sentence: FileSentence) => Misplacement | undefined {
    const otherPackage = memo((file: InstructionFile) => otherPackageOf(file, this.diff, query.choice));
    return ({ file: { path }, isAdded }) => {
      const file = this.head.instructions.files.get(path);
      return file && ((isAdded ? this.handEditOf(file) : undefined) ?? otherPackage(file));
    };
  }
}

export function nearestOf(passage: Passage | undefined): DecisionLocation['nearest'] {
  return passage && passage.score >= NEAREST_SHARE
    ? { ...fileLineOf(passage.bestSentence), text: plainText(passage.bestSentence.text).replaceAll('`', '') }
    : undefined;
}
