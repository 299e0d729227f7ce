// Finds the sentence that is the decision word for word but for one place, and so settles the same matter another way.
import { termsOf } from '../../core/text/terms.js';
import { choiceOf } from '../description/statement.js';
import { isCommonVerb } from './synonyms.js';

const WORD = /[\p{L}\d]+(?:\.\d+|['’]t)*/gu;
const FILLER = /^(?:an?|the|our|its|their|always|must|should|we|is|are|be)$/;
/** Where a rule may begin or end within a sentence: after a label, before a remark, or at a table's cell. */
const PART_BREAK = /[;:|—–]\s|\s\(|\s-\s/;
/** More terms than this are another way of putting it, and no value. */
const MAX_REPLACED = 3;
/** Bounds the work. Nobody writes a longer sentence twice. */
const MAX_CHARACTERS = 600;
const NEGATIVE = /^(?:no|not|never|cannot|\w+['’]t|without|off|rather|instead|over)$/;
const ANYONE = /^(?:any|every)(?:one|body)?$/;
const BEFORE_NOUN = /^(?:an?|the|in|on|at|by|for|from|with|per|of|as|use|uses|only)$/;
const BEFORE_VERB = /^(?:may|must|can|cannot|should|will|never|not)$/;
const JOINS = /^(?:n?or|and)$/;

export function isSameButForOnePlace(decision: string, sentence: string): boolean {
  const stated = choiceOf(sentence);
  if (Math.max(decision.length, stated.length) > MAX_CHARACTERS) return false;
  const decided = wordsOf(decision);
  return stated
    .split(PART_BREAK)
    .flatMap((part) => (decision.includes(', ') ? part : [part, part.split(', ')[0] ?? '']))
    .some((part) => {
      const [own, theirs] = differingIn(decided, wordsOf(part));
      if (isNegated(own, theirs) || isSwapped(own, theirs)) return true;
      // What only one of the two rules out, or adds with "and", is a further matter and no value.
      const isAlike = [NEGATIVE, JOINS].every((pattern) => has(own, pattern) === has(theirs, pattern));
      return isAlike && hasOtherTerms(decision, termsOf(part), termsOf(stated.replace(part, ' ')));
    });
}

/** "Refunds go through the ledger", "… through the gateway". */
function hasOtherTerms(decision: string, stated: string[], elsewhere: string[]): boolean {
  const decided = termsOf(decision);
  // The sentence may go on after the decision's last term.
  const end = stated.indexOf(decided.at(-1) ?? '', decided.length - MAX_REPLACED) + 1 || stated.length;
  const [own, theirs] = differingIn(decided, stated.slice(0, end));
  return (
    [own, theirs].every(({ length }) => length > 0 && length <= MAX_REPLACED) &&
    own.length < decided.length &&
    !own.some((term) => [...theirs, ...stated.slice(end), ...elsewhere].includes(term)) &&
    !isVerb(decision, own, theirs) &&
    !isSpeltAlike(own.join(''), theirs.join(''))
  );
}

/** A verb has too many synonyms to count as a value. Many can be nouns too, so the word before it has the first say. */
function isVerb(decision: string, own: string[], theirs: string[]): boolean {
  const words: string[] = decision.toLowerCase().match(WORD) ?? [];
  const before = words[words.findIndex((word) => termsOf(word)[0] === own[0]) - 1] ?? '';
  if (BEFORE_NOUN.test(before)) return false;
  return (BEFORE_VERB.test(before) && own.length === 1) || own.every(isCommonVerb) || theirs.every(isCommonVerb);
}

/** "File name" and "filename", or "stdlib" and "standard library". A number's digits all count. */
function isSpeltAlike(one: string, other: string): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  let at = 0;
  for (const letter of long) if (letter === short[at]) at += 1;
  return one === other || (short[0] === long[0] && at === short.length && !/\d/.test(long));
}

/** "With a receipt", "without a receipt". Or "only the purser", "anyone". */
function isNegated(own: string[], theirs: string[]): boolean {
  if ([...own, ...theirs].includes('only'))
    return own[0] === 'only' && own.length <= MAX_REPLACED && ANYONE.test(theirs[0] ?? '');
  return ![...own, ...theirs].some(isTerm) && has(own, NEGATIVE) !== has(theirs, NEGATIVE);
}

/** "The gateway calls the kiosk", "the kiosk calls the gateway". A phrase such as "before noon" may stand anywhere. */
function isSwapped(own: string[], theirs: string[]): boolean {
  const [start = '', otherStart = ''] = [own[0], theirs[0]];
  const [first, last] = [theirs.slice(theirs.indexOf(start)), own.slice(own.indexOf(otherStart))];
  const between = own.slice(first.length, -last.length);
  return (
    [start, otherStart].every(isTerm) &&
    !between.every((word) => JOINS.test(word)) &&
    String([first, between, last]) === String(own) &&
    String([last, between, first]) === String(theirs)
  );
}

const has = (words: string[], pattern: RegExp): boolean => words.some((word) => pattern.test(word));
const isTerm = (word: string): boolean => termsOf(word).length > 0;

/** Stems, and the small words that the search passes over. */
function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(WORD) ?? [];
  return words.filter((word) => !FILLER.test(word)).map((word) => termsOf(word)[0] ?? word);
}

/** What is left of each without the start and the end that they share. */
function differingIn(one: string[], other: string[]): [string[], string[]] {
  const [own, theirs] = [[...one], [...other]];
  while (own.length > 0 && own[0] === theirs[0]) for (const words of [own, theirs]) words.shift();
  while (own.length > 0 && own.at(-1) === theirs.at(-1)) for (const words of [own, theirs]) words.pop();
  return [own, theirs];
}
