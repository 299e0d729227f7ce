// Agents often keep a log in the description, where `Decision:` means "what I did in this diff". Nothing lasts there.
import type { Block } from '../../core/text/markdown.js';
import { isOnlyAboutProcess } from './says-something.js';
import { choiceOf, REASON_OPENING } from './statement.js';

const AGENT = '(?:ai|agent|llm|copilot|claude|codex|cursor|devin)';
/** Who or what keeps a log, and what it is called; a review, but not one of a design; and the usual parts of a plan. */
const LOG_HEADING = new RegExp(
  `\\b(?:${[
    `(?:${AGENT}|work|session|run|progress|activity|decision|autonomy|execution|task|dev|development|implementation|iteration)(?:'s)? ?(?:log|journal|notes)`,
    `(?:${AGENT}|session) (?:session|context|transcript|activity|reasoning|decisions)|(?:from|by) (?:the )?${AGENT}`,
    `(?:${AGENT}|self|code|automated|pr|to)[- ]?review|review(?:er)? (?:feedback|comments|findings|responses?|dispositions?|summary|verdict)`,
    '(?:iteration|attempt|round) \\d+',
    'what (?:i|was) d(?:id|one)|merge conflicts|conflict resolutions?|implementation (?:decisions|plan)',
    'edge cases|judge?ment calls|assumptions|deviations|autonomous',
  ].join('|')})\\b`,
  'i',
);
const RELEASE_HEADING = /\b(?:release notes?|change ?log)\b|^\W*commits\b/i;
/** A field's name or a commit's scope, of which `decision:` may be one more. */
const LOWER_CASE_LABEL = /^\W{0,2}(?!decision|why|reason|rationale|recorded|super|cold)[a-z][\w-]*\W{0,2}: /;
/** The labels that stand beside `Decision:` in an entry of such a log. Those of a record, such as Context, are not. */
const LOG_LABEL =
  /^\W{0,8}(?:q\d*|question(?: \d+)?|(?:non-?)?block(?:ing|er)|review later|assumption|ambiguity|uncertainty|finding(?: \d+)?|(?:review(?:er)? )?(?:comment|feedback)|observation|surprise|deviation|confidence|severity|verdict|reviewer|action|constraint|implementation)\W{0,3}:/im;

const ABOUT_THIS_DIFF =
  /\b(?:(?:in|of|for|from|to|into|keep|limit) this (?:pr|pull request|change|diff|branch|commit|patch|ticket)(?! on)|the (?:next|latest|last) (?:pr|pull request|commit)|in favou?r of #\d+|here(?=\W*$)|^no (?:changeset|changelog entry|version bump|(?:new )?tests?)(?: added)?(?=\W*$)|(?:in|into|for|to|as) a (?:follow-?up|(?:separate|later) (?:pr|pull request|change))|(?:out of|in) scope|left? (?:\S+ ){0,3}(?:as[ -]is|alone|untouched|unchanged)|not (?:applied|implementing)|^\w+ (?:it|them)|^(?:\w+ (?:with )?)?\W{0,2}(?:option|approach|alternative) \w|(?<=\()(?:see )?(?:above|below)(?=\)))\b/i;
/** A report such as "Reverted the import". With no object after it, the word may be an adjective: "Failed jobs are…". */
const WHAT_WAS_DONE =
  /^(?:(?:i|we) )?(?:only |just |also )?(?:\w{2,}[^e\W]ed|kept|left|made|ran|did|took|undid|(?:re)?wrote) (?:(?:the|an?|it|them|this|that|these|those|both|my|its|ours|theirs|existing|only|not|to|onto|as)\b|`)/i;
/** A participle with no subject is about the pull request: "Blocked on design", "Tracked in FERRY-12". */
const ITS_STATE =
  /^(?:approved|blocked|rejected|deferred|postponed|tracked|addressed|covered|handled|fixed|resolved) (?:by|for|on|in|to|with|until)\b/i;
/** These tell of an edit whatever their object, unless a verb follows that makes them adjectives. */
const WHAT_WAS_EDITED =
  /^(?:(?:i|we) )?(?:added|updated|renamed|reverted|refactored|implemented|skipped|bumped|extracted|reused|rebased|fixed|ran|(?:put|used|split)(?= the (?:new|existing) )) (?!(?:\S+ ){1,3}(?:is|are|must|go|get|stay|keep|need|in all|for all|everywhere)s?\b)/i;
/** These are in the past tense too, but they tell of a choice. */
const WHAT_WAS_CHOSEN =
  /^(?:(?:i|we) )?(?:decided|adopted|picked|selected|opted|settled|standardi[sz]ed|rejected|ruled|switched|replaced|migrated|moved|dropped|deprecated|retired|banned)\b/i;

/** A side effect of this change that its author puts up with, as in "Old exports lose their logo. Acceptable, since…". */
const PUTS_UP_WITH =
  /[.;—(] ?(?:(?:this|that|which) is )?(?:acceptable|tolerable|harmless|no(?: [\w-]+){1,3} (?:needed|required))\b/i;

/** Words that reach beyond any one diff. */
const STANDING_RULE = /\b(?:always|never|must|from now on|going forward|no longer support)\b/i;
const INVENTORY_WORDS = 25;

const OPENS_WITH_A_NUMBER = /^\W{0,2}(?:(?:see|per) )?(?!m?adr|rfc|kep)[a-z]{1,4}-?\d{1,4}\W{0,2}[,+&(]/i;
const STATES_A_CHOICE = /\b(?:not|no|never|only|always|instead|rather|over|for|with|is|are)\b/i;
const CITATION_WORDS = 8;
/** One word, or a pointer to the text around it. Neither says what was decided about what. */
const NO_STATEMENT = /^\W{0,3}(?:[a-z_-]+|(?:see|as)(?: \w+){0,2} (?:above|below))\W{0,3}$/i;

/** `note` is only a log's entry, and `doubtful` may be. */
type Reach = 'lasting' | 'doubtful' | 'note';

/**
 * Each sign makes a marked decision doubtful, and two make it a note: any of the `titles` above it, the labels beside
 * it, and its words. `neighbours` are its own block and those just above and below it.
 */
export function reachOf(text: string, block: Block, neighbours: readonly Block[], titles: readonly string[]): Reach {
  const choice = choiceOf(text.replace(/^[*_]+/, ''));
  const isReleaseNote = block.listDepth > 0 && titles.some((title) => RELEASE_HEADING.test(title));
  const beside = neighbours.filter((other) => other.heading === block.heading);
  const signs = [
    ...titles.map((title) => LOG_HEADING.test(title)),
    isReleaseNote,
    isReleaseNote && !REASON_OPENING.test(text),
    beside.some((other) => LOG_LABEL.test(other.text)),
    /^\W{0,2}decision/.test(block.text) && beside.some((other) => LOWER_CASE_LABEL.test(other.text)),
    ABOUT_THIS_DIFF.test(choice) ||
      NO_STATEMENT.test(text) ||
      isOnlyAboutProcess(text) ||
      ITS_STATE.test(choice) ||
      WHAT_WAS_EDITED.test(choice) ||
      onlyCites(text) ||
      PUTS_UP_WITH.test(text) ||
      (WHAT_WAS_DONE.test(choice) && !WHAT_WAS_CHOSEN.test(choice)),
  ].filter(Boolean).length;
  if (signs === 0) return 'lasting';
  return signs === 1 || STANDING_RULE.test(choice) ? 'doubtful' : 'note';
}

/** "D7, design review" says where a decision was taken, and not what it is. A record's id is looked up instead. */
function onlyCites(text: string): boolean {
  const isShort = text.split(' ').length <= CITATION_WORDS;
  return isShort && OPENS_WITH_A_NUMBER.test(text) && choiceOf(text) === text && !STATES_A_CHOICE.test(text);
}

/**
 * Whether the text after a `Decisions:`, or the items below it, take stock of this change: there is much of it, and
 * little has a reason or a rule's wording to set it apart.
 */
export function isInventory(items: readonly string[]): boolean {
  const plain = items.length === 1 ? items.map(choiceOf) : items.filter((text) => choiceOf(text) === text);
  return (
    plain
      .filter((text) => !STANDING_RULE.test(text))
      .join(' ')
      .split(/\s+/).length > INVENTORY_WORDS
  );
}
