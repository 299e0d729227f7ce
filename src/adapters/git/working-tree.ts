import { lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS } from '../../core/limits.js';
import type { BlobStore } from '../../core/snapshot/blobs.js';
import { blobOid } from '../../core/snapshot/oid.js';
import type { Tree, TreeEntry } from '../../core/snapshot/tree.js';
import type { GitRepository } from './repository.js';

/** What `git add --all` would commit. Only the unstaged files are read from disk. */
export function workingTreeOf({ root, blobs }: GitRepository, staged: Tree, unstaged: readonly string[]): Tree {
  const changed = unstaged.filter((path) => staged.entry(path)?.kind !== 'submodule');
  return staged.patched(new Map(changed.map((path) => [path, readEntry(root, path, staged.entry(path), blobs)])));
}

function readEntry(root: string, path: string, staged: TreeEntry | undefined, blobs: BlobStore): TreeEntry | undefined {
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
  // Windows has no executable bit, so there the staged mode counts.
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
