import { defaultConfig } from '../config/schema.js';
import { unique, uniqueBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { childOf, folderOf, nameOf } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { code, list, location } from '../core/text/format.js';
import { readSettings } from '../instructions/agents/claude/settings.js';
import { AGENTS } from '../instructions/agents/index.js';
import {
  guidanceFiles,
  isForOtherProjects,
  readInstructions,
  type InstructionFile,
} from '../instructions/instruction-files.js';
import { loadSession } from '../instructions/loading/session.js';
import { skippedFilesOf } from '../instructions/loading/skipped-files.js';
import type { Agent, Session } from '../instructions/loading/types.js';

export interface NotLoaded {
  path: string;
  /** A clause about the agent, such as "it looks for the exact name `CLAUDE.md`". */
  reason: string;
}

/** Every file that an agent loads, at start or later, when it is started in `folder`. */
export async function sessionIn(snapshot: Snapshot, agent: Agent, folder: string): Promise<Session> {
  const cwd = await snapshot.resolve(folder.replaceAll('\\', '/'));
  if ('problem' in cwd || !snapshot.tree.isFolder(cwd.path)) {
    const fix = "Give --cwd relative to the repository's root.";
    throw new InputError(`${code(folder)} is not a folder with files in this repository. ${fix}`);
  }
  return loadSession(agent, { snapshot, cwd: cwd.path, includeLater: true, isExcluded: () => false });
}

/** The files that look like instructions, and that the session's agent does not load, wherever it is started. */
export async function notLoadedIn(snapshot: Snapshot, session: Session): Promise<NotLoaded[]> {
  const { agent } = session;
  const inUse = AGENTS.filter((other) => other === agent || other.signsOfUse(snapshot.tree).length > 0);
  const [skipped, instructions] = await Promise.all([
    skippedFilesOf(agent, snapshot),
    readInstructions(snapshot, { ...defaultConfig(), agents: inUse.map(({ id }) => id) }),
  ]);
  const ofOthers = guidanceFiles(instructions).filter((file) => file.role !== 'import' && !isForOtherProjects(file));
  const sessions = [session, ...instructions.sessions.filter((other) => other.agent === agent)];
  const loaded = new Set(sessions.flatMap(({ files }) => files.flatMap((file) => [file.path, file.requestedPath])));
  const candidates = [
    ...refusedImports(session).filter(({ path }) => snapshot.tree.isFile(path)),
    ...skipped.map(({ path, reason }) => ({ path, reason })),
    ...(await setAside(snapshot, session)),
    ...ofOthers.map((file) => ({ path: file.path, reason: whyOnlyOthersLoad(file, agent) })),
  ];
  return uniqueBy(candidates, ({ path }) => path).filter(({ path }) => !loaded.has(path));
}

/** Files with the right name and place, which a setting or another file turns off. */
async function setAside(snapshot: Snapshot, { agent, cwd }: Session): Promise<NotLoaded[]> {
  const { tree } = snapshot;
  if (agent.id === 'codex') {
    return tree
      .named('AGENTS.md')
      .filter((path) => tree.isFile(childOf(folderOf(path), 'AGENTS.override.md')))
      .map((path) => ({ path, reason: 'the `AGENTS.override.md` beside it takes its place' }));
  }
  if (agent.id !== 'claude') return [];
  const { isExcluded } = await readSettings(snapshot, cwd);
  const rules = tree.named('.claude').flatMap((folder) => tree.filesUnder(`${folder}/rules`));
  return (await snapshot.openAll([...tree.named('CLAUDE.md'), ...rules]))
    .filter(isExcluded)
    .map(({ requestedPath }) => ({ path: requestedPath, reason: '`claudeMdExcludes` in its settings leaves it out' }));
}

function refusedImports({ importProblems }: Session): NotLoaded[] {
  return importProblems.flatMap(({ path, line, target, outcome }) => {
    if (outcome !== 'extension' && outcome !== 'too-deep') return [];
    const cause = outcome === 'extension' ? 'skips this type of file' : 'follows no import that deep';
    return { path: target, reason: `${code(location(path, line))} imports it, but the agent ${cause}` };
  });
}

function whyOnlyOthersLoad({ path, loads }: InstructionFile, agent: Agent): string {
  if (agent.id === 'claude' && nameOf(path) === 'AGENTS.md')
    return 'a `CLAUDE.md` takes its place, and none imports it with `@AGENTS.md`';
  const others = unique(loads.map(({ session }) => session.agent.name));
  return `only ${list(others, others.length)} ${others.length > 1 ? 'load' : 'loads'} it`;
}
