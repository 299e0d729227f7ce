import * as v from 'valibot';
import { messageOf } from '../../core/errors.js';
import { valueAt } from '../../core/text/settings.js';

const SECONDARY_LIMIT_MILLISECONDS = 60_000;

export class GitHubError extends Error {
  /** The token lacks a permission. */
  isForbidden = false;

  constructor(
    message: string,
    /** Whether trying again may help. */
    readonly isTransient: boolean,
    /** How long GitHub asked us to wait. */
    readonly waitMilliseconds?: number,
  ) {
    super(message);
  }
}

/** Sorts what Octokit throws. A REST error has a status; a GraphQL one has a list of errors and none. */
export function toGitHubError(error: unknown, token: string): GitHubError {
  if (error instanceof v.ValiError) return new GitHubError('GitHub sent an incomplete answer', true);
  const status = Number(valueAt(error, 'status') ?? 0);
  const errors = [valueAt(error, 'errors') ?? []].flat();
  const types = errors.map((one) => String(valueAt(one, 'type')));
  const header = (name: string): number =>
    Number(valueAt(error, 'headers', name) ?? valueAt(error, 'response', 'headers', name));
  const said = messageOf(errors.length > 0 ? valueAt(errors[0], 'message') : error)
    .replaceAll(token, '***')
    .replace(/ - https?:\S+$/, '')
    .slice(0, 200);
  const asked = header('retry-after') >= 0 ? header('retry-after') * 1000 : undefined;

  if (status === 429 || types.some((type) => type.startsWith('RATE_LIMIT')) || /rate limit/i.test(said)) {
    const reset =
      header('x-ratelimit-remaining') === 0 && header('x-ratelimit-reset') > 0
        ? Math.max(header('x-ratelimit-reset') * 1000 - Date.now(), 0)
        : undefined;
    return new GitHubError(
      "the token has reached GitHub's rate limit",
      true,
      asked ?? reset ?? SECONDARY_LIMIT_MILLISECONDS,
    );
  }
  const isForbidden = status === 403 || types.includes('FORBIDDEN');
  const isFinal = isForbidden || (status >= 400 && status < 500 && status !== 408) || types.includes('NOT_FOUND');
  const fault = new GitHubError(
    status > 0 ? `GitHub answered ${status}: ${said}` : `GitHub answered: ${said}`,
    !isFinal,
    asked,
  );
  fault.isForbidden = isForbidden;
  return fault;
}
