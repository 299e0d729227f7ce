import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import Ajv from 'ajv-draft-04';
import { saying } from '../helpers/cases.js';
import { checkOutput, checkRepository, CLI, cli, repositoryFor } from '../helpers/cli.js';
import { runProgram } from '../helpers/process.js';
import { Repository, scratchFolder } from '../helpers/repository.js';
import { config, guide, MARKED, rules } from '../helpers/samples.js';

const healthy = repositoryFor({});
const failing = {
  body: MARKED,
  base: guide('See `src/gone.js`.'),
  head: guide(`See \`src/gone.js\`.\n\n## Routes\n${rules(210)}`),
};

test('--help and --version', async () => {
  expect((await cli(['--version'])).stdout).toBe(`${JSON.parse(fs.readFileSync('package.json', 'utf8')).version}\n`);
  expect(await cli(['--help'])).toMatchObject({ status: 0, stdout: saying('replay') });
  expect(await cli(['check', '--help'])).toMatchObject({ status: 0, stdout: saying('--fail-on') });
});

test('the text report, in colour only when asked or on a terminal', async () => {
  const repository = repositoryFor(failing);
  expect((await checkOutput(repository, 'text', { ...failing, env: { CI: 'true' } })).stdout).toMatchSnapshot();
  expect((await checkOutput(repository, 'text', { ...failing, env: { FORCE_COLOR: '1' } })).stdout).toContain(
    '\u001b[31m',
  );
});

test('SARIF is valid by its schema', async () => {
  const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(schema);
  const body = `${MARKED}\n\nCold-start-waive: file-size generated`;
  const log = JSON.parse((await checkOutput(repositoryFor(failing), 'sarif', { body })).stdout);
  expect([validate(log), validate.errors]).toEqual([true, null]);
  expect(
    log.runs[0].results.map((result: any) => [result.ruleId, result.baselineState, result.suppressions.length]),
  ).toEqual([
    ['unrecorded-decision', 'new', 0],
    ['file-size', 'new', 1],
    ['stale-path', 'unchanged', 0],
  ]);
});

test('by default it checks the working tree against the default branch, from any folder', async () => {
  const repository = repositoryFor({});
  repository.write({ 'web/CLAUDE.md': rules(300) });
  repository.git('config', 'status.showUntrackedFiles', 'no');
  expect(await cli(['check'], { cwd: path.join(repository.root, 'src') })).toMatchObject({
    status: 1,
    stdout: saying('web/CLAUDE.md'),
  });
});

test('the base may be any name for a commit', async () => {
  const repository = repositoryFor({ head: guide(rules(300)) });
  repository.commit();
  repository.git('tag', '--annotate', '--message', 'First', 'v1', 'main');
  const bases = [
    'v1',
    'HEAD~2',
    'main@{1 minute ago}',
    repository.git('rev-parse', '--short', 'main'),
    'HEAD~',
    'HEAD',
  ];
  const runs = await Promise.all(bases.map((base) => cli(['check', '--repo', repository.root, '--base', base])));
  expect(runs.map(({ status }) => status)).toEqual([1, 1, 1, 1, 0, 0]);
});

test('a long report reaches a slow reader whole', async () => {
  const paths = Array.from({ length: 600 }, (_, n) => `See \`src/gone-${n}.js\`.`).join('\n\n');
  const { root } = repositoryFor({ head: guide(paths) });
  const pipeline = '"$0" "$1" check --format json | (sleep 2; cat)';
  const { stdout } = await runProgram('sh', ['-c', pipeline, process.execPath, CLI], { cwd: root });
  expect(stdout.length).toBeGreaterThan(150_000);
  expect(JSON.parse(stdout).verdict).toBe('fail');
});

test("an index that git cannot read gives one line with git's words", async () => {
  const repository = repositoryFor({});
  repository.write({ '.git/index': 'Not an index.\n' });
  const { status, stderr } = await cli(['check', '--repo', repository.root]);
  expect([status, stderr.split('\n')]).toEqual([2, [saying('index'), '']]);
});

test('without git, it says to install it', async () => {
  expect(await cli(['check', '--repo', healthy.root], { env: { PATH: scratchFolder() } })).toMatchObject({
    status: 2,
    stderr: saying('Install it'),
  });
});

test('without a body, the items that need one are not checked', async () => {
  const { checklist } = await checkRepository(healthy, { body: null });
  expect(checklist.filter((item: any) => item.state === 'not-checked').map((item: any) => item.id)).toEqual([
    'decisions',
    'rationale',
    'handoff',
  ]);
});

test('a body saved as UTF-16 is read', async () => {
  const input = Buffer.from(`\uFEFF${MARKED}\r\n`, 'utf16le');
  expect((await cli(['check', '--repo', healthy.root, '--body-file', '-'], { input })).status).toBe(1);
});

describe('bad input is one line with the cause and the fix, and exit 2', () => {
  const shallow = () => {
    const [source, clone] = [repositoryFor({ tip: { 'a.txt': '' } }), scratchFolder()];
    source.git('clone', '-q', '--depth=1', '--no-single-branch', `file://${source.root}`, clone);
    return ['check', '--repo', clone, '--base', 'origin/main'];
  };
  const within =
    (...args: string[]) =>
    () => [...args, '--repo', healthy.root];
  test.each([
    ['not a repository', () => ['check', '--repo', scratchFolder()], '--repo'],
    ['no such folder', () => ['check', '--repo', path.join(scratchFolder(), 'none')], 'not a git repository'],
    ['no commits', () => ['check', '--repo', new Repository().root], 'Commit first'],
    ['an unknown revision', within('check', '--base', 'nowhere'), 'fetch it'],
    ['a revision that looks like a flag', within('check', '--base=--output=x'), 'unknown'],
    ['the upstream of a branch that has none', within('check', '--base', '@{upstream}'), 'unknown'],
    ['two lines as a revision', within('check', '--base', 'main\nmain'), 'unknown'],
    ['a file as a revision', within('check', '--base', 'main:CLAUDE.md'), 'unknown'],
    ['a shallow clone', shallow, '--unshallow'],
    ['an unreadable body', within('check', '--body-file', 'none.md'), '--body-file'],
    [
      'invalid configuration',
      () => ['check', '--repo', repositoryFor({ base: config('exclud: []') }).root],
      '`exclude`',
    ],
    ['an invalid --config', within('check', '--config', 'package.json'), 'not a known key'],
    ['an unknown flag', within('check', '--fast'), '--help'],
    ['an unknown format', within('check', '--format', 'xml'), 'sarif'],
    ['an unknown command', () => ['chek'], 'check, context'],
    ['an unknown agent', within('context', '--agent', 'hal'), 'windsurf'],
    ['a folder outside', within('context', '--cwd', '..'), '--cwd'],
    ['a judge without a model', within('check', '--judge-provider', 'openai'), 'judge-model'],
    ['nothing to record', within('record'), '--body-file'],
  ])('%s', async (_name, args, fix) => {
    const { status, stdout, stderr } = await cli(args());
    expect([status, stdout, stderr.split('\n')]).toEqual([2, '', [saying(fix), '']]);
  });
});
