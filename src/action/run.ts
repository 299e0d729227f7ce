import { EnvHttpProxyAgent, fetch } from 'undici';
import { GitHubClient, type Wait } from '../adapters/github/client.js';
import { DiffHunks } from '../adapters/github/diff-hunks.js';
import { GitHubError } from '../adapters/github/errors.js';
import { readPullRequest } from '../adapters/github/pull-request.js';
import { GitHubRepository } from '../adapters/github/repository.js';
import { judgeFor } from '../adapters/judge/index.js';
import type { Fetch } from '../adapters/judge/settings.js';
import { InputError, messageOf } from '../core/errors.js';
import { code } from '../core/text/format.js';
import { checkPullRequest } from '../operations/check.js';
import { readEvent } from './event.js';
import { readInputs } from './inputs.js';
import { publish } from './publish.js';
import { reportCouldNotCheck, reportToRunner } from './runner.js';

const fetchThroughProxy: Fetch = (url, init) => fetch(url, { ...init, dispatcher: new EnvHttpProxyAgent() });

/** The whole Action. Returns the job's exit status. Tests pass `wait`, so that retries take no time. */
export async function runAction(wait?: Wait): Promise<number> {
  try {
    return await checkAndPublish(wait);
  } catch (error) {
    await reportCouldNotCheck(causeOf(error));
    return 1;
  }
}

async function checkAndPublish(wait: Wait | undefined): Promise<number> {
  const inputs = readInputs();
  const { token, timeoutSeconds, configPath, size, failOn } = inputs;
  const { number, head: eventHead, ...address } = readEvent();
  const judge = judgeFor(inputs.judge, fetchThroughProxy);
  const github = new GitHubClient({ ...address, token, timeoutSeconds }, wait);
  const repository = new GitHubRepository(github);

  const { pullRequest, date, links, ...commits } = await readPullRequest(github, number, eventHead);
  const [diff, head, tip] = await Promise.all([
    DiffHunks.read(github, commits.tip, commits.head),
    repository.snapshot(commits.head),
    repository.snapshot(commits.tip),
  ]);
  const base = await repository.snapshot(diff.mergeBase);
  const report = await checkPullRequest({ base, head, tip, date }, pullRequest, { configPath, size, failOn, judge });

  const isMergeQueue = eventHead === undefined;
  const target = { github, number, links, diff, changedPaths: report.changedPaths };
  const notes = isMergeQueue ? [] : await publish(report, target, inputs);
  await reportToRunner({ ...report, notes: [...report.notes, ...notes] }, links);
  return report.verdict === 'fail' ? 1 : 0;
}

function causeOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const cause = code(messageOf(error), 300);
  if (!(error instanceof GitHubError))
    return `It failed with ${cause}. This is a bug in Cold Start, not in the pull request; please report it.`;
  const advice =
    error.kind === 'transient'
      ? 'Run the job again later.'
      : 'Check that the token has `contents: read` and `pull-requests: read`.';
  return `Reading from GitHub failed: ${cause}. ${advice}`;
}
