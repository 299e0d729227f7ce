import { DEFAULT_CONFIG_PATH, parseConfig } from '../config/parse.js';
import { invalidConfig, readConfig } from '../config/resolve.js';
import type { Config } from '../config/schema.js';
import { findRange, listRange, type Revisions } from '../git/range.js';
import { dayOf, type GitRepository } from '../git/repository.js';
import { readWorkingSnapshot, sidesOf, type Sides } from '../git/snapshots.js';
import type { PullRequest } from '../model/pull-request.js';
import { modelOf, type Subject } from '../model/read-context.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { code } from '../text/phrases.js';
import { readFile } from './options.js';

export const NO_PULL_REQUEST: PullRequest = { title: '', body: undefined, draft: false, author: '', labels: [] };

export async function readSubject(
  repository: GitRepository,
  revisions: Revisions,
  pullRequest: PullRequest,
): Promise<Subject> {
  const listed = await listRange(repository, await findRange(repository, revisions));
  return subjectOf(sidesOf(repository, listed), pullRequest);
}

/** The working tree against itself, for commands that write to it and must work before the first commit too. */
export async function readWorkingSubject(repository: GitRepository, pullRequest: PullRequest): Promise<Subject> {
  const head = await readWorkingSnapshot(repository);
  const sides = { base: head, tip: head, readHead: (): Promise<Snapshot> => Promise.resolve(head) };
  return subjectOf({ ...sides, date: dayOf(Date.now()) }, pullRequest);
}

export async function subjectOf(
  { readHead, ...known }: Sides,
  pullRequest: PullRequest,
  configFile?: string,
): Promise<Subject> {
  const config = await configFor(known.tip, readHead, configFile);
  // The base is modelled while git still looks through the working tree.
  const [head] = await Promise.all([readHead(), modelOf(known.base, config)]);
  return { ...known, head, pullRequest, config, configPath: DEFAULT_CONFIG_PATH };
}

/** The configuration that `--config` names, or else the repository's own. */
export async function configFor(
  tip: Snapshot,
  readHead: () => Snapshot | Promise<Snapshot>,
  file?: string,
): Promise<Config> {
  if (file === undefined) return readConfig(DEFAULT_CONFIG_PATH, tip, readHead);
  const result = parseConfig(readFile('--config', file));
  if ('problem' in result) throw invalidConfig(code(file), result);
  return result.config;
}
