// The cuts that take a code sample, a tree, a table or an index from a section, while its heading and its prose stay.
// Where much text has no heading of its own, they take its stretches without a rule too.
import { groupBy, sum } from '../core/collections.js';
import type { Document } from '../core/text/document.js';
import { isWithin, type LineRange } from '../core/text/line-range.js';
import type { Block } from '../core/text/markdown.js';
import { sentencesOf } from '../core/text/sentences.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import type { Body } from './bodies.js';
import { beginningOf } from './contents.js';
import type { Cut } from './cuts.js';
import { fixedLines } from './fixed.js';
import { weighed } from './loss.js';
import { isBinding, type Nature } from './nature.js';
import type { Pointer } from './pointer.js';
import { everydayCommandLines } from './sections/commands.js';
import {
  ENDS_IN_A_COLON,
  firstLineOf,
  HALF_OF_A_PAIR,
  linesIn,
  reaches,
  itemsOf,
  type Section,
} from './sections/outline.js';
import { hasRule } from './sections/rules.js';
import { ON_ALL_CODE } from './sections/topics.js';
import { ON_GOING_ON, ON_ITS_SUBJECT, phraseOf } from './triggers.js';

/** Listings in a row, with the labels between them. */
interface Sample extends LineRange {
  blocks: Block[];
  noun: string;
}

const WORTH_A_LOOKUP = { lines: 10, characters: 1_000 };
/** Up to this size, the text under a file's title is its introduction. */
const AN_INTRODUCTION = { lines: 40, characters: 4_000 };
const MAX_WORDS_IN_A_LABEL = 4;
/** It qualifies the table above it, which would mislead without it. */
const FOOTNOTE = /^([¹²³†]|\\\*|\[\^)/;
const NAMES_A_THING = /^[*_]*[`[]/;
/** The wording of a few entries looks like a rule by chance. */
const MAX_SHARE_OF_RULES = 0.1;
const SHELL = /^(sh|bash|zsh|shell|console)$/;

export function sampleCuts(body: Body): Cut[] {
  const { section, nature, file } = body;
  const samples = [
    ...samplesIn(section, nature, file.document),
    ...indexesIn(section, file.document),
    ...untitledTextIn(section, file),
  ];
  return samples.flatMap((sample) => sampleCut(body, sample) ?? []);
}

function sampleCut(body: Body, sample: Sample): Cut | undefined {
  const { file, section } = body;
  const { document } = file;
  // The new place gets the sentence that introduces it too.
  const blocks = section.passages.flatMap((passage) => passage.blocks);
  const leadIn = blocks.findLast(({ endLine }) => endLine < sample.line);
  const isIntroduced =
    sample.noun !== 'text' &&
    leadIn?.kind === 'paragraph' &&
    leadIn.listDepth <= 1 &&
    !fixedLines(file).has(leadIn.line);
  const introduced = linesIn({ ...sample, line: isIntroduced ? leadIn.line : sample.line });
  const removed = isIntroduced && onlyIntroduces(leadIn) ? introduced : linesIn(sample);
  if (removed.some((line) => fixedLines(file).has(line) || everydayCommandLines(file).includes(line))) return undefined;
  const indent = /^ */.exec(document.lines()[sample.line - 1] ?? '')?.[0] ?? '';
  const pointer: Pointer = {
    form: 'sample',
    noun: sample.noun,
    when: occasionFor(body, sample),
    beginning: sample.noun === 'text' ? beginningOf(sample.blocks[0]) : undefined,
    indent: sample.blocks[0]?.listDepth ? indent : '',
  };
  // Half of a pair would leave the other half as the only one in view.
  if (HALF_OF_A_PAIR.test(`${section.title} ${isIntroduced ? leadIn.text : ''}`)) return undefined;
  if (FOOTNOTE.test(blocks.find(({ line }) => line > sample.endLine)?.text ?? '')) return undefined;
  // After "Always use this form:" it is the rule, and so is plain text after "Follow this order:".
  const force = sample.noun === 'listing' ? 'plain' : 'firm';
  if (isIntroduced && hasRule(leadIn, force) && ENDS_IN_A_COLON.test(leadIn.text)) return undefined;
  return weighed(body, {
    taken: sample.blocks.map((block) => ({ block, body })),
    copied: [...(section.isTitle ? [] : linesIn(section.heading)), ...introduced],
    removed: new Set(removed),
    pointer,
    pointerAfter: (removed[0] ?? sample.line) - 1,
    isWhole: false,
    rules: { moved: 0, quoted: 0, hidden: 0 },
  });
}

/** As "The decks:" does, which would be left hanging. */
function onlyIntroduces(block: Block): boolean {
  return (
    block.listDepth === 0 && ENDS_IN_A_COLON.test(block.text) && sentencesOf(block).length === 1 && !hasRule(block)
  );
}

/** That of its section, unless this holds for nearly every session, or says no more than the text around the sample. */
function occasionFor({ file, nature, trigger }: Body, { noun }: Sample): string | undefined {
  if (file.role === 'skill') return nature !== 'reference' && noun !== 'list' ? ON_GOING_ON : undefined;
  return phraseOf(trigger.occasions.filter((one) => one !== ON_ITS_SUBJECT && one !== ON_ALL_CODE));
}

function samplesIn({ passages }: Section, nature: Nature, document: Document): Sample[] {
  const blocks = passages.flatMap((passage) => passage.blocks);
  const isBulk = (block: Block | undefined): boolean =>
    block !== undefined &&
    // Text that is only indented may be prose.
    (block.kind === 'row' || firstLineOf(block, document.lines()) < block.line) &&
    // After a stray fence, or one that opens the file, its own headings are in a listing.
    !((block.language === '' || block.line === document.blocks()[0]?.line) && /^#{2,} /m.test(block.text)) &&
    !block.quoted &&
    // Among rules, a table is more rules.
    (block.kind === 'code' || (block.kind === 'row' && !isBinding(nature))) &&
    !SHELL.test(block.language ?? '');
  // Such as "Good:" and "Bad:".
  const isLabel = (block: Block): boolean =>
    block.kind === 'paragraph' &&
    block.listDepth === 0 &&
    block.text.split(/\s+/).length <= MAX_WORDS_IN_A_LABEL &&
    !hasRule(block, 'firm');
  const runs: Block[][] = [[]];
  for (const [index, block] of blocks.entries()) {
    const run = runs.at(-1) ?? [];
    if (isBulk(block) || (run.length > 0 && isLabel(block) && isBulk(blocks[index + 1]))) run.push(block);
    else runs.push([]);
  }
  return runs.flatMap((run) => {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || run.some((block) => hasRule(block, 'firm'))) return [];
    // The first label goes too if others follow, since it would seem to stand for them all.
    const before = blocks[blocks.indexOf(first) - 1];
    const own = before && isLabel(before) && run.some(isLabel) ? [before, ...run] : run;
    const line = firstLineOf(own[0] ?? first, document.lines());
    // A listing that opens an item of a list holds that item's mark.
    const opensItem = /^\s*([-*+]|\d+[.)])\s/.test(document.lines()[line - 1] ?? '');
    const sample = { line, endLine: last.endLine, blocks: own, noun: nounFor(first, run.length) };
    return !opensItem && reaches([sample], WORTH_A_LOOKUP, document) ? sample : [];
  });
}

/** The introduced lists that are tables in all but form: each item names a file or a term, and says what that is. */
function indexesIn({ passages }: Section, document: Document): Sample[] {
  const items = passages.flatMap(({ blocks }) => blocks).filter(({ listDepth, leadIn }) => listDepth > 0 && leadIn);
  return [...groupBy(items, ({ leadIn }) => leadIn).values()].flatMap((blocks) => {
    const [first, last] = [blocks[0], blocks.at(-1) ?? blocks[0]];
    const sample = { line: first.line, endLine: last.endLine, blocks, noun: 'list' };
    const isIndex =
      blocks.every(({ kind, text, quoted }) => kind === 'paragraph' && !quoted && NAMES_A_THING.test(text)) &&
      !blocks.some((block) => hasRule(block, 'firm')) &&
      blocks.filter((block) => hasRule(block)).length <= blocks.length * MAX_SHARE_OF_RULES;
    const next = items[items.indexOf(last) + 1];
    const isWhole =
      sum(blocks, (block) => linesIn(block).length) === linesIn(sample).length &&
      (next?.listDepth ?? 0) <= first.listDepth;
    return isIndex && isWhole && reaches([sample], WORTH_A_LOOKUP, document) ? sample : [];
  });
}

/** The stretches between the rules, commands and fixed lines of a long text that stands under no topic. Its first paragraph stays. */
function untitledTextIn({ isTitle, passages }: Section, file: InstructionFile): Sample[] {
  const { document } = file;
  if (!isTitle || !reaches(passages, AN_INTRODUCTION, document)) return [];
  const held = [...fixedLines(file), ...everydayCommandLines(file)];
  const runs: Block[][] = [[]];
  const pieces = passages.flatMap((passage) => itemsOf(passage, document.lines()));
  for (const [index, { blocks: piece }] of pieces.entries()) {
    const stays = index === 0 || piece.some((block) => hasRule(block) || held.some((line) => isWithin(block, line)));
    if (stays) runs.push([]);
    else runs.at(-1)?.push(...piece);
  }
  return runs.flatMap((blocks) => {
    const [first, last] = [blocks[0], blocks.at(-1)];
    if (!first || !last || first.kind !== 'paragraph') return [];
    const endLine = last.endLine + Number(firstLineOf(last, document.lines()) < last.line);
    const sample = { line: first.line, endLine, blocks, noun: 'text' };
    return reaches([sample], WORTH_A_LOOKUP, document) ? sample : [];
  });
}

function nounFor({ kind, text, language = '' }: Block, count: number): string {
  if (kind === 'row') return 'table';
  if (language === 'mermaid') return 'diagram';
  if (/[┌▼→↓]/.test(text) && !/[;{=]/.test(text) && !text.includes('├── ')) return 'diagram';
  if (/[├└]/.test(text)) return 'tree';
  return /^(text|txt)?$/.test(language) ? 'listing' : count > 1 ? 'examples' : 'example';
}
