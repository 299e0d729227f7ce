import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import fc from 'fast-check';
import { LIMITS } from '../../src/core/limits.js';
import { BlobStore } from '../../src/core/snapshot/blobs.js';
import { readIgnoreRules } from '../../src/core/snapshot/ignore-rules.js';
import { blobOid } from '../../src/core/snapshot/oid.js';
import { TreeDiff } from '../../src/core/snapshot/tree-diff.js';
import { Tree } from '../../src/core/snapshot/tree.js';
import { snapshotOf } from '../helpers/memory.js';
import { rules } from '../helpers/samples.js';
import type { Files } from '../helpers/scenario.js';

test('a tree, whole or patched, answers as a search of all its paths would', () => {
  // `.`, `-` and `0` sort on either side of the slash.
  const paths = fc
    .subarray(['a', 'b/a', 'b/c/a', 'b/c/d', 'b/c.x', 'b.x', 'b-/A', 'b0', 'e/b/a'])
    .chain((some) => fc.constantFrom(some, [...some.filter((one) => !one.startsWith('b/')), 'b']));
  const entryAt = (one: string) => ({ path: one, kind: 'file', oid: '1' }) as const;
  const FOLDERS = ['.', 'b', 'b/c', 'b-', 'e', 'e/b', 'a'];
  const answers = (tree: Tree) => ({
    paths: tree.paths(),
    folders: FOLDERS.filter((folder) => tree.isFolder(folder)),
    children: FOLDERS.map((folder) => tree.children(folder)),
    under: tree.filesUnder('b'),
    named: tree.named('b'),
    like: tree.namedLike(/^[ac]$/),
    recased: tree.inAnyCase('B-/a'),
  });
  const searched = (files: string[]) => {
    const folders = FOLDERS.filter((folder) => folder === '.' || files.some((one) => one.startsWith(`${folder}/`)));
    const all = [...files, ...folders.slice(1)].sort();
    return {
      paths: files.toSorted(),
      folders,
      children: FOLDERS.map((folder) => all.filter((one) => path.posix.dirname(one) === folder)),
      under: files.filter((one) => one.startsWith('b/')).sort(),
      named: all.filter((one) => /(^|\/)b$/.test(one)),
      like: all.filter((one) => /(^|\/)[ac]$/.test(one)),
      recased: files.find((one) => one === 'b-/A'),
    };
  };
  const property = fc.property(paths, paths, paths, (first, second, third) => {
    const become = (tree: Tree, files: string[]) =>
      tree.patched(
        new Map([...tree.paths(), ...files].map((one) => [one, files.includes(one) ? entryAt(one) : undefined])),
      );
    const original = Tree.of(first.map(entryAt));
    const patched = become(original, second);
    expect([original, patched, become(patched, third)].map(answers)).toEqual([first, second, third].map(searched));
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test('a tree finds paths by their last whole parts, and allows for what a link or submodule may hide', () => {
  const tree = Tree.of([
    { path: 'deck/plans/a.md', kind: 'file', oid: '1' },
    { path: 'deck/old-plans/a.md', kind: 'file', oid: '1' },
    { path: 'linked', kind: 'link', oid: '2' },
    { path: 'module', kind: 'submodule', oid: '3' },
  ]);
  expect(tree.endingWith('plans/a.md')).toEqual(['deck/plans/a.md']);
  expect(tree.firstIn('deck', ['none', 'plans', 'old-plans'])).toBe('deck/plans');
  const paths = ['deck/plans', 'linked/x/y', 'module/x', 'deck/x', 'deck/plans/a.md/x'];
  expect(paths.filter((one) => tree.mayHave(one))).toEqual(['deck/plans', 'linked/x/y', 'module/x']);
});

describe('a snapshot', () => {
  const snapshot = snapshotOf({
    'docs/a.md': 'A.\n',
    'docs/more/b.md': 'B.\n',
    'docs/more/back': { link: '..' },
    'docs/broken.md': { link: 'none.md' },
    manual: { link: './docs/' },
    absolute: { link: '/docs/a.md' },
    upward: { link: '../docs' },
  });

  test.each([
    ['manual/more/../a.md', { path: 'docs/a.md' }],
    ['docs/more/back/a.md', { path: 'docs/a.md' }],
    ['docs/broken.md', { problem: 'missing' }],
    ['absolute', { problem: 'outside' }],
    ['upward/a.md', { problem: 'outside' }],
  ])('resolves %s', async (given, expected) => {
    expect(await snapshot.resolve(given)).toEqual(expected);
  });

  test('follows as many links in a row as the limit allows, and no more', async () => {
    const links = Array.from({ length: LIMITS.linkHops + 1 }, (_, n) => [`hop${n + 1}`, { link: `hop${n}` }]);
    const chain = snapshotOf({ hop0: 'End.\n', ...Object.fromEntries(links) });
    expect(await chain.resolve(`hop${LIMITS.linkHops}`)).toEqual({ path: 'hop0' });
    expect(await chain.resolve(`hop${LIMITS.linkHops + 1}`)).toEqual({ problem: 'missing' });
  });

  test('lists and walks a linked folder under the name that was asked for, and does not loop', async () => {
    expect(await snapshot.list('manual')).toEqual(['manual/a.md', 'manual/broken.md', 'manual/more']);
    expect(await snapshot.walk('manual')).toEqual(['manual/a.md', 'manual/broken.md', 'manual/more/b.md']);
    expect(await Promise.all([snapshot.list('none'), snapshot.walk('none'), snapshot.walk('docs/a.md')])).toEqual([
      [],
      [],
      [],
    ]);
  });

  test('with files written is a new one, and the old one stays as it was', async () => {
    const written = snapshot.withFiles([
      { path: 'docs/a.md', after: 'New.\n' },
      { path: 'c.md', after: 'C.\n' },
    ]);
    const texts = async (one: typeof snapshot) =>
      (await one.openAll(['manual/a.md', 'c.md'])).map((file) => file.document.text());
    expect([await texts(written), await texts(snapshot), written.commit]).toEqual([['New.\n', 'C.\n'], ['A.\n'], null]);
  });
});

describe('blobs', () => {
  function storeOf(content: Buffer | number) {
    const requests: string[][] = [];
    const store = new BlobStore(async (oids) => {
      requests.push(oids);
      return new Map(oids.filter((oid) => oid !== 'lost').map((oid) => [oid, content]));
    });
    return { requests, get: (oids: string[]) => Promise.all(oids.map((oid) => store.get(oid))) };
  }
  const many = (count: number) => Array.from({ length: count }, (_, n) => `${n}`);

  test('have the id that git gives them', () => {
    expect(blobOid(Buffer.from('hello\n'))).toBe('ce013625030ba8dba906f756967f9e9ca394464a');
  });

  test('asked for together make one request, and none is read twice', async () => {
    const { requests, get } = storeOf(Buffer.from('x'));
    await get(['a', 'b', 'a']);
    await get(['b', 'c']);
    expect(requests).toEqual([['a', 'b'], ['c']]);
  });

  test('that the repository lacks give an error that says what to do', async () => {
    await expect(storeOf(1).get(['lost'])).rejects.toThrow('lacks the object lost. Fetch it again.');
  });

  test.each([
    ['20000 files', 1, LIMITS.filesRead],
    ['256 MiB', Buffer.alloc(2 ** 20), 256],
  ])('are read up to %s, and no further', async (limit, content, count) => {
    const { get } = storeOf(content);
    await get(many(count));
    await expect(get(['one more'])).rejects.toThrow(`more than ${limit} of instructions`);
  });
});

describe('a diff', () => {
  const diffOf = (base: Files, changes: Files) => new TreeDiff(snapshotOf(base), snapshotOf({ ...base, ...changes }));

  test('tells added, modified and removed files apart, a change of mode included', () => {
    const diff = diffOf(
      { a: '1', c: '2', d: '3', e: '4', z: '5' },
      { a: null, b: '6', c: '7', d: { executable: '3' }, z: null },
    );
    expect(diff).toMatchObject({ added: ['b'], modified: ['c', 'd'], removed: ['a', 'z'] });
    expect([...diff.paths].sort()).toEqual(['a', 'b', 'c', 'd', 'z']);
  });

  test.each<[string, Files, Files, string | undefined]>([
    ['the same content', { 'a/x.md': '1' }, { 'b/y.md': '1' }, 'b/y.md'],
    ['nothing, if only the name is the same', { 'a/x.md': '1' }, { 'b/x.md': '2' }, undefined],
    [
      'the same content and name, among copies',
      { 'a/x.md': '1', 'a/y.md': '1' },
      { 'a/y.md': null, 'b/x.md': '1', 'b/y.md': '1', 'c/x.md': '2' },
      'b/x.md',
    ],
    ['the same content, rather than the same name', { 'a/x.md': '1' }, { 'b/y.md': '1', 'c/x.md': '2' }, 'b/y.md'],
    ['nothing, if two files fit as well', { 'a/x.md': '1' }, { 'b/x.md': '2', 'c/x.md': '3' }, undefined],
    [
      'nothing, if two files went to one',
      { 'a/x.md': '1', 'c/x.md': '2' },
      { 'c/x.md': null, 'b/x.md': '3' },
      undefined,
    ],
  ])('follows a file by %s', (_name, base, changes, expected) => {
    const diff = diffOf(base, { 'a/x.md': null, ...changes });
    expect(diff.newPath('a/x.md')).toBe(expected);
    expect(diff.oldPath(expected ?? 'b/x.md')).toBe(expected ? 'a/x.md' : 'b/x.md');
  });

  const STUB = 'export * from "./main";\n';
  test.each<[string, Files, Files, string | undefined]>([
    ['an empty file', { 'a/i.js': '' }, { 'b/i.js': '' }, undefined],
    ['an empty file in its folder', { 'a/i.js': '' }, { 'a/j.js': '' }, undefined],
    ['a line break', { 'a/i.js': '\n' }, { 'b/i.js': '\n' }, undefined],
    ['boilerplate', { 'a/i.js': STUB, 'c/i.js': STUB }, { 'b/i.js': STUB }, undefined],
    ['one of two new copies', { 'a/i.js': STUB }, { 'b/i.js': STUB, 'c/i.js': STUB }, undefined],
    ['one of two old copies', { 'a/i.js': STUB, 'c/i.js': STUB }, { 'c/i.js': null, 'b/i.js': STUB }, undefined],
    [
      'the nearer of two copies that both move',
      { 'a/i.js': STUB, 'c/i.js': STUB },
      { 'c/i.js': null, 'x/a/i.js': STUB, 'x/c/i.js': STUB },
      'x/a/i.js',
    ],
    [
      'an empty file that goes with its folder',
      { 'a/i.js': '', 'a/deep/main.js': 'moor();' },
      { 'a/deep/main.js': null, 'b/i.js': '', 'c/i.js': '', 'c/deep/main.js': 'moor();' },
      'c/i.js',
    ],
    [
      'boilerplate that goes with its folder',
      { 'a/i.js': STUB, 'c/i.js': STUB, 'a/main.js': 'moor();' },
      { 'a/main.js': null, 'b/i.js': STUB, 'b/main.js': 'moor();' },
      'b/i.js',
    ],
  ])('where content alone identifies no file, it makes no guess of %s', async (_name, base, changes, expected) => {
    const diff = diffOf(base, { 'a/i.js': null, ...changes });
    await diff.findEditedRenames(['a/i.js']);
    expect(diff.newPath('a/i.js')).toBe(expected);
    expect(diff.newPath('a')).toBe(expected?.replace('/i.js', ''));
  });

  test('follows a folder to where at least half of its files went', () => {
    const base = { 'old/a': '1', 'old/b': '2', 'old/c': '3', 'old/d': '4' };
    const removed = { 'old/a': null, 'old/b': null, 'old/c': null, 'old/d': null };
    expect(diffOf(base, { ...removed, 'other/a': '1', 'new/b': '2', 'new/c': '3' }).newPath('old')).toBe('new');
    expect(diffOf(base, { ...removed, 'new/a': '1', 'new/renamed': '2' }).newPath('old')).toBeUndefined();
  });

  test.each<[string, Files, string | undefined]>([
    ['most of its text', { 'a.md': null, 'b.md': rules(6) + rules(4, 50), 'c.md': rules(2) }, 'b.md'],
    ['its text, with a stub left behind', { 'a.md': 'See b.md.\n', 'b.md': rules(11) }, 'b.md'],
    ['its text, with a link left behind', { 'a.md': { link: 'b.md' }, 'b.md': rules(11) }, 'b.md'],
    ['its text, in place of a link to it', { 'a.md': null, 'link.md': rules(11) }, 'link.md'],
    ['its text, wrapped anew', { 'a.md': null, 'b.md': rules(10).replaceAll(' in ', '\n  in ') }, 'b.md'],
    ['its text and its name', { 'a.md': null, 'c.md': rules(11), 'web/a.md': rules(11) }, 'web/a.md'],
    ['its text, and a third its name', { 'a.md': null, 'b.md': rules(11), 'web/a.md': 'Moor here.\n' }, 'b.md'],
    ['only its name', { 'a.md': null, 'web/a.md': rules(10).replaceAll('sails only', 'is shut') }, undefined],
    ['its text, among far more', { 'a.md': null, 'b.md': rules(200) }, undefined],
    ['little of its text', { 'a.md': null, 'b.md': rules(3) + rules(7, 50) }, undefined],
    ['a copy of text that it still has', { 'a.md': rules(9), 'b.md': rules(11) }, undefined],
    ['its text, in a file of another type', { 'a.md': null, 'b.txt': rules(11) }, undefined],
  ])('of an edited file, when another gains %s', async (_name, changes, expected) => {
    const diff = diffOf({ 'a.md': rules(10), 'link.md': { link: 'a.md' } }, changes);
    await diff.findEditedRenames(['a.md']);
    expect(diff.newPath('a.md')).toBe(expected);
  });

  test('follows a folder whose files were all edited, but not one whose files only have namesakes', async () => {
    const filesIn = (folder: string, text: (n: number) => string | null) =>
      Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`${folder}/${n}.js`, text(n)]));
    const newFolder = async (text: (n: number) => string) => {
      const base = filesIn('old', (n) => rules(10, n * 100));
      const diff = diffOf(base, { ...filesIn('old', () => null), ...filesIn('new', text) });
      await diff.findEditedRenames(['old']);
      return diff.newPath('old');
    };
    expect(await newFolder((n) => rules(11, n * 100))).toBe('new');
    expect(await newFolder((n) => `Deck ${n} is shut.\n`)).toBeUndefined();
  });

  /** The files of the head that are opened to find out where `a.md` went. */
  const openedFor = async (changes: Files, isExcluded?: (path: string) => boolean) => {
    const head = snapshotOf(changes);
    const open = vi.spyOn(head, 'open');
    await new TreeDiff(snapshotOf({ 'a.md': rules(10) }), head, isExcluded).findEditedRenames(['a.md']);
    return open.mock.calls.map(([path]) => path).filter((path) => path !== 'a.md');
  };

  test('never reads an excluded file', async () => {
    const changes = { 'out/a.md': rules(11), 'b.md': 'Moor here.\n' };
    expect(await openedFor(changes, (path) => path.startsWith('out/'))).toEqual(['b.md']);
  });

  test('reads no new file while the old one keeps its text', async () => {
    expect(await openedFor({ 'a.md': rules(11), 'b.md': rules(12) })).toEqual([]);
  });

  test('stops reading new files once they are large', async () => {
    const large = Array.from({ length: 30 }, (_, n) => [`${n}.md`, `${n}`.padEnd(LIMITS.renameBytes / 8)]);
    expect(await openedFor(Object.fromEntries(large))).toHaveLength(10);
  });

  const pagesIn = (folder: string) =>
    Object.fromEntries(
      Array.from({ length: LIMITS.renameCandidates }, (_, n) => [`${folder}/${n}.md`, `Page ${n}.\n`]),
    );

  test('among very many new files, looks first in the folder of the edited one', async () => {
    const diff = diffOf({ 'z/old.md': rules(10) }, { ...pagesIn('a'), 'z/old.md': null, 'z/new.md': rules(11) });
    await diff.findEditedRenames(['z/old.md']);
    expect(diff.newPath('z/old.md')).toBe('z/new.md');
  });

  test('finds an edited rename among very many plain ones', async () => {
    const diff = new TreeDiff(
      snapshotOf({ ...pagesIn('a'), 'a/old.md': rules(10) }),
      snapshotOf({ ...pagesIn('b'), 'b/new.md': rules(11) }),
    );
    await diff.findEditedRenames(['a/old.md']);
    expect(diff.newPath('a/old.md')).toBe('b/new.md');
  });
});

test('each .gitignore applies from its own folder down', async () => {
  const snapshot = snapshotOf({ '.gitignore': 'out/\n*.log\n!keep.log\n', 'web/.gitignore': '/cache\n' });
  const ignored = ['out', 'web/out/a.js', 'a.log', 'web/cache'];
  const paths = [...ignored, '.', 'keep.log', 'cache', 'web/deep/cache'];
  expect(paths.filter(await readIgnoreRules(snapshot, paths))).toEqual(ignored);
});
