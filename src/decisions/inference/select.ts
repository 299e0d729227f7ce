import { partitionPoint, sum } from '../../core/collections.js';
import { shareIn } from '../../core/text/terms.js';
import { REASON_OPENING, type Statement } from '../description/statement.js';
import { announcesDecision } from './announcements.js';
import type { Candidate } from './candidates.js';
import type { Features } from './features.js';

/** The weights of the logistic regression that `npm run train` fits, as sorted `feature=weight` strings. */
export type Weights = readonly string[];

const THRESHOLDS = {
  /** The least score at which a sentence is reported as a decision, if it is recorded. */
  recorded: -0.75,
  /** The same if it is not recorded. This is higher, since it leads to a warning, and a wrong one annoys the author. */
  unrecorded: -0.3,
  /** Both rise by this much with each decision already found, since few descriptions hold more than one. */
  step: 0.7,
};

/** A decision tends to come with its reasons, so a score moves this far toward the best adjacent sentence's. */
const NEIGHBOUR_SHARE = 0.2;

/** Two sentences that share this much of their terms state one decision. Explicit wording takes more to be dropped. */
const SAME_DECISION = { explicit: 0.7, scored: 0.5 };
const MAX_INFERRED = 20;

export function scoresOf(candidates: Candidate[], features: Features[], weights: Weights): number[] {
  const bias = weightOf('bias', weights);
  const scores = features.map((values) => bias + sum(values, ([name, value]) => weightOf(name, weights) * value));
  return scores.map((score, index) => {
    // A sentence that is alone in its paragraph is treated as if its neighbour scored 1 less.
    const neighbours = [index - 1, index + 1].flatMap((at) =>
      candidates[at]?.block === candidates[index]?.block ? (scores[at] ?? []) : [],
    );
    return score + NEIGHBOUR_SHARE * ((neighbours.length > 0 ? Math.max(...neighbours) : score - 1) - score);
  });
}

function weightOf(feature: string, weights: Weights): number {
  const key = `${feature}=`;
  const item = weights[partitionPoint(weights, (other) => other < key)];
  return item?.startsWith(key) ? Number(item.slice(key.length)) : 0;
}

interface Selection {
  scores: number[];
  isRecorded: (candidate: Candidate) => boolean;
  /** The terms of each marked decision. */
  markedTerms: Set<string>[];
}

/** The candidates to report: those with explicit wording, then the best-scored, at most one for each paragraph. */
export function selectDecisions(candidates: Candidate[], { scores, isRecorded, markedTerms }: Selection): Candidate[] {
  const ranked = candidates
    .map((candidate, at) => ({ candidate, score: scores[at] ?? -Infinity, isExplicit: announcesDecision(candidate) }))
    .filter(({ score, isExplicit }) => isExplicit || score >= THRESHOLDS.recorded)
    .sort((a, b) => Number(b.isExplicit) - Number(a.isExplicit) || b.score - a.score);
  const chosen: Candidate[] = [];
  for (const { candidate, score, isExplicit } of ranked) {
    if (chosen.length >= MAX_INFERRED) break;
    const stated = [...markedTerms, ...chosen.map((other) => other.terms)];
    if (stated.some((terms) => isRestatement(candidate.terms, terms, isExplicit))) continue;
    const adjusted = score - THRESHOLDS.step * stated.length;
    const isLikely = (): boolean =>
      adjusted >= THRESHOLDS.unrecorded || (adjusted >= THRESHOLDS.recorded && isRecorded(candidate));
    if (isExplicit || (!chosen.some((other) => other.block === candidate.block) && isLikely())) chosen.push(candidate);
  }
  return chosen;
}

export function isRestatement(terms: Set<string>, other: Set<string>, isExplicit: boolean): boolean {
  return Math.max(shareIn(terms, other), shareIn(other, terms)) >= SAME_DECISION[isExplicit ? 'explicit' : 'scored'];
}

export function statementOf(candidate: Candidate, all: Candidate[]): Statement {
  const next = all[all.indexOf(candidate) + 1];
  const mayGiveReason = next?.block === candidate.block && !REASON_OPENING.test(candidate.plain);
  const { plain: text, line, endLine } = candidate;
  return { text, line, endLine, source: 'inferred', context: mayGiveReason ? next.plain : '' };
}
