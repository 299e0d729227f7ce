import { asMerged, modelChange, type Change, type Comparison } from '../change/change.js';
import { KNOWN_IDS } from '../checks/index.js';
import { DEFAULT_CONFIG_PATH } from '../config/file.js';
import type { Config } from '../config/schema.js';
import { code } from '../core/text/format.js';
import { NO_PULL_REQUEST, type PullRequest } from '../decisions/description/pull-request.js';
import type { LoadEncoder } from '../decisions/inference/encoder.js';
import type { Judge } from '../decisions/judge/judge.js';
import { buildReport, type Policy, type Report } from '../report/report.js';
import { checkedBefore } from './checked-before.js';
import { settingsFor } from './settings.js';

/** The checks that report on inferred decisions. Each only warns, unless the configuration says otherwise. */
const CHECKS_OF_INFERRED = ['possible-decision', 'conflicting-decision', 'outdated-instruction'];

export interface CheckOptions extends Partial<Policy> {
  /** Where the repository keeps its configuration. */
  configPath?: string;
  /** A configuration to use instead of the repository's. */
  config?: Config;
  /** Budgets that override the configuration's. */
  size?: Partial<Config['size']>;
  judge?: Judge;
  loadEncoder?: LoadEncoder;
  /** Set if only errors will be shown. The encoder's time is then spent only where inferred decisions are errors. */
  showsOnlyErrors?: boolean;
}

/** Checks one pull request. The Action, `check`, `replay`, `init` and the hook all call this. */
export async function checkPullRequest(
  comparison: Comparison,
  pullRequest: PullRequest,
  options: CheckOptions = {},
): Promise<Report> {
  const { failOn = 'error', all = false } = options;
  const { change, notes } = await modelPullRequest(comparison, pullRequest, { ...options, merges: true });
  return buildReport(change, { failOn, all }, notes, all ? undefined : await checkedBefore(comparison, change));
}

/**
 * Reads the configuration, and builds the `Change` that checks look at. `record` and `init` need only this step, and
 * leave out `merges`, since they write to the branch's own files.
 */
export async function modelPullRequest(
  comparison: Comparison,
  pullRequest: PullRequest,
  {
    configPath = DEFAULT_CONFIG_PATH,
    size,
    judge,
    config: given,
    merges,
    ...options
  }: CheckOptions & { merges?: boolean } = {},
): Promise<{ change: Change; notes: string[] }> {
  const configFile = { path: configPath, knownIds: KNOWN_IDS };
  const { tip, trunk = tip } = comparison;
  const judged = async (config?: Config): Promise<Comparison> => (merges ? asMerged(comparison, config) : comparison);
  // Commands that judge no pull request, such as `slim`, have no use for the records of other repositories.
  const settings = await settingsFor(await judged(), configFile, {
    given,
    needsRecords: pullRequest !== NO_PULL_REQUEST,
  });
  const { config: chosen, shared, sourceError } = settings;
  const config = size ? { ...chosen, size: { ...chosen.size, ...size } } : chosen;
  const showsInferred = !options.showsOnlyErrors || CHECKS_OF_INFERRED.some((id) => config.checks[id] === 'error');
  const loadEncoder = showsInferred ? options.loadEncoder : undefined;
  const { change, notes } = await modelChange(await judged(config), pullRequest, {
    config,
    configFile,
    shared,
    judge,
    loadEncoder,
  });
  if (configPath !== DEFAULT_CONFIG_PATH && !trunk.tree.has(configPath)) {
    notes.push(`The base branch has no ${code(configPath)}, which config-path names, so the defaults applied.`);
  }
  return { change: { ...change, sourceError }, notes: [...settings.notes, ...notes] };
}
