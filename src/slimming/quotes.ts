// The firm rules that are repeated under a pointer, so that a session has them whether or not it follows that.
import { memo } from '../core/memo.js';
import { replaceCodeSpans, type Block } from '../core/text/markdown.js';
import { sentencesOf } from '../core/text/sentences.js';
import { isConfined, type Body } from './bodies.js';
import type { Taken } from './cuts.js';
import { LEANS_ON_TEXT_ABOVE, type Section } from './sections/outline.js';
import {
  forceOf,
  hasRule,
  isAtLeast,
  opensWithRule,
  REMARK,
  rulesIn,
  statesOccasion,
  wordsOutsideCode,
} from './sections/rules.js';
import { headOf, inert, subjectWordsOf } from './sections/titles.js';

export interface Quote {
  holder: Section;
  block: Block;
  text: string;
}

const POINTS_ELSEWHERE =
  /\b(above|below|following|subsequent|these|those|the (two|three)|previous(ly)?|earlier|the answer|this (section|step|table|list|order))\b|[:：]\W*$/i;
const POINTS_BACK = /\b(it|its|they|them|this|that|these|those|here|there|one|either|both)\b/i;
/** A list under such words holds only in that case. */
const CONDITION = /\b(if|when(ever)?|for|unless|before|after|in)\b/i;
/** Alone, an item of a list under such words would say the opposite of what it means. */
const NEGATES = /\b(wrong|bad|avoid|not|never|don't|forbidden|anti-patterns)\b/i;
const SAYS_NOTHING = /rules|important|critical|guidelines|notes|key|practices|conventions|requirements/i;
const WHOLE_SENTENCE = /^\P{Ll}.*[.!。]\W*$/u;
const LEFT_OPEN =
  /\b(must|should|never|always|not|do|don't|to) [^\s:]+\W*$|\b(is|are|be|as|to|with|in|for|of|by|if|when|like|via|must|never|not|always|should)\W*$/i;
/** As the words after a listing may, such as "are forbidden." */
const ENDS_A_SENTENCE = /^(is|are|must|should|and|or|but) (?!not |never )/;
/** As in a table of contents, where it only names a rule. */
const ONLY_A_LINK = /^\[[^\]]*\]\([^)]*\)$/;
const MIN_WORDS_IN_A_RULE = 6;
const MAX_WORDS_IN_A_LABEL = 3;
const MAX_CHARACTERS = { paragraph: 260, start: 420, quote: 700, leadIn: 60 };

/** The firm rules that make sense alone: all to which no pointer of `top` would lead, and the `most` most direct of the others. */
export function quotesOf(top: Body, blocks: Taken[], most: number): Quote[] {
  const quotes = blocks.flatMap(({ body, block }, index) => {
    // The items under a rule may be its exceptions.
    const hasItems = block.listDepth > 0 && (blocks[index + 1]?.block.listDepth ?? 0) > block.listDepth;
    const text = hasRule(block, 'firm') && !hasItems ? quoteOf(block) : undefined;
    return text === undefined ? [] : { holder: body.section, block, text };
  });
  const lesser = quotes.filter(
    ({ block, text }) => !hasRule(block, 'grave') && (isConfined(top) || !statesOccasion(text)),
  );
  const kept = lesser
    // A pointer that names a task leads to the special cases of that task.
    .filter(({ block }) => top.trigger.sureness !== 'task' || conditionOf(block) === '')
    .sort((a, b) => Number(opensWithRule(b.text)) - Number(opensWithRule(a.text)))
    .slice(0, most);
  return quotes.filter((quote) => kept.includes(quote) || !lesser.includes(quote));
}

/** Each with the words that introduce its list, or else its subsection's title, as those may say what it is about. */
export function labelled(quotes: Quote[], top: Section, isInline: boolean): string[] {
  const labels = quotes.map(
    ({ holder, block }) =>
      conditionOf(block) ||
      (holder === top || subjectWordsOf(holder.title) === '' ? '' : `${inert(headOf(holder.title))}: `),
  );
  return quotes.map(
    ({ text }, index) => (isInline && labels[index] === labels[index - 1] ? '' : (labels[index] ?? '')) + text,
  );
}

/** The words of a paragraph that make sense alone: all, or from its start to its first firm rules, or only those. */
const quoteOf = memo((block: Block): string | undefined => {
  if (block.kind === 'row') return block.cells?.length === 2 ? [block.cells.join(': ')].find(standsAlone) : undefined;
  // An item under another mostly leans on that one.
  const isAlone = block.listDepth <= 1 || opensWithRule(block.text);
  if (block.kind !== 'paragraph' || !isAlone || conditionOf(block) === undefined) return undefined;
  const sentences = sentencesOf(block).map(({ text }) => text);
  const firm = rulesIn(block).flatMap(({ force, sentence }) => (isAtLeast(force, 'firm') ? sentence : []));
  const whole = sentences.join(' ');
  // An item that is a rule only by the words above its list is often just the end of their sentence.
  if (!sentences.some(forceOf) && !WHOLE_SENTENCE.test(whole)) return undefined;
  const start = (count: number): string => sentences.slice(0, count).join(' ');
  const last = sentences.findLastIndex(
    (one, index) => firm.includes(one) && start(index + 1).length <= MAX_CHARACTERS.start,
  );
  // A "must" far down in a paragraph is a remark on what came before it.
  const isEarly = sentences.slice(0, 2).some((one) => firm.includes(one));
  const alone = firm.filter((one) => !POINTS_BACK.test(wordsOutsideCode(one).replace(REMARK, '')));
  return [
    whole.length <= MAX_CHARACTERS.paragraph ? whole : '',
    isEarly ? start(last + 1) : '',
    firm.includes(start(1)) ? start(1) : '',
    alone.filter(opensWithRule).join(' '),
    alone.join(' '),
    sentences.length === 1 && isWholeBeforeColon(whole) ? whole.replace(/:([*_]*)$/, '.$1') : '',
  ].find(standsAlone);
});

/** As "Fares must be rounded to whole cents:" is, whose list only adds detail. After "When sailing, run the checks:", the list is the rule. */
function isWholeBeforeColon(text: string): boolean {
  const words = wordsOutsideCode(text);
  return (
    !statesOccasion(text) &&
    words.split(' ').length >= MIN_WORDS_IN_A_RULE &&
    !LEFT_OPEN.test(words) &&
    !POINTS_BACK.test(words)
  );
}

/** The words that introduce an item's list, if it holds only under them or they name its subject. Undefined if they cannot be repeated. */
function conditionOf({ listDepth, leadIn }: Block): string | undefined {
  const text = listDepth > 0 ? (leadIn?.text.replace(/\s+/g, ' ') ?? '') : '';
  if (/\?\W*$/.test(text) || (NEGATES.test(text) && /[:：][*_]*$/.test(text))) return undefined;
  if (!/[:：][*_]*$/.test(text)) return '';
  if (!CONDITION.test(text))
    return text.split(' ').length <= MAX_WORDS_IN_A_LABEL && !SAYS_NOTHING.test(text) ? `${text} ` : '';
  return text.length <= MAX_CHARACTERS.leadIn && standsAlone(text.replace(/[:：]/g, '')) ? `${text} ` : undefined;
}

function standsAlone(text: string): boolean {
  const words = wordsOutsideCode(text);
  const hasWholeMarks = replaceCodeSpans(text, () => '').split('**').length % 2 === 1;
  return (
    text !== '' &&
    text.length <= MAX_CHARACTERS.quote &&
    hasWholeMarks &&
    !ONLY_A_LINK.test(text) &&
    !ENDS_A_SENTENCE.test(words) &&
    !LEANS_ON_TEXT_ABOVE.test(words) &&
    !POINTS_ELSEWHERE.test(words)
  );
}
