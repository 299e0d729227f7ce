import { REASON_OPENING } from '../records/draft.js';
import { shareIn } from '../text/terms.js';
import type { Candidate } from './candidates.js';
import type { Features } from './features.js';
import { isPlainlyWorded } from './plain-wording.js';
import type { Statement } from './types.js';

/** A logistic regression over sentences. `scripts/model/train.ts` fits it. */
export interface Model {
  /** The score from which a sentence is reported. */
  threshold: number;
  /** What each further decision in one body must score beyond that. Few bodies hold more than one. */
  step: number;
  weights: Record<string, number>;
}

/** Two sentences that share this much of their terms state one decision. */
const SAME_DECISION = 0.5;
const MOST_INFERRED = 20;

export function scoreOf(features: Features, weights: Model['weights']): number {
  let score = weights.bias ?? 0;
  for (const [name, value] of features) score += (weights[name] ?? 0) * value;
  return score;
}

/** The candidates to report, the likeliest first. `known` holds the terms of the decisions that are marked. */
export function selectDecisions(
  candidates: Candidate[],
  scores: number[],
  model: Omit<Model, 'weights'>,
  known: Set<string>[] = [],
): Candidate[] {
  const ranked = candidates
    .map((candidate, index) => ({ candidate, score: scores[index] ?? -Infinity, isPlain: isPlainlyWorded(candidate) }))
    .filter(({ score, isPlain }) => isPlain || score >= model.threshold)
    .sort((a, b) => Number(b.isPlain) - Number(a.isPlain) || b.score - a.score);
  const chosen: Candidate[] = [];
  for (const { candidate, score, isPlain } of ranked) {
    if (chosen.length >= MOST_INFERRED) break;
    const stated = [...known, ...chosen.map((other) => other.terms)];
    if (stated.some((terms) => isRestatement(candidate.terms, terms, isPlain))) continue;
    const isLikely =
      score >= model.threshold + model.step * stated.length && !chosen.some((other) => other.block === candidate.block);
    if (isPlain || isLikely) chosen.push(candidate);
  }
  return chosen;
}

export function isRestatement(terms: Set<string>, other: Set<string>, isPlain: boolean): boolean {
  return Math.max(shareIn(terms, other), shareIn(other, terms)) >= (isPlain ? 0.7 : SAME_DECISION);
}

export function statementOf(candidate: Candidate, all: Candidate[]): Statement {
  const next = all[all.indexOf(candidate) + 1];
  const givesReason = next?.block === candidate.block && !REASON_OPENING.test(candidate.plain);
  const { plain: text, line, endLine } = candidate;
  return { text, line, endLine, source: 'inferred', context: givesReason ? next.plain : '' };
}
