// What a precedent is for and against, in the form in which a decision is compared with it.
import { unique } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { termsOf } from '../../core/text/terms.js';
import { choiceOf } from '../description/statement.js';
import type { FileSentence } from './file-sentences.js';
import { partNamed } from './framing.js';
import type { Precedent } from './precedent.js';
import { clausesOf, stanceOf, withItsBan, type Stance } from './stance.js';

/** A record states its choice early. Later sentences hold details and asides, whose words match by chance. */
const MAX_SENTENCES = 14;
/** Ends the name of a thing, and starts where or what it is for. */
const PHRASE_END = /\s(?:for|in|on|at|as|to|into|with|via|through|across|by|and|which|that|when|if|from|of)\s/i;
const EMPTY_WORDS = new Set(
  termsOf('keep store live go put stay hold make get handle have add option alternative approach new existing current'),
);
/** Wording that only seems to rule something out: "non-null", "coerce retired shapes", "privilege dropping". */
const NEUTRAL =
  /\bnon-\w+|(?<=\b(?!we|and|by|of)\w+ )(?<!\b(?:is|are|was|were|be|been|now|have|has) )(?:retir|deprecat|remov|dropp)(?:ed|ing)(?= \w)/gi;
/** In "remove them from the picker", it is not the picker that goes. */
const PRONOUN = /^\s*(?:it|them|this|these|those)\s*$/i;
/** In "never a fork, a tag or a URL", the ban goes on past the comma. */
const COMMA_BEFORE_OR = /, (?:or |(?=(?:[^,;:.]{1,40}, ){0,5}[^,;:.]{1,40},? or ))(?!not|never|but|so|and|which)/gi;
/** As in "we decided for this and against that". Elsewhere the word seldom rules anything out: "tested against". */
const DECIDED_AGAINST = /\b(?:and|decided?|opt(?:ed)?|voted?) (?:against|neglect(?:ed|ing)?)\b/gi;
const CHOSEN = /\b(?<!not )(?:chosen|selected|adopted)\b|✅/i;
const OPTIONS_HEADING = /\b(?:alternatives|options|considered)\b/i;
const OPTION_NUMBER = /^\W*(?:(?:option|alternative) ?)?\w{1,2}[.:)]+\s/i;

/** The terms that name one thing, such as "session storage". */
export type Phrase = string[];

export interface Position extends Stance {
  sentence: FileSentence;
  ruledOut: Phrase[];
}

export interface Positions {
  /** Its title and the opening of its choice, in that order. */
  stated: Position[];
  /** The options that it weighed. */
  options: { sentence: FileSentence; phrase: Phrase }[];
}

export const positionsOf = memo(({ record, sentences, choice }: Precedent): Positions => {
  const title = record
    ? sentences.slice(0, 1).filter(({ block, text }) => block.kind === 'heading' && !partNamed(text))
    : [];
  const opening = choice()
    .filter(({ block }) => !block.cells || block.cells !== block.columns)
    .slice(0, MAX_SENTENCES);
  const stated = [...title, ...opening].map((sentence) => positionOf(sentence));
  const options = sentences
    .filter((sentence, at) => sentence.isDiscardedOption && sentences[at - 1]?.block !== sentence.block)
    .filter(({ text, block }) => !(block.kind === 'heading' && OPTIONS_HEADING.test(text)))
    .filter(({ text, block }) => !CHOSEN.test(text) && !CHOSEN.test(block.heading?.title ?? ''))
    .map((sentence) => ({ sentence, phrase: optionNamedBy(sentence) }));
  return { stated, options: options.filter(({ phrase }) => phrase.length > 0) };
});

export const positionOf = memo((sentence: FileSentence): Position => ({
  sentence,
  ...sidesTakenBy(sentence.text, sentence.isBanned),
}));

export function sidesTakenBy(text: string, isBanned = false): Omit<Position, 'sentence'> {
  const words = choiceOf(text).replace(NEUTRAL, '').replace(DECIDED_AGAINST, ', not').replace(COMMA_BEFORE_OR, ' or ');
  const whole = withItsBan({ text: words, isBanned });
  return { ...stanceOf(whole), ruledOut: ruledOutIn(whole) };
}

/** What each "not", "instead of" and the like applies to: "opossum" in "instead of opossum for circuit breaking". */
export function ruledOutIn(text: string): Phrase[] {
  return clausesOf(text)
    .flatMap(([, contra]) => contra.split(/\s(?:n?or)\s/i))
    .map((thing) => thing.split(PHRASE_END))
    .flatMap((parts) => (PRONOUN.test(parts[0] ?? '') ? [] : firstOf(parts)));
}

export function phraseOf(text: string): Phrase {
  return unique(termsOf(text)).filter((term) => !EMPTY_WORDS.has(term));
}

/** An option is named by a heading, a list item, a first cell or words in bold. Other text only discusses it. */
function optionNamedBy({ block, text }: FileSentence): Phrase {
  const bold = /^\*\*(.+?)\*\*/.exec(text)?.[1];
  const name = block.cells?.[0] ?? bold ?? (block.kind === 'heading' || block.listDepth === 1 ? text : '');
  return firstOf(clausesOf(name.replace(OPTION_NUMBER, '')).map(([pro]) => pro))[0] ?? [];
}

function firstOf(texts: string[]): Phrase[] {
  return texts
    .map(phraseOf)
    .filter((phrase) => phrase.length > 0)
    .slice(0, 1);
}
