// Asks the judge which older sentences a pull request's decisions reverse. It answers only with their ids.
import { unique, uniqueBy } from '../../core/collections.js';
import { oneLine, shorten } from '../../core/text/format.js';
import { termsOf } from '../../core/text/terms.js';
import type { FileSentence } from '../search/file-sentences.js';
import { closestFirst, type Rarity } from '../search/overlap.js';
import type { Precedent } from '../search/precedent.js';
import type { Judge } from './judge.js';
import { reverseAnswer, reverseQuestion } from './questions.js';

export const MAX_COMPARED = { decisions: 12, precedents: 8 };
/** This many precedents are shown at length. A later one is seldom the right one, and gets only a glance. */
const AT_LENGTH = 3;
/** Of each precedent: the opening of its choice, the closest sentences of that, and the closest of all its other parts. */
const SHOWN = { atLength: { opening: 3, closest: 4, others: 3 }, glance: { opening: 1, closest: 1, others: 0 } };
const MAX_CHARACTERS = { decision: 600, title: 150, heading: 40, sentence: 250 };

export interface Reversed {
  precedent: Precedent;
  sentence: FileSentence;
}

/** For each decision, the precedents that it reverses. Throws a JudgeError if the judge fails. */
export async function askForReversals(
  judge: Judge,
  decisions: { text: string; older: Precedent[] }[],
  rarity: Rarity,
): Promise<Reversed[][]> {
  const cases = decisions.map(({ text, older }, decision) => ({
    text,
    older: older.slice(0, MAX_COMPARED.precedents).map((precedent, rank) => ({
      precedent,
      shown: sentencesToShow(precedent, SHOWN[rank < AT_LENGTH ? 'atLength' : 'glance'], text, rarity).map(
        (sentence, at) => ({
          id: `${decision + 1}.${rank + 1}.${at + 1}`,
          sentence,
        }),
      ),
    })),
  }));
  const question = reverseQuestion(
    cases.map(({ text, older }) => ({
      text: shorten(oneLine(text), MAX_CHARACTERS.decision),
      older: older.map(({ precedent, shown }) => ({
        path: precedent.file.path,
        title: shorten(oneLine(precedent.title), MAX_CHARACTERS.title),
        sentences: Object.fromEntries(shown.map(({ id, sentence }) => [id, withFraming(sentence, precedent)])),
      })),
    })),
  );
  const ids = new Set((await judge.ask(question, reverseAnswer)).reversed.map(({ sentence }) => sentence));
  return cases.map(({ older }) =>
    uniqueBy(
      older.flatMap(({ precedent, shown }) =>
        shown.filter(({ id }) => ids.has(id)).map(({ sentence }) => ({ precedent, sentence })),
      ),
      ({ precedent }) => precedent,
    ),
  );
}

function sentencesToShow(
  precedent: Precedent,
  most: typeof SHOWN.glance,
  text: string,
  rarity: Rarity,
): FileSentence[] {
  const terms = unique(termsOf(text));
  const closest = (sentences: FileSentence[], limit: number): FileSentence[] =>
    closestFirst(sentences, terms, rarity).slice(0, limit);
  const choice = choiceOf(precedent);
  // "We take the second option" says nothing without the rest. The first sentence is the title.
  const inChoice = new Set(choice);
  const others = precedent.sentences
    .slice(1)
    .filter((sentence) => !inChoice.has(sentence) && sentence.terms.some((term) => terms.includes(term)));
  const shown = new Set([
    ...choice.slice(0, most.opening),
    ...closest(choice.slice(most.opening), most.closest),
    ...closest(others, most.others),
  ]);
  return precedent.sentences.filter((sentence) => shown.has(sentence));
}

/** A record whose choice is not marked out is shown by what it has. */
function choiceOf({ choice, sentences }: Precedent): FileSentence[] {
  return choice().length > 0 ? choice() : sentences;
}

/** Out of its list or section, a sentence could be read as its own opposite. */
function withFraming(sentence: FileSentence, precedent: Precedent): string {
  const { text, block, isBanned, isDiscardedOption } = sentence;
  const shown = shorten(oneLine(text), MAX_CHARACTERS.sentence);
  if (isDiscardedOption) return `Option that was weighed: ${shown}`;
  if (isBanned) return `Forbidden: ${shown}`;
  if (choiceOf(precedent).includes(sentence)) return shown;
  return `Under "${shorten(oneLine(block.heading?.title ?? ''), MAX_CHARACTERS.heading)}": ${shown}`;
}
