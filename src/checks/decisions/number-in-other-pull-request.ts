// The part of `record-number` that looks at other open pull requests. Nobody knows which will merge first.
import type { Change } from '../../change/change.js';
import { flatMapAsync } from '../../core/collections.js';
import { isProse, nameOf } from '../../core/paths.js';
import { code } from '../../core/text/format.js';
import { numbering } from '../../decisions/drafting/file-name.js';
import { folderOfRecord, isTranslation, pathWithRecordName, stemOf } from '../../decisions/records/names.js';
import { numberKey } from '../../decisions/records/record-set.js';
import { isFollowUp, isInSequence } from '../../decisions/records/shared-numbers.js';
import type { Observation } from '../common/check.js';

export function takenInOtherPullRequests(
  change: Pick<Change, 'base' | 'head' | 'diff' | 'date' | 'otherPullRequests'>,
): Promise<Observation[]> {
  const { base, head, diff, date, otherPullRequests } = change;
  const isOwnRecord = (path: string): boolean => !isTranslation(path) && !isFollowUp(stemOf(pathWithRecordName(path)));
  const added = head.records.files.filter(
    ({ path }) => diff.paths.has(path) && !base.snapshot.tree.has(diff.oldPath(path)),
  );
  return flatMapAsync(otherPullRequests ? added : [], async (file) => {
    const { path } = file;
    const folder = folderOfRecord(path);
    const isBeside = (other: string): boolean => folderOfRecord(other) === folder;
    const older = base.records.files.filter((other) => isBeside(other.path));
    // A number that the base branch has is an error already, or is shared on purpose.
    if (older.some((other) => numberKey(other.path) === numberKey(path))) return [];
    if (!isOwnRecord(path) || !isInSequence(file, older)) return [];
    const others = (await otherPullRequests?.()) ?? [];
    const theirs = others.flatMap(({ number, addedPaths }) =>
      addedPaths.filter(isBeside).map((one) => ({ number, path: one })),
    );
    // A pull request that shares commits with this one adds the very same file.
    const rival = theirs.find(
      (other) =>
        numberKey(other.path) === numberKey(path) &&
        isOwnRecord(other.path) &&
        !head.snapshot.tree.has(other.path) &&
        isProse(other.path),
    );
    if (!rival) return [];
    const reserved = theirs.map((other) => pathWithRecordName(other.path));
    const free = numbering(nameOf(pathWithRecordName(path)), date, head.snapshot.tree.children(folder), reserved)();
    const observation: Observation = {
      kind: 'taken-elsewhere',
      severity: 'notice',
      path,
      line: 1,
      // Without a `#`, so that the other pull request is not told of a mention.
      problem: `The open pull request ${rival.number} takes this record's number too, for ${code(rival.path)}.`,
      fix: `Whichever merges second needs another number. The next free one is ${free}.`,
    };
    return [observation];
  });
}
