// Works out what a pull request decides: finds its decisions, compares them with older ones, and drafts their records.
import { withProposals } from '../decisions/drafting/proposals.js';
import { findDecisions } from '../decisions/find.js';
import type { LoadEncoder } from '../decisions/inference/encoder.js';
import type { Judge } from '../decisions/judge/judge.js';
import { shownDecision, shownPlace } from '../decisions/shared-places.js';
import { compareWithPrecedents } from '../decisions/standing/compare.js';
import type { Change } from './change.js';

export type Decided = Pick<Change, 'decisions' | 'candidates' | 'reversingRecords'>;

/** If a judge is given, it is called here, and `notes` say how that went. */
export async function modelDecided(
  change: Omit<Change, keyof Decided>,
  { judge, loadEncoder }: { judge?: Judge; loadEncoder?: LoadEncoder },
): Promise<Decided & { notes: string[] }> {
  const { pullRequest, description, base, diff, locator, config, shared } = change;
  const found = description && (await findDecisions({ ...change, description, judge, loadEncoder }));
  const asksJudge = !found?.hasJudgeFailed && config.checks['conflicting-decision'] !== 'off';
  const compared = await compareWithPrecedents(found?.decisions ?? [], {
    locator,
    baseRecords: base.records,
    diff,
    judge: asksJudge ? judge : undefined,
  });
  const shown = compared.decisions.map((decision) => shownDecision(decision, shared));
  return {
    decisions: await withProposals(shown, change, pullRequest.url),
    candidates: found?.candidates ?? [],
    reversingRecords: compared.reversingRecords.map((one) => ({ ...one, before: shownPlace(one.before, shared) })),
    notes: [...(found?.notes ?? []), compared.note].filter((note) => note !== undefined),
  };
}
