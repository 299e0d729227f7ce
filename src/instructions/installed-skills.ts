import { isObject } from '../core/collections.js';
import { folderOf, nameOf } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { TextFile } from '../core/text/document.js';
import { readJson } from '../core/text/settings.js';

/** Gives a function that tells whether a skill was copied from another repository. */
export async function installedSkills(snapshot: Snapshot): Promise<(skill: TextFile) => boolean> {
  const locked = readJson(await snapshot.read('skills-lock.json'))?.skills;
  return ({ path, document }) =>
    (isObject(locked) && Object.hasOwn(locked, nameOf(folderOf(path)))) ||
    document.frontMatterLines().some((line) => /^\s+github-repo:/.test(line)) ||
    snapshot.tree.children(folderOf(path)).some((other) => /^licen[sc]e(\.\w+)?$/i.test(nameOf(other)));
}
