// What a marked decision's own words say about how long it is meant to last.
import { isOnlyAboutProcess } from './says-something.js';
import { choiceOf, REASON_OPENING } from './statement.js';

/** One particular thing in the diff, as in "the failing job" or "those two snapshots". A rule is about all of a kind. */
const PIECE_OF_THE_DIFF =
  /\b(?:the|this|these|those|my|both|two|three) (?:(?:failing|flaky|missing|unused|stray|broken|unrelated)\b|(?:\S+ ){0,2}(?:test|fixture|snapshot|import|typo|commit|call site|helper|docstring|assertion|warning|todo|screenshot|fix)s?(?= (?:in|into|to|up|and|for|as|first|next)\b|\W*$))/i;
const ABOUT_THIS_DIFF =
  /\b(?:(?:in|of|for|from|to|into|keep|limit) this (?:pr|pull request|change|diff|branch|commit|patch|ticket)(?! on)|the (?:next|latest|last) (?:pr|pull request|commit)|in favou?r of #\d+|here(?=\W*$)|^no (?:changeset|changelog entry|version bump|(?:new )?tests?)(?: added)?(?=\W*$)|(?:in|into|for|to|as) a (?:follow-?up|(?:separate|later) (?:pr|pull request|change))|(?:out of|in) scope|left? (?:\S+ ){0,3}(?:as[ -]is|alone|untouched|unchanged)|not (?:applied|implementing)|^\w+ (?:it|them)|(?:^(?:\w+ (?:with )?)?\W{0,2}|(?<=\())(?:option|approach|alternative) \w|(?<=\()(?:see )?(?:above|below)(?=\)))\b/i;
/** A report such as "Reverted the import". With no object after it, the word may be an adjective: "Failed jobs are…". */
const WHAT_WAS_DONE =
  /^(?:(?:i|we) )?(?:only |just |also )?(?:re-?)?(?:\w{2,}[^e\W]ed|kept|left|made|ran|did|took|undid|wrote|(?<=^i )(?:split|put|set)) (?:(?:the|an?|it|them|this|that|these|those|both|my|its|ours|theirs|existing|only|not|to|onto|as|one|two|three|four|\d+|\w+'s)\b|`)/i;
/** A participle with no subject is about the pull request: "Blocked on design", "Tracked in FERRY-12". */
const ITS_STATE =
  /^(?:approved|blocked|closed?|rejected|deferred|postponed|tracked|addressed|covered|handled|fixed|resolved) (?:as|by|for|on|in|to|with|until)\b/i;
/** These tell of an edit whatever their object, unless a verb follows that makes them adjectives. */
const WHAT_WAS_EDITED =
  /^(?:(?:i|we) )?(?:added|updated|renamed|removed|reverted|refactored|implemented|skipped|bumped|extracted|reused|rebased|fixed|ran|(?:put|used|split)(?= the (?:new|existing) )) (?!(?:\S+ ){1,3}(?:is|are|go|get|stay|keep|need|return)s?\b)/i;
/** These are in the past tense too, but they tell of a choice. */
const WHAT_WAS_CHOSEN =
  /^(?:(?:i|we) )?(?:decided|adopted|picked|selected|opted|settled|standardi[sz]ed|rejected|ruled|switched|replaced|migrated|moved|dropped|deprecated|retired|banned)\b/i;

const ON_REQUEST = /\bas (?:requested|suggested|asked)\b/i;
/** A side effect of this change that its author puts up with, as in "Old exports lose their logo. Acceptable, since…". */
const PUTS_UP_WITH =
  /[.;—(] ?(?:(?:this|that|which) is )?(?:acceptable|tolerable|harmless|no(?: [\w-]+){1,3} (?:needed|required))\b/i;

/** Words that reach beyond any one diff. */
export const STANDING_RULE =
  /(?<!['"`])\b(?:always|never|must|from now on|going forward|no longer support|for good|permanently|everywhere|(?:for|in|on|across) (?:all|every))\b/i;
/** A rule states how things are, or sets one option against the others. */
const RULE_WORDING =
  /\b(?:is|are|stays?|will|may|should|only|all|every|each|use|adopt|support|instead|rather than|over)\b|, not\b/i;

const OPENS_WITH_A_NUMBER = /^\W{0,2}(?:(?:see|per) )?(?!m?adr|rfc|kep)[a-z]{1,4}-?\d{1,4}\W{0,2}[,+&(]/i;
const STATES_A_CHOICE = /\b(?:not|no|for|with)\b/i;
const CITATION_WORDS = 8;
/** One word, or a pointer to the text around it. Neither says what was decided about what. */
const NO_STATEMENT = /^\W{0,3}(?:[a-z_-]+|(?:see|as)(?: \w+){0,2} (?:above|below))\W{0,3}$/i;

/** Whether it is about this pull request alone, or states no choice. */
export function soundsPassing(text: string): boolean {
  const choice = choiceOf(text.replace(/^[*_]+/, ''));
  return (
    ABOUT_THIS_DIFF.test(choice) ||
    tellsOfAnEdit(choice) ||
    [NO_STATEMENT, ON_REQUEST, PUTS_UP_WITH].some((wording) => wording.test(text)) ||
    isOnlyAboutProcess(text) ||
    onlyCites(text)
  );
}

/** Whether it gives a reason, or is worded as a rule or a choice. */
export function soundsLasting(text: string): boolean {
  return [REASON_OPENING, STANDING_RULE, RULE_WORDING, WHAT_WAS_CHOSEN].some((wording) => wording.test(text));
}

function tellsOfAnEdit(choice: string): boolean {
  if (STANDING_RULE.test(choice.split(/[.;(]/, 1)[0] ?? '')) return false;
  if (PIECE_OF_THE_DIFF.test(choice) && !/\b(?:is|are)\b/.test(choice)) return true;
  return (
    ITS_STATE.test(choice) ||
    WHAT_WAS_EDITED.test(choice) ||
    (WHAT_WAS_DONE.test(choice) && !WHAT_WAS_CHOSEN.test(choice))
  );
}

/** "D7, design review" says where a decision was taken, and not what it is. A record's id is looked up instead. */
function onlyCites(text: string): boolean {
  const isShort = text.split(' ').length <= CITATION_WORDS;
  return isShort && OPENS_WITH_A_NUMBER.test(text) && !soundsLasting(text) && !STATES_A_CHOICE.test(text);
}
