import { BUILD_TOOLS, BuildFiles } from '../commands/build-files.js';
import { readCommandUses, type CommandUse } from '../commands/uses.js';
import { exclusionOf } from '../config/resolve.js';
import type { Config } from '../config/schema.js';
import { Catalogue } from '../records/catalogue.js';
import { isInLogSection } from '../records/formats/log.js';
import { locateRecords } from '../records/locate.js';
import type { RecordFile } from '../records/types.js';
import { referencesIn, writtenFiles, type Reference } from '../references/references.js';
import { readingsOf } from '../references/resolve.js';
import { readIgnoreRules } from '../snapshot/ignore-rules.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { File } from '../text/document.js';
import type { PathTest } from '../text/globs.js';
import { flatMapAll } from '../util/collections.js';

import { readHooks, type Hook } from './hooks.js';
import { guidanceOf, readInstructions, type Instructions } from './instructions.js';
import { readMemoryIndexes, readStateFiles } from './state-files.js';

/** All that the checks know about one commit. */
export interface RepositoryModel {
  snapshot: Snapshot;
  instructions: Instructions;
  records: Catalogue;
  references: Reference[];
  commands: CommandUse[];
  buildFiles: BuildFiles;
  hooks: Hook[];
  /** What SessionStart hooks run or print. Read only where there is a state file that they might bring in. */
  hookScripts: File[];
  stateFiles: File[];
  memoryIndexes: File[];
  danglingLinks: DanglingLink[];
  isIgnored: PathTest;
}

export interface DanglingLink {
  path: string;
  target: string;
}

const INSTRUCTION_LINK =
  /(^|\/)((CLAUDE|AGENTS|GEMINI|copilot-instructions)\.md|\.(cursor|windsurf)rules|\.(claude|cursor|windsurf|devin)\/rules(\/.*)?|\.claude\/skills)$/;

export async function readRepository(snapshot: Snapshot, config: Config): Promise<RepositoryModel> {
  const isExcluded = exclusionOf(config);
  const buildFiles = new BuildFiles(snapshot, isExcluded);
  const [instructions, places, hooks, stateFiles, memoryIndexes, danglingLinks] = await Promise.all([
    readInstructions(snapshot, config),
    locateRecords(snapshot, config),
    readHooks(snapshot, isExcluded),
    readStateFiles(snapshot, config),
    readMemoryIndexes(snapshot, isExcluded),
    readDanglingLinks(snapshot, isExcluded),
    // Nearly every run comes to need the root's build files and ignore rules, so they join the first batch.
    ...BUILD_TOOLS.map((tool) => buildFiles.above(tool, '.')),
    readIgnoreRules(snapshot, []),
  ]);

  const written = writtenFiles(instructions);
  const references = referencesIn(written, snapshot.tree);
  const scriptsOf = (some: Hook[]): string[] => some.flatMap((hook) => hook.scripts.map((script) => script.path));
  const [commands, hookScripts, isIgnored] = await Promise.all([
    readCommandUses(written, buildFiles),
    snapshot.openAll(stateFiles.length > 0 ? scriptsOf(hooks.filter((hook) => hook.event === 'SessionStart')) : []),
    readIgnoreRules(snapshot, [
      ...references.flatMap(({ mention, mentioner, target }) =>
        target?.isExact ? [] : readingsOf(mention, mentioner),
      ),
      ...instructions.sessions.flatMap((session) => session.importFaults.map((fault) => fault.target)),
      ...scriptsOf(hooks),
    ]),
  ]);
  const records = new Catalogue(
    [...places.files, ...logSectionsOf(instructions, places.files)],
    places.declaredFolders,
  );
  return {
    snapshot,
    instructions,
    records,
    references,
    commands,
    buildFiles,
    hooks,
    hookScripts,
    stateFiles,
    memoryIndexes,
    danglingLinks,
    isIgnored,
  };
}

function logSectionsOf(instructions: Instructions, known: RecordFile[]): RecordFile[] {
  const knownPaths = new Set(known.map((file) => file.path));
  return guidanceOf(instructions)
    .filter(
      ({ path, document }) =>
        !knownPaths.has(path) && document.blocks().some((block) => block.kind === 'heading' && isInLogSection(block)),
    )
    .map(({ path, document }) => ({ path, document, format: 'section' }));
}

function readDanglingLinks(snapshot: Snapshot, isExcluded: PathTest): Promise<DanglingLink[]> {
  const links = snapshot.tree.entries.filter(
    ({ kind, path }) => kind === 'link' && INSTRUCTION_LINK.test(path) && !isExcluded(path),
  );
  return flatMapAll(links, async ({ path }) => {
    const resolution = await snapshot.resolve(path);
    return 'fault' in resolution && resolution.fault === 'missing'
      ? [{ path, target: await snapshot.linkTarget(path) }]
      : [];
  });
}
