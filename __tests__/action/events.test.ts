import http from 'node:http';
import net from 'node:net';
import { expect, test } from '@jest/globals';
import { pullRequestEvent, runAction } from '../helpers/action.js';
import { saying } from '../helpers/cases.js';
import { listen, stop } from '../helpers/github/stand-in.js';
import { openPullRequest } from '../helpers/pull-request.js';
import { config, guide, MARKED, rules } from '../helpers/samples.js';

test.each([
  ...['opened', 'synchronize', 'reopened', 'edited', 'labeled', 'unlabeled', 'ready_for_review'].map((action) => [
    'pull_request',
    action,
  ]),
  ['pull_request_target', 'opened'],
])('on %s %s, the live body wins over the payload', async (eventName, action) => {
  const { github } = await openPullRequest({ body: MARKED });
  expect((await runAction(github, { eventName, payload: pullRequestEvent(github, action) })).outputs.verdict).toBe(
    'fail',
  );
});

test('live labels decide whether a waiver counts', async () => {
  const { github } = await openPullRequest({
    base: config('waivers: { label: waived }'),
    body: `${MARKED}\n\nCold-start-waive: unrecorded-decision in the handbook`,
  });
  expect((await runAction(github)).status).toBe(1);
  github.labels = ['waived'];
  expect((await runAction(github)).summary).toContain('passed with 1 waiver');
});

test('a null body is an empty one', async () => {
  const { github } = await openPullRequest({ body: null, head: { 'src/fares.js': rules(60) } });
  expect((await runAction(github)).report.findings).toMatchObject([{ check: 'rationale' }]);
});

test('a run for an outdated head leaves the newer comment', async () => {
  const { github, repository } = await openPullRequest({ head: guide(rules(300)) });
  const payload = pullRequestEvent(github);
  repository.commit(guide(''));
  await runAction(github);
  const run = await runAction(github, { payload });
  expect([run.status, github.writes]).toEqual([1, []]);
  expect(github.comments[0]!.body).toContain('passed');
});

test("others' changes to the base are not blamed on the pull request, and its tip's configuration holds", async () => {
  const { github } = await openPullRequest({
    base: guide(rules(300)),
    tip: { ...guide(''), ...config('size: { max-lines: 1000 }') },
    head: { 'src/CLAUDE.md': rules(400) },
  });
  expect((await runAction(github)).report.findings).toEqual([]);
});

test('inputs beat the file', async () => {
  const { github } = await openPullRequest({
    base: { 'ci/cs.yml': 'size: { max-lines: 1000, max-startup-tokens: 50 }' },
    head: guide(rules(20)),
  });
  const run = await runAction(github, {
    inputs: { 'config-path': 'ci/cs.yml', 'max-lines': '10', 'fail-on': 'never' },
  });
  expect([run.status, run.report.findings.map((finding: any) => finding.check)]).toEqual([
    0,
    ['file-size', 'startup-size'],
  ]);
});

test('a merge queue checks the pull request with its live body, and writes nothing', async () => {
  const { github } = await openPullRequest({ body: MARKED });
  const queued = {
    eventName: 'merge_group',
    payload: {
      merge_group: {
        head_ref: `refs/heads/gh-readonly-queue/release/pr-1-x/pr-7-${'a'.repeat(40)}`,
        head_sha: 'b'.repeat(40),
      },
    },
  };
  expect((await runAction(github, queued)).status).toBe(1);
  github.body += '\n\nCold-start-waive: unrecorded-decision in the handbook';
  expect([(await runAction(github, queued)).status, github.writes]).toEqual([0, []]);
});

test('with a read-only token the verdict is the same, and one line says why there is no comment', async () => {
  const { github } = await openPullRequest({ head: guide('@docs/none.md') });
  const run = await runAction(github, { inputs: { 'github-token': 'read-only-token' } });
  expect([run.status, run.annotations.length, github.comments, github.writes.length]).toEqual([1, 1, [], 1]);
  expect(run.summary).toContain('docs/none.md');
  expect(run.stdout.match(/read-only/g)).toHaveLength(1);
});

test('every request goes through a proxy', async () => {
  const { github } = await openPullRequest();
  const asked = new Set<string>();
  // The name resolves nowhere, so only the proxy can reach the stand-in.
  const proxy = http.createServer().on('connect', (request, client) => {
    asked.add(request.url!);
    const server = net.connect(Number(new URL(github.url).port), '127.0.0.1', () =>
      client.write('HTTP/1.1 200 OK\r\n\r\n'),
    );
    client
      .on('error', () => {})
      .pipe(server.on('error', () => {}))
      .pipe(client);
  });
  const env = {
    http_proxy: await listen(proxy),
    GITHUB_API_URL: 'http://github.invalid/api/v3',
    GITHUB_GRAPHQL_URL: 'http://github.invalid/api/graphql',
  };
  const run = await runAction(github, { env });
  stop(proxy);
  expect([run.status, github.comments.length, [...asked]]).toEqual([0, 1, ['github.invalid:80']]);
});

test.each([
  ['a wrong event', { eventName: 'push', payload: {} }, 'Run this on pull_request'],
  ['a wrong choice', { inputs: { comment: 'sometimes' } }, 'always, on-findings, never'],
  ['a wrong number', { inputs: { 'max-lines': '1,000' } }, 'whole number'],
  ['a token without contents', { inputs: { 'github-token': 'no-contents-token' } }, 'contents: read'],
  ['an unknown token', { inputs: { 'github-token': 'expired-secret' } }, '401'],
])('%s is one line with the cause', async (_name, options, cause) => {
  const { github } = await openPullRequest();
  const run = await runAction(github, options);
  expect([run.status, run.outputs.verdict, run.stderr]).toEqual([1, 'error', '']);
  expect(run.stdout.trim().split('\n')).toEqual([saying(cause)]);
  expect(run.stdout + run.summary).not.toContain('expired-secret');
});
