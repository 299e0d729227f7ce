// A review comment's whole form: how it is written, how a later run reads it, and what it becomes once it is fixed.
import { printable } from '../../core/text/format.js';
import { fenced, withoutMarkers } from './escape.js';
import type { RepositoryLinks } from './links.js';
import { foldedWaivers, renderGroup } from './markdown-finding.js';
import type { FindingGroup } from './summary.js';

/** Later releases must still find review comments with this marker. */
const OPEN_MARKER = /^<!-- cold-start:finding ([a-z\d -]+) -->/;
const MAX_SUGGESTION = 10_000;

export function renderReviewComment(item: FindingGroup, links: RepositoryLinks): string {
  const [{ suggestion }] = item;
  // A suggestion replaces the line whole, so it is offered only if it can be shown exactly as it is.
  const isExact =
    suggestion !== undefined &&
    suggestion.length <= MAX_SUGGESTION &&
    suggestion === withoutMarkers(printable(suggestion));
  const parts = [
    renderGroup(item, links, { withPlace: false }),
    ...(isExact ? [fenced(suggestion, 'suggestion')] : []),
    foldedWaivers(item),
  ].filter(Boolean);
  return `<!-- cold-start:finding ${item.map((finding) => finding.id).join(' ')} -->\n${withoutMarkers(parts.join('\n\n'))}`;
}

/** The findings that a comment reports. Undefined unless it is an open review comment of ours. */
export function findingIdsIn(comment: string): string[] | undefined {
  return OPEN_MARKER.exec(comment)?.[1]?.split(' ');
}

/** The finding no longer exists, so its words are quoted from the comment: the line below the marker, after the icon. */
export function renderClosedComment(comment: string, outcome: 'Fixed' | 'Waived', commit: string): string {
  const original = comment.split('\n')[1]?.replace(/^\S+ /, '') ?? '';
  return `<!-- cold-start:mended -->\n✅ ${outcome} at \`${commit.slice(0, 7)}\`. It said: ${original}`;
}
