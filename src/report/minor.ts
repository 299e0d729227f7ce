// Which new findings are not worth the author's attention. The rules are the same for every check.
import type { Change } from '../change/change.js';
import type { Observation } from '../checks/common/check.js';
import { childOf, folderOf, foldersDownTo } from '../core/paths.js';
import { addedLines } from '../core/text/line-diff.js';
import { installedSkills } from '../instructions/installed-skills.js';

type Commits = Pick<Change, 'base' | 'head' | 'diff'>;

/** A problem that the base had is news again once one pull request makes it this much bigger. */
const MIN_SHARE_OF_GROWTH = 0.08;

export async function isMinor(found: Observation, commits: Commits): Promise<boolean> {
  if (found.isOld || found.severity === 'error') return false;
  return growsLittle(found) || (await isInInstalledSkill(found, commits)) || isOnlyNewlyLoaded(found, commits);
}

function growsLittle({ measure = 0, measureAtBase }: Observation): boolean {
  return measureAtBase !== undefined && measure - measureAtBase < measureAtBase * MIN_SHARE_OF_GROWTH;
}

/** Its text is its makers' to mend, and the next update would undo a fix. A finding with no line is about its place. */
async function isInInstalledSkill({ path, line }: Observation, { head: { snapshot } }: Commits): Promise<boolean> {
  if (path === undefined || line === undefined) return false;
  const skillPath = foldersDownTo(folderOf(path))
    .filter((folder) => folder !== '.')
    .map((folder) => childOf(folder, 'SKILL.md'))
    .findLast((other) => snapshot.tree.isFile(other));
  const skill = skillPath === undefined ? undefined : await snapshot.open(skillPath);
  return skill !== undefined && (await installedSkills(snapshot))(skill);
}

/** Whether all that makes the problem is on old lines of pages that an import, a link or a new name has made instructions. */
async function isOnlyNewlyLoaded({ restsOn = [] }: Observation, { base, head, diff }: Commits): Promise<boolean> {
  const areOld = await Promise.all(
    restsOn.map(async ({ path, line }) => {
      const [oldPath, now] = [diff.oldPath(path), head.instructions.files.get(path)?.document];
      // A page that moves to another folder may break its own links.
      if (!now || base.instructions.files.has(oldPath) || folderOf(oldPath) !== folderOf(path)) return false;
      return !addedLines(await base.snapshot.read(oldPath), now).has(line);
    }),
  );
  return areOld.length > 0 && areOld.every(Boolean);
}
