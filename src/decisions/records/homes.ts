// The folders and logs in which a repository keeps its decisions, and the part of the repository that each serves.
import { groupBy } from '../../core/collections.js';
import { folderOf, foldersDownTo, nameOf } from '../../core/paths.js';
import { RECORD_FOLDER } from './locate.js';
import { entryName } from './log.js';
import { folderOfRecord, pathWithRecordName } from './names.js';
import { recordsIn, type RecordSet } from './record-set.js';
import { isUnfilledTemplate } from './template-text.js';
import type { RecordFile } from './types.js';

/** `service/policy/adr` serves `service/policy`, while `docs/adr` and `.agents/adr` serve the whole repository. */
export function scopeOf(home: string): string {
  return folderOf(home).replace(/(^|\/)(docs?|documentation|adrs?|decisions|\.[^/]+)(\/.*)?$/i, '') || '.';
}

/** The folder that holds a record file, above any subfolder for its category, stage or year. */
export function homeFolderOf(path: string, declaredFolders: string[]): string | undefined {
  const folder = folderOfRecord(path);
  const home = foldersDownTo(folder).findLast((one) => RECORD_FOLDER.test(one) || declaredFolders.includes(one));
  return home ?? (/^adr/i.test(nameOf(pathWithRecordName(path))) ? folder : undefined);
}

/** Record files by their folder or log. Proposals and design notes, which may decide nothing, are left out. */
export function filesByHome({ files, declaredFolders }: RecordSet): [string, [RecordFile, ...RecordFile[]]][] {
  const groups = groupBy(files, ({ format, path }) => {
    if (format === 'single') return homeFolderOf(path, declaredFolders);
    return format === 'log' ? path : undefined;
  });
  return [...groups].flatMap(([home, group]) => (home === undefined ? [] : [[home, group]]));
}

/** Whether it has a decision in force. A `decisions.md` with no date or number in it may be a manual, and not a log. */
export function holdsDecision(file: RecordFile, records: RecordSet): boolean {
  return recordsIn(file).some(
    (record) =>
      records.isInForce(record) &&
      (record.layout === 'file' ? !isUnfilledTemplate(record) : (record.date ?? entryName(record)) !== undefined),
  );
}
