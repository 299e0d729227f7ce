// Text in an instruction file may still be in the wrong place: where it will be overwritten, or will not load.
import { folderOf, isInside, nameOf } from '../../core/paths.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import { code } from '../../core/text/format.js';
import { termsOf } from '../../core/text/terms.js';
import { loadsAtRootStart, type InstructionFile } from '../../instructions/instruction-files.js';

export interface Misplacement {
  /** `elsewhere` where we cannot be sure, since that only warns. */
  status: 'missing' | 'elsewhere';
  remark: string;
}

/** Why text that the pull request adds to this file will not last, if it is a hand edit to a generated file. */
export function handEditOf({ path, generated }: InstructionFile, diff: TreeDiff): Misplacement | undefined {
  if (!generated) return undefined;
  const { source } = generated;
  const others = [...diff.paths].filter((other) => other !== path);
  if (source !== null) {
    const remark = `${code(path)} is generated from ${code(source)}, so a hand edit to it will be lost.`;
    return others.some((other) => isInside(other, source)) ? undefined : { status: 'missing', remark };
  }
  // The source is unknown, but it would be some other page, template or setting.
  const mayBeSource = (other: string): boolean => /\.(md\w*|te?mpl|j2|jinja|hbs|ya?ml|toml|txt)$/i.test(other);
  const remark = `${code(path)} is generated, so a hand edit to it will be lost.`;
  return others.some(mayBeSource) ? undefined : { status: 'elsewhere', remark };
}

/** Why agents will miss a decision in this file, if the file guides one package and the decision is about another. */
export function otherPackageOf(
  file: InstructionFile,
  diff: TreeDiff,
  decisionTerms: ReadonlySet<string>,
): Misplacement | undefined {
  const { path, guidedFolder, role } = file;
  // The root's entry file may be a link to this one, or import it.
  if (guidedFolder === '.' || loadsAtRootStart(file) || (role !== 'entry' && role !== 'rule')) return undefined;
  const isNamed = (folder: string): boolean => termsOf(nameOf(folder)).some((term) => decisionTerms.has(term));
  const changed = [...diff.paths].filter((other) => folderOf(other) !== guidedFolder || !other.endsWith('.md'));
  if (isNamed(guidedFolder) || changed.some((other) => other !== path && isInside(other, guidedFolder)))
    return undefined;
  const parent = folderOf(guidedFolder);
  const depth = guidedFolder.split('/').length;
  const siblings = changed
    .filter((other) => other !== path && isInside(other, parent) && other.split('/').length > depth)
    .map((other) => other.split('/', depth).join('/'));
  // Folders at the root, such as `docs` and `scripts`, are often no packages, so the decision must name one.
  const sibling = siblings.find(isNamed) ?? (parent === '.' ? undefined : siblings[0]);
  if (sibling === undefined) return undefined;
  const remark = `${code(path)} loads only for work in ${code(guidedFolder)}, and this change is in ${code(sibling)}.`;
  return { status: 'elsewhere', remark };
}
