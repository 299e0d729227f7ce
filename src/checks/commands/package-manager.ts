import type { Change } from '../../change/change.js';
import { groupBy } from '../../core/collections.js';
import { lazy } from '../../core/memo.js';
import { childOf, folderOf, isInside, nameOf, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { code } from '../../core/text/format.js';
import { PACKAGE_MANAGERS } from '../../instructions/build-tools/package-json.js';
import { guidanceFiles, isForOtherProjects, type InstructionFile } from '../../instructions/instruction-files.js';
import type { Check, Observation } from '../common/check.js';
import { INSTALLS, packageManagerCommands } from './package-manager-commands.js';

const LOCKFILES: Record<string, string[]> = {
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
};

export const packageManager: Check = {
  id: 'package-manager',
  severity: 'warning',
  summary: 'Instructions that name another package manager than the lockfile',
  checkCommit: ({ instructions, snapshot }, change) =>
    guidanceFiles(instructions)
      .filter((file) => !isForOtherProjects(file))
      .flatMap((file) => mismatchesIn(file, snapshot.tree, change)),
};

/** The lockfiles in `folder`, or else in the nearest folder above it that has any. */
function nearestLockfiles(folder: string, tree: Tree): { manager: string; path: string }[] {
  const found = Object.entries(LOCKFILES)
    .flatMap(([manager, names]) => names.map((name) => ({ manager, path: childOf(folder, name) })))
    .filter(({ path }) => tree.isFile(path));
  return found.length > 0 || folder === '.' ? found : nearestLockfiles(folderOf(folder), tree);
}

function mismatchesIn(
  { path, document, guidedFolder }: InstructionFile,
  tree: Tree,
  change: Pick<Change, 'base'>,
): Observation[] {
  const lockfiles = nearestLockfiles(guidedFolder, tree);
  const [lockfile] = lockfiles;
  if (!lockfile) return [];
  const right = lockfiles.map(({ manager }) => manager);
  const wrong = PACKAGE_MANAGERS.filter((manager) => !right.includes(manager));
  const namesTheRightOne = lazy(() => packageManagerCommands(document, right).length > 0);
  const commands = packageManagerCommands(document, wrong).filter(
    ({ words: [manager = '', verb = ''], folder, snippet: { block } }) => {
      // Any manager runs a script, so that misleads only in a file that never shows the right one.
      if (!INSTALLS.test(verb) && namesTheRightOne()) return false;
      // A `cd` into a folder that is not in the repository leads to some other project.
      if (folder !== undefined && !tree.isFolder(resolveFrom(guidedFolder, folder) ?? '')) return false;
      const nearby = [block.text, block.leadIn?.text, block.heading?.title].join(' ');
      // A subfolder may have a lockfile of its own.
      const isAboutSubfolder = tree
        .named(...(LOCKFILES[manager] ?? []))
        .filter((other) => isInside(other, guidedFolder))
        .some((other) => folder !== undefined || nearby.toLowerCase().includes(nameOf(folderOf(other)).toLowerCase()));
      // If the text nearby names the lockfile's manager too, the author is contrasting the two.
      return !isAboutSubfolder && !new RegExp(`\\b${lockfile.manager}\\b`).test(nearby);
    },
  );
  const hadSameLockfiles =
    nearestLockfiles(guidedFolder, change.base.snapshot.tree)
      .map(({ manager }) => manager)
      .join() === right.join();
  const fix = `Write the commands with ${lockfile.manager}.`;
  return [...groupBy(commands, ({ words }) => words[0])].map(([manager = '', same]) => ({
    kind: 'mismatch',
    subject: manager,
    path,
    line: same[0].snippet.line,
    restsOn: hadSameLockfiles
      ? same.map(({ words, snippet }) => ({ path, line: snippet.line, name: words.join(' ') }))
      : undefined,
    problem: `This says ${code(same[0].words.join(' '), 80)}, but the lockfile is ${code(lockfile.path)}.`,
    why: `An agent that uses ${manager} may install other versions, or write a second lockfile.`,
    fix,
    sharedCause: {
      key: `lockfile ${lockfile.path} ${manager}`,
      things: `files that say ${manager}, but the lockfile is ${code(lockfile.path)}`,
      fix,
    },
  }));
}
