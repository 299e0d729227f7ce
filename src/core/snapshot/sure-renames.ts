// Tells renames from files that only look alike. An empty file or boilerplate matches any other of its kind.
import { groupBy, sum } from '../collections.js';
import { childOf, folderOf, foldersDownTo, nameOf, relativeTo } from '../paths.js';
import type { Tree } from './tree.js';

/** How the id of a file that is empty, or holds one line break, starts in SHA-1 and in SHA-256. */
export const EMPTY_BLOB = /^(e69de29bb2d1d643|473a0f4c3be8a936|8b137891791fe969|4c0d52d180c61d01).*/;
/** Content that more files have is boilerplate, and comparing their paths would be slow. */
const MAX_COPIES = 100;

/**
 * Where each file surely went. Of `pairs`, which are matched by content, those count whose content identifies them.
 * Any other file is only followed to where such a file took its folder.
 */
export function sureRenames(
  pairs: ReadonlyMap<string, string>,
  removed: readonly string[],
  base: Tree,
  head: Tree,
): Map<string, string> {
  if (pairs.size === 0) return new Map();
  const isOldOne = rivalTest([...pairs.keys()], base, head);
  const isNewOne = rivalTest([...pairs.values()], head, base);
  const sure = new Map([...pairs].filter(([from, to]) => isOldOne(from, to) && isNewOne(to, from)));
  const folders = new Map([...sure].flatMap(([from, to]) => foldersMovedBy(from, to)));
  for (const path of removed.filter((one) => !sure.has(one))) {
    const folder = foldersDownTo(folderOf(path)).findLast((one) => folders.has(one));
    const to = folder && childOf(folders.get(folder) ?? '', relativeTo(folder, path));
    if (!to || base.has(to)) continue;
    if (pairs.get(path) === to || head.entry(to)?.oid === base.entry(path)?.oid) sure.set(path, to);
  }
  return sure;
}

/** Tests whether one of `paths` stands out among its copies in `tree`: none stays, and none is as near to its partner. */
function rivalTest(paths: string[], tree: Tree, otherTree: Tree): (path: string, partner: string) => boolean {
  const oids = new Set(paths.map((path) => tree.entry(path)?.oid));
  const byContent = groupBy(
    tree.entries.filter(({ oid }) => oids.has(oid)),
    ({ oid }) => oid,
  );
  return (path, partner) => {
    const oid = tree.entry(path)?.oid ?? '';
    const copies = byContent.get(oid) ?? [];
    const isRival = (copy: string): boolean =>
      otherTree.entry(copy)?.oid === oid || sharedNames(copy, partner) >= sharedNames(path, partner);
    return (
      !EMPTY_BLOB.test(oid) &&
      copies.length <= MAX_COPIES &&
      !copies.some((copy) => copy.path !== path && isRival(copy.path))
    );
  };
}

function sharedNames(path: string, other: string): number {
  const names = new Set(path.split('/'));
  return sum(other.split('/'), (name) => Number(names.has(name)));
}

/** A file that keeps its name shows where its folder went, and so on upwards. */
function foldersMovedBy(from: string, to: string): [string, string][] {
  if (nameOf(from) !== nameOf(to) || from === '.') return [];
  return [[folderOf(from), folderOf(to)], ...foldersMovedBy(folderOf(from), folderOf(to))];
}
