// The one measure of what a pull request adds to a file or a session, which all size checks share.
import { sum, uniqueBy } from '../../core/collections.js';
import { lazy, memo } from '../../core/memo.js';
import { Difference } from '../../core/text/word-diff.js';
import type { InstructionFile } from '../../instructions/instruction-files.js';
import { SIZE_IN, type Unit } from '../../instructions/loading/sent-text.js';
import type { LoadedFile } from '../../instructions/loading/types.js';
import { charactersOf } from '../../instructions/budgets.js';
import { type SizeInput } from './at-base.js';

/** New text less removed text. Text that is only laid out anew, or that moved in with good reason, is neither. */
export interface Growth {
  in: (unit: Unit) => number;
  /** The same in characters, and never more than the size really rose. The allowance is compared with this. */
  characters: number;
  /** The new words, by which copies of one edit are told. */
  words: readonly string[];
  /** Whether it takes out words too, as a correction does. */
  rewrites: boolean;
  /** The files that differ, as they were and as they are. */
  edited: { before: readonly LoadedFile[]; after: readonly LoadedFile[] };
}

interface Versions {
  before: readonly LoadedFile[];
  after: readonly LoadedFile[];
  /** Whether text that left this file of the base is no growth here, because moving it out is what we advise. */
  mayMoveFrom: (source: InstructionFile) => boolean;
}

/** Spaces that only align columns or comments. */
const PADDING = /(?<=\S) {2,}/g;

export function growthOf(change: SizeInput, { mayMoveFrom, ...versions }: Versions): Growth {
  // An agent may load a file twice, but its author wrote the new text only once.
  const once = (files: readonly LoadedFile[]): LoadedFile[] => uniqueBy(files, ({ path }) => path);
  const [before, after] = [once(versions.before), once(versions.after)];
  const rise = sum(after, charactersOf) - sum(before, charactersOf);
  const [oldFiles, newFiles] = [changedAmong(before, after), changedAmong(after, before)];
  const edited = { before: oldFiles, after: newFiles };
  // The text of a file that is too large to read is unknown, so all of its rise counts.
  if ([...oldFiles, ...newFiles].some(({ document }) => document.problem === 'too-large')) {
    return { in: () => Infinity, characters: rise, words: [], rewrites: false, edited };
  }
  const { lost, gained } = Difference.between(linesOf(oldFiles), linesOf(newFiles));
  const sources = gained.words.length === 0 ? [] : editedFiles(change);
  const moved = sources
    .filter(({ file }) => !before.some(({ path }) => path === file.path) && mayMoveFrom(file))
    .flatMap(({ removedWords }) => removedWords());
  const written = gained.without(moved);
  // Text is often reworded as it moves. Then no more is new than all the instructions together have grown.
  const isMove = written.words.length < gained.words.length / 2;
  const share = isMove ? Math.min(totalRise(change) / Math.max(written.size(SIZE_IN.character), 1), 1) : 1;
  const sizeOf = (text: Difference, unit: Unit): number =>
    unit === 'line' ? text.lineCount() : text.size((line) => SIZE_IN[unit](line.replace(PADDING, ' ')));
  const sizeIn = (unit: Unit): number => sizeOf(written, unit) * share - sizeOf(lost, unit);
  const characters = Math.min(Math.round(sizeIn('character')), rise);
  return { in: sizeIn, characters, words: written.words, rewrites: lost.words.length > 0, edited };
}

function changedAmong(files: readonly LoadedFile[], others: readonly LoadedFile[]): LoadedFile[] {
  const unchanged = new Map(others.map(({ path, sent }) => [path, sent]));
  return files.filter(({ path, sent }) => unchanged.get(path) !== sent);
}

function linesOf(files: readonly LoadedFile[]): string[] {
  return files.flatMap(({ sent }) => sent.lines.map((line) => line.text));
}

/** The base's instruction files that the pull request edits or removes, each with the words that left it. */
const editedFiles = memo(({ base, head, diff }: SizeInput) =>
  [...base.instructions.files.values()].flatMap((file) => {
    const now = head.instructions.files.get(diff.pairedWith(file.path) ?? file.path)?.document;
    if (now === file.document) return [];
    return { file, removedWords: lazy(() => Difference.between(file.document.lines(), now?.lines() ?? []).lost.words) };
  }),
);

/** By how many bytes all instruction files together have grown, or 0 if they have not. */
const totalRise = memo(({ base, head }: SizeInput): number => {
  const total = ({ instructions }: SizeInput['base']): number =>
    sum(instructions.files.values(), ({ document }) => document.size);
  return Math.max(total(head) - total(base), 0);
});
