// Git's lists of files, and of differences between them.
import { kindOfMode, Tree, type Entry, type Patch } from '../snapshot/tree.js';
import { chunks } from '../util/collections.js';
import { gitItems, streamItems } from './run.js';

const MODE_LENGTH = '100644'.length;
const ABSENT_MODE = '000000';
const DIFFERENCE = ['-z', '--no-renames', '--ignore-submodules=none'];

export function listCommit(root: string, commit: string): Promise<Tree> {
  return readListing(root, ['ls-tree', '-r', '-z', '--full-tree', commit]);
}

export function listStaged(root: string): Promise<Tree> {
  return readListing(root, ['ls-files', '-z', '--stage']);
}

/** What turns the tree of `from` into that of `commit`. */
export async function patchFromCommit(root: string, from: string, commit: string): Promise<Patch> {
  return parseOldSide(await gitItems(root, 'diff-tree', '-r', ...DIFFERENCE, commit, from));
}

/** What turns the staged tree into that of `commit`. */
export async function patchFromStaged(root: string, commit: string): Promise<Patch> {
  return parseOldSide(await gitItems(root, 'diff-index', '--cached', ...DIFFERENCE, commit, '--'));
}

/** Few ids are ever asked for, so each stays in the listing until then. */
class ListedEntry implements Entry {
  readonly kind: Entry['kind'];

  constructor(
    readonly path: string,
    private readonly listing: string,
    private readonly start: number,
  ) {
    this.kind = kindOfMode(listing.slice(start, start + MODE_LENGTH));
  }

  get oid(): string {
    return /[\da-f]{40,}/.exec(this.listing.slice(this.start, this.listing.indexOf('\t', this.start)))?.[0] ?? '';
  }
}

/** Each item is a mode, an id and other fields, a tab, and a path. */
async function readListing(root: string, args: string[]): Promise<Tree> {
  const sorted: Entry[] = [];
  const others = new Map<string, Entry>();
  let last = '';
  await streamItems(root, args, (listing) => {
    for (let start = 0; start < listing.length;) {
      const tab = listing.indexOf('\t', start);
      const end = listing.indexOf('\0', tab);
      const entry = new ListedEntry(listing.slice(tab + 1, end), listing, start);
      // Git's order is nearly ours. It differs beyond ASCII, and has a file in conflict once for each side.
      if (entry.path > last) {
        sorted.push(entry);
        last = entry.path;
      } else others.set(entry.path, entry);
      start = end + 1;
    }
  });
  return Tree.ofSorted(sorted).patched(others);
}

function parseOldSide(items: string[]): Patch {
  return new Map(
    chunks(items, 2).map(([change = '', path = '']) => {
      const [mode = '', , oid = ''] = change.slice(':'.length).split(' ');
      return [path, mode === ABSENT_MODE ? undefined : { path, kind: kindOfMode(mode), oid }];
    }),
  );
}
