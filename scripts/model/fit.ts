// Fits the regression that scores a description's sentences.
import type { Weights } from '../../src/decisions/inference/regression.js';
import { commonFeatures, descend, inColumns } from './descend.js';
import type { RegressionRow } from './regression-rows.js';

/** Chosen by cross-validation on the training labels, grouped by repository. The bias starts low, as decisions are rare. */
const SETTINGS = { steps: 120, learningRate: 0.05, penalty: 2, firstBias: -4 };
/** Dropping the smallest weights keeps the file under 300 KB. */
const MAX_WEIGHTS = 10_000;

/** Each batch of single sentences was picked and labelled in its own way. A feature absorbs that, and is then dropped. */
const BATCH = 'batch:';

export function fit(labelled: RegressionRow[]): Weights {
  const batches = new Set(labelled.flatMap(({ batch }) => (batch > 0 ? `${BATCH}${batch}` : [])));
  const vocabulary = new Map(['bias', ...batches, ...commonFeatures(labelled)].map((name, column) => [name, column]));
  const rows = labelled.map(({ target, weight, batch, features }) => ({
    target,
    weight,
    ...inColumns([['bias', 1], [`${BATCH}${batch}`, 1], ...features], vocabulary),
  }));
  const weights = descend(rows, vocabulary.size, SETTINGS);
  return [...vocabulary]
    .filter(([name]) => !name.startsWith(BATCH))
    .map(([name, column]) => ({ name, weight: weights[column] ?? 0 }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, MAX_WEIGHTS)
    .map(({ name, weight }) => `${name}=${Number(weight.toFixed(2))}`)
    .sort();
}
