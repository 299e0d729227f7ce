import { lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS } from '../limits.js';
import type { BlobStore } from '../snapshot/blobs.js';
import { blobOid } from '../snapshot/oid.js';
import type { Entry, Tree } from '../snapshot/tree.js';
import { listStaged } from './listings.js';
import { gitItems } from './run.js';

/** `tree` is what `git add --all` would commit. Only files that differ from the staged ones are read from disk. */
export async function readWorkingTree(root: string, blobs: BlobStore): Promise<{ tree: Tree; staged: Tree }> {
  const [unstaged, staged] = await Promise.all([listUnstaged(root), listStaged(root)]);
  const realRoot = realpathSync(root);
  const changed = unstaged.filter((path) => staged.entry(path)?.kind !== 'submodule');
  const patch = new Map(changed.map((path) => [path, readEntry(realRoot, path, staged.entry(path), blobs)]));
  return { tree: staged.patched(patch), staged };
}

async function listUnstaged(root: string): Promise<string[]> {
  const flags = ['--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=all'];
  const items = await gitItems(root, '--no-optional-locks', 'status', ...flags);
  // Each item is two letters and a path. The second letter compares the file on disk with the staged one.
  return items.filter((item) => item[1] !== ' ').map((item) => item.slice('?? '.length));
}

function readEntry(root: string, path: string, staged: Entry | undefined, blobs: BlobStore): Entry | undefined {
  const file = join(root, path);
  if (!isRealFolder(dirname(file))) return undefined;
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats || !(stats.isFile() || stats.isSymbolicLink())) return undefined;
  const read = (): Buffer | number => {
    if (stats.isSymbolicLink()) return readlinkSync(file, 'buffer');
    return stats.size > LIMITS.fileBytes ? stats.size : readFileSync(file);
  };
  const content = read();
  const oid = typeof content === 'number' ? `large:${file}` : blobOid(content);
  blobs.put(oid, read);
  if (stats.isSymbolicLink()) return { path, kind: 'link', oid };
  // Windows has no such bit, so there the index decides.
  const executable = process.platform === 'win32' ? staged?.kind === 'executable' : (stats.mode & 0o100) !== 0;
  return { path, kind: executable ? 'executable' : 'file', oid };
}

/** A tracked folder may have been replaced by a link that leads out of the repository. */
function isRealFolder(folder: string): boolean {
  try {
    return realpathSync(folder) === folder && lstatSync(folder).isDirectory();
  } catch {
    return false;
  }
}
