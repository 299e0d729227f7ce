import type { Tree } from '../snapshot/tree.js';
import { groupBy, maxBy } from '../util/collections.js';
import { childOf, folderOf, isInside, nameOf } from '../util/paths.js';
import { recordsIn, type Catalogue } from './catalogue.js';
import type { Draft } from './draft.js';
import { isDatedName, namingPath } from './names.js';
import { entryNumber, logEntryFor } from './propose-entry.js';
import { fileNameFor, fileTextFor, numberOf } from './propose-file.js';
import type { RecordFile } from './types.js';

const DEFAULT_FOLDER = 'docs/decisions';

/** Text to paste: a new file, or lines that go after line `after` of an existing one. */
export interface Proposal {
  path: string;
  text: string;
  after?: number;
}

export interface Surroundings {
  records: Catalogue;
  /** The head and the base branch's tip. A name or number that either has is taken. */
  trees: Tree[];
  changedPaths: string[];
  /** Whether a decision log in this instruction file may grow. */
  hasRoom: (path: string) => boolean;
}

/** Returns a function that writes one record after another, in the repository's own folder, format and numbering. */
export function recordWriter(surroundings: Surroundings): (draft: Draft) => Proposal {
  const { records, trees, hasRoom } = surroundings;
  const log =
    records.files.find((file) => file.format === 'log' && recordsIn(file).length > 0) ??
    records.files.find(
      (file) => file.format === 'section' && hasRoom(file.path) && recordsIn(file).some((entry) => entry.date),
    );
  const folder = chooseFolder(surroundings, log !== undefined);
  const [first, ...others] = log && folder === undefined ? recordsIn(log) : [];
  if (!first) return fileWriter(folder ?? DEFAULT_FOLDER, records.files, trees);
  let number = entryNumber(maxBy([first, ...others], entryNumber) ?? first);
  return (draft) => ({ path: first.path, ...logEntryFor(draft, [first, ...others], (number += 1)) });
}

function chooseFolder({ records, changedPaths }: Surroundings, hasLog: boolean): string | undefined {
  const byFolder = groupBy(
    records.files.filter((file) => file.format === 'single'),
    (file) => folderOf(namingPath(file.path)),
  );
  const isForProposals = (folder: string): boolean => /rfc|proposal|design[-_](notes|docs)/i.test(folder);
  const fit = (folder: string): number => {
    // `service/policy/adr` serves `service/policy`, and `docs/adr` serves the whole repository.
    const scope = folderOf(folder).replace(/(^|\/)\.?docs?(\/.*)?$/, '') || '.';
    const covers = changedPaths.length > 0 ? changedPaths.every((path) => isInside(path, scope)) : scope === '.';
    return (isForProposals(folder) ? 0 : 1e9) + (covers ? 1e5 * scope.length : 0) + (byFolder.get(folder)?.length ?? 0);
  };
  const candidates = records.declaredFolders.length > 0 ? records.declaredFolders : [...byFolder.keys()];
  return maxBy(
    candidates.filter((folder) => !hasLog || !isForProposals(folder)),
    fit,
  );
}

function isOwnFile(file: RecordFile): boolean {
  return file.format === 'single' && namingPath(file.path) === file.path;
}

function fileWriter(folder: string, files: RecordFile[], trees: Tree[]): (draft: Draft) => Proposal {
  const siblings = files.filter((file) => isOwnFile(file) && folderOf(file.path) === folder);
  const dated = siblings.filter((file) => isDatedName(nameOf(file.path)));
  const numbered = siblings.filter((file) => numberOf(file.path) !== undefined);
  const newest =
    (dated.length > numbered.length
      ? dated.at(-1)
      : maxBy(numbered.toReversed(), (file) => numberOf(file.path) ?? 0)) ?? siblings.at(-1);
  const model = newest && recordsIn(newest)[0];
  const taken = new Set(trees.flatMap((tree) => tree.children(folder)));
  let number = numberOf(maxBy(taken, (path) => numberOf(path) ?? 0) ?? '') ?? 0;
  return (draft) => {
    number += 1;
    const pathFor = (slug: string): string =>
      childOf(folder, fileNameFor({ ...draft, slug }, newest && nameOf(newest.path), number));
    let path = pathFor(draft.slug);
    for (let copy = 2; taken.has(path); copy += 1) path = pathFor(`${draft.slug}-${copy}`);
    taken.add(path);
    return { path, text: fileTextFor(draft, model, number) };
  };
}

/** The content of a proposal's file once the proposal is in it. The file's own line ends are kept. */
export function applyProposal(existing: string, { text, after = Infinity }: Proposal): string {
  const lineEnd = existing.includes('\r\n') ? '\r\n' : '\n';
  const lines = existing.match(/[^\n]*\n|[^\n]+$/g) ?? [];
  const before = lines.slice(0, after).join('');
  return (
    before +
    (before === '' || before.endsWith('\n') ? '' : lineEnd) +
    text.replaceAll('\n', lineEnd) +
    lines.slice(after).join('')
  );
}
