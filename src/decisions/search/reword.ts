// Puts a decision into the words of a text that may record it, wherever the two only spell a thing differently.
import { termsOf } from '../../core/text/terms.js';
import { amountsIn } from './amounts.js';
import { queryOf, type Query } from './query.js';
import { areSynonyms } from './synonyms.js';

const WORD = /[A-Za-z]{2,40}/g;
const ACRONYM = /\b([a-z]?[A-Z]{2,6})s?\b/g;
/** Bounds the work. In a longer text, a synonym is likely to be chance. */
const MAX_CHARACTERS = 600;

/** Each finds the ways to say one thing that are more than a word for a word. */
const PHRASES = [
  'end-to-end|e2e',
  'command[- ]line|cli',
  'typescript|ts',
  'javascript|js',
  '(?:log|sign)s?[ -]?in',
  'at most|up to|(?:no|not) (?:more|longer|larger) than|a maximum of',
  'at least|(?:no|not) (?:less|fewer) than|a minimum of',
].map((ways) => new RegExp(`(?<![\\w.])(?:${ways})\\b`, 'i'));

/** Gives the same query back if there is nothing to reword. */
export function inWordsOf(sentence: string, query: Query): Query {
  if (Math.max(sentence.length, query.text.length) > MAX_CHARACTERS) return query;
  // Within the decision, the sentence's opening capital would pass for that of a name.
  const text = sentence.replace(/^[A-Z](?=[a-z]+\b)/, (capital) => capital.toLowerCase());
  const steps = [withAmounts, withAcronyms, withPhrases, withSynonyms];
  const reworded = steps.reduce((result, step) => step(text, result), query.text);
  return reworded === query.text ? query : queryOf(reworded);
}

function withPhrases(text: string, decision: string): string {
  return PHRASES.reduce((result, ways) => result.replace(ways, (own) => ways.exec(text)?.[0] ?? own), decision);
}

function withAmounts(text: string, decision: string): string {
  const stated = amountsIn(text);
  return amountsIn(decision).reduceRight((result, { start, end, measures, value }) => {
    const same = stated.find((other) => other.measures === measures && other.value === value);
    return same ? result.slice(0, start) + text.slice(same.start, same.end) + result.slice(end) : result;
  }, decision);
}

/** "Role-based access control" becomes "RBAC", or the other way round. */
function withAcronyms(text: string, decision: string): string {
  const spelledOut = (acronym: string): RegExp =>
    new RegExp(`\\b${Array.from(acronym, (letter) => `${letter}[a-z]+`).join('[ -]')}\\b`, 'i');
  const onlyIn = (one: string, other: string): string[] =>
    [...one.matchAll(ACRONYM)].flatMap(([, acronym = '']) => (other.includes(acronym) ? [] : acronym));
  const shortened = onlyIn(text, decision).reduce((result, one) => result.replace(spelledOut(one), one), decision);
  return onlyIn(decision, text).reduce(
    (result, one) => result.replace(one, spelledOut(one).exec(text)?.[0] ?? one),
    shortened,
  );
}

function withSynonyms(text: string, decision: string): string {
  const [decided, stated] = [new Set(termsOf(decision)), new Set(termsOf(text))];
  const lacking = (word: string, terms: Set<string>): boolean => termsOf(word).some((term) => !terms.has(term));
  const spare = new Set(text.match(WORD)?.filter((word) => lacking(word, decided)));
  return decision.replace(WORD, (word) => {
    const same = lacking(word, stated) ? [...spare].find((other) => areSynonyms(word, other)) : undefined;
    if (same === undefined) return word;
    spare.delete(same);
    return same;
  });
}
