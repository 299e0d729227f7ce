// The pages that list a folder's records, such as its README.
import { childOf, folderOf, isProse, nameOf, resolveFrom } from '../../core/paths.js';
import { unique } from '../../core/collections.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import type { TextFile } from '../../core/text/document.js';
import type { Block } from '../../core/text/markdown.js';
import { folderOfRecord, isIndexName } from './names.js';
import { recordsIn, type RecordSet } from './record-set.js';
import type { DecisionRecord } from './types.js';

const LINK = /\[((?:[^[\]]|\[[^[\]]*\]){1,300})\]\(([^()\s]{1,300})\)/g;

const MAX_ENTRY_CHARACTERS = 5000;

/** A list item or table row that stands for one record. */
export interface IndexEntry {
  block: Block;
  record: DecisionRecord;
}

export interface RecordIndex extends TextFile {
  entries: IndexEntry[];
}

export interface RecordLink {
  written: string;
  text: string;
  target: string;
  record: DecisionRecord;
}

export function recordLinksIn(text: string, from: string, records: RecordSet): RecordLink[] {
  return [...text.matchAll(LINK)].flatMap(([written, words = '', target = '']) => {
    const path = resolveFrom(folderOf(from), target.replaceAll('%20', ' ')) ?? '';
    const file = [path, `${path}.md`, `${path}/README.md`].map((one) => records.byPath().get(one)).find(Boolean);
    const [record] = file?.format === 'single' ? recordsIn(file) : [];
    return record ? { written, text: words, target, record } : [];
  });
}

/** Those in the record's folder and in the one above it. A page is an index if it lists most of the folder. */
export async function indexesFor(path: string, snapshot: Snapshot, records: RecordSet): Promise<RecordIndex[]> {
  const folder = folderOfRecord(path);
  const isSibling = (other: string): boolean => folderOfRecord(other) === folder;
  const siblings = records.files.filter((file) => file.format === 'single' && isSibling(file.path));
  const nearby = unique([folder, folderOf(folder)]).flatMap((one) => snapshot.tree.children(one));
  const named = nearby.filter(
    (one) => isProse(one) && (isIndexName(nameOf(one)) || one === childOf(folderOf(folder), `${nameOf(folder)}.md`)),
  );
  const files = siblings.length > 0 ? await snapshot.openAll(named) : [];
  return files.flatMap((file) => {
    const entries = file.document.blocks().flatMap((block) => {
      const isItem = block.kind === 'paragraph' && block.listDepth > 0 && /^[^[]{0,24}\[/.test(block.text);
      const isEntry = (block.kind === 'row' || isItem) && block.text.length <= MAX_ENTRY_CHARACTERS;
      const [link] = isEntry ? recordLinksIn(block.text, file.path, records) : [];
      return link && isSibling(link.record.path) ? { block, record: link.record } : [];
    });
    const listed = unique(entries.map(({ record }) => record.path));
    const isIndex = listed.length * 2 > siblings.length && (listed.length > 1 || folderOf(file.path) === folder);
    return isIndex && !file.document.problem && file.path === file.requestedPath ? { ...file, entries } : [];
  });
}
