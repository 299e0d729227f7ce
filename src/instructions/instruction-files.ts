import { exclusionMatcher } from '../config/per-path.js';
import type { Config } from '../config/schema.js';
import { flatMapAsync, groupBy, unique } from '../core/collections.js';
import { memo } from '../core/memo.js';
import { extensionOf, folderOf, foldersDownTo, isProse } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { TextFile } from '../core/text/document.js';
import { agentNamed, AGENTS } from './agents/index.js';
import { loadSession } from './loading/session.js';
import type { Agent, LoadedFile, Session } from './loading/types.js';

export interface FileLoad {
  session: Session;
  file: LoadedFile;
}

/** A file that some agent loads, with every way in which it does. */
export interface InstructionFile extends TextFile {
  loads: [FileLoad, ...FileLoad[]];
  /** The most direct role that any agent gives it. */
  role: LoadedFile['role'];
  /** The folder whose work it guides. */
  guidedFolder: string;
}

export interface Instructions {
  agents: Agent[];
  /** One for each agent and each folder with instructions of its own. */
  sessions: Session[];
  files: Map<string, InstructionFile>;
}

const ROLES: LoadedFile['role'][] = ['entry', 'rule', 'import', 'skill', 'helper'];

export function agentsInUse({ tree }: Snapshot, config: Config): Agent[] {
  const isExcluded = exclusionMatcher(config);
  if (config.agents) return unique(config.agents).map(agentNamed);
  return AGENTS.filter((agent) => agent.signsOfUse(tree).some((path) => !isExcluded(path)));
}

export async function readInstructions(snapshot: Snapshot, config: Config): Promise<Instructions> {
  const isExcluded = exclusionMatcher(config);
  const agents = agentsInUse(snapshot, config);
  const sessions = await flatMapAsync(agents, async (agent) => {
    const folders = unique(['.', ...(await agent.startFolders(snapshot)).sort()]).filter(
      (folder) => folder === '.' || !isExcluded(folder),
    );
    return Promise.all(
      folders.map((cwd) => loadSession(agent, { snapshot, cwd, includeLater: cwd === '.', isExcluded })),
    );
  });
  const loads = sessions.flatMap((session) => session.files.map((file) => ({ session, file })));
  const files = new Map<string, InstructionFile>();
  for (const [path, own] of groupBy(loads, (load) => load.file.path)) {
    if (isExcluded(path)) continue;
    const role = ROLES.find((candidate) => own.some((load) => load.file.role === candidate)) ?? 'import';
    files.set(path, { path, document: own[0].file.document, loads: own, role, guidedFolder: folderGuidedBy(path) });
  }
  return { agents, sessions, files };
}

/** A file in `.claude/rules` or `.github` guides the folder that holds that dot-folder. */
export function folderGuidedBy(path: string): string {
  return folderOf(path).replace(/(^|\/)\.[^/]+(\/.*)?$/, '') || '.';
}

/** The session of one agent that holds for work in `folder`: its own, or the nearest above it. */
export function sessionFor(instructions: Instructions, agent: Agent, folder: string): Session | undefined {
  const byStart = sessionsByStart(instructions);
  return foldersDownTo(folder)
    .flatMap((cwd) => byStart.get(`${agent.id} ${cwd}`) ?? [])
    .at(-1);
}

const sessionsByStart = memo(
  ({ sessions }: Instructions) => new Map(sessions.map((session) => [`${session.agent.id} ${session.cwd}`, session])),
);

/** The files written as standing guidance: not skills or commands, and not imported code or data. */
export function guidanceFiles({ files }: Instructions): InstructionFile[] {
  const isWritten = (path: string): boolean => isProse(path) || ['', 'txt'].includes(extensionOf(path));
  return [...files.values()].filter(
    ({ role, path }) => role === 'entry' || role === 'rule' || (role === 'import' && isWritten(path)),
  );
}

/** Whether a file's paths and commands are meant for the projects that are made from it, or that it once guided. */
export function isForOtherProjects({ guidedFolder }: InstructionFile): boolean {
  return /(^|\/)([\w.]+[-_])?(templates?|starters?|scaffolds?|boilerplates?|skeletons?|examples?|samples?|archived?)(\/|$)/i.test(
    guidedFolder,
  );
}

/** Whether every session that starts at the root gets this file, for at least one agent. */
export function isAlwaysLoaded({ loads }: InstructionFile): boolean {
  return loads.some(({ session, file }) => session.cwd === '.' && file.when === 'start');
}

/** The file that a team would call its instructions: the largest entry file that loads at the root. */
export function mainEntry(instructions: Instructions): InstructionFile | undefined {
  const entries = [...instructions.files.values()].filter(
    (file) => file.role === 'entry' && isAlwaysLoaded(file) && !file.path.endsWith('.local.md'),
  );
  const reach = ({ loads }: InstructionFile): number =>
    loads.filter(({ session, file }) => session.cwd === '.' && file.when === 'start').length;
  return entries.sort((a, b) => reach(b) - reach(a) || b.document.size - a.document.size)[0];
}
