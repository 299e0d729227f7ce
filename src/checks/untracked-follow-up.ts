import { ISSUE_REFERENCE } from '../body/rationale.js';
import { isRoutine } from '../model/pull-request.js';
import { plainText, replaceCodeSpans, type Block } from '../text/markdown.js';
import { count } from '../text/phrases.js';
import { phrasing } from '../text/phrasing.js';
import { sentencesOf } from '../text/sentences.js';
import type { Check } from './types.js';

const LATER_CHANGE = '(?:an? |the )?(?:follow[- ]?up|(?:later|separate|future|subsequent) (?:pr|pull request|change))';
const LATER_WORDS = 'follow-up|follow up|followup|later|separate|future|subsequent';
const PROMISES = [
  phrasing(LATER_WORDS, `\\b(?:will|'ll|should|needs? to|to be|plan to)\\b[^.]{0,120}\\b(?:in|as|for) ${LATER_CHANGE}`),
  phrasing(
    'left|leav|deferred|postponed|saved',
    `\\b(?:left|leave|leaving|deferred|postponed|saved)\\b[^.]{0,60}\\b(?:for|to|as) (?:later|${LATER_CHANGE})`,
  ),
  phrasing(LATER_WORDS, `\\b${LATER_CHANGE} (?:will|should|is needed)\\b`),
  phrasing('todo|follow|blocker', '^(?:todo|follow[- ]?ups?|blockers?) ?:'),
  phrasing('blocked', '^(?:(?:this|it) is )?(?:still |currently )?blocked (?:on|by)\\b'),
  phrasing('need to', '\\bwe (?:still need|will need) to\\b'),
];
const FOLLOW_UP_HEADING = /^\W*(follow[- ]?ups?( work| items)?|future work|blockers?|todos?)\W*$/i;
const SETTLED = /\b(tracked|filed|ticket|issue|none|n\/a|no follow|if (needed|wanted|desired|necessary))\b|https?:/i;

export const untrackedFollowUp: Check = {
  id: 'untracked-follow-up',
  item: 'handoff',
  severity: 'notice',
  summary: 'A follow-up or blocker with no issue',
  review({ body, pullRequest, head, changes }) {
    const isWrittenDown = [...head.stateFiles.map((file) => file.path), 'TODO.md', 'ROADMAP.md'].some((path) =>
      changes.paths.has(path),
    );
    // A draft's remaining work is its own to finish.
    if (!body || pullRequest.draft || isRoutine(pullRequest) || isWrittenDown) return [];
    const [first, ...rest] = body.prose.flatMap(promisesIn);
    if (first === undefined) return [];
    return [
      {
        kind: 'untracked',
        path: null,
        line: null,
        message: `${rest.length > 0 ? `This and ${count(rest.length, 'other follow-up')} have` : 'This follow-up has'} no issue. Once the pull request is merged, nothing brings it up again.`,
        quote: plainText(first),
        fix: 'Open an issue, and link it in the same paragraph.',
      },
    ];
  },
};

function promisesIn(block: Block): string[] {
  const nearby = `${block.text} ${block.leadIn?.text ?? ''}`;
  if (ISSUE_REFERENCE.test(nearby) || SETTLED.test(nearby)) return [];
  const sentences = sentencesOf(block).map((sentence) => sentence.text);
  if (FOLLOW_UP_HEADING.test(block.leadIn?.text ?? '') || FOLLOW_UP_HEADING.test(block.heading?.title ?? ''))
    return sentences.slice(0, 1);
  return sentences.filter((text) => !FOLLOW_UP_HEADING.test(text) && isPromise(text)).slice(0, 1);
}

function isPromise(sentence: string): boolean {
  const words = replaceCodeSpans(sentence, () => 'code')
    .replaceAll('**', '')
    .toLowerCase();
  return PROMISES.some((find) => find(words));
}
