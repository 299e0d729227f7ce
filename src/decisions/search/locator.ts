import { lazy } from '../../core/memo.js';
import { code } from '../../core/text/format.js';
import { plainText } from '../../core/text/markdown.js';
import type { Statement } from '../description/statement.js';
import { findMatch, findVerbatim, isMerePointer } from './match.js';
import { PassageIndex, type Passage } from './passage-index.js';
import { queryOf } from './query.js';
import { sentencesToSearch, type CommitContents, type FileSentence, type SearchedFile } from './searched-files.js';

/** Below this, a passage shares too little with a decision to be worth naming. */
const NEAREST_SHARE = 0.15;
const URL_OR_ISSUE = /https?:\/\/\S|(^|[\s(\w])#\d+|\b[A-Z][A-Z\d]+-\d+\b/;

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
  /** What is wrong with its `Recorded-in:` line, if anything. */
  remark?: string;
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
  ) {}

  /** Built only once there is a decision to look for: most pull requests have none. */
  readonly index = lazy(
    () => new PassageIndex(this.files.flatMap((file) => sentencesToSearch(file, this.head.records))),
  );

  readonly addedSentences = lazy(() =>
    this.files.flatMap((file) =>
      file.addedLines.size > 0 ? sentencesToSearch(file, this.head.records).filter((sentence) => sentence.isAdded) : [],
    ),
  );

  withLocation(statement: Statement): LocatedDecision {
    return { ...statement, ...this.locate(statement) };
  }

  /** A `Recorded-in:` line is believed without a search if it names a record that the pull request adds text to. */
  locate({ text, recordedIn }: Pick<Statement, 'text' | 'recordedIn'>): DecisionLocation {
    if (recordedIn === undefined) return this.search(text);
    const path = this.fileNamed(recordedIn);
    const file = this.files.find((candidate) => candidate.path === path);
    const [firstAdded] = file?.countsAsRecord ? file.addedLines : [];
    if (path !== undefined && firstAdded !== undefined)
      return { status: 'recorded', where: [{ path, line: firstAdded }] };
    const found = this.search(text);
    if (found.status === 'recorded' && (path === undefined ? !URL_OR_ISSUE.test(recordedIn) : file?.countsAsRecord))
      return found;
    if (path !== undefined) {
      const remark = file?.countsAsRecord ? `This pull request adds no text to ${code(path)}.` : undefined;
      return { status: 'elsewhere', where: [{ path, line: 1 }], remark };
    }
    if (URL_OR_ISSUE.test(recordedIn)) return { status: 'elsewhere', where: [] };
    return {
      ...found,
      remark: `\`Recorded-in:\` names ${code(recordedIn)}, which is no file at the head, issue or URL.`,
    };
  }

  private search(text: string): DecisionLocation {
    const copy = findVerbatim(this.addedSentences().filter(countsAsRecord), text);
    if (copy) return { status: 'recorded', where: [fileLineOf(copy)] };
    const query = queryOf(text);
    const { passage, nearest } = findMatch(this.index(), query, countsAsRecord);
    const inProse = findMatch(this.index(), query, isAddedProse).passage;
    if (passage && !(inProse && isMerePointer(passage, inProse)))
      return { status: 'recorded', where: [fileLineOf(passage.bestSentence)] };
    if (inProse) return { status: 'elsewhere', where: [fileLineOf(inProse.bestSentence)] };
    return { status: 'missing', where: [], nearest: nearestOf(nearest) };
  }

  /** The file that a `Recorded-in:` value names: bare, in a code span or link, with or without a line or anchor. */
  private fileNamed(value: string): string | undefined {
    const linked = /\]\(<?([^)>]+)/.exec(value)?.[1];
    const spellings = [linked?.replaceAll('%20', ' '), /`([^`]+)`/.exec(value)?.[1], value, value.split(/[\s,;]/)[0]];
    return spellings
      .flatMap(
        (spelling) => spelling?.replace(/^[<*]+|[>*.,]{1,4}$/g, '').replace(/^\.?\/|(#.*|:\d+(-\d+)?)$/g, '') ?? [],
      )
      .flatMap((path) => this.realPath(path) ?? [])[0];
  }

  /** Follows a symbolic link to an instruction file, and finds the folder of a bare file name that is unique. */
  private realPath(path: string): string | undefined {
    const { instructions, snapshot } = this.head;
    const { tree } = snapshot;
    const linked = [...instructions.files.values()].find(({ loads }) =>
      loads.some(({ file }) => file.requestedPath === path),
    );
    if (linked || tree.isFile(path)) return linked?.path ?? path;
    const sameName = tree.endingWith(path).filter((other) => tree.isFile(other));
    return sameName.length === 1 ? sameName[0] : undefined;
  }
}

export function nearestOf(passage: Passage | undefined): DecisionLocation['nearest'] {
  return passage && passage.score >= NEAREST_SHARE
    ? { ...fileLineOf(passage.bestSentence), text: plainText(passage.bestSentence.text).replaceAll('`', '') }
    : undefined;
}
