// Fits the regression that finds reversals, and prints how it does on repositories that it was not fitted to.
// Usage: npm run train:standing -- CLONES
import { writeFileSync } from 'node:fs';
import { unique } from '../../src/core/collections.js';
import { NO_PULL_REQUEST } from '../../src/decisions/description/pull-request.js';
import { clearlyClosest } from '../../src/decisions/search/precedent-index.js';
import { queryOf } from '../../src/decisions/search/query.js';
import { Comparison } from '../../src/decisions/standing/comparison.js';
import { LIKELY } from '../../src/decisions/standing/offline-reversals.js';
import { oddsOf, signsOf, type Signs } from '../../src/decisions/standing/signs.js';
import { modelPullRequest } from '../../src/operations/check.js';
import { descend } from './fit.js';
import { visitItems } from './standing-items.js';

const ITEMS_PATH = 'data/standing-tuning.jsonl';
const WEIGHTS_PATH = 'src/decisions/standing/weights.json';
const SETTINGS = { steps: 1_500, learningRate: 0.05, penalty: 0.3 };
const FOLDS = 5;

interface Row {
  repo: string;
  isReversal: boolean;
  /** Against the record that is clearly closest. Absent if none is, or for a reversal not the one that it reverses. */
  signs: Signs | undefined;
}

function fit(rows: Row[]): Record<string, number> {
  const names = ['bias', ...Object.keys(rows.find(({ signs }) => signs)?.signs ?? {})];
  const columns = Int32Array.from(names.keys());
  const known = rows.flatMap(({ signs, isReversal }) =>
    signs
      ? { columns, values: Float32Array.of(1, ...Object.values(signs)), target: Number(isReversal), weight: 1 }
      : [],
  );
  const weights = descend(known, names.length, SETTINGS);
  return Object.fromEntries(names.map((name, column) => [name, Number(weights[column]?.toFixed(2))]));
}

const [clones] = process.argv.slice(2);
if (clones === undefined) throw new Error('Usage: npm run train:standing -- CLONES');

const rows: Row[] = [];
await visitItems(clones, ITEMS_PATH, async (items, head) => {
  const { change } = await modelPullRequest({ base: head, head, tip: head, date: '2026-01-01' }, NO_PULL_REQUEST, {});
  const index = change.locator.precedents();
  for (const { repo, record, kind, text } of items.filter(({ kind }) => kind !== 'question')) {
    const best = clearlyClosest(
      index.rank(queryOf(text).weights).filter(({ precedent }) => index.isInForce(precedent)),
    );
    const isReversal = kind === 'reverses';
    const isKnown = best && (!isReversal || best.precedent.file.path === record);
    const comparison = isKnown && new Comparison(text, best.precedent, (term) => index.rarity(term));
    rows.push({ repo, isReversal, signs: comparison ? signsOf(comparison, best.score) : undefined });
  }
});

const repos = unique(rows.map(({ repo }) => repo)).sort();
const foldOf = ({ repo }: Row): number => repos.indexOf(repo) % FOLDS;
const byFold = Array.from({ length: FOLDS }, (_, fold) => fit(rows.filter((row) => foldOf(row) !== fold)));
for (const threshold of [LIKELY - 0.2, LIKELY - 0.1, LIKELY, LIKELY + 0.1, LIKELY + 0.2]) {
  const [named, wrong] = [true, false].map((isReversal) => {
    const all = rows.filter((row) => row.isReversal === isReversal);
    const called = all.filter((row) => row.signs && oddsOf(row.signs, byFold[foldOf(row)]) >= threshold);
    return `${called.length} of ${all.length}`;
  });
  console.log(`At log-odds of ${threshold.toFixed(1)}, it names ${named} reversals, and ${wrong} other decisions.`);
}
writeFileSync(WEIGHTS_PATH, `${JSON.stringify(fit(rows), null, 2)}\n`);
