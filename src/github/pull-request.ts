import * as v from 'valibot';
import type { PullRequest } from '../model/pull-request.js';
import type { Site } from '../render/links.js';
import type { GitHub } from './client.js';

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

const dated = v.object({ committedDate: v.string() });
const answer = v.object({
  repository: v.object({
    url: v.string(),
    object: v.nullish(dated),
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
      commits: v.object({ nodes: v.array(v.object({ commit: dated })) }),
    }),
  }),
});

export interface LivePullRequest {
  pullRequest: PullRequest;
  head: string;
  /** The base branch's tip now. The event's `base.sha` may be long out of date. */
  tip: string;
  date: string;
  site: Site;
}

/** Reads the pull request as it is now, since a re-run replays an old event. `head` is the commit to check, if not the newest. */
export async function readPullRequest(
  github: GitHub,
  number: number,
  head: string | undefined,
): Promise<LivePullRequest> {
  const { repository } = await github.retrying(() =>
    github.query(QUERY, { number, head, hasHead: head !== undefined }, answer),
  );
  const {
    title,
    body,
    isDraft,
    url,
    author,
    labels,
    headRepository,
    headRefName,
    headRefOid,
    baseRef,
    baseRefOid,
    commits,
  } = repository.pullRequest;
  const commit = head ?? headRefOid;
  const committed = (repository.object ?? commits.nodes[0]?.commit)?.committedDate ?? Date.now();
  return {
    pullRequest: {
      title,
      body,
      draft: isDraft,
      url,
      author: author?.login ?? '',
      labels: labels.nodes.map((label) => label.name),
    },
    head: commit,
    tip: baseRef?.target.oid ?? baseRefOid,
    date: new Date(committed).toISOString().slice(0, 10),
    site: {
      url: repository.url,
      commit,
      branch: headRepository ? { url: headRepository.url, name: headRefName } : undefined,
    },
  };
}
