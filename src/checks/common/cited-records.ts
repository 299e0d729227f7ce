// The records that the instructions cite by id, for the checks that ask whether those exist and still hold.
import type { CommitModel } from '../../change/commit-model.js';
import { groupBy } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { isProse, nameOf } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import type { Document } from '../../core/text/document.js';
import { blank, isText, replaceComments, type Block } from '../../core/text/markdown.js';
import type { Citation } from '../../decisions/records/citations.js';
import { parseNumberedName } from '../../decisions/records/names.js';
import { guidanceFiles, isForOtherProjects, type InstructionFile } from '../../instructions/instruction-files.js';

export interface CitingBlock {
  file: InstructionFile;
  /** Its comments are blanked out. */
  block: Block;
}

/** The instructions' prose that has a number. Records are left out even where they are loaded, since they cite their past. */
export function citingBlocks({ instructions, records }: Pick<CommitModel, 'instructions' | 'records'>): CitingBlock[] {
  if (records.files.length === 0) return [];
  return guidanceFiles(instructions)
    .filter((file) => !isForOtherProjects(file) && (records.byPath().get(file.path)?.format ?? 'section') === 'section')
    .flatMap((file) => blocksWithNumbers(file.document).map((block) => ({ file, block })));
}

const blocksWithNumbers = memo((document: Document): Block[] =>
  document
    .blocks()
    .filter((block) => isText(block) && /\d/.test(block.text))
    .map((block) => ({ ...block, text: replaceComments(block.text, blank) })),
);

const numberedPaths = memo((tree: Tree) =>
  groupBy(
    tree.namedLike(/^[a-z_ -]{0,40}\d/i).filter((path) => isProse(path)),
    (path) => parseNumberedName(nameOf(path))?.id,
  ),
);

/** The pages outside the record folders that carry a cited id, such as a record that was moved to an archive. */
export function strayFilesFor({ name }: Citation, tree: Tree): string[] {
  return (numberedPaths(tree).get(name.id) ?? []).filter((path) => name.series !== '' || /adr|decision/i.test(path));
}
