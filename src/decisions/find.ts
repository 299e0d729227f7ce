import type { Body } from '../body/body.js';
import { LIMITS } from '../limits.js';
import type { Context } from '../model/context.js';
import { isRoutine } from '../model/pull-request.js';
import { termsOf } from '../text/terms.js';
import { lazy, memo } from '../util/memo.js';
import { candidatesOf, type Candidate } from './candidates.js';
import { evidenceOf } from './evidence.js';
import { featuresOf, type Features } from './features.js';
import { isRestatement, scoresOf, selectDecisions, statementOf } from './infer.js';
import type { Locator } from './locator.js';
import { withProposals } from './proposals.js';
import type { Decision } from './types.js';
import packedWeights from './weights.json' with { type: 'json' };

/** One string loads in a fraction of the time that 10,000 keys would take. */
const weights = lazy(() => packedWeights.split('|'));

/** A pull request's context before its decisions are known. */
export type Groundwork = Omit<Context, 'decisions' | 'notes'>;

export interface Judgement {
  /** Undefined if the judge could not tell, and then inference steps in. */
  decisions: Decision[] | undefined;
  /** What the report should say about it. */
  note?: string;
}

/** Finds the unmarked decisions of a body, and their homes. */
export type Judge = (request: { title: string; body: Body; locator: Locator }) => Promise<Judgement>;

export async function findDecisions(
  context: Groundwork,
  judge: Judge | undefined,
): Promise<Pick<Context, 'decisions' | 'notes'>> {
  const { body, pullRequest, locator } = context;
  if (!body) return { decisions: [], notes: [] };
  const marked = body.marked
    .slice(0, LIMITS.decisions)
    .map((one): Decision => ({ ...one, source: 'marked', context: '', ...locator.locate(one) }));
  const isExempt = isRoutine(pullRequest) || context.config.checks['possible-decision'] === 'off';
  const judgement = isExempt ? { decisions: [] } : await judge?.({ title: pullRequest.title, body, locator });
  const known = marked.map(({ text }) => new Set(termsOf(text)));
  const judged = judgement?.decisions?.filter(
    ({ text }) => !known.some((terms) => isRestatement(new Set(termsOf(text)), terms, true)),
  );
  return {
    decisions: withProposals([...marked, ...(judged ?? inferDecisions(context, body, known))], context),
    notes: judgement?.note === undefined ? [] : [judgement.note],
  };
}

export function describeCandidates(
  { pullRequest, changes, locator, head }: Groundwork,
  body: Body,
): { candidates: Candidate[]; features: Features[] } {
  const candidates = candidatesOf(body);
  if (candidates.length === 0) return { candidates, features: [] };
  const evidence = evidenceOf(pullRequest.title, changes, locator.sources, locator.addedUnits(), (path) =>
    head.records.byPath().has(path),
  );
  return { candidates, features: featuresOf(candidates, evidence) };
}

function inferDecisions(context: Groundwork, body: Body, known: Set<string>[]): Decision[] {
  const { candidates, features } = describeCandidates(context, body);
  const decisionOf = memo((candidate: Candidate): Decision => {
    const statement = statementOf(candidate, candidates);
    return { ...statement, ...context.locator.locate(statement) };
  });
  const isRecorded = (candidate: Candidate): boolean => decisionOf(candidate).status === 'recorded';
  return selectDecisions(candidates, { scores: scoresOf(candidates, features, weights()), isRecorded, known }).map(
    decisionOf,
  );
}
