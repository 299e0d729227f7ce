// A fault in text that the author did not write is no finding against their pull request.
import type { Change } from '../change/change.js';
import type { Observation } from '../checks/common/check.js';
import { childOf, folderOf, foldersDownTo } from '../core/paths.js';
import { addedLines } from '../core/text/line-diff.js';
import { installedSkills } from '../instructions/installed-skills.js';

type Commits = Pick<Change, 'base' | 'head' | 'diff'>;

export function minorInOthersText(observations: Observation[], commits: Commits): Promise<Observation[]> {
  return Promise.all(
    observations.map(async (found) => {
      const { path, isOld, severity } = found;
      if (path === undefined || isOld || severity === 'error') return found;
      const isOthers = (await isInInstalledSkill(path, commits)) || (await isOnlyNewlyLoaded(path, found, commits));
      return isOthers ? { ...found, isMinor: true } : found;
    }),
  );
}

/** Such a skill is its makers' to mend, and the next update would undo a fix. */
async function isInInstalledSkill(path: string, { head: { snapshot } }: Commits): Promise<boolean> {
  const skillPath = foldersDownTo(folderOf(path))
    .filter((folder) => folder !== '.')
    .map((folder) => childOf(folder, 'SKILL.md'))
    .findLast((other) => snapshot.tree.isFile(other));
  const skill = skillPath === undefined ? undefined : await snapshot.open(skillPath);
  return skill !== undefined && (await installedSkills(snapshot))(skill);
}

/** Whether the problem is a name on an old line, in a page that an import, a link or a new name has made an instruction. */
async function isOnlyNewlyLoaded(path: string, { line, subject }: Observation, commits: Commits): Promise<boolean> {
  const { base, head, diff } = commits;
  const [oldPath, now] = [diff.oldPath(path), head.instructions.files.get(path)?.document];
  if (!now || !subject || line === undefined) return false;
  // A page that moves to another folder may break its own links.
  if (base.instructions.files.has(oldPath) || folderOf(oldPath) !== folderOf(path)) return false;
  return !addedLines(await base.snapshot.read(oldPath), now).has(line);
}
