// Logistic regression with an L2 penalty, by full-batch Adam. It is deterministic.
import { getOrSet } from '../../src/core/memo.js';
import type { Weights } from '../../src/decisions/inference/regression.js';
import type { RegressionRow } from './regression-rows.js';
import type { Target } from './targets.js';

/** Chosen by cross-validation on the training labels, grouped by repository. */
const SETTINGS = {
  steps: 120,
  learningRate: 0.05,
  penalty: 2,
  /** A feature must occur in this many repositories, so that no weight serves one project's jargon. */
  minRepositories: 4,
};
/** Dropping the smallest weights keeps the file under 300 KB. */
const MAX_WEIGHTS = 10_000;

interface Row extends Target {
  columns: Int32Array;
  values: Float32Array;
}

/** Each batch of single sentences was picked and labelled in its own way. A feature absorbs that, and is then dropped. */
const BATCH = 'batch:';

function vocabularyOf(rows: RegressionRow[]): Map<string, number> {
  const repositories = new Map<string, Set<string>>();
  for (const { repo, features } of rows) {
    for (const name of features.keys()) getOrSet(repositories, name, () => new Set<string>()).add(repo);
  }
  const names = [...repositories].filter(([, seenIn]) => seenIn.size >= SETTINGS.minRepositories).map(([name]) => name);
  const batches = new Set(rows.flatMap(({ batch }) => (batch > 0 ? `${BATCH}${batch}` : [])));
  return new Map(['bias', ...batches, ...names.sort()].map((name, column) => [name, column]));
}

export function fit(labelled: RegressionRow[]): Weights {
  const vocabulary = vocabularyOf(labelled);
  const rows = labelled.map(({ target, weight, batch, features }) => {
    const known = [['bias', 1] as const, [`${BATCH}${batch}`, 1] as const, ...features].filter(
      ([name, value]) => value !== 0 && vocabulary.has(name),
    );
    const columns = Int32Array.from(known, ([name]) => vocabulary.get(name) ?? 0);
    return { target, weight, columns, values: Float32Array.from(known, ([, value]) => value) };
  });
  const weights = descend(rows, vocabulary.size);
  return [...vocabulary]
    .filter(([name]) => !name.startsWith(BATCH))
    .map(([name, column]) => ({ name, weight: weights[column] ?? 0 }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, MAX_WEIGHTS)
    .map(({ name, weight }) => `${name}=${Number(weight.toFixed(2))}`)
    .sort();
}

/** Adam, with its usual constants. Column 0 is the bias: it starts low, as decisions are rare, and has no penalty. */
function descend(rows: Row[], size: number): Float64Array {
  const { steps, learningRate, penalty } = SETTINGS;
  const [weights, mean, variance] = [new Float64Array(size), new Float64Array(size), new Float64Array(size)];
  weights[0] = -4;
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
