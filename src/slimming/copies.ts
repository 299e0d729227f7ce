// Files with the same text, which would drift apart if only one changed.
import { groupBy } from '../core/collections.js';
import { memo } from '../core/memo.js';
import { childOf, folderOf, foldersDownTo, isInside, nameOf, relativeTo } from '../core/paths.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { TextEdit } from '../core/text/edits.js';
import type { InstructionFile } from '../instructions/instruction-files.js';

const NOT_OURS_TO_CHANGE = /(^|\/)(vendor|third[-_]party|node_modules|_*(fixtures|tests?|testdata|snapshots)_*)\//;

/** Such as `AGENT.md` or `WARP.md`. The entry files that we know are planned for themselves. */
const FOR_ANOTHER_TOOL = /^(?!AGENTS|CLAUDE|GEMINI)[A-Z]+\.md$/;

const HOLDS_LIBRARIES =
  /(^|\/)(libs?|libraries|deps|dependencies|ext(ern(als?)?)?|3rd[-_]?party|contrib|sub(projects|modules|trees)|upstream)\//i;
const LICENCE = /^(licen[sc]e|copying)([.-]\w+)*$/i;

const entriesByContent = memo((tree: Tree) => groupBy(tree.entries, ({ oid }) => oid));

export function twinsOf(path: string, tree: Tree): string[] {
  const same = entriesByContent(tree).get(tree.entry(path)?.oid ?? '') ?? [];
  return same.map((entry) => entry.path).filter((other) => other !== path);
}

/** The twins that can take the same edits: an entry file's under another tool's name, and a skill's with the same pages beside them. */
export function copiesOf({ path, role }: InstructionFile, tree: Tree): string[] {
  if (role === 'entry')
    return twinsOf(path, tree).filter(
      (twin) => folderOf(twin) === folderOf(path) && FOR_ANOTHER_TOOL.test(nameOf(twin)),
    );
  if (role !== 'skill') return [];
  const pagesOf = (skill: string): string =>
    ['reference', 'references']
      .flatMap((name) => tree.children(childOf(folderOf(skill), name)))
      .map((page) => `${relativeTo(folderOf(skill), page)} ${tree.entry(page)?.oid ?? ''}`)
      .join();
  return twinsOf(path, tree).filter(
    (twin) => nameOf(twin) === nameOf(path) && !NOT_OURS_TO_CHANGE.test(twin) && pagesOf(twin) === pagesOf(path),
  );
}

/** Repeats, for each copy, the edits to the file, or those in a skill's folder. */
export function editsInCopies(file: InstructionFile, edits: TextEdit[], tree: Tree): TextEdit[] {
  const folder = folderOf(file.path);
  return copiesOf(file, tree).flatMap((copy) =>
    edits.flatMap((edit) => {
      if (edit.path === file.path) return { ...edit, path: copy };
      const path = childOf(folderOf(copy), relativeTo(folder, edit.path));
      return file.role === 'skill' &&
        isInside(edit.path, folder) &&
        tree.entry(path)?.oid === tree.entry(edit.path)?.oid
        ? { ...edit, path }
        : [];
    }),
  );
}

/** Whether some program is likely to copy the file by its name. An example, which is for other projects too, is copied with its folder. */
export const isTemplate = ({ guidedFolder }: Pick<InstructionFile, 'guidedFolder'>): boolean =>
  /(^|\/)([\w.]*[-_])?(templates?|scaffolds?|boilerplates?|skeletons?)(\/|$)/i.test(guidedFolder);

/** Whether `twin` is the same file of another folder, as in a backup or a sister package, and so is not its source. */
export function isInLikePlace(twin: string, { path, role, guidedFolder }: InstructionFile): boolean {
  const isSamePart = `/${twin}`.endsWith(`/${relativeTo(guidedFolder, path)}`);
  return role !== 'skill' && isSamePart && !isTemplate({ guidedFolder: folderOf(twin) });
}

/** Whether the file came with another project. That has a licence which is not this one's, and lies among libraries or has its own `.github`. */
export function isBundled({ guidedFolder }: InstructionFile, tree: Tree): boolean {
  const licencesIn = (folder: string): string[] =>
    tree.children(folder).flatMap((path) => {
      const entry = tree.entry(path);
      return entry?.kind === 'file' && LICENCE.test(nameOf(path)) ? entry.oid : [];
    });
  const ours = licencesIn('.');
  return foldersDownTo(guidedFolder).some(
    (folder) =>
      (HOLDS_LIBRARIES.test(folder) || tree.isFolder(childOf(folder, '.github'))) &&
      licencesIn(folder).some((licence) => !ours.includes(licence)),
  );
}
