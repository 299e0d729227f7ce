import * as v from 'valibot';
import { dayOf } from '../../core/text/dates.js';
import type { PullRequest } from '../../decisions/description/pull-request.js';
import type { RepositoryLinks } from '../../report/render/links.js';
import type { GitHubClient } from './client.js';

const QUERY = `query PullRequest($owner: String!, $repo: String!, $number: Int!, $head: GitObjectID, $hasHead: Boolean!) {
  repository(owner: $owner, name: $repo) {
    url
    object(oid: $head) @include(if: $hasHead) { ... on Commit { committedDate } }
    pullRequest(number: $number) {
      title body isDraft url headRefName headRefOid baseRefOid
      author { login }
      headRepository { url }
      baseRef { target { oid } }
      labels(first: 100) { nodes { name } }
      commits(last: 1) { nodes { commit { committedDate } } }
    }
  }
}`;

const commitDate = v.object({ committedDate: v.string() });
const answer = v.object({
  repository: v.object({
    url: v.string(),
    object: v.nullish(commitDate),
    pullRequest: v.object({
      title: v.string(),
      body: v.nullable(v.string(), ''),
      isDraft: v.boolean(),
      url: v.string(),
      headRefName: v.string(),
      headRefOid: v.string(),
      baseRefOid: v.string(),
      author: v.nullable(v.object({ login: v.string() })),
      headRepository: v.nullable(v.object({ url: v.string() })),
      baseRef: v.nullable(v.object({ target: v.object({ oid: v.string() }) })),
      labels: v.object({ nodes: v.array(v.object({ name: v.string() })) }),
      commits: v.object({ nodes: v.array(v.object({ commit: commitDate })) }),
    }),
  }),
});

interface LivePullRequest {
  pullRequest: PullRequest;
  head: string;
  /** The base branch's tip now. The event's `base.sha` may be long out of date. */
  tip: string;
  /** The day on which the head was committed. */
  date: string;
  links: RepositoryLinks;
}

/** Reads the pull request as it is now. `head` is the commit to check, which is by default its newest. */
export async function readPullRequest(github: GitHubClient, number: number, head?: string): Promise<LivePullRequest> {
  const { repository } = await github.retrying(() =>
    github.query(QUERY, { number, head, hasHead: head !== undefined }, answer),
  );
  const { title, body, isDraft, url, author, labels, ...refs } = repository.pullRequest;
  const commit = head ?? refs.headRefOid;
  const branch = refs.headRepository ? { url: refs.headRepository.url, name: refs.headRefName } : undefined;
  const labelNames = labels.nodes.map((label) => label.name);
  return {
    pullRequest: { title, body, draft: isDraft, url, author: author?.login ?? '', labels: labelNames },
    head: commit,
    tip: refs.baseRef?.target.oid ?? refs.baseRefOid,
    date: dayOf((repository.object ?? refs.commits.nodes[0]?.commit)?.committedDate ?? Date.now()),
    links: { url: repository.url, commit, branch },
  };
}
