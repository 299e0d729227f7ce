// The texts in which a decision may stand, cut into sentences.
import type { Config } from '../config/schema.js';
import { LIMITS } from '../limits.js';
import type { Instructions } from '../model/instructions.js';
import { recordsIn, type Catalogue } from '../records/catalogue.js';
import { isTemplateOrIndex } from '../records/names.js';
import { isTemplateText, isUnfilled } from '../records/template-text.js';
import { addedLines, type Changes } from '../snapshot/changes.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { File } from '../text/document.js';
import { pathTest } from '../text/globs.js';
import { blank, headingsOf, replaceComments, type Block } from '../text/markdown.js';
import { blocksOf } from '../text/markup.js';
import { sentencesOf } from '../text/sentences.js';
import { termsOf } from '../text/terms.js';
import { uniqueBy } from '../util/collections.js';
import { memo } from '../util/memo.js';
import { chainTo, folderOf, isProse, nameOf } from '../util/paths.js';

const NO_HOME =
  /(^|\/)(CLAUDE\.local\.md$|\.changeset\/|\.changes\/|changelog|changes\.|history\.|news\.|release[-_ ]?notes|pull_request_template|issue_template)/i;
/** Teams that serve several agents keep their rules here, and generate each agent's files, often untracked, from them. */
const RULE_SOURCES = /^\.((agents?|ai|rulesync)\/rules|ruler)\/(?!README)/;
const DISCARDED_OPTIONS =
  /alternatives?\b|\b(rejected|considered|other) (options|approaches)|options considered|^\W*rejected\b/i;

/** A file in which a decision may stand. */
export interface Source extends File {
  /** True for instructions and records. Other prose is only `elsewhere`. */
  isHome: boolean;
  /** The lines that this pull request adds. */
  added: ReadonlySet<number>;
}

export interface Unit {
  source: Source;
  block: Block;
  line: number;
  text: string;
  terms: string[];
  added: boolean;
  /** Units in one record, or in one section of a file, share this and may be read together. */
  group: object;
  /** It stands under a heading such as "Alternatives considered". */
  discarded: boolean;
}

interface Sides {
  base: Snapshot;
  head: Snapshot;
  changes: Changes;
  config: Config;
}

export async function readSources(
  { base, head, changes, config }: Sides,
  instructions: Instructions,
  records: Catalogue,
): Promise<Source[]> {
  const alsoCounts = pathTest(config.decisions['also-count']);
  const skillFolders = new Set(
    [...instructions.files.values()].flatMap((file) => (file.role === 'skill' ? folderOf(file.path) : [])),
  );
  const known: File[] = [...instructions.files.values(), ...records.files];
  const knownPaths = new Set(known.map((file) => file.path));
  const [extra, prose] = await Promise.all([
    head.openAll(config.decisions['also-count'].length > 0 ? head.tree.paths().filter(alsoCounts) : []),
    head.openAll(changedProse(changes).filter((path) => !knownPaths.has(path))),
  ]);
  const isHome = (path: string): boolean =>
    knownPaths.has(path) ||
    alsoCounts(path) ||
    RULE_SOURCES.test(path) ||
    chainTo(path).some((folder) => skillFolders.has(folder));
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
      isHome: isHome(path),
      added: changes.paths.has(path) ? addedLines(await base.read(changes.origin(path)), document) : new Set<number>(),
    })),
  );
}

export function changedProse(changes: Changes): string[] {
  return [...changes.added, ...changes.modified]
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

export function unitsOf(source: Source, records: Catalogue): Unit[] {
  const recordFile = records.byPath().get(source.path);
  const entries = recordFile ? recordsIn(recordFile) : [];
  const groups: { group: object; blocks: Block[] }[] = entries
    .filter((record) => records.isInForce(record) && !isUnfilled(record))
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
          for (let at = line; at <= endLine && !added; at += 1) added = source.added.has(at);
          return { source, block, line, text, terms, added, group, discarded };
        });
      }),
  );
}
