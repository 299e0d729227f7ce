// Asks git for all that a comparison needs. Nothing here imports a parser, so that git can start before those load.
import type { BranchCommit } from '../../change/promotion.js';
import type { Tree, TreePatch } from '../../core/snapshot/tree.js';
import { readBranchCommits } from './branch-commits.js';
import { listCommit, listStaged, listUnstaged, patchFromCommit, patchFromStaged } from './listings.js';
import type { Commit, GitRepository } from './repository.js';
import { tryGit } from './run.js';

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
  /** The default branch's newest commit, if the base is another branch. */
  defaultTip?: string;
}

export interface Listing extends Commits {
  /** The head's tree, or for the working tree the staged one. Listing a large tree is slow, so only this one is whole. */
  whole: Tree;
  toBase: TreePatch;
  /** Undefined if the tip is the merge base. */
  toTip: TreePatch | undefined;
  unstaged: string[];
  onBranch: BranchCommit[];
}

export async function findCommits(repository: GitRepository, revisions: Revisions): Promise<Commits> {
  const [tip, head] = await Promise.all([
    revisions.base === undefined ? repository.defaultBranch() : repository.commit(revisions.base),
    revisions.head === undefined ? repository.currentCommit() : repository.commit(revisions.head),
  ]);
  const isWorkingTree = revisions.head === undefined && !repository.isBare;
  const [mergeBase, defaultTip] = await Promise.all([
    repository.mergeBase(tip, head),
    revisions.base === undefined ? undefined : defaultTipBeside(repository, tip),
  ]);
  return { tip, head, mergeBase, isWorkingTree, defaultTip };
}

/** The base must be named as a branch. `HEAD~1` or `upstream/main` is only the default branch at another time. */
async function defaultTipBeside(repository: GitRepository, base: Commit): Promise<string | undefined> {
  const defaultTip = await repository.findDefaultBranch();
  if (!defaultTip || defaultTip.oid === base.oid) return undefined;
  const [baseBranch, defaultBranch] = await Promise.all(
    [base, defaultTip].map(async ({ revision }) => {
      const ref = await tryGit(repository.root, 'rev-parse', '--verify', '--symbolic-full-name', revision);
      return /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(ref ?? '')?.[1];
    }),
  );
  return baseBranch !== undefined && baseBranch !== defaultBranch ? defaultTip.oid : undefined;
}

export async function listCommits({ root }: GitRepository, commits: Commits): Promise<Listing> {
  const { tip, head, mergeBase, isWorkingTree, defaultTip } = commits;
  const patchTo = (commit: string): Promise<TreePatch> =>
    isWorkingTree ? patchFromStaged(root, commit) : patchFromCommit(root, head.oid, commit);
  const [unstaged, whole, toBase, toTip, onBranch] = await Promise.all([
    isWorkingTree ? listUnstaged(root) : [],
    isWorkingTree ? listStaged(root) : listCommit(root, head.oid),
    patchTo(mergeBase),
    mergeBase === tip.oid ? undefined : patchTo(tip.oid),
    head.oid === mergeBase ? [] : readBranchCommits(root, tip.oid, head.oid, defaultTip),
  ]);
  return { ...commits, whole, toBase, toTip, unstaged, onBranch };
}
