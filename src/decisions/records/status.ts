import { replaceComments, type Block } from '../../core/text/markdown.js';
import type { RecordStatus } from './types.js';

const PARTIAL = /partial|partly|in[- ]part\b|\bparts? of|\bsections?\b|§/;
const SUPERSEDED =
  /(^|[.;,(\n—–-] ?|\b(now|and|later|but|then|is|was|been) )(super[sc]eded|deprecated|retired|replaced|obsolete)\b|super[sc]eded by/;
const REJECTED = /^(rejected|discarded|withdrawn|abandoned|declined)\b/;
const MAX_STATUS = 600;

export function parseStatus(status: string | undefined): RecordStatus {
  const text = (status ?? '')
    .slice(0, MAX_STATUS)
    .toLowerCase()
    .replace(/~~.*?~~/g, '')
    .replace(/[*_]/g, '')
    .replace(/^[^a-z]+/, '');
  if (REJECTED.test(text)) return 'rejected';
  const isReplaced = text.split(/(?<=\.)\s|\n/).some((part) => SUPERSEDED.test(part) && !PARTIAL.test(part));
  return isReplaced && !isListOfChoices(text) ? 'superseded' : 'in-force';
}

/** A template's status line lists the choices. */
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

export const STATUS_LABEL = 'status|ステータス|状態|状态|estado|statut';

/** The standing of a record's blocks: by its status, its title, or a banner at its top. */
export function statusOfBlocks(blocks: readonly Block[], declared?: string): RecordStatus {
  const BANNER_BLOCKS = 6;
  const banners = blocks.slice(0, BANNER_BLOCKS).flatMap(({ kind, text }) => {
    const banner =
      kind === 'heading'
        ? /[[(](super[sc]eded|deprecated|rejected|withdrawn)\b[^\])]{0,80}[\])]|^~~/i
        : /^\W{0,8}(this \w+ (is|was|has been) )?super[sc]eded[ -]by\W{0,6}[\w[].{0,200}/im;
    const found = kind === 'code' || kind === 'html' ? undefined : banner.exec(text)?.[0];
    if (found === undefined || /by\W*(none|n\/a|null|nothing)\b/i.test(found)) return [];
    return found === '~~' ? 'superseded' : found;
  });
  return (
    [declared ?? fieldOf(blocks, STATUS_LABEL), ...banners]
      .map(parseStatus)
      .find((standing) => standing !== 'in-force') ?? 'in-force'
  );
}
