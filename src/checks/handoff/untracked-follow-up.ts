import { count } from '../../core/text/format.js';
import { plainText, replaceCodeSpans, type Block } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { ISSUE_REFERENCE, type Description } from '../../decisions/description/description.js';
import { isRoutine } from '../../decisions/description/pull-request.js';
import type { Check } from '../common/check.js';

const LATER_CHANGE =
  '(?:an? |the )?(?:follow[- ]?up|(?:later|separate|future|subsequent) (?:pr|pull request|change))s?\\b';
/** What is promised of a gap. Other verbs, as in "will be used in a later PR", tell of the author's next step. */
const MEND = '(?:come|do(?:ne)?\\b|add|handle|fix|remove|delete|clean|tackle|migrate|implement|support|cover|resolve)';
/** "… will come in a follow-up", "left for later", "TODO: …", "Blocked on …". Matched against lower case. */
const PROMISES = [
  `\\b(?:will|'ll|should|needs? to|plan to) (?:\\w+ ){0,2}${MEND}[^.]{0,120}\\b(?:in|as) ${LATER_CHANGE}(?<!s)(?! prs)`,
  `(?<!(?:than|not|instead of) )\\b(?:left|leave|leaving|deferred|postponed|saved)\\b[^.]{0,60}\\b(?:for|to|as) (?:later|${LATER_CHANGE})`,
  `\\b${LATER_CHANGE}(?: pr)? (?:(?:will|should) ${MEND}|is needed)`,
  // Those two labels also stand before what a review found, and this pull request mended.
  `^(?:follow[- ]?ups?|blockers?) ?: (?:${MEND}\\w{0,4}(?<!ed|s) |.*\\b(?:needs?|waiting|not yet)\\b)`,
  '^todo ?:',
  '^(?:(?:this|it) is )?(?:still |currently )?blocked (?:on|by)\\b',
  '^(?:but )?we still need to\\b',
].map((source) => new RegExp(source));
const FOLLOW_UP_HEADING = /^\W*(follow[- ]?ups?( work| items)?|todos?)\W*$/i;
const NEEDS_NO_ISSUE =
  /\b(tracked|filed|recorded|backlog|tickets?|issues?|none|n\/a|no follow|companion|(out of|not in) scope|this is (the|that) follow)\b|https?:|#\d/i;

/** An issue that the pull request is only a part of stays open, and holds the rest. */
const PART_OF_A_PLAN =
  /\b(part of|related( to|:| issues?)|relates to|towards?|contributes to|track(s|ed|ing)|refs?|epic)\b/i;
/** Work that lands in steps is of no use without the next one, so nobody forgets that. */
const ONE_STEP_OF_SEVERAL =
  /\b((phase|part|step|stage|milestone|slice|pr)[ -]([1-9]|[a-d])\b|(first|next) (step|pr|part|slice)|stacked|(the|this|pr) (stack(?! trace)|series)|stack:|roadmap|groundwork|scaffold|skeleton|a stub|(currently|still) unused|not (yet )?(used|wired|called) (yet|anywhere|by))/i;
const NUMBER_IN_SERIES = /\b\d\/[\dn]\b/i;
/** So is what the author says they will do. */
const AUTHOR_IS_AT_IT = /\bi(?: will|['’]ll|['’]m| am| plan)\b|^(?:note: )?will\b/;
/** "Will be added" tells of the next piece of a feature, and "left for later" of this one's limits. */
const ONLY_MARKS_SCOPE =
  /\bwill (?:\w+ ){0,2}(?:do(?:ne)?|add(?:ed)?|implement\w*|support\w*|migrated?)\b|\bwill be in\b|\b(?:left|leav(?:e|ing)|deferred|postponed|saved)\b/;
/** A missing feature is asked for again. A fault, a stopgap or a missing safeguard is what gets forgotten. */
const DEBT =
  /\b(?:bugs?|fix(?:ed|ing)?|broken|wrong|fail\w*|flak\w+|leaks?|race|temporar\w+|workarounds?|hacks?|remov(?:e|ed|al|ing)|delet(?:e|ed|ing)|drop|clean(?:ed|ing)? ?up|revert|re-?enable|tests?|docs|documentation|validation|errors?|retr(?:y|ies)|security)\b/;
/** A question, an idea, or work that waits for something else, commits nobody to anything yet. */
const COMMITS_TO_NOTHING =
  /\?\W{0,4}$|\b(whether|could|might|may|maybe|perhaps|probably|hopefully|eventually|would be|possibl[ey]|optional(ly)?|ideally|explore|consider|if|once|until|pending|waits)\b|^\W*todo\W+(\w+ ){0,2}description\W*$/i;
/** A step in getting this change out is taken before it can be forgotten. */
const SHIPS_THIS_CHANGE =
  /\b(merg(e[sd]?|ing)|lands|releas(e[sd]?|ing)|publish|deploy|roll ?out|backport|before we)|^(re-?)?(run|ensure|verify|confirm|check|monitor|watch)\b/i;

export const untrackedFollowUp: Check = {
  id: 'untracked-follow-up',
  severity: 'notice',
  summary: 'A follow-up or blocker with no issue',
  checkChange({ description, pullRequest, head, diff }) {
    const planFiles = [...head.stateFiles.map((file) => file.path), 'TODO.md', 'ROADMAP.md'];
    const isWrittenDown = planFiles.some((path) => diff.paths.has(path));
    // What a draft leaves for later may still be done in the same pull request.
    if (!description || pullRequest.draft || isRoutine(pullRequest) || isWrittenDown) return [];
    const [first, ...rest] = description.prose.flatMap(firstPromiseIn);
    if (first === undefined || isPlannedWork(pullRequest.title, description)) return [];
    const problem = `${rest.length > 0 ? `This and ${count(rest.length, 'other follow-up')} have` : 'This follow-up has'} no issue.`;
    const why = 'Once the pull request is merged, nothing brings it up again.';
    const fix = 'Open an issue, and link it in the same paragraph.';
    return [{ kind: 'untracked', problem, why, quote: plainText(first), fix }];
  },
};

function isPlannedWork(title: string, { lines, blocks }: Description): boolean {
  return (
    ISSUE_REFERENCE.test(title) ||
    NUMBER_IN_SERIES.test(title) ||
    lines.some((line) => PART_OF_A_PLAN.test(line) && ISSUE_REFERENCE.test(line)) ||
    [title, ...blocks.map(({ text }) => text)].some((text) => ONE_STEP_OF_SEVERAL.test(wordsOf(text)))
  );
}

/** The block's first sentence that promises later work, unless an issue or the like is named beside it. */
function firstPromiseIn(block: Block): string[] {
  const above = block.leadIn?.text ?? block.heading?.title ?? '';
  const nearby = `${block.text} ${block.leadIn?.text ?? ''}`;
  if (ISSUE_REFERENCE.test(nearby) || NEEDS_NO_ISSUE.test(wordsOf(nearby))) return [];
  const sentences = sentencesOf(block).map((sentence) => sentence.text);
  const isListed = block.listDepth === 1 && FOLLOW_UP_HEADING.test(above);
  const at = isListed ? 0 : sentences.findIndex((text) => !FOLLOW_UP_HEADING.test(text) && isPromise(text));
  const sentence = sentences[at];
  if (sentence === undefined) return [];
  // "Left for a follow-up." does not say what is left.
  const promise = /^\W*(left|deferred) (for|to|as)\b/i.test(sentence)
    ? `${sentences[at - 1] ?? ''} ${sentence}`
    : sentence;
  const words = wordsOf(isListed ? block.text : promise);
  if ((isListed || ONLY_MARKS_SCOPE.test(words)) && !DEBT.test(wordsOf(promise))) return [];
  const needsNoReminder = [AUTHOR_IS_AT_IT, COMMITS_TO_NOTHING, SHIPS_THIS_CHANGE].some((sign) => sign.test(words));
  return needsNoReminder ? [] : [promise.trim()];
}

function isPromise(sentence: string): boolean {
  const words = wordsOf(sentence);
  return PROMISES.some((pattern) => pattern.test(words));
}

/** Code and quotations are not the author's promises. */
function wordsOf(text: string): string {
  return replaceCodeSpans(text, () => 'code')
    .replaceAll('**', '')
    .replace(/\s+/g, ' ')
    .replace(/"[^"]{0,200}"/g, 'quotation')
    .toLowerCase();
}
