// Chooses the files in which to look for a decision, and cuts them into sentences.
import type { Config } from '../../config/schema.js';
import { uniqueBy } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { memo } from '../../core/memo.js';
import { folderOf, foldersDownTo, isProse, nameOf } from '../../core/paths.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import type { TextFile } from '../../core/text/document.js';
import { configGlobMatcher } from '../../core/text/globs.js';
import { addedLines } from '../../core/text/line-diff.js';
import { blank, headingsOf, replaceComments, type Block } from '../../core/text/markdown.js';
import { blocksOf } from '../../core/text/markup.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { termsOf } from '../../core/text/terms.js';
import type { Instructions } from '../../instructions/instruction-files.js';
import { isTemplateOrIndex } from '../records/names.js';
import { recordsIn, type RecordSet } from '../records/record-set.js';
import { isTemplateText, isUnfilledTemplate } from '../records/template-text.js';

/** Personal files, changelogs and templates. A decision that is only in one of these counts as missing. */
const NOT_SEARCHED =
  /(^|\/)(CLAUDE\.local\.md$|\.changeset\/|\.changes\/|changelog|changes\.|history\.|news\.|release[-_ ]?notes|pull_request_template|issue_template)/i;
/** Teams that serve several agents keep their rules here, and generate each agent's own files from them. */
const RULE_SOURCES = /^\.((agents?|ai|rulesync)\/rules|ruler)\/(?!README)/;
const DISCARDED_OPTIONS =
  /alternatives?\b|\b(rejected|considered|other) (options|approaches)|options considered|^\W*rejected\b/i;

export interface SearchedFile extends TextFile {
  /** True for instructions and records. A decision that is only in other prose has the status `elsewhere`. */
  countsAsRecord: boolean;
  /** The lines that this pull request adds. */
  addedLines: ReadonlySet<number>;
}

export interface FileSentence {
  file: SearchedFile;
  block: Block;
  line: number;
  text: string;
  terms: string[];
  isAdded: boolean;
  /** The record that it is in, or else its file. A passage joins only sentences of one group. */
  group: object;
  /** It is under a heading such as "Alternatives considered". */
  isDiscardedOption: boolean;
}

/** One commit, with its instructions and decision records. */
export interface CommitContents {
  snapshot: Snapshot;
  instructions: Instructions;
  records: RecordSet;
}

/** Reads the instructions, the records, the files under `also-count`, and the prose that the pull request changes. */
export async function readSearchedFiles(
  { snapshot: head, instructions, records }: CommitContents,
  base: Snapshot,
  diff: TreeDiff,
  config: Config,
): Promise<SearchedFile[]> {
  const alsoCounts = configGlobMatcher(config.decisions['also-count']);
  const skillFolders = new Set(
    [...instructions.files.values()].flatMap((file) => (file.role === 'skill' ? folderOf(file.path) : [])),
  );
  const known: TextFile[] = [...instructions.files.values(), ...records.files];
  const knownPaths = new Set(known.map((file) => file.path));
  const [extra, prose] = await Promise.all([
    head.openAll(config.decisions['also-count'].length > 0 ? head.tree.paths().filter(alsoCounts) : []),
    head.openAll(changedProse(diff).filter((path) => !knownPaths.has(path))),
  ]);
  const countsAsRecord = (path: string): boolean =>
    knownPaths.has(path) ||
    alsoCounts(path) ||
    RULE_SOURCES.test(path) ||
    foldersDownTo(path).some((folder) => skillFolders.has(folder));
  const isIndex = (path: string): boolean =>
    !countsAsRecord(path) &&
    isTemplateOrIndex(nameOf(path)) &&
    records.files.some((file) => folderOf(file.path) === folderOf(path));
  const files = uniqueBy([...known, ...extra, ...prose], (file) => file.path).filter(
    ({ path }) =>
      (!NOT_SEARCHED.test(path) || records.byPath().has(path) || alsoCounts(path)) &&
      !isIndex(path) &&
      !path.endsWith('CLAUDE.local.md'),
  );
  return Promise.all(
    files.map(async ({ path, document }) => ({
      path,
      document,
      countsAsRecord: countsAsRecord(path),
      addedLines: diff.paths.has(path) ? addedLines(await base.read(diff.oldPath(path)), document) : new Set<number>(),
    })),
  );
}

export function changedProse(diff: TreeDiff): string[] {
  return [...diff.added, ...diff.modified]
    .filter((path) => isProse(path) && !NOT_SEARCHED.test(path))
    .slice(0, LIMITS.changedProseFiles);
}

const sentencesWithTerms = memo((block: Block) => {
  const text = replaceComments(block.text, blank).replace(/\]\([^()\s]{1,300}\)/g, blank);
  const whole = { text: text.trim(), line: block.line, endLine: block.endLine };
  const sentences =
    block.kind === 'row' || block.kind === 'heading' ? [whole] : sentencesOf({ line: block.line, text });
  return sentences.map((sentence) => ({ ...sentence, terms: termsOf(sentence.text) }));
});

/** A file's sentences, without records that are no longer in force and without text left over from a template. */
export function sentencesToSearch(file: SearchedFile, records: RecordSet): FileSentence[] {
  const recordFile = records.byPath().get(file.path);
  const entries = recordFile ? recordsIn(recordFile) : [];
  const groups: { group: object; blocks: Block[] }[] = entries
    .filter((record) => records.isInForce(record) && !isUnfilledTemplate(record))
    .map((record) => ({ group: record, blocks: record.blocks.filter((block) => !isTemplateText(block)) }));
  if (!recordFile || recordFile.format === 'section') {
    const inEntries = new Set(entries.flatMap((record) => record.blocks.map((block) => block.line)));
    groups.push({ group: file, blocks: blocksOf(file).filter((block) => !inEntries.has(block.line)) });
  }
  return groups.flatMap(({ group, blocks }) =>
    blocks
      .filter((block) => block.kind !== 'code' || !recordFile)
      .flatMap((block) => {
        const isDiscardedOption =
          recordFile !== undefined &&
          headingsOf(block).some(({ title, level }) => level > 1 && DISCARDED_OPTIONS.test(title));
        return sentencesWithTerms(block).map(({ text, line, endLine, terms }) => {
          let isAdded = false;
          for (let at = line; at <= endLine && !isAdded; at += 1) isAdded = file.addedLines.has(at);
          return { file, block, line, text, terms, isAdded, group, isDiscardedOption };
        });
      }),
  );
}
