// Reads and writes files in the working tree, and never beyond it. Only commands that write should import this, since
// its libraries take time to load and listen for signals.
import { isUtf8 } from 'node:buffer';
import { accessSync, constants, lstatSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { childOf, folderOf, nameOf } from '../core/paths.js';
import { applyEdits, type Edit, type EditedFile } from '../core/text/edits.js';
import { code } from '../core/text/format.js';
import type { GitRepository } from './git/repository.js';
import { realPathOf } from './real-path.js';
import { lockWorkingTree } from './write-lock.js';
import { writeFiles } from './write-steps.js';

/** Undefined if there is no such file. `root` is the repository's. */
export function readText(root: string, path: string): string | undefined {
  const file = join(root, realPathOf(root, path));
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new InputError(`${code(path)} exists, but is not a file. Move it away first.`);
  const bytes = readFileSync(file);
  if (!isUtf8(bytes))
    throw new InputError(`${code(path)} is not UTF-8, and adding to it would damage it. Save it as UTF-8.`);
  return bytes.toString();
}

/**
 * Every command writes through this: all of its edits, or after an error none. `makePlan` must do its own reading of the
 * working tree, since it runs while no other command can write, and so sees what those before it wrote.
 */
export async function editWorkingTree<Plan extends { edits: readonly Edit[] }>(
  repository: GitRepository,
  makePlan: () => Promise<Plan>,
  { dryRun }: { dryRun: boolean },
): Promise<{ plan: Plan; files: EditedFile[] }> {
  repository.requireWorkingTree();
  const { root } = repository;
  const prepare = async (): Promise<{ plan: Plan; files: EditedFile[] }> => {
    const plan = await makePlan();
    return { plan, files: editedFiles(root, plan.edits) };
  };
  if (dryRun) return prepare();

  // What is kept in git's folder never shows in `git status`. But an agent's sandbox may make that folder read-only.
  const gitFolder = await repository.gitFolder();
  const scratch = isWritable(gitFolder) ? join(gitFolder, 'cold-start-unfinished') : undefined;
  const lock = await lockWorkingTree(root, scratch === undefined ? tmpdir() : gitFolder);
  try {
    const { plan, files } = await prepare();
    lock.confirm();
    await withFolder(scratch, () => writeFiles(root, files, scratch));
    return { plan, files };
  } finally {
    await lock.release();
  }
}

/** Removing the folder also clears away what a killed command left in it. */
async function withFolder(folder: string | undefined, work: () => Promise<void>): Promise<void> {
  if (folder === undefined) return work();
  mkdirSync(folder, { recursive: true });
  await work().finally(() => rmSync(folder, { recursive: true, force: true }));
}

/** What each file would hold, under its real path. Throws if any of them could not be written. */
function editedFiles(root: string, edits: readonly Edit[]): EditedFile[] {
  // A move takes a link itself. Other edits go to its target, so that those under both names reach one file.
  const inRealFolder = (path: string): string => childOf(realPathOf(root, folderOf(path)), nameOf(path));
  const realEdits = edits.map((edit) =>
    edit.kind === 'move'
      ? { ...edit, path: inRealFolder(edit.path), to: realPathOf(root, edit.to) }
      : { ...edit, path: realPathOf(root, edit.path) },
  );
  const files = applyEdits(realEdits, (path) => readText(root, path));
  for (const file of files) {
    // A sparse checkout has files that are not on disk. Writing only the new text there would replace all the rest.
    if (
      file.before === undefined &&
      file.movedTo === undefined &&
      !realEdits.some(({ kind, path }) => kind === 'create' && path === file.path)
    )
      throw new InputError(`${code(file.path)} is not checked out, so nothing was changed. Check it out first.`);
    // Replacing a file needs only the right to write to its folder, which would pass over a read-only file.
    if (file.before !== undefined && file.after !== file.before && !isWritable(join(root, file.path)))
      throw new InputError(`${code(file.path)} is read-only, so nothing was changed. Make it writable first.`);
    if (file.movedTo !== undefined) requireSafeMove(root, file.path, file.movedTo);
  }
  return files;
}

function requireSafeMove(root: string, from: string, to: string): void {
  const [source, target] = [from, to].map((path) => lstatSync(join(root, path), { throwIfNoEntry: false }));
  if (!source) throw new InputError(`${code(from)} does not exist, so nothing was changed. Restore it first.`);
  if (source.isSymbolicLink() && folderOf(from) !== folderOf(to))
    throw new InputError(`${code(from)} is a link, which a move would break, so nothing was changed. Move it by hand.`);
  // Where the disk ignores case, a file is also found under the name that corrects its case.
  const isItself = target?.ino === source.ino && from.toLowerCase() === to.toLowerCase();
  if (target && !isItself) throw new InputError(`${code(to)} exists, so nothing was changed. Move it away first.`);
}

function isWritable(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
