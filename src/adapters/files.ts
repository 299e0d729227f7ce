// Reads and writes files in the working tree, and never beyond it.
import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { InputError } from '../core/errors.js';
import { applyEdits, type Edit, type EditedFile } from '../core/text/edits.js';
import { code } from '../core/text/format.js';

/** The file's absolute path. Throws if a symbolic link on the way leads out of the repository. */
function locate(root: string, path: string): string {
  const realRoot = realpathSync(root);
  const file = join(realRoot, path);
  let existing = file;
  while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
  if (!existsSync(existing) || !(realpathSync(existing) + sep).startsWith(realRoot + sep)) {
    throw new InputError(
      `${code(path)} lies behind a link that leads nowhere, or out of the repository. Replace the link.`,
    );
  }
  return file;
}

export function readText(root: string, path: string): string | undefined {
  const file = locate(root, path);
  if (!existsSync(file)) return undefined;
  const bytes = readFileSync(file);
  if (!isUtf8(bytes))
    throw new InputError(`${code(path)} is not UTF-8, and adding to it would damage it. Save it as UTF-8.`);
  return bytes.toString();
}

/** Every command writes through this. It checks every file before it writes the first, so an error changes nothing. */
export function writeEdits(root: string, edits: readonly Edit[], { dryRun }: { dryRun: boolean }): EditedFile[] {
  const files = applyEdits(edits, (path) => readText(root, path));
  const writes = files.map((file) => ({
    ...file,
    from: locate(root, file.path),
    to: locate(root, file.movedTo ?? file.path),
  }));
  const blocked = writes.find(({ from, to }) => from !== to && existsSync(to));
  if (blocked)
    throw new InputError(`${code(blocked.movedTo ?? '')} exists, so nothing was changed. Move it away first.`);
  for (const { before, after, from, to } of dryRun ? [] : writes) {
    mkdirSync(dirname(to), { recursive: true });
    if (from !== to) renameSync(from, to);
    writeFileSync(to, after, { flag: before === undefined ? 'wx' : 'w' });
  }
  return files;
}
