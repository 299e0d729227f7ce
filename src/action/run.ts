import { EnvHttpProxyAgent, fetch } from 'undici';
import { GitHubClient } from '../adapters/github/client.js';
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

/** Returns the job's exit status. */
export async function runAction(): Promise<number> {
  try {
    return await checkAndPublish();
  } catch (error) {
    await reportCouldNotCheck(causeOf(error));
    return 1;
  }
}

async function checkAndPublish(): Promise<number> {
  const inputs = readInputs();
  const { number, head: eventHead, ...where } = readEvent();
  const judge = judgeFor(inputs.judge, fetchThroughProxy);
  const github = new GitHubClient({ ...where, token: inputs.token, timeoutSeconds: inputs.timeoutSeconds });
  const repository = new GitHubRepository(github);

  const { pullRequest, date, links, ...commits } = await readPullRequest(github, number, eventHead);
  const [diff, head, tip] = await Promise.all([
    DiffHunks.read(github, commits.tip, commits.head),
    repository.snapshot(commits.head),
    repository.snapshot(commits.tip),
  ]);
  const base = await repository.snapshot(diff.mergeBase);
  const { configPath, size, failOn } = inputs;
  const report = await checkPullRequest({ base, head, tip, date }, pullRequest, { configPath, size, failOn, judge });

  const isMergeQueue = eventHead === undefined;
  const notes = isMergeQueue
    ? []
    : await publish(report, { github, number, links, diff, changed: report.changedPaths }, inputs);
  await reportToRunner({ ...report, notes: [...report.notes, ...notes] }, links);
  return report.verdict === 'fail' ? 1 : 0;
}

function causeOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const cause = code(messageOf(error), 300);
  if (!(error instanceof GitHubError))
    return `It failed with ${cause}. This is a fault in Cold Start, not in the pull request; please report it.`;
  return error.isTransient
    ? `Reading from GitHub failed: ${cause}. Run the job again later.`
    : `Reading from GitHub failed: ${cause}. Check that the token has \`contents: read\` and \`pull-requests: read\`.`;
}
