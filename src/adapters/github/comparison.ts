import type { Comparison } from '../../change/change.js';
import { readPromotion } from '../../change/promotion.js';
import { lazy } from '../../core/memo.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import { code } from '../../core/text/format.js';
import type { GitHubClient } from './client.js';
import { readBranchCommits } from './commits.js';
import { DiffHunks } from './diff-hunks.js';
import { GitHubError } from './errors.js';
import { readMergeBase } from './merge-base.js';
import { readOtherPullRequests } from './other-pull-requests.js';
import type { LivePullRequest } from './pull-request.js';
import { GitHubRepository } from './repository.js';
import { findTrunk } from './stack.js';

/** Reads the commits by which a pull request is judged. `notes` names what could not be found out, also during the check. */
export async function readComparison(
  github: GitHubClient,
  live: LivePullRequest,
): Promise<{ comparison: Comparison; diff: DiffHunks; notes: string[] }> {
  const repository = new GitHubRepository(github);
  const read = (commit: string): Promise<Snapshot> => repository.snapshot(commit);
  const notes: string[] = [];
  const goOnWithout =
    (kind: string) =>
    (error: unknown): undefined => {
      if (!(error instanceof GitHubError)) throw error;
      notes.push(`Could not tell whether this is ${kind}, so it was checked as if not: ${code(error.message)}.`);
      return undefined;
    };

  const [{ mergeBase, files }, head, tip] = await Promise.all([
    readMergeBase(github, live),
    read(live.head),
    read(live.tip),
  ]);
  const [base, trunk, promotion] = await Promise.all([
    read(mergeBase),
    live.mayBeStacked
      ? findTrunk(github, live)
          .then((commit) => (commit === undefined ? undefined : read(commit)))
          .catch(goOnWithout('part of a stack'))
      : undefined,
    live.mayBePromotion || live.defaultTip !== undefined
      ? readBranchCommits(github, live)
          .then((commits) => readPromotion(commits, read))
          .catch(goOnWithout('a promotion or a sync'))
      : undefined,
  ]);
  const otherPullRequests = lazy(() =>
    readOtherPullRequests(github, live).catch((error: unknown) => {
      if (!(error instanceof GitHubError)) throw error;
      notes.push(`Could not see which record numbers other pull requests take: ${code(error.message)}.`);
      return [];
    }),
  );
  const comparison = { base, head, tip, trunk, promotion, date: live.date, otherPullRequests };
  return { comparison, diff: new DiffHunks(github, files), notes };
}
