// Decides whether a passage states a decision, rather than its topic or its opposite.
import { memo } from '../../core/memo.js';
import { startsWithDate } from '../../core/text/dates.js';
import type { Block } from '../../core/text/markdown.js';
import { lettersAndDigitsOf, shareIn, termsOf } from '../../core/text/terms.js';
import { REASON_OPENING } from '../description/statement.js';
import { beforeSourceLink } from '../records/source-link.js';
import type { FileSentence } from './file-sentences.js';
import { isDisowned, partOf } from './framing.js';
import { likelyPassages } from './likeness.js';
import { compareOpposites, swapsRoles } from './opposites.js';
import { hasOtherValue, SHORT_DECISION } from './other-value.js';
import type { Passage, PassageIndex } from './passage-index.js';
import { positionOf, sidesTakenBy } from './positions.js';
import { CONTRAST, type Query } from './query.js';
import { clausesOf, stanceOfSentence } from './stance.js';

/** Older text must hold this share of the query's weight, in a passage of `size` terms. `likeness.ts` rates added text. */
const OLDER = { size: 40, share: 0.72 };
/** Added text must hold this many of a decision's main terms, or this share of them if that is less. */
const ADDED = { terms: 3, share: 0.6, inOneSentence: 2 };
/** An added sentence with this share of the query speaks for itself, whatever its neighbours say. */
const OWN_SHARE = 0.25;
/** The share of a decision's main terms that one older sentence must hold, to record it beyond doubt. */
const PLAIN_SHARE = 0.85;
/** That sentence may be this many times as long as the decision. A longer one says much else, and maybe the opposite. */
const PLAIN_LENGTH = 2.5;

interface Match {
  /** The best passage that states the decision. */
  passage: Passage | undefined;
  /** It is older text that has the decision's words, but may well say something else with them. */
  isUnsure: boolean;
  /** The most similar passage, whether or not it states it. */
  nearest: Passage | undefined;
}

export function findMatch(index: PassageIndex, query: Query, allows: (sentence: FileSentence) => boolean): Match {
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
  return { passage: sure ?? inOlder, isUnsure: !sure && !!inOlder, nearest: any[0] };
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
    if (!namesChoice && termsOf(text.split(REASON_OPENING)[0] ?? '').length > PLAIN_LENGTH * query.choice.size)
      return false;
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

function mainTermsOf({ weights }: Query): string[] {
  return [...weights].flatMap(([term, weight]) => (weight === 1 ? term : []));
}

function mentionsChoice({ foundTerms }: Passage, { choice, names }: Query): boolean {
  const holds = (term: string): boolean => foundTerms.has(term);
  return (
    [...choice].filter(holds).length >= Math.min(choice.size, 2) &&
    (names.size === 0 || choice.size > SHORT_DECISION || [...names].some(holds))
  );
}

/** Whether the passage argues against the decision, although it shares its words. */
function opposes({ bestSentence, sentences, foundTerms }: Passage, query: Query): boolean {
  const common = (terms: Set<string>, others: Set<string>): string[] => [...terms].filter((term) => others.has(term));
  // An option under "Alternatives considered" agrees only with a decision that rejects it.
  if (bestSentence.isDiscardedOption)
    return query.opposed.size === 0 || common(query.favoured, foundTerms).length === query.favoured.size;
  if (hasOtherValue({ bestSentence, sentences, foundTerms }, query)) return true;
  const { text, isBanned } = bestSentence;
  if (swapsRoles(query.choiceText, text) || (isDisowned(text) && !isDisowned(query.choiceText))) return true;
  const comparison = compareOpposites(query.choiceText, isBanned ? `Never ${text}` : text);
  if (comparison) return comparison === 'opposite';
  const { favoured, opposed } = stanceOfSentence(bestSentence);
  // Where both rule out the same thing, they differ only in where the sentence puts its "not".
  if (common(query.opposed, opposed).length > 0) return false;

  const [wronglyOpposed, wronglyFavoured] = [common(query.favoured, opposed), common(query.opposed, favoured)];
  if (wronglyOpposed.length > 0 && wronglyFavoured.length > 0) return true;
  const isSameWords = query.choice.size <= SHORT_DECISION && shareIn(query.choice, new Set(bestSentence.terms)) === 1;
  if (isSameWords && differsByNegation(query, bestSentence)) return true;
  const neighbours = sentences.filter((sentence) => sentence !== bestSentence).map(stanceOfSentence);
  const isAgreedNearby = (term: string): boolean =>
    neighbours.some((stance) => (query.opposed.has(term) ? stance.opposed : stance.favoured).has(term));
  const flipped = [...wronglyOpposed, ...wronglyFavoured].filter((term) => !isAgreedNearby(term));
  // Most of the choice is on the wrong side, and no sentence nearby sets that right.
  if (flipped.length > common(query.favoured, favoured).length && flipped.length * 2 >= query.choice.size) return true;
  // The last case: it favours the rejected option, and no sentence nearby has the chosen one. A record's Context
  // section may well describe the old way, so there the chosen terms may be spread over the passage.
  const chosen = mainTermsOf(query).filter((term) => query.favoured.has(term));
  const isBackground = /^\W*(context|background|problem|motivation)/i.test(bestSentence.block.heading?.title ?? '');
  const lacksChosen = isBackground
    ? chosen.some((term) => !foundTerms.has(term))
    : !sentences.some((sentence) => chosen.every((term) => sentence.terms.includes(term)));
  const isOnTopic = chosen.some((term) => favoured.has(term));
  return (
    wronglyFavoured.some((term) => flipped.includes(term)) &&
    isOnTopic &&
    lacksChosen &&
    query.choice.size <= SHORT_DECISION
  );
}

/** Whether only one of the two rules anything out, and that is what the other is for: "keys never expire", "keys expire". */
function differsByNegation({ choiceText }: Query, sentence: FileSentence): boolean {
  const [decided, stated] = [sidesTakenBy(choiceText), positionOf(sentence)];
  const denies = (one: typeof decided, other: typeof decided): boolean =>
    other.opposed.size === 0 &&
    one.ruledOut.some((phrase) => phrase.every((term) => one.opposed.has(term) && other.favoured.has(term)));
  // After "cents, never floats", a sentence may name floats only to say why.
  return (
    denies(stated, decided) ||
    (clausesOf(choiceText).length === 1 && !CONTRAST.test(choiceText) && denies(decided, stated))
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
