// The part of `outdated-instruction` that finds a rule which rests on a superseded record.
import type { CommitModel } from '../../change/commit-model.js';
import { flatMapAsync, groupBy } from '../../core/collections.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import { code, codeList } from '../../core/text/format.js';
import { lineFinder, type Block } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { shareIn, termsOf } from '../../core/text/terms.js';
import type { Citation } from '../../decisions/records/citations.js';
import { recordsIn } from '../../decisions/records/record-set.js';
import type { DecisionRecord } from '../../decisions/records/types.js';
import type { Observation } from '../common/check.js';
import { citingBlocks, strayFilesFor } from '../common/cited-records.js';
import { isCarriedOver } from './carried-over.js';

type Commit = Pick<CommitModel, 'instructions' | 'records' | 'snapshot'>;
type Cited = { index: number; named: DecisionRecord[] }[];

/** A file name such as `0003-fares.md`. */
const FILE_NAME = /(?<![\w-])[\w-]{1,200}\.(?:md|adoc|rst)\b/g;
const KNOWS_IT_IS_OLD =
  /super[sc]e[ds]|replac|deprecat|retir|rever[ts]|overturn|withdr|obsolet|former|previous|original|histor|legacy|archiv|no longer|used to|\b(old|was|were|until)\b|~~|remplac|ersetz|reemplaz|廃止|置換|旧/i;
/** The words before a citation that rest no rule on it: it is an example, background, another project's, or ruled out. */
const IS_NOT_RELIED_ON =
  /\b(e\.g\.?|for (example|instance|background|context)|such as)[^.]{0,40}$|\b(like|upstream|(?<!(not|never|n['’]t) )(ignore|disregard)|(not|never|don['’]t)( (follow|use|apply))?) [`[]?$/i;
/** An index has at least this many entries, and this share of an entry's words is in its record's title or path. */
const INDEX = { entries: 3, titleShare: 0.7 };

export async function citationsOfSuperseded(commit: Commit, diff: TreeDiff): Promise<Observation[]> {
  const { records } = commit;
  const citing = await flatMapAsync(citingBlocks(commit), async ({ file, block }) => {
    const cited = await recordsCitedIn(block, commit);
    return cited.length === 0 ? [] : [{ file, block, cited, section: `${file.path}:${block.heading?.line ?? 0}` }];
  });
  const entriesBySection = groupBy(citing.filter(isEntry), ({ section }) => section);
  return citing.flatMap(({ file, block, cited, section }) => {
    if (knowsItIsOld(block)) return [];
    const entries = isEntry({ block, cited }) ? (entriesBySection.get(section) ?? []) : [];
    const lineAt = lineFinder(block);
    return cited.flatMap(({ index, named }) => {
      // A number that several folders have could mean any of them.
      const [record] = named;
      if (!record || !named.every((one) => records.isSuperseded(one))) return [];
      if (IS_NOT_RELIED_ON.test(block.text.slice(0, index)) || isEndOfRange(block.text, index)) return [];
      const successors = records.allSuccessorsOf(record);
      const citesSuccessor = (some: Cited): boolean =>
        some.some(({ named }) => named.some((one) => successors.some((next) => isSame(next, one))));
      // Text that cites the old record beside the new one tells their story, and so does a list of both.
      if (citesSuccessor(cited) || entries.some((entry) => citesSuccessor(entry.cited))) return [];
      if (entries.length >= INDEX.entries && onlyGivesTitle(block, record)) return [];
      const inForce = successors.filter((next) => records.isInForce(next));
      const sentence = sentencesOf(block).findLast(({ offset }) => offset <= index);
      if (isCarriedOver(sentence?.text ?? block.text, record, inForce)) return [];
      const holding = inForce.map(labelOf);
      return {
        kind: 'superseded',
        // By its path at the base, so that moving a record does not make an old citation of it new.
        subject: record.layout === 'file' ? diff.oldPath(record.path) : record.title,
        path: file.path,
        line: lineAt(index),
        problem: `This cites ${code(labelOf(record))}, which is superseded.`,
        why: 'An agent would follow a decision that no longer holds.',
        fix: `Cite ${holding.length > 0 ? codeList(holding) : 'the record that replaced it'}, and check the rule against that.`,
        listed: holding,
      };
    });
  });
}

/** A list item or row that stands for a record opens with it, or with a link to it. A rule cites one after its own words. */
function isEntry({ block: { kind, listDepth, text }, cited }: { block: Block; cited: Cited }): boolean {
  const before = text.slice(0, cited[0]?.index);
  return (kind === 'row' || listDepth > 0) && /^[\W\d]{0,20}(?:[^[\]]{1,300}\]\()?[\w./-]{0,200}$/.test(before);
}

function onlyGivesTitle({ text }: Block, { title, path }: DecisionRecord): boolean {
  const words = termsOf(text.replace(/\]\([^()]*\)/g, ' ').replace(/\d+/g, ' '));
  return words.length === 0 || shareIn(new Set(words), new Set(termsOf(`ADR ${title} ${path}`))) >= INDEX.titleShare;
}

/** The records that each id or file name in a block stands for, in the order of the text. */
async function recordsCitedIn({ text }: Block, commit: Commit): Promise<Cited> {
  const byName = [...text.matchAll(FILE_NAME)]
    .filter(({ 0: name }) => /\d/.test(name))
    .map(({ 0: name, index }) => ({ index, named: commit.records.withFileName(name) }));
  const byId = await Promise.all(
    commit.records.citedIn(text).map(async (citation) => ({
      index: citation.index,
      named: citation.records.length > 0 ? citation.records : await archivedRecords(citation, commit),
    })),
  );
  return [...byName, ...byId].sort((a, b) => a.index - b.index);
}

async function archivedRecords(citation: Citation, { snapshot }: Commit): Promise<DecisionRecord[]> {
  const files = await snapshot.openAll(strayFilesFor(citation, snapshot.tree));
  return files.flatMap(({ path, document }) => recordsIn({ path, document, format: 'single' }));
}

/** "ADR-1 to ADR-4" and "ADR-0001–0004" say which records there are, and rest no rule on the first or the last. */
function isEndOfRange(text: string, index: number): boolean {
  return (
    /\d ?(?:to|through|[–—~]|\.\.+| - ) ?$/.test(text.slice(Math.max(index - 12, 0), index)) ||
    /^\D{0,8}\d+ ?(?:to|through|[–—~]|\.\.+| - ) ?(?:m?adr\W?)?\d/i.test(text.slice(index, index + 40))
  );
}

function knowsItIsOld(block: Block): boolean {
  const around = [block.text, block.leadIn?.text, block.heading?.title];
  return around.some((text) => KNOWS_IT_IS_OLD.test(text?.replace(/\]\([^()]*\)/g, '') ?? ''));
}

function isSame(record: DecisionRecord, other: DecisionRecord): boolean {
  return record.path === other.path && record.line === other.line;
}

function labelOf({ layout, path, title }: DecisionRecord): string {
  return layout === 'file' ? path : title;
}
