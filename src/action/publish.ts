import { MAX_COMMENT_BYTES, reportComment, writeComment } from '../adapters/github/comment.js';
import { readConversation } from '../adapters/github/conversation.js';
import { GitHubError } from '../adapters/github/errors.js';
import { markFixedComments, postReview, type ReviewTarget } from '../adapters/github/review.js';
import { messageOf } from '../core/errors.js';
import { code } from '../core/text/format.js';
import { needsAction } from '../report/findings.js';
import { renderMarkdown } from '../report/render/markdown.js';
import type { Report } from '../report/report.js';
import type { Inputs } from './inputs.js';

const READ_ONLY_NOTE =
  'No comment was written: the token is read-only, as on pull requests from forks or without `pull-requests: write`. The job summary has the whole report.';

const OUTDATED_NOTE = 'No comment was written: the pull request has a newer commit, with a run of its own.';

/**
 * Writes the comment and the review. A failure must not change the verdict, so it is returned as a note, not thrown.
 */
export async function publish(report: Report, target: ReviewTarget, inputs: Inputs): Promise<string[]> {
  const { github, number, links } = target;
  const { findings } = report;
  const notes: string[] = [];
  const attempt = async <Result>(what: string, work: () => Promise<Result>): Promise<Result | undefined> => {
    if (notes.includes(READ_ONLY_NOTE)) return undefined;
    try {
      return await work();
    } catch (error) {
      const isReadOnly = error instanceof GitHubError && error.kind === 'forbidden';
      notes.push(isReadOnly ? READ_ONLY_NOTE : `Could not ${what}: ${code(messageOf(error))}. The verdict stands.`);
      return undefined;
    }
  };

  const conversation = await attempt('write the comment', () => readConversation(github, number));
  if (!conversation) return notes;
  if (conversation.head !== links.commit) return [OUTDATED_NOTE];
  const isWanted = inputs.comment === 'always' || (inputs.comment === 'on-findings' && findings.some(needsAction));
  // An existing comment is updated even if none is wanted, or it would go on showing findings that are fixed.
  if (isWanted || reportComment(conversation)) {
    await attempt('write the comment', () =>
      writeComment(github, number, conversation, renderMarkdown(report, { links, maxBytes: MAX_COMMENT_BYTES })),
    );
  }
  if (inputs.reviewComments) await attempt('post review comments', () => postReview(target, conversation, findings));
  await attempt('mark review comments as fixed', () => markFixedComments(target, conversation, findings));
  return notes;
}
