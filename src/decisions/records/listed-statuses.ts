// Some teams keep each record's status only in the table of the folder's index.
import { groupBy } from '../../core/collections.js';
import { childOf, folderOf, nameOf } from '../../core/paths.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import type { TextFile } from '../../core/text/document.js';
import type { PathMatcher } from '../../core/text/globs.js';
import { plainText } from '../../core/text/markdown.js';
import { STATUS_COLUMN } from './log.js';
import { folderOfRecord, isIndexName, parseNumberedName, pathWithRecordName } from './names.js';
import { hasEnded, parseStatus } from './status.js';

/** A row names its record in one of its first cells. Later ones may name the successor. */
const NAMING_CELLS = 2;

/** Opens the indexes beside these records, and gives what they say of those that have ended, by the record's path. */
export async function readListedStatuses(
  paths: readonly string[],
  snapshot: Snapshot,
  isExcluded: PathMatcher,
): Promise<Map<string, string>> {
  const byFolder = groupBy(paths, (path) => folderOfRecord(path));
  const indexes = await snapshot.openAll(
    [...byFolder.keys()]
      .flatMap((folder) => snapshot.tree.children(folder))
      .filter((path) => isIndexName(nameOf(path)) && !isExcluded(path)),
  );
  return new Map(indexes.flatMap((index) => endedIn(index, byFolder.get(folderOf(index.path)) ?? [])));
}

function endedIn({ path, document }: TextFile, records: readonly string[]): [string, string][] {
  const byId = groupBy(records, (record) => parseNumberedName(nameOf(pathWithRecordName(record)))?.id);
  return document.blocks().flatMap(({ cells = [], columns = [] }): [string, string][] => {
    const at = columns.findIndex((column) => STATUS_COLUMN.test(column));
    const status = cells[at];
    if (status === undefined || !hasEnded(parseStatus(status))) return [];
    const naming = cells.filter((_cell, other) => other !== at).slice(0, NAMING_CELLS);
    const id = parseNumberedName(plainText(naming[0] ?? ''))?.id;
    const target = /\]\((?:\.\/)?([^()\s#]+)/.exec(naming.join(' '))?.[1];
    const named =
      id === undefined ? records.filter((record) => record === childOf(folderOf(path), target ?? '')) : byId.get(id);
    return named?.length === 1 ? named.map((record) => [record, status]) : [];
  });
}
