import { blobOid } from '../snapshot/oid.js';
import { Snapshot } from '../snapshot/snapshot.js';
import type { Entry } from '../snapshot/tree.js';
import { lazy, memo } from '../util/memo.js';
import { listCommit, listStaged, patchFromCommit } from './listings.js';
import type { Listed, ListedRange } from './range.js';
import type { GitRepository } from './repository.js';
import { listUnstaged, workingTreeOf } from './working-tree.js';

export interface Sides {
  base: Snapshot;
  tip: Snapshot;
  readHead: () => Promise<Snapshot>;
  date: string;
}

/** With `near`, a snapshot of a related commit, only the difference is read. */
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

export function sidesOf({ blobs }: GitRepository, { base, tip, readHead, date }: ListedRange): Sides {
  const snapshotOf = memo(({ tree, commit }: Listed) => new Snapshot(tree, blobs, commit));
  return { base: snapshotOf(base), tip: snapshotOf(tip), readHead: lazy(() => readHead().then(snapshotOf)), date };
}

/** A snapshot as it would be with these files written. */
export function withFiles(
  { blobs }: GitRepository,
  snapshot: Snapshot,
  files: readonly { path: string; text: string }[],
): Snapshot {
  const patch = new Map<string, Entry>();
  for (const { path, text } of files) {
    const content = Buffer.from(text);
    const oid = blobOid(content);
    patch.set(path, { path, kind: 'file', oid });
    blobs.put(oid, () => content);
  }
  return new Snapshot(snapshot.tree.patched(patch), blobs, null);
}
