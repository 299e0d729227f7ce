// Finds unmarked decisions offline: a trained model scores each sentence, and the likeliest are reported.
import { lazy, memo } from '../../core/memo.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import type { Description } from '../description/description.js';
import type { PullRequest } from '../description/pull-request.js';
import type { DecisionLocator, LocatedDecision } from '../search/locator.js';
import { candidatesOf, type Candidate } from './candidates.js';
import { diffEvidenceOf } from './diff-evidence.js';
import { featuresOf, type Features } from './features.js';
import { scoresOf, selectDecisions, statementOf } from './select.js';
import packedWeights from './weights.json' with { type: 'json' };

/** The weights are stored as one string, which loads in a fraction of the time that 10,000 keys would take. */
const weights = lazy(() => packedWeights.split('|'));

export interface InferenceInput {
  pullRequest: PullRequest;
  description: Description;
  diff: TreeDiff;
  locator: DecisionLocator;
}

/** The description's sentences, and the features of each. Training calls this too. */
export function describeCandidates(input: InferenceInput): { candidates: Candidate[]; features: Features[] } {
  const candidates = candidatesOf(input.description);
  if (candidates.length === 0) return { candidates, features: [] };
  const evidence = diffEvidenceOf(input.pullRequest.title, input.diff, input.locator);
  return { candidates, features: featuresOf(candidates, evidence) };
}

/** `markedTerms` holds the terms of each marked decision, so that none of those is reported again. */
export function inferDecisions(input: InferenceInput, markedTerms: Set<string>[]): LocatedDecision[] {
  const { candidates, features } = describeCandidates(input);
  const located = memo((candidate: Candidate) => input.locator.withLocation(statementOf(candidate, candidates)));
  const isRecorded = (candidate: Candidate): boolean => located(candidate).status === 'recorded';
  const scores = scoresOf(candidates, features, weights());
  return selectDecisions(candidates, { scores, isRecorded, markedTerms }).map(located);
}
