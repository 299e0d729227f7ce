// Logistic regression with an L2 penalty, by full-batch Adam. It is deterministic.
import type { Candidate } from '../../src/decisions/inference/candidates.js';
import type { Features } from '../../src/decisions/inference/features.js';
import type { Label, LabelledPullRequest } from './corpus.js';

export interface Example {
  labelled: LabelledPullRequest;
  candidates: Candidate[];
  features: Features[];
}

/** Chosen by cross-validation on the training labels, grouped by repository. */
const SETTINGS = {
  steps: 120,
  learningRate: 0.05,
  penalty: 2,
  /** A feature must occur in this many repositories, so that no weight serves one project's jargon. */
  minRepositories: 4,
  durableWeight: 4,
  durableSentenceWeight: 2,
  /** Borderline labels count neither way in the score, and serve as weak positives here. */
  borderlineTarget: 0.45,
  borderlineWeight: 1.5,
};

interface Target {
  target: number;
  weight: number;
}

interface Row extends Target {
  columns: Int32Array;
  values: Float32Array;
}

/** Sentences labelled singly were picked for high scores. This feature absorbs that bias, and is then dropped. */
const PRESELECTED = 'preselected';

/** Hard wrapping makes neighbours share a line, so most of a sentence must lie inside a label. */
function covers({ lines }: Label, { line, endLine }: Candidate): boolean {
  return lines.some(
    ([first, last]) => (Math.min(last, endLine) - Math.max(first, line) + 1) / (endLine - line + 1) > 0.5,
  );
}

function targetOf(grade: Label['grade'] | 'none' | undefined, durableWeight: number): Target {
  if (grade === 'durable') return { target: 1, weight: durableWeight };
  if (grade === 'borderline') return { target: SETTINGS.borderlineTarget, weight: SETTINGS.borderlineWeight };
  return { target: 0, weight: grade === 'none' ? 1 : 0 };
}

function targetsOf({ labelled: { decisions = [], sentences }, candidates }: Example): Target[] {
  if (sentences) {
    const gradeOf = ({ line, position }: Candidate): Label['grade'] | 'none' | undefined =>
      sentences.find((label) => label[0] === line && label[1] === position)?.[2];
    return candidates.map((candidate) => targetOf(gradeOf(candidate), SETTINGS.durableSentenceWeight));
  }
  const sizes = new Map(
    decisions.map((label) => [label, candidates.filter((candidate) => covers(label, candidate)).length]),
  );
  return candidates.map((candidate) => {
    const covering = decisions.filter((label) => covers(label, candidate));
    const label = covering.find(({ grade }) => grade === 'durable') ?? covering[0];
    // A label that spans many sentences is still one decision.
    return targetOf(label?.grade ?? 'none', SETTINGS.durableWeight / Math.sqrt(label ? (sizes.get(label) ?? 1) : 1));
  });
}

function vocabularyOf(examples: Example[]): Map<string, number> {
  const repositories = new Map<string, Set<string>>();
  for (const { labelled, features } of examples) {
    for (const name of features.flatMap((values) => [...values.keys()]))
      repositories.set(name, (repositories.get(name) ?? new Set<string>()).add(labelled.repo));
  }
  const names = [...repositories].filter(([, seenIn]) => seenIn.size >= SETTINGS.minRepositories).map(([name]) => name);
  return new Map(['bias', PRESELECTED, ...names.sort()].map((name, column) => [name, column]));
}

export function fit(examples: Example[]): [feature: string, weight: number][] {
  const vocabulary = vocabularyOf(examples);
  const rows = examples.flatMap((example) =>
    targetsOf(example).flatMap((target, index): Row | [] => {
      if (target.weight === 0) return [];
      const known = [
        ['bias', 1] as const,
        [PRESELECTED, example.labelled.sentences ? 1 : 0] as const,
        ...(example.features[index] ?? []),
      ].filter(([name, value]) => value !== 0 && vocabulary.has(name));
      return {
        ...target,
        columns: Int32Array.from(known, ([name]) => vocabulary.get(name) ?? 0),
        values: Float32Array.from(known, ([, value]) => value),
      };
    }),
  );
  const weights = descend(rows, vocabulary.size);
  vocabulary.delete(PRESELECTED);
  return [...vocabulary].map(([name, column]) => [name, weights[column] ?? 0]);
}

/** Adam, with its usual constants. Column 0 is the bias: it starts low, as decisions are rare, and has no penalty. */
function descend(rows: Row[], size: number): Float64Array {
  const [weights, mean, variance] = [new Float64Array(size), new Float64Array(size), new Float64Array(size)];
  weights[0] = -4;
  for (let step = 1; step <= SETTINGS.steps; step += 1) {
    const gradient = weights.map((weight, column) => (column === 0 ? 0 : SETTINGS.penalty * weight));
    for (const { columns, values, target, weight } of rows) {
      let score = 0;
      for (let at = 0; at < columns.length; at += 1) score += (weights[columns[at] ?? 0] ?? 0) * (values[at] ?? 0);
      const error = weight * (1 / (1 + Math.exp(-score)) - target);
      for (let at = 0; at < columns.length; at += 1) {
        const column = columns[at] ?? 0;
        gradient[column] = (gradient[column] ?? 0) + error * (values[at] ?? 0);
      }
    }
    gradient.forEach((slope, column) => {
      mean[column] = 0.9 * (mean[column] ?? 0) + 0.1 * slope;
      variance[column] = 0.999 * (variance[column] ?? 0) + 0.001 * slope ** 2;
      const move = mean[column] / (1 - 0.9 ** step) / (Math.sqrt(variance[column] / (1 - 0.999 ** step)) + 1e-8);
      weights[column] = (weights[column] ?? 0) - SETTINGS.learningRate * move;
    });
  }
  return weights;
}
