import { expect, test } from '@jest/globals';
import { check, checkOutput, checkRepository, repositoryFor } from '../helpers/cli.js';
import { config, GUIDE, guide, MARKED, prose, rules } from '../helpers/samples.js';

const STALE = guide('See `src/gone.js`.');
const TWO = `${MARKED}\n\nDecision: gates are red`;

test.each([
  ['error', 0],
  ['warning', 1],
  ['never', 0],
])('--fail-on %s gives exit %d on a warning', async (level, status) => {
  expect((await check({ head: STALE, args: ['--fail-on', level] })).status).toBe(status);
});

test('old debt fails only with --all', async () => {
  const repository = repositoryFor({ base: guide(rules(300)) });
  expect((await checkRepository(repository, { args: ['--fail-on', 'warning'] })).status).toBe(0);
  expect((await checkRepository(repository, { args: ['--all'] })).status).toBe(1);
});

test('an id outlasts moved lines and a rename', async () => {
  const repository = repositoryFor({ base: guide(rules(5)), head: guide(`${rules(5)}\nSee \`src/gone.js\`.`) });
  const [{ id }] = (await checkRepository(repository)).fresh;
  repository.commit({ 'CLAUDE.md': null, 'AGENTS.md': `Intro.\n\n${repository.read('CLAUDE.md')}` });
  expect((await checkRepository(repository)).fresh).toMatchObject([{ id, path: 'AGENTS.md' }]);
});

test('a check id waives one finding, and never two', async () => {
  const repository = repositoryFor({});
  const byCheck = await checkRepository(repository, {
    body: `${TWO}\n\nCold-start-waive: unrecorded-decision in the handbook`,
  });
  expect(byCheck.status).toBe(1);
  const lines = byCheck
    .of('unrecorded-decision')
    .map(({ id }: any) => `- **cold-start-waive:** \`${id}\` — in the handbook`);
  const byId = await checkRepository(repository, { body: `${TWO}\n\n${lines.join('\n')}` });
  expect([byId.status, byId.findings.map((finding: any) => finding.waived)]).toEqual([
    0,
    ['in the handbook', 'in the handbook'],
  ]);
});

test.each([
  ['file-size: off', guide(rules(300)), []],
  ['file-size: warning', guide(rules(300)), ['warning']],
  ['file-size: error', guide(rules(185)), ['notice']],
  ['stale-path: error', STALE, ['error']],
])('%s', async (level, head, severities) => {
  expect(
    (await check({ base: config(`checks: { ${level} }`), head })).fresh.map((finding: any) => finding.severity),
  ).toEqual(severities);
});

test('a pull request cannot change the configuration that judges it', async () => {
  expect((await check({ head: { ...guide(rules(300)), ...config('checks: { file-size: off }') } })).status).toBe(1);
});

test('one edit that trips three size checks is one thing to fix', async () => {
  const repository = repositoryFor({
    base: { 'CLAUDE.md': null, 'AGENTS.md': GUIDE },
    head: { 'AGENTS.md': GUIDE + prose(60_000) },
  });
  expect((await checkRepository(repository)).fresh).toHaveLength(3);
  expect((await checkOutput(repository, 'markdown')).stdout).toContain('1 thing to fix\n');
});

test('at most three inferred decisions are unfolded', async () => {
  const body = ['ramps are steel', 'gates open outward', 'fares round down', 'crew wear blue']
    .map((rule) => `From now on, ${rule}.`)
    .join('\n\n');
  const { stdout } = await checkOutput(repositoryFor({}), 'markdown', { body });
  expect(stdout.split('<summary>1 more finding').map((part) => part.match(/reads like a decision/g)?.length)).toEqual([
    3, 1,
  ]);
});

test('old debt gets no tick', async () => {
  expect((await check({ base: STALE })).checklist).toContainEqual(
    expect.objectContaining({ id: 'references', state: 'attention' }),
  );
});
