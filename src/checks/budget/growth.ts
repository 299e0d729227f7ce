// How the text that agents are sent changed between the base and the head.
import type { Change } from '../../change/change.js';
import { sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { folderOf } from '../../core/paths.js';
import { lineSetOf } from '../../core/text/line-diff.js';
import { sessionFor, type Instructions } from '../../instructions/instruction-files.js';
import { startFiles } from '../../instructions/loading/session.js';
import type { LoadedFile, Session } from '../../instructions/loading/types.js';

/** What the size checks compare. */
export type SizeInput = Pick<Change, 'base' | 'head' | 'diff' | 'config'>;

/** The characters that an agent is sent. For a file too large to read, its size in bytes stands in. */
export function charactersOf({ document, sent }: LoadedFile): number {
  return document.problem === 'too-large' ? document.size : sent.characters;
}

/** A file as it was at the base, under its old name, and if possible as the agent of `headSession` loaded it. */
export function fileAtBase({ base, diff }: SizeInput, path: string, headSession: Session): LoadedFile | undefined {
  const loads = base.instructions.files.get(diff.oldPath(path))?.loads;
  return (loads?.find(({ session }) => session.agent === headSession.agent) ?? loads?.[0])?.file;
}

/** What the same agent loaded at start in the same folder at the base, with the files that its size limit cut off. */
export function startFilesAtBase(change: SizeInput, session: Session): LoadedFile[] {
  const isForStart = (file: LoadedFile): boolean => file.when === 'start' || file.when === 'never';
  // If the folder was renamed, the old path of its entry file gives its old name.
  const entry = startFiles(session).findLast((file) => file.role === 'entry' && folderOf(file.path) === session.cwd);
  const folder = entry && session.cwd !== '.' ? folderOf(change.diff.oldPath(entry.path)) : session.cwd;
  const files = sessionFor(change.base.instructions, session.agent, folder)?.files.filter(isForStart) ?? [];
  if (files.length > 0) return files;
  // The agent is new here. Text that other agents already loaded is not growth, so a rename or a link adds nothing.
  return session.files.filter(isForStart).flatMap((file) => fileAtBase(change, file.path, session) ?? []);
}

/** The most characters that any agent loads when it starts at the root. */
function largestStart({ sessions }: Instructions): number {
  const atRoot = sessions.filter((session) => session.cwd === '.');
  return Math.max(0, ...atRoot.map((session) => sum(startFiles(session), charactersOf)));
}

/** The lines that the pull request took out of instruction files. Empty unless less text now loads at start. */
const linesMovedOut = memo(({ base, head, diff }: SizeInput): Set<string> => {
  if (largestStart(head.instructions) >= largestStart(base.instructions)) return new Set();
  return new Set(
    [...base.instructions.files.values()].flatMap(({ path, document }) => {
      const now = head.instructions.files.get(diff.newPath(path) ?? path)?.document;
      return now === document ? [] : [...lineSetOf(document)].filter((line) => !now || !lineSetOf(now).has(line));
    }),
  );
});

/** How much of a file came from other instruction files. Splitting a long file must not count as growth. */
export function textMovedInto(change: SizeInput, { path, sent }: LoadedFile): { lines: number; characters: number } {
  const moved = change.diff.paths.has(path) ? linesMovedOut(change) : new Set();
  const lines = sent.lines.filter((line) => line.text.trim() !== '' && moved.has(line.text.trim()));
  const blanks = lines.length > 0 ? sent.lines.filter((line) => line.text.trim() === '').length : 0;
  return { lines: lines.length + blanks, characters: sum(lines, (line) => line.text.length + 1) + blanks };
}
