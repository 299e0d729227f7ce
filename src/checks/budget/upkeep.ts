// Tells an edit that keeps instructions true from one that makes them say more. Only the second is worth a warning.
import { sum } from '../../core/collections.js';
import { isProse } from '../../core/paths.js';
import type { Document } from '../../core/text/document.js';
import type { Block } from '../../core/text/markdown.js';
import { isInToolSection } from '../../instructions/tool-sections.js';
import type { SizeInput } from './at-base.js';
import type { Growth } from './growth.js';

/** Where the excess is cut off, each addition costs as much other text, so upkeep gets only this share of the allowance. */
const SHARE_BEFORE_A_CUT = 0.25;
/** An edit that rewrites the text may add this share of the allowance, and still be only a correction. */
const SHARE_OF_A_CORRECTION = 0.5;
/** With fewer, the other files may be there for the instructions' sake, as a script or a setting is. */
const MIN_FILES_OF_A_CODE_CHANGE = 3;
/** A link, or the name of a page or skill. */
const POINTS_ELSEWHERE = /\]\(|\.md\b|\bskills?\b/i;
const ENDS_A_SENTENCE = /[.!?。][*_) ]{0,3}$/;

/**
 * Whether an edit within the allowance comes with a change to the code, or else adds no section, and only corrects or lists. Whoever
 * changes the code is asked to write down what follows from that, and should not be warned for doing so. But they should
 * know if an agent `cutsOff` the excess, and so may never see their rule.
 */
export function isUpkeep(
  { characters, rewrites, edited }: Growth,
  { diff, config }: SizeInput,
  cutsOff = false,
): boolean {
  if (characters > config.size.allowance * (cutsOff ? SHARE_BEFORE_A_CUT : 1)) return false;
  if (!cutsOff && [...diff.paths].filter((path) => !isProse(path)).length >= MIN_FILES_OF_A_CODE_CHANGE) return true;
  const gains = (countIn: (block: Block) => number): boolean =>
    sum(edited.after.flatMap(ownBlocks), countIn) > sum(edited.before.flatMap(ownBlocks), countIn);
  const isCorrection = !cutsOff && rewrites && characters <= config.size.allowance * SHARE_OF_A_CORRECTION;
  return !gains(({ kind }) => Number(kind === 'heading')) && (isCorrection || !gains(statementsIn));
}

/** What a tool rewrites is not the author's to shorten. */
function ownBlocks({ document }: { document: Document }): Block[] {
  return document.blocks().filter(({ line }) => !isInToolSection(document, line));
}

/**
 * A paragraph or list item is one statement, unless each of its sentences has a line of its own. Rows and code only
 * list what there is, and a pointer is what we advise in place of more text.
 */
function statementsIn({ kind, text }: Block): number {
  if (kind !== 'paragraph') return 0;
  const lines = text.split('\n');
  const statements = lines.every((line) => ENDS_A_SENTENCE.test(line)) ? lines : [text];
  return statements.filter((statement) => !POINTS_ELSEWHERE.test(statement)).length;
}
