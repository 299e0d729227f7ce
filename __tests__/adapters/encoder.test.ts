import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { encoderBeside } from '../../src/adapters/encoder/index.js';
import { readEncoder } from '../../src/adapters/encoder/read.js';
import { loadEncoder } from '../helpers/encoder.js';
import { scratchFolder } from '../helpers/repository.js';
import samples from './encoder-samples.json' with { type: 'json' };
import pairs from './pair-samples.json' with { type: 'json' };

// Training writes these scores with PyTorch, before it rounds the weights to 8 bits.
test.each(samples)("the score of $sentence is the trained model's", async (sample) => {
  expect(Math.abs((await loadEncoder()).rate(sample) - sample.score)).toBeLessThan(0.1);
});

test.each(pairs)("the comparison of $decision is the trained model's", async (pair) => {
  expect(Math.abs((await loadEncoder()).compare(pair) - pair.reverses)).toBeLessThan(0.15);
});

// The tests above would also pass on the export of a run that stopped after a few steps.
test('the weights are trained: a rule scores far above a typo fix', async () => {
  const [rule, , typo] = samples.map((await loadEncoder()).rate);
  expect(rule! - typo!).toBeGreaterThan(4);
});

test('the corrections are trained: a reversal is told from a restatement and a further decision', async () => {
  const odds = pairs.slice(0, 3).map((await loadEncoder()).compare);
  expect(odds.map((one) => one > 0)).toEqual([true, false, false]);
});

test('a score does not depend on what was scored before', async () => {
  const [backwards, forwards] = [await readEncoder('model'), await readEncoder('model')];
  expect(samples.toReversed().map(backwards.rate).reverse()).toEqual(samples.map(forwards.rate));
  expect(pairs.toReversed().map(backwards.compare).reverse()).toEqual(pairs.map(forwards.compare));
});

test('what follows the part that is read changes nothing', async () => {
  const encoder = await loadEncoder();
  const scoreAt = (length: number) => {
    const text = 'gate '.repeat(length);
    return [
      encoder.rate({ sentence: text, heading: text, title: text }),
      encoder.compare({ decision: text, title: text, choice: text }),
    ];
  };
  expect(scoreAt(100_000)).toEqual(scoreAt(64));
});

test('it is found from a link to the program, and read once', async () => {
  const link = path.join(scratchFolder(), 'cold-start');
  fs.symlinkSync(path.resolve('dist/cli/index.js'), link);
  const load = encoderBeside(link, '../../model');
  expect((await load()).rate(samples[0]!)).toBe((await loadEncoder()).rate(samples[0]!));
  expect(await load()).toBe(await load());
});

test.each(['encoder', 'pairs'])('weights that are cut short are refused: %s', async (name) => {
  const folder = scratchFolder();
  fs.cpSync('model', folder, { recursive: true });
  fs.truncateSync(path.join(folder, `${name}.safetensors`), 1_000_000);
  await expect(readEncoder(folder).then(({ compare }) => compare(pairs[0]!))).rejects.toThrow('cut short');
});

test('the weights for pairs are read only for a comparison', async () => {
  const folder = scratchFolder();
  fs.cpSync('model', folder, { recursive: true, filter: (file) => !file.endsWith('pairs.safetensors') });
  const encoder = await readEncoder(folder);
  expect(encoder.rate(samples[0]!)).toBe((await loadEncoder()).rate(samples[0]!));
  expect(() => encoder.compare(pairs[0]!)).toThrow('pairs.safetensors');
});

test('the model takes at most 20 MB', () => {
  const sizes = fs.readdirSync('model').map((name) => fs.statSync(path.join('model', name)).size);
  expect(sizes.reduce((total, size) => total + size)).toBeLessThan(20_000_000);
});
