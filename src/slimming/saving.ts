// What a cut saves, in each unit that a budget may have.
import { sum } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { Document } from '../core/text/document.js';
import { SIZE_IN, withoutComments, type Unit } from '../instructions/loading/sent-text.js';
import { pointerLines, type Pointer } from './pointer.js';
import { BLANK_OR_DIVIDER, linesIn } from './sections/outline.js';
import { spaced } from './spacing.js';

/** Stands in for the new place until that is known. */
const A_USUAL_LINK = { path: 'docs/agents/some-topic.md', href: 'docs/agents/some-topic.md#some-title' };

const sizeOf = (text: string): Record<Unit, number> => ({
  line: 1,
  character: SIZE_IN.character(text),
  byte: SIZE_IN.byte(text),
  token: SIZE_IN.token(text),
});

/** Of the lines that an agent is sent. */
const sizesByLine = memo(
  (document: Document) => new Map(withoutComments(document).lines.map(({ number, text }) => [number, sizeOf(text)])),
);

export function savingOf(
  { removed, pointer, pointerAfter }: { removed: ReadonlySet<number>; pointer: Pointer; pointerAfter: number },
  document: Document,
): Record<Unit, number> {
  const isBlank = (line: number): boolean => BLANK_OR_DIVIDER.test(document.lines()[line - 1] ?? 'end');
  // From the text before the cut to the text after it, since the blank lines between them change too.
  const numbers = [pointerAfter + 1, ...removed].sort((a, b) => a - b);
  let [line, endLine] = [(numbers[0] ?? 1) - 1, (numbers.at(-1) ?? 0) + 1];
  while (isBlank(line)) line -= 1;
  while (isBlank(endLine)) endLine += 1;
  const before = linesIn({ line: Math.max(line, 1), endLine: Math.min(endLine, document.lines().length) });
  const added = pointerLines(pointer, A_USUAL_LINK);
  const left = before.flatMap((one) => [
    ...(removed.has(one) ? [] : [one]),
    ...(one === pointerAfter && pointer.form !== 'listed' ? added : []),
  ]);
  const after = [...spaced(left, document), ...(pointer.form === 'listed' ? added : [])];
  const sizesOf = (lines: (number | string)[]): Record<Unit, number>[] =>
    lines.flatMap((one) => (typeof one === 'string' ? sizeOf(one) : (sizesByLine(document).get(one) ?? [])));
  const [was, is] = [sizesOf(before), sizesOf(after)];
  const saved = (unit: Unit): number => sum(was, (size) => size[unit]) - sum(is, (size) => size[unit]);
  return { line: saved('line'), character: saved('character'), byte: saved('byte'), token: saved('token') };
}
