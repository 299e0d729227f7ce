// Tells from a branch's history which of its commits were accepted already.
import { outermost, type BranchCommit } from '../../change/promotion.js';
import { chunks, unique } from '../../core/collections.js';
import { gitItems, gitText } from './run.js';

const MAX_COMMITS = '--max-count=5000';
const MERGE_SUBJECT = /^Merge (pull request|PR) #\d+/;
const SQUASH_SUBJECT = /\(#\d+\)$/;
/** The committer of all that is merged with GitHub's button. */
const GITHUB = 'noreply@github.com';

/** The commits that `head` has and `base` lacks, the newest first. Give `defaultTip` if the base is not the default branch. */
export async function readBranchCommits(
  root: string,
  base: string,
  head: string,
  defaultTip?: string,
): Promise<BranchCommit[]> {
  const flags = ['-z', '--no-show-signature', '--format=%H%x00%P%x00%ce%x00%s'];
  const [fields, ids] = await Promise.all([
    gitItems(root, 'log', ...flags, MAX_COMMITS, `${base}..${head}`, '--'),
    defaultTip === undefined ? '' : gitText(root, 'rev-list', MAX_COMMITS, `${base}..${defaultTip}`, '--'),
  ]);
  const onDefault = new Set(ids.split('\n'));
  const rows = chunks(fields, 4);
  const commits = rows.map(([oid = '', parentIds = '', committer, subject = '']) => {
    const parents = parentIds.split(' ').filter(Boolean);
    // One merge on top of the base is that pull request being checked again, and not a promotion of it.
    const isCheckedAgain = oid === head && !rows.some(([other]) => other === parents[0]);
    const said = isCheckedAgain ? '' : subject;
    const number = SQUASH_SUBJECT.exec(said)?.[0];
    const isMerged = parents.length > 1 ? MERGE_SUBJECT.test(said) || !!number : !!number && committer === GITHUB;
    const origin = onDefault.has(oid) ? 'default-branch' : isMerged ? 'pull-request' : undefined;
    return { oid, parents, origin, number } as const;
  });
  // People also end a subject with an issue's number. That is one number for the whole branch, though, and not one for
  // most of its commits.
  const own = outermost(commits).filter(({ origin, parents }) => origin !== 'default-branch' && parents.length === 1);
  const numbers = unique(own.flatMap(({ number }) => number ?? []));
  const areSquashes = numbers.length >= 2 && numbers.length * 2 > own.length;
  return commits.map(({ oid, parents, origin, number }) => {
    return { oid, parents, origin: origin ?? (areSquashes && number ? 'pull-request' : undefined) };
  });
}
