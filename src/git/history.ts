import type { PullRequest } from '../model/pull-request.js';
import { chunks } from '../util/collections.js';
import { dayOf } from './repository.js';
import { gitItems } from './run.js';

/** One step of a branch's own history: a merge commit, a squashed pull request or a direct commit. */
export interface Merge {
  commit: string;
  parent: string;
  date: string;
  pullRequest: PullRequest;
}

const TRAILER =
  /^\s*(co-authored-by|signed-off-by|reviewed-by|approved-by|change-id|[\w-]+-(session|thread)(-id)?)\s*:/i;

/** The newest `count` steps up to `commit`, oldest first. */
export async function readMerges(root: string, commit: string, count: number): Promise<Merge[]> {
  const format = '--format=%H%x00%P%x00%ct%x00%an%x00%s%x00%b';
  const fields = await gitItems(
    root,
    'log',
    '-z',
    '--no-show-signature',
    '--first-parent',
    `--max-count=${count}`,
    format,
    commit,
    '--',
  );
  return chunks(fields, 6)
    .flatMap(([oid = '', parents = '', seconds, author = '', subject = '', message = '']) => {
      const [parent = ''] = parents.split(' ');
      const { title, body } = describe(subject, message);
      const pullRequest = { title, body: isDescription(body) ? body : undefined, author, draft: false, labels: [] };
      return parent === '' ? [] : { commit: oid, parent, date: dayOf(Number(seconds) * 1000), pullRequest };
    })
    .reverse();
}

/** By default GitHub's squash message is a list of commits, not the description. */
function isDescription(body: string): boolean {
  return body !== '' && !(body.startsWith('* ') && body.includes('\n\n* '));
}

/** A pull request's title and body, from the message of the commit that merged it. */
export function describe(subject: string, message: string): { title: string; body: string } {
  const lines = message
    .replaceAll('\r', '')
    .split('\n')
    .filter((line) => !TRAILER.test(line));
  const title = /^Merge pull request #\d+ /.test(subject)
    ? (lines.shift() ?? subject)
    : subject.replace(/\(#\d+\)$/, '').trimEnd();
  const body = lines
    .join('\n')
    .trim()
    .replace(/\n-{5,}$/, '')
    .trim();
  return { title, body };
}
