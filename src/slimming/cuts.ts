// The ways in which each section of a file could be shortened, with what each saves and loses.
import { groupBy, sum, unique } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { Document } from '../core/text/document.js';
import { isWithin, type LineRange } from '../core/text/line-range.js';
import type { Block } from '../core/text/markdown.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { SIZE_IN, withoutComments, type Unit } from '../instructions/loading/sent-text.js';
import { everydayCommandLines } from './commands.js';
import { fixedLines } from './fixed.js';
import { isListing, LOSS_OF, lossOf } from './loss.js';
import { isBinding, natureOf } from './nature.js';
import { charactersIn, DEFINITION, linesIn, passagesIn, reaches, sectionsIn, withSubsections } from './outline.js';
import type { Passage, Section } from './outline.js';
import { ON_ITS_TOPICS, pointerLines, type Pointed, type Trigger } from './pointer.js';
import { quoteOf, rulesIn, wholeQuoteOf, type Force } from './rules.js';
import { subjectOf } from './subject.js';
import { IN_AN_OUTLINE, isNumbered } from './topics.js';
import { isSurer, onEveryChange, triggerOf, type Described } from './triggers.js';

interface About extends Described {
  trigger: Trigger;
  above: About | undefined;
}

/** One way to shorten a section. It spans the section, or only the text above its first subsection. */
export interface Cut extends About, Pointed, LineRange {
  /** The lines that the new place gets, with the headings above them. */
  copied: number[];
  removed: ReadonlySet<number>;
  /** Less the pointers and the quotes. */
  saving: Record<Unit, number>;
  loss: number;
  /** Whether text leaves that every session needs. */
  isLastResort: boolean;
}

/** A passage, with the section that it stands directly under. */
interface Piece extends About {
  passage: Passage;
}

const WORTH_A_MOVE = { lines: 5, characters: 500 };
const WORTH_A_LOOKUP = { lines: 12, characters: 800 };
/** The text under one heading moves whole or not at all, unless it is this long. */
const WORTH_A_SPLIT = { lines: 20, characters: 2_000 };
const LONG_OPENING = { lines: 10, characters: 700 };
const LONG_PASSAGE = { lines: 60, characters: 5_000 };
const MIN_LINES_IN = { sample: 3, listing: 8 };
const MAX_SHARE_OF_RULES_IN_BULK = 0.2;
/** Past this share, a move would only lay the same words out on fewer lines. */
const MAX_SHARE_QUOTED = 0.6;
/** A longer list of rules, each out of its context, is no help. */
const MAX_PLAIN_QUOTES = 15;
/** Subsections go together if each loses at most so much for a line. */
const LOSSES_A_LINE = [0.4, 0.7, 1, 1.5, 2, 3, 4, 6, 9];
/** Stands in for the new place until that is known. */
const A_USUAL_LINK = { path: 'docs/agents/some-topic.md', href: 'docs/agents/some-topic.md#some-title' };

export function cutsIn(file: InstructionFile, tree: Tree): Cut[] {
  const abouts = new Map<Section | undefined, About>();
  for (const section of sectionsIn(file.document)) {
    const above = section.parent?.isTitle ? undefined : abouts.get(section.parent);
    const subject = subjectOf(section, file, tree);
    const described = { file, tree, section, subject, nature: natureOf(section, subject, above?.nature, file) };
    const own = triggerOf(described);
    const inherits = above && isSurer(above.trigger, own) && !isBinding(described.nature);
    abouts.set(section, { ...described, above, trigger: inherits ? above.trigger : own });
  }
  const pieces = new Map([...abouts.values()].map((about) => [about.section, movablePieces(about)]));
  return [...abouts.values()].flatMap((about) => {
    const { section } = about;
    const all = withSubsections(section).flatMap((part) => pieces.get(part) ?? []);
    const own = pieces.get(section) ?? [];
    const topLine = section.passages.at(-1)?.endLine ?? section.line;
    return [
      cutOf(about, topLine, 'listings', own.filter(isBulk), 'firm'),
      // No pointer could say when to read prose that has no heading of its own.
      ...(section.isTitle || section.children.length === 0 ? [] : cutsOf(about, topLine, own)),
      ...(section.isTitle ? [] : cutsOf(about, section.endLine, all)),
    ].filter((cut) => cut !== undefined);
  });
}

/** A section's own passages, but for those that work only in place, and the start of what every session needs. */
function movablePieces(about: About): Piece[] {
  const { file, section, nature, above } = about;
  const { document } = file;
  const commands = nature === 'reference' || nature === 'scoped' ? [] : everydayCommandLines(file);
  const isOwnTopic = !above || above.nature === 'essential' || above.nature === 'firm';
  const isNeeded = (passage: Passage, index: number): boolean =>
    commands.some((line) => isWithin(passage, line)) ||
    (index === 0 && (nature === 'firm' || (isOwnTopic && ['overview', 'essential'].includes(nature)))) ||
    (nature === 'firm' && passage.blocks[0]?.listDepth === 1);
  const movable = section.passages.filter(
    (passage, index) =>
      !linesIn(passage).some((line) => fixedLines(document).has(line)) &&
      (!isNeeded(passage, index) || (nature !== 'firm' && reaches([passage], LONG_PASSAGE, document))),
  );
  const isWhole = movable.length === section.passages.length;
  return isWhole || reaches(section.passages, WORTH_A_SPLIT, document)
    ? movable.map((passage) => ({ ...about, passage }))
    : [];
}

/** More and more of the subsections, and then all of it. Each with all its rules repeated, or only the firmer ones. */
function cutsOf(about: About, endLine: number, pieces: Piece[]): (Cut | undefined)[] {
  const { file, section, nature } = about;
  const opening = openingOf(about);
  const detail = pieces.filter(({ passage }) => passage !== opening);
  const selections = [...selectionsOf(detail, section), ...(opening && !hasRules(opening) ? [pieces] : [])];
  // The rules of one folder, procedure or skill hold only there, and its pointer is sure to be followed.
  const forces: Force[] = nature === 'scoped' || file.role === 'skill' ? ['grave'] : ['plain', 'firm', 'absolute'];
  return selections
    .filter((some) => keepsSeries(some, section))
    .flatMap((some) => forces.map((least) => cutOf(about, endLine, 'rest', some, least)));
}

/** The section's own text and its subsections, those least missed first. */
function selectionsOf(pieces: Piece[], { children }: Section): Piece[][] {
  const parts = [...groupBy(pieces, ({ passage }) => children.find((child) => isWithin(child, passage.line))).values()];
  const losses = parts.map(
    (part) =>
      sum(part, ({ passage, nature, trigger }) => sum(passage.blocks, (block) => lossOf(block, nature, trigger))) /
      sum(part, ({ passage }) => linesIn(passage).length),
  );
  const selections = LOSSES_A_LINE.map((most) => parts.filter((_, index) => (losses[index] ?? 0) <= most).flat());
  return [...selections, pieces].filter((one, index, list) => one.length !== list[index + 1]?.length);
}

/** Numbered subsections leave together, or else one by one, each keeping its heading. */
function keepsSeries(pieces: Piece[], { children }: Section): boolean {
  const series = children.filter(({ title }) => isNumbered(title) && !IN_AN_OUTLINE.test(title)).flatMap(passagesIn);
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
    !/\b(below|following|follows|this order)\b|[:：]\W*$/i.test(first.text);
  return isOpening ? passages[0] : undefined;
}

const hasRules = ({ blocks }: Passage): boolean => blocks.some((block) => rulesIn(block).length > 0);

/** A sample, or a long table or list of facts, with at most a line that introduces it. */
function isBulk({ passage, nature }: Piece): boolean {
  const { blocks } = passage;
  const listsFacts = nature === 'reference' || nature === 'subject';
  const bulk = blocks.filter((block) => (block.listDepth > 0 ? listsFacts : isListing(block, nature)));
  const ruled = blocks.filter((block) => rulesIn(block).length > 0);
  const isToRun = bulk.some(({ language = '' }) => /^(sh|bash|zsh|shell|console)$/.test(language));
  return (
    !isToRun &&
    ruled.every((block) => bulk.includes(block)) &&
    ruled.length <= bulk.length * MAX_SHARE_OF_RULES_IN_BULK &&
    sum(bulk, (block) => linesIn(block).length) >=
      MIN_LINES_IN[bulk.every(({ kind }) => kind === 'code') ? 'sample' : 'listing'] &&
    blocks.length - bulk.length <= 2
  );
}

/** The words of a block that stay behind for it. Orders in a text that mostly describes are seldom rules, unless firm. */
function quoteFor(block: Block, { nature }: Piece, least: Force): string | undefined {
  if (least !== 'plain') return quoteOf(block, least);
  if (isBinding(nature)) return wholeQuoteOf(block) ?? quoteOf(block, least);
  return quoteOf(block, nature === 'guidance' ? least : 'firm');
}

/** The section whose pointer leads to a piece. A subsection has its own if it has rules, and tells better when they apply. */
function leadFor(piece: Piece, top: About, ruled: ReadonlySet<Section>): About {
  const leadOf = (about: About): About => {
    if (about.section === top.section || !about.above) return top;
    const lead = leadOf(about.above);
    const isRuled = withSubsections(about.section).some((part) => ruled.has(part));
    const isVague = lead.trigger.sureness === 'vague';
    const isBetter = about.trigger.sureness === 'task' ? isVague || isRuled : isVague && isRuled;
    return isBetter && isSurer(about.trigger, lead.trigger) ? about : lead;
  };
  return leadOf(piece);
}

/** A heading over rules stays where sessions would look for it, and so does a numbered one. */
function canBeListed({ file, section, nature, above }: About): boolean {
  return !above && !isNumbered(section.title) && file.role !== 'skill' && !isBinding(nature);
}

/** Undefined if it saves too little. `least` is the force from which rules are repeated. */
function cutOf(about: About, endLine: number, asked: Cut['form'], pieces: Piece[], least: Force): Cut | undefined {
  const { file, section } = about;
  const { document } = file;
  const passages = pieces.map(({ passage }) => passage);
  const moving = new Set(passages);
  if (!reaches(passages, asked === 'listings' ? WORTH_A_LOOKUP : WORTH_A_MOVE, document)) return undefined;
  if (file.role === 'skill' && moving.size === sum(sectionsIn(document), (one) => one.passages.length))
    return undefined;

  const ruled = new Set(pieces.flatMap((piece) => (hasRules(piece.passage) ? piece.section : [])));
  const byLead = groupBy(pieces, (piece) => leadFor(piece, about, ruled).section);
  const blocks = pieces.flatMap((piece) =>
    piece.passage.blocks.map((block) => ({ block, piece, quote: quoteFor(block, piece, least) })),
  );
  const quotes = blocks.flatMap(({ piece, quote }) => (quote ? { holder: piece.section, text: quote } : []));
  if (sum(quotes, ({ text }) => text.length) > charactersIn(passages, document) * MAX_SHARE_QUOTED) return undefined;
  if (least === 'plain' && quotes.length > MAX_PLAIN_QUOTES) return undefined;

  const loses = (part: Section): boolean => passagesIn(part).some((passage) => moving.has(passage));
  const losesAll = (part: Section): boolean => loses(part) && passagesIn(part).every((passage) => moving.has(passage));
  const isWhole = losesAll(section);
  const form = !isWhole ? asked : quotes.length === 0 && canBeListed(about) ? 'listed' : 'rest';
  const parts = withSubsections(section).filter(loses);
  const gone = unique(
    parts.filter((part) => losesAll(part) && (part !== section || form === 'listed')).flatMap(withSubsections),
  );
  const pointers = [...byLead].map(([lead, own]) => {
    const { trigger } = leadFor(own[0], about, ruled);
    const binds = trigger.when === ON_ITS_TOPICS && own.some(({ nature }) => isBinding(nature));
    return {
      section: lead,
      trigger: binds ? onEveryChange(file) : trigger,
      passages: own.map(({ passage }) => passage),
    };
  });
  const pointed: Pointed = { section, form, isWhole, pointers, quotes };
  const removed = new Set(linesOf(gone, passages, about));
  const saving = savingOf(removed, pointed, document);
  if (saving.character <= 0 || (saving.line < WORTH_A_MOVE.lines && saving.character < WORTH_A_MOVE.characters))
    return undefined;

  const opening = openingOf(about);
  const isSplit = (part: Section): boolean =>
    unique(part.passages.flatMap((passage) => (passage === opening ? [] : moving.has(passage)))).length > 1;
  const isInParts = passagesIn(section).some((passage) => passage !== opening && !moving.has(passage));
  const loss =
    sum(blocks, ({ block, piece, quote }) => lossOf(block, piece.nature, leadFor(piece, about, ruled).trigger, quote)) +
    LOSS_OF.move +
    (about.above && form !== 'listings' ? LOSS_OF.subsection : 0) +
    (isInParts ? LOSS_OF.part : 0) +
    parts.filter(isSplit).length * (form === 'listings' ? LOSS_OF.listing : LOSS_OF.split) +
    (form !== 'listings' && byLead.has(section) && about.trigger.sureness === 'vague' ? LOSS_OF.vaguePointer : 0);
  return {
    ...about,
    ...pointed,
    line: section.line,
    endLine,
    copied: linesOf([...parts, ...gone], passages, about),
    removed,
    saving,
    loss,
    isLastResort: blocks.some(
      ({ block, piece, quote }) =>
        piece.nature === 'commands' || (isBinding(piece.nature) && block.kind !== 'code' && !quote),
    ),
  };
}

/** The lines of the passages that leave, and of the headings of `headed`. */
function linesOf(headed: Section[], passages: Passage[], { file: { document }, section }: About): number[] {
  const inCode = new Set(
    passages.flatMap(({ blocks }) => blocks.filter(({ kind }) => kind === 'code')).flatMap(linesIn),
  );
  // A divider after the section belongs to the file's layout, and the definition of a link serves the whole file.
  return unique([...headed.map(({ heading }) => heading), ...passages].flatMap(linesIn))
    .filter((line) => line <= section.endLine)
    .filter((line) => inCode.has(line) || !DEFINITION.test(document.lines()[line - 1] ?? ''))
    .sort((a, b) => a - b);
}

/** Of the lines that an agent is sent. */
const sizesByLine = memo((document: Document) => {
  const sizeOf = (text: string): Record<Unit, number> => ({
    line: 1,
    character: SIZE_IN.character(text),
    byte: SIZE_IN.byte(text),
    token: SIZE_IN.token(text),
  });
  return new Map(withoutComments(document).lines.map(({ number, text }) => [number, sizeOf(text)]));
});

function savingOf(removed: ReadonlySet<number>, pointed: Pointed, document: Document): Record<Unit, number> {
  const { section, form, isWhole } = pointed;
  const added = [...pointerLines(pointed, () => A_USUAL_LINK), ...(isWhole ? [] : [''])];
  const sent = [...removed].flatMap((line) => sizesByLine(document).get(line) ?? []);
  const saved = (unit: Unit): number => sum(sent, (size) => size[unit]) - sum(added, (text) => SIZE_IN[unit](text));
  // A section that is listed takes the blank line after it along, or the divider with its blank lines.
  const gap = /^-{3,}$/.test(document.lines()[section.endLine + 1] ?? '') ? 3 : 1;
  return {
    line: saved('line') + (form === 'listed' ? gap : 0),
    character: saved('character'),
    byte: saved('byte'),
    token: saved('token'),
  };
}
