import { lazy } from '../util/memo.js';
import { chainTo, childOf, folderOf, nameOf } from '../util/paths.js';
import { buildIndex, patchIndex } from './tree-index.js';

export interface Entry {
  kind: 'file' | 'executable' | 'link' | 'submodule';
  oid: string;
}

export function kindOfMode(mode: string): Entry['kind'] {
  if (mode === '120000') return 'link';
  if (mode === '160000') return 'submodule';
  return mode === '100755' ? 'executable' : 'file';
}

/** Past this, building an index afresh is quicker than patching one. */
const MOST_PATCHED_PATHS = 200;

/** The paths of one commit. Links are entries like any other here; a snapshot follows them. */
export class Tree {
  constructor(
    readonly entries: ReadonlyMap<string, Entry>,
    /** Sorted, so that no result depends on where the tree was read from. */
    readonly paths = lazy((): string[] => [...entries.keys()].sort()),
    private readonly index = lazy(() => buildIndex(paths())),
  ) {}

  /** This tree with some entries set, or removed where undefined. A small change to a large tree costs little. */
  patched(changes: ReadonlyMap<string, Entry | undefined>): Tree {
    const entries = new Map(this.entries);
    for (const [path, entry] of changes) {
      if (entry) entries.set(path, entry);
      else entries.delete(path);
    }
    const added = [...changes.keys()].filter((path) => entries.has(path) && !this.entries.has(path));
    const removed = new Set([...changes.keys()].filter((path) => !entries.has(path)));
    if (added.length + removed.size > MOST_PATCHED_PATHS) return new Tree(entries);
    const paths = this.paths()
      .filter((path) => !removed.has(path))
      .concat(added)
      .sort();
    const index = patchIndex(this.index(), added, removed);
    return new Tree(
      entries,
      () => paths,
      () => index,
    );
  }

  private readonly pathsByLowerCase = lazy(
    () => new Map([...this.folders(), ...this.paths()].map((path) => [path.toLowerCase(), path])),
  );

  readonly folders = lazy((): string[] => [...this.index().byFolder.keys()].sort());

  isFile(path: string): boolean {
    return this.entries.has(path);
  }

  isFolder(path: string): boolean {
    return this.index().byFolder.has(path);
  }

  has(path: string): boolean {
    return this.isFile(path) || this.isFolder(path);
  }

  /** Whether the path exists, or lies behind a link or in a submodule, where the tree cannot tell. */
  mayHave(path: string): boolean {
    const hides = (folder: string): boolean => ['link', 'submodule'].includes(this.entries.get(folder)?.kind ?? '');
    return this.has(path) || chainTo(folderOf(path)).some(hides);
  }

  /** The files and folders directly in `folder`. */
  children(folder: string): readonly string[] {
    return this.index().byFolder.get(folder)?.toSorted() ?? [];
  }

  /** The files in `folder` and below it. */
  filesUnder(folder: string): string[] {
    return this.children(folder).flatMap((path) => (this.isFolder(path) ? this.filesUnder(path) : path));
  }

  /** The files and folders that have one of these names, at any depth. */
  named(...names: string[]): string[] {
    return names.flatMap((name) => this.index().byName.get(name)?.toSorted() ?? []);
  }

  endingWith(suffix: string): string[] {
    return this.named(nameOf(suffix)).filter((path) => path === suffix || path.endsWith(`/${suffix}`));
  }

  /** The first of these names that exists in `folder`. */
  firstIn(folder: string, names: readonly string[]): string | undefined {
    return names.map((name) => childOf(folder, name)).find((path) => this.has(path));
  }

  inAnyCase(path: string): string | undefined {
    return this.pathsByLowerCase().get(path.toLowerCase());
  }
}
