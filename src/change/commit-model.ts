import { exclusionMatcher } from '../config/per-path.js';
import type { Config } from '../config/schema.js';
import { memo } from '../core/memo.js';
import { readIgnoreRules } from '../core/snapshot/ignore-rules.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { TextFile } from '../core/text/document.js';
import type { PathMatcher } from '../core/text/globs.js';
import { locateRecords, logSectionsOf } from '../decisions/records/locate.js';
import { RecordSet } from '../decisions/records/record-set.js';
import { BUILD_TOOLS, BuildFiles } from '../instructions/build-tools/build-files.js';
import { readHooks, type Hook } from '../instructions/hooks.js';
import { readInstructions, type Instructions } from '../instructions/instruction-files.js';
import { readCommandUses, type CommandUse } from '../instructions/references/command-uses.js';
import { checkedReferences, proseFiles, type Reference } from '../instructions/references/path-references.js';
import { possiblePathsOf } from '../instructions/references/resolve-path.js';
import { readMemoryIndexes, readStateFiles } from '../instructions/state-files.js';

/** What several checks need to know about one commit. A check reads for itself what only it needs. */
export interface CommitModel {
  snapshot: Snapshot;
  instructions: Instructions;
  records: RecordSet;
  /** The paths that the instructions name and that should exist, each with the file that it leads to, if any. */
  references: Reference[];
  /** The commands that the instructions name, such as `npm run lint`, each with where it is defined, if it is. */
  commands: CommandUse[];
  buildFiles: BuildFiles;
  hooks: Hook[];
  stateFiles: TextFile[];
  memoryIndexes: TextFile[];
  /** Whether git ignores a path that the instructions or hooks name. */
  isIgnored: PathMatcher;
}

const modelsFor = memo((config: Config) => memo((snapshot: Snapshot) => readCommit(snapshot, config)));

/** A commit is modelled once for a configuration: in a replay, one pull request's head is the next one's base. */
export function modelCommit(snapshot: Snapshot, config: Config): Promise<CommitModel> {
  return modelsFor(config)(snapshot);
}

async function readCommit(snapshot: Snapshot, config: Config): Promise<CommitModel> {
  const isExcluded = exclusionMatcher(config);
  const buildFiles = new BuildFiles(snapshot, isExcluded);
  const [instructions, located, hooks, stateFiles, memoryIndexes] = await Promise.all([
    readInstructions(snapshot, config),
    locateRecords(snapshot, config),
    readHooks(snapshot, isExcluded),
    readStateFiles(snapshot, config),
    readMemoryIndexes(snapshot, isExcluded),
    // Nearly every run needs the root's build files and ignore rules. Reading them in this batch saves a request.
    ...BUILD_TOOLS.map((tool) => buildFiles.atOrAbove(tool, '.')),
    readIgnoreRules(snapshot, []),
  ]);

  const references = checkedReferences(instructions, snapshot.tree);
  const [commands, isIgnored] = await Promise.all([
    readCommandUses(proseFiles(instructions), buildFiles),
    readIgnoreRules(snapshot, [
      ...references.flatMap(({ target, mention, mentionedIn }) =>
        target?.isExact ? [] : possiblePathsOf(mention, mentionedIn),
      ),
      ...instructions.sessions.flatMap((session) => session.importProblems.map((problem) => problem.target)),
      ...hooks.flatMap((hook) => hook.scripts.map((script) => script.path)),
    ]),
  ]);
  const recordFiles = [...located.files, ...logSectionsOf(instructions, located.files)];
  const records = new RecordSet(recordFiles, located.declaredFolders);
  return {
    snapshot,
    instructions,
    records,
    references,
    commands,
    buildFiles,
    hooks,
    stateFiles,
    memoryIndexes,
    isIgnored,
  };
}
