import { groupBy } from '../../core/collections.js';
import { childOf, folderOf, foldersDownTo, isInside, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { code } from '../../core/text/format.js';
import { guidanceFiles, isForOtherProjects, type InstructionFile } from '../../instructions/instruction-files.js';
import type { Check, Observation } from '../common/check.js';
import { packageManagerCommands } from './package-manager-commands.js';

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
  checkCommit: ({ instructions, snapshot }) =>
    guidanceFiles(instructions)
      .filter((file) => !isForOtherProjects(file))
      .flatMap((file) => mismatchesIn(file, snapshot.tree)),
};

function lockfilesFor(folder: string, tree: Tree): { manager: string; path: string }[] {
  const inFolder = (above: string): { manager: string; path: string }[] =>
    Object.entries(LOCKFILES)
      .flatMap(([manager, names]) => names.map((name) => ({ manager, path: childOf(above, name) })))
      .filter(({ path }) => tree.isFile(path));
  return (
    foldersDownTo(folder)
      .map(inFolder)
      .findLast((found) => found.length > 0) ?? []
  );
}

function mismatchesIn({ path, document, guidedFolder }: InstructionFile, tree: Tree): Observation[] {
  const lockfiles = lockfilesFor(guidedFolder, tree);
  const [lockfile] = lockfiles;
  if (!lockfile) return [];
  const commands = packageManagerCommands(document).filter(({ words: [manager = ''], folder, snippet: { block } }) => {
    const nearby = [block.text, block.leadIn?.text, block.heading?.title].join(' ');
    // A part of the repository may have a manager of its own, and a passage that names both knows the difference.
    const isAboutAPart = tree
      .named(...(LOCKFILES[manager] ?? []))
      .some(
        (other) =>
          isInside(other, guidedFolder) &&
          (folder !== undefined ||
            nearby.toLowerCase().includes(folderOf(other).split('/').at(-1)?.toLowerCase() ?? '')),
      );
    const isElsewhere = folder !== undefined && !tree.isFolder(resolveFrom(guidedFolder, folder) ?? '');
    return (
      !isElsewhere &&
      !lockfiles.some((own) => own.manager === manager) &&
      !isAboutAPart &&
      !new RegExp(`\\b${lockfile.manager}\\b`).test(nearby)
    );
  });
  return [...groupBy(commands, ({ words }) => words[0])].map(([manager = '', [first]]) => ({
    kind: 'mismatch',
    subject: manager,
    path,
    line: first.snippet.line,
    problem: `This says ${code(first.words.join(' '), 80)}, but the lockfile is ${code(lockfile.path)}.`,
    why: `An agent that uses ${manager} may install other versions, or write a second lockfile.`,
    fix: `Write the commands with ${lockfile.manager}.`,
  }));
}
