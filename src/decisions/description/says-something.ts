// Tells a decision from the other things that people write after `Decision:`.
import { lazy } from '../../core/memo.js';
import { lettersAndDigitsOf, termsOf } from '../../core/text/terms.js';
import { choiceOf } from './statement.js';

const CLAUSE_END = /[.,;:(!—–。，、（]|\s-|\b(?:because|since|as)\b/i;
const PLACEHOLDER = /^(<[^<>]*>|\[[^[\]]*\]|\{+[^{}]*\}+|\([^()]*\))\.?$/;
/** Emoji, emphasis and brackets. */
const DECORATION = /^[\ufe0f\u2190-\u2bff\ud83c-\udfff\s*_`("“~]+/;
const WORD = /[^\ufe0f\s*_`)"”~/&\u2190-\u2bff\ud83c-\udfff-]+/g;
/** These say it all, whatever follows them. */
const WHOLE_ANSWER =
  /^(n\/a|n\.a|not applicable|lgtm|(ready|safe|ok(ay)?|good|fine) (to|for) (merge|ship|land|review)|request(ing)? changes|do not merge|approved? by @\S+)(?![\w-])/i;
/** So do these, unless a verb makes a rule of them: "none of the gates are red", "nothing that floats may be stowed". */
const NONE =
  /^(none\b(?! of| [a-z]+s\b(?<!besides))|nothing (that|worth|beyond|to (record|note|report|decide|document))\b|(keine?|aucune|ninguna|nenhuma|nessuna) (entscheid|d[eé]cis))/i;
const RULE_WORD = /\b(is|are|may|must|can ?not|shall|never|always|only|every|each)\b|^all /i;

/** A way of saying "none", or a review's verdict, has one of these words… */
const ANSWERS =
  wordSet(`0 no none nope nothing nil na not isn't aren't tbd todo pending undecided decided discussed determined unchanged
  keine keins aucun aucune ninguna ninguno nenhuma nenhum nessuna geen brak нет なし 特になし 該当なし 無し 无 無 无需决策 없음 +1
  approve approved approval accept accepted allow reject rejected merge mergeable ship land pass passed fail failed
  block blocked hold proceed continue escalate revise changes needs go good ready comment`);
/** …and beside it only these. "None of the gates are red" and "approve refunds by hand" have other words. */
const FILLERS = wordSet(`a adr adrs after ahead all an and any anything applicable apply architectural architecture
  are at auto be before beyond big blocking bug by caution change checks ci comments conditional conditionally
  conditions conventions decide decision decisions design diff documenting does durable else far few findings
  fix fixed fixes for further green has have here human i important in introduced introduces involved is it just
  lasting lasts long looks made major makes me minor necessary need needed new nits notable note notes now of off once
  one ones or other outlasts passes pr pull qa really record recorded recording release report request requested required
  response review reviewer revision rework significant signs so special substantial suggestions taken technical term
  tests that the there this time to until warnings was we were when with work worth yet`);
/** More words for a pull request's own affairs, as stems. A rule can consist of them too, so they only raise a doubt. */
const PROCESS_TERMS = lazy(
  () =>
    new Set(
      termsOf(`${[...ANSWERS, ...FILLERS].join(' ')} address answer behavior behaviour blank bugfix choice cleanup
      blocker commit concern objection deploy docs duplicate fine follow green impact implementation input intentionally issue left lint
      permanent policy product production real recommend refactor risk safe separately skip squash staging ticket touched
      trade offs tradeoff typo unused up wait`),
    ),
);

/** False for a way of saying "none", a review's verdict, a question, or a placeholder left from a template. */
export function saysSomething(text: string): boolean {
  const bare = text.replace(/^[*_`\s]+/, '').replace(/(?<![*_`\s])[*_`\s]+$/, '');
  if (/[?？]$/.test(bare) || PLACEHOLDER.test(choiceOf(bare)) || lettersAndDigitsOf(bare) === '') return false;
  const answer = bare.replace(DECORATION, '');
  const clause = firstClauseOf(answer);
  const words = clause.toLowerCase().match(WORD) ?? [];
  if (NONE.test(clause) && !RULE_WORD.test(clause)) return false;
  const isEmptyAnswer =
    words.some((word) => ANSWERS.has(word)) && words.every((word) => FILLERS.has(word) || ANSWERS.has(word));
  // The language has the verdict's name, and differs in its capitals and in having a reason.
  const choosesGo = /^Go\b/.test(answer) && choiceOf(answer) !== answer;
  return choosesGo || (!isEmptyAnswer && !WHOLE_ANSWER.test(answer));
}

/** Whether it opens with a clause that names nothing of the product, as "no real impact" and "merge after #12" do. */
export function isOnlyAboutProcess(text: string): boolean {
  const clause = firstClauseOf(text.replace(DECORATION, '')).replace(/#\d+/g, '');
  const terms = termsOf(clause);
  return (
    terms.length > 0 &&
    !/^Go\b/.test(clause) &&
    !RULE_WORD.test(clause) &&
    terms.every((term) => PROCESS_TERMS().has(term))
  );
}

function firstClauseOf(text: string): string {
  return text.split(CLAUSE_END, 1)[0] ?? '';
}

function wordSet(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}
