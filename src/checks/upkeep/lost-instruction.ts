import type { Change } from '../../change/change.js';
import { nameOf } from '../../core/paths.js';
import { code, count } from '../../core/text/format.js';
import { addedLines } from '../../core/text/line-diff.js';
import { headingsOf, plainText, type Block } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { queryOf } from '../../decisions/search/query.js';
import type { FileSentence } from '../../decisions/search/searched-files.js';
import { guidanceFiles, isAlwaysLoaded, type InstructionFile } from '../../instructions/instruction-files.js';
import type { Check, Observation } from '../common/check.js';

const RULE = /(^|[,;:—] )(never|always|do not|don't)\b|\b(must|must not)\b/i;
const PASSAGE_TERMS = 40;
/** A reworded rule keeps about this much of its terms in the new text. Older text must hold more to be the same rule. */
const SHARE = { added: 0.45, older: 0.75 };
const MAX_RULES = 300;
const RULES_LISTED = 5;

type TrimInput = Pick<Change, 'head' | 'diff' | 'locator'>;

interface Rule {
  text: string;
  block: Block;
  now: FileSentence | undefined;
}

export const lostInstruction: Check = {
  id: 'lost-instruction',
  severity: 'notice',
  summary: 'Rules that a trim removed, or moved to where compaction drops them',
  checkChange: (change) =>
    guidanceFiles(change.base.instructions)
      .filter(({ path }) => change.diff.paths.has(path))
      .flatMap((file) => lostFrom(file, change)),
};

function lostFrom(before: InstructionFile, change: TrimInput): Observation[] {
  const after = change.head.instructions.files.get(change.diff.newPath(before.path) ?? before.path);
  // Text that grows was rewritten, not trimmed, and a folder that goes takes its rules with it.
  if (
    (after && after.document.text().length >= before.document.text().length) ||
    !change.head.snapshot.tree.has(before.guidedFolder)
  )
    return [];
  const rules = removedRules(before, after, change);
  const gone = rules.filter(({ now }) => !now);
  const dropped = isAlwaysLoaded(before) ? rules.filter((rule) => isDroppedByCompaction(rule, change)) : [];
  const observe = (kind: string, some: Rule[], problem: string, fix: string): Observation[] =>
    some.length === 0
      ? []
      : [
          {
            kind,
            path: after?.path ?? before.path,
            problem,
            fix,
            details: some.slice(0, RULES_LISTED).map(({ text }) => code(text)),
          },
        ];
  return [
    ...observe(
      'removed',
      gone,
      `This pull request removes ${count(gone.length, 'rule')} that now ${gone.length === 1 ? 'stands' : 'stand'} nowhere.`,
      'Put back any that still holds, here or in a scoped rule.',
    ),
    ...observe(
      'compaction',
      dropped,
      `This pull request moves ${count(dropped.length, 'rule')} to ${code(dropped[0]?.now?.file.path ?? '')}, which loads on demand and is dropped at compaction.`,
      'Keep a rule that must always hold in a file that loads at start.',
    ),
  ];
}

function removedRules(
  before: InstructionFile,
  after: InstructionFile | undefined,
  { locator, diff }: Pick<Change, 'locator' | 'diff'>,
): Rule[] {
  const removed = addedLines(after?.document, before.document);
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
      const standing = (isAdded: boolean, share: number): FileSentence | undefined =>
        locator
          .index()
          .search(query, PASSAGE_TERMS, (unit) => unit.isAdded === isAdded)
          .find((passage) => passage.score >= share)?.main;
      return { ...rule, now: standing(false, SHARE.older) ?? standing(true, SHARE.added) };
    });
}

/** A rule about one folder belongs with that folder, and is not missed elsewhere. */
function isDroppedByCompaction({ text, block, now }: Rule, { head }: Pick<Change, 'head'>): boolean {
  const file = now?.isAdded ? head.instructions.files.get(now.file.path) : undefined;
  if (!file || (file.role !== 'rule' && file.role !== 'entry') || isAlwaysLoaded(file)) return false;
  const scopeWords =
    [file.guidedFolder, ...file.loads.flatMap((load) => load.file.scope?.globs ?? [])]
      .join(' ')
      .toLowerCase()
      .match(/[a-z]{2,}/g) ?? [];
  const about = [text, ...headingsOf(block).map((heading) => heading.title)]
    .join(' ')
    .toLowerCase()
    .split(/[^a-z]+/);
  return !scopeWords.some((word) => word !== 'src' && about.includes(word));
}
