import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { checkRepository, cli, repositoryFor } from '../helpers/cli.js';
import { Repository, scratchFolder } from '../helpers/repository.js';
import { FARES, MARKED } from '../helpers/samples.js';

const recordIn = (repository: Repository, args: string[], input = '') =>
  cli(['record', '--repo', repository.root, ...args], { input });

test('a typed decision becomes a record that clears it, once', async () => {
  const repository = repositoryFor({ base: { 'doc/adr/0001-fares.md': FARES } });
  await recordIn(repository, [MARKED]);
  expect((await recordIn(repository, [MARKED])).stdout).toContain('Already recorded in doc/adr/0002');
  expect(repository.git('status', '--short')).toBe('?? doc/adr/0002-keep-bookings-in-sqlite.md');
  repository.commit();
  expect((await checkRepository(repository, { body: MARKED })).fresh).toEqual([]);
});

test('a body adds its decisions to a log, in order and with its line ends', async () => {
  const repository = repositoryFor({ base: { 'DECISIONS.md': '- 2026-01-01: Ramps are steel.\r\n' } });
  await recordIn(repository, ['--body-file', '-'], 'Decision: gates are red\n\nDecision: crew wear blue');
  expect(repository.read('DECISIONS.md')).toMatch(
    /^- 2026-01-01: Ramps are steel\.\r\n- \S+: Gates are red\.\r\n- \S+: Crew wear blue\.\r\n$/,
  );
});

test('two decisions with one name get two files, even before the first commit', async () => {
  const repository = new Repository();
  await recordIn(repository, ['gates are red, because of fog']);
  await recordIn(repository, ['gates are red, because of the law']);
  expect(fs.readdirSync(`${repository.root}/docs/decisions`)).toHaveLength(2);
});

test('--dry-run writes nothing', async () => {
  const repository = repositoryFor({});
  expect((await recordIn(repository, [MARKED, '--dry-run'])).stdout).toContain('Would create');
  expect(repository.git('status', '--short')).toBe('');
});

test('it never writes through a link out of the repository', async () => {
  const outside = scratchFolder();
  const { status } = await recordIn(repositoryFor({ head: { docs: { link: outside } } }), [MARKED]);
  expect([status, fs.readdirSync(outside)]).toEqual([2, []]);
});
