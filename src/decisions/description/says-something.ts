// Tells a decision from the other things that people write after `Decision:`.
import { lettersAndDigitsOf } from '../../core/text/terms.js';
import { choiceOf } from './statement.js';

const CLAUSE_END = /[.,;:(!—–。，、（]|\s-|\b(?:because|since|as)\b/i;
const PLACEHOLDER = /^(<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\})\.?$/;
/** Emoji, emphasis and brackets. */
const DECORATION = /^[\ufe0f\u2190-\u2bff\ud83c-\udfff\s*_`("“~]+/;
const WORD = /[^\ufe0f\s*_`)"”~/&\u2190-\u2bff\ud83c-\udfff-]+/g;
/** These say it all, whatever follows them. */
const WHOLE_ANSWER =
  /^(n\/a|n\.a|not applicable|lgtm|no(ne|thing) (that|to|worth|beyond)|(ready|safe|ok(ay)?|good|fine) (to|for) (merge|ship|land|review)|request(ing)? changes|do not merge|approved? by @\S+|approved? (with|after|once|pending|subject))(?![\w-])/i;

/** A way of saying "none", or a review's verdict, has one of these words… */
const ANSWERS = wordSet(`0 no none nope nothing nil na not tbd todo pending undecided discussed determined unchanged
  keine keins aucun aucune ninguna ninguno nenhuma nenhum nessuna geen brak нет なし 特になし 無し 无 無 없음
  approve approved approval accept accepted allow reject rejected merge mergeable ship land pass passed fail failed
  block blocked hold proceed continue escalate revise changes needs go good ready comment`);
/** …and beside it only these. "None of the gates are red" and "approve refunds by hand" have other words. */
const FILLERS = wordSet(`a adr adrs after ahead all an and any anything applicable apply architectural architecture
  are at auto be before beyond big blocking bug by caution change checks ci comments conditional conditionally
  conditions conventions decide decided decision decisions design diff documenting does durable else far few findings
  fix fixed fixes for further green has have here human i important in introduced introduces involved is it just
  lasting lasts long looks made major makes me minor necessary need needed new nits notable note notes now of off once
  one or other outlasts passes pr pull qa really record recorded recording release report request requested required
  response review reviewer revision rework significant signs so special substantial suggestions taken technical term
  tests that the there this time to until warnings was we were when with work worth yet`);

/** False for a way of saying "none", a review's verdict, a question, or a placeholder left from a template. */
export function saysSomething(text: string): boolean {
  const bare = text.replace(/^[*_`\s]+/, '').replace(/(?<![*_`\s])[*_`\s]+$/, '');
  if (/[?？]$/.test(bare) || PLACEHOLDER.test(choiceOf(bare)) || lettersAndDigitsOf(bare) === '') return false;
  const answer = bare.replace(DECORATION, '');
  const words = answer.split(CLAUSE_END, 1)[0]?.toLowerCase().match(WORD) ?? [];
  const isEmptyAnswer =
    words.some((word) => ANSWERS.has(word)) && words.every((word) => FILLERS.has(word) || ANSWERS.has(word));
  // The language has the verdict's name, and differs in its capitals and in having a reason.
  const choosesGo = /^Go\b/.test(answer) && choiceOf(answer) !== answer;
  return choosesGo || (!isEmptyAnswer && !WHOLE_ANSWER.test(answer));
}

function wordSet(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}
