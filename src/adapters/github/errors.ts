import * as v from 'valibot';
import { messageOf } from '../../core/errors.js';
import { valueAt } from '../../core/text/settings.js';

/** GitHub says to wait a minute after a rate limit whose answer gives no time. */
const DEFAULT_RATE_LIMIT_WAIT_MILLISECONDS = 60_000;
const REQUEST_TIMEOUT_STATUS = 408;
/** Octokit ends its messages with a link, as in `Not Found - https://docs.github.com/rest`. */
const DOCS_LINK = / - https?:\S+$/;

export class GitHubError extends Error {
  constructor(
    message: string,
    /** Only a `transient` error is worth a retry. `forbidden` means that the token lacks a permission. */
    readonly kind: 'transient' | 'forbidden' | 'permanent',
    /** How long GitHub asked us to wait. */
    readonly waitMilliseconds?: number,
  ) {
    super(message);
  }
}

/** Classifies what a request threw. A REST error has an HTTP status, and a GraphQL one a list of typed errors. */
export function toGitHubError(error: unknown, token: string): GitHubError {
  if (error instanceof v.ValiError) return new GitHubError('GitHub sent an incomplete answer', 'transient');
  const status = Number(valueAt(error, 'status') ?? 0);
  const graphqlErrors = [valueAt(error, 'errors') ?? []].flat();
  const types = graphqlErrors.map((graphqlError) => String(valueAt(graphqlError, 'type')));
  // A missing header gives NaN, which fails every comparison.
  const header = (name: string): number =>
    Number(valueAt(error, 'headers', name) ?? valueAt(error, 'response', 'headers', name));
  const fullReason = messageOf(graphqlErrors.length > 0 ? valueAt(graphqlErrors[0], 'message') : error);
  const reason = fullReason.replaceAll(token, '***').replace(DOCS_LINK, '').slice(0, 200);
  const retryAfter = header('retry-after') >= 0 ? header('retry-after') * 1000 : undefined;

  if (status === 429 || types.some((type) => type.startsWith('RATE_LIMIT')) || /rate limit/i.test(reason)) {
    const resetAt = header('x-ratelimit-reset') * 1000;
    const isQuotaSpent = header('x-ratelimit-remaining') === 0 && resetAt > 0;
    const wait = isQuotaSpent ? Math.max(resetAt - Date.now(), 0) : DEFAULT_RATE_LIMIT_WAIT_MILLISECONDS;
    return new GitHubError("the token has reached GitHub's rate limit", 'transient', retryAfter ?? wait);
  }
  const message = status > 0 ? `GitHub answered ${status}: ${reason}` : `GitHub answered: ${reason}`;
  if (status === 403 || types.includes('FORBIDDEN')) return new GitHubError(message, 'forbidden');
  const isClientError = status >= 400 && status < 500 && status !== REQUEST_TIMEOUT_STATUS;
  if (isClientError || types.includes('NOT_FOUND')) return new GitHubError(message, 'permanent');
  return new GitHubError(message, 'transient', retryAfter);
}
