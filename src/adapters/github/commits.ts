// The commits that the head has and the base branch lacks, and what can be worked out from them.
import * as v from 'valibot';
import type { BranchCommit } from '../../change/promotion.js';
import { maxBy } from '../../core/collections.js';
import type { GitHubClient } from './client.js';
import type { LivePullRequest } from './pull-request.js';

/** A page has 100 commits. Older commits than these are not held against a promotion. */
const PROMOTION_PAGES = 2;
const MERGE_BASE_PAGES = 10;

// Unlike the REST comparison, this one builds no diff. Unlike `pullRequest.commits`, it does not end at 250.
const QUERY = `query Commits($owner: String!, $repo: String!, $number: Int!, $head: String!, $before: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      baseRef {
        compare(headRef: $head) {
          aheadBy
          commits(last: 100, before: $before) {
            pageInfo { hasPreviousPage startCursor }
            nodes {
              oid
              parents(first: 10) { nodes { oid committedDate } }
              associatedPullRequests(first: 10) { nodes { merged mergeCommit { oid } repository { url } } }
            }
          }
        }
      }
    }
  }
}`;

const pullRequest = v.object({
  merged: v.boolean(),
  mergeCommit: v.nullable(v.object({ oid: v.string() })),
  repository: v.object({ url: v.string() }),
});
const commit = v.object({
  oid: v.string(),
  parents: v.object({ nodes: v.array(v.object({ oid: v.string(), committedDate: v.string() })) }),
  associatedPullRequests: v.object({ nodes: v.array(pullRequest) }),
});
const comparison = v.object({
  aheadBy: v.number(),
  commits: v.object({
    pageInfo: v.object({ hasPreviousPage: v.boolean(), startCursor: v.nullable(v.string()) }),
    nodes: v.array(commit),
  }),
});
const answer = v.object({
  repository: v.object({
    pullRequest: v.object({ baseRef: v.nullable(v.object({ compare: v.nullable(comparison) })) }),
  }),
});

type Commit = v.InferOutput<typeof commit>;
type Branch = Pick<LivePullRequest, 'number' | 'head'>;

/** By id, newest first. */
async function readCommits(
  github: GitHubClient,
  { number, head }: Branch,
  maxPages: number,
): Promise<{ commits: Map<string, Commit>; isComplete: boolean }> {
  const commits = new Map<string, Commit>();
  let before: string | null = null;
  for (let page = 0; page < maxPages; page += 1) {
    const variables: object = { number, head, before };
    const { repository } = await github.retrying(() => github.query(QUERY, variables, answer));
    const compared = repository.pullRequest.baseRef?.compare;
    if (!compared) break;
    const { nodes, pageInfo } = compared.commits;
    for (const node of nodes.toReversed()) commits.set(node.oid, node);
    if (!pageInfo.hasPreviousPage) return { commits, isComplete: commits.size === compared.aheadBy };
    before = pageInfo.startCursor;
  }
  return { commits, isComplete: false };
}

/** The commits that the head has and the base branch lacks, and which of them were accepted already. */
export async function readBranchCommits(github: GitHubClient, live: LivePullRequest): Promise<BranchCommit[]> {
  const [{ commits }, onDefault] = await Promise.all([
    readCommits(github, live, PROMOTION_PAGES),
    live.defaultTip === undefined
      ? undefined
      : readCommits(github, { ...live, head: live.defaultTip }, PROMOTION_PAGES),
  ]);
  // A pull request that was merged elsewhere, such as a squashed parent in a stack or one in a fork, does not count.
  const wasMergedHere = ({ merged, mergeCommit, repository }: v.InferOutput<typeof pullRequest>): boolean =>
    merged && repository.url === live.links.url && commits.has(mergeCommit?.oid ?? '');
  return [...commits.values()]
    .sort((a, b) => Number(b.oid === live.head) - Number(a.oid === live.head))
    .map(({ oid, parents, associatedPullRequests }) => {
      const merged = associatedPullRequests.nodes.some(wasMergedHere) ? 'pull-request' : undefined;
      const origin = onDefault?.commits.has(oid) ? 'default-branch' : merged;
      return { oid, parents: parents.nodes.map((parent) => parent.oid), origin };
    });
}

/** The newest commit of the base branch that the head builds on. Undefined if GitHub does not list all commits. */
export async function mergeBaseFromCommits(github: GitHubClient, branch: Branch): Promise<string | undefined> {
  const { commits, isComplete } = await readCommits(github, branch, MERGE_BASE_PAGES);
  if (!isComplete) return undefined;
  if (commits.size === 0) return branch.head;
  const inBaseBranch = [...commits.values()]
    .flatMap(({ parents }) => parents.nodes)
    .filter(({ oid }) => !commits.has(oid));
  return maxBy(inBaseBranch, ({ committedDate }) => Date.parse(committedDate))?.oid;
}
