// Ways of finding files that look meant for an agent, but that it passes over without a word.
import { flatMapAsync, uniqueBy } from '../../core/collections.js';
import { childOf, folderOf, isProse, nameOf } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import type { Document } from '../../core/text/document.js';
import { code } from '../../core/text/format.js';
import { textShare } from '../../core/text/word-diff.js';
import { textField } from './front-matter-fields.js';
import type { ReadableFiles } from './readable-files.js';
import type { Agent, SkippedFile } from './types.js';

const SAME_TEXT = 0.5;
const TEXT_ENDING = /(\.(md|mdc|mdx|markdown|txt)){1,2}$/i;
/** A page about its folder, a part that other files include, or a file to copy from. */
const SIDE_FILE =
  /^_|^(readme|index|changelog|license|notice|contributing|claude|agents|gemini)\.|(^|[-_.])(templates?|examples?|samples?|archived?|disabled)($|\.)/i;
/** Here `claude.md` is a page about Claude, or a prompt that the product sends. */
const NOT_SOURCE_FOLDER = /(^|\/)(\.|(docs?|documentation|content|guides?|wiki|blog|prompts?|tests?)(\/|$))/i;

/** The files that the agent passes over, unless one of the right name stands in for them. */
export async function skippedFilesOf(agent: Agent, files: ReadableFiles): Promise<SkippedFile[]> {
  const skipped = uniqueBy(await agent.findSkipped(files), ({ path }) => path);
  return flatMapAsync(skipped, async (file): Promise<SkippedFile[]> => {
    const { path, role, rightPath } = file;
    if (rightPath === undefined || !files.tree.has(rightPath)) return [file];
    // Beside the right file it is a draft or a copy. In the agent's own folder, it is meant to load as well.
    if (role !== 'entry' || folderOf(path) === folderOf(rightPath)) return [];
    const [own, right] = await Promise.all([files.read(path), files.read(rightPath)]);
    const isOtherText = own && right && textShare(own, right) < SAME_TEXT && !own.text().includes(rightPath);
    return isOtherText ? [{ ...file, fix: `Move its text to ${code(rightPath)}, or say there when to read it.` }] : [];
  });
}

/** Files such as `claude.md` or `CLAUDE.txt` in place of `name`. In the root, `otherStems` count too. */
export function misnamedEntries(tree: Tree, name: string, ...otherStems: string[]): SkippedFile[] {
  const stem = name.replace(/\.md$/, '');
  const isAmongPages = (path: string): boolean =>
    NOT_SOURCE_FOLDER.test(folderOf(path)) ||
    tree.children(folderOf(path)).some((other) => other !== path && isProse(other) && !/^[A-Z]{4}/.test(nameOf(other)));
  const isMeant = (path: string): boolean =>
    folderOf(path) === '.' || (nameOf(path).toLowerCase() === name.toLowerCase() && !isAmongPages(path));
  return tree
    .namedLike(new RegExp(`^(${[stem, ...otherStems].join('|')})${TEXT_ENDING.source}`, 'i'))
    .filter((path) => nameOf(path) !== name && tree.isFile(path) && isMeant(path))
    .map((path) => {
      const isCaseOnly = nameOf(path).toLowerCase() === name.toLowerCase();
      const reason = `it looks for the exact name ${code(name)}${isCaseOnly ? ', and on Linux case matters' : ''}`;
      return { path, role: 'entry', reason, rightPath: childOf(folderOf(path), name) };
    });
}

/** Those of `wrongPaths` that exist, where the agent reads only `rightPath`. */
export function misplacedEntries(tree: Tree, rightPath: string, wrongPaths: string[]): SkippedFile[] {
  return wrongPaths
    .flatMap((path) => tree.inAnyCase(path) ?? [])
    .filter((path) => tree.isFile(path))
    .map((path) => ({ path, role: 'entry', reason: `it looks for ${code(rightPath)}`, rightPath }));
}

/** The folder as it is spelt, in the singular, and in another case. */
function spellingsOf(tree: Tree, folder: string): string[] {
  const wanted = [folder, folder.replace(/s$/, '')].map((path) => path.toLowerCase());
  return tree.children(folderOf(folder)).filter((path) => wanted.includes(path.toLowerCase()) && tree.isFolder(path));
}

/** Rules whose names do not end in `suffix`, or that are in a misspelt `folder`. */
export function misnamedRules(tree: Tree, folder: string, suffix: string): SkippedFile[] {
  return spellingsOf(tree, folder).flatMap((written) =>
    tree.filesUnder(written).flatMap((path): SkippedFile[] => {
      const below = path.slice(written.length);
      if (!TEXT_ENDING.test(path) || below.split('/').some((name) => SIDE_FILE.test(name))) return [];
      const stem = below.replace(TEXT_ENDING, '').replace(/[-_.]instructions?$/i, '');
      const rightPath = folder + (below.endsWith(suffix) ? below : stem + suffix);
      const reason = `it reads only the files in ${code(`${folder}/`)} whose names end in ${code(suffix)}`;
      return rightPath === path ? [] : [{ path, role: 'rule', reason, rightPath }];
    }),
  );
}

/** Rules that have the right `suffix`, but lie beside `folder` rather than in it. */
export function rulesBeside(tree: Tree, folder: string, suffix: string): SkippedFile[] {
  const reason = `it reads rules only from ${code(`${folder}/`)}`;
  return tree
    .children(folderOf(folder))
    .filter((path) => path.endsWith(suffix) && !SIDE_FILE.test(nameOf(path)))
    .map((path) => ({ path, role: 'rule', reason, rightPath: childOf(folder, nameOf(path)) }));
}

/** Skills that are not at `<folder>/<skill>/SKILL.md`. Some agents also find that file in deeper folders. */
export function misnamedSkills(
  files: ReadableFiles,
  folder: string,
  depth: 'one folder deep' | 'any depth',
): Promise<SkippedFile[]> {
  const reason = `it looks for each skill at ${code(`${folder}/NAME/SKILL.md`)}`;
  const skipped = (path: string, name: string): SkippedFile[] => {
    const rightPath = `${folder}/${name}/SKILL.md`;
    return path === rightPath ? [] : [{ path, role: 'skill', reason, rightPath }];
  };
  const { tree } = files;
  const children = spellingsOf(tree, folder).flatMap((written) => tree.children(written));
  return flatMapAsync(children, async (child) => {
    const name = nameOf(child);
    if (name.startsWith('.') || SIDE_FILE.test(name)) return [];
    if (tree.isFile(child)) {
      if (!TEXT_ENDING.test(name)) return [];
      // Only Claude Code takes a skill with no description, and among working skills such a file is their reference.
      const isAmongSkills = children.some((other) => tree.isFile(`${other}/SKILL.md`));
      const isSkill =
        (folder.endsWith('.claude/skills') && isProse(name) && !isAmongSkills) ||
        hasDescription(await files.read(child));
      return isSkill ? skipped(child, name.replace(TEXT_ENDING, '')) : [];
    }
    const inside = tree.children(child).filter((path) => tree.isFile(path) && TEXT_ENDING.test(path));
    const byName = inside.find((path) => /^skills?$/i.test(nameOf(path).replace(TEXT_ENDING, '')));
    if (byName !== undefined) return skipped(byName, name);
    const deeper = tree.filesUnder(child).filter((path) => nameOf(path) === 'SKILL.md');
    // A plugin lists its own skills.
    if (tree.has(`${child}/.claude-plugin`) || (deeper.length > 0 && depth === 'any depth')) return [];
    if (deeper.length > 0) return deeper.flatMap((path) => skipped(path, nameOf(folderOf(path))));
    const described = (await files.openAll(inside)).find(({ document }) => hasDescription(document));
    return described ? skipped(described.requestedPath, name) : [];
  });
}

function hasDescription(document: Document | undefined): boolean {
  return document !== undefined && Boolean(textField(document, 'description'));
}
