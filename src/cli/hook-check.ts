import { resolve } from 'node:path';
import picocolors from 'picocolors';
import { GitRepository } from '../git/repository.js';
import { blocks } from '../policy/verdict.js';
import { itemsOf } from '../render/summary.js';
import { itemText } from '../render/text.js';
import { checkPullRequest } from '../report/report.js';
import { findGhCall } from './gh-command.js';
import { readBody } from './options.js';
import { readSubject } from './subject.js';

const MOST_ERRORS = 5;

/** What to tell the agent, if the pull request that this command opens or edits would fail the check. */
export async function objectionTo(command: string, cwd: string): Promise<string | undefined> {
  const call = findGhCall(command);
  if (!call?.body) return undefined;
  const { title, draft, labels, base: baseName } = call;
  const folder = resolve(cwd, ...call.folders);
  const body = 'text' in call.body ? call.body.text : await readBody(resolve(folder, call.body.file));

  const report = await GitRepository.use(folder, async (repository) => {
    const base =
      baseName === undefined ? undefined : ((await repository.findCommit(`origin/${baseName}`))?.oid ?? baseName);
    // A command that commits first will open the pull request with what is in the working tree now.
    const head = /\bgit\s+commit\b/.test(command.split(/\bgh\s+pr\b/)[0] ?? '') ? undefined : (call.head ?? 'HEAD');
    const subject = await readSubject(repository, { base, head }, { title, body, draft, labels, author: '' });
    // We cannot see an existing pull request's labels, so its waivers get the benefit of the doubt.
    const { label } = subject.config.waivers;
    const pullRequest = { ...subject.pullRequest, labels: call.isEdit && label !== null ? [label] : labels };
    return checkPullRequest({ ...subject, pullRequest }, { failOn: 'error', all: false });
  });
  const errors = itemsOf(report.findings.filter((finding) => blocks(finding, 'error')));
  if (errors.length === 0) return undefined;
  return [
    'Cold Start would fail this pull request. Mend these while you still know why, commit, and run the command again.',
    ...errors.slice(0, MOST_ERRORS).map((item) => itemText(item, picocolors.createColors(false))),
  ].join('\n\n');
}
