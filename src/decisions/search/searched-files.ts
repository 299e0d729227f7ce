// The texts in which a decision may stand, cut into sentences.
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

const NO_HOME =
  /(^|\/)(CLAUDE\.local\.md$|\.changeset\/|\.changes\/|changelog|changes\.|history\.|news\.|release[-_ ]?notes|pull_request_template|issue_template)/i;
/** Teams that serve several agents keep their rules here, and generate each agent's files, often untracked, from them. */
const RULE_SOURCES = /^\.((agents?|ai|rulesync)\/rules|ruler)\/(?!README)/;
const DISCARDED_OPTIONS =
  /alternatives?\b|\b(rejected|considered|other) (options|approaches)|options considered|^\W*rejected\b/i;

/** A file in which a decision may stand. */
export interface SearchedFile extends TextFile {
  /** True for instructions and records. Other prose is only `elsewhere`. */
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
  /** Units in one record, or in one section of a file, share this and may be read together. */
  group: object;
  /** It stands under a heading such as "Alternatives considered". */
  isDiscardedOption: boolean;
}

/** One commit, with its instructions and decision records. */
export interface CommitContents {
  snapshot: Snapshot;
  instructions: Instructions;
  records: RecordSet;
}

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
  const isHome = (path: string): boolean =>
    knownPaths.has(path) ||
    alsoCounts(path) ||
    RULE_SOURCES.test(path) ||
    foldersDownTo(path).some((folder) => skillFolders.has(folder));
  const isIndex = (path: string): boolean =>
    !isHome(path) &&
    isTemplateOrIndex(nameOf(path)) &&
    records.files.some((file) => folderOf(file.path) === folderOf(path));
  const files = uniqueBy([...known, ...extra, ...prose], (file) => file.path).filter(
    ({ path }) =>
      (!NO_HOME.test(path) || records.byPath().has(path) || alsoCounts(path)) &&
      !isIndex(path) &&
      !path.endsWith('CLAUDE.local.md'),
  );
  return Promise.all(
    files.map(async ({ path, document }) => ({
      path,
      document,
      countsAsRecord: isHome(path),
      addedLines: diff.paths.has(path) ? addedLines(await base.read(diff.oldPath(path)), document) : new Set<number>(),
    })),
  );
}

export function changedProse(diff: TreeDiff): string[] {
  return [...diff.added, ...diff.modified]
    .filter((path) => isProse(path) && !NO_HOME.test(path))
    .slice(0, LIMITS.changedProseFiles);
}

const sentencesWithTerms = memo((block: Block) => {
  const text = replaceComments(block.text, blank).replace(/\]\([^()\s]{1,300}\)/g, blank);
  const whole = { text: text.trim(), line: block.line, endLine: block.endLine };
  const sentences =
    block.kind === 'row' || block.kind === 'heading' ? [whole] : sentencesOf({ line: block.line, text });
  return sentences.map((sentence) => ({ ...sentence, terms: termsOf(sentence.text) }));
});

export function sentencesToSearch(source: SearchedFile, records: RecordSet): FileSentence[] {
  const recordFile = records.byPath().get(source.path);
  const entries = recordFile ? recordsIn(recordFile) : [];
  const groups: { group: object; blocks: Block[] }[] = entries
    .filter((record) => records.isInForce(record) && !isUnfilledTemplate(record))
    .map((record) => ({ group: record, blocks: record.blocks.filter((block) => !isTemplateText(block)) }));
  if (!recordFile || recordFile.format === 'section') {
    const inEntries = new Set(entries.flatMap((record) => record.blocks.map((block) => block.line)));
    groups.push({ group: source, blocks: blocksOf(source).filter((block) => !inEntries.has(block.line)) });
  }
  return groups.flatMap(({ group, blocks }) =>
    blocks
      .filter((block) => block.kind !== 'code' || !recordFile)
      .flatMap((block) => {
        const discarded =
          recordFile !== undefined &&
          headingsOf(block).some(({ title, level }) => level > 1 && DISCARDED_OPTIONS.test(title));
        return sentencesWithTerms(block).map(({ text, line, endLine, terms }) => {
          let added = false;
          for (let at = line; at <= endLine && !added; at += 1) added = source.addedLines.has(at);
          return { file: source, block, line, text, terms, isAdded: added, group, isDiscardedOption: discarded };
        });
      }),
  );
}
