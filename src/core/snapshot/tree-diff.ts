import { groupBy, maxBy, unique } from '../collections.js';
import { LIMITS } from '../limits.js';
import { extensionOf, folderOf, nameOf } from '../paths.js';
import { textShare } from '../text/line-diff.js';
import type { Snapshot } from './snapshot.js';
import type { Tree, TreeEntry } from './tree.js';

/** The share of a file's text that must carry over for a move to count as a rename. Git's default is the same. */
const RENAME_SIMILARITY = 0.5;

/** What differs between the merge base and the head. It is worked out from the trees, so git and GitHub agree. */
export class TreeDiff {
  readonly added: string[] = [];
  readonly modified: string[] = [];
  readonly removed: string[] = [];
  readonly paths: ReadonlySet<string>;
  private readonly newNames = new Map<string, string>();
  private readonly oldNames = new Map<string, string>();

  constructor(
    private readonly base: Snapshot,
    private readonly head: Snapshot,
  ) {
    this.compareEntries(base.tree.entries, head.tree.entries);
    this.paths = new Set([...this.added, ...this.modified, ...this.removed]);
    // From the surest sign of a rename to the weakest: the same content and name, the same content, the same name.
    this.pairRenames((path, tree) => `${tree.entry(path)?.oid ?? ''} ${nameOf(path)}`);
    this.pairRenames((path, tree) => tree.entry(path)?.oid);
    this.pairRenames(nameOf);
  }

  /** The path that a file at the head had at the base. */
  oldPath(path: string): string {
    return this.oldNames.get(path) ?? path;
  }

  /** Where a file or folder of the base went, if it moved. */
  newPath(path: string): string | undefined {
    if (!this.base.tree.isFolder(path)) return this.newNames.get(path);
    const files = this.base.tree.filesUnder(path);
    const targets = files.flatMap((file) => {
      const rest = file.slice(path.length);
      const moved = this.newNames.get(file);
      return moved?.endsWith(rest) ? moved.slice(0, -rest.length) : [];
    });
    const mostCommon = maxBy(groupBy(targets, (target) => target).values(), (group) => group.length);
    return mostCommon && mostCommon.length >= files.length * RENAME_SIMILARITY ? mostCommon[0] : undefined;
  }

  /**
   * Finds out whether these files of the base were renamed and edited at once. That takes reading them, so it is not
   * done for every file. A file whose text went to a new file counts as renamed even if a stub or link stays behind.
   */
  async findEditedRenames(paths: readonly string[]): Promise<void> {
    const sources = unique(paths).filter((path) => this.paths.has(path) && !this.newNames.has(path));
    const extensions = new Set(sources.map(extensionOf));
    const folders = new Set(sources.map(folderOf));
    const targets = [...this.added, ...this.modified.filter((path) => this.base.tree.entry(path)?.kind === 'link')]
      .filter((path) => !this.oldNames.has(path) && extensions.has(extensionOf(path)))
      .sort((a, b) => Number(folders.has(folderOf(b))) - Number(folders.has(folderOf(a))))
      .slice(0, LIMITS.renameCandidates);
    if (targets.length === 0) return;
    const [before, remainders, after] = await Promise.all([
      this.base.openAll(sources),
      this.head.openAll(sources),
      this.head.openAll(targets),
    ]);
    for (const source of before.filter((file) => file.path === file.requestedPath)) {
      const remainder = remainders.find((file) => file.path === source.path);
      if (remainder && textShare(source.document, remainder.document) >= RENAME_SIMILARITY) continue;
      const unclaimed = after.filter((file) => file.path === file.requestedPath && !this.oldNames.has(file.path));
      const best = maxBy(unclaimed, (file) => textShare(source.document, file.document));
      if (best && textShare(source.document, best.document) >= RENAME_SIMILARITY) this.rename(source.path, best.path);
    }
  }

  /** Both lists are sorted by path, so one pass down the two finds every difference. */
  private compareEntries(old: readonly TreeEntry[], current: readonly TreeEntry[]): void {
    let at = 0;
    for (const after of current) {
      // A patched tree shares most entries with its source, and those need no comparing.
      if (old[at] === after) {
        at += 1;
        continue;
      }
      let before = old[at];
      for (; before && before.path < after.path; before = old[++at]) this.removed.push(before.path);
      if (before?.path !== after.path) this.added.push(after.path);
      else {
        if (before.oid !== after.oid || before.kind !== after.kind) this.modified.push(after.path);
        at += 1;
      }
    }
    for (const { path } of old.slice(at)) this.removed.push(path);
  }

  /** Counts a removed file and an added one as a rename if they have the same key, and no other such file has. */
  private pairRenames(keyOf: (path: string, tree: Tree) => string | undefined): void {
    const removed = this.removed.filter((path) => !this.newNames.has(path));
    const added = this.added.filter((path) => !this.oldNames.has(path));
    const targetsByKey = groupBy(added, (path) => keyOf(path, this.head.tree));
    for (const [key, sources] of groupBy(removed, (path) => keyOf(path, this.base.tree))) {
      const targets = targetsByKey.get(key);
      if (sources.length === 1 && targets?.length === 1) this.rename(sources[0], targets[0]);
    }
  }

  private rename(from: string, to: string): void {
    this.newNames.set(from, to);
    this.oldNames.set(to, from);
  }
}
