import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../helpers/cli.js';
import { Repository } from '../helpers/repository.js';
import { GUIDE } from '../helpers/samples.js';
import { facts, section, SMALL_PROJECT } from '../helpers/slim.js';

const repositoryWith = (text: string) =>
  new Repository({ ...SMALL_PROJECT, 'AGENTS.md': GUIDE + text, 'CLAUDE.md': { link: 'AGENTS.md' } });
const slim = ({ root }: Repository, ...args: string[]) => cli(['slim', '--repo', root, ...args]);
const treeOf = (repository: Repository) => (repository.git('add', '--all'), repository.git('write-tree'));

test('it says what went where, keeps a link a link, and then has nothing to do', async () => {
  const repository = repositoryWith(section('Architecture'));
  const { status, stdout } = await slim(repository, 'CLAUDE.md');
  expect(status).toBe(0);
  expect(stdout).toContain('Over or near a budget\n  AGENTS.md: This file has 51 lines, over its budget of 40.\n');
  expect(stdout).toMatch(
    /\nAGENTS\.md: 51 → 7 lines, ≈\d+ → ≈\d+ tokens\n {2}"Architecture" → docs\/agents\/architecture\.md\n {4}Reference matter; 47 lines/,
  );
  expect(stdout).toMatch(/Tokens at start\n {2}Claude Code {2}≈\d+ → ≈\d+ \(−\d+%\)\n {2}Codex /);
  expect(fs.readlinkSync(`${repository.root}/CLAUDE.md`)).toBe('AGENTS.md');
  expect(await slim(repository)).toMatchObject({
    status: 0,
    stdout: 'Nothing to move: the instructions are within budget.\n',
  });
});

test('a dry run writes nothing, and prints the same change as a patch', async () => {
  const repository = repositoryWith(section('Architecture', `::notice::ahoy\n${facts(45)}`));
  const { stdout: patch } = await slim(repository, '--dry-run');
  expect(repository.git('status', '--porcelain')).toBe('');
  execFileSync('git', ['-C', repository.root, 'apply'], { input: patch });
  const patched = treeOf(repository);
  repository.git('reset', '-q', '--hard');
  await slim(repository);
  expect(treeOf(repository)).toBe(patched);
});

test('it fails, and says what is in the way, if a file stays over', async () => {
  const { status, stdout } = await slim(repositoryWith(section('Critical rules')));
  expect(status).toBe(1);
  expect(stdout).toMatch(/Still too long\n {2}AGENTS\.md: This file has 51 lines.*\n.*`Critical rules` \(47 lines\)/);
});

test('--keep leaves a section in place', async () => {
  const repository = repositoryWith(section('Architecture', facts(22)) + section('History', facts(22, 'Quay')));
  const { stdout } = await slim(repository, '--keep', 'architecture');
  expect(stdout).toContain('"History" →');
  expect(stdout).not.toContain('"Architecture" →');
});

test('it says what a person has to check', async () => {
  const { stdout } = await slim(repositoryWith(section('Code style', `- Use grey.\n${facts(45)}`)));
  expect(stdout).toContain('Check before you commit\n  AGENTS.md: the rules in "Code style" name no one task.');
  expect((await slim(repositoryWith(section('Architecture')))).stdout).not.toContain('Check before');
});

test.each([
  ['src/timetable.js', 'No agent loads `src/timetable.js`'],
  ['../CLAUDE.md', '`../CLAUDE.md` is not a file in this repository'],
  ['--keep=Tides', 'No instruction file has a section titled `Tides`'],
  ['--keep=', 'No instruction file has a section titled'],
])('it refuses %s', async (path, message) => {
  expect(await slim(repositoryWith(''), path)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
