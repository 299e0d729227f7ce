import { groupBy, partitionPoint, unique } from '../util/collections.js';
import { getOrSet, lazy } from '../util/memo.js';
import { chainTo, childOf, folderOf, nameOf } from '../util/paths.js';
import { NameIndex } from './name-index.js';

export interface Entry {
  path: string;
  kind: 'file' | 'executable' | 'link' | 'submodule';
  oid: string;
}

/** The entry to set at each path, or undefined to remove it. */
export type Patch = ReadonlyMap<string, Entry | undefined>;

export function kindOfMode(mode: string): Entry['kind'] {
  if (mode === '120000') return 'link';
  if (mode === '160000') return 'submodule';
  return mode === '100755' ? 'executable' : 'file';
}

/** The character after `/`. All that is in `folder` sorts from `folder/` up to `folder0`. */
const AFTER_SLASH = '0';

/**
 * The paths of one commit. Links are entries like any other here; a snapshot follows them. A run looks up far fewer
 * paths than there are, so searching a sorted list costs less than building a map.
 */
export class Tree {
  private constructor(
    /** Sorted by path, so that no result depends on where the tree was read from. */
    readonly entries: readonly Entry[],
    private readonly index: NameIndex,
  ) {}

  static of(entries: readonly Entry[]): Tree {
    const byPath = new Map(entries.map((entry) => [entry.path, entry]));
    return Tree.ofSorted([...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1)));
  }

  /** The entries must be sorted by path, with no path twice. */
  static ofSorted(entries: readonly Entry[]): Tree {
    const index = new NameIndex();
    for (const { path } of entries) index.add(path);
    return new Tree(entries, index);
  }

  patched(patch: Patch): Tree {
    if (patch.size === 0) return this;
    const entries: Entry[] = [];
    let from = 0;
    for (const path of [...patch.keys()].sort()) {
      const [at, entry] = [this.positionOf(path), patch.get(path)];
      const exists = this.entries[at]?.path === path;
      for (const kept of this.entries.slice(from, at)) entries.push(kept);
      from = exists ? at + 1 : at;
      if (entry) entries.push(entry);
      if (entry && !exists) this.index.add(path);
      if (!entry || !exists) this.index.markVarying(path);
    }
    return new Tree(entries.concat(this.entries.slice(from)), this.index);
  }

  readonly paths = lazy((): string[] => this.entries.map((entry) => entry.path));

  entry(path: string): Entry | undefined {
    const entry = this.entries[this.positionOf(path)];
    return entry?.path === path ? entry : undefined;
  }

  isFile(path: string): boolean {
    return this.entry(path) !== undefined;
  }

  isFolder(path: string): boolean {
    return path === '.' || (this.entries[this.positionOf(`${path}/`)]?.path.startsWith(`${path}/`) ?? false);
  }

  has(path: string): boolean {
    // Most paths that are tried have a name that nothing has, which is quicker to tell.
    if (path !== '.' && this.index.pathsNamed(nameOf(path)).length === 0) return false;
    return this.isFile(path) || this.isFolder(path);
  }

  /** Whether the path exists, or lies behind a link or in a submodule, where the tree cannot tell. */
  mayHave(path: string): boolean {
    const hides = (folder: string): boolean => ['link', 'submodule'].includes(this.entry(folder)?.kind ?? '');
    return this.has(path) || chainTo(folderOf(path)).some(hides);
  }

  /** The files and folders directly in `folder`. */
  children(folder: string): string[] {
    const children: string[] = [];
    const nameStart = childOf(folder, '').length;
    const [start, end] = this.rangeOf(folder);
    for (let at = start; at < end;) {
      const path = this.entries[at]?.path ?? '';
      const slash = path.indexOf('/', nameStart);
      const child = slash < 0 ? path : path.slice(0, slash);
      children.push(child);
      at = slash < 0 ? at + 1 : this.positionOf(child + AFTER_SLASH);
    }
    return children.sort();
  }

  /** The files in `folder` and below it. */
  filesUnder(folder: string): string[] {
    return this.entries.slice(...this.rangeOf(folder)).map((entry) => entry.path);
  }

  /** The files and folders that have one of these names, at any depth. */
  named(...names: string[]): string[] {
    return names.flatMap((name) => this.endingWith(name));
  }

  /** The files and folders whose own name matches, at any depth. */
  namedLike(pattern: RegExp): string[] {
    const names = this.index.names().filter((name) => pattern.test(name));
    return names.flatMap((name) => this.endingWith(name)).sort();
  }

  private readonly endings = new Map<string, readonly string[]>();

  endingWith(suffix: string): readonly string[] {
    return getOrSet(this.endings, suffix, () => {
      const ending = `/${suffix}`;
      const matches = this.index.pathsNamed(nameOf(suffix)).filter((path) => path === suffix || path.endsWith(ending));
      return unique(matches.filter((path) => !this.index.varies(path) || this.has(path))).sort();
    });
  }

  /** The first of these names that exists in `folder`. */
  firstIn(folder: string, names: readonly string[]): string | undefined {
    return names.map((name) => childOf(folder, name)).find((path) => this.has(path));
  }

  private readonly spellings = lazy(() => groupBy(this.index.names(), (name) => name.toLowerCase()));

  inAnyCase(path: string): string | undefined {
    const wanted = path.toLowerCase();
    const names = this.spellings().get(nameOf(wanted)) ?? [];
    return names
      .flatMap((name) => this.index.pathsNamed(name))
      .filter((other) => other.length === path.length && other.toLowerCase() === wanted && this.has(other))
      .sort()
      .at(-1);
  }

  private positionOf(path: string): number {
    return partitionPoint(this.entries, (entry) => entry.path < path);
  }

  private rangeOf(folder: string): [start: number, end: number] {
    return folder === '.'
      ? [0, this.entries.length]
      : [this.positionOf(`${folder}/`), this.positionOf(folder + AFTER_SLASH)];
  }
}
