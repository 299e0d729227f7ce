import { expect, test } from '@jest/globals';
import { runAction } from '../helpers/action.js';
import { saying } from '../helpers/cases.js';
import { FAULTS } from '../helpers/github/faults.js';
import { TOKENS } from '../helpers/github/state.js';
import { openPullRequest } from '../helpers/pull-request.js';
import { guide, MARKED, PLAIN_BODY, scopedRule } from '../helpers/samples.js';

const MARKER = '<!-- cold-start:report -->';
const VISITOR = { login: 'visitor', type: 'User' } as const;

test('a failing pull request fails the job, with a comment, annotations, a summary and outputs', async () => {
  const { github } = await openPullRequest({
    body: MARKED,
    base: guide('Start at `src/timetable.js`.'),
    head: { 'src/timetable.js': null },
  });
  const run = await runAction(github);
  expect(run.status).toBe(1);
  expect(run.outputs).toMatchObject({
    verdict: 'fail',
    errors: '2',
    warnings: '0',
    waived: '0',
    'sarif-path': saying('.sarif'),
  });
  expect(run.annotations).toEqual([
    expect.stringMatching(/^::error title=[^,]*::This decision/),
    saying('file=CLAUDE.md,line=5'),
  ]);
  expect(github.comments.map((comment) => comment.body)).toEqual([`${MARKER}\n${run.summary.trimEnd()}`]);
  const stable = run.summary
    .replaceAll(github.url, 'https://github.example')
    .replaceAll(encodeURIComponent(github.url), 'github.example');
  expect(stable).toMatchSnapshot();
});

test('a passing one is a verdict and a folded checklist', async () => {
  const { github } = await openPullRequest();
  const run = await runAction(github);
  expect([run.status, run.outputs.verdict, run.annotations]).toEqual([0, 'pass', []]);
  expect(github.comments[0]!.body).toMatchSnapshot();
});

test('the new-file link is filled in, on the head branch', async () => {
  const { github } = await openPullRequest({ body: MARKED });
  const { summary, report } = await runAction(github);
  const link = new URL(/\]\((\S+\/new\/\S+)\)/.exec(summary)![1]!);
  expect([link.pathname, link.searchParams.get('filename'), link.searchParams.get('value')]).toEqual([
    '/harbour/ferry/new/topic',
    report.decisions[0].proposal.path,
    report.decisions[0].proposal.text,
  ]);
  expect(link.searchParams.get('value')).toContain(`${github.url}/harbour/ferry/pull/7`);
});

test.each(['default-token', 'app-token', 'personal-token'])(
  'with the %s, ours is found on page three among look-alikes',
  async (token) => {
    const { github } = await openPullRequest();
    const others = [
      ...Array.from({ length: 230 }, () => github.newComment(VISITOR, `${MARKER}\nForged.`)),
      github.newComment(TOKENS[token]!, `> ${MARKER}\nQuoted.`),
    ];
    github.comments = [...structuredClone(others), github.newComment(TOKENS[token]!, `${MARKER}\nOld.`)];
    await runAction(github, { inputs: { 'github-token': token } });
    expect(github.comments).toEqual([...others, expect.objectContaining({ body: saying('passed') })]);
  },
);

test('an unchanged comment is not written again', async () => {
  const { github } = await openPullRequest({ body: MARKED });
  await runAction(github);
  await runAction(github);
  expect(github.writes).toEqual([]);
});

test('a 502 on a write that went through leaves one comment', async () => {
  const { github } = await openPullRequest();
  github.faultFor = (request) => (request.startsWith('POST') ? FAULTS['a 502 after the work was done'] : undefined);
  await runAction(github);
  expect(github.comments).toHaveLength(1);
});

test.each(['always', 'on-findings', 'never'])(
  'with comment: %s, a failure does not stay once mended',
  async (comment) => {
    const { github } = await openPullRequest({ body: MARKED });
    await runAction(github);
    github.body = PLAIN_BODY;
    await runAction(github, { inputs: { comment } });
    expect(github.comments).toMatchObject([{ body: saying('✅ Cold start: passed') }]);
  },
);

test.each([
  ['on-findings', PLAIN_BODY, 0],
  ['on-findings', MARKED, 1],
  ['never', MARKED, 0],
])('with comment: %s and the body %j, there are %d comments', async (comment, body, total) => {
  const { github } = await openPullRequest({ body });
  await runAction(github, { inputs: { comment } });
  expect(github.comments).toHaveLength(total);
});

test('thousands of findings stay within every limit, errors first', async () => {
  const stale = Array.from({ length: 3000 }, (_, n) => `See \`src/part${n}.js\`.`).join('\n\n');
  const { github } = await openPullRequest({
    head: { '.claude/rules/z.md': scopedRule('src/**', stale) },
    body: MARKED,
  });
  const run = await runAction(github);
  const { body } = github.comments[0]!;
  expect(Number(run.outputs.warnings)).toBeGreaterThanOrEqual(3000);
  expect(new Set(run.report.findings.map((finding: any) => finding.id)).size).toBe(run.report.findings.length);
  expect(Buffer.byteLength(body)).toBeLessThan(65_536);
  expect(body).toMatch(/This decision is only[^]*part0\.js[^]*did not fit/);
  expect(Buffer.byteLength(run.summary)).toBeLessThan(1024 * 1024);
  expect(run.annotations.filter((line) => line.startsWith('::warning'))).toHaveLength(10);
  expect(github.reviews).toBe(1);
});
