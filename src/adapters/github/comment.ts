import * as v from 'valibot';
import type { GitHubClient } from './client.js';
import { readConversation, type Comment, type Conversation } from './conversation.js';

/** Later releases must still find comments with this marker. */
export const COMMENT_MARKER = '<!-- cold-start:report -->';
export const MAX_COMMENT_BYTES = 65_000;

/** The marker counts only at the very start, so a comment that quotes ours is never taken for it. */
export function ourComment({ comments }: Conversation): Comment | undefined {
  return comments.find((comment) => comment.body.startsWith(COMMENT_MARKER));
}

export async function writeComment(
  github: GitHubClient,
  number: number,
  conversation: Conversation,
  markdown: string,
): Promise<void> {
  const body = `${COMMENT_MARKER}\n${markdown.trimEnd()}`;
  await github.retrying(async (isRepeat) => {
    // A write that got a 502 may have gone through all the same.
    const existing = ourComment(isRepeat ? await readConversation(github, number) : conversation);
    if (existing?.body.replaceAll('\r\n', '\n').trimEnd() === body) return;
    await (existing
      ? github.rest('PATCH /issues/comments/{id}', { id: existing.fullDatabaseId, body }, v.unknown())
      : github.rest('POST /issues/{number}/comments', { number, body }, v.unknown()));
  });
}
