import type { ConfigFile } from '../config/file.js';
import { exclusionMatcher } from '../config/per-path.js';
import type { Config } from '../config/schema.js';
import type { ReadSource, SourceError } from '../config/sources.js';
import { unique } from '../core/collections.js';
import { foldersDownTo } from '../core/paths.js';
import { merge } from '../core/snapshot/merge.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { TreeDiff } from '../core/snapshot/tree-diff.js';
import type { Decided } from '../decisions/decided.js';
import { parseDescription, type Description } from '../decisions/description/description.js';
import { readTemplates } from '../decisions/description/own-words.js';
import type { PullRequest } from '../decisions/description/pull-request.js';
import type { OtherPullRequest } from '../decisions/drafting/new-record.js';
import type { LoadEncoder } from '../decisions/inference/encoder.js';
import type { Judge } from '../decisions/judge/judge.js';
import type { SharedRecords } from '../decisions/records/shared.js';
import { DecisionLocator } from '../decisions/search/locator.js';
import { changedProse, readSearchedFiles, withShared } from '../decisions/search/searched-files.js';
import { referencesNaming, type Reference } from '../instructions/references/path-references.js';
import { findTarget } from '../instructions/references/resolve-path.js';
import { modelCommit, type CommitModel } from './commit-model.js';
import type { Promotion } from './promotion.js';

/** The three commits that matter to a pull request. The git adapter and the GitHub adapter can each read them. */
export interface Comparison {
  /** The merge base: the commit at which the branch left the base branch. */
  base: Snapshot;
  head: Snapshot;
  /** The base branch as it is now. */
  tip: Snapshot;
  /** If the base branch is not merged yet itself, as in a stack, the branch whose configuration applies. */
  trunk?: Snapshot;
  promotion?: Promotion;
  /** Where `base` and `head` stand for the base branch before and after the merge: the pull request's own head. */
  branch?: Snapshot;
  /** The day of the head commit, as YYYY-MM-DD. */
  date: string;
  /** Reads the other repositories that the configuration names. */
  readSource?: ReadSource;
  /** Only GitHub knows them. It is asked when this is first called, so call it only for a numbered record. */
  otherPullRequests?: () => Promise<OtherPullRequest[]>;
}

/** What is known about one pull request before any check runs. Each check picks the parts that it needs. */
export interface Change extends Decided, Pick<Comparison, 'tip' | 'date' | 'otherPullRequests'> {
  /** The base branch before the merge. */
  base: CommitModel;
  /** The base branch after the merge. */
  head: CommitModel;
  /** The pull request's newest commit, which is what its author sees and edits. */
  branch: Snapshot;
  diff: TreeDiff;
  /** The head's mentions of anything that has the name of a removed file or folder. They may well mean another. */
  referencesToRemoved: Reference[];
  pullRequest: PullRequest;
  /** The pull request's body, parsed. Undefined if none was given. */
  description: Description | undefined;
  /** Looks for a decision in the head's instruction files, decision records and changed documentation. */
  locator: DecisionLocator;
  config: Config;
  configFile: ConfigFile;
  /** The records of other repositories. They may be confidential: `decisions/shared-places.ts` says what may be shown. */
  shared: SharedRecords[];
  /** Set if the pull request mends the name of a source that cannot be used, and so is checked without its sources. */
  sourceError?: SourceError;
}

/** The base branch as it is now, and what it would hold after the merge. With no `config` yet, no file is read. */
export async function asMerged(comparison: Comparison, config?: Config): Promise<Comparison> {
  const { before, after } = await merge(comparison, config ? exclusionMatcher(config) : () => true);
  return { ...comparison, base: before, head: after, branch: comparison.head };
}

/** Reads all that the checks share. If a judge is given, it is called here, and `notes` say how that went. */
export async function modelChange(
  comparison: Comparison,
  pullRequest: PullRequest,
  {
    config,
    configFile,
    shared,
    judge,
    loadEncoder,
  }: Pick<Change, 'config' | 'configFile' | 'shared'> & { judge?: Judge; loadEncoder?: LoadEncoder },
): Promise<{ change: Change; notes: string[] }> {
  const { tip, date, otherPullRequests, branch = comparison.head } = comparison;
  const diff = new TreeDiff(comparison.base, comparison.head, exclusionMatcher(config));
  const added = diff.added.filter((path) => diff.oldPath(path) === path);
  const [base, head, templates] = await Promise.all([
    modelCommit(comparison.base, config),
    comparison.head.limitingAdded(added, () => modelCommit(comparison.head, config)),
    // The pull-request template that the author filled in is the base branch's.
    pullRequest.body === undefined ? [] : readTemplates(tip),
    // Changed documentation is searched for decisions below. Reading it in this batch saves a request to GitHub.
    comparison.head.preload(changedProse(diff, config)),
    comparison.base.preload(changedProse(diff, config)),
  ]);
  const description = pullRequest.body === undefined ? undefined : parseDescription(pullRequest.body, templates);
  const gone = unique(diff.removed.flatMap(foldersDownTo)).filter((path) => !head.snapshot.tree.has(path));
  const referencesToRemoved = referencesNaming(gone, head.instructions, head.snapshot.tree);
  await diff.findEditedRenames(filesToTrackAcrossRenames(base, referencesToRemoved));
  const searched = withShared(await readSearchedFiles(head, base.snapshot, diff, config), head, shared);
  const locator = new DecisionLocator(searched.files, searched.commit, diff);
  const commits = { base, head, branch, tip, date, diff, referencesToRemoved, otherPullRequests };
  const change = { ...commits, pullRequest, description, locator, config, configFile, shared };
  const writesRecord = head.records.files.some(({ path }) => diff.paths.has(path));
  if (!description && !writesRecord)
    return { change: { ...change, decisions: [], candidates: [], reversingRecords: [] }, notes: [] };
  // This is much code, and slow to load.
  const { decidedIn } = await import(/* webpackMode: "eager" */ '../decisions/decided.js');
  const { notes, ...decided } = await decidedIn({ ...change, judge, loadEncoder });
  return { change: { ...change, ...decided }, notes };
}

/** The base's instruction files, records and state files, and the files that instructions name but the head lacks. */
function filesToTrackAcrossRenames(base: CommitModel, references: Reference[]): string[] {
  return [
    ...base.instructions.files.keys(),
    ...[...base.records.files, ...base.stateFiles].map((file) => file.path),
    ...references.flatMap(({ mention, mentionedIn, target }) =>
      target ? [] : (findTarget(mention, mentionedIn, base.snapshot.tree)?.path ?? []),
    ),
  ];
}
