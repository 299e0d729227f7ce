import { groupBy, uniqueBy } from '../../core/collections.js';
import { getOrSet, lazy, memo } from '../../core/memo.js';
import { folderOf, isProse, nameOf } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { citationFinder, type Citation } from './citations.js';
import { anchorOf, readLog } from './log.js';
import { parseNumberedName, pathWithRecordName } from './names.js';
import { readKep, readSingle } from './single-file.js';
import { isReplacedInPart, meantFrom, namesSupersededBy, successorNamesIn } from './successors.js';
import { stageOf } from './status.js';
import type { DecisionRecord, RecordFile } from './types.js';

/** Files with the same content share one document, so the cache is by document and then by path. */
const parsedByPath = memo((_document: object) => new Map<string, DecisionRecord[]>());

export function recordsIn(file: RecordFile): DecisionRecord[] {
  if (file.format === 'kep') return [readKep(file)];
  return getOrSet(parsedByPath(file.document), `${file.path} ${file.listedStatus ?? ''}`, () =>
    file.format === 'single' ? [readSingle(file)] : readLog(file),
  );
}

/** A record keeps its number as it moves from `proposed/` to `accepted/`, so such folders are numbered together. */
export function numberingFolderOf(folder: string): string {
  return stageOf(nameOf(folder)) === undefined ? folder : folderOf(folder);
}

/** All that has a name in `folder`, or in a folder that is numbered together with it. */
export function numberedWith(folder: string, tree: Tree): string[] {
  const home = numberingFolderOf(folder);
  return tree.children(home).flatMap((path) => (numberingFolderOf(path) === home ? tree.children(path) : path));
}

/** A record's folder and number, such as `docs/adr/7`. Two records with the same key have clashing numbers. */
export function numberKey(path: string): string | undefined {
  const named = pathWithRecordName(path);
  const id = parseNumberedName(nameOf(named))?.id;
  return id === undefined ? undefined : `${numberingFolderOf(folderOf(named))}/${id}`;
}

/** The decision records of one commit. A record is parsed only when something asks about it. */
export class RecordSet {
  constructor(
    readonly files: RecordFile[],
    readonly declaredFolders: string[],
  ) {}

  readonly byPath = lazy(() => new Map(this.files.map((file) => [file.path, file])));

  private readonly findCitations = lazy(() => citationFinder(this.files, recordsIn));

  /** The record ids in a text, such as "ADR-0004" or "RFC 12", but only of the kinds that this repository uses. */
  citedIn(text: string): Citation[] {
    return /\d/.test(text) ? this.findCitations()(text) : [];
  }

  /** The records in files that have this name, such as `0003-fares.md`. */
  withFileName(name: string): DecisionRecord[] {
    return (this.singlesByName().get(name) ?? []).flatMap(recordsIn);
  }

  private readonly singlesByName = lazy(() =>
    groupBy(
      this.files.filter((file) => file.format === 'single'),
      (file) => nameOf(file.path),
    ),
  );

  /** The records that `from` means by a link, a file name or an id. */
  private namedBy(from: DecisionRecord, written: string): DecisionRecord[] {
    const file = this.byPath().get(from.path);
    if (file && written.startsWith('#')) return recordsIn(file).filter((entry) => `#${anchorOf(entry)}` === written);
    const name = written.replaceAll('%20', ' ');
    const series = parseNumberedName(nameOf(pathWithRecordName(from.path)))?.prefix || 'ADR-';
    const candidates = isProse(name)
      ? this.withFileName(nameOf(name))
      : this.citedIn(/^\d/.test(name) ? series + name : name).flatMap(({ records }) => records);
    return meantFrom(from.path, name, candidates).filter((record) => placeOf(record) !== placeOf(from));
  }

  /** For each record's place, the decided records that say they supersede it. */
  private readonly claims = lazy(() => {
    const pairs = this.files
      .filter((file) => /super[sc]edes|^[^\w\n]*replaces[^\w\n]*:/im.test(file.document.text()))
      .flatMap(recordsIn)
      .filter(({ status }) => status === 'in-force' || status === 'superseded')
      .flatMap((successor) =>
        namesSupersededBy(successor).flatMap((name) =>
          this.namedBy(successor, name).map((old) => ({ old, successor })),
        ),
      )
      .filter(({ old, successor }) => !isReplacedInPart(old, successor));
    return groupBy(pairs, ({ old }) => placeOf(old));
  });

  /** The records that replace this one, by its own word or by theirs. They may have been replaced in turn. */
  successorsOf(record: DecisionRecord): DecisionRecord[] {
    const named = record.status === 'superseded' ? successorNamesIn(record) : [];
    const claiming = (this.claims().get(placeOf(record)) ?? []).map(({ successor }) => successor);
    return uniqueBy([...named.flatMap((name) => this.namedBy(record, name)), ...claiming], placeOf);
  }

  /** The record's successors, and theirs in turn. */
  allSuccessorsOf(record: DecisionRecord): DecisionRecord[] {
    const found = new Map(this.successorsOf(record).map((next) => [placeOf(next), next]));
    for (const next of found.values()) for (const one of this.successorsOf(next)) found.set(placeOf(one), one);
    return [...found.values()];
  }

  isSuperseded(record: DecisionRecord): boolean {
    return record.status === 'superseded' || this.claims().has(placeOf(record));
  }

  /** A proposal counts: its decision is written down. */
  isInForce(record: DecisionRecord): boolean {
    return record.status !== 'rejected' && !this.isSuperseded(record);
  }
}

export function placeOf({ path, line }: DecisionRecord): string {
  return `${path}:${line}`;
}
