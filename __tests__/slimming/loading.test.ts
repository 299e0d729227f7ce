// The planner is large, and only a new size finding has a use for it.
import fs from 'node:fs';
import { expect, test } from 'vitest';

test('only the slim command loads the planner up front', () => {
  const importers = fs
    .readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .filter((path) => /^import (?!type )[^;]*\/slimming\//m.test(fs.readFileSync(`src/${path}`, 'utf8')));
  expect(importers.map((path) => path.replaceAll('\\', '/')).sort()).toEqual([
    'operations/slim-round.ts',
    'operations/slim.ts',
  ]);
});
