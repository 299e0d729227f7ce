// Tells an edit that keeps instructions true from one that makes them say more. Only the second is worth a warning.
import { sum } from '../../core/collections.js';
import { isProse } from '../../core/paths.js';
import type { Document } from '../../core/text/document.js';
import type { LoadedFile } from '../../instructions/loading/types.js';
import type { SizeInput } from './at-base.js';

/** With fewer, the other files may be there for the instructions' sake, as a script or a setting is. */
const MIN_FILES_OF_A_CODE_CHANGE = 3;
/** A link, or the name of a page or skill. */
const POINTS_ELSEWHERE = /\]\(|\.md\b|\bskills?\b/i;
/** A paragraph or list item is one statement, unless its sentences have lines of their own. */
const BETWEEN_STATEMENTS = /[.!?。][*_)]{0,3}\n/;

/**
 * Whether an edit adds no section, and either adds no statement or comes with a change to the code. Whoever changes the
 * code is asked to write down what follows from that, and should not be warned for doing so.
 */
export function isUpkeep(before: readonly LoadedFile[], after: readonly LoadedFile[], { diff }: SizeInput): boolean {
  const rises = (countIn: (document: Document) => number): boolean =>
    sum(after, ({ document }) => countIn(document)) > sum(before, ({ document }) => countIn(document));
  if (rises(headingsIn)) return false;
  return [...diff.paths].filter((path) => !isProse(path)).length >= MIN_FILES_OF_A_CODE_CHANGE || !rises(statementsIn);
}

const headingsIn = (document: Document): number => document.blocks().filter(({ kind }) => kind === 'heading').length;

/** Rows and code only list what there is, and a pointer is what we advise in place of more text. */
function statementsIn(document: Document): number {
  return document
    .blocks()
    .flatMap(({ kind, text }) => (kind === 'paragraph' ? text.split(BETWEEN_STATEMENTS) : []))
    .filter((text) => !POINTS_ELSEWHERE.test(text)).length;
}
