// What a run reads: events, inputs and large repositories, and what it does when GitHub fails.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { readEvent } from '../../src/action/event.js';
import { readInputs } from '../../src/action/inputs.js';
import { mergeGroupEvent, pullRequestEvent, runAction, type ActionRun } from '../helpers/action.js';
import { saying } from '../helpers/cases.js';
import { checkRepository } from '../helpers/cli.js';
import { failWith, FAULTS, primaryLimit, send } from '../helpers/github/faults.js';
import { listen, stop } from '../helpers/github/stand-in.js';
import { openPullRequest } from '../helpers/pull-request.js';
import { repositoryFor, scratchFolder, type Repository } from '../helpers/repository.js';
import { config, GUIDE, guide, manifest, MARKED, PLAIN_BODY, record, rules } from '../helpers/samples.js';

const healthy = repositoryFor();
const withBody = (body: string) => openPullRequest({ body }, healthy);
const useEnvironment = (env: Record<string, string>) => vi.spyOn(process, 'env', 'get').mockReturnValue(env);
const WAIVER = '\n\nCold-start-waive: unrecorded-decision in the handbook';
const inMergeQueue = (branch: string) => ({
  eventName: 'merge_group',
  payload: { merge_group: { head_ref: `refs/heads/gh-readonly-queue/${branch}`, head_sha: 'b'.repeat(40) } },
});

describe('events', () => {
  test.each([
    ...['opened', 'synchronize', 'reopened', 'edited', 'labeled', 'unlabeled', 'ready_for_review'].map((action) => [
      'pull_request',
      action,
    ]),
    ['pull_request_target', 'opened'],
  ])('on %s %s, the description is read from the API and not from the event', async (eventName, action) => {
    const { github } = await withBody(MARKED);
    const { report } = await runAction(github, { eventName, payload: pullRequestEvent(github, action) });
    expect(report.found).toEqual(['unrecorded-decision']);
  });

  test('the current labels decide whether a waiver counts', async () => {
    const { github } = await openPullRequest({ base: config('waivers: { label: waived }'), body: MARKED + WAIVER });
    expect((await runAction(github)).status).toBe(1);
    github.labels = ['waived'];
    expect((await runAction(github)).summary).toContain('passed with 1 waiver');
  });

  test('a pull request with no description has an empty one', async () => {
    const { github } = await openPullRequest({ body: null, head: { 'src/fares.js': rules(60) } });
    expect((await runAction(github)).report.found).toEqual(['rationale']);
  });

  test("a run for an outdated head gives that commit's verdict, and leaves the newer comment", async () => {
    const { github, repository } = await openPullRequest({ head: guide(rules(300)) });
    const payload = pullRequestEvent(github);
    repository.commit(guide(''));
    await runAction(github);
    const run = await runAction(github, { payload });
    expect([run.status, github.writes, run.report.notes]).toEqual([1, [], [saying('has a newer commit')]]);
    expect(github.comments[0]!.body).toContain('passed');
  });

  test("later changes to the base branch are not blamed on the pull request, and the tip's configuration holds", async () => {
    const { github } = await openPullRequest({
      base: guide(rules(300)),
      tip: { ...guide(''), ...config('size: { max-lines: 1000 }') },
      head: { 'src/CLAUDE.md': rules(400) },
    });
    expect((await runAction(github)).report.found).toEqual([]);
  });

  test('a merge queue checks the pull request with its current description, and writes nothing', async () => {
    const { github } = await withBody(MARKED);
    const queued = inMergeQueue(`release/pr-1-a/pr-7-${'a'.repeat(40)}`);
    expect((await runAction(github, queued)).outputs.verdict).toBe('fail');
    github.body += WAIVER;
    const { status, report } = await runAction(github, queued);
    expect([status, report.head, report.notes, github.writes]).toEqual([0, github.oid('topic'), [], []]);
  });

  test.each([
    [{}, 'https://api.github.com', 'https://api.github.com/graphql'],
    [{ GITHUB_API_URL: 'https://git.example/api/v3' }, 'https://git.example/api/v3', 'https://git.example/api/graphql'],
    [{ GITHUB_GRAPHQL_URL: 'https://git.example/graphql' }, 'https://api.github.com', 'https://git.example/graphql'],
  ])('with %j, the addresses are %s and %s', (env, apiUrl, graphqlUrl) => {
    const file = path.join(scratchFolder(), 'event.json');
    fs.writeFileSync(file, JSON.stringify(inMergeQueue('main/pr-123-abc').payload));
    const event = { GITHUB_EVENT_NAME: 'merge_group', GITHUB_EVENT_PATH: file, GITHUB_REPOSITORY: 'harbour/ferry' };
    useEnvironment({ ...event, ...env });
    expect(readEvent()).toEqual({ owner: 'harbour', repo: 'ferry', number: 123, apiUrl, graphqlUrl });
  });
});

describe('a merged or closed pull request', () => {
  const RE_RUN = { GITHUB_RUN_ATTEMPT: '2' };

  test.each([
    ['MERGED', 'edited'],
    ['CLOSED', 'labeled'],
  ] as const)('%s and then %s, it passes with every output and no request', async (status, action) => {
    const { github } = await withBody(MARKED);
    github.status = status;
    const run = await runAction(github, { payload: pullRequestEvent(github, action) });
    expect([run.status, run.annotations, github.requests, run.summary]).toEqual([0, [], [], saying('not checked')]);
    expect(run.outputs).toMatchObject({ verdict: 'pass', errors: '0', warnings: '0', notices: '0', waived: '0' });
    expect(run.report).toMatchObject({ findings: [], notes: [saying('merged or closed')] });
    expect(JSON.parse(fs.readFileSync(run.outputs['sarif-path'], 'utf8')).runs[0].results).toEqual([]);
  });

  test('it passes even if the judge has no key', async () => {
    const { github } = await withBody(MARKED);
    github.status = 'MERGED';
    expect((await runAction(github, { inputs: { 'judge-provider': 'anthropic' } })).status).toBe(0);
  });

  test('merged after the event, it passes even if its head is gone, and the comment is left alone', async () => {
    const { github } = await withBody(MARKED);
    github.status = 'MERGED';
    const payload = { pull_request: { number: 7, state: 'open', head: { sha: 'a'.repeat(40) } } };
    expect([(await runAction(github, { payload })).status, github.requests]).toEqual([0, ['query PullRequest']]);
  });

  test('a re-run passes while it is closed, and checks it once it is open again', async () => {
    const { github } = await withBody(MARKED);
    github.status = 'CLOSED';
    const payload = pullRequestEvent(github, 'edited');
    expect((await runAction(github, { payload, env: RE_RUN })).status).toBe(0);
    github.status = 'OPEN';
    expect((await runAction(github, { payload, env: RE_RUN })).status).toBe(1);
  });
});

describe('an invalid configuration on the base branch', () => {
  const BROKEN = config('sise: 1');
  const DELETED = { '.github/cold-start.yml': null };

  test.each([
    ['deletes', DELETED],
    ['mends', config('size: { max-lines: 1 }')],
  ])('a pull request that %s it can pass', async (_name, head) => {
    const { github } = await openPullRequest({ base: BROKEN, head });
    const run = await runAction(github);
    expect([run.status, run.report.findings]).toMatchObject([0, [{ check: 'config', severity: 'notice' }]]);
  });

  test('the defaults judge that pull request, not what it proposes', async () => {
    const head = { ...config('checks: { file-size: off }'), ...guide(rules(300)) };
    const { github } = await openPullRequest({ base: BROKEN, head });
    const run = await runAction(github);
    expect([run.status, run.report.found]).toEqual([1, ['config', 'file-size']]);
  });

  test.each([
    ['that leaves it', { base: BROKEN }],
    ['from before the file was added', { tip: BROKEN }],
    ['from before the file was broken', { base: config('exclude: [a]'), tip: BROKEN }],
  ])('a pull request %s cannot be checked', async (_name, scenario) => {
    const { github } = await openPullRequest(scenario);
    const run = await runAction(github);
    expect([run.outputs.verdict, run.annotations]).toEqual(['error', [saying('on the base branch is invalid')]]);
  });
});

describe('inputs', () => {
  const inputsFrom = (env: Record<string, string>) => {
    useEnvironment({ 'INPUT_GITHUB-TOKEN': 'token', ...env });
    return readInputs();
  };

  test('the defaults are those of action.yml, and set no budget', () => {
    expect(inputsFrom({})).toStrictEqual({
      token: 'token',
      configToken: '',
      configPath: '.github/cold-start.yml',
      comment: 'always',
      reviewComments: true,
      failOn: 'error',
      timeoutSeconds: 20,
      size: {},
      judge: { provider: '', model: '', url: '', key: '', maxTokens: '', timeoutSeconds: '' },
    });
  });

  test('values that are given replace them', () => {
    const given = {
      'INPUT_REQUEST-TIMEOUT': '5',
      'INPUT_MAX-STARTUP-TOKENS': '900',
      'INPUT_CONFIG-PATH': './ci/cs.yml',
      'INPUT_REVIEW-COMMENTS': 'True',
    };
    expect(inputsFrom(given)).toMatchObject({
      timeoutSeconds: 5,
      size: { 'max-startup-tokens': 900 },
      configPath: 'ci/cs.yml',
      reviewComments: true,
    });
  });

  test('a budget in the workflow overrides the configuration file, whose other budgets still hold', async () => {
    const { github } = await openPullRequest({
      base: { 'ci/cs.yml': 'size: { max-lines: 1000, max-startup-tokens: 50 }' },
      head: guide(rules(20)),
    });
    const inputs = { 'config-path': 'ci/cs.yml', 'max-lines': '10', 'fail-on': 'never' };
    const run = await runAction(github, { inputs });
    expect([run.status, run.report.found]).toEqual([0, ['file-size', 'startup-size']]);
  });

  test('the judge takes its settings from them, and its key is never shown', async () => {
    const key = 'judge-secret-key';
    const answers = [{ decisions: [{ line: 3, endLine: 3 }] }, { homes: [{ decision: 1, passage: '1.1' }] }];
    const requests: unknown[] = [];
    const judge = http.createServer((request, response) => {
      requests.push([request.url, request.headers['x-api-key']]);
      const content = [{ type: 'text', text: JSON.stringify(answers.shift()) }];
      send(response, 200, { content, stop_reason: 'end_turn', usage: { input_tokens: 100, output_tokens: 10 } });
    });
    const { github } = await openPullRequest({
      body: 'Tidies the kiosk.\n\nReservations stay on the device itself.',
      head: guide('- The device holds all reservations.'),
    });
    const url = await listen(judge);
    const inputs = { 'judge-provider': 'anthropic', 'judge-model': 'small', 'judge-url': url, 'judge-api-key': key };
    const run = await runAction(github, { inputs });
    stop(judge);
    expect(requests).toEqual([
      ['/v1/messages', key],
      ['/v1/messages', key],
    ]);
    expect(run.report.decisions).toMatchObject([{ source: 'judged', status: 'recorded' }]);
    expect(github.comments[0]!.body).toContain('`small`');
    expect(run.stdout + run.summary + github.comments[0]!.body).not.toContain(key);
  });
});

describe('a run that cannot check', () => {
  const NOT_ON_A_RUNNER = 'This is not a GitHub Actions run';
  const NO_PULL_REQUEST = 'event has no pull request. Run this on pull_request';
  const head = { sha: 'a'.repeat(40) };

  test.each<[string, ActionRun, string]>([
    ['no event file', { env: { GITHUB_EVENT_PATH: '' } }, NOT_ON_A_RUNNER],
    ['no owner', { env: { GITHUB_REPOSITORY: '/ferry' } }, NOT_ON_A_RUNNER],
    ['no repository', { env: { GITHUB_REPOSITORY: 'harbour' } }, NOT_ON_A_RUNNER],
    ['a wrong event', { eventName: 'push' }, `\`push\` ${NO_PULL_REQUEST}`],
    ['an event with no number', { payload: { pull_request: { head } } }, NO_PULL_REQUEST],
    ['an event with no head', { payload: { pull_request: { number: 7 } } }, NO_PULL_REQUEST],
    ['an unknown merge queue', inMergeQueue('main/batch-7'), 'main/batch-7` names no pull request'],
    [
      'a wrong choice',
      { inputs: { comment: 'sometimes' } },
      'comment cannot be `sometimes`. Use one of always, on-findings, never',
    ],
    ['a wrong number', { inputs: { 'max-lines': '1,000' } }, 'max-lines cannot be `1,000`. Use a whole number'],
    ['a path outside the repository', { inputs: { 'config-path': '../a.yml' } }, 'config-path cannot be `../a.yml`'],
    ['an empty token', { inputs: { 'github-token': '' } }, 'github-token is empty'],
    ['a token without contents', { inputs: { 'github-token': 'no-contents-token' } }, 'contents: read'],
    ['an unknown token', { inputs: { 'github-token': 'expired-secret', 'fail-on': 'never' } }, 'has expired'],
    ['a repository that the token cannot see', { env: { GITHUB_REPOSITORY: 'harbour/tug' } }, 'contents: read'],
  ])('%s fails the job, with the cause in one line', async (_name, options, cause) => {
    const { github } = await withBody(PLAIN_BODY);
    const run = await runAction(github, options);
    expect([run.status, run.outputs, run.stderr, run.waits]).toEqual([1, { verdict: 'error' }, '', []]);
    expect(run.stdout).toMatch(/^::error::Cold Start could not check this pull request\. .*\n$/);
    expect(run.summary).toMatch(/^### .* could not check\n\n/);
    expect([run.stdout, run.summary]).toEqual([saying(cause), saying(cause)]);
    expect(run.stdout + run.summary).not.toMatch(/expired-secret|a bug/);
  });

  test('a head that is gone is named, and the token is not blamed', async () => {
    const { github } = await withBody(PLAIN_BODY);
    const run = await runAction(github, { payload: { pull_request: { number: 7, head } } });
    expect([run.status, run.annotations, run.waits]).toEqual([1, [saying('The commit `aaaaaaa` is gone')], []]);
    expect(run.stdout).not.toContain('token');
  });

  test("so is a merge queue's commit that is gone", async () => {
    const { github } = await withBody(PLAIN_BODY);
    const run = await runAction(github, mergeGroupEvent('c'.repeat(40)));
    expect([run.status, run.annotations, run.waits]).toEqual([1, [saying('may be gone')], []]);
    expect(run.stdout).not.toContain('token');
  });

  test('so is a branch with no common ancestor', async () => {
    const { github, repository } = await openPullRequest();
    repository.git('checkout', '-q', '--orphan', 'fresh');
    repository.commit({}, 'Start again');
    github.headRef = 'fresh';
    const run = await runAction(github);
    expect([run.status, run.annotations, run.waits]).toEqual([1, [saying('and `main` have no common ancestor')], []]);
    expect(run.stdout).not.toContain('token');
  });

  test('a refusal for another cause than a permission is quoted, with no advice on permissions', async () => {
    const { github } = await withBody(PLAIN_BODY);
    github.fail(/./, failWith(403, 'Your address is not on the allow list.'));
    const run = await runAction(github);
    expect([run.annotations, run.stdout.includes('token')]).toEqual([[saying('not on the allow list')], false]);
  });

  test('an unexpected error is called a bug', async () => {
    const { github } = await withBody(PLAIN_BODY);
    const run = await runAction(github, { env: { GITHUB_EVENT_PATH: path.join(scratchFolder(), 'none.json') } });
    expect([run.status, run.annotations]).toEqual([1, [expect.stringMatching(/ENOENT.* a bug in Cold Start/)]]);
  });
});

describe('errors from GitHub', () => {
  // It needs every kind of request: configuration, an import, a file that GraphQL re-encodes, a comment and a review.
  const repository = repositoryFor({
    base: {
      ...config('size: { max-lines: 300 }'),
      'DECISIONS.md': Buffer.from('The café opens at six.\n', 'latin1'),
      'docs/style.md': 'Short names.\n',
    },
    head: guide('@docs/style.md\n\nSee `src/none.js`.'),
  });
  const faults = Object.values(FAULTS);
  const isPublishing = (request: string) => /^(POST|query Conversation)/.test(request);
  let requests: string[];
  let findings: unknown;

  beforeAll(async () => {
    const { github } = await openPullRequest({}, repository);
    findings = (await runAction(github)).report.findings;
    requests = github.requests;
  });

  test('the run has each kind of request', () => {
    expect(new Set(requests.map((request) => /^\w+ \/?[a-zA-Z]+(\/(trees|blobs))?/.exec(request)![0]))).toEqual(
      new Set([
        'query PullRequest',
        'GET /compare',
        'GET /git/trees',
        'query Blobs',
        'GET /git/blobs',
        'query Conversation',
        'POST /issues',
        'POST /pulls',
      ]),
    );
  });

  test.each(Object.entries(FAULTS))('%s at the first try of every request changes nothing', async (_name, fault) => {
    const { github } = await openPullRequest({}, repository);
    const untried = new Set(requests);
    github.faultFor = (request) => (untried.delete(request) ? fault : undefined);
    const { status, report } = await runAction(github);
    expect([status, report?.findings, report?.notes]).toEqual([0, findings, []]);
    expect([untried.size, github.comments.length, github.reviews]).toEqual([0, 1, 1]);
  });

  test('a read that keeps failing ends in "could not check", and nothing is written', async () => {
    const needed = requests.filter((name) => !isPublishing(name) && !name.startsWith('GET /compare'));
    for (const [index, request] of needed.entries()) {
      const { github } = await openPullRequest({}, repository);
      github.fail(request, faults[index % faults.length]!);
      const { status, outputs, annotations, waits } = await runAction(github);
      expect([request, status, outputs.verdict, waits.length, github.writes]).toEqual([request, 1, 'error', 3, []]);
      expect(annotations).toEqual([expect.stringMatching(/Reading from GitHub failed: `.*`\. Run the job again/)]);
    }
  });

  test('a write that keeps failing is noted, and leaves the verdict', async () => {
    for (const request of requests.filter(isPublishing)) {
      const { github } = await openPullRequest({}, repository);
      github.fail(request, failWith(500));
      const { status, outputs, report, waits } = await runAction(github);
      const what = request.endsWith('reviews') ? 'post review comments' : 'write the comment';
      expect([request, status, outputs.verdict, waits]).toEqual([request, 0, 'pass', [500, 2000, 5000]]);
      expect(report.notes).toEqual([saying(`Could not ${what}: \`GitHub answered 500`)]);
    }
  });

  test('request-timeout sets the time limit of each request', async () => {
    const { github } = await withBody(PLAIN_BODY);
    const timeout = vi.spyOn(AbortSignal, 'timeout').mockImplementation(() => AbortSignal.abort());
    const run = await runAction(github, { inputs: { 'request-timeout': '3' } });
    expect([run.annotations, timeout.mock.calls.flat()]).toEqual([[saying('timed out')], [3000, 3000, 3000, 3000]]);
  });

  test('a rate limit that lasts an hour is not waited out', async () => {
    const { github } = await withBody(PLAIN_BODY);
    github.faultFor = () => primaryLimit(3600);
    const run = await runAction(github);
    expect([run.annotations, run.waits, github.requests.length]).toEqual([[saying('rate limit')], [], 1]);
  });
});

describe('large repositories', () => {
  const many = (total: number, pathOf: (n: number) => string, textOf: (n: number) => string) =>
    Object.fromEntries(Array.from({ length: total }, (_, n) => [pathOf(n), textOf(n)]));
  /** Commits more files without writing each to disk, which is slow. */
  function addAssets(repository: Repository, total: number) {
    const oid = repository.git('rev-parse', 'HEAD:package-lock.json');
    const entries = Array.from({ length: total }, (_, n) => ['--cacheinfo', `100644,${oid},assets/${n}.txt`]);
    repository.git('update-index', '--add', ...entries.flat());
    repository.git('commit', '-q', '-m', 'Add assets');
  }
  const records = (total: number) =>
    many(
      total,
      (n) => `docs/adr/${1000 + n}-route.md`,
      (n) => record(`Route ${n}`, 'It sails daily.'),
    );

  test('a run with 200 files, two levels of imports and every kind of write makes at most 15 requests', async () => {
    const { github, repository } = await openPullRequest({
      base: {
        ...records(185),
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
    expect(github.requests.length).toBeLessThanOrEqual(15);
  });

  test('a finding past the 3,000 changed files that GitHub lists is still found', async () => {
    const { github, repository } = await openPullRequest({ head: { 'web/CLAUDE.md': rules(300) } });
    addAssets(repository, 3001);
    const run = await runAction(github);
    expect([run.status, run.report.findings]).toMatchObject([1, [{ path: 'web/CLAUDE.md' }]]);
    expect(github.requests.length).toBeLessThanOrEqual(15);
  });

  test('a file past the 300 of a comparison gets its review comment, and an unchanged one costs no request', async () => {
    const { github, repository } = await openPullRequest({
      base: guide('Start at `src/timetable.js`.'),
      head: { 'assets/5/CLAUDE.md': rules(300), 'src/timetable.js': null },
    });
    addAssets(repository, 420);
    const { report } = await runAction(github);
    expect(report.found).toEqual(['file-size', 'stale-path']);
    expect(github.reviewComments).toMatchObject([{ path: 'assets/5/CLAUDE.md' }]);
    expect(github.requests.filter((request) => request.endsWith('/files'))).toHaveLength(1);
  });

  test('the Action and the command line give the same report', async () => {
    const scenario = {
      body: MARKED,
      base: { ...guide('See `src/timetable.js`.'), ...records(3) },
      head: {
        'src/timetable.js': null,
        'web/CLAUDE.md': rules(300),
        'AGENTS.md': Buffer.from('\uFEFFText.', 'utf16le'),
      },
    };
    const { github, repository } = await openPullRequest(scenario);
    // Only the Action knows the pull request's address, which the text to paste names.
    const withoutLink = ({ findings, checklist, load }: any) => ({
      findings: findings.map((finding: any) => ({ ...finding, paste: finding.paste?.path })),
      checklist,
      load,
    });
    expect(withoutLink((await runAction(github)).report)).toEqual(
      withoutLink(await checkRepository(repository, scenario)),
    );
  });
});
