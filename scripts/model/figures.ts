import type { Candidate } from '../../src/decisions/inference/candidates.js';
import { scoresOf, selectDecisions, type Weights } from '../../src/decisions/inference/select.js';
import type { Label, LabelledPullRequest } from './corpus.js';
import type { Example } from './fit.js';

/** A decision that is reported, by its lines in the body. */
export interface Reported {
  line: number;
  endLine: number;
  isRecorded: boolean;
}

export interface MeasuredExample extends Example {
  recorded: Set<Candidate>;
}

const MAX_MATCH_LINES = 10;

export function reportedFor({ candidates, features, recorded }: MeasuredExample, weights: Weights): Reported[] {
  const isRecorded = (candidate: Candidate): boolean => recorded.has(candidate);
  const chosen = selectDecisions(candidates, {
    scores: scoresOf(candidates, features, weights),
    isRecorded,
    markedTerms: [],
  });
  return chosen.map((candidate) => ({
    line: candidate.line,
    endLine: candidate.endLine,
    isRecorded: isRecorded(candidate),
  }));
}

function overlaps({ line, endLine }: Reported, label: Label): boolean {
  return endLine - line < MAX_MATCH_LINES && label.lines.some(([first, last]) => line <= last && endLine >= first);
}

/** The figures of docs/figures.md. Borderline labels count neither way, and a decision reported twice is a mistake. */
export function figuresOf(results: { labelled: LabelledPullRequest; reported: Reported[] }[]): Record<string, number> {
  const total = { right: 0, reported: 0, durable: 0, flaggedRight: 0, unrecorded: 0, withWrongFlag: 0, random: 0 };
  const isUnrecorded = (label: Label | undefined): boolean => label?.home === 'missing' || label?.home === 'elsewhere';
  for (const {
    labelled: { decisions = [], stratum },
    reported,
  } of results) {
    const unmatched = new Set(decisions.filter((label) => label.grade === 'durable'));
    total.durable += unmatched.size;
    total.unrecorded += [...unmatched].filter(isUnrecorded).length;
    let hasWrongFlag = false;
    for (const decision of reported) {
      const label = [...unmatched].find((candidate) => overlaps(decision, candidate));
      if (!label && decisions.some((other) => other.grade === 'borderline' && overlaps(decision, other))) continue;
      total.reported += 1;
      if (label && unmatched.delete(label)) total.right += 1;
      if (!decision.isRecorded && isUnrecorded(label)) total.flaggedRight += 1;
      else if (!decision.isRecorded && label?.home !== 'disputed') hasWrongFlag = true;
    }
    if (stratum === 'random') total.random += 1;
    if (stratum === 'random' && hasWrongFlag) total.withWrongFlag += 1;
  }
  const share = (part: number, whole: number): number => Number((part / whole).toFixed(3));
  return {
    pullRequests: results.length,
    precision: share(total.right, total.reported),
    recall: share(total.right, total.durable),
    flagRecall: share(total.flaggedRight, total.unrecorded),
    prsWithWrongFlag: share(total.withWrongFlag, total.random),
  };
}
