// Works out what merging a branch would do to the base branch, from three trees and with no checkout.
import { diff3Merge, diffIndices } from 'node-diff3';
import { LIMITS } from '../limits.js';
import { lazy } from '../memo.js';
import { isProse } from '../paths.js';
import type { Document } from '../text/document.js';
import type { PathMatcher } from '../text/globs.js';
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
 * The base branch before and after the merge, so that they differ by what the head brings and nothing else. One side's
 * edits follow the other's rename. Where edits conflict, `after` has the head's version of the file, and `before` has
 * the version that the head was made from.
 */
export async function merge(
  sides: Sides<Snapshot>,
  isExcluded: PathMatcher,
): Promise<{ before: Snapshot; after: Snapshot }> {
  const { base, head, tip } = sides;
  if (tip === base) return { before: base, after: head };
  const [ours, theirs] = [new TreeDiff(base, head, isExcluded), new TreeDiff(base, tip, isExcluded)];
  const editedButGone = ({ modified }: TreeDiff, { tree }: Snapshot): string[] =>
    modified.filter((path) => isProse(path) && !tree.has(path));
  await ours.findEditedRenames(editedButGone(theirs, head));
  await theirs.findEditedRenames(editedButGone(ours, tip));

  const [before, after] = [new Map<string, TreeEntry | undefined>(), new Map<string, TreeEntry | undefined>()];
  const supplied = new Map<string, ContentSupplier>();
  // Removed files come last, so what a rename puts under the new name replaces the plain addition.
  for (const path of [...ours.added, ...ours.modified, ...ours.removed]) {
    const [inHead, inTip] = base.tree.entry(path)
      ? [nameIn(ours, path, tip), nameIn(theirs, path, head)]
      : [path, path];
    const [atBase, atHead, atTip] = [base.tree.entry(path), head.tree.entry(inHead), tip.tree.entry(inTip)];
    if (inHead === path && isSame(atTip, atHead)) continue;
    const name = inHead === path && atHead ? inTip : inHead;
    after.set(inTip, undefined).set(name, atHead && { ...atHead, path: name });
    if (isSame(atTip, atBase)) continue;
    if (!isPlainFile(atHead) || !isPlainFile(atTip)) {
      before.set(inTip, atBase && { ...atBase, path: inTip });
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
    before.set(inTip, { ...atTip, oid: `before:${oids}` });
    after.set(name, { ...(atHead.kind === atBase?.kind ? atTip : atHead), path: name, oid: `after:${oids}` });
    supplied.set(`before:${oids}`, async () => (await merged()).before);
    supplied.set(`after:${oids}`, async () => (await merged()).after);
  }
  return { before: tip.patched(before, supplied), after: tip.patched(after, supplied) };
}

/** The name that one side has given a file of the base, unless the `other` side has a file there. */
function nameIn(diff: TreeDiff, path: string, other: Snapshot): string {
  const renamed = diff.pairedWith(path);
  return renamed === undefined || other.tree.has(renamed) ? path : renamed;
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
