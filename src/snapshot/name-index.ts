import { chainTo } from '../util/paths.js';

/** Files and folders by their own name. A tree shares its index with all that are patched from it. */
export class NameIndex {
  private readonly byName = new Map<string, string[]>();
  private readonly folders = new Set<string>();
  private readonly varying = new Set<string>();
  private lastFolder = '.';

  add(path: string): void {
    const slash = path.lastIndexOf('/');
    const name = path.slice(slash + 1);
    if (!this.byName.get(name)?.push(path)) this.byName.set(name, [path]);
    if (slash < 0) return;
    // Paths mostly come in order, and comparing is cheaper than hashing.
    const folder = path.slice(0, slash);
    if (folder === this.lastFolder) return;
    if (!this.folders.has(folder)) {
      this.folders.add(folder);
      this.add(folder);
    }
    this.lastFolder = folder;
  }

  /** Notes that a patch added or removed this file. */
  markVarying(path: string): void {
    for (const place of chainTo(path)) this.varying.add(place);
  }

  /** Whether some of the trees may lack this path. */
  varies(path: string): boolean {
    return this.varying.has(path);
  }

  names(): string[] {
    return [...this.byName.keys()];
  }

  /** A path that varies may come more than once. */
  pathsNamed(name: string): readonly string[] {
    return this.byName.get(name) ?? [];
  }
}
