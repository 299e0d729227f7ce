// Picks the folder or log that takes a new record.
import type { Config } from '../../config/schema.js';
import { groupBy, maxBy } from '../../core/collections.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { scopeOf } from '../records/homes.js';
import { folderOfRecord } from '../records/names.js';
import { recordsIn } from '../records/record-set.js';
import { hasEnded, stageOf } from '../records/status.js';
import type { RecordFile } from '../records/types.js';
import type { CommitContents } from '../search/searched-files.js';
import { fitsBudgets } from './fits-budgets.js';
import { packageOf } from './package-of.js';

const DEFAULT_FOLDER = 'docs/decisions';
const FOR_PROPOSALS = /rfc|proposal|design[-_](notes|docs)/i;
/** Stands in for a typical log entry, to see whether an instruction file has room for one. */
const SAMPLE_ENTRY = '\n'.repeat(10) + 'word '.repeat(150);

export interface Home {
  path: string;
  /** Set if `path` is a log, and not a folder. */
  log?: RecordFile;
}

/** A record goes beside the one that it replaces, or else to the decisions of the package that it is about. */
export function chooseHome(
  decision: string,
  replacedPath: string | undefined,
  { head, changedPaths, config }: { head: CommitContents; changedPaths: string[]; config: Config },
): Home {
  const { files, declaredFolders } = head.records;
  const singles = files.filter((file) => file.format === 'single');
  const byFolder = groupBy(singles, (file) => folderOfRecord(file.path));
  const takesEntry = (file: RecordFile): boolean => {
    if (file.format !== 'section') return file.format === 'log' && recordsIn(file).length > 0;
    const loaded = head.instructions.files.get(file.path);
    const isDated = recordsIn(file).some((entry) => entry.date);
    return isDated && !loaded?.generated && fitsBudgets(loaded, SAMPLE_ENTRY, config);
  };
  const logs = files.filter(takesEntry).map((log) => ({ path: log.path, log }));
  const replaced = singles.find(({ path }) => path === replacedPath);
  if (replaced && !isForEndedRecords(folderOfRecord(replaced.path))) return { path: folderOfRecord(replaced.path) };

  const folders =
    declaredFolders.length > 0
      ? declaredFolders
      : [...byFolder.keys()].map((path) => (isForEndedRecords(path) ? folderOf(path) : path));
  const homes: Home[] = [...folders.map((path) => ({ path })), ...logs];
  const scopes = homes.map(({ path }) => scopeOf(path));
  const scope = packageOf(decision, scopes, changedPaths);
  const preferences: ((home: Home) => boolean)[] = [
    ({ path }) => path === replacedPath,
    ({ path, log }) => log !== undefined || !FOR_PROPOSALS.test(path),
    ({ path }) => scope !== '.' && scopeOf(path) === scope,
    ({ log }) => log === undefined,
    ({ path }) => scopeOf(path) === '.',
  ];
  const best = preferences.reduce(
    (left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left),
    homes,
  );
  return maxBy(best, ({ path }) => byFolder.get(path)?.length ?? 0) ?? { path: DEFAULT_FOLDER };
}

/** A new record in `rejected/` or `superseded/` would never be in force. */
function isForEndedRecords(folder: string): boolean {
  return hasEnded(stageOf(nameOf(folder)) ?? 'in-force');
}
