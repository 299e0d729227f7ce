// Fits the model by which `slim` rates sections, and prints how it does on repositories that it has not seen.
// Usage: npm run train:sections -- CLONES
import { writeFileSync } from 'node:fs';
import { GitRepository } from '../../src/adapters/git/repository.js';
import { readSnapshot } from '../../src/adapters/git/snapshots.js';
import { defaultConfig } from '../../src/config/schema.js';
import { groupBy, unique } from '../../src/core/collections.js';
import { readInstructions } from '../../src/instructions/instruction-files.js';
import { chancesOf, likeliest, type Weights } from '../../src/slimming/sections/chances.js';
import { featuresOf, titleAlone, type Features } from '../../src/slimming/sections/features.js';
import { sectionsIn } from '../../src/slimming/sections/outline.js';
import { cloneOf, foldOf, readJsonLines } from './corpus.js';
import { commonFeatures, descend, inColumns } from './descend.js';

interface LabelledFile {
  repo: string;
  commit: string;
  path: string;
  sections: [line: number, need: string, topic: string][];
}

interface Example {
  repo: string;
  features: Features;
  need: string;
  topic: string;
}

const WEIGHTS_PATH = 'src/slimming/sections/weights.json';
/** Chosen by cross-validation, grouped by owner. `kept` is how many weights each label gets, which bounds the file's size. */
const SETTINGS = { need: { penalty: 1, kept: 1_500 }, topic: { penalty: 0.4, kept: 200 } };
const DESCENT = { steps: 120, learningRate: 0.2, firstBias: -2 };

async function examplesIn(clones: string): Promise<Example[]> {
  const examples: Example[] = [];
  for (const [repo, labelled] of groupBy(readJsonLines<LabelledFile>('data/sections.jsonl'), (file) => file.repo)) {
    const { files } = await GitRepository.use(cloneOf(clones, repo), async (repository) =>
      readInstructions(await readSnapshot(repository, labelled[0].commit), defaultConfig()),
    );
    for (const { path, sections } of labelled) {
      const file = files.get(path);
      for (const [line, need, topic] of sections) {
        const section = file && sectionsIn(file.document).find((one) => one.line === line);
        if (section) examples.push({ repo, need, topic, features: featuresOf(section, file) });
      }
    }
  }
  return examples;
}

/** Each label is fitted twice: with all features, and then with only those that weighed most. */
function fit(whole: Example[], kind: 'need' | 'topic'): Weights {
  const examples = [...whole, ...whole.map((example) => ({ ...example, features: titleAlone(example.features) }))];
  const { penalty, kept } = SETTINGS[kind];
  const fitterOver = (features: string[]): ((label: string) => [string, number][]) => {
    const names = ['bias', ...features];
    const vocabulary = new Map(names.map((name, column) => [name, column]));
    const rows = examples.map((example) => inColumns([['bias', 1], ...example.features], vocabulary));
    return (label) => {
      const marked = rows.map(({ columns, values }, at) => {
        return { columns, values, weight: 1, target: Number(examples[at]?.[kind] === label) };
      });
      const weights = descend(marked, names.length, { ...DESCENT, penalty });
      return names.map((name, column) => [name, Number(weights[column]?.toFixed(2))]);
    };
  };
  const withAll = fitterOver(commonFeatures(examples));
  return Object.fromEntries(
    unique(examples.map((example) => example[kind])).map((label) => {
      const [, ...weights] = withAll(label);
      const heaviest = weights.sort(([, a], [, b]) => Math.abs(b) - Math.abs(a)).slice(0, kept);
      return [label, Object.fromEntries(fitterOver(heaviest.map(([name]) => name))(label))];
    }),
  );
}

function printFigures(seen: Example[], unseen: Example[]): void {
  const [needs, topics] = [fit(seen, 'need'), fit(seen, 'topic')];
  const rated = unseen.map((example) => ({
    example,
    need: likeliest(chancesOf(example.features, needs)),
    topic: likeliest(chancesOf(example.features, topics)),
  }));
  type Test = (row: (typeof rated)[number]) => boolean;
  const share = (among: Test, holds: Test): string =>
    `${rated.filter(among).filter(holds).length} of ${rated.filter(among).length}`;
  const isEssential: Test = ({ example }) => example.need === 'essential';
  console.table({
    'Essential sections that it rates so': share(isEssential, ({ need }) => need === 'essential'),
    'Sections rated as reference that are essential': share(({ need }) => need === 'reference', isEssential),
    'Named topics that are right': share(
      ({ topic }) => topic !== 'own' && topic !== 'mixed',
      ({ example, topic }) => example.topic === topic,
    ),
  });
}

const [clones] = process.argv.slice(2);
if (clones === undefined) throw new Error('Usage: npm run train:sections -- CLONES');

const examples = await examplesIn(clones);
writeFileSync(WEIGHTS_PATH, JSON.stringify({ needs: fit(examples, 'need'), topics: fit(examples, 'topic') }));
printFigures(
  examples.filter((example) => foldOf(example) !== 0),
  examples.filter((example) => foldOf(example) === 0),
);
