// A table or list of modules names them without their folder. Its other entries show which folder that is.
import type { CommitModel } from '../../change/commit-model.js';
import { groupBy, maxBy, unique } from '../../core/collections.js';
import { childOf, foldersDownTo } from '../../core/paths.js';
import { readIgnoreRules } from '../../core/snapshot/ignore-rules.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { code } from '../../core/text/format.js';
import { isForOtherProjects } from '../../instructions/instruction-files.js';
import { isHistory, isPlaceholder, pathMayBeMissing } from '../../instructions/references/nearby-words.js';
import { isBareName, isSourceFile } from '../../instructions/references/path-mentions.js';
import type { Reference } from '../../instructions/references/path-references.js';
import { foldersNamedNear, pathsEndingLike, tailOf } from '../../instructions/references/resolve-path.js';
import type { Observation } from '../common/check.js';
import { MADE_AT_RUN_TIME } from './missing-target.js';
import { observation } from './path-observation.js';

/** How many entries must be in one folder to show that the list is about it, if the text names that folder or not. */
const MIN_ENTRIES = { named: 2, unnamed: 3 };
const MAX_LEVELS_BELOW = 2;

interface Absence {
  entry: Reference;
  folder: string;
}

export async function missingFromLists(commit: Pick<CommitModel, 'references' | 'snapshot'>): Promise<Observation[]> {
  const { references, snapshot } = commit;
  const absences = listsAmong(references).flatMap((entries) => absentFrom(entries, snapshot.tree));
  const pathOf = ({ entry, folder }: Absence): string => childOf(folder, tailOf(entry.mention.path));
  const isIgnored = await readIgnoreRules(snapshot, absences.map(pathOf));
  return absences
    .filter((absence) => !isIgnored(pathOf(absence)))
    .map(({ entry, folder }) => {
      const problem = `This lists ${code(entry.mention.path)}, which is not in ${folder === '.' ? 'the root' : code(folder)} with the other entries.`;
      return observation(entry, problem);
    });
}

/** The paths that open the rows of each table, or the items of each list. */
function listsAmong(references: Reference[]): Reference[][] {
  const entries = references.filter(({ file, mention: { path, snippet } }) => {
    const { block, kind, text } = snippet;
    const opening = block.cells?.[0] ?? (block.listDepth > 0 ? block.text : '');
    const isEntry = kind === 'span' && opening.replace(/^\*\*/, '').startsWith(`\`${text}\``);
    const isModule = (path.endsWith('/') || isSourceFile(path)) && !/^\.|\s/.test(path) && !isPlaceholder(path);
    return isEntry && isModule && !isForOtherProjects(file);
  });
  const lists = groupBy(entries, ({ file, mention }) => {
    const { columns, leadIn, heading } = mention.snippet.block;
    return columns ?? leadIn ?? heading ?? file;
  });
  return [...lists.values()];
}

function absentFrom(entries: Reference[], tree: Tree): Absence[] {
  const homes = entries.flatMap(({ mention }) => foldersHolding(mention.path, tree));
  const commonest = maxBy(groupBy(homes, (home) => home).values(), (group) => group.length);
  if (!commonest || commonest.length <= entries.length / 2) return [];
  const [folder] = commonest;
  return entries.flatMap((entry) => {
    const { file, mention, target } = entry;
    // A whole path from the root needs no other entries to place it, and is judged like any other.
    if (folder === '.' && !isBareName(mention.path)) return [];
    if (target?.isExact || MADE_AT_RUN_TIME.test(mention.path)) return [];
    const named = foldersNamedNear(mention, file.document).filter((other) => other !== '.');
    const isNamed = (path: string): boolean => named.some((other) => `/${path}/`.includes(`/${other}/`));
    // A namesake in some other folder may be what is meant, unless the text says which folder the list is about.
    const isShown = isNamed(folder)
      ? commonest.length >= MIN_ENTRIES.named && !pathsEndingLike(mention.path, tree).some(isNamed)
      : commonest.length >= MIN_ENTRIES.unnamed && !target && isCloseBelow(folder, file.guidedFolder);
    return isShown && !isHistory(mention.snippet) && !pathMayBeMissing(mention.snippet) ? { entry, folder } : [];
  });
}

/** Far down, a folder with the listed names is more likely a sample that follows the same convention. */
function isCloseBelow(folder: string, guidedFolder: string): boolean {
  return foldersDownTo(folder)
    .slice(-1 - MAX_LEVELS_BELOW)
    .includes(guidedFolder);
}

/** The folders from which this path leads to something. */
function foldersHolding(path: string, tree: Tree): string[] {
  const depth = tailOf(path).split('/').length;
  return unique(pathsEndingLike(path, tree).flatMap((match) => foldersDownTo(match).at(-1 - depth) ?? []));
}
