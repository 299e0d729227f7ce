// Compares texts by their words, so that wrapping, padding, list marks, emphasis and order make no difference.
import { sum } from '../collections.js';
import { lazy, memo } from '../memo.js';
import type { Document } from './document.js';
import { shareIn } from './terms.js';

/** A word is the same text as before only within a phrase this long, since any two texts share common words. */
const PHRASE_WORDS = 3;
/** Thai, Japanese and Chinese can be wrapped anywhere, so each of their characters counts as a word. */
const UNSPACED = '\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff';
const wordPattern = lazy(() => new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}]){1,1000}`, 'gu'));
const LIST_NUMBER = /^\s*\d+[.)]\s/;

function wordsOf(line: string): string[] {
  return line.replace(LIST_NUMBER, '').toLowerCase().match(wordPattern()) ?? [];
}

/** Each run of neighbouring words, by where it starts. A very short text is one phrase. */
export function phrasesOf(words: readonly string[]): string[] {
  const starts = words.slice(0, Math.max(words.length - PHRASE_WORDS + 1, 1));
  return starts.map((_word, at) => words.slice(at, at + PHRASE_WORDS).join(' '));
}

const phraseSetOf = memo((document: Document) => new Set(phrasesOf(document.lines().flatMap(wordsOf))));

/** The share of the phrases of `part`, from 0 to 1, that `whole` has too. */
export function textShare(part: Document, whole: Document): number {
  return shareIn(phraseSetOf(part), phraseSetOf(whole));
}

/** Gives a function that takes one of these items, and tells whether one was left. A repeated item lasts that often. */
function takerOf(items: readonly string[]): (item: string) => boolean {
  const left = new Map<string, number>();
  for (const item of items) left.set(item, (left.get(item) ?? 0) + 1);
  return (item) => {
    const times = left.get(item) ?? 0;
    if (times > 0) left.set(item, times - 1);
    return times > 0;
  };
}

interface Line {
  text: string;
  /** The length of all its words. */
  length: number;
  /** Those of its words that the other text lacks. */
  words: readonly string[];
}

/** The part of one text that another lacks in any layout. */
export class Difference {
  readonly words: readonly string[];

  private constructor(private readonly lines: readonly Line[]) {
    this.words = lines.flatMap((line) => line.words);
  }

  static between(before: readonly string[], after: readonly string[]): { lost: Difference; gained: Difference } {
    const [lost, gained] = [Difference.ofLines(before, after), Difference.ofLines(after, before)];
    return { lost: lost.without(gained.words), gained: gained.without(lost.words) };
  }

  /** The lines that `other` does not have letter for letter. */
  private static ofLines(lines: readonly string[], other: readonly string[]): Difference {
    const take = takerOf(other);
    const lineOf = (text: string): Line => {
      const words = wordsOf(text);
      return { text, length: lengthOf(words), words };
    };
    return new Difference(lines.filter((text) => !take(text)).map(lineOf));
  }

  /** What is left once the words of a further text are taken out. */
  without(others: readonly string[]): Difference {
    if (others.length === 0 || this.words.length === 0) return this;
    const [known, take] = [new Set(phrasesOf(others)), takerOf(others)];
    const isKnown = phrasesOf(this.words).map((phrase) => known.has(phrase));
    let seen = 0;
    const isNew = (word: string): boolean => {
      seen += 1;
      return !(isKnown.slice(Math.max(seen - PHRASE_WORDS, 0), seen).includes(true) && take(word));
    };
    return new Difference(this.lines.map((line) => ({ ...line, words: line.words.filter(isNew) })));
  }

  /** How many lines it has. One counts by the share of its words that differ, and a blank one as the average does. */
  lineCount(): number {
    const worded = this.wordedLines();
    return this.words.length === 0 ? 0 : (sum(worded, shareOf) / worded.length) * this.lines.length;
  }

  /**
   * Its size in a unit of text. A line counts by the share of its words that differ. Blank lines, rules and fences
   * count only if all the words do, since otherwise they may just lay out the old ones.
   */
  size(sizeOf: (line: string) => number): number {
    if (this.words.length === 0) return 0;
    const worded = this.wordedLines();
    if (worded.every((line) => shareOf(line) === 1)) return sum(this.lines, ({ text }) => sizeOf(text));
    return sum(worded, (line) => sizeOf(line.text) * shareOf(line));
  }

  private wordedLines(): Line[] {
    return this.lines.filter((line) => line.length > 0);
  }
}

function shareOf(line: Line): number {
  return lengthOf(line.words) / line.length;
}

function lengthOf(words: readonly string[]): number {
  return sum(words, (text) => text.length + 1);
}
