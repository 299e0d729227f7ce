import type { Comparison } from '../../change/change.js';
import { readPromotion, type BranchCommit } from '../../change/promotion.js';
import { Snapshot } from '../../core/snapshot/snapshot.js';
import type { Tree, TreePatch } from '../../core/snapshot/tree.js';
import { dayOf } from '../../core/text/dates.js';
import { readBranchCommits } from './branch-commits.js';
import { listCommit, listStaged, patchFromCommit, patchFromStaged } from './listings.js';
import type { Commit, GitRepository } from './repository.js';
import { listUnstaged, workingTreeOf } from './working-tree.js';

const WORKING_TREE = 'working tree';

interface Revisions {
  base?: string;
  head?: string;
}

/** Given `near`, the snapshot of a nearby commit, it reads only what differs from that, which is much faster. */
export async function readSnapshot({ root, blobs }: GitRepository, commit: string, near?: Snapshot): Promise<Snapshot> {
  if (near?.commit === commit) return near;
  const tree = near?.commit
    ? near.tree.patched(await patchFromCommit(root, near.commit, commit))
    : await listCommit(root, commit);
  return new Snapshot(tree, blobs, commit);
}

export async function readWorkingSnapshot(repository: GitRepository): Promise<Snapshot> {
  const [unstaged, staged] = await Promise.all([listUnstaged(repository.root), listStaged(repository.root)]);
  return new Snapshot(workingTreeOf(repository, staged, unstaged), repository.blobs, null);
}

/** The working tree against itself, for commands that must work before the first commit too. */
export async function compareWithItself(repository: GitRepository): Promise<Comparison> {
  const head = await readWorkingSnapshot(repository);
  return { base: head, head, tip: head, date: dayOf(Date.now()) };
}

/** `base` defaults to the default branch, and `head` to the working tree, or to HEAD in a bare repository. */
export async function compareRevisions(repository: GitRepository, revisions: Revisions): Promise<Comparison> {
  const { root, blobs } = repository;
  const isWorkingTree = revisions.head === undefined && !repository.isBare;
  // The slowest of git's answers is asked for first, and needed last.
  const [unstaged, { whole, head, base, tip, commits }] = await Promise.all([
    isWorkingTree ? listUnstaged(root) : undefined,
    readCommitted(repository, revisions, isWorkingTree),
  ]);
  const read = (commit: string): Promise<Snapshot> => readSnapshot(repository, commit, base);
  if (!unstaged) {
    const committed = head.oid === base.commit ? base : new Snapshot(whole, blobs, head.oid);
    return { base, tip, head: committed, promotion: await readPromotion(commits, read), date: head.date };
  }
  const working = new Snapshot(workingTreeOf(repository, whole, unstaged), blobs, null);
  // What is not committed yet counts as one more direct commit.
  const uncommitted = { oid: WORKING_TREE, parent: head.oid, origin: 'direct' } as const;
  const promotion = await readPromotion([uncommitted, ...commits], async (commit) =>
    commit === WORKING_TREE ? working : read(commit),
  );
  return { base, tip, head: working, promotion, date: dayOf(Date.now()) };
}

/** All that does not depend on the files on disk. `whole` is the head's tree, or for the working tree the staged one. */
async function readCommitted(
  repository: GitRepository,
  revisions: Revisions,
  isWorkingTree: boolean,
): Promise<{ whole: Tree; head: Commit; base: Snapshot; tip: Snapshot; commits: BranchCommit[] }> {
  const { root, blobs } = repository;
  const [tip, head] = await Promise.all([
    revisions.base === undefined ? repository.defaultBranch() : repository.commit(revisions.base),
    revisions.head === undefined ? repository.currentCommit() : repository.commit(revisions.head),
  ]);
  const mergeBase = await repository.mergeBase(tip, head);
  // Listing a large tree is slow, so only one is listed whole. The others are read as differences from it.
  const patchTo = (commit: string): Promise<TreePatch> =>
    isWorkingTree ? patchFromStaged(root, commit) : patchFromCommit(root, head.oid, commit);
  const [whole, toBase, toTip, onBranch] = await Promise.all([
    isWorkingTree ? listStaged(root) : listCommit(root, head.oid),
    patchTo(mergeBase),
    mergeBase === tip.oid ? undefined : patchTo(tip.oid),
    // One merge against its own parent is that pull request being checked again, and not a promotion.
    head.parents[0] === tip.oid ? [] : readBranchCommits(root, tip.oid, head.oid),
  ]);
  const base = new Snapshot(whole.patched(toBase), blobs, mergeBase);
  return {
    whole,
    head,
    base,
    tip: toTip ? new Snapshot(whole.patched(toTip), blobs, tip.oid) : base,
    commits: onBranch.length > 1 ? onBranch : [],
  };
}
