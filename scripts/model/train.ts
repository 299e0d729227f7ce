// Fits the decision model, writes its weights, and measures it on labels that it was not fitted to.
// Usage: npm run train -- CLONES, where CLONES holds each repository of data/ as owner+name.
import { writeFileSync } from 'node:fs';
import type { Change } from '../../src/change/change.js';
import { unique } from '../../src/core/collections.js';
import { isRoutine } from '../../src/decisions/description/pull-request.js';
import { describeCandidates } from '../../src/decisions/inference/infer.js';
import type { Weights } from '../../src/decisions/inference/select.js';
import { mapChanges, readLabels, type LabelledPullRequest } from './corpus.js';
import { figuresOf, reportedFor, type MeasuredExample } from './figures.js';
import { fit, type Example } from './fit.js';

const WEIGHTS_PATH = 'src/decisions/inference/weights.json';
/** Dropping the smallest weights keeps the file under 300 KB. */
const MAX_WEIGHTS = 10_000;
const FOLDS = 7;

function exampleOf(change: Change, labelled: LabelledPullRequest): Example {
  const { description, pullRequest } = change;
  return {
    labelled,
    ...(description && !isRoutine(pullRequest)
      ? describeCandidates({ ...change, description })
      : { candidates: [], features: [] }),
  };
}

function measuredExampleOf(change: Change, labelled: LabelledPullRequest): MeasuredExample {
  const example = exampleOf(change, labelled);
  return {
    ...example,
    recorded: new Set(
      example.candidates.filter(({ plain }) => change.locator.locate({ text: plain }).status === 'recorded'),
    ),
  };
}

function train(examples: Example[]): Weights {
  return fit(examples)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
    .slice(0, MAX_WEIGHTS)
    .map(([feature, weight]) => `${feature}=${Number(weight.toFixed(2))}`)
    .sort();
}

const [clones] = process.argv.slice(2);
if (clones === undefined) throw new Error('Usage: npm run train -- CLONES');
const training = await mapChanges([...readLabels('training'), ...readLabels('sentences')], clones, exampleOf);
const weights = train(training);
writeFileSync(WEIGHTS_PATH, `${JSON.stringify(weights.join('|'))}\n`);

const measuring = await mapChanges(readLabels('measuring'), clones, measuredExampleOf);
const resultsWith = (examples: MeasuredExample[], fitted: Weights): Parameters<typeof figuresOf>[0] =>
  examples.map((example) => ({ labelled: example.labelled, reported: reportedFor(example, fitted) }));
console.log('As shipped:', figuresOf(resultsWith(measuring, weights)));

const repositories = unique(measuring.map(({ labelled }) => labelled.repo));
const folded = Array.from({ length: FOLDS }, (_, fold) => {
  const isLeftOut = ({ labelled }: Example): boolean => repositories.indexOf(labelled.repo) % FOLDS === fold;
  return resultsWith(measuring.filter(isLeftOut), train(training.filter((example) => !isLeftOut(example))));
});
console.log('With the scored repository left out of training:', figuresOf(folded.flat()));
