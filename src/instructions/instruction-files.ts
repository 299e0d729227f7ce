import { exclusionMatcher } from '../config/per-path.js';
import type { Config } from '../config/schema.js';
import { flatMapAsync, groupBy, unique } from '../core/collections.js';
import { memo } from '../core/memo.js';
import { extensionOf, folderOf, foldersDownTo, isProse } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { TextFile } from '../core/text/document.js';
import { configGlobMatcher } from '../core/text/globs.js';
import { agentNamed, AGENTS } from './agents/index.js';
import { isRuleSource, readGenerators, type Generated } from './generated-files.js';
import { withoutExcluded, type ReadableFiles } from './loading/readable-files.js';
import { loadSession } from './loading/session.js';
import type { Agent, LoadedFile, Session } from './loading/types.js';
import { holdsNoGuidance } from './not-guidance.js';

interface FileLoad {
  session: Session;
  file: LoadedFile;
}

/** A file that at least one agent loads. `loads` says how each session loads it. */
export interface InstructionFile extends TextFile {
  loads: [FileLoad, ...FileLoad[]];
  /** If agents give it different roles, the first of those in `ROLES`. */
  role: LoadedFile['role'];
  /** The folder that its instructions are about: `web` for both `web/AGENTS.md` and `web/.claude/rules/a.md`. */
  guidedFolder: string;
  /** Set if a tool writes this file from others, so that a hand edit to it does not last. */
  generated?: Generated;
}

/** All that the agents in use load from one commit. */
export interface Instructions {
  agents: Agent[];
  /** One for each agent and each folder with instructions of its own. */
  sessions: Session[];
  /** By real path, without those that the configuration excludes. */
  files: Map<string, InstructionFile>;
}

const ROLES: LoadedFile['role'][] = ['entry', 'rule', 'import', 'skill', 'command'];

export async function readInstructions(commit: Snapshot, config: Config): Promise<Instructions> {
  const snapshot = readableFiles(commit, config);
  const isListed = exclusionMatcher(config);
  // Nobody starts an agent in a generator's source folder, though it may hold an `AGENTS.md`.
  const isExcluded = (path: string): boolean => isListed(path) || isRuleSource(path);
  const agents = config.agents
    ? unique(config.agents).map(agentNamed)
    : AGENTS.filter((agent) => agent.signsOfUse(snapshot.tree).some((path) => !isExcluded(path)));
  const sessions = await flatMapAsync(agents, async (agent) => {
    const folders = (await agent.startFolders?.(snapshot)) ?? [];
    const starts = folders.filter((folder) => !isExcluded(folder) && !holdsNoGuidance(folder, snapshot.tree));
    const cwds = unique(['.', ...starts.sort()]);
    // The root's session lists all that can load later, so the others need only what they load at start.
    return Promise.all(cwds.map((cwd) => loadSession(agent, { snapshot, cwd, includeLater: cwd === '.', isExcluded })));
  });
  const generatedFrom = await readGenerators(snapshot, isListed);
  const allLoads = sessions.flatMap((session) => session.files.map((file) => ({ session, file })));
  const files = new Map<string, InstructionFile>();
  for (const [path, loads] of groupBy(allLoads, (load) => load.file.path)) {
    if (isListed(path)) continue;
    const role = ROLES.find((candidate) => loads.some((load) => load.file.role === candidate)) ?? 'import';
    if (role === 'entry' && loads.every(({ file }) => holdsNoGuidance(folderOf(file.requestedPath), snapshot.tree)))
      continue;
    const { document } = loads[0].file;
    const generated = generatedFrom({ path, document });
    files.set(path, { path, document, loads, role, guidedFolder: folderGuidedBy(path), generated });
  }
  return { agents, sessions, files };
}

/**
 * All but the files that `exclude` names. Those in folders that are always left out, such as `vendor`, can still be
 * opened, since an import of one does take up room in the session.
 */
export function readableFiles(snapshot: Snapshot, { exclude }: Config): ReadableFiles {
  return exclude.length === 0 ? snapshot : withoutExcluded(snapshot, configGlobMatcher(exclude));
}

/** The file's own folder or, for a file under a dot-folder such as `.claude`, the folder that holds the dot-folder. */
export function folderGuidedBy(path: string): string {
  return folderOf(path).replace(/(^|\/)\.[^/]+(\/.*)?$/, '') || '.';
}

/** The agent's session that starts in `folder`, or else in the nearest folder above it that has one. */
export function sessionFor(instructions: Instructions, agent: Agent, folder: string): Session | undefined {
  const sessions = foldersDownTo(folder).flatMap((cwd) => sessionIndex(instructions).get(`${agent.id} ${cwd}`) ?? []);
  return sessions.at(-1);
}

const sessionIndex = memo(
  ({ sessions }: Instructions) => new Map(sessions.map((session) => [`${session.agent.id} ${session.cwd}`, session])),
);

/** The files written as standing guidance: not skills or commands, and not imported code or data. */
export function guidanceFiles({ files }: Instructions): InstructionFile[] {
  const holdsProse = (path: string): boolean => isProse(path) || ['', 'txt'].includes(extensionOf(path));
  return [...files.values()].filter(
    ({ role, path }) => role === 'entry' || role === 'rule' || (role === 'import' && holdsProse(path)),
  );
}

export function isSkillOrCommand({ role }: Pick<InstructionFile, 'role'>): boolean {
  return role === 'skill' || role === 'command';
}

/** Whether the file is in a template, example or archive, so that its paths and commands are not about this project. */
export function isForOtherProjects({ guidedFolder }: Pick<InstructionFile, 'guidedFolder'>): boolean {
  return /(^|\/)([\w.]*[-_])?(templates?|starters?|scaffolds?|boilerplates?|skeletons?|examples?|samples?|archived?)(\/|$)/i.test(
    guidedFolder,
  );
}

/** How many agents load the file at start when they are started in the root. */
function rootLoadCount({ loads }: InstructionFile): number {
  return loads.filter(({ session, file }) => session.cwd === '.' && file.when === 'start').length;
}

export function loadsAtRootStart(file: InstructionFile): boolean {
  return rootLoadCount(file) > 0;
}

/** The team's main instruction file: the root's entry file that most agents load, and of those the largest. */
export function mainEntry({ files }: Instructions): InstructionFile | undefined {
  return [...files.values()]
    .filter((file) => file.role === 'entry' && loadsAtRootStart(file) && !file.path.endsWith('.local.md'))
    .sort((a, b) => rootLoadCount(b) - rootLoadCount(a) || b.document.size - a.document.size)[0];
}
