import { DEFAULT_CONFIG_PATH } from '../config/parse.js';
import { readConfig } from '../config/resolve.js';
import type { Config } from '../config/schema.js';
import { dayOf, type GitRepository } from '../git/repository.js';
import type { PullRequest } from '../model/pull-request.js';
import type { Subject } from '../model/read-context.js';

export interface Revisions {
  base?: string;
  head?: string;
  config?: Config;
}

export const NO_PULL_REQUEST: PullRequest = { title: '', body: undefined, draft: false, author: '', labels: [] };

/** Reads the three commits that a check compares. A bare repository has no working tree, so its head is HEAD. */
export async function readSubject(
  repository: GitRepository,
  revisions: Revisions,
  pullRequest: PullRequest,
): Promise<Subject> {
  const isWorkingTree = revisions.head === undefined && !repository.isBare;
  const [tipCommit, headCommit] = await Promise.all([
    revisions.base === undefined ? repository.defaultBranch() : repository.commit(revisions.base),
    revisions.head === undefined ? repository.currentCommit() : repository.commit(revisions.head),
  ]);
  const headSnapshot = isWorkingTree ? repository.workingTree() : repository.snapshot(headCommit.oid);
  const [head, base] = await Promise.all([
    headSnapshot,
    // The working tree has no commit to differ from, so the base is read beside it rather than after it.
    repository
      .mergeBase(tipCommit.oid, headCommit.oid)
      .then(async (oid) => repository.snapshot(oid, isWorkingTree ? undefined : await headSnapshot)),
  ]);
  const tip = await repository.snapshot(tipCommit.oid, base);
  const config = revisions.config ?? (await readConfig(DEFAULT_CONFIG_PATH, tip, head));
  return {
    base,
    head,
    tip,
    date: isWorkingTree ? dayOf(Date.now()) : headCommit.date,
    pullRequest,
    config,
    configPath: DEFAULT_CONFIG_PATH,
  };
}

/** The working tree against itself, for commands that write to it and must work before the first commit too. */
export async function readWorkingSubject(repository: GitRepository, pullRequest: PullRequest): Promise<Subject> {
  const head = await repository.workingTree();
  const config = await readConfig(DEFAULT_CONFIG_PATH, head, head);
  return { base: head, head, tip: head, date: dayOf(Date.now()), pullRequest, config, configPath: DEFAULT_CONFIG_PATH };
}
