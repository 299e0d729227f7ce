import { setTimeout as sleep } from 'node:timers/promises';
import { getOctokit } from '@actions/github';
import { withCustomRequest } from '@octokit/graphql';
import * as v from 'valibot';
import { GitHubError, toGitHubError } from './errors.js';

const BACKOFF_MILLISECONDS = [500, 2_000, 5_000];
/** All the waiting that one run may do. It covers one secondary rate limit, which lasts a minute. */
const PATIENCE_MILLISECONDS = 90_000;
const MAX_AT_ONCE = 8;

export interface Connection {
  token: string;
  apiUrl: string;
  graphqlUrl: string;
  owner: string;
  repo: string;
  timeoutSeconds: number;
}

type Send = (request: { signal: AbortSignal }) => Promise<unknown>;

/** One repository on GitHub. Every answer is checked against its shape, since a cut-off one arrives as a success. */
export class GitHubClient {
  private readonly octokit: ReturnType<typeof getOctokit>;
  private readonly graphql: ReturnType<typeof withCustomRequest>;
  private giveUpAt: number | undefined;
  private readonly lanes: Promise<unknown>[] = [];

  constructor(private readonly connection: Connection) {
    const silent = (): void => undefined;
    this.octokit = getOctokit(connection.token, {
      baseUrl: connection.apiUrl,
      log: { debug: silent, info: silent, warn: silent, error: silent },
    });
    // Going through Octokit's own request function keeps its token and its proxy settings.
    this.graphql = withCustomRequest(this.octokit.request).defaults({
      baseUrl: connection.graphqlUrl.replace(/\/graphql$/, ''),
    });
  }

  /** `route` is relative to the repository, as in `GET /git/trees/{sha}`. Tried once. */
  rest<Answer>(
    route: string,
    parameters: Record<string, unknown>,
    shape: v.GenericSchema<unknown, Answer>,
  ): Promise<Answer> {
    const { owner, repo } = this.connection;
    const full = route.replace(' ', ' /repos/{owner}/{repo}');
    return this.send(
      async (request) => (await this.octokit.request(full, { owner, repo, ...parameters, request })).data as unknown,
      shape,
    );
  }

  /** `$owner` and `$repo` are given to every operation. Tried once. */
  query<Answer>(
    query: string,
    variables: Record<string, unknown>,
    shape: v.GenericSchema<unknown, Answer>,
  ): Promise<Answer> {
    const { owner, repo } = this.connection;
    return this.send((request) => this.graphql(query, { owner, repo, ...variables, request }), shape);
  }

  /** Repeats `attempt` after passing faults. It is told whether it is a repeat, since a write may have gone through. */
  async retrying<Result>(attempt: (isRepeat: boolean) => Promise<Result>): Promise<Result> {
    for (let tries = 0; ; tries += 1) {
      try {
        return await attempt(tries > 0);
      } catch (error) {
        const backoff = BACKOFF_MILLISECONDS[tries];
        if (!(error instanceof GitHubError) || !error.isTransient || backoff === undefined) throw error;
        const wait = error.waitMilliseconds ?? backoff;
        this.giveUpAt ??= Date.now() + PATIENCE_MILLISECONDS;
        if (Date.now() + wait > this.giveUpAt) throw error;
        await sleep(wait);
      }
    }
  }

  /** Requests take turns in a few lanes, since GitHub limits how many may be under way at once. */
  private send<Answer>(send: Send, shape: v.GenericSchema<unknown, Answer>): Promise<Answer> {
    const ahead = this.lanes.length >= MAX_AT_ONCE ? this.lanes.shift() : undefined;
    const answer = Promise.resolve(ahead).then(() => this.sendNow(send, shape));
    this.lanes.push(answer.catch(() => undefined));
    return answer;
  }

  private async sendNow<Answer>(send: Send, shape: v.GenericSchema<unknown, Answer>): Promise<Answer> {
    const signal = AbortSignal.timeout(this.connection.timeoutSeconds * 1000);
    try {
      return v.parse(shape, await send({ signal }));
    } catch (error) {
      throw signal.aborted
        ? new GitHubError('the request timed out', true)
        : toGitHubError(error, this.connection.token);
    }
  }
}
