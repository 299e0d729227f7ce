import { AGENTS } from '../agents/index.js';
import { loadSession } from '../agents/session.js';
import { AGENT_IDS, type Agent, type LoadedFile, type Session } from '../agents/types.js';
import { exclusionOf } from '../config/resolve.js';
import type { Config } from '../config/schema.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { File } from '../text/document.js';
import { flatMapAll, groupBy, unique } from '../util/collections.js';
import { memo } from '../util/memo.js';
import { chainTo, extensionOf, folderOf, isProse } from '../util/paths.js';

export interface Load {
  session: Session;
  file: LoadedFile;
}

/** A file that some agent loads, with every way in which it does. */
export interface InstructionFile extends File {
  loads: [Load, ...Load[]];
  /** The most direct role that any agent gives it. */
  role: LoadedFile['role'];
  /** The folder whose work it guides. */
  home: string;
}

export interface Instructions {
  agents: Agent[];
  /** One for each agent and each folder with instructions of its own. */
  sessions: Session[];
  files: Map<string, InstructionFile>;
}

const ROLES: LoadedFile['role'][] = ['entry', 'rule', 'import', 'skill', 'helper'];

export function agentsInUse({ tree }: Snapshot, config: Config): Agent[] {
  const isExcluded = exclusionOf(config);
  const ids = config.agents ?? AGENT_IDS.filter((id) => AGENTS[id].signs(tree).some((path) => !isExcluded(path)));
  return unique(ids).map((id) => AGENTS[id]);
}

export async function readInstructions(snapshot: Snapshot, config: Config): Promise<Instructions> {
  const skip = exclusionOf(config);
  const agents = agentsInUse(snapshot, config);
  const sessions = await flatMapAll(agents, async (agent) => {
    const folders = unique(['.', ...(await agent.folders(snapshot)).sort()]).filter(
      (folder) => folder === '.' || !skip(folder),
    );
    return Promise.all(folders.map((cwd) => loadSession(agent, { snapshot, cwd, includeLater: cwd === '.', skip })));
  });
  const loads = sessions.flatMap((session) => session.files.map((file) => ({ session, file })));
  const files = new Map<string, InstructionFile>();
  for (const [path, own] of groupBy(loads, (load) => load.file.path)) {
    if (skip(path)) continue;
    const role = ROLES.find((candidate) => own.some((load) => load.file.role === candidate)) ?? 'import';
    files.set(path, { path, document: own[0].file.document, loads: own, role, home: homeOf(path) });
  }
  return { agents, sessions, files };
}

/** A file in `.claude/rules` or `.github` guides the folder that holds that dot-folder. */
export function homeOf(path: string): string {
  return folderOf(path).replace(/(^|\/)\.[^/]+(\/.*)?$/, '') || '.';
}

/** The session of one agent that holds for work in `folder`: its own, or the nearest above it. */
export function sessionFor(instructions: Instructions, agent: Agent, folder: string): Session | undefined {
  const byStart = sessionsByStart(instructions);
  return chainTo(folder)
    .flatMap((cwd) => byStart.get(`${agent.id} ${cwd}`) ?? [])
    .at(-1);
}

const sessionsByStart = memo(
  ({ sessions }: Instructions) => new Map(sessions.map((session) => [`${session.agent.id} ${session.cwd}`, session])),
);

/** The files written as standing guidance: not skills or commands, and not imported code or data. */
export function guidanceOf({ files }: Instructions): InstructionFile[] {
  const isWritten = (path: string): boolean => isProse(path) || ['', 'txt'].includes(extensionOf(path));
  return [...files.values()].filter(
    ({ role, path }) => role === 'entry' || role === 'rule' || (role === 'import' && isWritten(path)),
  );
}

/** Whether a file's paths and commands are meant for the projects that are made from it, or that it once guided. */
export function isForOtherProjects({ home }: InstructionFile): boolean {
  return /(^|\/)([\w.]+[-_])?(templates?|starters?|scaffolds?|boilerplates?|skeletons?|examples?|samples?|archived?)(\/|$)/i.test(
    home,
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
