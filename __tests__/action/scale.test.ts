import { expect, test } from '@jest/globals';
import { runAction } from '../helpers/action.js';
import { checkRepository } from '../helpers/cli.js';
import { openPullRequest } from '../helpers/pull-request.js';
import { config, GUIDE, guide, manifest, MARKED, record, rules } from '../helpers/samples.js';

const many = (total: number, pathOf: (n: number) => string, textOf: (n: number) => string) =>
  Object.fromEntries(Array.from({ length: total }, (_, n) => [pathOf(n), textOf(n)]));
const records = (total: number) =>
  many(
    total,
    (n) => `docs/adr/${1000 + n}-route.md`,
    (n) => record(`Route ${n}`, 'It sails daily.'),
  );

async function requestsFor(recordCount: number) {
  const { github, repository } = await openPullRequest({
    base: {
      ...records(recordCount),
      ...config('checks: { diary: off }'),
      'CLAUDE.md': { link: 'AGENTS.md' },
      'AGENTS.md': `${GUIDE}@docs/a.md\n\nRun \`npm run dev\`.\n`,
      'docs/a.md': '@b.md\n',
      'docs/b.md': 'Short names.\n',
      'web/package.json': manifest('dev'),
      '.gitignore': 'dist/\n',
    },
    head: { 'docs/b.md': 'See `src/none.js`.\n' },
    tip: { 'README.md': 'Ferry.\n' },
    body: MARKED,
  });
  await runAction(github);
  repository.commit({ 'docs/b.md': 'See `src/other.js`.\n' });
  await runAction(github);
  expect(github.writes).toHaveLength(3);
  return github.requests.length;
}

test('a run with 200 blobs, two hops and every kind of write makes at most 15 requests, and one more for each 100 blobs', async () => {
  const ordinary = await requestsFor(185);
  expect(ordinary).toBeLessThanOrEqual(15);
  expect(await requestsFor(385)).toBe(ordinary + 2);
});

test('a finding beyond 3,001 changed files is still found', async () => {
  const { github } = await openPullRequest({
    head: { ...many(3001, (n) => `assets/${n}.txt`, String), 'web/CLAUDE.md': rules(300) },
  });
  const run = await runAction(github);
  expect([run.status, run.report.findings]).toMatchObject([1, [{ path: 'web/CLAUDE.md' }]]);
  expect(github.requests.length).toBeLessThanOrEqual(15);
});

test('a file past the 300 of a comparison still gets its review comment', async () => {
  const { github } = await openPullRequest({
    head: { ...many(320, (n) => `assets/${n}.txt`, String), 'web/CLAUDE.md': rules(300) },
  });
  await runAction(github);
  expect(github.reviewComments).toMatchObject([{ path: 'web/CLAUDE.md' }]);
});

test('the Action and the command line give the same report', async () => {
  const scenario = {
    body: MARKED,
    base: { ...guide('See `src/timetable.js`.'), ...records(3) },
    head: { 'src/timetable.js': null, 'web/CLAUDE.md': rules(300), 'AGENTS.md': Buffer.from('\uFEFFText.', 'utf16le') },
  };
  const { github, repository } = await openPullRequest(scenario);
  const withoutLink = ({ findings, checklist, load }: any) => ({
    findings: findings.map((finding: any) => ({ ...finding, paste: finding.paste?.path })),
    checklist,
    load,
  });
  expect(withoutLink((await runAction(github)).report)).toEqual(
    withoutLink(await checkRepository(repository, scenario)),
  );
});
