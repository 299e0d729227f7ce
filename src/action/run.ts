import { EnvHttpProxyAgent, fetch } from 'undici';
import { DEFAULT_CONFIG_PATH } from '../config/parse.js';
import { readConfig } from '../config/resolve.js';
import { InputError, messageOf } from '../errors.js';
import { GitHub } from '../github/client.js';
import { Diff } from '../github/diff.js';
import { GitHubError } from '../github/faults.js';
import { readPullRequest } from '../github/pull-request.js';
import { GitHubRepository } from '../github/repository.js';
import { judgeFor, type Fetch } from '../judge/settings.js';
import { checkPullRequest } from '../report/report.js';
import { code } from '../text/phrases.js';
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
  const judge = await judgeFor(inputs.judge, fetchThroughProxy);
  const github = new GitHub({ ...where, token: inputs.token, timeoutSeconds: inputs.timeoutSeconds });
  const repository = new GitHubRepository(github);

  const { pullRequest, date, site, ...commits } = await readPullRequest(github, number, eventHead);
  const [diff, head, tip] = await Promise.all([
    Diff.read(github, commits.tip, commits.head),
    repository.snapshot(commits.head),
    repository.snapshot(commits.tip),
  ]);
  const { configPath } = inputs;
  const [base, fromFile] = await Promise.all([
    repository.snapshot(diff.mergeBase),
    readConfig(configPath, tip, () => head),
  ]);
  const config = { ...fromFile, size: { ...fromFile.size, ...inputs.size } };
  const report = await checkPullRequest(
    { base, head, tip, date, pullRequest, config, configPath, judge },
    { failOn: inputs.failOn, all: false },
  );
  if (configPath !== DEFAULT_CONFIG_PATH && !tip.tree.has(configPath)) {
    report.notes.push(`The base branch has no ${code(configPath)}, which config-path names, so the defaults applied.`);
  }

  const isMergeQueue = eventHead === undefined;
  const notes = isMergeQueue
    ? []
    : await publish(report, { github, number, site, diff, changed: report.changedPaths }, inputs);
  await reportToRunner({ ...report, notes: [...report.notes, ...notes] }, site);
  return report.verdict === 'fail' ? 1 : 0;
}

function causeOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const cause = code(messageOf(error), 300);
  if (!(error instanceof GitHubError))
    return `It failed with ${cause}. This is a fault in Cold Start, not in the pull request; please report it.`;
  return error.isPassing
    ? `Reading from GitHub failed: ${cause}. Run the job again later.`
    : `Reading from GitHub failed: ${cause}. Check that the token has \`contents: read\` and \`pull-requests: read\`.`;
}
