// What a pull request compares. This loads no parser, so that git can work while those load.
import type { Patch, Tree } from '../snapshot/tree.js';
import { listCommit, patchFromCommit, patchFromStaged } from './listings.js';
import { dayOf, type GitRepository } from './repository.js';
import { readWorkingTree } from './working-tree.js';

export interface Revisions {
  base?: string;
  head?: string;
}

/** The commit `head`, or the working tree on top of it, as proposed for the branch at `tip`. */
export interface Range {
  tip: string;
  head: string;
  mergeBase: string;
  isWorkingTree: boolean;
  date: string;
}

export interface Listed {
  tree: Tree;
  /** Null for the working tree. */
  commit: string | null;
}

/** The merge base, the head and the tip. Two that are one commit are one object. */
export type ListedRange = Record<'base' | 'head' | 'tip', Listed> & { date: string };

/** A bare repository has no working tree, so its head is HEAD. */
export async function findRange(repository: GitRepository, revisions: Revisions): Promise<Range> {
  const isWorkingTree = revisions.head === undefined && !repository.isBare;
  const [tip, head] = await Promise.all([
    revisions.base === undefined ? repository.defaultBranch() : repository.commit(revisions.base),
    revisions.head === undefined ? repository.currentCommit() : repository.commit(revisions.head),
  ]);
  const mergeBase = await repository.mergeBase(tip, head);
  const date = isWorkingTree ? dayOf(Date.now()) : head.date;
  return { tip: tip.oid, head: head.oid, mergeBase, isWorkingTree, date };
}

/** Lists one tree whole, and patches the others from it. All git processes have started by the time this returns. */
export async function listRange({ root, blobs }: GitRepository, range: Range): Promise<ListedRange> {
  const { mergeBase } = range;
  const patchTo = (commit: string): Promise<Patch> =>
    range.isWorkingTree ? patchFromStaged(root, commit) : patchFromCommit(root, range.head, commit);
  const [{ tree, staged }, toBase, toTip] = await Promise.all([
    range.isWorkingTree
      ? readWorkingTree(root, blobs)
      : listCommit(root, range.head).then((listed) => ({ tree: listed, staged: listed })),
    patchTo(mergeBase),
    mergeBase === range.tip ? undefined : patchTo(range.tip),
  ]);
  const head = { tree, commit: range.isWorkingTree ? null : range.head };
  const base = mergeBase === head.commit ? head : { tree: staged.patched(toBase), commit: mergeBase };
  return { head, base, tip: toTip ? { tree: staged.patched(toTip), commit: range.tip } : base, date: range.date };
}
