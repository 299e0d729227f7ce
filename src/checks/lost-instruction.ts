import type { Unit } from '../decisions/homes.js';
import { queryOf } from '../decisions/query.js';
import type { Context } from '../model/context.js';
import { guidanceOf, isAlwaysLoaded, type InstructionFile } from '../model/instructions.js';
import { addedLines } from '../snapshot/changes.js';
import { headingsOf, plainText, type Block } from '../text/markdown.js';
import { code, count } from '../text/phrases.js';
import { sentencesOf } from '../text/sentences.js';
import { nameOf } from '../util/paths.js';
import type { Check, Observation } from './types.js';

const RULE = /(^|[,;:—] )(never|always|do not|don't)\b|\b(must|must not)\b/i;
const PASSAGE_TERMS = 40;
/** A reworded rule keeps about this much of its terms in the new text. Older text must hold more to be the same rule. */
const SHARE = { added: 0.45, older: 0.75 };
const MOST_RULES = 300;
const RULES_LISTED = 5;

interface Rule {
  text: string;
  block: Block;
  now: Unit | undefined;
}

export const lostInstruction: Check = {
  id: 'lost-instruction',
  item: 'upkeep',
  severity: 'notice',
  summary: 'Rules that a trim removed, or moved to where compaction drops them',
  review: (context) =>
    guidanceOf(context.base.instructions)
      .filter(({ path }) => context.changes.paths.has(path))
      .flatMap((file) => lostFrom(file, context)),
};

function lostFrom(before: InstructionFile, context: Context): Observation[] {
  const after = context.head.instructions.files.get(context.changes.newName(before.path) ?? before.path);
  // Text that grows was rewritten, not trimmed, and a folder that goes takes its rules with it.
  if (
    (after && after.document.text().length >= before.document.text().length) ||
    !context.head.snapshot.tree.has(before.home)
  )
    return [];
  const rules = removedRules(before, after, context);
  const gone = rules.filter(({ now }) => !now);
  const dropped = isAlwaysLoaded(before) ? rules.filter((rule) => isDroppedByCompaction(rule, context)) : [];
  const observe = (kind: string, some: Rule[], message: string, fix: string): Observation[] =>
    some.length === 0
      ? []
      : [
          {
            kind,
            path: after?.path ?? before.path,
            line: null,
            message,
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
      `This pull request moves ${count(dropped.length, 'rule')} to ${code(dropped[0]?.now?.source.path ?? '')}, which loads on demand and is dropped at compaction.`,
      'Keep a rule that must always hold in a file that loads at start.',
    ),
  ];
}

function removedRules(
  before: InstructionFile,
  after: InstructionFile | undefined,
  { locator, changes }: Context,
): Rule[] {
  const removed = addedLines(after?.document, before.document);
  const removedNames = changes.removed.slice(0, MOST_RULES).map(nameOf);
  return before.document
    .blocks()
    .filter((block) => block.kind === 'paragraph')
    .flatMap((block) =>
      sentencesOf(block)
        .filter(({ line, endLine }) => removed.has(line) || removed.has(endLine))
        .map(({ text }) => ({ block, text: plainText(text) })),
    )
    .filter(({ text }) => RULE.test(text) && !removedNames.some((name) => text.includes(name)))
    .slice(0, MOST_RULES)
    .map((rule) => {
      const query = queryOf(rule.text);
      const standing = (isAdded: boolean, share: number): Unit | undefined =>
        locator
          .index()
          .search(query, PASSAGE_TERMS, (unit) => unit.added === isAdded)
          .find((passage) => passage.score >= share)?.best;
      return { ...rule, now: standing(false, SHARE.older) ?? standing(true, SHARE.added) };
    });
}

/** A rule about one folder belongs with that folder, and is not missed elsewhere. */
function isDroppedByCompaction({ text, block, now }: Rule, { head }: Context): boolean {
  const file = now?.added ? head.instructions.files.get(now.source.path) : undefined;
  if (!file || (file.role !== 'rule' && file.role !== 'entry') || isAlwaysLoaded(file)) return false;
  const scopeWords =
    [file.home, ...file.loads.flatMap((load) => load.file.scope?.globs ?? [])]
      .join(' ')
      .toLowerCase()
      .match(/[a-z]{2,}/g) ?? [];
  const about = [text, ...headingsOf(block).map((heading) => heading.title)]
    .join(' ')
    .toLowerCase()
    .split(/[^a-z]+/);
  return !scopeWords.some((word) => word !== 'src' && about.includes(word));
}
