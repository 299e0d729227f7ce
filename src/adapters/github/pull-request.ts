import * as v from 'valibot';
import { InputError } from '../../core/errors.js';
import { dayOf } from '../../core/text/dates.js';
import { code } from '../../core/text/format.js';
import type { PullRequest } from '../../decisions/description/pull-request.js';
import type { RepositoryLinks } from '../../report/render/links.js';
import type { GitHubClient } from './client.js';

// The hints rule out a stack and a promotion, so that the ordinary pull request needs no request for either.
const QUERY = `query PullRequest(
  $owner: String!, $repo: String!, $number: Int!, $head: GitObjectID, $hasHead: Boolean!, $withHints: Boolean!
) {
  repository(owner: $owner, name: $repo) {
    url
    defaultBranchRef { name target { oid } }
    object(oid: $head) @include(if: $hasHead) { ... on Commit { committedDate } }
    pullRequest(number: $number) {
      state title body isDraft url headRefName headRefOid baseRefName baseRefOid
      author { login }
      headRepository { url }
      baseRef {
        target { oid }
        stackHint: associatedPullRequests(states: OPEN, first: 1) @include(if: $withHints) { totalCount }
      }
      labels(first: 100) { nodes { name } }
      commits(last: 1) { nodes { commit { committedDate } } }
      promotionHint: commits(last: 50) @include(if: $withHints) {
        nodes { commit { associatedPullRequests(first: 10) { nodes { merged } } } }
      }
    }
  }
}`;

const commitDate = v.object({ committedDate: v.string() });
const associated = v.object({ nodes: v.array(v.object({ merged: v.boolean() })) });
const answer = v.object({
  repository: v.object({
    url: v.string(),
    defaultBranchRef: v.nullable(v.object({ name: v.string(), target: v.object({ oid: v.string() }) })),
    object: v.nullish(commitDate),
    pullRequest: v.object({
      state: v.string(),
      title: v.string(),
      body: v.nullable(v.string(), ''),
      isDraft: v.boolean(),
      url: v.string(),
      headRefName: v.string(),
      headRefOid: v.string(),
      baseRefName: v.string(),
      baseRefOid: v.string(),
      author: v.nullable(v.object({ login: v.string() })),
      headRepository: v.nullable(v.object({ url: v.string() })),
      baseRef: v.nullable(
        v.object({
          target: v.object({ oid: v.string() }),
          stackHint: v.optional(v.object({ totalCount: v.number() })),
        }),
      ),
      labels: v.object({ nodes: v.array(v.object({ name: v.string() })) }),
      commits: v.object({ nodes: v.array(v.object({ commit: commitDate })) }),
      promotionHint: v.optional(
        v.object({ nodes: v.array(v.object({ commit: v.object({ associatedPullRequests: associated }) })) }),
      ),
    }),
  }),
});

export interface LivePullRequest {
  number: number;
  pullRequest: PullRequest;
  head: string;
  /** The base branch's tip now. The event's `base.sha` may be long out of date. */
  tip: string;
  baseBranch: string;
  defaultBranch: string | undefined;
  /** The default branch's newest commit, if the base is another branch. */
  defaultTip?: string;
  /** False if the base branch is known not to be the head of an open pull request. */
  mayBeStacked: boolean;
  /** False if none of the newest commits belongs to a merged pull request. */
  mayBePromotion: boolean;
  /** The day on which the head was committed. */
  date: string;
  links: RepositoryLinks;
}

/**
 * Reads the pull request as it is now. `head` is the commit to check, which is by default its newest.
 * Undefined if the pull request is merged or closed.
 */
export async function readPullRequest(
  github: GitHubClient,
  number: number,
  head?: string,
): Promise<LivePullRequest | undefined> {
  // A retry leaves out the hints, in case they are what failed.
  const { repository } = await github.retrying((isRetry) =>
    github.query(QUERY, { number, head, hasHead: head !== undefined, withHints: !isRetry }, answer),
  );
  const { state, title, body, isDraft, url, author, labels, promotionHint, ...refs } = repository.pullRequest;
  if (state !== 'OPEN') return undefined;
  const commit = head ?? refs.headRefOid;
  if (repository.object === null) {
    throw new InputError(
      `The commit ${code(commit.slice(0, 7))} is gone from GitHub, as can happen after a force push. See the run for the pull request's newest commit, or push one.`,
    );
  }
  const branch = refs.headRepository ? { url: refs.headRepository.url, name: refs.headRefName } : undefined;
  const trunk = repository.defaultBranchRef;
  const labelNames = labels.nodes.map((label) => label.name);
  const ofCommits = promotionHint?.nodes.flatMap((node) => node.commit.associatedPullRequests.nodes);
  return {
    number,
    pullRequest: { title, body, draft: isDraft, url, author: author?.login ?? '', labels: labelNames },
    head: commit,
    tip: refs.baseRef?.target.oid ?? refs.baseRefOid,
    baseBranch: refs.baseRefName,
    defaultBranch: trunk?.name,
    defaultTip: trunk?.name === refs.baseRefName ? undefined : trunk?.target.oid,
    mayBeStacked: refs.baseRef !== null && refs.baseRef.stackHint?.totalCount !== 0,
    mayBePromotion: ofCommits?.some(({ merged }) => merged) ?? true,
    date: dayOf((repository.object ?? refs.commits.nodes[0]?.commit)?.committedDate ?? Date.now()),
    links: { url: repository.url, commit, branch },
  };
}
