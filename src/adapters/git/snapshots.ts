import type { Comparison } from '../../change/change.js';
import { readPromotion } from '../../change/promotion.js';
import { Snapshot } from '../../core/snapshot/snapshot.js';
import { dayOf } from '../../core/text/dates.js';
import { listCommit, listStaged, listUnstaged, patchFromCommit } from './listings.js';
import type { GitRepository } from './repository.js';
import { findCommits, listCommits, type Listing, type Revisions } from './revisions.js';
import { workingTreeOf } from './working-tree.js';

const WORKING_TREE = 'working tree';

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

export async function compareRevisions(repository: GitRepository, revisions: Revisions): Promise<Comparison> {
  return comparisonOf(repository, await listCommits(repository, await findCommits(repository, revisions)));
}

export async function comparisonOf(repository: GitRepository, listing: Listing): Promise<Comparison> {
  const { whole, head, toTip, onBranch } = listing;
  const { blobs } = repository;
  const base = new Snapshot(whole.patched(listing.toBase), blobs, listing.mergeBase);
  const tip = toTip ? new Snapshot(whole.patched(toTip), blobs, listing.tip.oid) : base;
  const read = (commit: string): Promise<Snapshot> => readSnapshot(repository, commit, base);
  if (!listing.isWorkingTree) {
    const committed = head.oid === base.commit ? base : new Snapshot(whole, blobs, head.oid);
    return { base, tip, head: committed, promotion: await readPromotion(onBranch, read), date: head.date };
  }
  const working = new Snapshot(workingTreeOf(repository, whole, listing.unstaged), blobs, null);
  // What is not committed yet counts as one more direct commit.
  const uncommitted = { oid: WORKING_TREE, parents: [head.oid] };
  const promotion = await readPromotion([uncommitted, ...onBranch], async (commit) =>
    commit === WORKING_TREE ? working : read(commit),
  );
  return { base, tip, head: working, promotion, date: dayOf(Date.now()) };
}
