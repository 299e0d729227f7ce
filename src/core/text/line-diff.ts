// Compares two documents by their sets of lines, whatever the order or indentation.
import { sum } from '../collections.js';
import { memo } from '../memo.js';
import type { Document } from './document.js';

export const lineSetOf = memo((document: Document) => new Set(document.lines().map((line) => line.trim())));

/** The share of the characters of `part`, from 0 to 1, that are on lines which `whole` has too. */
export function textShare(part: Document, whole: Document): number {
  const lines = [...lineSetOf(part)];
  const length = (subset: string[]): number => sum(subset, (line) => line.length);
  return length(lines.filter((line) => lineSetOf(whole).has(line))) / Math.max(length(lines), 1);
}

/** The numbers of the lines with text that `before` lacks. A moved or re-indented line is not new. */
export function addedLines(before: Document | undefined, after: Document): Set<number> {
  if (before === after) return new Set();
  const old = before ? lineSetOf(before) : new Set<string>();
  return new Set(after.lines().flatMap((line, index) => (line.trim() === '' || old.has(line.trim()) ? [] : index + 1)));
}
