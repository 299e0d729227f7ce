// Works out what merging a branch would do to the base branch, from three trees and with no checkout.
import { diff3Merge, diffIndices } from 'node-diff3';
import { LIMITS } from '../limits.js';
import { lazy } from '../memo.js';
import type { Document } from '../text/document.js';
import type { ContentSupplier } from './blobs.js';
import type { Snapshot } from './snapshot.js';
import { TreeDiff } from './tree-diff.js';
import { isPlainFile, type TreeEntry } from './tree.js';

/** A stacked branch may have reworded some of what its parent wrote. */
const STACKED_SHARE = 0.75;

/** `base` is where the two branches parted, `head` is the branch to merge, and `tip` is the branch to merge it into. */
interface Sides<Side> {
  base: Side;
  head: Side;
  tip: Side;
}

/**
 * The base branch before and after the merge, so that they differ by what the head brings and nothing else. Where edits
 * conflict, `after` has the head's version of the file, and `before` has the version that the head was made from.
 */
export function merge({ base, head, tip }: Sides<Snapshot>): { before: Snapshot; after: Snapshot } {
  if (tip === base) return { before: base, after: head };
  const [before, after] = [new Map<string, TreeEntry | undefined>(), new Map<string, TreeEntry | undefined>()];
  const supplied = new Map<string, ContentSupplier>();
  for (const path of new TreeDiff(base, head).paths) {
    const [atBase, atHead, atTip] = [base, head, tip].map(({ tree }) => tree.entry(path));
    if (isSame(atTip, atHead)) continue;
    after.set(path, atHead);
    if (isSame(atTip, atBase)) continue;
    if (!isPlainFile(atHead) || !isPlainFile(atTip)) {
      before.set(path, atBase);
      continue;
    }
    // Most files that both sides edit are code, which no check reads. So each is merged only if it is opened.
    const merged = lazy(async () => {
      const [baseText, headText, tipText] = await Promise.all([
        atBase ? base.documentAt(atBase) : Promise.resolve(undefined),
        head.documentAt(atHead),
        tip.documentAt(atTip),
      ]);
      return mergeFile(baseText, headText, tipText);
    });
    const oids = [atBase?.oid, atHead.oid, atTip.oid].join('+');
    before.set(path, { ...atTip, oid: `before:${oids}` });
    after.set(path, { ...(atHead.kind === atBase?.kind ? atTip : atHead), oid: `after:${oids}` });
    supplied.set(`before:${oids}`, async () => (await merged()).before);
    supplied.set(`after:${oids}`, async () => (await merged()).after);
  }
  return { before: tip.patched(before, supplied), after: tip.patched(after, supplied) };
}

function isSame(entry: TreeEntry | undefined, other: TreeEntry | undefined): boolean {
  return entry?.oid === other?.oid && entry?.kind === other?.kind;
}

function mergeFile(
  base: Document | undefined,
  head: Document,
  tip: Document,
): Record<'before' | 'after', Buffer | number> {
  const merged = base && mergeLines({ base, head, tip });
  if (merged) return { before: tip.content, after: merged };
  const before = hasEditsOfTip(base, head, tip) ? tip.content : withSharedEdits(base, head, tip);
  return { before, after: head.content };
}

/** A stacked branch holds its parent's edits, which the tip has too once the parent is squashed. They are not its own. */
function hasEditsOfTip(base: Document | undefined, head: Document, tip: Document): boolean {
  const [inBase, inHead, inTip] = [new Set(base?.lines()), new Set(head.lines()), new Set(tip.lines())];
  const edited = [...inBase, ...inTip].filter((line) => inBase.has(line) !== inTip.has(line));
  return edited.filter((line) => inHead.has(line) === inTip.has(line)).length >= edited.length * STACKED_SHARE;
}

/** The base's version with the lines that both sides added, as when the tip has moved on since a parent's squash. */
function withSharedEdits(base: Document | undefined, head: Document, tip: Document): Buffer | number {
  const [old, inBase, inTip] = [base?.lines() ?? [], new Set(base?.lines()), new Set(tip.lines())];
  const isShared = (line: string): boolean => /\w/.test(line) && inTip.has(line) && !inBase.has(line);
  if (![base ?? head, head, tip].every(canMerge) || !head.lines().some(isShared))
    return base?.content ?? Buffer.alloc(0);
  let lines = [...old];
  for (const { buffer1, buffer1Content, buffer2Content } of diffIndices([...old], [...head.lines()]).reverse()) {
    if (!buffer2Content.some(isShared)) continue;
    const [start, length] = buffer1;
    const kept = [...buffer1Content, ...buffer2Content].filter((line) => inTip.has(line));
    lines = [...lines.slice(0, start), ...kept, ...lines.slice(start + length)];
  }
  return joined(lines, head);
}

const canMerge = (side: Document): boolean => !side.problem && side.lines().length <= LIMITS.mergedLines;

function joined(lines: readonly string[], like: Document): Buffer {
  const lineEnd = like.bytes.includes('\r\n') ? '\r\n' : '\n';
  return Buffer.from(lines.map((line) => line + lineEnd).join(''));
}

/** Undefined if the edits conflict, or if a version is not text of a size that can be merged quickly. */
function mergeLines({ base, head, tip }: Sides<Document>): Buffer | undefined {
  if (![base, head, tip].every(canMerge)) return undefined;
  const regions = diff3Merge(head.lines(), base.lines(), tip.lines());
  if (regions.some((region) => region.conflict)) return undefined;
  return joined(
    regions.flatMap((region) => region.ok ?? []),
    head,
  );
}
