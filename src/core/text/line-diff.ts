// Compares two documents by their sets of lines, whatever the order or indentation.
import { getOrSet, memo } from '../memo.js';
import type { Document } from './document.js';
import { ignoreCommentsIn } from './ignore-comments.js';
import { isWithin } from './line-range.js';

const lineSetOf = memo((document: Document) => new Set(document.lines().map((line) => line.trim())));
/** Kept, since each of a file's findings asks about the same two versions. */
const comparisonsOf = memo((_after: Document) => new Map<Document | undefined, ReadonlySet<number>>());

/** The numbers of the lines with text that `before` lacks. A moved or re-indented line is not new, and an ignore comment is no text. */
export function addedLines(before: Document | undefined, after: Document): ReadonlySet<number> {
  return before === after ? new Set() : getOrSet(comparisonsOf(after), before, () => compare(before, after));
}

function compare(before: Document | undefined, after: Document): Set<number> {
  const old = before ? lineSetOf(before) : new Set<string>();
  const added = after.lines().flatMap((line, index) => (line.trim() === '' || old.has(line.trim()) ? [] : index + 1));
  return new Set(added.filter((line) => !ignoreCommentsIn(after).some((comment) => isWithin(comment, line))));
}
