// What a pull request compares. This loads no parser, so that git can work while those load.
import type { Patch, Tree } from '../snapshot/tree.js';
import { listCommit, listStaged, patchFromCommit, patchFromStaged } from './listings.js';
import { dayOf, type GitRepository } from './repository.js';
import { listUnstaged, workingTreeOf } from './working-tree.js';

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

/** Two sides that are one commit are one object. */
export interface ListedRange {
  base: Listed;
  tip: Listed;
  /** The working tree is ready later than the commits. */
  readHead: () => Promise<Listed>;
  date: string;
}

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
export async function listRange(repository: GitRepository, range: Range): Promise<ListedRange> {
  const { root } = repository;
  const { tip, head, mergeBase, isWorkingTree, date } = range;
  const unstaged = isWorkingTree ? listUnstaged(root) : undefined;
  // Its failure is reported when the head is read.
  unstaged?.catch(() => undefined);
  const patchTo = (commit: string): Promise<Patch> =>
    isWorkingTree ? patchFromStaged(root, commit) : patchFromCommit(root, head, commit);
  const [whole, toBase, toTip] = await Promise.all([
    isWorkingTree ? listStaged(root) : listCommit(root, head),
    patchTo(mergeBase),
    mergeBase === tip ? undefined : patchTo(tip),
  ]);
  const base = { tree: whole.patched(toBase), commit: mergeBase };
  const readHead = async (): Promise<Listed> => {
    if (unstaged) return { tree: workingTreeOf(repository, whole, await unstaged), commit: null };
    return head === mergeBase ? base : { tree: whole, commit: head };
  };
  return { base, tip: toTip ? { tree: whole.patched(toTip), commit: tip } : base, readHead, date };
}
