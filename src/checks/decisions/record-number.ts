import type { Change } from '../../change/change.js';
import { flatMapAsync, groupBy, maxBy } from '../../core/collections.js';
import { childOf, folderOf, isProse, nameOf } from '../../core/paths.js';
import type { TextFile } from '../../core/text/document.js';
import type { Edit } from '../../core/text/edits.js';
import { code } from '../../core/text/format.js';
import { entryNumber } from '../../decisions/drafting/log-entry.js';
import { recordNumberOf } from '../../decisions/drafting/record-file.js';
import { parseNumberedName, pathWithRecordName } from '../../decisions/records/names.js';
import { numberKey, recordsIn, type RecordSet } from '../../decisions/records/record-set.js';
import type { RecordFile } from '../../decisions/records/types.js';
import type { Check, Observation } from '../common/check.js';

export const recordNumber: Check = {
  id: 'record-number',
  severity: 'error',
  summary: 'A record number that is already taken',
  checkChange: (change) =>
    flatMapAsync(
      change.head.records.files.filter((file) => change.diff.paths.has(file.path)),
      async (file) =>
        file.format === 'log'
          ? takenInLog(file, change.base.records, await change.tip.open(file.path))
          : takenInFolder(file, change),
    ),
};

/** Translations and appendices carry their record's number on purpose. */
function areCompanions(path: string, other: string): boolean {
  const stem = (name: string): string => nameOf(name).replace(/(\.[a-z]{2}([-_][A-Za-z]+)?)?\.\w+$/, '');
  const isTranslation = (name: string): boolean => /\.[a-z]{2}([-_][A-Za-z]+)?\.\w+$/.test(name);
  return stem(path).startsWith(stem(other)) || stem(other).startsWith(stem(path)) || isTranslation(path);
}

function takenInFolder(
  { path, format }: RecordFile,
  { base, head, tip, diff }: Pick<Change, 'base' | 'head' | 'tip' | 'diff'>,
): Observation[] {
  const [key, named, origin] = [numberKey(path), pathWithRecordName(path), diff.oldPath(path)];
  const keepsItsNumber =
    base.snapshot.tree.isFile(origin) && numberKey(origin)?.split('/').at(-1) === key?.split('/').at(-1);
  if (key === undefined || format === 'section' || keepsItsNumber || tip.tree.has(named)) return [];
  const isRemovedHere = (other: string): boolean => base.snapshot.tree.has(other) && !head.snapshot.tree.has(other);
  const siblings = tip.tree
    .children(folderOf(named))
    .filter((other) => (named === path ? isProse(other) : tip.tree.isFolder(other)));
  const holder = siblings.find(
    (other) =>
      numberKey(other) === key &&
      !isRemovedHere(other) &&
      !areCompanions(named, other) &&
      !/template/i.test(nameOf(other)),
  );
  if (holder === undefined) return [];
  const highest =
    maxBy(
      [...siblings, ...head.snapshot.tree.children(folderOf(named))].map((other) => recordNumberOf(other) ?? 0),
      (number) => number,
    ) ?? 0;
  const free = nameOf(named).replace(/\d+/, (digits) => String(highest + 1).padStart(digits.length, '0'));
  const problem = `This record's number is taken on the base branch, by ${code(holder)}.`;
  const why = 'A citation of it would be ambiguous.';
  const to = childOf(folderOf(named), free);
  // A record with a folder of its own moves with all that is in it.
  const moved = named === path ? [path] : head.snapshot.tree.filesUnder(named);
  const edits = moved.map((from): Edit => ({ kind: 'move', path: from, to: to + from.slice(named.length) }));
  return [{ kind: 'taken', path, line: 1, edits, problem, why, fix: `Rename it to ${code(free)}.` }];
}

function takenInLog(file: RecordFile, atBase: RecordSet, tipLog: TextFile | undefined): Observation[] {
  const numbered = (log: RecordFile | undefined): Map<string | undefined, ReturnType<typeof recordsIn>> =>
    groupBy(
      log ? recordsIn(log).filter((record) => record.layout === 'heading') : [],
      (record) => parseNumberedName(record.title)?.id,
    );

  const [before, onTip, after] = [
    numbered(atBase.byPath().get(file.path)),
    numbered(tipLog && { ...tipLog, format: 'log' }),
    numbered(file),
  ];
  const highest = Math.max(
    0,
    ...[...onTip.values(), ...after.values()].map(([record]) => (record ? entryNumber(record) : 0)),
  );
  return [...after].flatMap(([id, records]) => {
    const holders = (id === undefined ? undefined : onTip.get(id)) ?? [];
    const added = records.find((record) => !holders.some((holder) => holder.title === record.title));
    if (!holders[0] || !added || records.length <= (before.get(id)?.length ?? 0)) return [];
    const problem = `This entry's number is taken on the base branch, by ${code(holders[0].title)}.`;
    return { kind: 'taken', subject: id, path: file.path, line: added.line, problem, fix: `Number it ${highest + 1}.` };
  });
}
