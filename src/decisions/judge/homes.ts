// Asks the judge which passage of the repository records a decision.
import { uniqueBy } from '../../core/collections.js';
import { oneLine, shorten } from '../../core/text/format.js';
import type { FileSentence } from '../search/file-sentences.js';
import { countsAsRecord, isAddedProse, type DecisionLocator, type FileLine } from '../search/locator.js';
import type { Passage } from '../search/passage-index.js';
import { queryOf } from '../search/query.js';
import type { Judge } from './judge.js';
import { placeAnswer, placeQuestion } from './questions.js';

const MAX_CHARACTERS = { decision: 600, passage: 700 };
const PASSAGE_TERMS = 50;

/**
 * For each decision, the sentence that records it, or `none`. There is no answer for one that has no passages, or that
 * the judge leaves out. Throws a JudgeError if the judge fails.
 */
export async function askForHomes(
  judge: Judge,
  decisions: { text: string; passages: Passage[] }[],
): Promise<(FileSentence | 'none' | undefined)[]> {
  const idOf = (decision: number, passage: number): string => `${decision + 1}.${passage + 1}`;
  const shown = decisions
    .map(({ text, passages }, at) => ({
      decision: at + 1,
      text: shorten(text, MAX_CHARACTERS.decision),
      passages: passages.map((passage, index) => ({
        id: idOf(at, index),
        path: passage.bestSentence.file.path,
        text: excerptOf(passage),
      })),
    }))
    .filter(({ passages }) => passages.length > 0);
  const { homes } = shown.length > 0 ? await judge.ask(placeQuestion(shown), placeAnswer) : { homes: [] };
  return decisions.map(({ passages }, at) => {
    const id = homes.find(({ decision }) => decision === at + 1)?.passage;
    return id === '' ? 'none' : passages.find((_passage, index) => idOf(at, index) === id)?.bestSentence;
  });
}

/** The passages to show. The judge names the first that fits, so the one at `found` leads, and other prose comes last. */
export function passagesFor(text: string, locator: DecisionLocator, found?: FileLine): Passage[] {
  const query = queryOf(text);
  const best = (limit: number, allows: (sentence: FileSentence) => boolean): Passage[] => {
    const shown = new Set<FileSentence>();
    const passages = locator.index().search(query, PASSAGE_TERMS, allows);
    const distinct = passages.filter((passage) => {
      if (shown.has(passage.bestSentence)) return false;
      for (const sentence of passage.sentences) shown.add(sentence);
      return true;
    });
    return distinct.slice(0, limit);
  };
  const atFound = found ? best(1, ({ file, line }) => file.path === found.path && line === found.line) : [];
  const inAddedRecords = best(3, (sentence) => countsAsRecord(sentence) && sentence.isAdded);
  return uniqueBy(
    [...atFound, ...inAddedRecords, ...best(2, countsAsRecord), ...best(2, isAddedProse)],
    ({ bestSentence }) => bestSentence,
  );
}

/** A passage's text, cut to the limit in a way that keeps its best sentence. */
function excerptOf({ sentences, bestSentence }: Passage): string {
  const text = sentences.map((sentence) => sentence.text).join(' ');
  const start = Math.max(0, Math.min(text.indexOf(bestSentence.text), text.length - MAX_CHARACTERS.passage));
  return shorten(oneLine(text.slice(start)), MAX_CHARACTERS.passage);
}
