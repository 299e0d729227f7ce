// Lays out the lines that stay in a file, and those that go to a new place.
import { sum, unique } from '../core/collections.js';
import { getOrSet } from '../core/memo.js';
import { folderOf, relativeTo } from '../core/paths.js';
import type { Document, TextFile } from '../core/text/document.js';
import type { Cut } from './cuts.js';
import { hrefOf, type Address } from './links.js';
import { BLANK_OR_DIVIDER, DEFINITION, linesIn, LIST_ITEM, sectionsAbove, sectionsIn } from './outline.js';
import type { Place } from './places.js';
import { INDEX_TITLE, pointerLines } from './pointer.js';

/** A line of the old file, by its number, or a new one. */
export type Line = number | string;

export interface PlacedCut {
  cut: Cut;
  place: Place;
  /** Where the heading on this line will be. The anchor is empty if the place lacks that heading. */
  addressOf: (line: number) => Address;
  sharesPlace: boolean;
}

/** The list of pointers ends the file, unless that still has so many characters that an agent may not get to its end. */
const MAY_BE_CUT_OFF = 28_000;

export const allLinesOf = (document: Document): number[] => linesIn({ line: 1, endLine: document.lines().length });

const textAt = (document: Document, line: Line | undefined): string =>
  (typeof line === 'number' ? document.lines()[line - 1] : line) ?? '';

/** The moved lines, under the headings that they stood under, and the definitions of the links that they use. */
export function linesAt({ kind }: Place, cuts: Cut[], document: Document): Line[] {
  const above = kind === 'page' ? cuts.flatMap(({ section }) => sectionsAbove(section)) : [];
  const numbers = unique([
    ...above.flatMap(({ heading }) => linesIn(heading)),
    ...cuts.flatMap(({ copied }) => copied),
  ]).sort((a, b) => a - b);
  const text = numbers.map((line) => textAt(document, line).toLowerCase()).join('\n');
  const definitions = allLinesOf(document).filter((line) => {
    const label = DEFINITION.exec(textAt(document, line))?.[1];
    return label !== undefined && !numbers.includes(line) && text.includes(label.toLowerCase());
  });
  return [...spaced(numbers, document), ...(definitions.length > 0 ? ['', ...definitions] : [])];
}

/** What is left of a file, with its pointers. */
export function linesLeft({ document }: TextFile, cuts: PlacedCut[]): Line[] {
  const removed = new Set(cuts.flatMap(({ cut }) => [...cut.removed]));
  const isKeptText = (line: number): boolean => !removed.has(line) && textAt(document, line).trim() !== '';
  const addedAfter = new Map<number, string[]>();
  const add = (line: number, ...texts: string[]): unknown => getOrSet(addedAfter, line, () => []).push(...texts);
  for (const placed of cuts.filter(({ cut }) => cut.form !== 'listed')) {
    const { section, pointers } = placed.cut;
    const passages = pointers.flatMap((pointer) => pointer.passages);
    const own = linesIn({
      line: section.line,
      endLine: section.children[0] ? section.children[0].line - 1 : section.endLine,
    }).filter(isKeptText);
    // Text that grew back under a pointer may go to the page that it leads to.
    const isThere = own.some((line) => textAt(document, line).includes(`[${shownPath(placed)}](`));
    const gap = section.passages.find((passage) => passages.includes(passage))?.line;
    add(gap ?? own.at(-1) ?? section.line, ...pointerFor(placed).slice(Number(isThere)));
  }

  const listed = cuts.filter(({ cut }) => cut.form === 'listed');
  const index = sectionsIn(document).find(({ title }) => title === INDEX_TITLE);
  if (index) add(index.endLine, ...listed.flatMap(pointerFor));
  else if (listed[0]) {
    const top = listed[0].cut.section;
    const charactersLeft = sum(allLinesOf(document).filter(isKeptText), (line) => textAt(document, line).length);
    const line = charactersLeft > MAY_BE_CUT_OFF ? top.endLine : document.lines().length;
    add(line, `${'#'.repeat(top.level)} ${INDEX_TITLE}`, ...listed.flatMap(pointerFor));
  }
  const lines = allLinesOf(document).flatMap((line) => [
    ...(removed.has(line) ? [] : [line]),
    ...(addedAfter.get(line) ?? []),
  ]);
  return spaced(lines, document);
}

function shownPath({ cut: { file }, place }: PlacedCut): string {
  return file.role === 'skill' ? relativeTo(folderOf(file.path), place.path) : place.path;
}

function pointerFor(placed: PlacedCut): string[] {
  const { cut, addressOf, sharesPlace } = placed;
  return pointerLines(cut, (section) => {
    const { path, anchor } = addressOf(section.line);
    const isAll = !sharesPlace && section === cut.section;
    return { path: shownPath(placed), href: hrefOf(cut.file.path, { path, anchor: isAll ? '' : anchor }) };
  });
}

/** Leaves one blank line, or one divider, wherever text was taken out or put in. The items of a list stay together. */
function spaced(lines: Line[], document: Document): Line[] {
  const result: Line[] = [];
  let isAtSeam = false;
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1];
    isAtSeam ||= typeof line === 'string' || (previous !== undefined && previous !== line - 1);
    const [text, last] = [textAt(document, line), textAt(document, result.at(-1))];
    const isAfterBlank = last.trim() === '';
    if (isAtSeam && BLANK_OR_DIVIDER.test(text)) {
      const repeats = text.trim() === '' || text === textAt(document, result.at(-2));
      if (isAfterBlank && repeats) continue;
    }
    const continuesList = LIST_ITEM.test(text) && (LIST_ITEM.test(last) || /^\s/.test(last));
    if (isAtSeam && text.trim() !== '' && !isAfterBlank && !continuesList) result.push('');
    result.push(line);
    isAtSeam &&= text.trim() === '';
  }
  while (result.length > 0 && textAt(document, result.at(-1)).trim() === '') result.pop();
  return result;
}
