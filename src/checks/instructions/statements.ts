// Compares instruction files by what they say, whatever their markup and line breaks.
import { memo } from '../../core/memo.js';
import type { Document, TextFile } from '../../core/text/document.js';
import { replaceComments, type Block } from '../../core/text/markdown.js';
import { sentencesOf, type Sentence } from '../../core/text/sentences.js';
import { lettersAndDigitsOf, shareIn, termsOf } from '../../core/text/terms.js';

/** A sentence, a table row or a line of code. Two that say the same have the same `key`. */
export type Statement = Omit<Sentence, 'offset'> & { key: string };

const REWORDING_SHARE = 0.65;
/** Each statement is compared with each block. */
const MAX_COMPARED = 1_000;
const ABOUT_ONE_AGENT = /claude|codex|agents\.md|anthropic|openai/i;

function piecesOf({ kind, line, text }: Block): Omit<Sentence, 'offset'>[] {
  if (kind === 'heading') return [];
  const shown = replaceComments(text, (comment) => comment.replace(/[^\n]/g, '')).replace(/^@\S+$/gm, '');
  if (kind === 'paragraph') return sentencesOf({ line, text: shown });
  return shown.split('\n').map((piece, index) => ({ text: piece, line: line + index, endLine: line + index }));
}

const statementsIn = memo((block: Block) => {
  const isAboutOneAgent = block.kind === 'paragraph' && ABOUT_ONE_AGENT.test(block.text);
  return piecesOf(block).map((piece) => ({
    ...piece,
    key: lettersAndDigitsOf(piece.text),
    isForAll: !isAboutOneAgent && !ABOUT_ONE_AGENT.test(piece.text),
  }));
});

const forAllIn = (block: Block): Statement[] =>
  statementsIn(block).filter(({ key, isForAll }) => key !== '' && isForAll);

/** What every agent should be told: not headings, imports, comments, or text that is about one agent. */
export const statementsOf = memo((document: Document): Statement[] => document.blocks().flatMap(forAllIn));

/** Those of the blocks that an earlier version of the file does not have word for word. */
export function editedStatements(document: Document, earlier: Document | undefined): Statement[] {
  const kept = new Set(earlier?.blocks().map(({ text }) => text));
  return document.blocks().flatMap((block) => (kept.has(block.text) ? [] : forAllIn(block)));
}

const keysOf = memo(
  (document: Document) =>
    new Set(
      document
        .blocks()
        .flatMap(statementsIn)
        .map(({ key }) => key),
    ),
);

export function isStatedIn(files: readonly { document: Document }[], { key }: Statement): boolean {
  return files.some(({ document }) => keysOf(document).has(key));
}

/** The statements of `document` that none of `others` has. */
export function missingFrom(others: readonly { document: Document }[], document: Document): Statement[] {
  return statementsOf(document).filter((statement) => !isStatedIn(others, statement));
}

const termsByBlock = memo((document: Document) =>
  document.blocks().map(({ text, heading }) => new Set(termsOf(`${text} ${heading?.title ?? ''}`))),
);

/** Leaves out each statement of which one paragraph, item or row of the files has most words, and all numbers. */
export function withoutRewordings(files: readonly { document: Document }[], statements: Statement[]): Statement[] {
  if (statements.length > MAX_COMPARED) return statements;
  const blocks = files.flatMap(({ document }) => termsByBlock(document)).slice(0, MAX_COMPARED);
  return statements.filter(({ text }) => {
    const terms = new Set(termsOf(text));
    const numbers = [...terms].filter((term) => /\d/.test(term));
    return !blocks.some((has) => shareIn(terms, has) >= REWORDING_SHARE && numbers.every((term) => has.has(term)));
  });
}

/** How many files there are, not counting new ones that only took their text from the `earlier` files. */
export function countWithoutSplits(files: readonly TextFile[], earlier: readonly TextFile[]): number {
  const [paths, earlierPaths] = [new Set(files.map(({ path }) => path)), new Set(earlier.map(({ path }) => path))];
  const kept = files.filter(({ path }) => earlierPaths.has(path));
  const splitOff = files.filter(
    ({ path, document }) =>
      !earlierPaths.has(path) && missingFrom(earlier, document).length === 0 && missingFrom(kept, document).length > 0,
  );
  // One that took the place of a file that is gone is only a rename.
  const gone = earlier.filter(({ path }) => !paths.has(path));
  return files.length - Math.max(splitOff.length - gone.length, 0);
}

export function lineCountOf(statements: readonly Statement[]): number {
  const lines = statements.flatMap(({ line, endLine }) =>
    Array.from({ length: endLine - line + 1 }, (_, n) => line + n),
  );
  return new Set(lines).size;
}
