// Git's lists of files, and of differences between them.
import { chunks } from '../../core/collections.js';
import { kindOfMode, Tree, type TreePatch } from '../../core/snapshot/tree.js';
import { gitItems } from './run.js';

const ABSENT_MODE = '000000';
const DIFFERENCE = ['-z', '--no-renames', '--ignore-submodules=none'];

export async function listCommit(root: string, commit: string): Promise<Tree> {
  return parseListing(await gitItems(root, 'ls-tree', '-r', '-z', '--full-tree', commit), 2);
}

export async function listStaged(root: string): Promise<Tree> {
  return parseListing(await gitItems(root, 'ls-files', '-z', '--stage'), 1);
}

/** The patch that turns the tree of the commit `from` into that of `commit`. */
export async function patchFromCommit(root: string, from: string, commit: string): Promise<TreePatch> {
  return parseOldSide(await gitItems(root, 'diff-tree', '-r', ...DIFFERENCE, commit, from));
}

/** The patch that turns the staged tree into that of `commit`. */
export async function patchFromStaged(root: string, commit: string): Promise<TreePatch> {
  return parseOldSide(await gitItems(root, 'diff-index', '--cached', ...DIFFERENCE, commit, '--'));
}

/** Each item is a mode and further fields, a tab, and a path. `oidField` says which field is the object id. */
function parseListing(items: string[], oidField: number): Tree {
  return Tree.of(
    items.map((item) => {
      const tab = item.indexOf('\t');
      const fields = item.slice(0, tab).split(' ');
      return { path: item.slice(tab + 1), kind: kindOfMode(fields[0] ?? ''), oid: fields[oidField] ?? '' };
    }),
  );
}

/** Git prints `:OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS`, and then the path. This patch restores the old side. */
function parseOldSide(items: string[]): TreePatch {
  return new Map(
    chunks(items, 2).map(([change = '', path = '']) => {
      const [mode = '', , oid = ''] = change.slice(':'.length).split(' ');
      return [path, mode === ABSENT_MODE ? undefined : { path, kind: kindOfMode(mode), oid }];
    }),
  );
}
