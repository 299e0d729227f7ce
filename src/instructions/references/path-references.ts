import { unique } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { memo } from '../../core/memo.js';
import { isProse, nameOf } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { isSkillOrCommand, type InstructionFile, type Instructions } from '../instruction-files.js';
import { linkMentionsOf, mentionsIn, mentionsOf, type Mention } from './path-mentions.js';
import { findTarget, type MentioningFile, type Target } from './resolve-path.js';
import { linksOf } from './snippets.js';

const WORD = /[\w-]+/g;

/** A path that an instruction file mentions. `target` is what it names in the repository, if that exists. */
export interface Reference {
  file: InstructionFile;
  mentionedIn: MentioningFile;
  mention: Mention;
  target: Target | undefined;
}

/** The instruction files that are written in Markdown, as opposed to imported code and data. */
export function proseFiles({ files }: Instructions): InstructionFile[] {
  return [...files.values()].filter((file) => file.role !== 'import' || isProse(file.path));
}

/** The mentions that should lead somewhere. */
export function checkedReferences(instructions: Instructions, tree: Tree): Reference[] {
  return referencesIn(filesWithCheckedPaths(instructions), tree, checkedMentionsOf);
}

/** The prose files, smallest first, until they name too many paths. */
export const filesWithCheckedPaths = memo((instructions: Instructions): InstructionFile[] => {
  const files = proseFiles(instructions);
  let pathsLeft: number = LIMITS.pathsChecked;
  const bySize = files.toSorted((a, b) => a.document.size - b.document.size);
  const fitting = new Set(bySize.filter((file) => pathsLeft >= 0 && (pathsLeft -= pathCountOf(file)) >= 0));
  return files.filter((file) => fitting.has(file));
});

/** A link to a heading in the same file is checked too, although it names no path. */
function pathCountOf(file: InstructionFile): number {
  return checkedMentionsOf(file).length + linksOf(file.document).filter(({ text }) => text.startsWith('#')).length;
}

/** Skills and commands are often shared and full of examples, so only their links count. */
function checkedMentionsOf(file: InstructionFile): Mention[] {
  return (isSkillOrCommand(file) ? linkMentionsOf : mentionsOf)(file.document);
}

/** The mentions that may mean one of these files or folders, since they have its name. */
export function referencesNaming(paths: readonly string[], instructions: Instructions, tree: Tree): Reference[] {
  if (paths.length === 0) return [];
  // The first word is enough, and is there however the rest is spelt: with no extension, say, or with `%20`.
  const names = new Set(paths.map((path) => nameOf(path).match(WORD)?.[0]));
  const hasName = (text: string): boolean =>
    names.has(undefined) || (text.match(WORD) ?? []).some((word) => names.has(word));
  return referencesIn(filesWithCheckedPaths(instructions), tree, ({ document }) => {
    const inText = document
      .blocks()
      .flatMap((block) =>
        (/[`/]/.test(block.text) || block.kind === 'code') && hasName(block.text) ? mentionsIn(block) : [],
      );
    const mentions = [...linkMentionsOf(document), ...inText.filter(({ snippet }) => snippet.kind !== 'link')];
    return mentions
      .filter(({ path, folder = '' }) => hasName(`${folder}/${path}`))
      .sort((a, b) => a.snippet.line - b.snippet.line);
  });
}

export function referencesIn(
  files: InstructionFile[],
  tree: Tree,
  mentionsFor = ({ document }: InstructionFile): Mention[] => mentionsOf(document),
): Reference[] {
  return files.flatMap((file) => {
    const { path, document, loads } = file;
    const mentionedIn = { paths: unique([path].concat(loads.map((load) => load.file.requestedPath))), document };
    return mentionsFor(file).map((mention) => {
      const target = findTarget(mention, mentionedIn, tree);
      return { file, mentionedIn, mention, target };
    });
  });
}
