// Logistic regression with an L2 penalty, by full-batch Adam. It is deterministic.
import { getOrSet } from '../../src/core/memo.js';

export interface Row {
  columns: Int32Array;
  values: Float32Array;
  target: number;
  weight: number;
}

interface Settings {
  steps: number;
  learningRate: number;
  penalty: number;
  firstBias: number;
}

/** A feature must occur in this many repositories, so that no weight serves one project's jargon. */
const MIN_REPOSITORIES = 4;

export function commonFeatures(rows: { repo: string; features: ReadonlyMap<string, number> }[]): string[] {
  const repositories = new Map<string, Set<string>>();
  for (const { repo, features } of rows) {
    for (const name of features.keys()) getOrSet(repositories, name, () => new Set<string>()).add(repo);
  }
  return [...repositories].flatMap(([name, seenIn]) => (seenIn.size >= MIN_REPOSITORIES ? name : [])).sort();
}

/** The features that have a column in `vocabulary`. */
export function inColumns(
  features: (readonly [string, number])[],
  vocabulary: ReadonlyMap<string, number>,
): Pick<Row, 'columns' | 'values'> {
  const known = features.filter(([name, value]) => value !== 0 && vocabulary.has(name));
  return {
    columns: Int32Array.from(known, ([name]) => vocabulary.get(name) ?? 0),
    values: Float32Array.from(known, ([, value]) => value),
  };
}

/** Adam, with its usual constants. Column 0 is the bias, which has no penalty. */
export function descend(
  rows: Row[],
  size: number,
  { steps, learningRate, penalty, firstBias }: Settings,
): Float64Array {
  const [weights, mean, variance] = [new Float64Array(size), new Float64Array(size), new Float64Array(size)];
  weights[0] = firstBias;
  for (let step = 1; step <= steps; step += 1) {
    const gradient = weights.map((weight, column) => (column === 0 ? 0 : penalty * weight));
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
      weights[column] = (weights[column] ?? 0) - learningRate * move;
    });
  }
  return weights;
}
