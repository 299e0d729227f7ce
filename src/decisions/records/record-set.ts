import { groupBy } from '../../core/collections.js';
import { getOrSet, lazy, memo } from '../../core/memo.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { rawField } from '../../core/text/front-matter.js';
import { readKep } from './kep.js';
import { readLog } from './log.js';
import { parseNumberedName, pathWithRecordName } from './names.js';
import { readSingle } from './single-file.js';
import { fieldOf } from './status.js';
import type { DecisionRecord, RecordFile } from './types.js';

const parsedByPath = memo((_document: object) => new Map<string, DecisionRecord[]>());

export function recordsIn(file: RecordFile): DecisionRecord[] {
  if (file.format === 'kep') return [readKep(file)];
  return getOrSet(parsedByPath(file.document), file.path, () =>
    file.format === 'single' ? [readSingle(file)] : readLog(file),
  );
}

/** A record's number, scoped to its folder. */
export function numberKey(path: string): string | undefined {
  const named = pathWithRecordName(path);
  const id = parseNumberedName(nameOf(named))?.id;
  return id === undefined ? undefined : `${folderOf(named)}/${id}`;
}

/** The decision records of one commit. A record is parsed only when something asks about it. */
export class RecordSet {
  constructor(
    readonly files: RecordFile[],
    readonly declaredFolders: string[],
  ) {}

  readonly byPath = lazy(() => new Map(this.files.map((file) => [file.path, file])));

  readonly all = lazy(() => this.files.flatMap(recordsIn));

  /** Some tools mark a replacement only in the new record. */
  private readonly replaced = lazy((): Set<string> => {
    const byNumber = groupBy(this.files, (file) => numberKey(file.path));
    const byName = groupBy(this.files, (file) => nameOf(file.path));
    const replacing = this.files.filter(
      (file) => file.format === 'single' && /super[sc]edes/i.test(file.document.text()),
    );
    return new Set(
      replacing.flatMap((file) =>
        replacedBy(file)
          .flatMap(
            (name) => byName.get(nameOf(name)) ?? byNumber.get(numberKey(`${folderOf(file.path)}/${name}`) ?? '') ?? [],
          )
          .flatMap(({ path }) => (path === file.path ? [] : path)),
      ),
    );
  });

  isSuperseded(record: DecisionRecord): boolean {
    return record.status === 'superseded' || this.replaced().has(record.path);
  }

  isInForce(record: DecisionRecord): boolean {
    return record.status === 'in-force' && !this.isSuperseded(record);
  }
}

/** The records that this one replaces. Any words beside their names may limit that to a part, and then none counts. */
function replacedBy(file: RecordFile): string[] {
  const [record] = recordsIn(file);
  if (record?.status !== 'in-force') return [];
  const value =
    rawField(file.document.frontMatterLines(), 'supersedes') ??
    fieldOf(record.blocks, 'super[sc]edes') ??
    /^[-* ]*super[sc]edes (.*)/im.exec(file.document.text())?.[1];
  const names = (value ?? '')
    .slice(0, 1000)
    .replace(/\[[^\]]*\]\(([^)]*)\)/g, '$1')
    .split(/[\s,"'[\]]+/)
    .filter((word) => !/^(and|adr|)$/i.test(word));
  return names.every((name) => /\d/.test(name) && !name.includes('#')) ? names : [];
}
