import { EnvHttpProxyAgent, fetch } from 'undici';
import { GitHubClient, type Wait } from '../adapters/github/client.js';
import { readComparison } from '../adapters/github/comparison.js';
import { GitHubError } from '../adapters/github/errors.js';
import { readPullRequest } from '../adapters/github/pull-request.js';
import { judgeFor } from '../adapters/judge/index.js';
import type { Environment, Fetch } from '../adapters/judge/common/settings.js';
import { InputError, messageOf } from '../core/errors.js';
import { code } from '../core/text/format.js';
import type { LoadEncoder } from '../decisions/inference/encoder.js';
import { checkPullRequest } from '../operations/check.js';
import { readEvent } from './event.js';
import { withFix } from './fix.js';
import { readInputs } from './inputs.js';
import { publish } from './publish.js';
import { reportClosed, reportCouldNotCheck, reportToRunner } from './runner.js';
import { sourceReader } from './sources.js';

const ADVICE: Record<GitHubError['kind'], string> = {
  transient: 'Run the job again later.',
  unauthorized: 'The token is wrong or has expired. Replace it, or leave out github-token to use the default one.',
  forbidden: 'Check that the token has `contents: read` and `pull-requests: read`.',
  'not-found':
    'A commit of this run may be gone, as after a force push. Push a commit, or queue the pull request again.',
  'too-large': 'Run `cold-start check` on a checkout instead or, if its diff is the cause, split the pull request.',
  permanent: 'Running the job again will not help until that has changed.',
};

/** The judge has its own deadline, which may be later than undici's five minutes. */
const fetchThroughProxy: Fetch = (url, init) =>
  fetch(url, { ...init, dispatcher: new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0 }) });

/** Copilot signs in with the job's token, at the host that issued it. It would prefer a `GH_TOKEN` that is meant for `gh`. */
function judgeEnvironment(token: string): Environment {
  const host = process.env.GITHUB_SERVER_URL?.replace(/^https?:\/\//, '');
  return { ...process.env, GITHUB_TOKEN: token, GH_TOKEN: undefined, GH_HOST: host };
}

interface RunOptions {
  loadEncoder?: LoadEncoder;
  /** Tests pass this, so that retries take no time. */
  wait?: Wait;
}

/** The whole Action. Returns the job's exit status. */
export async function runAction(options: RunOptions): Promise<number> {
  try {
    return await checkAndPublish(options);
  } catch (error) {
    await reportCouldNotCheck(causeOf(error));
    return 1;
  }
}

async function checkAndPublish({ loadEncoder, wait }: RunOptions): Promise<number> {
  const inputs = readInputs();
  const { token, timeoutSeconds, configPath, size, failOn } = inputs;
  const { number, head: eventHead, queueTip, isClosed, ...address } = readEvent();
  const connection = { ...address, token, timeoutSeconds };
  const github = new GitHubClient(connection, wait);

  const live = isClosed ? undefined : await readPullRequest(github, number, eventHead);
  if (!live) {
    await reportClosed(failOn);
    return 0;
  }
  const judge = judgeFor(inputs.judge, fetchThroughProxy, judgeEnvironment(token));
  const { pullRequest, links } = live;
  const { comparison: commits, diff, notes } = await readComparison(github, { ...live, tip: queueTip ?? live.tip });
  const comparison = { ...commits, readSource: sourceReader(connection, inputs.configToken, wait) };
  const options = { configPath, size, failOn, judge, loadEncoder };
  const checked = await checkPullRequest(comparison, pullRequest, options);
  const noted = { ...checked, notes: [...notes, ...checked.notes] };
  const { report, patch } = await withFix(noted, comparison, { ...pullRequest, number }, options);

  const isMergeQueue = eventHead === undefined;
  const target = { github, number, links, diff, changedPaths: report.changedPaths };
  const publishingNotes = isMergeQueue ? [] : await publish(report, target, inputs);
  await reportToRunner({ ...report, notes: [...report.notes, ...publishingNotes] }, patch, links);
  return report.verdict === 'fail' ? 1 : 0;
}

function causeOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const cause = code(messageOf(error), 300);
  if (!(error instanceof GitHubError))
    return `It failed with ${cause}. This is a bug in Cold Start, not in the pull request; please report it.`;
  return `Reading from GitHub failed: ${cause}. ${ADVICE[error.kind]}`;
}
