// Cuts a file into the sentences that can record a decision.
import { memo } from '../../core/memo.js';
import { blank, replaceComments, type Block } from '../../core/text/markdown.js';
import { blocksOf } from '../../core/text/markup.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { termsOf } from '../../core/text/terms.js';
import { recordsIn, type RecordSet } from '../records/record-set.js';
import { isTemplateText, isUnfilledTemplate } from '../records/template-text.js';
import type { DecisionRecord } from '../records/types.js';
import { isBanned, isDiscardedOption, isOpenMatter, isUnderOpenMatters } from './framing.js';
import type { SearchedFile } from './searched-files.js';
import { withoutSetAside } from './set-aside.js';

/** What a reader passes over: text between tildes, and the targets of links. */
const NOT_READ = /~~[^~]{1,2000}~~|(?<!\S)~[A-Za-z][^~]{0,2000}(?<=[\w.])~(?!\w)|(?<=\]\()[^()\s]{1,300}(?=\))/g;

export interface FileSentence {
  file: SearchedFile;
  block: Block;
  line: number;
  text: string;
  terms: string[];
  isAdded: boolean;
  /** The record that it is in, if any. */
  record: DecisionRecord | undefined;
  /** It is under a heading such as "Alternatives considered". */
  isDiscardedOption: boolean;
  /** It is an item of a list such as "Do not:", and so means the opposite of its own words. */
  isBanned: boolean;
}

const sentencesWithTerms = memo((block: Block) => {
  const text = replaceComments(block.text, blank).replace(NOT_READ, blank);
  return cutUp({ ...block, text })
    .filter((sentence) => sentence.text !== '' && !isOpenMatter(sentence.text, block))
    .map(({ text, line, endLine }) => ({ text, line, endLine, terms: termsOf(text) }));
});

/** Code is cut at its lines. A long sample or a tree of files would otherwise be one sentence with the words of everything. */
function cutUp({ kind, text, line, endLine }: Block): Pick<Block, 'text' | 'line' | 'endLine'>[] {
  if (kind === 'row' || kind === 'heading') return [{ text: text.trim(), line, endLine }];
  if (kind !== 'code') return sentencesOf({ line, text });
  return text.split('\n').map((one, at) => ({ text: one.trim(), line: line + at, endLine: line + at }));
}

/** A file's sentences, without records that are no longer in force, open matters, and text left from a template. */
export function sentencesToSearch(
  file: SearchedFile,
  records: RecordSet,
  blocksToTake: 'all' | 'edited',
): FileSentence[] {
  const recordFile = records.byPath().get(file.path);
  const entries = recordFile ? recordsIn(recordFile) : [];
  const groups: { record?: DecisionRecord; blocks: Block[] }[] = entries
    .filter((record) => records.isInForce(record) && !isUnfilledTemplate(record))
    .map((record) => ({ record, blocks: record.blocks.filter((block) => !isTemplateText(block)) }));
  if (!recordFile || recordFile.format === 'section') {
    const inEntries = new Set(entries.flatMap((record) => record.blocks.map((block) => block.line)));
    groups.push({ blocks: blocksOf(file).filter((block) => !inEntries.has(block.line)) });
  }
  const isTaken = (block: Block): boolean => blocksToTake === 'all' || hasAddedLine(file, block);
  return groups.flatMap(({ record, blocks }) =>
    sentencesOfBlocks(file, blocks.filter(isTaken), record, recordFile !== undefined),
  );
}

export function sentencesOfBlocks(
  file: SearchedFile,
  blocks: readonly Block[],
  record: DecisionRecord | undefined,
  isInRecord: boolean,
): FileSentence[] {
  return blocks
    .filter((block) => (block.kind !== 'code' || !isInRecord) && !isUnderOpenMatters(block))
    .map((block) => withoutSetAside(block, file, record !== undefined))
    .flatMap((block) => {
      const isDiscarded = isInRecord && isDiscardedOption(block);
      return sentencesWithTerms(block).map(({ text, line, endLine, terms }, position) => {
        const isAdded = hasAddedLine(file, { line, endLine });
        // An item's later sentences say why, or what to do instead.
        const banned = position === 0 && isBanned(block);
        return { file, block, line, text, terms, isAdded, record, isDiscardedOption: isDiscarded, isBanned: banned };
      });
    });
}

export function hasAddedLine(
  { addedLines }: SearchedFile,
  { line, endLine }: Pick<Block, 'line' | 'endLine'>,
): boolean {
  for (let at = line; at <= endLine; at += 1) if (addedLines.has(at)) return true;
  return false;
}
