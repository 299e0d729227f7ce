import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { saying } from '../helpers/cases.js';
import { repositoryFor } from '../helpers/cli.js';
import { runProgram } from '../helpers/process.js';
import { Repository, scratchFolder } from '../helpers/repository.js';
import { MARKED } from '../helpers/samples.js';

const npm = (cwd: string, ...args: string[]) =>
  runProgram('npm', [...args, '--offline', '--no-audit', '--no-fund'], { cwd, env: { HOME: scratchFolder() } });

/** What a fresh clone has, as far as these tests need it: no node_modules. */
function freshClone() {
  const clone = new Repository();
  for (const name of ['package.json', 'dist', 'examples', 'cold-start.schema.json'])
    fs.cpSync(name, path.join(clone.root, name), { recursive: true });
  clone.commit();
  return clone.root;
}

test.each([
  ['npm pack', async (clone: string) => path.join(clone, (await npm(clone, 'pack')).stdout.trim())],
  ['a git URL', async (clone: string) => `git+file://${clone}`],
])('installed from %s, the command checks a pull request', async (_name, sourceOf) => {
  const folder = scratchFolder();
  fs.writeFileSync(path.join(folder, 'package.json'), '{}');
  expect(await npm(folder, 'install', await sourceOf(freshClone()))).toMatchObject({ status: 0 });
  const outcome = await runProgram(path.join(folder, 'node_modules/.bin/cold-start'), ['check', '--body-file', '-'], {
    cwd: repositoryFor({}).root,
    input: MARKED,
  });
  expect(outcome).toMatchObject({ status: 1, stdout: saying('only in the description') });
});

test('the demo needs no install, trips all three parts and then passes', async () => {
  const { status, stdout } = await npm(freshClone(), 'run', 'demo');
  expect(status).toBe(0);
  expect(stdout).toMatch(/3 things to fix[^]*file-size[^]*unrecorded-decision[^]*stale-path[^]*Cold start: passed\n/);
});
