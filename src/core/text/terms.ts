// Turns text into search terms: its words without stop words, stemmed so that "caches" and "caching" compare equal.
import { stemmer } from 'stemmer';
import { getOrSet, lazy } from '../memo.js';

const STOP_WORDS = new Set(
  `a about after again all also an and any are as at be because been before being between both but by can cannot could
  did do does doing don done each either else etc even ever every for from had has have here how however i if in
  instead into is isn it its itself just let like may me might more most must my need needs never no non nor not now of
  off on once one only onto or other our ours out over own per rather same shall should since so some still such than
  that the their them then there these they this those through thus to too under until up upon us use used uses using
  very via vs was we were what when where whether which while who whose why will with within without would yet you
  your doesn aren won ll ve re eg ie always longer going forward decided decide decision decisions chose choose chosen
  pr`.split(/\s+/),
);

/** Irregular forms and abbreviations, which the stemmer does not know, as `form:word`. */
const OTHER_FORMS = new Map(
  `kept:keep written:write wrote:write built:build ran:run sent:send held:hold made:make went:go goes:go shown:show
  given:give taken:take thrown:throw hidden:hide forbidden:forbid frozen:freeze postgresql:postgres min:minimum
  max:maximum repo:repository repos:repository config:configuration deps:dependency docs:documentation env:environment
  db:database k8s:kubernetes var:variable vars:variable unsupported:support
  two:2 three:3 four:4 five:5 six:6 seven:7 eight:8 nine:9 ten:10 twelve:12 fifteen:15 twenty:20 thirty:30 fifty:50 sixty:60 ninety:90`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

/** Scripts whose text is not split into words at spaces. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー';
const ASCII_WORD = /\d{1,3}(?:,\d{3})+\b|[A-Za-z\d]+(?:\.\d+)*/g;
/** The place between a number and its unit, as in "2MB", and that between the parts of a word in camel case. */
const JOINT = /(?<=^\d+)(?=(?:m?s|min|[hd]|[kmgt]i?[bB]|[KMGT]i?B|px)$)|(?<=[a-z]{2})(?=[A-Z][a-z])/;
/** A word in any script. Built on first use, since Unicode classes are slow to compile and rarely needed. */
const anyWord = lazy(
  () => new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}\\p{sc=Hiragana}])[\\p{L}\\p{M}\\d])+(?:\\.\\d+)*`, 'gu'),
);
const NON_ASCII_LETTER = /[\u00c0-\u1fff\u3040-\ud7af\uf900-\uffdc]/;
/** With no stemmer for a language, its words are compared by their beginnings. */
const PREFIX_LENGTH = 5;
const MAX_WORD_CHARACTERS = 60;

const termsByWord = new Map<string, string[]>();

export function termsOf(text: string): string[] {
  if (NON_ASCII_LETTER.test(text)) {
    return [...text.normalize('NFKC').matchAll(anyWord())].flatMap(([word, unspaced]) =>
      unspaced ? characterPairs(unspaced) : termsOfWord(word),
    );
  }
  // Every word of every record passes here, and `flatMap` takes several times as long.
  const terms: string[] = [];
  for (const word of text.match(ASCII_WORD) ?? []) {
    for (const term of termsOfWord(word)) terms.push(term);
  }
  return terms;
}

/** How often each term is in a long text. Its words are counted first, so that each is looked up only once. */
export function termCountsIn(text: string): Map<string, number> {
  const [words, terms] = [new Map<string, number>(), new Map<string, number>()];
  const add = (counts: Map<string, number>, keys: readonly string[], times = 1): void => {
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + times);
  };
  for (const part of NON_ASCII_LETTER.test(text) ? text.split('\n') : [text]) {
    if (NON_ASCII_LETTER.test(part)) add(terms, termsOf(part));
    else add(words, part.match(ASCII_WORD) ?? []);
  }
  words.forEach((times, word) => add(terms, termsOfWord(word), times));
  return terms;
}

function termsOfWord(word: string): string[] {
  return termsByWord.get(word) ?? (word.length > MAX_WORD_CHARACTERS ? [] : getOrSet(termsByWord, word, splitAndStem));
}

function splitAndStem(word: string): string[] {
  return word
    .replaceAll(',', '')
    .split(JOINT)
    .map((part) => part.toLowerCase())
    .filter((part) => !STOP_WORDS.has(part) && (part.length > 1 || /\d/.test(part)))
    .map((part) => (/^[a-z\d.]+$/.test(part) ? stem(part) : part.slice(0, PREFIX_LENGTH)));
}

function stem(word: string): string {
  if (/\d/.test(word) && !OTHER_FORMS.has(word)) return word;
  // The stemmer knows only American spelling: "normalise" becomes "normalize".
  return stemmer(OTHER_FORMS.get(word) ?? word.replace(/(?<=...)is(e[sd]?|ing|ation)$/, 'iz$1'));
}

/** In a script without word boundaries, each pair of adjacent characters is a term. */
function characterPairs(run: string): string[] {
  return Array.from({ length: Math.max(run.length - 1, 1) }, (_, index) => run.slice(index, index + 2));
}

/** A text's letters and digits alone, to tell whether two texts are the same but for markup and spacing. */
export function lettersAndDigitsOf(text: string): string {
  const lower = text.toLowerCase();
  // The Unicode classes are slow, and most text does not need them.
  return NON_ASCII_LETTER.test(lower) ? lower.replace(/[^\p{L}\p{N}]+/gu, '') : lower.replace(/[^a-z\d]+/g, '');
}

/** The share of the terms in `part`, from 0 to 1, that are in `whole` too. */
export function shareIn(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of part) if (whole.has(term)) shared += 1;
  return part.size === 0 ? 0 : shared / part.size;
}
