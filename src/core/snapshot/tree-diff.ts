import { groupBy, maxBy, unique } from '../collections.js';
import { folderOf, nameOf } from '../paths.js';
import type { PathMatcher } from '../text/globs.js';
import { pairByContent, RENAME_SIMILARITY } from './edited-renames.js';
import type { Snapshot } from './snapshot.js';
import { EMPTY_BLOB, sureRenames } from './sure-renames.js';
import type { Tree, TreeEntry } from './tree.js';

const FILES_TO_FOLLOW_A_FOLDER = 3;

/** What differs between the merge base and the head. It is worked out from the trees, so git and GitHub agree. */
export class TreeDiff {
  readonly added: string[] = [];
  readonly modified: string[] = [];
  readonly removed: string[] = [];
  readonly paths: ReadonlySet<string>;
  private readonly newNames = new Map<string, string>();
  private readonly oldNames = new Map<string, string>();
  private sureNames: Map<string, string> | undefined;

  constructor(
    private readonly base: Snapshot,
    private readonly head: Snapshot,
    /** The files that must never be read. */
    private readonly isExcluded: PathMatcher = () => false,
  ) {
    this.compareEntries(base.tree.entries, head.tree.entries);
    this.paths = new Set([...this.added, ...this.modified, ...this.removed]);
    // Among copies of one content, the name tells which went where.
    this.pairRenames((path, tree) => `${tree.entry(path)?.oid ?? ''} ${nameOf(path)}`);
    // All empty files are alike, so one that has neither the name nor the folder of another is not that file.
    this.pairRenames((path, tree) => tree.entry(path)?.oid.replace(EMPTY_BLOB, () => `${folderOf(path)}/`));
  }

  /** The path that a file at the head had at the base. */
  oldPath(path: string): string {
    return this.oldNames.get(path) ?? path;
  }

  /** The reverse of `oldPath`, for a file that has one. Among files that look alike, it is only the likeliest. */
  pairedWith(path: string): string | undefined {
    return this.newNames.get(path);
  }

  /** Where a file or folder of the base went, if it surely moved. */
  newPath(path: string): string | undefined {
    const names = (this.sureNames ??= sureRenames(this.newNames, this.removed, this.base.tree, this.head.tree));
    if (!this.base.tree.isFolder(path)) return names.get(path);
    const rests = this.base.tree.filesUnder(path).map((file) => file.slice(path.length));
    const targets = rests.flatMap((rest) => {
      const moved = names.get(path + rest);
      return moved?.endsWith(rest) ? moved.slice(0, -rest.length) : [];
    });
    const [target] = maxBy(groupBy(targets, (folder) => folder).values(), (group) => group.length) ?? [];
    if (target === undefined) return undefined;
    // Once some content is known to have gone there, the other files need only have left here and arrived there.
    const arrived = rests.filter((rest) => this.paths.has(path + rest) && this.isWritten(target + rest));
    return arrived.length >= rests.length * RENAME_SIMILARITY ? target : undefined;
  }

  /** Finds out whether these files or folders of the base were renamed and edited at once, which takes reading them. */
  async findEditedRenames(paths: readonly string[]): Promise<void> {
    const { base, head } = this;
    const isUnpaired = (path: string): boolean =>
      this.paths.has(path) && !this.newNames.has(path) && !this.isExcluded(path);
    const sources = unique(paths).flatMap((path) =>
      base.tree.isFolder(path)
        ? base.tree.filesUnder(path).filter(isUnpaired).slice(0, FILES_TO_FOLLOW_A_FOLDER)
        : path,
    );
    const wereLinks = this.modified.filter((path) => base.tree.entry(path)?.kind === 'link');
    const targets = [...this.added, ...wereLinks].filter((path) => !this.oldNames.has(path) && !this.isExcluded(path));
    const pairs = await pairByContent(
      { snapshot: base, paths: unique(sources).filter(isUnpaired) },
      { snapshot: head, paths: targets },
    );
    for (const [from, to] of pairs) this.rename(from, to);
  }

  private isWritten(path: string): boolean {
    return this.paths.has(path) && this.head.tree.isFile(path);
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
    this.sureNames = undefined;
  }
}
