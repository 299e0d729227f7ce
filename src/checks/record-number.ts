import type { Context } from '../model/context.js';
import { numberKey, recordsIn } from '../records/catalogue.js';
import { namingPath, parseNumberedName } from '../records/names.js';
import { entryNumber } from '../records/propose-entry.js';
import { numberOf } from '../records/propose-file.js';
import type { RecordFile } from '../records/types.js';
import { code } from '../text/phrases.js';
import { groupBy, maxBy } from '../util/collections.js';
import { folderOf, isProse, nameOf } from '../util/paths.js';
import type { Check, Observation } from './types.js';

export const recordNumber: Check = {
  id: 'record-number',
  item: 'decisions',
  severity: 'error',
  summary: 'A record number that is already taken',
  review: (context) =>
    context.head.records.files
      .filter((file) => context.changes.paths.has(file.path))
      .flatMap((file) => (file.format === 'log' ? takenInLog(file, context) : takenInFolder(file, context))),
};

/** Translations and appendices carry their record's number on purpose. */
function areCompanions(path: string, other: string): boolean {
  const stem = (name: string): string => nameOf(name).replace(/(\.[a-z]{2}([-_][A-Za-z]+)?)?\.\w+$/, '');
  const isTranslation = (name: string): boolean => /\.[a-z]{2}([-_][A-Za-z]+)?\.\w+$/.test(name);
  return stem(path).startsWith(stem(other)) || stem(other).startsWith(stem(path)) || isTranslation(path);
}

function takenInFolder({ path, format }: RecordFile, { base, head, tip, changes }: Context): Observation[] {
  const [key, named, origin] = [numberKey(path), namingPath(path), changes.origin(path)];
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
      [...siblings, ...head.snapshot.tree.children(folderOf(named))].map((other) => numberOf(other) ?? 0),
      (number) => number,
    ) ?? 0;
  const free = nameOf(named).replace(/\d+/, (digits) => String(highest + 1).padStart(digits.length, '0'));
  const message = `This record's number is taken on the base branch, by ${code(holder)}. A citation of it would be ambiguous.`;
  return [{ kind: 'taken', path, line: 1, message, fix: `Rename it to ${code(free)}.` }];
}

function takenInLog(file: RecordFile, { base, tip }: Context): Observation[] {
  const numbered = (log: RecordFile | undefined): Map<string | undefined, ReturnType<typeof recordsIn>> =>
    groupBy(
      log ? recordsIn(log).filter((record) => record.shape === 'heading') : [],
      (record) => parseNumberedName(record.title)?.id,
    );
  const tipLog = tip.logs.find((log) => log.path === file.path);
  const [before, onTip, after] = [
    numbered(base.records.byPath().get(file.path)),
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
    const message = `This entry's number is taken on the base branch, by ${code(holders[0].title)}.`;
    return { kind: 'taken', subject: id, path: file.path, line: added.line, message, fix: `Number it ${highest + 1}.` };
  });
}
