import { type Change, type Comparison } from '../change/change.js';
import { outdatedInstruction } from '../checks/decisions/outdated-instruction.js';
import { InputError } from '../core/errors.js';
import { EditedSnapshot } from '../core/snapshot/edited-snapshot.js';
import type { Edit } from '../core/text/edits.js';
import { code, list } from '../core/text/format.js';
import { NO_PULL_REQUEST } from '../decisions/description/pull-request.js';
import { draftOf } from '../decisions/drafting/draft.js';
import { RecordDrafter } from '../decisions/drafting/new-record.js';
import { editsFor, type Decision } from '../decisions/drafting/decision.js';
import type { LoadEncoder } from '../decisions/inference/encoder.js';
import { placeOf } from '../decisions/records/record-set.js';
import type { DecisionRecord } from '../decisions/records/types.js';
import { labelOf, recordsNamed } from '../decisions/replacing/named-records.js';
import { recordAt, replacedBy } from '../decisions/replacing/replaced-records.js';
import { supersede } from '../decisions/replacing/supersede.js';
import { countsAsRecord, fileLineOf, type FileLine } from '../decisions/search/locator.js';
import { findVerbatim } from '../decisions/search/match.js';
import { queryOf } from '../decisions/search/query.js';
import { shownPlace } from '../decisions/shared-places.js';
import { runCheck, type Finding } from '../report/findings.js';
import { modelPullRequest } from './check.js';

type DecisionToRecord = Pick<Decision, 'text' | 'context' | 'status' | 'where' | 'supersedes'>;

export type RecordSource =
  { decision: string; supersedes?: string[] } | { description: string; loadEncoder?: LoadEncoder };

export interface RecordResult {
  alreadyRecorded: { text: string; where: FileLine | undefined }[];
  /** One new record, or entry in a log, for each decision that is not recorded yet, and all that goes with it. */
  edits: Edit[];
  /** The instructions that still cite or prescribe what these decisions supersede. */
  outdated: Finding[];
}

/** Drafts records for one decision, or for all in a description. `url` is the pull request that they link to. */
export async function recordDecisions(
  comparison: Comparison,
  source: RecordSource,
  url?: string,
): Promise<RecordResult> {
  const { description: body, loadEncoder } = 'description' in source ? source : {};
  const { change } = await modelPullRequest(comparison, { ...NO_PULL_REQUEST, body }, { loadEncoder });
  const decisions = 'decision' in source ? [givenDecision(source, change)] : change.decisions;
  const drafter = new RecordDrafter(change);
  const result: RecordResult = { alreadyRecorded: [], edits: [], outdated: [] };
  let supersedesAny = false;
  for (const decision of decisions) {
    const [where] = decision.status === 'recorded' ? decision.where : [];
    const home = where && recordAt(where, change.head.records);
    const olds = recordsToSupersede(decision, home, change);
    supersedesAny ||= olds.length > 0;
    // A rule in the instructions cannot be a record's successor.
    if (decision.status === 'recorded' && (home || olds.length === 0)) {
      result.alreadyRecorded.push({ text: decision.text, where: where && shownPlace(where, change.shared) });
      const { edits = [], backLink = [] } = home ? orThrow(await supersede(olds, home, change.head)) : {};
      result.edits.push(...edits.concat(backLink));
    } else {
      result.edits.push(...editsFor(orThrow(await drafter.propose(draftOf(decision, change.date, url), olds))));
    }
  }
  return supersedesAny ? { ...result, outdated: await outdatedBy(result.edits, comparison, change) } : result;
}

/** The user asked for this decision to be written, so it counts as recorded only if a record has the same words. */
function givenDecision(
  { decision: text, supersedes = [] }: { decision: string; supersedes?: string[] },
  { locator, head, shared }: Change,
): DecisionToRecord {
  const unknown = supersedes.find((value) => recordsNamed(value, { ...head, shared }).length === 0);
  if (unknown !== undefined)
    throw new InputError(`${code(unknown)} does not name a whole record. Give its path, or an id such as ADR-0004.`);
  const copy = findVerbatim(locator.index().sentencesFor(queryOf(text)).filter(countsAsRecord), text);
  return {
    text,
    context: '',
    supersedes,
    status: copy ? 'recorded' : 'missing',
    where: copy ? [fileLineOf(copy)] : [],
  };
}

/** `home` is the record that holds the decision already, as it does when the command is run again. */
function recordsToSupersede(
  decision: DecisionToRecord,
  home: DecisionRecord | undefined,
  { head, shared }: Change,
): DecisionRecord[] {
  const refuse = (cause: string, fix: string): never => {
    throw new InputError(`${cause} ${fix}`);
  };
  for (const named of (decision.supersedes ?? []).flatMap((value) => recordsNamed(value, { ...head, shared })))
    if ('problem' in named) refuse(named.problem, '`cold-start why` finds the path of a record.');
  const olds = replacedBy(decision, head);
  for (const old of olds) {
    const successors = head.records.successorsOf(old);
    const isHome = (record: DecisionRecord): boolean => home !== undefined && placeOf(record) === placeOf(home);
    if (isHome(old)) refuse(`${labelOf(old)} holds this very decision.`, 'Name the record that it replaces.');
    if (successors.length > 0 && !successors.some(isHome))
      refuse(`${labelOf(old)} is already superseded by ${list(successors.map(labelOf))}.`, 'Supersede that instead.');
    if (successors.length === 0 && !head.records.isInForce(old) && !home)
      refuse(`${labelOf(old)} is not in force.`, 'Record the decision without superseding it.');
  }
  return olds;
}

function orThrow<Result extends { obstacle?: string }>(result: Result): Result {
  if (result.obstacle === undefined) return result;
  throw new InputError(
    `${result.obstacle} Nothing was written. Record the decision alone, and mark that record by hand.`,
  );
}

/** What `outdated-instruction` says of these edits alone. */
async function outdatedBy(edits: Edit[], { head, date }: Comparison, { config }: Change): Promise<Finding[]> {
  const unedited = new EditedSnapshot(head);
  const { snapshot } = await unedited.with((await unedited.resolve(edits)) ?? []);
  const { change } = await modelPullRequest({ base: head, tip: head, head: snapshot, date }, NO_PULL_REQUEST, {
    config,
  });
  return (await runCheck(outdatedInstruction, change, false)).filter(({ introduced }) => introduced);
}
