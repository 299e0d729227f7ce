// Finds unmarked decisions offline: two trained models score the sentences, and the likeliest are reported.
import { lazy, memo } from '../../core/memo.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import type { Description } from '../description/description.js';
import type { PullRequest } from '../description/pull-request.js';
import type { Statement } from '../description/statement.js';
import type { DecisionLocator, LocatedDecision } from '../search/locator.js';
import { candidatesOf, type Candidate } from './candidates.js';
import { diffEvidenceOf } from './diff-evidence.js';
import { loadFailure, meanScoresOf, type LoadEncoder } from './encoder.js';
import { featuresOf, type Features } from './features.js';
import { scoresOf } from './regression.js';
import { selectDecisions, statementOf, THRESHOLDS, type Thresholds } from './select.js';
import packedWeights from './weights.json' with { type: 'json' };

/** The weights are stored as one string, which loads in a fraction of the time that 10,000 keys would take. */
const weights = lazy(() => packedWeights.split('|'));

export interface InferenceInput {
  pullRequest: PullRequest;
  description: Description;
  diff: TreeDiff;
  locator: DecisionLocator;
  /** Without it, the regression answers alone. */
  loadEncoder?: LoadEncoder;
}

/** A sentence that may state an unrecorded decision, but is too doubtful to warn of. */
export type DoubtfulSentence = Pick<Statement, 'text' | 'line' | 'endLine'>;

export interface FoundDecisions {
  decisions: LocatedDecision[];
  candidates: DoubtfulSentence[];
  /** Says so if a model failed, and a simpler one answered. */
  note?: string;
}

/** The description's sentences, and the features of each. Training calls this too. */
export function describeCandidates(input: InferenceInput): { candidates: Candidate[]; features: Features[] } {
  const candidates = candidatesOf(input.description);
  if (candidates.length === 0) return { candidates, features: [] };
  const evidence = diffEvidenceOf(input.pullRequest.title, input.diff, input.locator);
  return { candidates, features: featuresOf(candidates, evidence) };
}

/** `markedTerms` holds the terms of each marked decision, so that none of those is reported again. */
export async function inferDecisions(input: InferenceInput, markedTerms: Set<string>[]): Promise<FoundDecisions> {
  const { candidates, features } = describeCandidates(input);
  const located = memo((candidate: Candidate) => input.locator.withLocation(statementOf(candidate, candidates)));
  const isRecorded = (candidate: Candidate): boolean => located(candidate).status === 'recorded';
  const { note, ...rating } = await rate(candidates, scoresOf(candidates, features, weights()), input);
  const { chosen, doubtful } = selectDecisions(candidates, { ...rating, isRecorded, markedTerms });
  return {
    decisions: chosen.map(located),
    candidates: doubtful.map(({ plain: text, line, endLine }) => ({ text, line, endLine })),
    note,
  };
}

/** Adds the encoder's view to the regression's `scores`, where there is an encoder and it loads. */
async function rate(
  candidates: Candidate[],
  scores: number[],
  { pullRequest, loadEncoder }: InferenceInput,
): Promise<{ scores: number[]; thresholds: Thresholds; note?: string }> {
  const alone = { scores, thresholds: THRESHOLDS.regression };
  if (!loadEncoder) return alone;
  try {
    return {
      scores: await meanScoresOf(candidates, scores, pullRequest.title, loadEncoder),
      thresholds: THRESHOLDS.both,
    };
  } catch (error) {
    return { ...alone, note: loadFailure(error, 'a simpler one looked for decisions, and finds fewer') };
  }
}
