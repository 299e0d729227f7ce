import type { Change } from '../../change/change.js';
import { nameOf } from '../../core/paths.js';
import { code, count } from '../../core/text/format.js';
import { addedLines } from '../../core/text/line-diff.js';
import { headingsOf, plainText, type Block } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { queryOf } from '../../decisions/search/query.js';
import type { FileSentence } from '../../decisions/search/searched-files.js';
import { guidanceFiles, loadsAtRootStart, type InstructionFile } from '../../instructions/instruction-files.js';
import type { Check, Observation } from '../common/check.js';

const RULE = /(^|[,;:—] )(never|always|do not|don't)\b|\b(must|must not)\b/i;
const PASSAGE_TERMS = 40;
/** The share of a rule's terms that a passage needs to count as that rule. It is lower for a new rewording. */
const MIN_SHARE = { added: 0.45, older: 0.75 };
const MAX_RULES = 300;
const RULES_LISTED = 5;

type TrimInput = Pick<Change, 'head' | 'diff' | 'locator'>;

interface Rule {
  text: string;
  block: Block;
  /** Where the head still states the rule, if it does. */
  foundAt: FileSentence | undefined;
}

export const lostInstruction: Check = {
  id: 'lost-instruction',
  severity: 'notice',
  summary: 'Rules that were lost in shortening a file, or moved to where compaction drops them',
  checkChange: (change) =>
    guidanceFiles(change.base.instructions)
      .filter(({ path }) => change.diff.paths.has(path))
      .flatMap((file) => lostFrom(file, change)),
};

function lostFrom(before: InstructionFile, change: TrimInput): Observation[] {
  const after = change.head.instructions.files.get(change.diff.newPath(before.path) ?? before.path);
  // A file that did not shrink was rewritten, not trimmed. A folder that was removed no longer needs its rules.
  if (after && after.document.text().length >= before.document.text().length) return [];
  if (!change.head.snapshot.tree.has(before.guidedFolder)) return [];
  const rules = removedRules(before, after, change);
  const gone = rules.filter(({ foundAt }) => !foundAt);
  const dropped = loadsAtRootStart(before) ? rules.filter((rule) => isDroppedByCompaction(rule, change)) : [];
  const path = after?.path ?? before.path;
  const listed = (some: Rule[]): string[] => some.slice(0, RULES_LISTED).map(({ text }) => code(text));
  const observations: Observation[] = [];
  if (gone.length > 0) {
    const problem = `This pull request removes ${count(gone.length, 'rule')} that no instruction file or record now states.`;
    const fix = 'Put back any that still holds, here or in a scoped rule.';
    observations.push({ kind: 'removed', path, problem, fix, details: listed(gone) });
  }
  if (dropped[0]?.foundAt) {
    const problem = `This pull request moves ${count(dropped.length, 'rule')} to ${code(dropped[0].foundAt.file.path)}, which loads on demand and is dropped at compaction.`;
    const fix = 'Keep a rule that must always hold in a file that loads at start.';
    observations.push({ kind: 'compaction', path, problem, fix, details: listed(dropped) });
  }
  return observations;
}

function removedRules(before: InstructionFile, after: InstructionFile | undefined, change: TrimInput): Rule[] {
  const { locator, diff } = change;
  const removed = addedLines(after?.document, before.document);
  // A rule about a file that the pull request removes is meant to go with it.
  const removedNames = diff.removed.slice(0, MAX_RULES).map(nameOf);
  return before.document
    .blocks()
    .filter((block) => block.kind === 'paragraph')
    .flatMap((block) =>
      sentencesOf(block)
        .filter(({ line, endLine }) => removed.has(line) || removed.has(endLine))
        .map(({ text }) => ({ block, text: plainText(text) })),
    )
    .filter(({ text }) => RULE.test(text) && !removedNames.some((name) => text.includes(name)))
    .slice(0, MAX_RULES)
    .map((rule) => {
      const query = queryOf(rule.text);
      const findIn = (isAdded: boolean, share: number): FileSentence | undefined =>
        locator
          .index()
          .search(query, PASSAGE_TERMS, (sentence) => sentence.isAdded === isAdded)
          .find((passage) => passage.score >= share)?.bestSentence;
      return { ...rule, foundAt: findIn(false, MIN_SHARE.older) ?? findIn(true, MIN_SHARE.added) };
    });
}

/** Whether the rule moved to a file that loads on demand. That is fine if the rule is about that file's folder. */
function isDroppedByCompaction({ text, block, foundAt }: Rule, { head }: Pick<Change, 'head'>): boolean {
  const file = foundAt?.isAdded ? head.instructions.files.get(foundAt.file.path) : undefined;
  if (!file || (file.role !== 'rule' && file.role !== 'entry') || loadsAtRootStart(file)) return false;
  const globs = file.loads.flatMap((load) => load.file.scope?.globs ?? []);
  const ruleWords = wordsOf([text, ...headingsOf(block).map((heading) => heading.title)]);
  return !wordsOf([file.guidedFolder, ...globs]).some((word) => word !== 'src' && ruleWords.includes(word));
}

function wordsOf(texts: string[]): string[] {
  return texts.flatMap((text) => text.toLowerCase().match(/[a-z]{2,}/g) ?? []);
}
