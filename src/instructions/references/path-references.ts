import { unique } from '../../core/collections.js';
import { isProse } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import type { InstructionFile, Instructions } from '../instruction-files.js';
import { mentionsOf, type Mention } from './path-mentions.js';
import { findTarget, type MentioningFile, type Target } from './resolve-path.js';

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
    const mentionedIn = {
      paths: unique([file.path].concat(file.loads.map((load) => load.file.via))),
      document: file.document,
    };
    return mentionsOf(file.document).map((mention) => ({
      file,
      mentionedIn,
      mention,
      target: findTarget(mention, mentionedIn, tree),
    }));
  });
}
