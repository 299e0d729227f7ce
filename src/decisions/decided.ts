// Works out what a pull request decides: finds its decisions, compares them with older ones, and drafts their records.
import type { Description } from './description/description.js';
import type { PullRequest } from './description/pull-request.js';
import type { Decision } from './drafting/decision.js';
import type { DraftingInput } from './drafting/new-record.js';
import { withProposals } from './drafting/proposals.js';
import { findDecisions } from './find.js';
import type { LoadEncoder } from './inference/encoder.js';
import type { DoubtfulSentence } from './inference/infer.js';
import type { Judge } from './judge/judge.js';
import { judgeMarked } from './judge/marked.js';
import type { SharedRecords } from './records/shared.js';
import type { DecisionLocator } from './search/locator.js';
import type { CommitContents } from './search/searched-files.js';
import { shownDecision, shownPlace } from './shared-places.js';
import { compareWithPrecedents, type ReversingRecord } from './standing/compare.js';

export interface Decided {
  decisions: Decision[];
  candidates: DoubtfulSentence[];
  reversingRecords: ReversingRecord[];
}

interface DecidedInput extends DraftingInput {
  base: CommitContents;
  pullRequest: PullRequest;
  description: Description | undefined;
  locator: DecisionLocator;
  shared: SharedRecords[];
  judge: Judge | undefined;
  loadEncoder: LoadEncoder | undefined;
}

/** If a judge is given, it is called here, and `notes` say how that went. */
export async function decidedIn(input: DecidedInput): Promise<Decided & { notes: string[] }> {
  const { pullRequest, description, base, diff, locator, config, shared, judge, loadEncoder } = input;
  const found = description && (await findDecisions({ ...input, description }));
  const judgeFor = (check: string): Judge | undefined =>
    found?.hasJudgeFailed || config.checks[check] === 'off' ? undefined : judge;
  const [homesJudge, located] = [judgeFor('unrecorded-decision'), found?.decisions ?? []];
  const homed = homesJudge && (await judgeMarked(homesJudge, located, locator));
  const compared = await compareWithPrecedents(homed?.decisions ?? located, {
    locator,
    baseRecords: base.records,
    diff,
    judge: judgeFor('conflicting-decision'),
    loadEncoder,
  });
  const shown = compared.decisions.map((decision) => shownDecision(decision, shared));
  return {
    decisions: await withProposals(shown, input, pullRequest.url),
    candidates: found?.candidates ?? [],
    reversingRecords: compared.reversingRecords.map((one) => ({ ...one, before: shownPlace(one.before, shared) })),
    notes: [...(found?.notes ?? []), homed?.note, ...compared.notes].filter((note) => note !== undefined),
  };
}
