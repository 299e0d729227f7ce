import { describe, expect, test } from 'vitest';
import { readHistory } from '../../src/adapters/git/history.js';
import { GitRepository } from '../../src/adapters/git/repository.js';
import { compareRevisions } from '../../src/adapters/git/snapshots.js';
import { Repository, repositoryFor, scratchFolder } from '../helpers/repository.js';

const compare = (root: string, revisions: { base?: string; head?: string }) =>
  GitRepository.use(root, (git) => compareRevisions(git, revisions));

describe('a comparison', () => {
  const repository = repositoryFor({ head: { 'head.md': '' }, tip: { 'tip.md': '' } });
  repository.write({ 'untracked.md': '' });
  const extras = (paths: string[]) => paths.filter((name) => /^[a-z]+\.md$/.test(name));

  test('has the merge base, the head and the tip of the default branch', async () => {
    const { base, head, tip, date } = await compare(repository.root, { head: 'topic' });
    expect([base, head, tip].map((one) => extras(one.tree.paths()))).toEqual([[], ['head.md'], ['tip.md']]);
    const commits = ['main~', 'topic', 'main'].map((name) => repository.git('rev-parse', name));
    expect([base.commit, head.commit, tip.commit, date]).toEqual([...commits, '2026-05-04']);
  });

  test('without a head has the working tree', async () => {
    const { base, head, tip } = await compare(repository.root, {});
    expect([base, head, tip].map((one) => extras(one.tree.paths()))).toEqual([
      [],
      ['head.md', 'untracked.md'],
      ['tip.md'],
    ]);
    expect(head.commit).toBeNull();
  });

  test("prefers the remote's default branch to a local one", async () => {
    const clone = scratchFolder();
    repository.git('clone', '-q', '--branch', 'main', '.', clone);
    expect((await compare(clone, { head: 'HEAD' })).tip.commit).toBe(repository.git('rev-parse', 'topic'));
  });

  test.each(['none', 'topic\nmain', '@{upstream}'])('of the unknown revision %j says so', async (base) => {
    await expect(compare(repository.root, { base })).rejects.toThrow('is unknown in this repository');
  });
});

describe('the history', () => {
  const repository = new Repository({ 'a.md': '' });
  const MESSAGES = [
    'Sort the timetable (#4)\n\nPassengers read from the top.\r\n\n---------\n\nCo-authored-by: Test <test@example.com>',
    'Merge pull request #5 from harbour/fares\n\nRound fares down\n\nCoins are scarce.',
    'Repaint (#6)\n\n* Sand the deck\n\n* Paint the deck',
    'Oil the winch\n\n---------\n\nGitOrigin-RevId: 4f2a',
    'Coil the ropes (#7)\n\n* Coil the ropes',
    'List the stops\n\n* North pier\n* South pier',
    'Fix a typo',
  ];
  const commits = MESSAGES.map((message) => repository.commit({}, message));
  const merges = (count: number) =>
    GitRepository.use(repository.root, async (git) => (await readHistory(git, undefined, count)).merges);

  test('gives each merge with the description that its message holds, oldest first', async () => {
    expect((await merges(100)).map(({ pullRequest: { title, body } }) => [title, body])).toEqual([
      ['Sort the timetable', 'Passengers read from the top.'],
      ['Round fares down', 'Coins are scarce.'],
      ['Repaint', undefined],
      ['Oil the winch', undefined],
      ['Coil the ropes', undefined],
      ['List the stops', '* North pier\n* South pier'],
      ['Fix a typo', undefined],
    ]);
  });

  test('gives only the newest that are asked for', async () => {
    expect(await merges(1)).toMatchObject([
      { commit: commits[6], parent: commits[5], date: '2026-05-04', pullRequest: { author: 'Test', draft: false } },
    ]);
  });

  test('of a single commit is an error', async () => {
    const reading = GitRepository.use(new Repository({ 'a.md': '' }).root, (git) => readHistory(git, 'main', 5));
    await expect(reading).rejects.toThrow('no history to replay');
  });
});
