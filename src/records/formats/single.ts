// One file for each decision: adr-tools, MADR, log4brains, adrkit, RFCs, and their AsciiDoc and reST forms.
import { findDate } from '../../text/dates.js';
import { rawField } from '../../text/front-matter.js';
import { blocksOf } from '../../text/markup.js';
import { nameOf } from '../../util/paths.js';
import { isDatedName, namingPath } from '../names.js';
import { standingOfBlocks } from '../status.js';
import type { DecisionRecord, RecordFile } from '../types.js';

export function readSingle(file: RecordFile): DecisionRecord {
  const { path, document } = file;
  const blocks = blocksOf(file);
  const field = (key: string): string | undefined =>
    rawField(document.frontMatterLines(), key)?.replace(/^["']|["']$/g, '');
  const successor = field('supersededBy') ?? field('superseded_by') ?? field('superseded-by') ?? '';
  const hasSuccessor = /\d/.test(successor);
  const name = nameOf(namingPath(path));
  return {
    path,
    document,
    shape: 'file',
    title: field('title') ?? blocks.find((block) => block.kind === 'heading')?.text ?? name,
    line: 1,
    endLine: document.lines().length,
    blocks,
    standing: standingOfBlocks(blocks, hasSuccessor ? 'superseded' : field('status')),
    date: findDate(document.text()) ?? (isDatedName(name) ? name : undefined),
  };
}
