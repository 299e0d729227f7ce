// Tells whether a passage argues against a decision, although it shares its words.
import { shareIn } from '../../core/text/terms.js';
import type { FileSentence } from './file-sentences.js';
import { isDisowned } from './framing.js';
import { compareOpposites } from './opposites.js';
import { hasOtherValue, SHORT_DECISION, type Place } from './other-value.js';
import { positionOf, sidesTakenBy } from './positions.js';
import { CONTRAST, mainTermsOf, type Query } from './query.js';
import { isSameButForOnePlace } from './same-but-for.js';
import { clausesOf, stanceOfSentence, withItsBan } from './stance.js';

const TWICE_NEGATED =
  /(?:\b(?:never|no|not)|n['’]t) (?:(break|skip|omit|bypass|forget|exceed)|[^;:]{1,100}\b(until|unless|without|outside|except|below|above|beyond|other than|any\w+ but))\b/;

const common = (terms: Set<string>, others: Set<string>): string[] => [...terms].filter((term) => others.has(term));

export function opposes(passage: Place, query: Query): boolean {
  const { bestSentence, foundTerms } = passage;
  // An option under "Alternatives considered" agrees only with a decision that rejects it.
  if (bestSentence.isDiscardedOption)
    return query.opposed.size === 0 || common(query.favoured, foundTerms).length === query.favoured.size;
  if (hasOtherValue(passage, query)) return true;
  if (isDisowned(bestSentence.text, query.choice) && !isDisowned(query.choiceText)) return true;
  const stated = withItsBan(bestSentence);
  const comparison = compareOpposites(query.choiceText, stated);
  if (comparison) return comparison === 'opposite';
  if (isSameButForOnePlace(query.choiceText, stated)) return true;
  return !isNegatedTwice(stated, query) && takesOtherSide(passage, query);
}

/** "Never merge without a review" is for reviews, and so is "never skip the review". */
function isNegatedTwice(sentence: string, { choiceText, opposed }: Query): boolean {
  const [, verb, exception] = TWICE_NEGATED.exec(sentence.toLowerCase()) ?? [];
  const second = verb ?? exception;
  return second !== undefined && opposed.size === 0 && !choiceText.toLowerCase().includes(second);
}

/** Whether it is against what the decision is for, or the other way round. */
function takesOtherSide({ bestSentence, sentences, foundTerms }: Place, query: Query): boolean {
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
