import type { InstructionFile, Instructions } from '../model/instructions.js';
import type { Tree } from '../snapshot/tree.js';
import { unique } from '../util/collections.js';
import { getOrSet } from '../util/memo.js';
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
      paths: unique([file.path, ...file.loads.map((load) => load.file.via)]),
      document: file.document,
    };
    const exact = new Map<string, Target | undefined>();
    return mentionsOf(file.document).map((mention) => {
      const key = `${mention.snippet.kind} ${mention.snippet.block.line} ${mention.folder ?? ''} ${mention.path}`;
      return { file, mentioner, mention, target: getOrSet(exact, key, () => findTarget(mention, mentioner, tree)) };
    });
  });
}
