// "Tickets hide the surname" has no "not", yet it goes against "tickets show the surname" and with "never show it".
import { shareIn, termsOf } from '../../core/text/terms.js';
import { choiceOf } from '../description/statement.js';
import { stanceOf } from './stance.js';

type Pair = [RegExp, RegExp];

/** Each pair has the words for one thing, and those for its opposite. Regular endings need not be listed. */
const PAIRS = [
  [
    'show shown display print expose reveal include contain carry carries log report list send sent return',
    'omit omitted hide hidden leave left strip stripped redact mask lack exclude suppress withhold',
  ],
  [
    'keep kept retain preserve store persist commit committed',
    'delete discard strip stripped drop dropped remove purge ignore',
  ],
  ['run validate check verify verifies enforce', 'skip skipped ignore bypass'],
  ['throw fail raise reject', 'ignore swallow tolerate'],
  ['accept allow permit permitted can cannot may', 'refuse reject block deny denies denied prevent forbid forbidden'],
  ['increase raise grow', 'decrease lower reduce shrink'],
  ['up', 'down'],
  ['enable (?:is|are|stays?|turn(?:s|ed)?)_on', 'disable off'],
  ['(?<!no_)longer more greater higher larger', 'shorter fewer less smaller'],
  ['required necessary always', 'unnecessary needless rarely seldom'],
  ['pull', 'push'],
  ['top', 'bottom'],
  ['share', 'separate isolated'],
  ['writable writeable', 'read-?only'],
].map((pair) => pair.map(patternOf) as Pair);

function patternOf(words: string): RegExp {
  return new RegExp(`\\b(?<!non-)(?:${words.replaceAll(' ', '|').replaceAll('_', ' ')})(?:e?[sd]|ing)?\\b`, 'gi');
}

/** As in "unpinned", "case-insensitive" and "non-blocking". Captures what is negated. */
const NEGATED_WORD = /\b(?:un|non-?|dis|i[nm](?=\w+(?:ble|ive|ent|al|te|ct|id|re)\b))(\w{5,})/gi;

const CLAUSE_BREAK = /[;:()|—–]|[.,](?=\s|$)|\b(?:and|but|while)\b/i;
/** What is left of a clause before this is what it chooses. */
const CONTRAST = /\b(?:rather than|instead of)\b.*/i;
const NEGATION = /\b(?:not|never|no|cannot)\b|n['’]t\b/i;
/** With these, a clause may well mean the rest, as in "hide all but the surname" or "delete it after a week". */
const TURNS_ROUND =
  /\b(?:except|(?<!-)only|unless|without|else|other|all|after|until|once|older|beyond|over|above|below)\b/i;
const MAX_NEGATED_WORDS = 5;
const SAME_SUBJECT = { minTerms: 2, otherTerms: 2 };

interface Claim {
  pair: Pair;
  /** Whether it has a word of the pair's second kind. */
  isOpposite: boolean;
  /** Whether it comes down to the first of the pair. */
  isFor: boolean;
  subject: Set<string>;
}

function clausesIn(sentence: string): string[] {
  return choiceOf(sentence)
    .split(CLAUSE_BREAK)
    .filter((clause) => clause.trim() !== '');
}

function claimsIn(sentence: string, pairs: Pair[]): Claim[] {
  return clausesIn(sentence)
    .map((clause) => clause.replace(CONTRAST, ''))
    .filter((clause) => !TURNS_ROUND.test(clause))
    .flatMap((clause) =>
      pairs.flatMap((pair) => {
        const [doing, opposite] = pair;
        // Many words of the first kind are nouns too, as in "logs mask it", so one of the second kind decides.
        const isOpposite = clause.search(opposite) >= 0;
        if (!isOpposite && clause.search(doing) < 0) return [];
        const rest = clause.replace(opposite, ' ').replace(doing, ' ');
        const isNegated = NEGATION.test(clause) || stanceOf(rest).opposed.size > 0;
        return { pair, isOpposite, isFor: isOpposite === isNegated, subject: new Set(termsOf(rest)) };
      }),
    );
}

function isAboutSame(decided: Claim, stated: Claim): boolean {
  const { minTerms, otherTerms } = SAME_SUBJECT;
  return (
    decided.pair === stated.pair &&
    decided.subject.size >= minTerms &&
    shareIn(decided.subject, stated.subject) === 1 &&
    [...stated.subject].filter((term) => !decided.subject.has(term)).length <= otherTerms
  );
}

/** Undefined unless both use a word of one pair, about the same thing. */
export function compareOpposites(decision: string, sentence: string): 'same' | 'opposite' | undefined {
  const negated = [...`${decision} ${sentence}`.matchAll(NEGATED_WORD)].slice(0, MAX_NEGATED_WORDS);
  const pairs = [...PAIRS, ...negated.map(([word, plain = '']): Pair => [patternOf(plain), patternOf(word)])];
  const stated = claimsIn(sentence, pairs);
  const claims = claimsIn(decision, pairs);
  const agreements = claims.flatMap((decided) => {
    const alike = stated.filter((claim) => isAboutSame(decided, claim));
    return alike.length === 0 ? [] : alike.some(({ isFor }) => isFor === decided.isFor);
  });
  if (agreements.includes(false)) return 'opposite';
  // A decision of several parts has more to agree on than one verb.
  const isOneClause = !CONTRAST.test(decision) && clausesIn(decision).length === 1;
  const hasOpposite = [...claims, ...stated].some(({ isOpposite }) => isOpposite);
  return agreements.length > 0 && isOneClause && hasOpposite ? 'same' : undefined;
}
