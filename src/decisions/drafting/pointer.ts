// The line in the instructions that sends agents to the records.
import { isInside, isProse, relativeTo } from '../../core/paths.js';
import { EditedSnapshot } from '../../core/snapshot/edited-snapshot.js';
import type { TextFile } from '../../core/text/document.js';
import { insertAfter, type Replacement, type TextEdit } from '../../core/text/edits.js';
import { code } from '../../core/text/format.js';
import type { Instructions } from '../../instructions/instruction-files.js';
import { scopeOf } from '../records/homes.js';
import { isInLogSection } from '../records/log.js';
import type { CommitContents } from '../search/searched-files.js';
import { entryFor, fileToEdit, inCopies, lastItemOf, type Room } from './entry-line.js';

const MAX_PATH_CHARACTERS = 1000;

/** `home` is a folder of records or a log, and `folder` the one that the instructions are about. */
export function pointerSentence(home: string, folder = '.'): string {
  const path = (isInside(home, folder) ? relativeTo(folder, home) : home) + (isProse(home) ? '' : '/');
  return `Before you change a design, read the decisions on it in ${code(path, MAX_PATH_CHARACTERS)}.`;
}

/** The rule that takes our lines when the entry file is full. Undefined if it would leave Codex out, or nobody loads it. */
export function spareRulePath({ agents }: Instructions): string | undefined {
  const isInUse = (id: string): boolean => agents.some((agent) => agent.id === id);
  return isInUse('claude') && !isInUse('codex') ? '.claude/rules/decisions.md' : undefined;
}

/** The line in the entry file and its copies, or else in a rule of its own. None if it fits nowhere. */
export async function pointerEdits(home: string, head: CommitContents, room: Room): Promise<TextEdit[]> {
  const edit = await pointerEdit(home, head, room);
  if (edit) return [edit, ...inCopies(edit, head.instructions)];
  const [entry, path] = [entryFor(head.instructions, scopeOf(home)), spareRulePath(head.instructions)];
  // A rule loads in every session, and a generator may overwrite its folder.
  if (path === undefined || entry?.guidedFolder !== '.' || entry.generated) return [];
  const rule: TextEdit = { kind: 'create', path, text: `${pointerSentence(home)}\n` };
  return (await new EditedSnapshot(head.snapshot).resolve([rule])) && room.takeBeside(entry, rule.text) ? [rule] : [];
}

/** Undefined if the entry file has no room for the line, or is generated from a source that is not known. */
export async function pointerEdit(home: string, head: CommitContents, room: Room): Promise<Replacement | undefined> {
  const entry = entryFor(head.instructions, scopeOf(home));
  const file = entry && (await fileToEdit(entry, head.snapshot));
  if (!entry || !file) return undefined;
  const sentence = pointerSentence(home, entry.guidedFolder);
  const last = file.document.blocks().at(-1);
  const atEnd = last && isInLogSection(last) ? undefined : lastItemOf(file, sentence);
  const edit = atEnd ?? aboveFirstSection(file, sentence);
  return edit && room.take(entry, edit.text) ? edit : undefined;
}

function aboveFirstSection({ path, document }: TextFile, sentence: string): Replacement | undefined {
  const section = document.blocks().find(({ kind }, index) => kind === 'heading' && index > 0);
  return section && insertAfter(path, section.line - 1, `${sentence}\n\n`);
}
