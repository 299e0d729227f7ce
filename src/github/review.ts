import * as v from 'valibot';
import { isActive, type Finding } from '../policy/findings.js';
import { fenced, withoutMarkers } from '../render/escape.js';
import type { Site } from '../render/links.js';
import { foldedWaivers, renderItem } from '../render/markdown-item.js';
import { itemsOf, type Item } from '../render/summary.js';
import { printable } from '../text/phrases.js';
import type { GitHub } from './client.js';
import { readConversation, type Conversation } from './conversation.js';
import type { Diff } from './diff.js';

/** Later releases must still find review comments with this marker. */
const OPEN_MARKER = /^<!-- cold-start:finding ([a-z\d -]+) -->/;
const MOST_COMMENTS = 30;
const LONGEST_SUGGESTION = 10_000;

export interface ReviewTarget {
  github: GitHub;
  number: number;
  site: Site;
  diff: Diff;
  /** The paths that the pull request changes. */
  changed: ReadonlySet<string>;
}

function openComments({ reviewComments }: Conversation): { id: string; body: string; findingIds: string[] }[] {
  return reviewComments.flatMap(({ id, body }) => {
    const findingIds = OPEN_MARKER.exec(body)?.[1]?.split(' ');
    return findingIds ? { id, body, findingIds } : [];
  });
}

/** Posts one review with a comment for each new error or warning in the diff that has none yet. */
export async function postReview(
  { github, number, site, diff, changed }: ReviewTarget,
  conversation: Conversation,
  findings: Finding[],
): Promise<void> {
  const placed = findings.filter(
    (finding) =>
      isActive(finding) && finding.severity !== 'notice' && finding.line !== null && changed.has(finding.path ?? ''),
  );
  await diff.include(
    placed.flatMap((finding) => finding.path ?? []),
    number,
  );
  const items = itemsOf(placed.filter(({ path, line }) => diff.shows(path ?? '', line ?? 0))).slice(0, MOST_COMMENTS);
  await github.retrying(async (isRepeat) => {
    const commented = new Set(
      openComments(isRepeat ? await readConversation(github, number) : conversation).flatMap(
        (comment) => comment.findingIds,
      ),
    );
    const comments = items
      .filter((item) => !item.some((finding) => commented.has(finding.id)))
      .map((item) => ({ path: item[0].path, line: item[0].line, side: 'RIGHT', body: commentFor(item, site) }));
    if (comments.length === 0) return;
    const review = {
      number,
      commit_id: site.commit,
      event: 'COMMENT',
      body: 'Cold Start has notes on these lines.',
      comments,
    };
    await github.rest('POST /pulls/{number}/reviews', review, v.unknown());
  });
}

function commentFor(item: Item, site: Site): string {
  const [{ suggestion }] = item;
  // A suggestion replaces the line whole, so it is offered only if it can be shown exactly as it is.
  const isExact =
    suggestion !== undefined &&
    suggestion.length <= LONGEST_SUGGESTION &&
    suggestion === withoutMarkers(printable(suggestion));
  const parts = [
    renderItem(item, site, { withPlace: false }),
    ...(isExact ? [fenced(suggestion, 'suggestion')] : []),
    foldedWaivers(item),
  ].filter(Boolean);
  return `<!-- cold-start:finding ${item.map((finding) => finding.id).join(' ')} -->\n${withoutMarkers(parts.join('\n\n'))}`;
}

/** Resolving a thread would need write access to the code, so the comment itself says that it is settled. */
export async function markMended(
  { github, site }: ReviewTarget,
  conversation: Conversation,
  findings: Finding[],
): Promise<void> {
  const standing = new Set(findings.filter(isActive).map((finding) => finding.id));
  const waived = new Set(findings.filter((finding) => finding.waived !== null).map((finding) => finding.id));
  const mended = openComments(conversation).filter(({ findingIds }) => !findingIds.some((id) => standing.has(id)));
  if (mended.length === 0) return;
  const inputs = mended.map(({ id, body, findingIds }) => {
    const outcome = findingIds.some((findingId) => waived.has(findingId)) ? 'Waived' : 'Mended';
    const original = body.split('\n')[1]?.replace(/^\S+ /, '') ?? '';
    return {
      pullRequestReviewCommentId: id,
      body: `<!-- cold-start:mended -->\n✅ ${outcome} at \`${site.commit.slice(0, 7)}\`. It said: ${original}`,
    };
  });
  const declarations = inputs.map((_input, index) => `$c${index}: UpdatePullRequestReviewCommentInput!`);
  const fields = inputs.map(
    (_input, index) => `c${index}: updatePullRequestReviewComment(input: $c${index}) { clientMutationId }`,
  );
  const variables = Object.fromEntries(inputs.map((input, index) => [`c${index}`, input]));
  await github.retrying(() =>
    github.query(`mutation Mended(${declarations.join(', ')}) { ${fields.join(' ')} }`, variables, v.object({})),
  );
}
