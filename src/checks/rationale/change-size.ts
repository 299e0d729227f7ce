import { sum } from '../../core/collections.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import type { Document } from '../../core/text/document.js';
import { addedLines } from '../../core/text/line-diff.js';

const SUBSTANTIAL = { files: 10, lines: 50 };
const GENERATED =
  /(^|\/)(dist\/|__snapshots__\/|go\.sum$|[\w-]+[.-]lock(\.\w+)?$)|\.(snap|lockb?|svg|png|jpe?g|gif|ico|pdf)$/;

/** Whether a change is large enough to need a reason. Files are read only if their number does not settle it. */
export async function isSubstantial(diff: TreeDiff, base: Snapshot, head: Snapshot): Promise<boolean> {
  const paths = [...diff.paths].filter((path) => !GENERATED.test(path) && diff.newPath(path) === undefined);
  if (paths.length >= SUBSTANTIAL.files) return true;
  const pairs = await Promise.all(paths.map((path) => Promise.all([base.read(diff.oldPath(path)), head.read(path)])));
  const changedLines = ([before, after]: (Document | undefined)[]): number =>
    (after ? addedLines(before, after).size : 0) + (before ? addedLines(after, before).size : 0);
  return sum(pairs, changedLines) >= SUBSTANTIAL.lines;
}
