import * as v from 'valibot';
import { needsAction, type Finding } from '../../report/findings.js';
import type { RepositoryLinks } from '../../report/render/links.js';
import { findingIdsIn, renderClosedComment, renderReviewComment } from '../../report/render/review-comment.js';
import { groupFindings } from '../../report/render/summary.js';
import type { GitHubClient } from './client.js';
import { readConversation, type Conversation } from './conversation.js';
import type { DiffHunks } from './diff-hunks.js';

const MAX_COMMENTS = 30;

export interface ReviewTarget {
  github: GitHubClient;
  number: number;
  links: RepositoryLinks;
  diff: DiffHunks;
  /** The paths that the pull request changes. */
  changed: ReadonlySet<string>;
}

function openComments({ reviewComments }: Conversation): { id: string; body: string; findingIds: string[] }[] {
  return reviewComments.flatMap(({ id, body }) => {
    const findingIds = findingIdsIn(body);
    return findingIds ? { id, body, findingIds } : [];
  });
}

/** Posts one review with a comment for each new error or warning in the diff that has none yet. */
export async function postReview(
  { github, number, links, diff, changed }: ReviewTarget,
  conversation: Conversation,
  findings: Finding[],
): Promise<void> {
  const placed = findings.filter(
    (finding) =>
      needsAction(finding) && finding.severity !== 'notice' && finding.line !== null && changed.has(finding.path ?? ''),
  );
  await diff.include(
    placed.flatMap((finding) => finding.path ?? []),
    number,
  );
  const items = groupFindings(placed.filter(({ path, line }) => diff.shows(path ?? '', line ?? 0))).slice(
    0,
    MAX_COMMENTS,
  );
  await github.retrying(async (isRepeat) => {
    const commented = new Set(
      openComments(isRepeat ? await readConversation(github, number) : conversation).flatMap(
        (comment) => comment.findingIds,
      ),
    );
    const comments = items
      .filter((item) => !item.some((finding) => commented.has(finding.id)))
      .map((item) => ({
        path: item[0].path,
        line: item[0].line,
        side: 'RIGHT',
        body: renderReviewComment(item, links),
      }));
    if (comments.length === 0) return;
    const review = {
      number,
      commit_id: links.commit,
      event: 'COMMENT',
      body: 'Cold Start has notes on these lines.',
      comments,
    };
    await github.rest('POST /pulls/{number}/reviews', review, v.unknown());
  });
}

/** Resolving a thread would need write access to the code, so the comment itself says that it is settled. */
export async function markFixedComments(
  { github, links }: ReviewTarget,
  conversation: Conversation,
  findings: Finding[],
): Promise<void> {
  const standing = new Set(findings.filter(needsAction).map((finding) => finding.id));
  const waived = new Set(findings.filter((finding) => finding.waived !== null).map((finding) => finding.id));
  const mended = openComments(conversation).filter(({ findingIds }) => !findingIds.some((id) => standing.has(id)));
  if (mended.length === 0) return;
  const inputs = mended.map(({ id, body, findingIds }) => {
    const outcome = findingIds.some((findingId) => waived.has(findingId)) ? 'Waived' : 'Fixed';
    return { pullRequestReviewCommentId: id, body: renderClosedComment(body, outcome, links.commit) };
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
