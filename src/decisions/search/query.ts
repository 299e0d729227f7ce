import { termsOf } from '../../core/text/terms.js';
import { choiceOf } from '../description/statement.js';
import { stanceOf, type Stance } from './stance.js';

/** The weight of terms that a record may well lack, such as those of the reason. Main terms weigh 1. */
const MINOR_WEIGHT = 0.25;
/** Verbs that a paraphrase swaps freely: carts may be kept, be stored or live in a database. */
const LIGHT_VERBS = new Set(
  termsOf('keep store live go put stay hold make get handle switch move migrate adopt replace prefer want'),
);
/** The words of asking. Records seldom have them, so they would pass for the question's subject. */
const ASKING = new Set(
  termsOf(`am happen know find tell see look ask say mean think come take give pick try suppose expect something someone
  somewhere anything anyone anywhere everything everyone another way kind thing right wrong ok okay fine already
  actually really exactly many much`),
);
export const CONTRAST = /\S (rather than|instead of|over) /i;
/** "See ADR-7", "#12" and URLs, which a record would not repeat. */
const CITATION = /\b(?:see|per|cf\.?)?\s?\b(?:adr|rfc)[- ]?\d+\b|#\d+|https?:\/\/\S+/gi;
/** A code span, a capitalised word inside a sentence, a camelCase word, a number, or the x of "use x for". */
const NAME =
  /`[^`]+`|(?<=\b[Uu]ses? )[\w.-]+(?= (?:for|to|as|in)\b)|(?<=\S\s{1,9})[A-Z][\w.+#-]*|\b[a-z]+[A-Z]\w*|(?<![\w.])v?\d+(?:[.,]\d+)*\b/g;

/** What to look for in order to find a decision. */
export interface Query extends Stance {
  /** The decision, without its citations. */
  text: string;
  /** Each term, with less weight for those that a paraphrase may well lack. */
  weights: Map<string, number>;
  /** The choice itself, without its reason, and its terms. */
  choiceText: string;
  choice: Set<string>;
  /** Products, identifiers and numbers on the chosen side. A paraphrase keeps these. */
  names: Set<string>;
  rejectedNames: Set<string>;
}

export function queryOf(decision: string): Query {
  const text = decision.replace(CITATION, ' ');
  const choiceText = choiceOf(text);
  const choice = new Set(termsOf(choiceText));
  const stance = stanceOf(choiceText);
  // A record of "X rather than Y" may well name only X.
  const isMinor = (term: string): boolean =>
    LIGHT_VERBS.has(term) || (stance.opposed.has(term) && CONTRAST.test(choiceText));
  const names = [...namesIn(choiceText)];
  const chosenNames = names.filter((term) => !stance.opposed.has(term));
  return {
    ...stance,
    text,
    weights: new Map(termsOf(text).map((term) => [term, choice.has(term) && !isMinor(term) ? 1 : MINOR_WEIGHT])),
    choiceText,
    choice,
    names: new Set(chosenNames.length > 0 ? chosenNames : names),
    rejectedNames: new Set(names.filter((term) => stance.opposed.has(term))),
  };
}

export function mainTermsOf({ weights }: Query): string[] {
  return [...weights].flatMap(([term, weight]) => (weight === 1 ? term : []));
}

/** A question has no reason to set apart, and what it rules out matters as much as what it proposes. */
export function weightsOfQuestion(question: string): Map<string, number> {
  const isMinor = (term: string): boolean => LIGHT_VERBS.has(term) || ASKING.has(term);
  return new Map(termsOf(question.replace(CITATION, ' ')).map((term) => [term, isMinor(term) ? MINOR_WEIGHT : 1]));
}

export function namesIn(text: string): Set<string> {
  return new Set((text.match(NAME) ?? []).flatMap(termsOf));
}
