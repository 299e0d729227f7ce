// Finds what agents were sent at the base, to compare it with the head.
import type { Change } from '../../change/change.js';
import { groupBy } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { folderOf } from '../../core/paths.js';
import { sessionFor } from '../../instructions/instruction-files.js';
import { wholeText } from '../../instructions/loading/sent-text.js';
import { startFiles } from '../../instructions/loading/session.js';
import type { LoadedFile, Session } from '../../instructions/loading/types.js';

/** What the size checks compare. */
export type SizeInput = Pick<Change, 'base' | 'head' | 'diff' | 'config'>;

const loadsByRequestedPath = memo(({ instructions }: SizeInput['base']) =>
  groupBy(
    [...instructions.files.values()].flatMap(({ loads }) => loads),
    ({ file }) => file.requestedPath,
  ),
);

/**
 * A file as it was at the base, if possible as the agent of `headSession` loaded it. That is the file under its old
 * name or, if it was a link, the file that it led to.
 */
export function fileAtBase({ base, diff }: SizeInput, path: string, headSession: Session): LoadedFile | undefined {
  const loads = base.instructions.files.get(diff.oldPath(path))?.loads ?? loadsByRequestedPath(base).get(path);
  const old = (loads?.find(({ session }) => session.agent === headSession.agent) ?? loads?.[0])?.file;
  if (old?.path !== path || base.instructions.agents.includes(headSession.agent)) return old;
  // A new agent may send the comments and front matter that others strip. They were there before, and are no growth.
  const now = headSession.files.find((file) => file.path === path);
  return now && now.sent === wholeText(now.document) ? { ...old, sent: wholeText(old.document) } : old;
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
