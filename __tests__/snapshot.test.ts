// One contract for every way of reading a commit.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { GitRepository } from '../src/git/repository.js';
import { GitHub } from '../src/github/client.js';
import { GitHubRepository } from '../src/github/repository.js';
import type { Snapshot } from '../src/snapshot/snapshot.js';
import { Tree } from '../src/snapshot/tree.js';
import { openPullRequest } from './helpers/pull-request.js';
import { Repository, scratchFolder } from './helpers/repository.js';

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
  return new GitHubRepository(new GitHub(connection)).snapshot(commit);
}

const SOURCES: Record<string, (use: (snapshot: Snapshot) => Promise<void>) => Promise<void>> = {
  'a commit': (use) =>
    GitRepository.use(path.join(committed.root, 'deep'), async (git) => use(await git.snapshot(commit))),
  'a commit, by its difference from another': (use) =>
    GitRepository.use(committed.root, async (git) =>
      use(await git.snapshot(commit, await git.snapshot(committed.git('rev-parse', 'HEAD~')))),
    ),
  'a bare repository': (use) => {
    const bare = scratchFolder();
    committed.git('clone', '-q', '--bare', '.', bare);
    return GitRepository.use(bare, async (git) => use(await git.snapshot(commit)));
  },
  'the working tree': (use) => {
    const repository = withSubmodule(
      new Repository({ 'a.md': 'Old.\n', 'gone.md': '', 'upward/secret.md': 'Inside.\n' }),
    );
    repository.write({ ...FILES, 'gone.md': null, '.git/info/exclude': 'ignored.md\n', 'ignored.md': '' });
    return GitRepository.use(repository.root, async (git) => use(await git.workingTree()));
  },
  GitHub: async (use) => use(await fromGitHub(100_000)),
  'GitHub, with a truncated tree': async (use) => use(await fromGitHub(13)),
};

test('a patched tree answers as one that was read whole', () => {
  const paths = fc
    .subarray(['a', 'b/a', 'b/c/a', 'b/c/d', 'b.x', 'e/b/a'])
    .chain((some) => fc.constantFrom(some, [...some.filter((one) => !one.startsWith('b/')), 'b']));
  const entry = { kind: 'file', oid: '1' } as const;
  const treeOf = (some: string[]) => new Tree(new Map(some.map((one) => [one, entry])));
  const answers = (tree: Tree) => [
    tree.paths(),
    tree.folders(),
    tree.folders().map((folder) => tree.children(folder)),
    tree.named('a', 'b', 'c'),
  ];
  const property = fc.property(paths, paths, (before, after) => {
    const original = treeOf(before);
    const patched = original.patched(
      new Map([...before, ...after].map((one) => [one, after.includes(one) ? entry : undefined])),
    );
    expect([answers(patched), answers(original)]).toEqual([answers(treeOf(after)), answers(treeOf(before))]);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test.each(Object.entries(SOURCES))('%s', (_name, open) =>
  open(async (snapshot) => {
    expect(snapshot.tree.paths()).toEqual([...Object.keys(FILES), 'module'].sort());
    expect(['a.md', 'run.sh', 'loop', 'module'].map((name) => snapshot.tree.entries.get(name)?.kind)).toEqual([
      'file',
      'executable',
      'link',
      'submodule',
    ]);
    for (const [name, content] of Object.entries(CONTENTS))
      expect((await snapshot.read(name))?.bytes.toString('base64')).toBe(content.toString('base64'));
    expect(await snapshot.read('huge.md')).toMatchObject({ fault: 'too-large', size: 6_000_000 });
    expect((await snapshot.openAll(['to-file', 'to-folder/é "x".md'])).map((file) => file.path)).toEqual([
      'a.md',
      'deck plans/é "x".md',
    ]);
    expect(
      await snapshot.openAll(['loop', 'absolute', 'upward/secret.md', '../a.md', 'module/a.md', 'deep', 'none.md']),
    ).toEqual([]);
  }),
);
