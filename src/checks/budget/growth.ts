// How the text that agents are sent changed between the base and the head.
import type { Change } from '../../change/change.js';
import { maxBy, sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { folderOf } from '../../core/paths.js';
import { lineSetOf } from '../../core/text/line-diff.js';
import { sessionFor, type InstructionFile, type Instructions } from '../../instructions/instruction-files.js';
import type { SentText } from '../../instructions/loading/sent-text.js';
import { startFiles } from '../../instructions/loading/session.js';
import type { LoadedFile, Session } from '../../instructions/loading/types.js';

/** What the size checks compare. */
export type SizeInput = Pick<Change, 'base' | 'head' | 'diff' | 'config'>;

export function charactersOf({ document, sent }: LoadedFile): number {
  return document.fault === 'too-large' ? document.size : sent.characters;
}

/** A file as it was at the base, under its old name. `like` picks the same agent's view of it where there is one. */
export function fileAtBase({ base, diff }: SizeInput, path: string, like: Session): LoadedFile | undefined {
  const loads = base.instructions.files.get(diff.oldPath(path))?.loads;
  return (loads?.find(({ session }) => session.agent === like.agent) ?? loads?.[0])?.file;
}

/** What the same agent loaded at start in the same folder at the base. */
export function startFilesAtBase(change: SizeInput, session: Session): LoadedFile[] {
  const own = startFiles(session).findLast((file) => file.role === 'entry' && folderOf(file.path) === session.cwd);
  const folder = own && session.cwd !== '.' ? folderOf(change.diff.oldPath(own.path)) : session.cwd;
  const former = sessionFor(change.base.instructions, session.agent, folder);
  const files = former?.files.filter((file) => file.when === 'start' || file.when === 'never') ?? [];
  if (files.length > 0) return files;
  // An agent that was not in use takes over the debt of the text that it now loads: a rename or a link is no growth.
  return session.files.flatMap((file) =>
    file.when === 'start' || file.when === 'never' ? (fileAtBase(change, file.path, session) ?? []) : [],
  );
}

const startTotal = ({ sessions }: Instructions): number =>
  sum(
    maxBy(
      sessions.filter((session) => session.cwd === '.'),
      (session) => sum(startFiles(session), charactersOf),
    )?.files.filter((file) => file.when === 'start') ?? [],
    charactersOf,
  );

/** The lines that left their instruction files, if the total at start went down. */
const movedLines = memo(({ base, head, diff }: SizeInput): Set<string> => {
  if (startTotal(head.instructions) >= startTotal(base.instructions)) return new Set();
  return new Set(
    [...base.instructions.files.values()].flatMap(({ path, document }) => {
      const now = head.instructions.files.get(diff.newPath(path) ?? path)?.document;
      return now === document ? [] : [...lineSetOf(document)].filter((line) => !now || !lineSetOf(now).has(line));
    }),
  );
});

/** The part of a file's text that was moved there from other instructions, in a move that lowered the total. */
export function textMovedInto(
  change: SizeInput,
  file: InstructionFile,
  sent: SentText,
): { lines: number; characters: number } {
  const moved = change.diff.paths.has(file.path) ? movedLines(change) : new Set();
  const lines = sent.lines.filter((line) => line.text.trim() !== '' && moved.has(line.text.trim()));
  const blanks = lines.length > 0 ? sent.lines.filter((line) => line.text.trim() === '').length : 0;
  return { lines: lines.length + blanks, characters: sum(lines, (line) => line.text.length + 1) + blanks };
}
