import { folderOf, relativeTo } from '../../core/paths.js';
import type { TextEdit } from '../../core/text/edits.js';
import { code } from '../../core/text/format.js';
import { REASON_OPENING } from '../description/statement.js';
import { apartFromReplaced, replacedBy } from '../replacing/replaced-records.js';
import type { LocatedDecision } from '../search/locator.js';
import type { Decision } from './decision.js';
import { draftOf, withoutImports, type Draft } from './draft.js';
import { entryFor, fileToEdit, inCopies, lastItemOf, packageEntries, Room } from './entry-line.js';
import { RecordDrafter, type DraftingInput, type Proposal } from './new-record.js';
import { packageOf } from './package-of.js';

const SHORT_RULE_CHARACTERS = 140;

/** Gives each unrecorded decision a proposal: a line in the instructions if it is short and fits, or else a record. */
export async function withProposals(
  decisions: LocatedDecision[],
  input: DraftingInput,
  url: string | undefined,
): Promise<Decision[]> {
  const room = new Room(input.config);
  const drafter = new RecordDrafter(input, room);
  const propose = async (decision: LocatedDecision): Promise<Proposal> => {
    const draft = draftOf(decision, input.date, url);
    const replaced = replacedBy(decision, input.head);
    if (replaced.length > 0) return drafter.propose(draft, replaced);
    const rule = await ruleFor(decision, draft, input, room);
    return rule ? { proposal: rule, alongside: inCopies(rule, input.head.instructions) } : drafter.propose(draft);
  };
  const proposed: Decision[] = [];
  // One after another, since each takes a number and room that the next cannot have.
  for (const decision of decisions.map((one) => apartFromReplaced(one, input.head))) {
    proposed.push(decision.status === 'recorded' ? decision : { ...decision, ...(await propose(decision)) });
  }
  return proposed;
}

/** A last list item for the instructions of the package that it is about. Undefined if it needs a record instead. */
async function ruleFor(
  { text, context, where, remark }: LocatedDecision,
  draft: Draft,
  { head, diff }: DraftingInput,
  room: Room,
): Promise<TextEdit | undefined> {
  // A decision that other prose already explains needs only a line that points there.
  const [detail] = remark === undefined ? where : [];
  const isShortRule = text.length <= SHORT_RULE_CHARACTERS && !REASON_OPENING.test(text) && context === '';
  const { statement } = withoutImports(draft);
  // In an instruction file, an `@` would act as an import.
  if ((!isShortRule && !detail) || /(^|[\s*])@/.test(statement)) return undefined;
  const folders = packageEntries(head.instructions).map(({ guidedFolder }) => guidedFolder);
  const entry = entryFor(head.instructions, packageOf(text, folders, [...diff.paths]));
  const file = entry && (await fileToEdit(entry, head.snapshot));
  if (!entry || !file) return undefined;
  const pointer =
    detail && detail.path !== file.path ? ` See ${code(relativeTo(folderOf(file.path), detail.path))}.` : '';
  const edit = lastItemOf(file, statement + pointer);
  return edit && room.take(entry, edit.text) ? edit : undefined;
}
