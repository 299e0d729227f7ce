import { MAX_COMMENT_BYTES, ourComment, writeComment } from '../adapters/github/comment.js';
import { readConversation } from '../adapters/github/conversation.js';
import { GitHubError } from '../adapters/github/errors.js';
import { markFixedComments, postReview, type ReviewTarget } from '../adapters/github/review.js';
import { messageOf } from '../core/errors.js';
import { code } from '../core/text/format.js';
import { needsAction } from '../report/findings.js';
import { renderMarkdown } from '../report/render/markdown.js';
import type { Report } from '../report/report.js';
import type { Inputs } from './inputs.js';

const READ_ONLY =
  'No comment was written: the token is read-only, as on pull requests from forks or without `pull-requests: write`. The job summary has the whole report.';

/** Writes the comment and the review. It never throws, since the verdict stands either way, and returns what went wrong. */
export async function publish(
  report: Report,
  target: ReviewTarget,
  { comment: mode, reviewComments }: Inputs,
): Promise<string[]> {
  const { github, number, links } = target;
  const isWanted = mode === 'always' || (mode === 'on-findings' && report.findings.some(needsAction));
  const notes: string[] = [];
  const attempt = async (what: string, work: () => Promise<void>): Promise<void> => {
    if (notes.includes(READ_ONLY)) return;
    try {
      await work();
    } catch (error) {
      notes.push(
        error instanceof GitHubError && error.isForbidden
          ? READ_ONLY
          : `Could not ${what}: ${code(messageOf(error))}. The verdict stands.`,
      );
    }
  };

  await attempt('write the comment', async () => {
    const conversation = await readConversation(github, number);
    if (conversation.head !== links.commit)
      return void notes.push('No comment was written: the pull request has a newer commit, with a run of its own.');
    // In every mode, a comment that is there is kept true.
    if (isWanted || ourComment(conversation)) {
      await attempt('write the comment', () =>
        writeComment(github, number, conversation, renderMarkdown(report, { links, maxBytes: MAX_COMMENT_BYTES })),
      );
    }
    if (reviewComments) await attempt('post review comments', () => postReview(target, conversation, report.findings));
    await attempt('mark mended review comments', () => markFixedComments(target, conversation, report.findings));
  });
  return notes;
}
