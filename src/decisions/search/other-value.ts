// Finds the sentence that says the same as a decision, but with another value: "public" for "private", 3 for 5.
import { shareIn, termsOf } from '../../core/text/terms.js';
import { choiceOf } from '../description/statement.js';
import type { FileSentence } from './file-sentences.js';
import type { Passage } from './passage-index.js';
import { namesIn, type Query } from './query.js';
import { stanceOfSentence } from './stance.js';

/** Each group's members exclude one another. Words that are joined by `/` mean the same. */
const RIVALS = `
  public/publicly private/privately internal/internally, before after, enabled/enable disabled/disable,
  required/mandatory optional, allow/allows/allowed/permit/permitted deny/denies/denied,
  sync/synchronous/synchronously async/asynchronous/asynchronously, client/browser/frontend server/backend,
  minimum/min/least maximum/max/most, first last, manual/manually automatic/automatically,
  include/includes/included exclude/excludes/excluded, tabs spaces, uppercase lowercase, static/statically
  dynamic/dynamically, mutable immutable, inside outside, local/locally remote/remotely, eager/eagerly lazy/lazily,
  implicit/implicitly explicit/explicitly, absolute relative, singular plural, ascending descending, true false,
  open closed, soft hard, above below, oldest newest, hourly daily/nightly weekly monthly, stateful stateless,
  seconds/second minutes/minute hours/hour days/day weeks/week months/month years/year, squash rebase,
  serial/serially/sequential/sequentially parallel/concurrently, signed unsigned, opt-in opt-out, single double,
  stdout stderr, start/starts/begin/begins/beginning/prefix end/ends/suffix,
  camelcase snake_case kebab-case pascalcase, npm pnpm yarn bun, pip poetry pipenv uv pdm, jest vitest mocha,
  prettier biome dprint, webpack vite rollup esbuild, postgres/postgresql mysql sqlite mongodb/mongo dynamodb,
  redis memcached, json yaml toml xml, rest graphql grpc, maven gradle, pytest unittest, axios fetch`;
const RIVALS_BY_WORD = new Map(
  RIVALS.split(',').flatMap((group) => {
    const members = group
      .trim()
      .split(/\s+/)
      .map((member) => member.split('/'));
    return members.flatMap((same) => same.map((word) => [word, { same, others: members.flat() }] as const));
  }),
);
/** A decision of up to this many terms is about each of its values. In a longer one they may be details. */
export const SHORT_DECISION = 7;
/** A sentence with this share of a decision's other terms is about the same thing, in whatever order it has them. */
const SAME_SUBJECT = 0.8;

export type Place = Pick<Passage, 'bestSentence' | 'sentences' | 'foundTerms'>;

export function hasOtherValue(passage: Place, query: Query): boolean {
  return [hasRivalWord, otherTermInPlace, hasOtherNumbers].some((has) => has(passage, query));
}

/** The kind of value in which one sentence differs, if that can be no synonym and no number of something else. */
export function firmOtherValue(sentence: FileSentence, query: Query): 'word' | 'name' | 'number' | undefined {
  const place = { bestSentence: sentence, sentences: [sentence], foundTerms: new Set(sentence.terms) };
  if (hasRivalWord(place, query)) return 'word';
  const kind = otherTermInPlace(place, query);
  return kind === 'word' ? undefined : kind;
}

/** Whether these sentences have a rival of one of the decision's words, in whatever place, and never that word. */
export function hasRivalAmong(sentences: FileSentence[], { choiceText, opposed }: Query): boolean {
  const stated = new Set(sentences.flatMap(({ text }) => wordsOf(text)));
  const isStated = (word: string): boolean => stated.has(word);
  return wordsOf(choiceText)
    .filter((word) => !termsOf(word).some((term) => opposed.has(term)))
    .flatMap((word) => RIVALS_BY_WORD.get(word) ?? [])
    .some(({ same, others }) => !same.some(isStated) && others.some(isStated));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/opt-(?:in|out)|kebab-case|\w+/g) ?? [];
}

function hasRivalWord({ bestSentence, sentences }: Place, query: Query): boolean {
  const [decided, stated] = [wordsOf(query.choiceText), wordsOf(bestSentence.text)];
  const nearby = new Set(sentences.flatMap(({ text }) => wordsOf(text)));
  const { opposed } = stanceOfSentence(bestSentence);
  const isIn = (terms: ReadonlySet<string>, word: string): boolean => termsOf(word).some((term) => terms.has(term));
  return decided.some((word, at) => {
    const rivals = RIVALS_BY_WORD.get(word);
    if (!rivals || isIn(query.opposed, word) || rivals.same.some((same) => nearby.has(same))) return false;
    return stated.some((other, otherAt) => {
      const isChosenToo = decided.includes(other) && !isIn(query.opposed, other);
      if (!rivals.others.includes(other) || isChosenToo || isIn(opposed, other)) return false;
      // "Before the deploy" and "after the build" can agree, so the two words must be about the same thing.
      const rest = [...query.choice].filter((term) => !termsOf(word).includes(term));
      if (rest.length > 2 && shareIn(new Set(rest), new Set(bestSentence.terms)) >= SAME_SUBJECT) return true;
      const around = termsAround(decided, at);
      return termsAround(stated, otherAt).some((term, side) => term !== undefined && term === around[side]);
    });
  });
}

/** The nearest term on each side of a word. */
function termsAround(words: string[], at: number): (string | undefined)[] {
  return [termsOf(words.slice(0, at).join(' ')).at(-1), termsOf(words.slice(at + 1).join(' '))[0]];
}

/**
 * What stands between the same neighbours, where one term of the decision is missing. That is another value if both are
 * numbers or names. Another word may be a synonym, which is likely only in text that was written for the decision.
 */
function otherTermInPlace({ bestSentence, foundTerms }: Place, query: Query): 'word' | 'name' | 'number' | undefined {
  const [decided, stated] = [termsOf(query.choiceText), termsOf(choiceOf(bestSentence.text))];
  const lacking = decided.filter((term) => query.weights.get(term) === 1 && !foundTerms.has(term));
  const statedNames = namesIn(bestSentence.text);
  for (const [at, term] of decided.entries()) {
    if (!lacking.includes(term) || query.opposed.has(term)) continue;
    for (const [otherAt, other] of stated.entries()) {
      if (query.weights.has(other) && !query.opposed.has(other)) continue;
      const sides = [-1, 1].map((step) => [decided[at + step], stated[otherAt + step]]);
      const shared = sides.filter(([own, theirs]) => own !== undefined && own === theirs).length;
      if (isNumber(term) && isNumber(other)) {
        if (shared === 2 || (shared === 1 && lacking.length <= 2)) return 'number';
      } else if (shared > 0 && lacking.length === 1 && sides.every(([own, theirs]) => own === theirs)) {
        if (query.names.has(term) && statedNames.has(other)) return 'name';
        if (!bestSentence.isAdded) return 'word';
      }
    }
  }
  return undefined;
}

const isNumber = (term: string): boolean => /^v?\d/.test(term);

/** "Node 20 is the minimum" is not recorded by "The minimum is Node 18", nor "one approval" by "two approvals". */
function hasOtherNumbers({ bestSentence, foundTerms }: Place, { choice, choiceText }: Query): boolean {
  if (choice.size > SHORT_DECISION) return false;
  const [decided, stated] = [termsWithOne(choiceText), termsWithOne(bestSentence.text)];
  const numbers = decided.filter(isNumber);
  if (numbers.some((term) => foundTerms.has(term) || stated.includes(term))) return false;
  if ([...choice].some(isNumber) && bestSentence.terms.some(isNumber)) return true;
  // "One" is often no count, so it must stand before the same word.
  const counted = (terms: string[]): string[] => terms.filter((_term, at) => isNumber(terms[at - 1] ?? ''));
  return counted(decided).some((term) => counted(stated).includes(term));
}

const termsWithOne = (text: string): string[] => termsOf(text.replace(/\bone\b/gi, '1'));
