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
      const pullRequest = { ...describe(subject, message), author, draft: false, labels: [] };
      return parent === '' ? [] : { commit: oid, parent, date: dayOf(Number(seconds) * 1000), pullRequest };
    })
    .reverse();
}

/** The title and description that a commit message keeps. By default GitHub keeps a list of commits instead. */
export function describe(subject: string, message: string): Pick<PullRequest, 'title' | 'body'> {
  const lines = message
    .replaceAll('\r', '')
    .split('\n')
    .filter((line) => !TRAILER.test(line));
  const title = /^Merge pull request #\d+ /.test(subject)
    ? (lines.shift() ?? subject)
    : subject.replace(/\s*\(#\d+\)$/, '');
  const body = lines
    .join('\n')
    .trim()
    .replace(/\n-{5,}$/, '')
    .trim();
  const isCommitList = body.startsWith('* ') && /\n\n\* /.test(body);
  return { title, body: body === '' || isCommitList ? undefined : body };
}
