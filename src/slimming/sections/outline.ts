// Cuts a file into sections, and each section's own text into passages: the smallest pieces that make sense alone.
import { groupBy, sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { Document } from '../../core/text/document.js';
import { isWithin, type LineRange } from '../../core/text/line-range.js';
import { plainText, type Block } from '../../core/text/markdown.js';
import { toolSectionsIn } from '../../instructions/tool-sections.js';

/** A list, or a paragraph with all that it introduces. It takes in the blank lines after it. */
export interface Passage extends LineRange {
  blocks: Block[];
}

/** A heading with all below it, down to the last line of text. */
export interface Section extends LineRange {
  /** Without markup, but for backticks. */
  title: string;
  level: number;
  /** Whether it is the file's title, and so no topic. */
  isTitle: boolean;
  /** The heading and the blank lines after it. */
  heading: LineRange;
  /** The text above the first subsection. */
  passages: Passage[];
  parent: Section | undefined;
  children: Section[];
}

export const LIST_ITEM = /^ {0,3}([-*+]|\d{1,9}[.)])\s/;
export const NUMBERED_ITEM = /^ {0,3}\d{1,9}[.)]\s/;
const DIVIDER = /^ {0,3}(-{3,}|\*{3,}|_{3,})\s*$/;
export const BLANK_OR_DIVIDER = new RegExp(String.raw`^\s*$|${DIVIDER.source}`);
/** `[label]: target`, or a footnote. */
export const DEFINITION = /^ {0,3}(\[[^\]]{1,200}\]):\s/;
export const LEANS_ON_TEXT_ABOVE =
  /^\W*(this|that|these|those|it|they|so|then|otherwise|instead|both|either|for example|why|reason|if (any|all|none|both|either) (are|is)|if (so|not))\b/i;
export const ENDS_IN_A_COLON = /[:：]\W*$/;
/** What introduces a good example or a bad one. */
export const HALF_OF_A_PAIR = /[✅❌]|\b(good|bad|wrong|(in)?correct)\b/i;
const NAMES_THE_FILE = /^\W*(agents|claude|gemini)\.md\b/i;
const LABEL_ALONE = /^(\S+( \S+){0,3}:|\*\*[^*]{1,60}\*\*:?)$/;
const FENCE = /^[\s>]*(```|~~~)/;
const ANNOUNCES = /\b(below|following|follows|like (this|so)|this order|these)\b/i;
const INTRODUCES = /[:：?][*_]*$|^\*\*[^*]+\*\*$/;
const MAX_LINES_IN_A_FOOTER = 8;
/** From this many lines on, one item that has to stay does not hold the others in place. */
const A_LONG_LIST = 60;

export function linesIn({ line, endLine }: LineRange): number[] {
  return Array.from({ length: Math.max(endLine - line + 1, 0) }, (_, index) => line + index);
}

/** An amount of text. Either figure is enough to reach it. */
export interface Size {
  lines: number;
  characters: number;
}

export function charactersIn(ranges: LineRange[], document: Document): number {
  return sum(ranges.flatMap(linesIn), (line) => (document.lines()[line - 1]?.length ?? 0) + 1);
}

export function reaches(ranges: LineRange[], { lines, characters }: Size, document: Document): boolean {
  return ranges.flatMap(linesIn).length >= lines || charactersIn(ranges, document) >= characters;
}

export function topSectionsIn(document: Document): Section[] {
  return sectionsIn(document).filter((section) => !section.isTitle && sectionsAbove(section).length === 0);
}

export function withSubsections(section: Section): Section[] {
  return [section, ...section.children.flatMap(withSubsections)];
}

/** The sections that hold this one, the outermost first. The file's title is not among them. */
export function sectionsAbove({ parent }: Section): Section[] {
  return parent && !parent.isTitle ? [...sectionsAbove(parent), parent] : [];
}

export const passagesIn = (section: Section): Passage[] => withSubsections(section).flatMap(({ passages }) => passages);

export const blocksIn = (section: Section): Block[] => passagesIn(section).flatMap(({ blocks }) => blocks);

/** The lines between a tool's opening and closing comments. */
export function toolLinesIn(document: Document): number[] {
  return toolSectionsIn(document).flatMap((section) => (section.isClosed ? linesIn(section) : []));
}

/** A few closing lines after a divider are about the whole file, unless dividers part the entries of its last section. */
function linesAboveFooter(document: Document): readonly string[] {
  const lines = document.lines();
  const blocks = document.blocks();
  const last = blocks.findLast(({ kind }) => kind === 'heading');
  const isDivider = (line: number): boolean =>
    DIVIDER.test(lines[line - 1] ?? '') && !blocks.some((block) => isWithin(block, line));
  const [divider, another] = last ? linesIn({ line: last.endLine + 1, endLine: lines.length }).filter(isDivider) : [];
  const isFooter = divider !== undefined && !another && lines.length - divider <= MAX_LINES_IN_A_FOOTER;
  return isFooter ? lines.slice(0, divider - 1) : lines;
}

/** Every section, in the order of the file. Text above the first heading counts as one under an empty title. A footer is in none. */
export const sectionsIn = memo((document: Document): Section[] => {
  const lines = linesAboveFooter(document);
  const blocks = blocksAsMeant(document).filter(({ line }) => line <= lines.length);
  const toolLines = new Set(toolLinesIn(document));
  let latest: Block | undefined;
  const byHeading = groupBy(withLabelsAsHeadings(blocks), (block) => {
    // Where a fence is missing, a comment of the shell looks like a heading.
    const isComment =
      block.heading?.level === 1 && (latest?.heading?.level ?? 0) > 2 && lines[block.line]?.trim() !== '';
    // A tool's own title is not one over the sections after it.
    const isToolsTitle = block.heading?.level === 1 && latest && toolLines.has(block.line);
    if (block.kind === 'heading' && block.listDepth === 0 && !block.quoted && !isToolsTitle && !isComment)
      latest = block;
    return latest;
  });
  const headings = [...byHeading.keys()].filter((block) => block !== undefined);
  const holdsAll = (level: number): boolean =>
    headings.length > 2 && headings.slice(1).every(({ heading }) => (heading?.level ?? 1) > level);
  const sections: Section[] = [];
  for (const [index, block] of headings.entries()) {
    const level = block.heading?.level ?? 1;
    const own = byHeading.get(block)?.slice(1) ?? [];
    // A tool's opening comment stands above its first heading, and is no part of the text before.
    const opening = toolSectionsIn(document).find(
      ({ line, endLine }) => line === own.at(-1)?.line && endLine > (own.at(-1)?.endLine ?? 0),
    );
    if (opening) own.pop();
    const endLine = (opening?.line ?? headings[index + 1]?.line ?? lines.length + 1) - 1;
    let bodyLine = block.endLine + 1;
    while (bodyLine <= endLine && lines[bodyLine - 1]?.trim() === '') bodyLine += 1;
    let lastText = endLine;
    while (lastText > block.endLine && BLANK_OR_DIVIDER.test(lines[lastText - 1] ?? '')) lastText -= 1;
    let parent = sections.at(-1);
    while (parent && parent.level >= level) parent = parent.parent;
    const section: Section = {
      title: plainText(block.text),
      level,
      isTitle: level === 1 ? index === 0 || NAMES_THE_FILE.test(block.text) : index === 0 && holdsAll(level),
      line: block.line,
      endLine: lastText,
      heading: { line: block.line, endLine: bodyLine - 1 },
      passages: passagesOf(own, { line: bodyLine, endLine }, lines),
      parent,
      children: [],
    };
    parent?.children.push(section);
    for (let above = parent; above; above = above.parent) above.endLine = lastText;
    sections.push(section);
  }
  // A second heading of the first level that has the rest of the file under it is a banner, and no topic.
  const [, second] = sections;
  if (second?.level === 1 && second.children.length > 2 && sections.filter(({ level }) => level === 1).length === 2)
    second.isTitle ||= sections[0]?.isTitle ?? false;
  return [...untitled(byHeading.get(undefined) ?? [], (headings[0]?.line ?? lines.length + 1) - 1, lines), ...sections];
});

function untitled(blocks: Block[], endLine: number, lines: readonly string[]): Section[] {
  if (!blocks[0]) return [];
  const line = firstLineOf(blocks[0], lines);
  const passages = passagesOf(blocks, { line, endLine }, lines);
  const heading = { line, endLine: line - 1 };
  return [{ title: '', level: 1, isTitle: true, line, endLine, heading, passages, parent: undefined, children: [] }];
}

/** A block of code starts below its fence. */
export function firstLineOf({ kind, line }: Block, lines: readonly string[]): number {
  return line - Number(kind === 'code' && FENCE.test(lines[line - 2] ?? ''));
}

/** A sample of Markdown often has fences within its fence. A parser ends it at the first, and takes its headings for the file's. */
function blocksAsMeant(document: Document): Block[] {
  const open: string[] = [];
  const lines = document.lines().map((text) => {
    const [, fence = '', language] = /^\s*(`{3,})(\w*)[^`]*$/.exec(text) ?? [];
    if (language === undefined || fence.length < (open[0]?.length ?? 0)) return text;
    const isOpening = language !== '' || open.length === 0;
    const depth = isOpening ? open.push(fence) : open.length;
    if (!isOpening) open.pop();
    return depth > 1 ? text.replaceAll('`', "'") : text;
  });
  const isNested = open.length === 0 && lines.some((text, index) => text !== document.lines()[index]);
  return (isNested ? new Document(Buffer.from(lines.join('\n'))) : document).blocks();
}

/** Where most of a file has no heading but its title, a label on a line of its own serves as one there. */
function withLabelsAsHeadings(blocks: Block[]): Block[] {
  const next = blocks.filter(({ kind }) => kind === 'heading').find((one) => one !== blocks[0]);
  const end = next?.line ?? Infinity;
  if (end < (blocks.at(-1)?.endLine ?? 0) / 2) return blocks;
  const level = Math.max(next?.heading?.level ?? 2, 2);
  return blocks.flatMap((block): Block[] => {
    const { kind, listDepth, line, text } = block;
    const [first = '', ...rest] = text.split('\n');
    if (line > end || kind !== 'paragraph' || listDepth > 0 || !LABEL_ALONE.test(first)) return [block];
    const title = first.replace(/^\*\*|[*:]+$/g, '');
    const heading: Block = {
      ...block,
      kind: 'heading',
      endLine: line,
      text: title,
      heading: { title, level, line, parent: undefined },
    };
    return rest.length === 0 ? [heading] : [heading, { ...block, line: line + 1, text: rest.join('\n') }];
  });
}

function passagesOf(blocks: Block[], body: LineRange, lines: readonly string[]): Passage[] {
  if (body.line > body.endLine) return [];
  let current: Passage = { ...body, blocks: [] };
  const passages = [current];
  for (const block of blocks) {
    if (current.blocks.length > 0 && startsPassage(block, current)) {
      const line = firstLineOf(block, lines);
      current.endLine = line - 1;
      current = { line, endLine: body.endLine, blocks: [] };
      passages.push(current);
    }
    current.blocks.push(block);
  }
  return passages.flatMap((passage) => (linesIn(passage).length >= A_LONG_LIST ? itemsOf(passage, lines) : passage));
}

/** The items of a list with no introduction and no numbers, which make sense apart. Any other passage is returned whole. */
export function itemsOf(passage: Passage, lines: readonly string[]): Passage[] {
  const { blocks } = passage;
  const isItem = ({ line, listDepth }: Block): boolean => listDepth === 1 && /^[-*+]\s/.test(lines[line - 1] ?? '');
  if (!blocks[0] || !isItem(blocks[0])) return [passage];
  const starts = blocks.flatMap((block, index) => (isItem(block) ? { index, line: block.line } : []));
  return starts.map(({ index, line }, at) => {
    const next = starts[at + 1];
    return { line, endLine: next ? next.line - 1 : passage.endLine, blocks: blocks.slice(index, next?.index) };
  });
}

function startsPassage(block: Block, { blocks }: Passage): boolean {
  const previous = blocks.at(-1);
  if (block.quoted && previous?.quoted) return false;
  // A listing parts only from a finished sentence that does not announce it.
  const isAfterSentence =
    previous?.kind === 'paragraph' && /\.\W*$/.test(previous.text) && !ANNOUNCES.test(previous.text);
  if (block.kind === 'code' || block.kind === 'row') return block.listDepth === 0 && isAfterSentence;
  if (block.listDepth > 0)
    return previous?.listDepth === 0 && !INTRODUCES.test(previous.text) && !ANNOUNCES.test(previous.text);
  // A sentence may go on after a listing.
  if (previous?.kind === 'code' && /^[a-z]+ /.test(block.text)) return false;
  if (previous?.kind === 'code' && INTRODUCES.test(block.text) && HALF_OF_A_PAIR.test(block.text)) return false;
  // A comment is about what follows it, and folded text ends only at its closing tag.
  if (previous?.kind === 'html' && /^\s*<!--(?!\W*end\b)/i.test(previous.text)) return false;
  if (
    blocks.findLast(({ kind, text }) => kind === 'html' && /<\/?details/.test(text))?.text.includes('</details') ===
    false
  )
    return false;
  return !LEANS_ON_TEXT_ABOVE.test(block.text) && !(previous?.kind === 'paragraph' && INTRODUCES.test(previous.text));
}
