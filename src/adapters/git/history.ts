import { chunks } from '../../core/collections.js';
import { InputError } from '../../core/errors.js';
import { dayOf } from '../../core/text/dates.js';
import type { History, Merge } from '../../operations/replay.js';
import { readBranchCommits } from './branch-commits.js';
import type { GitRepository } from './repository.js';
import { gitItems } from './run.js';
import { readSnapshot } from './snapshots.js';

const TRAILER =
  /^\s*(co-authored-by|signed-off-by|reviewed-by|approved-by|change-id|[\w-]+-(session|thread)(-id)?)\s*:/i;
const MIN_PULL_REQUESTS_LISTED = 3;
const MAX_WORDS_OF_A_SIGN_OFF = 3;
/** Git's own subject for the merge of a remote branch. It leaves out "into" on main and master. */
const MERGES_REMOTE = /^Merge (?:branch '([^']+)' of \S+|remote-tracking branch '[^/']+\/([^']+)')(?: into (\S+))?$/;

/** The newest `count` merges of `branch`, or of the default branch. */
export async function readHistory(
  repository: GitRepository,
  branch: string | undefined,
  count: number,
): Promise<History> {
  const { oid } = await (branch === undefined ? repository.defaultBranch() : repository.commit(branch));
  const [merges, newest] = await Promise.all([readMerges(repository.root, oid, count), readSnapshot(repository, oid)]);
  if (merges.length === 0) {
    throw new InputError('This branch has no history to replay. In a shallow clone, run `git fetch --unshallow`.');
  }
  return {
    merges,
    newest,
    read: (commit, near) => readSnapshot(repository, commit, near),
    branchCommits: (base, head) => readBranchCommits(repository.root, base, head),
  };
}

async function readMerges(root: string, commit: string, count: number): Promise<Merge[]> {
  const flags = ['-z', '--no-show-signature', '--first-parent', '--format=%H%x00%P%x00%ct%x00%an%x00%s%x00%b'];
  const fields = await gitItems(root, 'log', ...flags, `--max-count=${count}`, commit, '--');
  return chunks(fields, 6)
    .flatMap(([oid = '', parents = '', seconds, author = '', subject = '', message = '']) => {
      const [parent = '', mergedHead] = parents.split(' ');
      const { title, body } = parseMergeMessage(subject, message);
      const pullRequest = {
        title,
        body: isDescription(body, title) && !(mergedHead && isSignOff(body)) ? body : undefined,
        author,
        draft: false,
        labels: [],
      };
      const date = dayOf(Number(seconds) * 1000);
      const isSquashedPromotion = mergedHead === undefined && listsPullRequests(message);
      const merge = {
        commit: oid,
        parent,
        isMergeCommit: mergedHead !== undefined,
        isSquashedPromotion,
        date,
        pullRequest,
      };
      return parent === '' || isPull(subject) ? [] : merge;
    })
    .reverse();
}

/** A squash keeps the subjects of its commits as a list. A feature's commits may name an issue or two in the same way. */
function listsPullRequests(message: string): boolean {
  const numbers = [...message.matchAll(/^\* .*\(#(\d+)\)\r?$/gm)].map(([, number]) => number);
  return new Set(numbers).size >= MIN_PULL_REQUESTS_LISTED;
}

/** What `git pull` merges into a local branch was on the shared branch already, and is no pull request. */
function isPull(subject: string): boolean {
  const [, pulled, tracked, into] = MERGES_REMOTE.exec(subject) ?? [];
  const branch = pulled ?? tracked;
  return branch !== undefined && (into === undefined ? ['main', 'master'] : [into]).includes(branch);
}

/**
 * By default GitHub's squash message is a list of commits, not the description. Other tools leave only the title
 * again, or trailers of their own such as `GitOrigin-RevId: 4f2a`.
 */
function isDescription(body: string, title: string): boolean {
  const saysNothing = (line: string): boolean =>
    ['', '---------', title, `* ${title}`].includes(line.trim()) || /^[A-Z]\w*(-\w+)+: \S+$/.test(line);
  return !body.split('\n').every(saysNothing) && !(body.startsWith('* ') && body.includes('\n\n* '));
}

/** Whoever makes a merge commit may add a word such as "Approved", and git may list the conflicts. */
function isSignOff(body: string): boolean {
  return (
    body
      .replace(/^# Conflicts:(\n#.*)*/m, '')
      .trim()
      .split(/\s+/).length <= MAX_WORDS_OF_A_SIGN_OFF
  );
}

/** A pull request's title and body, from the message of the commit that merged it. */
export function parseMergeMessage(subject: string, message: string): { title: string; body: string } {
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
