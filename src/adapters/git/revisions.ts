// Asks git for all that a comparison needs. Nothing here imports a parser, so that git can start before those load.
import type { BranchCommit } from '../../change/promotion.js';
import type { Tree, TreePatch } from '../../core/snapshot/tree.js';
import { readBranchCommits } from './branch-commits.js';
import { listCommit, listStaged, listUnstaged, patchFromCommit, patchFromStaged } from './listings.js';
import type { Commit, GitRepository } from './repository.js';

/** `base` defaults to the default branch, and `head` to the working tree, or to HEAD in a bare repository. */
export interface Revisions {
  base?: string;
  head?: string;
}

export interface Commits {
  tip: Commit;
  /** For the working tree, the commit that is checked out. */
  head: Commit;
  mergeBase: string;
  isWorkingTree: boolean;
}

export interface Listing extends Commits {
  /** The head's tree, or for the working tree the staged one. Listing a large tree is slow, so only this one is whole. */
  whole: Tree;
  toBase: TreePatch;
  /** Undefined if the tip is the merge base. */
  toTip: TreePatch | undefined;
  unstaged: string[];
  /** Empty unless the branch could be a promotion. */
  onBranch: BranchCommit[];
}

export async function findCommits(repository: GitRepository, revisions: Revisions): Promise<Commits> {
  const [tip, head] = await Promise.all([
    revisions.base === undefined ? repository.defaultBranch() : repository.commit(revisions.base),
    revisions.head === undefined ? repository.currentCommit() : repository.commit(revisions.head),
  ]);
  const isWorkingTree = revisions.head === undefined && !repository.isBare;
  return { tip, head, mergeBase: await repository.mergeBase(tip, head), isWorkingTree };
}

export async function listCommits({ root }: GitRepository, commits: Commits): Promise<Listing> {
  const { tip, head, mergeBase, isWorkingTree } = commits;
  const patchTo = (commit: string): Promise<TreePatch> =>
    isWorkingTree ? patchFromStaged(root, commit) : patchFromCommit(root, head.oid, commit);
  const [unstaged, whole, toBase, toTip, onBranch] = await Promise.all([
    isWorkingTree ? listUnstaged(root) : [],
    isWorkingTree ? listStaged(root) : listCommit(root, head.oid),
    patchTo(mergeBase),
    mergeBase === tip.oid ? undefined : patchTo(tip.oid),
    // One merge against its own parent is that pull request being checked again, and not a promotion.
    head.parents[0] === tip.oid ? [] : readBranchCommits(root, tip.oid, head.oid),
  ]);
  return { ...commits, whole, toBase, toTip, unstaged, onBranch: onBranch.length > 1 ? onBranch : [] };
}
