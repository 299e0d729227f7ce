// Decides whether a passage states a decision, rather than its topic or its opposite.
import { memo } from '../../core/memo.js';
import { startsWithDate } from '../../core/text/dates.js';
import type { Block } from '../../core/text/markdown.js';
import { lettersAndDigitsOf, shareIn, termsOf } from '../../core/text/terms.js';
import { choiceOf } from '../description/statement.js';
import { beforeSourceLink } from '../records/source-link.js';
import type { FileSentence } from './file-sentences.js';
import { partOf } from './framing.js';
import { likelyPassages } from './likeness.js';
import { opposes } from './objections.js';
import { SHORT_DECISION } from './other-value.js';
import type { Passage, PassageIndex } from './passage-index.js';
import { mainTermsOf, type Query } from './query.js';
import { inWordsOf } from './reword.js';
import { stanceOfSentence } from './stance.js';

/** Older text must hold this share of the query's weight, in a passage of `size` terms. `likeness.ts` rates added text. */
const OLDER = { size: 40, share: 0.72 };
/** Added text must hold this many of a decision's main terms, or this share of them if that is less. */
const ADDED = { terms: 3, share: 0.6, inOneSentence: 2 };
/** An added sentence with this share of the query speaks for itself, whatever its neighbours say. */
const OWN_SHARE = 0.25;
/** A sentence of up to this many terms says one thing. */
const BARE_SENTENCE = 3;
/** In a sentence with fewer of the choice's terms than this, a synonym is likely to be chance. */
const REWORDED_SHARE = 0.4;
/** The share of a decision's main terms that one older sentence must hold, to record it beyond doubt. */
const PLAIN_SHARE = 0.85;
/** That sentence may be this many times as long as the decision. A longer one says much else, and maybe the opposite. */
const PLAIN_LENGTH = 2.5;

export interface Match {
  /** The best passage that states the decision. */
  passage: Passage | undefined;
  foundBy: 'own-words' | 'synonyms';
  /** It is older text that has the decision's words, but may well say something else with them. */
  isUnsure: boolean;
  /** The most similar passage, whether or not it states it. */
  nearest: Passage | undefined;
}

/** If the decision's own words are not found, it tries those of the nearest sentence that mean the same. */
export function findMatch(index: PassageIndex, query: Query, allows: (sentence: FileSentence) => boolean): Match {
  const match = matchFor(index, query, allows);
  const { passage, isUnsure, nearest } = match;
  if ((passage && !isUnsure) || !nearest) return match;
  if (shareIn(query.choice, new Set(nearest.bestSentence.terms)) < REWORDED_SHARE) return match;
  const reworded = inWordsOf(nearest.bestSentence.text, query);
  const again = reworded === query ? undefined : matchFor(index, reworded, allows);
  return again?.passage ? { ...again, foundBy: 'synonyms' } : match;
}

function matchFor(index: PassageIndex, query: Query, allows: (sentence: FileSentence) => boolean): Match {
  const contradicted = new Set<FileSentence>();
  const firstStating = (passages: Passage[], ownShare: number): Passage | undefined =>
    passages.find((passage) => {
      // A neighbour of a sentence that says the opposite owes its score to that sentence.
      if (passage.sentenceScore < ownShare && passage.sentences.some((one) => contradicted.has(one))) return false;
      if (!opposes(passage, query)) return mentionsChoice(passage, query);
      contradicted.add(passage.bestSentence);
      return false;
    });
  const added = likelyPassages(index, query, allows).filter((passage) => goesBeyondSubject(passage, query));
  const any = index.search(query, OLDER.size, allows);
  const older = any.filter(
    (passage) => !passage.bestSentence.isAdded && (passage.score >= OLDER.share || hasAllMainTerms(passage, query)),
  );
  const plain = older.filter((passage) => statesPlainly(passage, query));
  const [inAdded, inOlder] = [firstStating(added, OWN_SHARE), firstStating(older, OLDER.share)];
  const sure = inAdded ?? (inOlder && firstStating(plain, OLDER.share));
  return { passage: sure ?? inOlder, foundBy: 'own-words', isUnsure: !sure && !!inOlder, nearest: any[0] };
}

/** Whether the rules leave it to the regression to say if this added passage states the decision. */
export function mayState(passage: Passage, query: Query): boolean {
  return goesBeyondSubject(passage, query) && mentionsChoice(passage, query) && !opposes(passage, query);
}

/** Two short rules on one subject share half their words. The regression learnt from longer ones, and would accept that. */
function goesBeyondSubject({ bestSentence, foundTerms }: Passage, query: Query): boolean {
  const [main, found] = [mainTermsOf(query), [...foundTerms]];
  return (
    main.filter((term) => foundTerms.has(term)).length >= Math.min(ADDED.terms, ADDED.share * main.length) &&
    found.filter((term) => bestSentence.terms.includes(term)).length >= Math.min(main.length, ADDED.inOneSentence)
  );
}

/**
 * Among many older pages, some passage has the words of nearly any decision, and of its opposite too. So one sentence
 * must hold most of them, each on the same side, and not in a record's account of the past or of its options.
 */
function statesPlainly({ bestSentence, sentences, foundTerms }: Passage, query: Query): boolean {
  const [main, names] = [mainTermsOf(query), [...query.names]];
  if (!names.every((name) => foundTerms.has(name))) return false;
  const isShortSwap = query.rejectedNames.size > 0 && query.choice.size <= SHORT_DECISION;
  return sentences.some((sentence) => {
    const { block, record, terms, text } = sentence;
    if (record && partOf(block, record) === 'aside') return false;
    // Where a record says "Move to SQLite", the sentences around it say what is moved, and from where.
    const namesChoice = !!record && isShortSwap && names.every((name) => terms.includes(name));
    if (sentence !== bestSentence && !namesChoice) return false;
    if (!namesChoice && termsOf(choiceOf(text)).length > PLAIN_LENGTH * query.choice.size) return false;
    const nearby = namesChoice ? [...foundTerms] : termsOf(block.heading?.title ?? '');
    const { favoured, opposed } = stanceOfSentence(sentence);
    // What follows "Plastic cards: rejected." only discusses them.
    const opening = stanceOfSentence(sentences.find((one) => one.block === block) ?? sentence);
    return (
      main.filter((term) => terms.includes(term) || nearby.includes(term)).length >= PLAIN_SHARE * main.length &&
      ![...query.favoured].some((term) => opposed.has(term) || opening.opposed.has(term)) &&
      ![...query.opposed].some((term) => favoured.has(term))
    );
  });
}

/** If a choice names something, one sentence or record with all its main terms is enough, whatever reason it gives. */
function hasAllMainTerms({ bestSentence, foundTerms }: Passage, query: Query): boolean {
  const terms = mainTermsOf(query);
  if (terms.length < 2 || query.names.size === 0) return false;
  return terms.every((term) => (bestSentence.record ? foundTerms.has(term) : bestSentence.terms.includes(term)));
}

function mentionsChoice({ foundTerms, bestSentence }: Passage, query: Query): boolean {
  const { choice, names } = query;
  const holds = (term: string): boolean => foundTerms.has(term);
  // "Use pnpm" is all there is to say of "pnpm instead of npm". A longer sentence may only mention it.
  const needed = bestSentence.terms.length <= BARE_SENTENCE ? mainTermsOf(query).length : choice.size;
  return (
    [...choice].filter(holds).length >= Math.min(needed, 2) &&
    (names.size === 0 || choice.size > SHORT_DECISION || [...names].some(holds))
  );
}

/** Finds a paragraph, list item or cell that is the decision word for word. This makes sure that a proposal counts. */
export function findVerbatim(sentences: readonly FileSentence[], decision: string): FileSentence | undefined {
  const wanted = lettersAndDigitsOf(decision);
  return sentences.find(
    ({ block, isDiscardedOption, isBanned }) =>
      !['heading', 'code'].includes(block.kind) &&
      !isDiscardedOption &&
      !isBanned &&
      comparableFormsOf(block).has(wanted),
  );
}

/** A block's letters and digits, both with and without the date and link that a generated entry adds. */
const comparableFormsOf = memo((block: Block) => {
  const forms = (block.cells ?? [block.text]).flatMap((text) => {
    const undated = startsWithDate(text) ? text.replace(/^\D*\d{4}-\d\d-\d\d/, '') : text;
    return [text, beforeSourceLink(undated)];
  });
  return new Set(forms.map(lettersAndDigitsOf));
});
