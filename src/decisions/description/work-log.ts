// Agents often keep a log in the description, where `Decision:` means "what I did in this diff". Nothing lasts there.
import { memo } from '../../core/memo.js';
import type { Block } from '../../core/text/markdown.js';
import { choiceOf, REASON_OPENING } from './statement.js';
import { soundsLasting, soundsPassing, STANDING_RULE } from './wording.js';

const AGENT = '(?:ai|agent|llm|copilot|claude|codex|cursor|devin)';
/** Who or what keeps a log, and what it is called; a review, but not one of a design; and the usual parts of a plan. */
const LOG_HEADING = new RegExp(
  `\\b(?:${[
    `(?:${AGENT}|work|session|run|progress|activity|decision|autonomy|execution|task|dev|development|implementation|iteration)(?:'s)? ?(?:log|journal|notes)`,
    `(?:${AGENT}|session) (?:session|context|transcript|trace|activity|reasoning|decisions)|(?:from|by) (?:the )?${AGENT}`,
    `(?:${AGENT}|self|code|automated|pr|to)[- ]?review|review(?:er)? (?:feedback|comments|findings|responses?|dispositions?|summary|verdict)`,
    '(?:iteration|attempt|round) \\d+|(?:for|in|during) this (?:pr|pull request|run|task|session)',
    'what (?:i|was) d(?:id|one)|merge conflicts|conflict resolutions?|implementation (?:decisions|plan)',
    'edge cases|judge?ment calls|assumptions|deviations|autonomous|upstream (?:release|change)\\w*',
  ].join('|')})\\b`,
  'i',
);
const RELEASE_HEADING = /\b(?:release notes?|change ?log)\b|^\W*commits\b/i;
/** A field's name or a commit's scope, of which `decision:` may be one more. */
const LOWER_CASE_LABEL = /^\W{0,2}(?!decision|why|reason|rationale|recorded|super|cold)[a-z][\w-]*\W{0,2}: /;
/** The labels that stand beside `Decision:` in an entry of such a log. Those of a record, such as Context, are not. */
const LOG_LABEL =
  /^\W{0,8}(?:q\d*|question(?: \d+)?|(?:non-?)?block(?:ing|er)|review later|assumption|ambiguity|uncertainty|finding(?: \d+)?|(?:review(?:er)? )?(?:comment|feedback)|observation|surprise|deviation|confidence|severity|verdict|reviewer|action|constraint|implementation)\W{0,3}:/im;

/** Words of a run's or a review's report. Many a good description has them too, so they count only against a bare remark. */
const REPORT_WORD =
  /\b(?:review(?:er)?|triage|bot|agent|qa|run|log|session|task|goal|plan|step|iteration|attempt|thought|result|outcome|failure|verification|checks?|before|after|fields)\b/i;
/** A line's label of a word or two, or a block's first line if that is short and no sentence. */
const CAPTION = /(?<=^|\n)[^\s:]{1,20}(?: [^\s:]{1,20})?:|^[^\n:.]{1,40}(?=\n|$)/g;

const INVENTORY_WORDS = 25;

/** `note` is only a log's entry, and `doubtful` may be. */
type Reach = 'lasting' | 'doubtful' | 'note';

interface MarkedText {
  text: string;
  block: Block;
  /** Its own block, and those just above and below it. */
  neighbours: readonly Block[];
  titles: readonly string[];
  /** Its label only looks like the marker. */
  isLoose: boolean | undefined;
}

/**
 * Each sign makes a marked decision doubtful, and two make it a note: any of the titles above it, the labels beside
 * it, its words, and a loose label before anything but a firm rule.
 */
export function reachOf({ text, block, neighbours, titles, isLoose }: MarkedText): Reach {
  const choice = choiceOf(text.replace(/^[*_]+/, ''));
  const isReleaseNote = block.listDepth > 0 && titles.some((title) => RELEASE_HEADING.test(title));
  const beside = neighbours.filter((other) => other.heading === block.heading);
  const signs = [
    ...titles.map((title) => LOG_HEADING.test(title)),
    isLoose && !STANDING_RULE.test(choice) && !/\bbecause\b/.test(text),
    isLoose && !soundsLasting(text),
    isReleaseNote,
    isReleaseNote && !REASON_OPENING.test(text),
    beside.some((other) => LOG_LABEL.test(other.text)),
    /^\W{0,2}decision/.test(block.text) && beside.some((other) => LOWER_CASE_LABEL.test(other.text)),
    soundsPassing(text),
  ].filter(Boolean).length;
  if (signs === 0) {
    const isInReport = titles.some((title) => REPORT_WORD.test(title)) || beside.some(hasReportCaption);
    return isInReport && !soundsLasting(text) ? 'doubtful' : 'lasting';
  }
  return signs === 1 || STANDING_RULE.test(choice) ? 'doubtful' : 'note';
}

const hasReportCaption = memo(({ text }: Block) => REPORT_WORD.test(text.match(CAPTION)?.join('\n') ?? ''));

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
