import { exclusionMatcher } from '../../config/per-path.js';
import type { Config } from '../../config/schema.js';
import { stringsIn, unique, uniqueBy } from '../../core/collections.js';
import { folderOf, isProse, nameOf, resolveFrom } from '../../core/paths.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import { configGlobMatcher } from '../../core/text/globs.js';
import { readYaml, valueAt } from '../../core/text/settings.js';
import { guidanceFiles, type Instructions } from '../../instructions/instruction-files.js';
import { readListedStatuses } from './listed-statuses.js';
import { isInLogSection } from './log.js';
import { isNamedLikeRecord, isTemplateOrIndex } from './names.js';
import { stageOf } from './status.js';
import type { RecordFile } from './types.js';

/** Folders that hold only records, such as `adr`, `.decisions` or `architecture-decision-records`. */
export const RECORD_FOLDER =
  /(^|\/)\.?(adrs?|madr|(architecture[-_ ]|architectural[-_ ]|design[-_ ])?decisions?([-_ ](records?|logs?))?)$/i;
/** These hold ordinary documentation too, so a file in them must be named like a record. */
const MIXED_FOLDER = /(^|\/)\.?(arch|architecture|rfcs?|proposals|design[-_](notes|docs))$/i;
/** Files that hold many decisions, such as `DECISIONS.md` or `design-decision-log.rst`. */
const LOG_NAME =
  /(^|\/)((architecture|architectural|design|technical|tech|project|key)[-_ ])?(decisions([-_ ]log)?|decision[-_ ]?(log|records)|adrs)\.(md|rst|adoc)$/i;
const MAY_HOLD_RECORDS = new RegExp([RECORD_FOLDER, MIXED_FOLDER, LOG_NAME].map(({ source }) => source).join('|'), 'i');
/** A skill or a command for writing records, such as `.claude/commands/adr/`, holds none. */
const NAMED_AFTER_ITS_JOB = /(^|\/)\.[\w-]+\/(commands|skills|prompts)\/[^/]+$/;
/** The configuration files of adr-tools and log4brains, which name record folders. */
export const TOOL_FILES = ['.adr-dir', '.log4brains.yml'];

/** Finds the files that hold records. `declaredFolders` are named in configuration, and may still be empty. */
export async function locateRecords(
  snapshot: Snapshot,
  config: Config,
): Promise<{ files: RecordFile[]; declaredFolders: string[] }> {
  const { tree } = snapshot;
  const isExcluded = exclusionMatcher(config);
  // `./why/`, `why/*` and `why/**` all name the folder `why`.
  const configured = config.decisions.records.map((path) => path.replace(/^\.?\/|(\/\*\*?)?\/?$/g, ''));
  const declaredFolders = unique([
    ...configured.filter((path) => !isProse(path) && !/[*?{[]/.test(path)),
    ...(await toolFolders(snapshot, isExcluded)),
  ]);
  const isConfigured = configGlobMatcher(config.decisions.records);

  const found: [string, RecordFile['format']][] = [];
  const named = tree.namedLike(MAY_HOLD_RECORDS).filter((path) => !NAMED_AFTER_ITS_JOB.test(path));
  const logs = [...named.filter((path) => LOG_NAME.test(path)), ...configured.filter(isProse)];
  for (const path of logs.filter((log) => tree.isFile(log)).sort()) found.push([path, 'log']);
  for (const folder of unique([...named, ...declaredFolders]).sort()) {
    const holdsOnlyRecords = RECORD_FOLDER.test(folder) || declaredFolders.includes(folder);
    if (!holdsOnlyRecords && !MIXED_FOLDER.test(folder)) continue;
    for (const path of tree.filesUnder(folder))
      if (isRecordIn(folder, path, holdsOnlyRecords)) found.push([path, 'single']);
  }
  for (const path of tree.named('kep.yaml')) {
    if (isNamedLikeRecord(nameOf(folderOf(path)))) found.push([`${folderOf(path)}/README.md`, 'kep']);
  }
  for (const path of configured.length > 0 ? tree.paths() : []) {
    if (isProse(path) && isConfigured(path) && !isTemplateOrIndex(nameOf(path))) found.push([path, 'single']);
  }

  const wanted = uniqueBy(found, ([path]) => path).filter(([path]) => isConfigured(path) || !isExcluded(path));
  const singles = wanted.flatMap(([path, format]) => (format === 'single' ? path : []));
  const listed = readListedStatuses(singles, snapshot, isExcluded);
  const files = await Promise.all(
    wanted.map(async ([path, format]): Promise<RecordFile[]> => {
      const [file, metadata, statuses] = await Promise.all([
        snapshot.open(path),
        format === 'kep' ? snapshot.open(`${folderOf(path)}/kep.yaml`) : undefined,
        listed,
      ]);
      return file
        ? [{ path: file.path, document: file.document, format, metadata, listedStatus: statuses.get(path) }]
        : [];
    }),
  );
  return { files: uniqueBy(files.flat(), (file) => file.path), declaredFolders };
}

/** The instruction files that hold a decision log under a heading, apart from those already `known` as records. */
export function logSectionsOf(instructions: Instructions, known: RecordFile[]): RecordFile[] {
  const knownPaths = new Set(known.map((file) => file.path));
  return guidanceFiles(instructions)
    .filter(
      ({ path, document }) =>
        !knownPaths.has(path) && document.blocks().some((block) => block.kind === 'heading' && isInLogSection(block)),
    )
    .map(({ path, document }) => ({ path, document, format: 'section' }));
}

/** Whether a file at or below a record folder is a record, and not an index, a template or a side note. */
function isRecordIn(folder: string, path: string, holdsOnlyRecords: boolean): boolean {
  const parts = path.slice(folder.length + 1).split('/');
  const name = nameOf(path);
  if (!isProse(path) || parts.length > 3 || parts.some((part) => /^(_|([0nx]+[-_])?templates?$)/i.test(part)))
    return false;
  const isInStage = parts.length === 2 && stageOf(parts[0] ?? '') !== undefined;
  if (parts.length === 2 && !isInStage && isNamedLikeRecord(parts[0] ?? '') && /^(readme|index)\./i.test(name))
    return true;
  if (isTemplateOrIndex(name)) return false;
  if (parts.length === 1 || isInStage) return holdsOnlyRecords || isNamedLikeRecord(name);
  // A subfolder may be a category of records, or hold the notes and drafts behind one record.
  return (isNamedLikeRecord(name) && /^(adr|rfc|\d)/i.test(name)) || (holdsOnlyRecords && /^adr\./i.test(name));
}

async function toolFolders(snapshot: Snapshot, isExcluded: (path: string) => boolean): Promise<string[]> {
  const files = await snapshot.openAll(snapshot.tree.named(...TOOL_FILES).filter((path) => !isExcluded(path)));
  return files.flatMap(({ requestedPath, document }) => {
    const project = valueAt(readYaml(document), 'project');
    const folders = requestedPath.endsWith('.adr-dir')
      ? [document.text().trim()]
      : [project, valueAt(project, 'packages')].flat().flatMap((part) => stringsIn(valueAt(part, 'adrFolder')));
    return folders
      .flatMap((folder) => resolveFrom(folderOf(requestedPath), folder) ?? [])
      .filter((folder) => folder !== '.');
  });
}
