// Fits the weights by which `slim` weighs a move's risks, and prints how they do on repositories that they have not seen.
// Usage: npm run train:moves -- CLONES
import { writeFileSync } from 'node:fs';
import { GitRepository } from '../../src/adapters/git/repository.js';
import { readSnapshot } from '../../src/adapters/git/snapshots.js';
import { defaultConfig } from '../../src/config/schema.js';
import { sum } from '../../src/core/collections.js';
import { readInstructions } from '../../src/instructions/instruction-files.js';
import type { Cut } from '../../src/slimming/cuts.js';
import { cutsIn } from '../../src/slimming/plan.js';
import { risksOf } from '../../src/slimming/risks.js';
import { cloneOf, foldOf, FOLDS, readJsonLines } from './corpus.js';
import { descend, inColumns } from './descend.js';

type Verdict = keyof typeof TARGETS;

interface LabelledFile {
  repo: string;
  commit: string;
  path: string;
  moves: [key: string, verdict: Verdict][];
}

interface Example {
  repo: string;
  risks: [string, number][];
  verdict: Verdict;
}

const WEIGHTS_PATH = 'src/slimming/risk-weights.json';
const TARGETS = { fine: 0, blemish: 0.1, refused: 1 };
const WORDS_IN_A_KEY = 4;
const DESCENT = { steps: 2_000, learningRate: 0.05, firstBias: -2, penalty: 1 };

/** The lines that leave, and the pointer's form. A label's key goes on with the pointer's words, which no risk looks at. */
function keyOf({ section, removed, pointer }: Cut): string {
  return [section.line, Math.min(...removed), removed.size, pointer.form === 'sample' ? [] : pointer.form]
    .flat()
    .join(' ');
}

async function examplesIn({ repo, commit, path, moves }: LabelledFile, clones: string): Promise<Example[]> {
  return GitRepository.use(cloneOf(clones, repo), async (repository) => {
    const snapshot = await readSnapshot(repository, commit);
    const file = (await readInstructions(snapshot, defaultConfig())).files.get(path);
    // Of several cuts with one key, the first repeats the most rules.
    const cuts = new Map((file ? cutsIn(file, snapshot.tree) : []).reverse().map((cut) => [keyOf(cut), cut]));
    return moves.flatMap(([key, verdict]) => {
      const cut = cuts.get(key.split(' ', WORDS_IN_A_KEY).join(' '));
      return cut ? { repo, verdict, risks: [['bias', 1], ...Object.entries(risksOf(cut))] } : [];
    });
  });
}

function fit(examples: Example[]): Record<string, number> {
  const names = examples[0]?.risks.map(([name]) => name) ?? [];
  const vocabulary = new Map(names.map((name, column) => [name, column]));
  const rows = examples.map(({ risks, verdict }) => ({
    ...inColumns(risks, vocabulary),
    target: TARGETS[verdict],
    weight: 1,
  }));
  const weights = descend(rows, names.length, DESCENT);
  return Object.fromEntries(names.map((name, column) => [name, Number(weights[column]?.toFixed(2))]));
}

function printFigures(examples: Example[]): void {
  const scored = Array.from({ length: FOLDS }, (_, fold) => {
    const weights = fit(examples.filter((example) => foldOf(example) !== fold));
    return examples
      .filter((example) => foldOf(example) === fold)
      .map(({ risks, verdict }) => ({ verdict, score: sum(risks, ([name, value]) => (weights[name] ?? 0) * value) }));
  });
  const inOrder = scored.flat().sort((a, b) => a.score - b.score);
  const refusedIn = (some: typeof inOrder): string =>
    `${some.filter(({ verdict }) => verdict === 'refused').length} of ${some.length}`;
  const quarter = Math.round(inOrder.length / 4);
  console.table({
    'Refused, of all moves': refusedIn(inOrder),
    'Of the half that it rates safest': refusedIn(inOrder.slice(0, 2 * quarter)),
    'Of the quarter that it rates riskiest': refusedIn(inOrder.slice(-quarter)),
  });
}

const [clones] = process.argv.slice(2);
if (clones === undefined) throw new Error('Usage: npm run train:moves -- CLONES');

const examples: Example[] = [];
for (const file of readJsonLines<LabelledFile>('data/moves.jsonl')) examples.push(...(await examplesIn(file, clones)));
writeFileSync(WEIGHTS_PATH, `${JSON.stringify(fit(examples), null, 2)}\n`);
printFigures(examples);
