import { lineFinder, replaceCodeSpans, type Block } from './markdown.js';

export interface Sentence {
  /** Markdown source, on one line. */
  text: string;
  offset: number;
  line: number;
  endLine: number;
}

/** `.`, `!` or `?`, unless it ends an abbreviation or a lower-case word follows; or a Chinese or Japanese stop. */
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc|cf|approx|incl))[.!?]["'”)*_]{0,4}\s+(?=[^\sa-z])|[。！？]\**\s*/g;
/** Most blocks are one sentence, which this tells quickly. */
const MAY_END_EARLY = /[.!?]["'”)*_]{0,4}\s|[。！？]/;

export function sentencesOf(block: Pick<Block, 'line' | 'text'>): Sentence[] {
  const masked = MAY_END_EARLY.test(block.text) ? replaceCodeSpans(block.text, (span) => 'X'.repeat(span.length)) : '';
  // Most of the text passes here, and `matchAll` and `flatMap` take several times as long as these loops.
  const ends: number[] = [];
  while (SENTENCE_END.test(masked)) ends.push(SENTENCE_END.lastIndex);
  ends.push(block.text.length);
  const lineAt = lineFinder(block);
  const sentences: Sentence[] = [];
  ends.forEach((end, index) => {
    const start = ends[index - 1] ?? 0;
    const source = block.text.slice(start, end).trimEnd();
    if (source === '') return;
    const offset = start + source.length - source.trimStart().length;
    const text = source.trim().replace(/\s{2,}|[^\S ]/g, ' ');
    sentences.push({ text, offset, line: lineAt(offset), endLine: lineAt(start + source.length - 1) });
  });
  return sentences;
}
