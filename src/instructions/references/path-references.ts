import { unique } from '../../core/collections.js';
import { isProse } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import type { InstructionFile, Instructions } from '../instruction-files.js';
import { mentionsOf, type Mention } from './path-mentions.js';
import { findTarget, type MentioningFile, type Target } from './resolve-path.js';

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

export function referencesIn(files: InstructionFile[], tree: Tree): Reference[] {
  return files.flatMap((file) => {
    const { path, document, loads } = file;
    const mentionedIn = { paths: unique([path].concat(loads.map((load) => load.file.requestedPath))), document };
    return mentionsOf(document).map((mention) => {
      const target = findTarget(mention, mentionedIn, tree);
      return { file, mentionedIn, mention, target };
    });
  });
}
