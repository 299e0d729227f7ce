import { getOrSet, lazy } from '../util/memo.js';
import { chainTo, childOf, folderOf, nameOf } from '../util/paths.js';

export interface Entry {
  kind: 'file' | 'executable' | 'link' | 'submodule';
  oid: string;
}

export function kindOfMode(mode: string): Entry['kind'] {
  if (mode === '120000') return 'link';
  if (mode === '160000') return 'submodule';
  return mode === '100755' ? 'executable' : 'file';
}

/** The paths of one commit. Links are entries like any other here; a snapshot follows them. */
export class Tree {
  constructor(readonly entries: ReadonlyMap<string, Entry>) {}

  /** Sorted, so that no result depends on where the tree was read from. */
  readonly paths = lazy((): string[] => [...this.entries.keys()].sort());

  private readonly childrenByFolder = lazy(() => {
    const children = new Map<string, string[]>([['.', []]]);
    const add = (path: string): void => {
      const folder = folderOf(path);
      const siblings = children.get(folder);
      if (siblings) return void siblings.push(path);
      children.set(folder, [path]);
      add(folder);
    };
    this.paths().forEach(add);
    return children;
  });

  private readonly pathsByName = lazy(() => {
    const byName = new Map<string, string[]>();
    for (const paths of this.childrenByFolder().values()) {
      for (const path of paths) getOrSet(byName, nameOf(path), () => []).push(path);
    }
    return byName;
  });

  private readonly pathsByLowerCase = lazy(
    () => new Map([...this.folders(), ...this.paths()].map((path) => [path.toLowerCase(), path])),
  );

  readonly folders = lazy((): string[] => [...this.childrenByFolder().keys()]);

  isFile(path: string): boolean {
    return this.entries.has(path);
  }

  isFolder(path: string): boolean {
    return this.childrenByFolder().has(path);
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
    return this.childrenByFolder().get(folder) ?? [];
  }

  /** The files in `folder` and below it. */
  filesUnder(folder: string): string[] {
    return this.children(folder).flatMap((path) => (this.isFolder(path) ? this.filesUnder(path) : path));
  }

  /** The files and folders that have one of these names, at any depth. */
  named(...names: string[]): string[] {
    return names.flatMap((name) => this.pathsByName().get(name) ?? []);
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
