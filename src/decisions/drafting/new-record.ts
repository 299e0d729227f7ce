import type { Config } from '../../config/schema.js';
import { maxBy } from '../../core/collections.js';
import { getOrSet } from '../../core/memo.js';
import { childOf, folderOf, isInside, nameOf } from '../../core/paths.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import { Document } from '../../core/text/document.js';
import { applyReplacements, type Replacement, type TextEdit } from '../../core/text/edits.js';
import { holdsDecision } from '../records/homes.js';
import { folderOfRecord, isTranslation, pathWithRecordName } from '../records/names.js';
import { isReachable } from '../records/reach.js';
import { numberedWith, placeOf, recordsIn } from '../records/record-set.js';
import type { DecisionRecord, RecordFile } from '../records/types.js';
import { supersede } from '../replacing/supersede.js';
import type { CommitContents } from '../search/searched-files.js';
import { chooseHome, type Home } from './choose-home.js';
import { withoutImports, type Draft } from './draft.js';
import { Room } from './entry-line.js';
import { fileNameFor, isCounted, newestFirst, numbering } from './file-name.js';
import { indexEntriesFor } from './index-entry.js';
import { entryNumber, logEntryFor } from './log-entry.js';
import { pointerEdits } from './pointer.js';
import { fileTextFor } from './record-file.js';

/** Another open pull request, whose new records take numbers too. */
export interface OtherPullRequest {
  number: number;
  addedPaths: string[];
}

/** What decides where a new record goes, and what it is called. */
export interface DraftingInput {
  head: CommitContents;
  /** The base branch as it is now. A new record must not reuse a name or number from there either. */
  tip: Snapshot;
  diff: TreeDiff;
  config: Config;
  date: string;
  /** Asks GitHub when it is first called. */
  otherPullRequests?: () => Promise<OtherPullRequest[]>;
}

export interface Proposal {
  /** The edit that would record a decision. */
  proposal: TextEdit;
  /** The edits that go with it: the line that leads to a first record, the index, and what it supersedes. */
  alongside: TextEdit[];
  /** The one among those that adds the line that leads to a first record. */
  pointer?: TextEdit;
  /** Why a record that it supersedes cannot be marked so. */
  obstacle?: string;
}

type Drafter = (draft: Draft) => TextEdit;

/** The sections of a new record are those of the newest few, since not every record has them all. */
const EXAMPLES = 5;

/** Drafts one record after another, in the repository's own folder, format and numbering. */
export class RecordDrafter {
  private readonly drafters = new Map<string, Promise<Drafter>>();
  private readonly retired = new Set<string>();

  constructor(
    private readonly input: DraftingInput,
    private readonly room = new Room(input.config),
  ) {}

  /** `replaced` holds the records that it supersedes. */
  async propose(draft: Draft, replaced: DecisionRecord[] = []): Promise<Proposal> {
    const { head, diff, config } = this.input;
    const home = chooseHome(draft.statement, replaced[0]?.path, { head, changedPaths: [...diff.paths], config });
    const isFirst =
      !this.drafters.has(home.path) &&
      !head.records.files.some((file) => isInside(file.path, home.path) && holdsDecision(file, head.records));
    const proposal = (await getOrSet(this.drafters, home.path, () => this.drafterFor(home)))(draft);
    const needsPointer = isFirst && !(await isReachable(home.path, head, config));
    const pointers = needsPointer ? await pointerEdits(home.path, head, this.room) : [];
    const [pointer] = pointers;
    const record = recordWrittenBy(proposal, home.log);
    if (!record) return { proposal, alongside: pointers, pointer };

    // Of two decisions that supersede one record, the first becomes its successor.
    const olds = replaced.filter((old) => !this.retired.has(placeOf(old)));
    for (const old of olds) this.retired.add(placeOf(old));
    const { edits, backLink, obstacle } = await supersede(olds, record, head);
    const alongside = [...edits, ...(await indexEntriesFor(record, replaced[0], head)), ...pointers];
    return { proposal: backLink ? amended(proposal, backLink) : proposal, alongside, pointer, obstacle };
  }

  private async drafterFor({ path, log }: Home): Promise<Drafter> {
    const [first, ...others] = log ? recordsIn(log) : [];
    return log && first ? logDrafter(log, [first, ...others]) : fileDrafter(path, this.input);
  }
}

/** The new record, as it will be read once it is written. */
function recordWrittenBy(proposal: TextEdit, log: RecordFile | undefined): DecisionRecord | undefined {
  const { path } = proposal;
  if (proposal.kind === 'create')
    return recordsIn({ path, format: 'single', document: new Document(Buffer.from(proposal.text)) })[0];
  const document = new Document(Buffer.from(applyReplacements(log?.document.text() ?? '', [proposal])));
  return log && recordsIn({ ...log, document }).find(({ line }) => line >= proposal.start.line);
}

/** `edit` has its positions in the file as it is after `proposal`, and lies within the new text. */
function amended(proposal: TextEdit, edit: Replacement): TextEdit {
  const above = proposal.kind === 'create' ? 0 : proposal.start.line - 1;
  const [start, end] = [edit.start, edit.end].map(({ line, column }) => ({ line: line - above, column }));
  return start && end ? { ...proposal, text: applyReplacements(proposal.text, [{ ...edit, start, end }]) } : proposal;
}

function logDrafter({ format }: RecordFile, entries: [DecisionRecord, ...DecisionRecord[]]): Drafter {
  let number = entryNumber(maxBy(entries, entryNumber) ?? entries[0]);
  return (draft) => logEntryFor(format === 'section' ? withoutImports(draft) : draft, entries, (number += 1));
}

/** Drafts each record as a new file in `folder`, modelled on the newest one there, under a name that no tree has. */
async function fileDrafter(folder: string, { head, tip, date, otherPullRequests }: DraftingInput): Promise<Drafter> {
  const nameIn = ({ path }: RecordFile): string => nameOf(pathWithRecordName(path));
  const siblings = head.records.files.filter(
    ({ format, path }) => format === 'single' && folderOfRecord(path) === folder && !isTranslation(path),
  );
  const examples = newestFirst(siblings, nameIn, date);
  const [newest] = examples;
  const models = examples.slice(0, EXAMPLES).flatMap(recordsIn);
  // A record may have a folder of its own, as in `0007-carts/README.md`.
  const page = newest && pathWithRecordName(newest.path) !== newest.path ? nameOf(newest.path) : undefined;
  const example = newest && nameIn(newest) + (page === undefined ? '' : '.md');

  const taken = new Set([head.snapshot, tip].flatMap(({ tree }) => numberedWith(folder, tree)));
  const others = example !== undefined && isCounted(example) ? await otherPullRequests?.() : [];
  const reserved = (others ?? []).flatMap(({ addedPaths }) => addedPaths.map(pathWithRecordName));
  const nextNumber = numbering(
    example,
    date,
    [...taken],
    reserved.filter((path) => folderOf(path) === folder),
  );
  return (draft) => {
    const number = nextNumber();
    const pathFor = (slug: string): string => {
      const name = fileNameFor({ ...draft, slug }, example, number);
      return childOf(folder, page === undefined ? name : name.replace(/\.md$/, ''));
    };
    let path = pathFor(draft.slug);
    for (let copy = 2; taken.has(path); copy += 1) path = pathFor(`${draft.slug}-${copy}`);
    taken.add(path);
    return {
      kind: 'create',
      path: page === undefined ? path : childOf(path, page),
      text: fileTextFor(draft, models, number),
    };
  };
}
