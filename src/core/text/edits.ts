// A change to a file, as data. Review suggestions, text to paste and the files that commands write all come from edits.
import { groupBy, maxBy, uniqueBy } from '../collections.js';
import { InputError } from '../errors.js';
import { code } from './format.js';

/** Both count from 1. The line after a file's last one stands for the end of the file. */
interface Position {
  line: number;
  column: number;
}

/** Replaces the range from `start` up to, but not including, `end` with `text`. An empty range inserts it. */
export interface Replacement {
  kind: 'replace';
  path: string;
  start: Position;
  end: Position;
  text: string;
}

export type TextEdit = Replacement | { kind: 'create'; path: string; text: string };
export type Edit = TextEdit | { kind: 'move'; path: string; to: string };

/** One file with all of its edits applied. */
export interface EditedFile {
  path: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
  movedTo: string | undefined;
}

export function insertAfter(path: string, line: number, text: string): Replacement {
  const position = { line: line + 1, column: 1 };
  return { kind: 'replace', path, start: position, end: position, text };
}

/** Replaces `length` characters of one line, from `offset`, which counts from 0. */
export function replaceAt(path: string, line: number, offset: number, length: number, text: string): Replacement {
  const column = offset + 1;
  return { kind: 'replace', path, start: { line, column }, end: { line, column: column + length }, text };
}

/** Gives no edit unless `from` occurs exactly once on that line, since otherwise the fix is not certain. */
export function replaceOnLine(
  path: string,
  lines: readonly string[],
  line: number,
  from: string,
  text: string,
): Replacement[] {
  const [before, ...rest] = lines[line - 1]?.split(from) ?? [];
  if (before === undefined || rest.length !== 1) return [];
  return [replaceAt(path, line, before.length, from.length, text)];
}

/** Replaces `from` wherever it stands on that line as a whole name or path, and not as a part of a longer one. */
export function renameOnLine(
  path: string,
  lines: readonly string[],
  line: number,
  from: string,
  text: string,
): Replacement[] {
  const source = lines[line - 1] ?? '';
  const edits: Replacement[] = [];
  for (let at = from ? source.indexOf(from) : -1; at >= 0; at = source.indexOf(from, at + from.length)) {
    const end = at + from.length;
    if (/[\w./@-]/.test(source.charAt(at - 1)) || /^(\.?[\w-]|\/)/.test(source.slice(end, end + 2))) continue;
    edits.push(replaceAt(path, line, at, from.length, text));
  }
  return edits;
}

/** Several findings may ask for the very same edit. */
export function uniqueEdits<Kind extends Edit>(edits: readonly Kind[]): Kind[] {
  return uniqueBy(edits, (edit) => JSON.stringify(edit));
}

/** Whether two different edits claim the same text, the same file to move, or the same new path. */
export function areInConflict(a: Edit, b: Edit): boolean {
  const isBefore = (first: Position, second: Position): boolean =>
    (first.line - second.line || first.column - second.column) < 0;
  const newPathOf = (edit: Edit): string => (edit.kind === 'move' ? edit.to : edit.path);
  const overlap =
    a.kind === 'replace' && b.kind === 'replace'
      ? a.path === b.path && isBefore(a.start, b.end) && isBefore(b.start, a.end)
      : a.kind !== 'replace' && b.kind !== 'replace' && (a.path === b.path || newPathOf(a) === newPathOf(b));
  return overlap && JSON.stringify(a) !== JSON.stringify(b);
}

/** Works out what each file would hold, and writes nothing. `read` gives undefined for a file that does not exist. */
export function applyEdits(edits: readonly Edit[], read: (path: string) => string | undefined): EditedFile[] {
  const newPaths = edits.flatMap((edit) => (edit.kind === 'replace' ? [] : edit.kind === 'move' ? edit.to : edit.path));
  const [contested] = [...groupBy(newPaths, (path) => path).values()].find((paths) => paths.length > 1) ?? [];
  if (contested !== undefined)
    throw new InputError(`Two files would be named ${code(contested)}, so nothing was changed. Rename one by hand.`);
  return [...groupBy(edits, (edit) => edit.path)].map(([path, fileEdits]) => {
    const before = read(path);
    const created = fileEdits.find((edit) => edit.kind === 'create');
    if (created && before !== undefined) {
      throw new InputError(`${code(path)} exists, though git ignores it. Move it away, or take it out of .gitignore.`);
    }
    const replacements = fileEdits.filter((edit) => edit.kind === 'replace');
    const after = applyReplacements(created?.text ?? before ?? '', replacements);
    return { path, before, after, movedTo: fileEdits.find((edit) => edit.kind === 'move')?.to };
  });
}

/**
 * All positions refer to the original text, so replacements cannot disturb one another. Of two that overlap, the one
 * that starts first applies, then the shorter, then the one listed first.
 * A byte-order mark and the line ends are kept, and new lines end as most of the others do.
 */
export function applyReplacements(original: string, replacements: readonly Replacement[]): string {
  const lineEnds = [...original.matchAll(/\r\n?|\n/g)];
  const [lineEnd = '\n'] =
    maxBy(
      groupBy(lineEnds, ([end]) => end),
      ([, same]) => same.length,
    ) ?? [];
  const laterLineStarts = lineEnds.map((match) => match.index + match[0].length);
  const lineStarts = [original.startsWith('\uFEFF') ? 1 : 0, ...laterLineStarts];
  const offsetOf = ({ line, column }: Position): number => (lineStarts[line - 1] ?? original.length) + column - 1;
  let result = '';
  let copiedUpTo = 0;
  const inOrder = replacements.toSorted(
    // Where the last line has no line end, its end and the line after it have the same offset.
    (a, b) => offsetOf(a.start) - offsetOf(b.start) || a.start.line - b.start.line || offsetOf(a.end) - offsetOf(b.end),
  );
  for (const { start, end, text } of inOrder) {
    if (offsetOf(start) < copiedUpTo) continue;
    result += original.slice(copiedUpTo, offsetOf(start));
    // A last line with no line end needs one before more lines can follow it.
    if (start.line > lineStarts.length && !['', '\uFEFF', '\r', '\n'].includes(result.slice(-1))) result += lineEnd;
    result += text.replace(/\r?\n/g, lineEnd);
    copiedUpTo = offsetOf(end);
  }
  return result + original.slice(copiedUpTo);
}
