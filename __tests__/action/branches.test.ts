// Which commits a run judges by: in a merge queue, in a stack, in a promotion, and when the comparison fails.
import { describe, expect, test } from 'vitest';
import { mergeGroupEvent, runAction } from '../helpers/action.js';
import { saying } from '../helpers/cases.js';
import { failWith, primaryLimit } from '../helpers/github/faults.js';
import type { State } from '../helpers/github/state.js';
import { openPullRequest } from '../helpers/pull-request.js';
import { Repository } from '../helpers/repository.js';
import { config, guide, PROJECT, record, rules } from '../helpers/samples.js';
import type { Files } from '../helpers/scenario.js';

/** Makes a branch with one commit, and leaves it checked out. */
function branch(repository: Repository, name: string, from: string, files: Files) {
  repository.git('checkout', '-q', '-b', name, from);
  return repository.commit(files, name);
}

async function open(repository: Repository, state: Partial<State>) {
  const { github } = await openPullRequest({}, repository);
  return Object.assign(github, state);
}

describe('a merge queue', () => {
  const lines = (deck: string) => Array.from({ length: 8 }, (_, n) => `- Lock ${deck} door ${n}.\n`).join('');
  const withLines = (top: string, bottom: string) => guide(`${top}\nKeep the gangway clear.\n\n${bottom}`);

  test.each<[string, Files, Files]>([
    ['file-size', withLines(lines('upper'), ''), withLines('', lines('lower'))],
    [
      'record-number',
      { 'docs/adr/0002-gates.md': record('Gates', 'Gates open inward.') },
      { 'docs/adr/0002-ramps.md': record('Ramps', 'Ramps are steel.') },
    ],
  ])('two pull requests that pass alone get %s together', async (check, ahead, head) => {
    const { github, repository } = await openPullRequest({
      base: {
        ...withLines('', ''),
        ...config('size: { max-lines: 20 }\nchecks: { record-number: error }'),
        'docs/adr/0001-fares.md': record('Fares', 'Fares are flat.'),
      },
      head,
    });
    const queued = branch(repository, 'queue', 'main', ahead);
    const [first, second] = [
      await runAction(github, mergeGroupEvent(github.oid('main'))),
      await runAction(github, mergeGroupEvent(queued)),
    ];
    expect([first.status, second.status, github.writes]).toEqual([0, 1, []]);
    expect(second.report.found).toContain(check);
  });

  test('a pull request is not blamed for those ahead of it', async () => {
    const { github, repository } = await openPullRequest();
    const run = await runAction(github, mergeGroupEvent(branch(repository, 'queue', 'main', guide(rules(300)))));
    expect([run.status, run.report.found]).toEqual([0, ['old file-size']]);
  });
});

describe('a stack', () => {
  // Each branch allows another size, so the finding shows whose configuration applied.
  const limit = (lines: number) => config(`size: { max-lines: ${lines} }`);
  const repository = new Repository({ ...PROJECT, ...limit(11) });
  branch(repository, 'release/1.x', 'main', limit(12));
  branch(repository, 'lower', 'release/1.x', limit(13));
  branch(repository, 'upper', 'lower', limit(14));
  branch(repository, 'topic', 'upper', guide(rules(40)));
  const chain = (...names: string[]) => names.slice(1).map((baseRef, n) => ({ headRef: names[n]!, baseRef }));
  const withLimit = (lines: number) => [{ check: 'file-size', message: expect.stringMatching(`\\b${lines}\\b`) }];

  test.each<[string, Partial<State>, number]>([
    ['the default branch at its bottom', { otherPullRequests: chain('upper', 'lower', 'main') }, 11],
    ['a long-lived branch at its bottom', { otherPullRequests: chain('upper', 'lower', 'release/1.x') }, 12],
    ['a base branch with no pull request', { otherPullRequests: chain('lower', 'main') }, 14],
    [
      'the default branch, though that is being merged back',
      { otherPullRequests: chain('upper', 'main', 'release/1.x') },
      11,
    ],
    [
      'a protected branch, though someone opened a pull request from it',
      { otherPullRequests: chain('upper', 'release/1.x', 'lower'), protectedBranches: ['release/1.x'] },
      12,
    ],
    [
      'a base branch whose pull request goes to another repository',
      { otherPullRequests: [{ headRef: 'upper', baseRef: 'main', isElsewhere: true }] },
      14,
    ],
    [
      'a base branch whose pull request is merged',
      { otherPullRequests: [{ headRef: 'upper', baseRef: 'main', mergeCommit: 'd'.repeat(40) }] },
      14,
    ],
    ['the base branch, if the stack is a circle', { otherPullRequests: chain('upper', 'lower', 'upper') }, 14],
  ])('the configuration is that of %s', async (_name, state, lines) => {
    const { report } = await runAction(await open(repository, { baseRef: 'upper', ...state }));
    expect([report.findings, report.notes]).toMatchObject([withLimit(lines), []]);
  });

  test('it is found even if the first query had to be sent again', async () => {
    const github = await open(repository, { baseRef: 'upper', otherPullRequests: chain('upper', 'main') });
    github.fail('query PullRequest', failWith(502), 1);
    expect((await runAction(github)).report.findings).toMatchObject(withLimit(11));
  });

  test('if it cannot be read, the base branch counts, and a note says so', async () => {
    const github = await open(repository, { baseRef: 'upper', otherPullRequests: chain('upper', 'main') });
    github.fail('query Below', failWith(403));
    const { report } = await runAction(github);
    expect([report.findings, report.notes]).toMatchObject([withLimit(14), [saying('part of a stack')]]);
  });

  test('an ordinary pull request costs no request for a stack or a promotion', async () => {
    const github = await open(repository, { baseRef: 'upper', defaultBranch: 'upper' });
    await runAction(github);
    expect(github.requests.filter((request) => /Below|Commits|branches/.test(request))).toEqual([]);
  });

  test.each([
    ['nothing', { 'src/note.js': 'export {};\n' }, ['old file-size']],
    ['a wrong path', guide(`${rules(298)}\nSee \`src/none.js\`.`), ['old file-size', 'stale-path']],
  ])("after the parent's squash, one that adds %s is not blamed for what main has", async (_name, head, found) => {
    const squashed = new Repository(PROJECT);
    const parent = branch(squashed, 'lower', 'main', guide(rules(300)));
    branch(squashed, 'topic', 'lower', head);
    squashed.advanceMain(guide(rules(300)));
    const merged = { headRef: 'lower', baseRef: 'main', mergeCommit: squashed.git('rev-parse', 'main') };
    const run = await runAction(await open(squashed, { otherPullRequests: [{ ...merged, commits: [parent] }] }));
    expect([run.status, run.report.found]).toEqual([0, found]);
  });
});

describe('a promotion', () => {
  // Each change is within the allowance for a file that is over its budget. Together they are not.
  const grown = (times: number) => guide(rules(300) + `- ${'Mind the gap. '.repeat(50)}\n`.repeat(times));
  const repository = new Repository({ ...PROJECT, ...grown(0) });
  const squashed = branch(repository, 'develop', 'main', grown(1));
  const rebased = [repository.commit(grown(2)), repository.commit(grown(3))];
  const inner = branch(repository, 'feature', 'develop', grown(4));
  repository.git('checkout', '-q', 'develop');
  repository.git('merge', '-q', '--no-ff', 'feature');
  const into = { headRef: 'feature', baseRef: 'develop' };
  const merged = [
    { ...into, mergeCommit: squashed },
    { ...into, mergeCommit: rebased[1]!, commits: rebased },
    { ...into, mergeCommit: repository.git('rev-parse', 'develop'), commits: [inner] },
  ];
  branch(repository, 'with-direct', 'develop', { 'web/CLAUDE.md': rules(300) });
  const promote = (state: Partial<State> = {}) =>
    open(repository, { headRef: 'develop', otherPullRequests: merged, ...state });

  test('it is not blamed for what squashed, rebased and merged pull requests brought, for one more request', async () => {
    const ordinary = await promote({ otherPullRequests: [] });
    expect((await runAction(ordinary)).report.found).toEqual(['file-size']);
    const github = await promote();
    const run = await runAction(github);
    expect([run.status, run.report.found]).toEqual([0, ['old file-size']]);
    expect(github.requests.filter((request) => !ordinary.requests.includes(request))).toEqual(['query Commits']);
  });

  test('it is blamed for a commit that came in directly', async () => {
    const { report } = await runAction(await promote({ headRef: 'with-direct' }));
    expect(report.findings.filter((finding: any) => finding.introduced)).toMatchObject([{ path: 'web/CLAUDE.md' }]);
  });

  test.each([
    ['merged in a fork', { isElsewhere: true }],
    ['still open', { mergeCommit: undefined }],
    ['squashed onto another branch', { mergeCommit: 'd'.repeat(40) }],
  ])('pull requests that are %s make no promotion', async (_name, difference) => {
    const others = merged.map((other) => ({ ...other, commits: [other.mergeCommit, ...rebased], ...difference }));
    expect((await runAction(await promote({ otherPullRequests: others }))).report.found).toEqual(['file-size']);
  });

  test('if its commits cannot be read, it is checked as any other, and a note says so', async () => {
    const github = await promote();
    github.fail('query Commits', failWith(502));
    const { report } = await runAction(github);
    expect([report.found, report.notes]).toEqual([['file-size'], [saying('whether this is a promotion')]]);
  });
});

describe('a sync', () => {
  const repository = new Repository(PROJECT);
  branch(repository, 'develop', 'main', { 'src/gates.js': '' });
  repository.advanceMain(guide(rules(300)));
  repository.git('checkout', '-q', '-b', 'sync');
  repository.git('merge', '-q', '--no-edit', 'main');
  branch(repository, 'with-direct', 'sync', { 'web/CLAUDE.md': '- Never block the main thread.\n'.repeat(300) });

  test.each<[string, Partial<State>, string[]]>([
    ['the default branch itself', { headRef: 'main' }, []],
    ['a branch that merged it', { headRef: 'sync' }, []],
    ['a branch with a commit of its own', { headRef: 'with-direct' }, ['web/CLAUDE.md']],
    ['a branch that is not the default one', { headRef: 'main', defaultBranch: 'develop' }, ['CLAUDE.md']],
  ])('from %s answers only for what the default branch lacks', async (_name, state, paths) => {
    const { report } = await runAction(await open(repository, { baseRef: 'develop', ...state }));
    expect(report.fresh.map(({ path }: any) => path)).toEqual(paths);
  });
});

describe('a comparison that is too large', () => {
  const TOO_LONG = 'Server Error: Sorry, this diff is taking too long to generate.';
  // The branch has merged main once, and main has since taken that text back. An older merge base would blame it.
  const repository = new Repository(PROJECT);
  branch(repository, 'topic', 'main', { 'web/CLAUDE.md': rules(300) });
  repository.advanceMain(guide(rules(300)));
  repository.git('merge', '-q', 'main');
  repository.advanceMain(guide(''));
  for (let n = 0; n < 101; n += 1) repository.git('commit', '-q', '--allow-empty', '-m', 'Tidy');

  test.each([
    [422, TOO_LONG, 0],
    [500, TOO_LONG, 0],
    [422, 'Unprocessable', 0],
    [504, 'Timed out', 3],
  ])('after a %d "%s", the merge base comes from the commits', async (status, message, retries) => {
    const github = await open(repository, {});
    github.fail(/compare/, failWith(status, message));
    const { report, waits } = await runAction(github);
    expect([report.findings, report.notes, waits.length]).toMatchObject([[{ path: 'web/CLAUDE.md' }], [], retries]);
    expect(github.reviewComments).toMatchObject([{ path: 'web/CLAUDE.md' }]);
  });

  test('with more commits than GitHub lists, no merge base is guessed', async () => {
    const github = await open(repository, { comparedCommitLimit: 50 });
    github.fail(/compare/, failWith(422, TOO_LONG));
    const run = await runAction(github);
    expect([run.outputs.verdict, run.annotations]).toEqual(['error', [saying('split the pull request')]]);
  });

  test('a rate limit is not taken for one', async () => {
    const github = await open(repository, {});
    github.fail(/compare/, primaryLimit(3600));
    const run = await runAction(github);
    expect([run.annotations, github.requests.includes('query Commits')]).toEqual([[saying('rate limit')], false]);
  });
});
