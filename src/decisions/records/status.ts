import { replaceComments, type Block } from '../../core/text/markdown.js';
import type { RecordStatus } from './types.js';

/** A record that is replaced only in part stays in force. */
const PARTIAL = /partial|partly|in[- ]part\b|\bparts? of|\bsections?\b|§/;
const SUPERSEDED =
  /(^|[.;,(\n—–-] ?|\b(now|and|later|but|then|is|was|been) )(super[sc]eded|deprecated|retired|replaced|obsolete)\b|super[sc]eded by/;
const REJECTED = /^(rejected|discarded|withdrawn|abandoned|declined)\b/;
const MAX_STATUS_CHARACTERS = 600;
const STATUS_LABEL = 'status|ステータス|状態|状态|estado|statut';
/** Notices near the top: "Title (superseded)", a struck-through title, or "This record is superseded by…". */
const TITLE_NOTICE = /[[(](super[sc]eded|deprecated|rejected|withdrawn)\b[^\])]{0,80}[\])]|^~~/i;
const TEXT_NOTICE = /^\W{0,8}(this \w+ (is|was|has been) )?super[sc]eded[ -]by\W{0,6}[\w[].{0,200}/im;
const NOTICE_BLOCKS = 6;

export function parseStatus(status: string | undefined): RecordStatus {
  const text = (status ?? '')
    .slice(0, MAX_STATUS_CHARACTERS)
    .toLowerCase()
    .replace(/~~.*?~~/g, '')
    .replace(/[*_]/g, '')
    .replace(/^[^a-z]+/, '');
  if (REJECTED.test(text)) return 'rejected';
  const isReplaced = text.split(/(?<=\.)\s|\n/).some((part) => SUPERSEDED.test(part) && !PARTIAL.test(part));
  return isReplaced && !isListOfChoices(text) ? 'superseded' : 'in-force';
}

/** True for "proposed | accepted | superseded", which is left over from a template. */
export function isListOfChoices(status: string): boolean {
  return /\b(proposed|accepted)\b ?[|/] ?\w+ ?[|/]/i.test(status);
}

/** Matches the label of a line such as `- **Status**: accepted`, up to where its value starts. */
export function labelPattern(label: string): RegExp {
  return new RegExp(`^[ \\t]*(?:[-*+] +|\\| *)?[*_:]{0,3}(?:${label})[*_]{0,3} *[:：|][*_]{0,3} *`, 'i');
}

/** The value of a labelled line or two-column row, or the text under a heading of that name. */
export function fieldOf(blocks: readonly Block[], label: string): string | undefined {
  const [pattern, heading] = [labelPattern(label), new RegExp(`^\\W*(?:${label})\\W*$`, 'i')];
  const texts = blocks.filter((block) => block.kind !== 'code' && block.kind !== 'html');
  for (const block of texts) {
    if (block.kind === 'heading' && heading.test(block.text)) {
      const under = texts.filter((other) => other.heading === block.heading && other !== block);
      return replaceComments(under.map((other) => other.text).join('\n'));
    }
    if (block.kind === 'row' && block.cells?.length !== 2) continue;
    const line = block.text.split('\n').find((text) => pattern.test(text));
    if (line !== undefined) return replaceComments(line.replace(pattern, ''));
  }
  return undefined;
}

/** A record's status, from its front matter (`declared`) or status field, or from a notice near its top. */
export function statusOfBlocks(blocks: readonly Block[], declared?: string): RecordStatus {
  const notices = blocks.slice(0, NOTICE_BLOCKS).flatMap(({ kind, text }) => {
    if (kind === 'code' || kind === 'html') return [];
    const notice = (kind === 'heading' ? TITLE_NOTICE : TEXT_NOTICE).exec(text)?.[0];
    if (notice === undefined || /by\W*(none|n\/a|null|nothing)\b/i.test(notice)) return [];
    return notice === '~~' ? 'superseded' : notice;
  });
  const statuses = [declared ?? fieldOf(blocks, STATUS_LABEL), ...notices].map(parseStatus);
  return statuses.find((status) => status !== 'in-force') ?? 'in-force';
}
