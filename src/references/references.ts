import type { InstructionFile, Instructions } from '../model/instructions.js';
import type { Tree } from '../snapshot/tree.js';
import { unique } from '../util/collections.js';
import { isProse } from '../util/paths.js';
import { mentionsOf, type Mention } from './mentions.js';
import { findTarget, type Mentioner, type Target } from './resolve.js';

export interface Reference {
  file: InstructionFile;
  mentioner: Mentioner;
  mention: Mention;
  target: Target | undefined;
}

/** The instruction files that are written in Markdown, as opposed to imported code and data. */
export function writtenFiles({ files }: Instructions): InstructionFile[] {
  return [...files.values()].filter((file) => file.role !== 'import' || isProse(file.path));
}

export function referencesIn(files: InstructionFile[], tree: Tree): Reference[] {
  return files.flatMap((file) => {
    const mentioner = {
      paths: unique([file.path].concat(file.loads.map((load) => load.file.via))),
      document: file.document,
    };
    return mentionsOf(file.document).map((mention) => ({
      file,
      mentioner,
      mention,
      target: findTarget(mention, mentioner, tree),
    }));
  });
}
