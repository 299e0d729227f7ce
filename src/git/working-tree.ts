import { lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS } from '../limits.js';
import type { BlobStore } from '../snapshot/blobs.js';
import { blobOid } from '../snapshot/oid.js';
import { kindOfMode, Tree, type Entry } from '../snapshot/tree.js';
import { gitItems } from './run.js';

/** What `git add --all` would commit. Only files that differ from the index are read from disk. */
export async function readWorkingTree(root: string, blobs: BlobStore): Promise<Tree> {
  const [staged, changed] = await Promise.all([
    gitItems(root, 'ls-files', '-z', '--stage'),
    gitItems(root, 'ls-files', '-z', '--modified', '--others', '--exclude-standard'),
  ]);
  const entries = new Map<string, Entry>();
  for (const item of staged) {
    const tab = item.indexOf('\t');
    entries.set(item.slice(tab + 1), { kind: kindOfMode(item.slice(0, 6)), oid: item.slice(7, tab - 2) });
  }
  const realRoot = realpathSync(root);
  for (const path of changed.filter((item) => entries.get(item)?.kind !== 'submodule')) {
    const entry = readEntry(join(realRoot, path), entries.get(path), blobs);
    if (entry) entries.set(path, entry);
    else entries.delete(path);
  }
  return new Tree(entries);
}

function readEntry(file: string, staged: Entry | undefined, blobs: BlobStore): Entry | undefined {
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
  if (stats.isSymbolicLink()) return { kind: 'link', oid };
  // Windows has no such bit, so there the index decides.
  const executable = process.platform === 'win32' ? staged?.kind === 'executable' : (stats.mode & 0o100) !== 0;
  return { kind: executable ? 'executable' : 'file', oid };
}

/** A tracked folder may have been replaced by a link that leads out of the repository. */
function isRealFolder(folder: string): boolean {
  try {
    return realpathSync(folder) === folder && lstatSync(folder).isDirectory();
  } catch {
    return false;
  }
}
