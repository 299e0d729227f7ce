import { groupBy, partitionPoint, unique } from '../collections.js';
import { getOrSet, lazy, memo } from '../memo.js';
import { childOf, folderOf, foldersDownTo, nameOf } from '../paths.js';

export interface TreeEntry {
  path: string;
  kind: 'file' | 'executable' | 'link' | 'submodule';
  oid: string;
}

/** The entry to set at each path, or undefined to remove it. */
export type TreePatch = ReadonlyMap<string, TreeEntry | undefined>;

export function kindOfMode(mode: string): TreeEntry['kind'] {
  if (mode === '120000') return 'link';
  if (mode === '160000') return 'submodule';
  return mode === '100755' ? 'executable' : 'file';
}

/** Not a link or a submodule. */
export function isPlainFile(entry: TreeEntry | undefined): entry is TreeEntry {
  return entry?.kind === 'file' || entry?.kind === 'executable';
}

/** The character that sorts right after `/`. So every path in `docs` sorts between `docs/` and `docs0`. */
const AFTER_SLASH = '0';

/** What is directly in one folder, by path. */
interface Listing {
  files: Map<string, TreeEntry>;
  folders: Set<string>;
}

const NOTHING: Listing = { files: new Map(), folders: new Set() };

/** Paths, grouped by their last part. */
type NameIndex = ReadonlyMap<string, string[]>;

/** Indexes these sorted files and the folders that hold them, each folder when its first file comes up. */
function indexByName(files: readonly string[]): NameIndex {
  const index = new Map<string, string[]>();
  const add = (path: string, nameStart: number): unknown => getOrSet(index, path.slice(nameStart), newList).push(path);
  // The folders around the previous file, the outermost first, each with a final slash.
  const around: string[] = [];
  for (const file of files) {
    while (!file.startsWith(around.at(-1) ?? '')) around.pop();
    let start = around.at(-1)?.length ?? 0;
    for (let slash; (slash = file.indexOf('/', start)) >= 0; start = slash + 1) {
      add(file.slice(0, slash), start);
      around.push(file.slice(0, slash + 1));
    }
    add(file, start);
  }
  return index;
}

const newList = (): string[] => [];

const namesByLowerCase = memo((index: NameIndex) => groupBy(index.keys(), (name) => name.toLowerCase()));

/**
 * The list of files in one commit, without their content. It does not follow symbolic links; a `Snapshot` does.
 * A run looks into few folders out of many, so each is indexed only when a path in it is first asked for.
 */
export class Tree {
  private constructor(
    /** Sorted by path, so that no result depends on where the tree was read from. */
    readonly entries: readonly TreeEntry[],
    /** For a patched tree: the tree that was listed whole, and the paths that patches have set or removed since. */
    private readonly origin?: { tree: Tree; changed: readonly string[] },
  ) {}

  /** If a path is listed twice, as git does during a merge conflict, the last entry wins. */
  static of(entries: readonly TreeEntry[]): Tree {
    // Git's lists are in order already, unless a name has a rare character.
    if (entries.every((entry, index) => index === 0 || (entries[index - 1]?.path ?? '') < entry.path))
      return new Tree(entries);
    const sorted = entries.toSorted((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)));
    return new Tree(sorted.filter((entry, index) => entry.path !== sorted[index + 1]?.path));
  }

  /** A new tree. This one stays as it is. */
  patched(patch: TreePatch): Tree {
    if (patch.size === 0) return this;
    const entries: TreeEntry[] = [];
    let from = 0;
    for (const path of [...patch.keys()].sort()) {
      const [at, entry] = [this.positionOf(path), patch.get(path)];
      for (const kept of this.entries.slice(from, at)) entries.push(kept);
      if (entry) entries.push(entry);
      from = this.entries[at]?.path === path ? at + 1 : at;
    }
    const { tree, changed } = this.origin ?? { tree: this, changed: [] };
    return new Tree(entries.concat(this.entries.slice(from)), { tree, changed: unique([...changed, ...patch.keys()]) });
  }

  /**
   * Indexing every path is slow, so a patched tree uses its origin's index, with a small one for the changed paths.
   * The indexes therefore also hold the paths that are `gone`.
   */
  private readonly nameIndexes = lazy((): NameIndex[] =>
    this.origin
      ? [...this.origin.tree.nameIndexes(), indexByName(this.origin.changed.toSorted())]
      : [indexByName(this.paths())],
  );

  private readonly gone = lazy(
    () => new Set(unique(this.origin?.changed.flatMap(foldersDownTo) ?? []).filter((path) => !this.has(path))),
  );

  readonly paths = lazy((): string[] => this.entries.map((entry) => entry.path));

  entry(path: string): TreeEntry | undefined {
    return this.listingOf(folderOf(path)).files.get(path);
  }

  isFile(path: string): boolean {
    return this.entry(path) !== undefined;
  }

  isFolder(path: string): boolean {
    return path === '.' || this.listingOf(folderOf(path)).folders.has(path);
  }

  has(path: string): boolean {
    const { files, folders } = this.listingOf(folderOf(path));
    return path === '.' || files.has(path) || folders.has(path);
  }

  /** Whether the path exists, or lies behind a link or in a submodule, where the tree cannot tell. */
  mayHave(path: string): boolean {
    const hiding = this.linksAndSubmodules();
    return this.has(path) || (hiding.size > 0 && foldersDownTo(folderOf(path)).some((folder) => hiding.has(folder)));
  }

  private readonly linksAndSubmodules = lazy(
    () => new Set(this.entries.filter(({ kind }) => kind === 'link' || kind === 'submodule').map(({ path }) => path)),
  );

  /** The files and folders directly in `folder`. */
  children(folder: string): string[] {
    const { files, folders } = this.listingOf(folder);
    return [...files.keys(), ...folders].sort();
  }

  private readonly listings = new Map<string, Listing>();

  private listingOf(folder: string): Listing {
    return getOrSet(this.listings, folder, this.list);
  }

  private readonly list = (folder: string): Listing => {
    const [start, end] = this.rangeOf(folder);
    if (start === end) return NOTHING;
    const listing: Listing = { files: new Map(), folders: new Set() };
    const nameStart = childOf(folder, '').length;
    for (let at = start, entry; at < end && (entry = this.entries[at]);) {
      const slash = entry.path.indexOf('/', nameStart);
      if (slash < 0) listing.files.set(entry.path, entry);
      else listing.folders.add(entry.path.slice(0, slash));
      at = slash < 0 ? at + 1 : this.positionOf(entry.path.slice(0, slash) + AFTER_SLASH);
    }
    return listing;
  };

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
    const names = this.nameIndexes().flatMap((index) => [...index.keys()].filter((name) => pattern.test(name)));
    return unique(names)
      .flatMap((name) => this.endingWith(name))
      .sort();
  }

  private readonly endings = new Map<string, readonly string[]>();

  /** The files and folders whose path ends in these whole parts: `b/c.md` finds `a/b/c.md`, but not `ab/c.md`. */
  endingWith(suffix: string): readonly string[] {
    return getOrSet(this.endings, suffix, () => {
      const ending = `/${suffix}`;
      const sameName = this.nameIndexes().flatMap((index) => index.get(nameOf(suffix)) ?? []);
      return unique(
        sameName.filter((path) => (path === suffix || path.endsWith(ending)) && !this.gone().has(path)),
      ).sort();
    });
  }

  /** The first of these names that exists in `folder`. */
  firstIn(folder: string, names: readonly string[]): string | undefined {
    return names.map((name) => childOf(folder, name)).find((path) => this.has(path));
  }

  /** An existing path that equals this one if case is ignored. */
  inAnyCase(path: string): string | undefined {
    const wanted = path.toLowerCase();
    const names = this.nameIndexes().flatMap((index) => namesByLowerCase(index).get(nameOf(wanted)) ?? []);
    const paths = names.flatMap((name) => this.endingWith(name)).sort();
    return paths.findLast((other) => other.toLowerCase() === wanted);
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
