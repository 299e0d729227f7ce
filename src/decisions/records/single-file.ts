// One file for each decision: adr-tools, MADR, log4brains, adrkit, RFCs, and their AsciiDoc and reST forms.
import { stringsIn } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import { findDate } from '../../core/text/dates.js';
import type { Document } from '../../core/text/document.js';
import { frontMatterLength, rawField } from '../../core/text/front-matter.js';
import { blocksOf } from '../../core/text/markup.js';
import { dateOf, statusOf } from './fields.js';
import { folderOfRecord, isDatedName, pathWithRecordName } from './names.js';
import { hasEnded, parseStatus, stageOf } from './status.js';
import type { DecisionRecord, RecordFile } from './types.js';

export function readSingle(file: RecordFile): DecisionRecord {
  const { path, document } = file;
  // Hugo and Zola have TOML between `+++` lines. Its plain fields read as YAML's do. No agent reads it, so only records have it.
  const toml = document.lines().slice(0, frontMatterLength(document.lines(), '+++'));
  const frontMatter = [
    ...document.frontMatterLines(),
    ...toml.map((line) => line.replace(/^\s*([\w-]+) *= */, '$1: ')),
  ];
  const blocks = blocksOf(file).filter(({ endLine }) => endLine > toml.length);
  const field = (key: string): string | undefined => rawField(frontMatter, key)?.replace(/^["']|["']$/g, '');
  const name = nameOf(pathWithRecordName(path));
  const text = { blocks, frontMatter };
  const stated = statusOf(text, file.listedStatus);
  const stage = stageOf(nameOf(folderOfRecord(path)));
  return {
    path,
    document,
    layout: 'file',
    title: titleIn(document, field('title')) ?? blocks.find((block) => block.kind === 'heading')?.text ?? name,
    line: 1,
    endLine: document.lines().length,
    blocks,
    // A record that moves to the next stage's folder often keeps its old status line.
    status: hasEnded(stated) ? stated : (stage ?? stated),
    date: dateOf(text, document.text()) ?? (isDatedName(name) ? name : undefined),
  };
}

/** After `title: |`, the words are on the next line. */
function titleIn(document: Document, written: string | undefined): string | undefined {
  return /^[|>]-?$/.test(written ?? '') ? stringsIn(document.frontMatter().data.title)[0]?.trim() : written;
}

/** A Kubernetes enhancement proposal: a folder with the text in README.md, and the status and date in kep.yaml. */
export function readKep(file: RecordFile): DecisionRecord {
  const field = (key: string): string => rawField(file.metadata?.document.lines() ?? [], key) ?? '';
  const status = parseStatus(field('status').replace(/#.*/, ''));
  return { ...readSingle(file), status, date: findDate(field('creation-date')) };
}
