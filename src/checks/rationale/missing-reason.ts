import type { Change } from '../../change/change.js';
import { ISSUE_REFERENCE, type Description } from '../../decisions/description/description.js';

/** A link to a chat, or words such as "as discussed" and "see Slack". */
const CHAT =
  /slack\.com|discord(app)?\.(com|gg)|teams\.microsoft|chatgpt\.com|chat\.openai|claude\.ai\/|ampcode\.com\/threads|\bas (we )?(discussed|agreed|requested)\b|\b(see|per|from|in|on) (the |our |my )?(slack|discord|chat|dm|call|thread|conversation|session)\b/i;
/** Merging or porting a branch, or going to a new version, has its reasons elsewhere. */
const UPKEEP_TITLE =
  /^(\[[^\]]*\] *)?(\w+(\([^)]*\))?: *)?(merge (.* into |(remote-tracking )?branch|main|master)|backport|cherry[- ]pick|(update|upgrade|bump|prepare|release)\b.*\d\.\d)/i;
const GIVES_A_REASON =
  /\b(because|so that|in order to|to (avoid|prevent|allow|fix|support|stop|eliminate|reduce|simplify|improve|speed up))\b/i;
const REMOVES_DEAD_CODE = /\b(remove|drop|delete) (\w+ )?(unused|dead|deprecated|obsolete|orphaned|unreachable)\b/i;
/** Where Changesets, Changie, towncrier and reno keep one note for each change. */
const CHANGE_NOTE = /(^|\/)(\.changeset|\.changes|changelog\.d|newsfragments|releasenotes\/notes)\//;
const CITES_A_RECORD = /\b(ADR|RFC|KEP)[- ]?\d/;
/** A bot's summary mostly retells the diff. Some also say why, and we cannot tell which, so each one counts. */
const BOT_SUMMARY = /^#+ summary by \w+/im;
const MIN_WORDS = 3;
const MIN_WORDS_BESIDE_CHAT = 10;
/** A template's hint may be a short quotation. A long one is the author's text in its place, or a report of the problem. */
const MIN_WORDS_QUOTED = 40;

/** Whether the title leaves no question: it gives a reason, names a ticket or record, or is that of routine upkeep. */
export function titleSaysWhy(title: string): boolean {
  return [GIVES_A_REASON, REMOVES_DEAD_CODE, ISSUE_REFERENCE, CITES_A_RECORD, UPKEEP_TITLE].some((pattern) =>
    pattern.test(title),
  );
}

/** Whether the pull request adds a record or a change note, in which its author says why. */
export function addsExplanation({ diff, head }: Pick<Change, 'diff' | 'head'>): boolean {
  return diff.added.some((path) => CHANGE_NOTE.test(path) || head.records.byPath().has(path));
}

/** What a description has in place of a reason, or undefined if it has one. A linked issue or record counts as a reason. */
export function whyMissing({ lines, blocks }: Description): 'empty' | 'template' | 'chat' | undefined {
  // A checklist with an open box is likely a template, perhaps the organisation's. One with none may be the author's own list.
  const hasOpenBox = blocks.some(({ text }) => text.startsWith('[ ]'));
  const ownText = blocks
    .filter((block) => block.kind !== 'heading' && !(hasOpenBox && /^\[[ xX]\]/.test(block.text)))
    .map((block) => block.text)
    .join('\n');
  const whole = lines.join('\n');
  // A description that is pasted from a chat often comes with a code fence around all of it.
  const text = /^\s*```[^]*```\s*$/.test(whole) ? whole : ownText;
  if (ISSUE_REFERENCE.test(text) || CITES_A_RECORD.test(text)) return undefined;
  if (/https?:\/\//.test(text) && !CHAT.test(text)) return undefined;
  if (isLongQuotation(lines) || BOT_SUMMARY.test(whole)) return undefined;
  // In Chinese, Japanese and Korean, every two characters count as a word.
  const words = text.replace(/https?:\/\/\S+/g, '').match(/[\u3040-\ud7af]{1,2}|[^\s\u3040-\ud7af]{2,}/g)?.length ?? 0;
  if (CHAT.test(text)) return words < MIN_WORDS_BESIDE_CHAT ? 'chat' : undefined;
  if (words >= MIN_WORDS) return undefined;
  return lines.filter((line) => line.trim() !== '').length > 1 ? 'template' : 'empty';
}

/** An alert, such as `> [!NOTE]`, is how bots set off their summaries. */
function isLongQuotation(lines: readonly string[]): boolean {
  const quoted = lines.filter((line) => line.startsWith('>')).join(' ');
  return !quoted.includes('[!') && (quoted.match(/\w+/g)?.length ?? 0) >= MIN_WORDS_QUOTED;
}
