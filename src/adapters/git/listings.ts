// Git's lists of files, and of differences between them.
import { chunks } from '../../core/collections.js';
import { kindOfMode, Tree, type TreePatch } from '../../core/snapshot/tree.js';
import { gitItems } from './run.js';

const ABSENT_MODE = '000000';
const DIFFERENCE = ['-z', '--no-renames', '--ignore-submodules=none'];

export async function listCommit(root: string, commit: string): Promise<Tree> {
  return parseListing(await gitItems(root, 'ls-tree', '-r', '-z', '--full-tree', commit), '');
}

export async function listStaged(root: string): Promise<Tree> {
  return parseListing(await gitItems(root, 'ls-files', '-z', '--stage'), ' 0');
}

/**
 * The files that are untracked, or differ from the staged ones. Git must look at every file for this, which is slow.
 */
export async function listUnstaged(root: string): Promise<string[]> {
  const flags = ['--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=all'];
  // Without `--no-optional-locks`, git would rewrite the index, and could block the user's own git command.
  const items = await gitItems(root, '--no-optional-locks', 'status', ...flags);
  // Each item is two letters and a path. The second letter compares the file on disk with the staged one.
  return items.filter((item) => item[1] !== ' ').map((item) => item.slice('?? '.length));
}

/** The patch that turns the tree of the commit `from` into that of `commit`. */
export async function patchFromCommit(root: string, from: string, commit: string): Promise<TreePatch> {
  return parseOldSide(await gitItems(root, 'diff-tree', '-r', ...DIFFERENCE, commit, from));
}

/** The patch that turns the staged tree into that of `commit`. */
export async function patchFromStaged(root: string, commit: string): Promise<TreePatch> {
  return parseOldSide(await gitItems(root, 'diff-index', '--cached', ...DIFFERENCE, commit, '--'));
}

/** Each item is a mode, perhaps a type, an object id, text as long as `afterOid`, a tab, and a path. */
function parseListing(items: string[], afterOid: string): Tree {
  // All of a repository's object ids have one length.
  const oidLength = /[\da-f]{40,}/.exec(items[0] ?? '')?.[0].length ?? 0;
  return Tree.of(
    items.map((item) => {
      const tab = item.indexOf('\t');
      const end = tab - afterOid.length;
      const oid = item.slice(end - oidLength, end);
      return { path: item.slice(tab + 1), kind: kindOfMode(item.slice(0, ABSENT_MODE.length)), oid };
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
