// A promotion, such as develop into main, answers only for what did not come in through a pull request.
import { describe, expect, test } from 'vitest';
import { checkRepository, cli } from '../helpers/cli.js';
import { Repository } from '../helpers/repository.js';
import { guide, MARKED, PROJECT, rules } from '../helpers/samples.js';
import type { Files } from '../helpers/scenario.js';

/** A branch whose commits, with these subjects, each add 105 lines to the guide. Two are too many. */
function branchWith(...subjects: string[]) {
  const repository = new Repository(PROJECT);
  repository.git('checkout', '-q', '-b', 'develop');
  subjects.forEach((subject, n) => repository.commit(guide(rules(105 * (n + 1))), subject));
  return repository;
}
const SQUASHES = ['Add summer routes (#11)', 'Add winter routes (#12)'];

test('what squashed pull requests brought is old debt', async () => {
  expect(await checkRepository(branchWith(...SQUASHES))).toMatchObject({ status: 0, found: ['old file-size'] });
});

test('what merged pull requests brought is old debt', async () => {
  const repository = branchWith();
  repository.branch(guide(rules(300)));
  repository.git('checkout', '-q', 'develop');
  repository.git('merge', '-q', '--no-ff', 'topic', '-m', 'Merge pull request #11 from ferry/topic');
  // On its own, that merge is the pull request itself.
  expect(await checkRepository(repository)).toMatchObject({ status: 1, found: ['file-size'] });
  repository.commit({ 'src/version.js': 'export default 2;\n' }, 'Raise the version');
  expect(await checkRepository(repository)).toMatchObject({ status: 0, found: ['old file-size'] });
});

test.each([
  ['ordinary commits', ['Add summer routes', 'Add winter routes']],
  ['commits that cite one issue', ['Add summer routes (#11)', 'Add winter routes (#11)']],
  ['a direct commit after pull requests', [...SQUASHES, 'Add night routes']],
])('%s answer for their growth', async (_name, subjects) => {
  expect(await checkRepository(branchWith(...subjects))).toMatchObject({ status: 1, found: ['file-size'] });
});

test('a harmless direct commit does not bring back the blame', async () => {
  const repository = branchWith(...SQUASHES);
  repository.commit({ 'src/version.js': 'export default 2;\n' }, 'Raise the version');
  expect(await checkRepository(repository)).toMatchObject({ status: 0, found: ['old file-size'] });
});

test('nor does a direct commit that stays within the allowance', async () => {
  const repository = branchWith(...SQUASHES);
  repository.commit(guide(`${rules(210)}\n## Pets\n\n- Never let a dog on the bridge.\n`), 'Add a rule on pets');
  expect(await checkRepository(repository)).toMatchObject({ status: 0, found: ['old file-size'] });
});

test('what is not committed yet counts as a direct commit', async () => {
  const repository = branchWith(...SQUASHES);
  const status = async () => (await cli(['check', '--repo', repository.root])).status;
  expect(await status()).toBe(0);
  repository.write(guide(rules(400)));
  expect(await status()).toBe(1);
});

test('a promotion answers for its own description, and for what only its merge breaks', async () => {
  const repository = branchWith(...SQUASHES);
  repository.commit({ 'src/timetable.js': null, 'src/index.js': '' }, 'Drop the timetable (#13)');
  repository.advanceMain({ '.claude/rules/sailings.md': 'Sailings are listed in `src/timetable.js`.\n' });
  const { found } = await checkRepository(repository, { body: MARKED });
  expect(found).toEqual(['old file-size', 'stale-path', 'unrecorded-decision']);
});

test.each([
  [0, SQUASHES],
  [1, [...SQUASHES, 'Add night routes']],
])('a release branch gets %d for merging %j by hand', async (status, subjects) => {
  const repository = branchWith(...subjects);
  repository.git('checkout', '-q', '-b', 'release', 'main');
  repository.git('merge', '-q', '--no-ff', '--no-edit', 'develop');
  expect((await checkRepository(repository)).status).toBe(status);
});

describe('a sync of main into develop', () => {
  /** Each side makes one commit, and a branch from develop merges main. */
  function sync(develop: Files, main: Files, base: Files = {}) {
    const repository = new Repository({ ...PROJECT, ...base });
    repository.git('checkout', '-q', '-b', 'develop');
    repository.commit(develop);
    repository.advanceMain(main);
    repository.git('checkout', '-q', '-b', 'sync');
    repository.git('merge', '-q', '--no-edit', 'main');
    return repository;
  }
  const into = async (base: string, repository: Repository) =>
    (await checkRepository(repository, { args: ['--base', base] })).found;

  test('is not blamed for direct commits of main', async () => {
    const repository = sync({}, guide(rules(300)));
    expect(await into('develop', repository)).toEqual(['old file-size']);
    repository.git('checkout', '-q', 'main');
    expect(await into('develop', repository)).toEqual(['old file-size']);
  });

  test('nor if develop has grown the same file by more', async () => {
    const grown = (above: number, below: number) => guide(rules(above, 400) + rules(300) + rules(below, 700));
    expect(await into('develop', sync(grown(150, 0), grown(0, 60), grown(0, 0)))).toEqual(['old file-size']);
  });

  test('is blamed for its own commit, and for what only the merge breaks', async () => {
    const repository = sync(guide('Tides are in `src/tides.js`.'), { 'src/tides.js': null }, { 'src/tides.js': '' });
    repository.commit({ 'web/CLAUDE.md': rules(300) });
    expect(await into('develop', repository)).toEqual(['file-size', 'stale-path']);
  });

  test.each(['main~1', 'upstream/main'])('%s is no other branch, so main answers for its commits', async (base) => {
    const repository = sync({}, guide(rules(300)));
    repository.git('update-ref', 'refs/remotes/upstream/main', 'main~1');
    repository.git('checkout', '-q', 'main');
    expect(await into(base, repository)).toEqual(['file-size']);
  });
});

test('--all still shows it as new', async () => {
  expect((await checkRepository(branchWith(...SQUASHES), { args: ['--all'] })).status).toBe(1);
});

test.each([
  ['pass', SQUASHES],
  ['fail', ['Add summer routes', 'Add winter routes']],
])('a replay gives %s to the merge of %j', async (verdict, subjects) => {
  const repository = branchWith(...subjects);
  repository.git('checkout', '-q', 'main');
  repository.git('merge', '-q', '--no-ff', 'develop', '-m', 'Merge pull request #14 from ferry/develop');
  const { stdout } = await cli(['replay', '--repo', repository.root, '--last', '1', '--format', 'json']);
  expect(JSON.parse(stdout).merges).toMatchObject([{ verdict }]);
});

test.each([
  ['pass', [...SQUASHES, 'Add night routes (#13)']],
  ['fail', ['Add summer routes (#11)', 'Add winter routes (#11)', 'Add night routes (#12)']],
])('a replay gives %s to the squash of %j', async (verdict, subjects) => {
  const repository = new Repository(PROJECT);
  repository.commit(guide(rules(300)), ['Release 2.0 (#14)', ...subjects].join('\n\n* '));
  const { stdout } = await cli(['replay', '--repo', repository.root, '--last', '1', '--format', 'json']);
  expect(JSON.parse(stdout).merges).toMatchObject([{ verdict }]);
});
