import { partitionPoint, sum } from '../../core/collections.js';
import { shareIn } from '../../core/text/terms.js';
import { REASON_OPENING, type Statement } from '../description/statement.js';
import { announcesDecision } from './announcements.js';
import type { Candidate } from './candidates.js';
import type { Features } from './features.js';

/** A logistic regression over sentences, which `npm run train` fits. Each item is `feature=weight`, and they are sorted. */
export type Weights = readonly string[];

const THRESHOLDS = {
  /** The score from which a sentence is taken for a decision. */
  found: -0.75,
  /** The score from which its author is told that it has no home. A wrong warning costs more than a wrong tick. */
  flagged: -0.3,
  /** What each further decision in one body must score beyond those. Few bodies hold more than one. */
  step: 0.7,
};

/** A decision tends to come with its reasons, so a sentence's score leans this far toward its best neighbour's. */
const NEIGHBOUR_SHARE = 0.2;

/** Two sentences that share this much of their terms state one decision. */
const SAME_DECISION = 0.5;
const MAX_INFERRED = 20;

export function scoresOf(candidates: Candidate[], features: Features[], weights: Weights): number[] {
  const bias = weightOf('bias', weights);
  const own = features.map((one) => bias + sum(one, ([name, value]) => weightOf(name, weights) * value));
  return own.map((score, index) => {
    const neighbours = [index - 1, index + 1].flatMap((at) =>
      candidates[at]?.block === candidates[index]?.block ? (own[at] ?? []) : [],
    );
    return score + NEIGHBOUR_SHARE * ((neighbours.length > 0 ? Math.max(...neighbours) : score - 1) - score);
  });
}

function weightOf(feature: string, weights: Weights): number {
  const key = `${feature}=`;
  const item = weights[partitionPoint(weights, (other) => other < key)];
  return item?.startsWith(key) ? Number(item.slice(key.length)) : 0;
}

export interface Selection {
  scores: number[];
  isRecorded: (candidate: Candidate) => boolean;
  /** The terms of each decision that is marked. */
  known: Set<string>[];
}

/** The candidates to report, the likeliest first. */
export function selectDecisions(candidates: Candidate[], { scores, isRecorded, known }: Selection): Candidate[] {
  const ranked = candidates
    .map((candidate, index) => ({
      candidate,
      score: scores[index] ?? -Infinity,
      isPlain: announcesDecision(candidate),
    }))
    .filter(({ score, isPlain }) => isPlain || score >= THRESHOLDS.found)
    .sort((a, b) => Number(b.isPlain) - Number(a.isPlain) || b.score - a.score);
  const chosen: Candidate[] = [];
  for (const { candidate, score, isPlain } of ranked) {
    if (chosen.length >= MAX_INFERRED) break;
    const stated = [...known, ...chosen.map((other) => other.terms)];
    if (stated.some((terms) => isRestatement(candidate.terms, terms, isPlain))) continue;
    const lead = score - THRESHOLDS.step * stated.length;
    const isLikely = (): boolean => lead >= THRESHOLDS.flagged || (lead >= THRESHOLDS.found && isRecorded(candidate));
    if (isPlain || (!chosen.some((other) => other.block === candidate.block) && isLikely())) chosen.push(candidate);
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
