import { unique } from '../../core/collections.js';
import { isProse, nameOf } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { isSkillOrCommand, type InstructionFile, type Instructions } from '../instruction-files.js';
import { linkMentionsOf, mentionsIn, mentionsOf, type Mention } from './path-mentions.js';
import { findTarget, type MentioningFile, type Target } from './resolve-path.js';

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

/** The mentions that should lead somewhere. Skills and commands are often shared and full of examples, so only their links count. */
export function checkedReferences(instructions: Instructions, tree: Tree): Reference[] {
  return referencesIn(proseFiles(instructions), tree, (file) =>
    (isSkillOrCommand(file) ? linkMentionsOf : mentionsOf)(file.document),
  );
}

/** The mentions that may mean one of these files or folders, since they have its name. */
export function referencesNaming(paths: readonly string[], instructions: Instructions, tree: Tree): Reference[] {
  if (paths.length === 0) return [];
  // The first word is enough, and is there however the rest is spelt: with no extension, say, or with `%20`.
  const names = new Set(paths.map((path) => nameOf(path).match(WORD)?.[0]));
  const hasName = (text: string): boolean =>
    names.has(undefined) || (text.match(WORD) ?? []).some((word) => names.has(word));
  return referencesIn(proseFiles(instructions), tree, ({ document }) => {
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
