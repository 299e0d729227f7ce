// Reads what a `Recorded-in:` line names: a file, or a record by its id.
import { folderOf, nameOf } from '../../core/paths.js';
import { parseNumberedName } from '../records/names.js';
import { sharedRecordNamed } from '../records/shared.js';
import type { DecisionRecord } from '../records/types.js';
import type { CommitContents } from './searched-files.js';

export interface NamedHome {
  path: string;
  /** For an id, the one record that it names, since a log holds many. */
  record?: DecisionRecord;
}

/** `no-such-record` is an id of the kind that this repository's records have, which none of them has. */
export function homeNamed(value: string, head: CommitContents): NamedHome | 'no-such-record' | undefined {
  const path = fileNamed(value, head);
  if (path !== undefined) return { path };
  const shared = sharedRecordNamed(value, head.shared);
  // The address of some other page there is a place outside the repository, like any address.
  if (shared) return typeof shared === 'object' || !value.includes('://') ? shared : undefined;
  const [citation] = value.includes('://') ? [] : head.records.citedIn(value);
  if (!citation) return undefined;
  const record = citation.records.find((one) => head.records.isInForce(one)) ?? citation.records[0];
  return record ? { path: record.path, record } : 'no-such-record';
}

/** A file may be named bare, in a code span or in a link, and with or without a line or anchor. */
export function fileNamed(value: string, head: CommitContents): string | undefined {
  const linked = /\]\(<?([^)>]+)/.exec(value)?.[1];
  const spellings = [linked?.replaceAll('%20', ' '), /`([^`]+)`/.exec(value)?.[1], value, value.split(/[\s,;]/)[0]];
  return spellings
    .flatMap(
      (spelling) => spelling?.replace(/^[<*]+|[>*.,]{1,4}$/g, '').replace(/^\.?\/|(#.*|:\d+(-\d+)?)$/g, '') ?? [],
    )
    .flatMap((path) => realPath(path, head) ?? renumbered(path, head) ?? [])[0];
}

/** Follows a symbolic link to an instruction file, and finds the folder of a bare file name that is unique. */
function realPath(path: string, { instructions, snapshot: { tree } }: CommitContents): string | undefined {
  const linked = [...instructions.files.values()].find(({ loads }) =>
    loads.some(({ file }) => file.requestedPath === path),
  );
  if (linked || tree.isFile(path)) return linked?.path ?? path;
  const sameName = tree.endingWith(path).filter((other) => tree.isFile(other));
  return sameName.length === 1 ? sameName[0] : undefined;
}

/** `fix` gives a record a new number if its own is taken, and cannot edit the description that names it. */
function renumbered(path: string, { records }: CommitContents): string | undefined {
  const wordsOf = (file: string): string | undefined => parseNumberedName(nameOf(file))?.rest;
  const words = wordsOf(path);
  // A name such as `0007.md` is nothing but its number.
  if (words === undefined || words.startsWith('.')) return undefined;
  const alike = records.files.filter((file) => folderOf(file.path) === folderOf(path) && wordsOf(file.path) === words);
  return alike.length === 1 ? alike[0]?.path : undefined;
}
