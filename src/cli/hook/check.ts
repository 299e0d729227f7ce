import { GitRepository } from '../../adapters/git/repository.js';
import { tryGit } from '../../adapters/git/run.js';
import { compareRevisions } from '../../adapters/git/snapshots.js';
import type { Environment } from '../../adapters/github/sign-in.js';
import { sourceReader } from '../../adapters/sources.js';
import { isKnown } from '../../core/shell/script/types.js';
import { ownerAndName } from '../../core/urls.js';
import { hasDecisionLine } from '../../decisions/description/decision-line.js';
import type { LoadEncoder } from '../../decisions/inference/encoder.js';
import { checkPullRequest } from '../../operations/check.js';
import type { ToolEvent } from './event.js';
import { findCalls } from './find-calls.js';
import { thisMachine } from './machine.js';
import type { LocatedCall } from './pull-request-call.js';
import { QUESTION, renderErrors } from './reasons.js';

interface HookOptions {
  /** Whether a new pull request must first say if it decides anything. */
  ask: boolean;
  loadEncoder?: LoadEncoder;
  env: Environment;
}

/** Checks the pull requests that a tool call would open or edit, and gives the reason to deny it, if there is one. */
export async function reasonToDeny(event: ToolEvent, options: HookOptions): Promise<string | undefined> {
  for (const call of await findCalls(event, thisMachine)) {
    const reason = await GitRepository.use(call.folder, (repository) => checkCall(call, repository, options));
    if (reason !== undefined) return reason;
  }
  return undefined;
}

async function checkCall(
  call: LocatedCall,
  repository: GitRepository,
  { ask, loadEncoder, env }: HookOptions,
): Promise<string | undefined> {
  const { isEdit, title, body, draft, labels, content } = call;
  const remote = await remoteFor(call, repository);
  if (remote === undefined) return undefined;
  if (ask && !isEdit && !hasDecisionLine(body)) return QUESTION;
  if (content === 'unknown') return undefined;

  const branch = call.head ?? (await thisMachine.currentBranch(repository.root));
  // Without a branch, the call is an edit by number. On the default branch that is of some other branch's pull request.
  if (isEdit && call.head === undefined && (await isDefaultBranch(branch, repository))) return undefined;
  const base = call.base ?? (await tryGit(repository.root, 'config', `branch.${branch ?? ''}.gh-merge-base`));
  const comparison = await compareRevisions(repository, {
    // The base is a branch on GitHub, and the local branch of that name may be behind it.
    base: (await firstCommit(repository, `${remote}/${base ?? 'HEAD'}`)) ?? base,
    head:
      content === 'working tree'
        ? undefined
        : ((await firstCommit(repository, content.revision, `${remote}/${content.revision}`)) ?? content.revision),
  });
  const pullRequest = { title, body, draft, labels, author: '' };
  const readSource = sourceReader(repository.root, env);
  return renderErrors(
    await checkPullRequest({ ...comparison, readSource }, pullRequest, { loadEncoder, showsOnlyErrors: true }),
  );
}

/** The remote that has the base branch. Undefined if the call is for a repository of which this is no checkout. */
async function remoteFor(call: LocatedCall, { root }: GitRepository): Promise<string | undefined> {
  const named = call.repository;
  if (named === undefined) return 'origin';
  const lines = await tryGit(root, 'config', '--get-regexp', '^remote\\..*\\.url$');
  // With no remote to compare, a new pull request is still one of this branch, while an edit may be of any.
  if (lines === undefined) return call.isEdit ? undefined : 'origin';
  if (!isKnown(named)) return undefined;
  const wanted = ownerAndName(named);
  const remotes = [...lines.matchAll(/^remote\.(\S+)\.url (.*)$/gm)].map(([, remote, url = '']) => ({
    remote,
    ...ownerAndName(url),
  }));
  // The checkout of a fork has the same name under another owner.
  const sameName = remotes.filter(({ name }) => name === wanted.name);
  return (sameName.find(({ owner }) => owner === wanted.owner) ?? sameName[0])?.remote;
}

async function isDefaultBranch(branch: string | undefined, { root }: GitRepository): Promise<boolean> {
  const known = await tryGit(root, 'symbolic-ref', '--quiet', '--short', 'refs/remotes/origin/HEAD');
  return branch === undefined || known === `origin/${branch}` || /^(main|master|trunk|develop)$/.test(branch);
}

async function firstCommit(repository: GitRepository, ...revisions: string[]): Promise<string | undefined> {
  const commits = await Promise.all(revisions.map((revision) => repository.findCommit(revision)));
  return commits.find((commit) => commit !== undefined)?.revision;
}
