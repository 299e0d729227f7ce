import { readPromotion, type BranchCommit } from '../change/promotion.js';
import { KNOWN_IDS } from '../checks/index.js';
import { DEFAULT_CONFIG_PATH, readConfig } from '../config/file.js';
import type { ReadSource } from '../config/sources.js';
import { MissingObjectError } from '../core/errors.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { PullRequest } from '../decisions/description/pull-request.js';
import type { Report } from '../report/report.js';
import { checkPullRequest, type CheckOptions } from './check.js';

/** One commit of a branch's first-parent history: a merge commit, a squashed pull request or a direct commit. */
export interface Merge {
  commit: string;
  parent: string;
  isMergeCommit: boolean;
  /** Its message lists merged pull requests. Its commits are gone, so all that it brings is taken to come from those. */
  isSquashedPromotion: boolean;
  date: string;
  pullRequest: PullRequest;
}

export interface History {
  /** Oldest first. */
  merges: Merge[];
  newest: Snapshot;
  /** Reads a commit. `near` is a related snapshot, so that only the difference from it has to be listed. */
  read: (commit: string, near: Snapshot) => Promise<Snapshot>;
  /** The commits that `head` has and `base` lacks. */
  branchCommits: (base: string, head: string) => Promise<BranchCommit[]>;
  readSource?: ReadSource;
}

export type Replayed = Merge & { report: Report };
/** A merge that could not be checked, because the clone lacks one of its files. */
export type Skipped = Merge & { error: MissingObjectError };

/** Checks each merge as if it were a pull request, and yields the results one by one. */
export async function* replayMerges(
  { merges, newest, read, branchCommits, readSource }: History,
  options: CheckOptions,
): AsyncGenerator<Replayed | Skipped> {
  // Every merge is checked with today's configuration, since the user wants to know how that one would behave.
  const config =
    options.config ?? (await readConfig({ path: DEFAULT_CONFIG_PATH, knownIds: KNOWN_IDS }, newest, newest));
  let head = newest;
  for (const merge of merges) {
    try {
      const base = await read(merge.parent, head);
      head = await read(merge.commit, base);
      const commits = merge.isMergeCommit ? await branchCommits(merge.parent, merge.commit) : [];
      const promotion = merge.isSquashedPromotion
        ? { directChanges: [] }
        : await readPromotion(commits, (commit) => read(commit, base));
      const comparison = { base, head, tip: base, promotion, date: merge.date, readSource };
      yield { ...merge, report: await checkPullRequest(comparison, merge.pullRequest, { ...options, config }) };
    } catch (error) {
      if (!(error instanceof MissingObjectError)) throw error;
      yield { ...merge, error };
    }
  }
}
