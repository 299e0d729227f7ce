import type { ConfigFile } from '../config/file.js';
import type { Config } from '../config/schema.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { TreeDiff } from '../core/snapshot/tree-diff.js';
import { parseDescription, type Description } from '../decisions/description/description.js';
import { readTemplates } from '../decisions/description/own-words.js';
import type { PullRequest } from '../decisions/description/pull-request.js';
import { withProposals, type Decision } from '../decisions/drafting/proposals.js';
import { findDecisions } from '../decisions/find.js';
import type { Judge } from '../decisions/judge/judge.js';
import { DecisionLocator } from '../decisions/search/locator.js';
import { changedProse, readSearchedFiles } from '../decisions/search/searched-files.js';
import { findTarget } from '../instructions/references/resolve-path.js';
import { modelCommit, type CommitModel } from './commit-model.js';

/** The commits that a pull request compares. Git and GitHub each supply one of these. */
export interface Comparison {
  /** The merge base: the commit at which the branch left the base branch. */
  base: Snapshot;
  head: Snapshot;
  /** The base branch as it is now. */
  tip: Snapshot;
  /** The day of the head commit, as YYYY-MM-DD. */
  date: string;
}

/** One pull request, modelled. Each check picks the parts that it needs. */
export interface Change extends Pick<Comparison, 'tip' | 'date'> {
  base: CommitModel;
  head: CommitModel;
  diff: TreeDiff;
  pullRequest: PullRequest;
  /** Undefined if none was given. */
  description: Description | undefined;
  decisions: Decision[];
  /** Searches the head's instructions, records and changed prose. */
  locator: DecisionLocator;
  config: Config;
  configFile: ConfigFile;
}

/** `note` is what the report should say about the judge. */
export async function modelChange(
  comparison: Comparison,
  pullRequest: PullRequest,
  { config, configFile, judge }: Pick<Change, 'config' | 'configFile'> & { judge?: Judge },
): Promise<{ change: Change; note: string | undefined }> {
  const { tip, date } = comparison;
  const diff = new TreeDiff(comparison.base, comparison.head);
  const [base, head, templates] = await Promise.all([
    modelCommit(comparison.base, config),
    modelCommit(comparison.head, config),
    // The author was shown the base branch's template.
    pullRequest.body === undefined ? [] : readTemplates(tip),
    // Changed prose is searched for decisions below. Asking now saves a request to GitHub.
    comparison.head.openAll(changedProse(diff)),
    comparison.base.openAll(changedProse(diff)),
  ]);
  const description = pullRequest.body === undefined ? undefined : parseDescription(pullRequest.body, templates);
  await diff.followEdited(pathsThatMatter(base, head));
  const locator = new DecisionLocator(await readSearchedFiles(head, base.snapshot, diff, config), head);
  const found = description && (await findDecisions({ pullRequest, description, diff, locator, config, judge }));
  const decisions = withProposals(found?.decisions ?? [], { head, tip, diff, config }, date, pullRequest.url);
  const change = { base, head, tip, date, diff, pullRequest, description, decisions, locator, config, configFile };
  return { change, note: found?.note };
}

/** The base's files whose renaming a finding would follow or name. */
function pathsThatMatter(base: CommitModel, head: CommitModel): string[] {
  return [
    ...base.instructions.files.keys(),
    ...[...base.records.files, ...base.stateFiles].map((file) => file.path),
    ...head.references.flatMap(({ mention, mentionedIn, target }) =>
      target ? [] : (findTarget(mention, mentionedIn, base.snapshot.tree)?.path ?? []),
    ),
  ];
}
