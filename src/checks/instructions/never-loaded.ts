// Files that look like instructions, and that no agent loads.
import type { CommitModel } from '../../change/commit-model.js';
import { exclusionMatcher } from '../../config/per-path.js';
import type { Config } from '../../config/schema.js';
import { flatMapAsync } from '../../core/collections.js';
import { folderOf, foldersDownTo } from '../../core/paths.js';
import { code } from '../../core/text/format.js';
import { agentNamed, AGENTS } from '../../instructions/agents/index.js';
import { isRuleSource } from '../../instructions/generated-files.js';
import { folderGuidedBy, isForOtherProjects, readableFiles } from '../../instructions/instruction-files.js';
import { skippedFilesOf } from '../../instructions/loading/skipped-files.js';
import type { Agent, SkippedFile } from '../../instructions/loading/types.js';
import type { Observation } from '../common/check.js';
import { pointsTo } from './pointers.js';

type Commit = Pick<CommitModel, 'instructions' | 'snapshot'>;

/** Where a project tells an editor or an agent to read further files. */
const SETTINGS_FILES = ['.vscode/settings.json', '.claude/settings.json', '.codex/config.toml', 'opencode.json'];

export async function neverLoaded(
  commit: Commit,
  config: Config,
  roles: SkippedFile['role'][],
): Promise<Observation[]> {
  return (await unreachedFiles(commit, config, roles)).map(({ agent, path, role, reason, rightPath = path, fix }) => ({
    kind: `skipped-${role}`,
    path,
    problem: `${agent.name} never loads this file: ${reason}.`,
    fix: fix ?? `Rename it to ${code(rightPath)}.`,
    edits: fix !== undefined || rightPath === path ? [] : [{ kind: 'move', path, to: rightPath }],
  }));
}

/** The files that an agent skips, without those that reach a session in some other way or are not meant to. */
export async function unreachedFiles(
  { instructions, snapshot }: Commit,
  config: Config,
  roles: SkippedFile['role'][],
): Promise<(SkippedFile & { agent: Agent })[]> {
  const [files, isExcluded] = [readableFiles(snapshot, config), exclusionMatcher(config)];
  // A misnamed entry file or rule may be the only sign of its agent. Many tools share the folders of skills.
  const skipped = await flatMapAsync(config.agents?.map(agentNamed) ?? AGENTS, async (agent) =>
    (await skippedFilesOf(agent, files))
      .filter(({ role }) => roles.includes(role) && (role !== 'skill' || instructions.agents.includes(agent)))
      .map((file) => ({ ...file, agent })),
  );
  const own = skipped.filter(
    ({ path }) =>
      !isExcluded(path) && !isRuleSource(path) && !isForOtherProjects({ guidedFolder: folderGuidedBy(path) }),
  );
  if (own.length === 0) return [];
  const readers = [...instructions.files.values(), ...(await files.openAll(SETTINGS_FILES))];
  return flatMapAsync(own, async (file) => {
    const opened = await files.open(file.path);
    if (!opened || opened.document.text().trim() === '') return [];
    // A skill that Codex refuses is a mistake even if another agent takes it.
    if (file.rightPath === undefined) return [file];
    const paths = [file.path, ...foldersThatLeadTo(file)];
    // That another agent happens to find it, as Copilot does `claude.md`, does not make the name right.
    const isLoaded = instructions.files
      .get(opened.path)
      ?.loads.some(
        (load) =>
          load.session.agent === file.agent || load.file.role === 'import' || load.file.requestedPath !== file.path,
      );
    const isReached = isLoaded === true || paths.some((path) => pointsTo(readers, path));
    return isReached ? [] : [file];
  });
}

/** A folder of rules, or a group of skills, is named to have it read. Naming `skills/` only says where they are kept. */
function foldersThatLeadTo({ path, role }: SkippedFile): string[] {
  if (role === 'rule') return [folderOf(path)];
  return role === 'skill' ? foldersDownTo(folderOf(folderOf(path))).filter((folder) => /\/skills\/./.test(folder)) : [];
}
