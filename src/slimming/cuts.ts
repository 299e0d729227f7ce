// The ways in which each section of a file could be shortened, with what each saves and loses.
import { groupBy, sum, unique } from '../core/collections.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { Document } from '../core/text/document.js';
import { isWithin, type LineRange } from '../core/text/line-range.js';
import type { Block } from '../core/text/markdown.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { SIZE_IN, withoutComments, type Unit } from '../instructions/loading/sent-text.js';
import { fixedLines } from './fixed.js';
import { isBinding, isListing, LOSS_OF, lossOf } from './loss.js';
import { everydayCommandLines, natureOf } from './nature.js';
import { DEFINITION, linesIn, passagesIn, reaches, sectionsIn, withSubsections } from './outline.js';
import type { Passage, Section } from './outline.js';
import { contentsOf, inert, isVague, pointerLines, type Pointed } from './pointer.js';
import { headlinesIn, rulesIn, type Force } from './rules.js';
import { mainPathsIn, subjectOf } from './subject.js';
import { headOf, isNumbered, type Nature } from './topics.js';

/** One way to shorten a section. It spans the section, or only the text above its first subsection. */
export interface Cut extends Pointed, LineRange {
  /** The lines that the new place gets, with the headings above them. */
  copied: number[];
  removed: ReadonlySet<number>;
  /** Less the pointer and the quotes. */
  saving: Record<Unit, number>;
  loss: number;
  /** Whether text leaves that every session needs. */
  isLastResort: boolean;
}

/** A passage, with the section that it stands directly under. */
interface Piece {
  passage: Passage;
  holder: Section;
  nature: Nature;
}

type About = Pick<Cut, 'file' | 'section' | 'subject' | 'nature' | 'line' | 'endLine'> & { tree: Tree };

const WORTH_A_MOVE = { lines: 5, characters: 500 };
/** The text under one heading moves whole or not at all, unless it is this long. */
const WORTH_A_SPLIT = { lines: 20, characters: 2_000 };
const LONG_OPENING = { lines: 10, characters: 700 };
const LONG_COMMANDS = { lines: 60, characters: 5_000 };
const MIN_LINES_IN_A_LISTING = 10;
/** Subsections go together if each loses at most so much for a line. */
const LOSSES_A_LINE = [0.5, 1, 2, 4, 8];
/** Stands in for the new place until that is known. */
const A_USUAL_PATH = 'docs/agents/some-topic.md';

export function cutsIn(file: InstructionFile, tree: Tree): Cut[] {
  const natures = new Map<Section | undefined, Nature>();
  const abouts = sectionsIn(file.document).map((section): About => {
    const subject = subjectOf(section, file, tree);
    const nature = natureOf(section, subject, natures.get(section.parent), file);
    if (!section.isTitle) natures.set(section, nature);
    return { file, tree, section, subject, nature, line: section.line, endLine: section.endLine };
  });
  const pieces = new Map(abouts.map((about) => [about.section, movablePieces(about)]));
  return abouts.flatMap((about) => {
    const { section } = about;
    const all = withSubsections(section).flatMap((part) => pieces.get(part) ?? []);
    const top = { ...about, endLine: section.passages.at(-1)?.endLine ?? section.line };
    return [
      ...(section.children.length > 0 || section.isTitle ? cutsOf(top, pieces.get(section) ?? []) : []),
      ...(section.isTitle ? [] : cutsOf(about, all)),
    ];
  });
}

/** A section's own passages, but for those that work only in place, the everyday commands, and the start of what every session needs. */
function movablePieces({ file: { document, role }, section, nature }: About): Piece[] {
  const commands = role === 'skill' || nature === 'scoped' ? [] : everydayCommandLines(document);
  const stays = (passage: Passage, index: number): boolean =>
    linesIn(passage).some((line) => fixedLines(document).has(line)) ||
    (commands.some((line) => isWithin(passage, line)) && !reaches([passage], LONG_COMMANDS, document)) ||
    (index === 0 && (section.isTitle || ['commands', 'overview', 'essential'].includes(nature))) ||
    (nature === 'firm' && (index === 0 || passage.blocks[0]?.listDepth === 1) && headlinesIn(passage).size === 0);
  // No pointer could say when to read text that has no heading of its own.
  const movable = section.passages.filter(
    (passage, index) =>
      !stays(passage, index) && (!section.isTitle || isOnlyListing({ passage, holder: section, nature })),
  );
  const isWhole = movable.length === section.passages.length;
  return isWhole || reaches(section.passages, WORTH_A_SPLIT, document)
    ? movable.map((passage) => ({ passage, holder: section, nature }))
    : [];
}

/** From the mildest: only the listings, more and more of the subsections, and all of it. */
function cutsOf(about: About, pieces: Piece[]): Cut[] {
  const { file, section, nature } = about;
  // The rules of one folder, procedure or skill hold only there, and its pointer is sure to be followed.
  const forces: Force[] = nature === 'scoped' || file.role === 'skill' ? ['grave'] : ['grave', 'absolute', 'firm'];
  const opening = openingOf(about);
  const detail = pieces.filter(({ passage }) => passage !== opening);
  // A session that starts on a task needs a pointer that names it.
  const onItsSubject = detail.filter((piece) => piece.nature !== 'task' || !isBinding(nature));
  const selections = [...selectionsOf(onItsSubject, section), pieces];
  return [
    cutOf(
      about,
      'listings',
      pieces.filter((piece) => piece.holder === section && isOnlyListing(piece)),
      forces,
    ),
    ...selections.filter((some) => keepsSeries(some, section)).map((some) => cutOf(about, 'rest', some, forces)),
    cutOf(
      about,
      'rest',
      detail,
      forces.filter((force) => force !== 'firm'),
      LOSS_OF.fewerQuotes,
    ),
  ].filter((cut) => cut !== undefined);
}

/** The section's own text and its subsections, those least missed first. */
function selectionsOf(pieces: Piece[], { children }: Section): Piece[][] {
  const parts = [...groupBy(pieces, ({ passage }) => children.find((child) => isWithin(child, passage.line))).values()];
  const losses = parts.map(
    (part) =>
      sum(part, ({ passage, nature }) => lossOf(passage, nature, new Set())) /
      sum(part, ({ passage }) => linesIn(passage).length),
  );
  const selections = LOSSES_A_LINE.map((most) => parts.filter((_, index) => (losses[index] ?? 0) <= most).flat());
  return [...selections, pieces].filter((one, index, list) => one.length !== list[index + 1]?.length);
}

/** Numbered subsections leave together, or else one by one, each keeping its heading. */
function keepsSeries(pieces: Piece[], { children }: Section): boolean {
  const series = children.filter(({ title }) => isNumbered(title)).flatMap(passagesIn);
  const moving = series.filter((one) => pieces.some(({ passage }) => passage === one));
  return moving.length === 0 || moving.length === series.length;
}

/** A short first paragraph tells what the section is about better than a pointer can. */
function openingOf({ section: { passages }, nature, file }: About): Passage | undefined {
  const [first, second] = passages[0]?.blocks ?? [];
  const isOpening =
    nature !== 'scoped' &&
    first?.kind === 'paragraph' &&
    first.listDepth === 0 &&
    !second &&
    !reaches([first], LONG_OPENING, file.document) &&
    !/\b(below|following)\b|[:：]\W*$/i.test(first.text);
  return isOpening ? passages[0] : undefined;
}

/** A long table, tree or sample, with at most a line that introduces it and demands nothing. */
function isOnlyListing({ passage: { blocks }, nature }: Piece): boolean {
  const listings = blocks.filter((block) => isListing(block, nature));
  const isToRun = listings.some(({ language = '' }) => /^(sh|bash|zsh|shell|console)$/.test(language));
  return (
    !isToRun &&
    sum(listings, (block) => linesIn(block).length) >= MIN_LINES_IN_A_LISTING &&
    blocks.length - listings.length <= 2 &&
    blocks.every((block) => block.listDepth === 0 && rulesIn(block).length === 0)
  );
}

/** By paragraph, the words that stay behind for it. Those from a subsection start with its title. */
function quotesOf(moving: Piece[], forces: Force[], section: Section): Map<Block, string> {
  const quotes = new Map<Block, string>();
  for (const { passage, holder, nature } of moving) {
    for (const block of passage.blocks) {
      const own = rulesIn(block).flatMap(({ force, quote }) => (forces.includes(force) && quote) || []);
      const headline = isBinding(nature) ? headlinesIn(passage).get(block) : undefined;
      const texts = unique(headline && !own[0]?.startsWith(headline) ? [headline, ...own] : own);
      const label = holder === section ? '' : `${inert(headOf(holder.title))}: `;
      if (texts.length > 0) quotes.set(block, label + texts.join(' '));
    }
  }
  return quotes;
}

/** A heading over rules stays where sessions would look for it, and so does a numbered one. */
function canBeListed({ file, section, nature }: About): boolean {
  const isTopic = !section.isTitle && (section.parent?.isTitle ?? true) && !isNumbered(section.title);
  return isTopic && file.role !== 'skill' && ['reference', 'scoped', 'subject'].includes(nature);
}

/** Undefined if it saves too little. */
function cutOf(about: About, asked: Cut['form'], pieces: Piece[], forces: Force[], surcharge = 0): Cut | undefined {
  const { file, section, nature, tree } = about;
  const { document } = file;
  const moving = new Set(pieces.map(({ passage }) => passage));
  if (!reaches([...moving], WORTH_A_MOVE, document)) return undefined;
  if (file.role === 'skill' && moving.size === sum(sectionsIn(document), ({ passages }) => passages.length))
    return undefined;
  const loses = (part: Section): boolean => passagesIn(part).some((passage) => moving.has(passage));
  const losesAll = (part: Section): boolean => loses(part) && passagesIn(part).every((passage) => moving.has(passage));
  const quoted = quotesOf(pieces, forces, section);
  const isWhole = losesAll(section);
  const form = !isWhole ? asked : quoted.size === 0 && canBeListed(about) ? 'listed' : 'rest';
  const parts = withSubsections(section).filter(loses);
  const gone = unique(
    parts.filter((part) => losesAll(part) && (part !== section || form === 'listed')).flatMap(withSubsections),
  );
  const pointed: Pointed = {
    ...about,
    form,
    isWhole,
    passages: [...moving],
    contents: contentsOf(section, moving, document),
    paths: mainPathsIn([section.heading, ...moving], file, tree),
    quotes: unique(quoted.values()),
  };
  const removed = new Set(linesOf(gone, pointed));
  const saving = savingOf(removed, pointed, document);
  if (saving.character <= 0 || (saving.line < WORTH_A_MOVE.lines && saving.character < WORTH_A_MOVE.characters))
    return undefined;

  const opening = openingOf(about);
  const isSplit = ({ passages }: Section): boolean =>
    unique(passages.flatMap((passage) => (passage === opening ? [] : moving.has(passage)))).length > 1;
  const blocks = new Set(quoted.keys());
  const loss =
    sum(pieces, (piece) =>
      lossOf(piece.passage, file.role === 'skill' && piece.nature === 'guidance' ? 'task' : piece.nature, blocks),
    ) +
    (nature === 'reference' || nature === 'scoped' ? LOSS_OF.lookup : LOSS_OF.move) +
    gone.length * LOSS_OF.subsection +
    parts.filter(isSplit).length * (form === 'listings' ? LOSS_OF.listing : LOSS_OF.split) +
    (isVague(pointed) ? LOSS_OF.vaguePointer : 0);
  return {
    ...about,
    ...pointed,
    copied: linesOf([...parts, ...gone], pointed),
    removed,
    saving,
    loss: loss + surcharge,
    isLastResort: form !== 'listings' && pieces.some((piece) => isBinding(piece.nature)),
  };
}

/** The lines of the passages that leave, and of the headings of `headed`. */
function linesOf(headed: Section[], { file: { document }, section, passages }: Pointed): number[] {
  const inCode = new Set(
    passages.flatMap(({ blocks }) => blocks.filter(({ kind }) => kind === 'code')).flatMap(linesIn),
  );
  // A divider after the section belongs to the file's layout, and the definition of a link serves the whole file.
  return unique([...headed.map(({ heading }) => heading), ...passages].flatMap(linesIn))
    .filter((line) => line <= section.endLine)
    .filter((line) => inCode.has(line) || !DEFINITION.test(document.lines()[line - 1] ?? ''))
    .sort((a, b) => a - b);
}

function savingOf(removed: ReadonlySet<number>, pointed: Pointed, document: Document): Record<Unit, number> {
  const { section, form, isWhole } = pointed;
  const added = [...pointerLines(pointed, A_USUAL_PATH, A_USUAL_PATH), ...(isWhole ? [] : [''])];
  const sent = withoutComments(document).lines.filter(({ number }) => removed.has(number));
  const saved = (unit: Unit): number =>
    sum(sent, ({ text }) => SIZE_IN[unit](text)) - sum(added, (text) => SIZE_IN[unit](text));
  // A section that is listed takes the blank line after it along, or the divider with its blank lines.
  const gap = /^-{3,}$/.test(document.lines()[section.endLine + 1] ?? '') ? 3 : 1;
  return {
    line: saved('line') + (form === 'listed' ? gap : 0),
    character: saved('character'),
    byte: saved('byte'),
    token: saved('token'),
  };
}
