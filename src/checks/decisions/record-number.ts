import type { Change } from '../../change/change.js';
import { flatMapAsync, groupBy, unique } from '../../core/collections.js';
import { childOf, folderOf, nameOf } from '../../core/paths.js';
import type { Edit, Replacement } from '../../core/text/edits.js';
import { code, list, location } from '../../core/text/format.js';
import { entryNumber } from '../../decisions/drafting/log-entry.js';
import { entryName } from '../../decisions/records/log.js';
import {
  folderOfRecord,
  parseNumberedName,
  pathWithRecordName,
  stemOf,
  type NumberedName,
} from '../../decisions/records/names.js';
import { numberedWith, numberingFolderOf, numberKey, recordsIn } from '../../decisions/records/record-set.js';
import { areCompanions, isFollowUp, isInSequence } from '../../decisions/records/shared-numbers.js';
import type { DecisionRecord, RecordFile } from '../../decisions/records/types.js';
import type { Check, Observation } from '../common/check.js';
import { takenInOtherPullRequests } from './number-in-other-pull-request.js';
import { renumberingEdits } from './renumbering.js';

type EntriesByNumber = Map<string | undefined, [DecisionRecord, ...DecisionRecord[]]>;

type Commits = Pick<Change, 'base' | 'head' | 'tip' | 'branch' | 'diff' | 'config' | 'decisions'>;

/** A new record that has the number of `holder`. */
interface Clash {
  file: RecordFile;
  numbered: string;
  name: NumberedName;
  holder: RecordFile;
  isOnBase: boolean;
}

export const recordNumber: Check = {
  id: 'record-number',
  severity: 'error',
  summary: 'A record number that is already taken',
  async checkChange(change) {
    const changed = change.head.records.files.filter((file) => change.diff.paths.has(file.path));
    const byNumber = filesByNumber(changed.length > 0 ? change.head.records.files : []);
    const sharesNumber = ({ path }: RecordFile): boolean => (byNumber.get(numberKey(path) ?? path)?.length ?? 0) > 1;
    const inFolders = changed.flatMap((file) =>
      ['single', 'kep'].includes(file.format) && sharesNumber(file) ? takenInFolder(file, change) : [],
    );
    const logs = changed.filter((file) => file.format === 'log');
    return [
      ...(await Promise.all(inFolders.map((clash) => renamed(clash, inFolders, change)))),
      ...(await flatMapAsync(logs, (file) => takenInLog(file, change))),
      ...(await takenInOtherPullRequests(change)),
    ];
  },
};

function takenInFolder(file: RecordFile, { base, head, diff }: Pick<Change, 'base' | 'head' | 'diff'>): Clash[] {
  // `numbered` is the path that carries the number: the file itself, or its folder, as in `0007-carts/README.md`.
  const { path } = file;
  const numbered = pathWithRecordName(path);
  const name = parseNumberedName(nameOf(numbered));
  const hadItsNumber = (other: RecordFile): boolean => {
    const oldPath = diff.oldPath(other.path);
    return base.snapshot.tree.isFile(oldPath) && nameOf(numberKey(oldPath) ?? '') === name?.id;
  };
  if (!name || hadItsNumber(file)) return [];
  const siblings = head.records.files.filter((other) => areNumberedTogether(pathWithRecordName(other.path), numbered));
  const older = siblings.filter((other) => base.snapshot.tree.isFile(diff.oldPath(other.path)));
  const rivals = siblings
    .filter((other) => numberKey(other.path) === numberKey(path) && !areCompanions(file, other))
    .filter((other) => stageFolderOf(other) === stageFolderOf(file) || clashAcrossStages(file, other, older))
    // An empty file only keeps the place, and nobody would cite it.
    .filter(({ document }) => document.problem !== undefined || document.text().trim() !== '');
  // Of two new records with one number, the first keeps it.
  const holder = rivals.find(hadItsNumber) ?? rivals.find((other) => other.path < path);
  // A pull request that brings a whole folder of records also brings its way of numbering them.
  if (!holder || !isInSequence(file, older.length > 0 ? older : siblings)) return [];
  return [{ file, numbered, name, holder, isOnBase: hadItsNumber(holder) }];
}

const stageFolderOf = ({ path }: RecordFile): string => folderOfRecord(path);

/** A file with no number stands under its own path. */
function filesByNumber(files: readonly RecordFile[]): Map<string, RecordFile[]> {
  return groupBy(files, ({ path }) => numberKey(path) ?? path);
}

/** They do not if one is the other at an earlier stage, or if older records show that each stage counts for itself. */
function clashAcrossStages(file: RecordFile, other: RecordFile, older: RecordFile[]): boolean {
  const countApart = [...filesByNumber(older).values()].some((same) => unique(same.map(stageFolderOf)).length > 1);
  return !countApart && recordsIn(file)[0]?.title !== recordsIn(other)[0]?.title;
}

function areNumberedTogether(path: string, other: string): boolean {
  return numberingFolderOf(folderOf(path)) === numberingFolderOf(folderOf(other));
}

/** Where marked decisions are to be recorded. Each takes a number, which a renumbered record must not get too. */
function proposedPaths({ decisions }: Commits): string[] {
  return decisions.flatMap(({ source, proposal }) => (source === 'marked' && proposal ? proposal.path : []));
}

/** `all` holds every clash of the pull request, since each of them needs a number of its own. */
async function renamed(
  { file, numbered, name, holder, isOnBase }: Clash,
  all: Clash[],
  change: Commits,
): Promise<Observation> {
  const { tree } = change.head.snapshot;
  const proposed = proposedPaths(change)
    .map(pathWithRecordName)
    .filter((path) => areNumberedTogether(path, numbered));
  const highest = [...numberedWith(folderOf(numbered), tree), ...proposed]
    .map((other) => parseNumberedName(nameOf(other)))
    .reduce((max, other) => (other?.series === name.series ? Math.max(max, Number(other.digits)) : max), 0);
  const inSeries = all.filter(
    (other) => areNumberedTogether(other.numbered, numbered) && other.name.series === name.series,
  );
  // A record and its translations keep one number between them.
  const number = highest + 1 + unique(inSeries.map((other) => stemOf(other.numbered))).indexOf(stemOf(numbered));
  const freeName = name.prefix + String(number).padStart(name.digits.length, '0') + name.rest;
  const where = isOnBase ? 'on the base branch' : 'in this pull request';
  const problem = `This record's number is taken ${where}, by ${code(pathWithRecordName(holder.path))}.`;
  const why = 'A citation of it would be ambiguous.';
  const to = childOf(folderOf(numbered), freeName);
  // A record with a folder of its own moves with all that is in it.
  const moved = numbered === file.path ? [file.path] : tree.filesUnder(numbered);
  const line = file.document.blocks().find((block) => block.kind === 'heading')?.line ?? 1;
  const isAmbiguous = change.branch.tree.has(holder.path);
  const inText = await renumberingEdits({ path: numbered, line, name, number, isAmbiguous }, change);
  const edits = [
    ...moved.map((from): Edit => ({ kind: 'move', path: from, to: to + from.slice(numbered.length) })),
    ...inText,
  ];
  const isTitle = (edit: Replacement): boolean => edit.path === file.path && edit.start.line === line;
  const cited = inText.filter((edit) => !isTitle(edit)).map(({ path, start }) => location(path, start.line));
  const places = [...(inText.some(isTitle) ? ['its heading'] : []), ...unique(cited).map((place) => code(place))];
  const fix = `Rename it to ${code(freeName)}${places.length > 0 ? `, and change the number in ${list(places)}` : ''}.`;
  return { kind: 'taken', path: file.path, line: 1, edits, isCertain: true, problem, why, fix, listed: unique(cited) };
}

/** A bare number may start again under each heading that groups entries, so it counts only within its group. */
function entryKey(entry: DecisionRecord): string | undefined {
  const name = entry.layout === 'heading' && !isFollowUp(entry.title) ? entryName(entry) : undefined;
  const group = entry.blocks[0]?.heading?.parent;
  const id = name?.id.replaceAll('-', '');
  return name && !/^[A-Z]+[-_\d]/.test(name.prefix + name.digits) && group && group.level > 1
    ? `${group.title}/${id}`
    : id;
}

async function takenInLog(file: RecordFile, change: Commits): Promise<Observation[]> {
  // Two entries added at the end of a log conflict, so the merge does not show them together.
  const [tipLog, ownLog] = await Promise.all([change.tip.open(file.path), change.branch.read(file.path)]);
  const byNumber = (log: RecordFile | undefined): EntriesByNumber => groupBy(log ? recordsIn(log) : [], entryKey);
  const before = byNumber(change.base.records.byPath().get(file.path));
  const onTip = byNumber(tipLog && { ...tipLog, format: 'log' });
  const after = byNumber(file);
  const highestIn = (log: EntriesByNumber): number =>
    Math.max(0, ...[...log.values()].map(([one]) => entryNumber(one)));
  const proposed = proposedPaths(change).filter((path) => path === file.path);
  const highest = Math.max(highestIn(onTip), highestIn(after) + proposed.length);
  const clashes = [...after].flatMap(([id, records]) => {
    const holders = (id === undefined ? undefined : onTip.get(id)) ?? [];
    const added = records.find((record) => !holders.some((holder) => holder.title === record.title));
    // An entry that only got a new title adds no second use of its number, and a number used twice before is a habit.
    if (!holders[0] || holders.length > 1 || !added || records.length <= (before.get(id)?.length ?? 0)) return [];
    return { id, added, holder: holders[0] };
  });
  return flatMapAsync([...clashes.entries()], async ([index, { id, added, holder }]) => {
    const [{ path, line }, name, number] = [added, entryName(added), highest + 1 + index];
    const isAmbiguous = ownLog?.text().includes(holder.title) ?? true;
    const edits = name && (await renumberingEdits({ path, line, name, number, isAmbiguous }, change));
    const problem = `This entry's number is taken on the base branch, by ${code(holder.title)}.`;
    return [{ kind: 'taken', subject: id, path, line, problem, fix: `Number it ${number}.`, edits, isCertain: true }];
  });
}
