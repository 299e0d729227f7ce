// One contract for every way of reading a commit.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { GitRepository } from '../../src/adapters/git/repository.js';
import { compareRevisions, readSnapshot, readWorkingSnapshot } from '../../src/adapters/git/snapshots.js';
import { GitHubClient } from '../../src/adapters/github/client.js';
import { GitHubRepository } from '../../src/adapters/github/repository.js';
import type { Snapshot } from '../../src/core/snapshot/snapshot.js';
import { openPullRequest } from '../helpers/pull-request.js';
import { Repository, scratchFolder } from '../helpers/repository.js';

const CONTENTS = {
  'a.md': Buffer.from('\uFEFFOne.\r\nTwo.'),
  'deck plans/é "x".md': Buffer.from('Plan.\n'),
  'deep/er/empty.md': Buffer.alloc(0),
  'deep/binary.bin': Buffer.from([0, 255, 1]),
  'deep/latin.md': Buffer.from('café', 'latin1'),
  'long.md': Buffer.from('港'.repeat(200_000)),
};
const outside = scratchFolder();
fs.writeFileSync(path.join(outside, 'secret.md'), 'Secret.\n');
const FILES = {
  ...CONTENTS,
  'huge.md': 'x'.repeat(6_000_000),
  'run.sh': { executable: 'true\n' },
  'to-file': { link: 'deep/../a.md' },
  'to-folder': { link: 'deck plans' },
  loop: { link: 'loop' },
  absolute: { link: path.join(outside, 'secret.md') },
  upward: { link: `../${path.basename(outside)}` },
};

function withSubmodule(repository: Repository) {
  fs.mkdirSync(path.join(repository.root, 'module'));
  repository.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},module`);
  return repository;
}

const committed = withSubmodule(new Repository(FILES));
committed.git('commit', '-q', '-m', 'Add a submodule');
const commit = committed.git('rev-parse', 'HEAD');

async function fromGitHub(treeEntryLimit: number) {
  const { github } = await openPullRequest({}, committed);
  github.treeEntryLimit = treeEntryLimit;
  const connection = {
    token: 'default-token',
    apiUrl: `${github.url}/api/v3`,
    graphqlUrl: `${github.url}/api/graphql`,
    owner: 'harbour',
    repo: 'ferry',
    timeoutSeconds: 60,
  };
  return new GitHubRepository(new GitHubClient(connection)).snapshot(commit);
}

const SOURCES: Record<string, (use: (snapshot: Snapshot) => Promise<void>) => Promise<void>> = {
  'a commit': (use) =>
    GitRepository.use(path.join(committed.root, 'deep'), async (git) => use(await readSnapshot(git, commit))),
  'a commit, by its difference from another': (use) =>
    GitRepository.use(committed.root, async (git) =>
      use(await readSnapshot(git, commit, await readSnapshot(git, committed.git('rev-parse', 'HEAD~')))),
    ),
  'a bare repository': (use) => {
    const bare = scratchFolder();
    committed.git('clone', '-q', '--bare', '.', bare);
    return GitRepository.use(bare, async (git) => use(await readSnapshot(git, commit)));
  },
  'the working tree': (use) => {
    const repository = withSubmodule(
      new Repository({ 'a.md': 'Old.\n', 'gone.md': '', 'upward/secret.md': 'Inside.\n' }),
    );
    repository.write({ ...FILES, 'gone.md': null, '.git/info/exclude': 'ignored.md\n', 'ignored.md': '' });
    return GitRepository.use(repository.root, async (git) => use(await readWorkingSnapshot(git)));
  },
  'a merge base, by its difference from what is staged': (use) => {
    const repository = withSubmodule(new Repository(FILES));
    repository.git('commit', '-q', '-m', 'Add a submodule');
    repository.write({ 'a.md': 'Staged.\n', 'long.md': null, 'run.sh': 'true\n', loop: 'A file.\n', 'new.md': '' });
    repository.git('add', '--all');
    repository.git('rm', '-q', '--cached', 'module');
    repository.write({ 'planned.md': 'Planned.\n', 'deep/latin.md': 'Unstaged.\n' });
    repository.git('add', '--intent-to-add', 'planned.md');
    return GitRepository.use(repository.root, async (git) => use((await compareRevisions(git, { base: 'HEAD' })).base));
  },
  GitHub: async (use) => use(await fromGitHub(100_000)),
  'GitHub, with a truncated tree': async (use) => use(await fromGitHub(13)),
};

test('names that git and JavaScript sort differently are all found', async () => {
  const names = ['a.md', 'b 1\tc.md', '😀.md', 'ｚ.md', 'é/x.md'];
  const repository = new Repository(Object.fromEntries(names.map((name) => [name, name])));
  await GitRepository.use(repository.root, async (git) => {
    for (const snapshot of [await readSnapshot(git, 'HEAD'), await readWorkingSnapshot(git)])
      expect((await snapshot.openAll(names)).map((file) => file.document.text())).toEqual(names);
  });
});

test('a tree that is stored out of order hides no file', async () => {
  const repository = new Repository({ 'a.md': 'Text.\n' });
  const oid = Buffer.from(repository.git('rev-parse', 'HEAD:a.md'), 'hex');
  const names = ['z.md', 'm.md', 'a.md'];
  repository.write({ raw: Buffer.concat(names.flatMap((name) => [Buffer.from(`100644 ${name}\0`), oid])) });
  const tree = repository.git('hash-object', '-w', '--literally', '-t', 'tree', 'raw');
  await GitRepository.use(repository.root, async (git) => {
    expect((await (await readSnapshot(git, tree)).openAll(names)).map((file) => file.path)).toEqual(names);
  });
});

test('in the middle of a conflict, the head has the files on disk and the base its own', async () => {
  const repository = new Repository({ 'both.md': 'First.\n', 'dropped.md': 'First.\n' });
  repository.git('checkout', '-q', '-b', 'theirs');
  repository.commit({ 'both.md': 'Theirs.\n', 'dropped.md': 'Theirs.\n' });
  repository.git('checkout', '-q', '-b', 'ours', 'HEAD~');
  repository.commit({ 'both.md': 'Ours.\n', 'dropped.md': null });
  expect(() => repository.git('merge', 'theirs')).toThrow();
  repository.write({ 'both.md': 'Settled.\n' });
  await GitRepository.use(repository.root, async (git) => {
    const { base, head, tip } = await compareRevisions(git, { base: 'theirs' });
    const texts = async (snapshot: Snapshot) =>
      (await snapshot.openAll(snapshot.tree.paths())).map((file) => file.document.text());
    expect(await Promise.all([base, head, tip].map(texts))).toEqual([
      ['First.\n', 'First.\n'],
      ['Settled.\n', 'Theirs.\n'],
      ['Theirs.\n', 'Theirs.\n'],
    ]);
  });
});

test.each(Object.entries(SOURCES))('the same files are read from %s', (_name, open) =>
  open(async (snapshot) => {
    expect(snapshot.tree.paths()).toEqual([...Object.keys(FILES), 'module'].sort());
    expect(['a.md', 'run.sh', 'loop', 'module'].map((name) => snapshot.tree.entry(name)?.kind)).toEqual([
      'file',
      'executable',
      'link',
      'submodule',
    ]);
    for (const [name, content] of Object.entries(CONTENTS))
      expect((await snapshot.read(name))?.bytes.toString('base64')).toBe(content.toString('base64'));
    expect(await snapshot.read('huge.md')).toMatchObject({ problem: 'too-large', size: 6_000_000 });
    expect((await snapshot.openAll(['to-file', 'to-folder/é "x".md'])).map((file) => file.path)).toEqual([
      'a.md',
      'deck plans/é "x".md',
    ]);
    expect(
      await snapshot.openAll(['loop', 'absolute', 'upward/secret.md', '../a.md', 'module/a.md', 'deep', 'none.md']),
    ).toEqual([]);
  }),
);
