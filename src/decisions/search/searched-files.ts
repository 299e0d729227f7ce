// Chooses the files in which to look for a decision.
import { exclusionMatcher } from '../../config/per-path.js';
import type { Config } from '../../config/schema.js';
import { unique, uniqueBy } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { folderOf, foldersDownTo, isProse, nameOf } from '../../core/paths.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import type { Tree } from '../../core/snapshot/tree.js';
import type { TextFile } from '../../core/text/document.js';
import { configGlobMatcher } from '../../core/text/globs.js';
import { addedLines } from '../../core/text/line-diff.js';
import { isRuleSource } from '../../instructions/generated-files.js';
import type { Instructions } from '../../instructions/instruction-files.js';
import { isTemplateOrIndex } from '../records/names.js';
import type { RecordSet } from '../records/record-set.js';
import { RecordsWithShared, type SharedRecords } from '../records/shared.js';

/** Personal files, changelogs and templates. A decision that is only in one of these counts as missing. */
const NOT_SEARCHED =
  /(^|\/)(CLAUDE\.local\.md$|\.changeset\/|\.changes\/|changelog|changes\.|history\.|news\.|release[-_ ]?notes|pull_request_template|issue_template)/i;
/** Teams that serve several agents keep their rules here, and link or copy them to each agent's own folder. */
const SHARED_RULES = /^\.(agents?|ai)\/rules\//;
const SHIPPED_SKILL = /^((?:[^./][^/]*\/)*skills\/[^/]+)\//;

export interface SearchedFile extends TextFile {
  /** True for instructions and records. A decision that is only in other prose has the status `elsewhere`. */
  countsAsRecord: boolean;
  /** The lines that this pull request adds. */
  addedLines: ReadonlySet<number>;
}

/** One commit, with its instructions and decision records. */
export interface CommitContents {
  snapshot: Snapshot;
  instructions: Instructions;
  records: RecordSet;
  /** The other repositories whose records are among `records`. */
  shared?: readonly SharedRecords[];
}

/**
 * Reads the instructions and what they are generated from, the records, the files under `also-count`, and the prose
 * that the pull request changes.
 */
export async function readSearchedFiles(
  { snapshot: head, instructions, records }: CommitContents,
  base: Snapshot,
  diff: TreeDiff,
  config: Config,
): Promise<SearchedFile[]> {
  const [alsoCounts, isExcluded] = [configGlobMatcher(config.decisions['also-count']), exclusionMatcher(config)];
  const instructionFiles = [...instructions.files.values()];
  const skillFolders = new Set([
    ...instructionFiles.flatMap((file) => (file.role === 'skill' ? folderOf(file.path) : [])),
    ...shippedSkillsChanged(diff, head.tree),
  ]);
  const sources = unique(instructionFiles.flatMap((file) => file.generated?.source ?? [])).filter(
    (path) => isProse(path) && !isExcluded(path),
  );
  const known: TextFile[] = [...instructionFiles, ...records.files];
  const knownPaths = new Set([...known.map((file) => file.path), ...sources]);
  const [extra, prose] = await Promise.all([
    head.openAll([
      ...sources,
      ...(config.decisions['also-count'].length > 0 ? head.tree.paths().filter(alsoCounts) : []),
    ]),
    head.openAll(changedProse(diff, config).filter((path) => !knownPaths.has(path))),
  ]);
  const countsAsRecord = (path: string): boolean =>
    knownPaths.has(path) ||
    alsoCounts(path) ||
    ((isRuleSource(path) || SHARED_RULES.test(path)) && !nameOf(path).startsWith('README')) ||
    foldersDownTo(path).some((folder) => skillFolders.has(folder));
  const isIndex = (path: string): boolean =>
    !countsAsRecord(path) &&
    isTemplateOrIndex(nameOf(path)) &&
    records.files.some((file) => folderOf(file.path) === folderOf(path));
  const files = uniqueBy([...known, ...extra, ...smallestOf(prose)], (file) => file.path).filter(
    ({ path }) =>
      (!NOT_SEARCHED.test(path) || records.byPath().has(path) || alsoCounts(path)) &&
      !isIndex(path) &&
      !path.endsWith('CLAUDE.local.md'),
  );
  return Promise.all(
    files.map(async ({ path, document }) => ({
      path,
      document,
      countsAsRecord: countsAsRecord(path),
      addedLines: diff.paths.has(path) ? addedLines(await base.read(diff.oldPath(path)), document) : new Set<number>(),
    })),
  );
}

/**
 * A skill that the repository ships, as in a plugin, does not load here. But if a pull request changes only such skills
 * and prose, its decisions are about them, and whoever would undo one has to open the skill.
 */
function shippedSkillsChanged(diff: TreeDiff, tree: Tree): string[] {
  const skillOf = (path: string): string | undefined => {
    const folder = SHIPPED_SKILL.exec(path)?.[1];
    return folder !== undefined && tree.isFile(`${folder}/SKILL.md`) ? folder : undefined;
  };
  const paths = [...diff.paths];
  return paths.every((path) => isProse(path) || skillOf(path)) ? paths.flatMap((path) => skillOf(path) ?? []) : [];
}

/** Adds the records of other repositories to what is searched. */
export function withShared(
  files: SearchedFile[],
  commit: CommitContents,
  shared: readonly SharedRecords[],
): { files: SearchedFile[]; commit: CommitContents } {
  if (shared.length === 0) return { files, commit };
  const added = shared
    .flatMap(({ records }) => records.files)
    .map(({ path, document }) => ({ path, document, countsAsRecord: true, addedLines: new Set<number>() }));
  return {
    files: uniqueBy([...files, ...added], ({ path }) => path),
    commit: { ...commit, records: new RecordsWithShared(commit.records, shared), shared },
  };
}

export function changedProse(diff: TreeDiff, config: Config): string[] {
  const isExcluded = exclusionMatcher(config);
  return [...diff.added, ...diff.modified]
    .filter((path) => isProse(path) && !NOT_SEARCHED.test(path) && !isExcluded(path))
    .slice(0, LIMITS.changedProseFiles);
}

/** As many files as fit the limit. Beyond it, a pull request brings generated pages, and not what its author wrote. */
function smallestOf(files: readonly TextFile[]): TextFile[] {
  let bytes = 0;
  const bySize = files.toSorted((a, b) => a.document.size - b.document.size);
  const fitting = new Set(bySize.filter(({ document }) => (bytes += document.size) <= LIMITS.changedProseBytes));
  return files.filter((file) => fitting.has(file));
}
