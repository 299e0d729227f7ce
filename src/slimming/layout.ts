// Lays out the lines that stay in a file, and those that go to a new place.
import { groupBy, sum, unique } from '../core/collections.js';
import { getOrSet } from '../core/memo.js';
import { folderOf, relativeTo } from '../core/paths.js';
import type { Document, TextFile } from '../core/text/document.js';
import { isForOtherProjects } from '../instructions/instruction-files.js';
import type { Cut } from './cuts.js';
import { hrefOf, type Address } from './links.js';
import type { Place } from './places.js';
import { BEFORE_ITEMS, INDEX_TITLE, isPointer, pointerLines, UPKEEP_NOTE } from './pointer.js';
import {
  BLANK_OR_DIVIDER,
  DEFINITION,
  linesIn,
  sectionsAbove,
  sectionsIn,
  toolLinesIn,
  type Passage,
  type Section,
} from './sections/outline.js';
import { spaced, textAt, type Line } from './spacing.js';

export interface PlacedCut {
  cut: Cut;
  place: Place;
  /** Where the heading on this line will be. The anchor is empty if the place lacks that heading. */
  addressOf: (line: number) => Address;
  sharesPlace: boolean;
}

/** The list of pointers ends the file, unless that still has so many characters that an agent may not get to its end. */
const MAY_BE_CUT_OFF = 28_000;
const ON_UPKEEP = /\b(update|keep|maintain)\s+(\S+\s+){0,4}this\s+`?(file|document\w*|guide|CLAUDE\.md|AGENTS\.md)/i;

export const allLinesOf = (document: Document): number[] => linesIn({ line: 1, endLine: document.lines().length });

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
  const isKeptText = (line: number): boolean => !removed.has(line) && !BLANK_OR_DIVIDER.test(textAt(document, line));
  const addedAfter = new Map<number, string[]>();
  const add = (line: number, ...texts: string[]): unknown => getOrSet(addedAfter, line, () => []).push(...texts);
  const ownTextOf = ({ heading, passages }: Section): number[] =>
    // The line under a heading may be its underline, which looks like a divider.
    [
      ...linesIn(heading).filter((line) => textAt(document, line).trim() !== ''),
      ...passages.flatMap(linesIn).filter(isKeptText),
    ];
  for (const placed of cuts.filter(({ cut }) => cut.pointer.form !== 'listed'))
    add(placed.cut.pointerAfter, ...pointerFor(placed));

  const listed = cuts.filter(({ cut }) => cut.pointer.form === 'listed');
  for (const [parent, own] of groupBy(listed, ({ cut }) => sectionsAbove(cut.section).at(-1))) {
    const items = own.flatMap(pointerFor);
    const holder = parent ?? sectionsIn(document).find(({ title }) => title === INDEX_TITLE);
    if (holder) {
      const last = ownTextOf(holder).at(-1) ?? holder.line;
      const isAfterText =
        cuts.some(({ cut }) => cut.section === holder && cut.rules.quoted > 0) ||
        holder.passages.some(({ blocks }) => blocks.some((block) => isKeptText(block.line)));
      const continuesList = holder.passages.at(-1)?.blocks.some((block) => block.listDepth === 1 && isPointer(block));
      const line = Math.max(last, ...cuts.flatMap(({ cut }) => (cut.section === holder ? cut.pointerAfter : [])));
      add(line, ...(isAfterText && !continuesList ? [BEFORE_ITEMS] : []), ...items);
    } else {
      const top = own[0].cut.section;
      const charactersLeft = sum(allLinesOf(document).filter(isKeptText), (line) => textAt(document, line).length);
      const line = charactersLeft > MAY_BE_CUT_OFF ? top.endLine : (sectionsIn(document).at(-1) ?? top).endLine;
      add(line, `${'#'.repeat(top.level)} ${INDEX_TITLE}`, ...items);
    }
  }
  const upkeep = upkeepRuleIn(document);
  if (upkeep && !removed.has(upkeep.line)) add(upkeep.endLine, UPKEEP_NOTE);

  const lines = allLinesOf(document).flatMap((line) => [
    ...(removed.has(line) ? [] : [line]),
    ...(addedAfter.get(line) ?? []),
  ]);
  return spaced([...(addedAfter.get(0) ?? []), ...lines], document);
}

/** The passage that tells agents to keep this file up to date. Taken at its word, it would bring moved sections back. */
function upkeepRuleIn(document: Document): Passage | undefined {
  if (document.text().includes(UPKEEP_NOTE)) return undefined;
  const toolLines = new Set(toolLinesIn(document));
  return sectionsIn(document)
    .flatMap(({ passages }) => passages)
    .find(({ blocks }) =>
      blocks.some(({ kind, text, line }) => kind === 'paragraph' && !toolLines.has(line) && ON_UPKEEP.test(text)),
    );
}

function shownPath({ cut: { file }, place }: PlacedCut): string {
  if (isForOtherProjects(file)) return relativeTo(file.guidedFolder, place.path);
  return file.role === 'skill' ? relativeTo(folderOf(file.path), place.path) : place.path;
}

function pointerFor(placed: PlacedCut): string[] {
  const { cut, addressOf, sharesPlace } = placed;
  const { path, anchor } = addressOf(cut.section.line);
  return pointerLines(cut.pointer, {
    path: shownPath(placed),
    href: hrefOf(cut.file.path, { path, anchor: sharesPlace ? anchor : '' }),
  });
}
