import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { editWorkingTree } from '../../src/adapters/files.js';
import { GitRepository } from '../../src/adapters/git/repository.js';
import { insertAfter, type Edit } from '../../src/core/text/edits.js';
import { Repository, scratchFolder } from '../helpers/repository.js';
import type { Files } from '../helpers/scenario.js';

const create = (path: string, text = 'New.\n'): Edit => ({ kind: 'create', path, text });
const move = (path: string, to: string): Edit => ({ kind: 'move', path, to });
const EDITS = [insertAfter('a.md', 1, 'Two.\n'), create('docs/new/b.md'), move('old.md', 'kept/old.md')];

function folderWith(files: Files = {}) {
  const repository = new Repository();
  repository.write({ 'a.md': 'One.\n', 'old.md': 'Old.\n', ...files });
  return repository;
}

const edit = ({ root }: { root: string }, edits = EDITS, { dryRun = false, whilePlanning = () => {} } = {}) =>
  GitRepository.use(root, (git) => editWorkingTree(git, async () => (whilePlanning(), { edits }), { dryRun }));

/** Every name below the root, git's own folder included, with the text of each file. */
function contentsOf({ root }: Repository) {
  const textOf = (file: string) => (fs.lstatSync(file).isFile() ? fs.readFileSync(file, 'utf8') : null);
  const names = fs.readdirSync(root, { recursive: true, encoding: 'utf8' });
  return Object.fromEntries(names.map((name) => [name, textOf(path.join(root, name))]));
}

const systemError = (code: string) => Object.assign(new Error(`${code}: refused, call`), { code });

test('a replacement, a new file and a move are all written, and nothing else', async () => {
  const repository = folderWith();
  const before = contentsOf(repository);
  await edit(repository);
  expect(contentsOf(repository)).toEqual({
    ...before,
    ...{ docs: null, 'docs/new': null, kept: null, 'old.md': undefined },
    ...{ 'a.md': 'One.\nTwo.\n', 'docs/new/b.md': 'New.\n', 'kept/old.md': 'Old.\n' },
  });
});

test('a dry run tells what it would write, and writes nothing', async () => {
  const repository = folderWith();
  const before = contentsOf(repository);
  const { files } = await edit(repository, EDITS, { dryRun: true });
  expect(files).toMatchObject([{ after: 'One.\nTwo.\n' }, { after: 'New.\n' }, { movedTo: 'kept/old.md' }]);
  expect(contentsOf(repository)).toEqual(before);
});

test.each([0o600, 0o755, 0o666])('the mode %d, a byte-order mark and CRLF are kept, in a move too', async (mode) => {
  const repository = folderWith({ 'a.md': '\uFEFFOne.\r\n' });
  fs.chmodSync(path.join(repository.root, 'a.md'), mode);
  await edit(repository, [insertAfter('a.md', 1, 'Two.\n'), move('a.md', 'b.md')]);
  expect(repository.read('b.md')).toBe('\uFEFFOne.\r\nTwo.\r\n');
  expect(fs.statSync(path.join(repository.root, 'b.md')).mode & 0o777).toBe(mode);
});

test('a link stays a link, and edits under both of its names reach the file', async () => {
  const repository = folderWith({ 'link.md': { link: 'a.md' }, 'real/x.md': '', docs: { link: 'real' } });
  await edit(repository, [insertAfter('link.md', 0, 'Zero.\n'), ...EDITS]);
  expect([repository.read('a.md'), repository.read('real/new/b.md')]).toEqual(['Zero.\nOne.\nTwo.\n', 'New.\n']);
  expect(fs.readlinkSync(path.join(repository.root, 'link.md'))).toBe('a.md');
});

test('renaming a link leaves its target where it is', async () => {
  const repository = folderWith({ 'link.md': { link: 'a.md' } });
  await edit(repository, [move('link.md', 'LINK.md')]);
  expect([fs.readlinkSync(path.join(repository.root, 'LINK.md')), repository.read('a.md')]).toEqual(['a.md', 'One.\n']);
});

test.each(['.github/a.md', '.gitignore', '..a.md', 'docs/../b.md', 'a.git/b.md'])('%s may be written', async (name) => {
  const repository = folderWith();
  await edit(repository, [create(name)]);
  expect(repository.read(name)).toBe('New.\n');
});

describe('nothing at all is written', () => {
  const outside = scratchFolder();
  fs.writeFileSync(`${outside}/theirs.md`, 'Theirs.\n');

  test.each<[string, Files, Edit[], string]>([
    ['a folder linked out of the repository', { docs: { link: outside } }, [], 'out of the repository'],
    ['a file linked out of it', { 'a.md': { link: `${outside}/theirs.md` } }, [], 'out of the repository'],
    ['a broken link', { docs: { link: 'none' } }, [], 'leads nowhere'],
    ['a link to itself', { docs: { link: 'docs' } }, [], 'leads nowhere'],
    ['a path that climbs out', {}, [create(`../${path.basename(outside)}/b.md`)], 'is outside the repository'],
    ['an absolute path', {}, [create(`${outside}/b.md`)], 'is outside the repository'],
    ['a move out', {}, [move('a.md', '../a.md')], 'is outside the repository'],
    ["a path in git's folder", {}, [create('.GIT/b.md')], "git's own folder"],
    ["a link into git's folder", { docs: { link: '.git' } }, [], "git's own folder"],
    ['a submodule', { 'docs/.git': 'gitdir: elsewhere\n' }, [], '`docs`, which is another repository'],
    ['a file in the way of a folder', { docs: 'Mine.\n' }, [], 'needs a folder where the file `docs` is'],
    ['a folder in the way of a file', { 'docs/new/b.md/c.md': '' }, [], 'is not a file'],
    ['a file in the way of a new one', { 'docs/new/b.md': 'Mine.\n' }, [], '`docs/new/b.md` exists'],
    ['a file in the way of a move', { 'kept/old.md': 'Mine.\n' }, [], '`kept/old.md` exists'],
    ['two files that want one name', {}, [create('kept/old.md')], 'Two files would be named `kept/old.md`'],
    ['a move of a missing file', { 'old.md': null }, [], '`old.md` does not exist'],
    ['a move that would break a link', { 'old.md': { link: 'a.md' } }, [], 'a move would break'],
    ['a file that is not UTF-8', { 'old.md': Buffer.from('café', 'latin1') }, [], 'Save it as UTF-8'],
  ])('because of %s', async (_name, files, more, message) => {
    const repository = folderWith(files);
    const before = contentsOf(repository);
    await expect(edit(repository, [...EDITS, ...more])).rejects.toThrow(message);
    expect([contentsOf(repository), fs.readdirSync(outside)]).toEqual([before, ['theirs.md']]);
  });

  test('if the disk fills up in the middle of a later file', async () => {
    const repository = folderWith();
    const before = contentsOf(repository);
    const write = fs.write as any;
    // As a full disk does, this takes a part of the text without complaint, and only then refuses the rest.
    vi.spyOn(fs, 'write').mockImplementation(((file: number, bytes: Buffer, ...rest: any[]) => {
      if (!bytes.includes('Long.')) return write(file, bytes, ...rest);
      if (bytes.includes('Old.')) return write(file, bytes, 0, 'Old.'.length, null, rest.at(-1));
      rest.at(-1)(systemError('ENOSPC'));
    }) as any);
    await expect(edit(repository, [...EDITS, insertAfter('old.md', 1, 'Long.\n')])).rejects.toThrow(
      'Could not write `old.md` (ENOSPC: refused). Nothing was changed. Free some disk space, and run this again.',
    );
    expect(contentsOf(repository)).toEqual(before);
  });
});

test('a file that a sparse checkout leaves out is not replaced by the new text alone', async () => {
  const repository = new Repository({ 'docs/log.md': 'One.\n', 'src/a.js': '' });
  repository.git('sparse-checkout', 'set', 'src');
  await expect(edit(repository, [insertAfter('docs/log.md', 1, 'Two.\n')])).rejects.toThrow('not checked out');
  expect(fs.existsSync(path.join(repository.root, 'docs'))).toBe(false);
});

describe('where something is read-only', () => {
  /** A file's mode would not hold back tests that run as root. */
  function makeReadOnly(name: string) {
    const spy = vi.spyOn(fs, 'accessSync').mockImplementation((file) => {
      if (path.basename(String(file)) === name) throw systemError('EACCES');
    });
    syncBuiltinESMExports();
    onTestFinished(() => (spy.mockRestore(), syncBuiltinESMExports()));
  }

  test('a file is left alone', async () => {
    makeReadOnly('a.md');
    await expect(edit(folderWith())).rejects.toThrow('`a.md` is read-only');
  });

  test("git's folder is not needed", async () => {
    const repository = folderWith();
    const modified = () => fs.statSync(`${repository.root}/.git`).mtimeMs;
    const before = modified();
    makeReadOnly('.git');
    await edit(repository);
    expect([repository.read('a.md'), modified()]).toEqual(['One.\nTwo.\n', before]);
  });
});

test("a killed command's lock expires, and its unfinished file is cleared away", async () => {
  const repository = folderWith();
  const namesInGit = () => fs.readdirSync(`${repository.root}/.git`);
  const usual = namesInGit();
  let lock = '';
  const whilePlanning = () => {
    lock = `${repository.root}/.git/${namesInGit().find((name) => !usual.includes(name))}`;
    expect(repository.git('status', '--short', '--ignored')).toBe('?? a.md\n?? old.md');
  };
  await edit(repository, [], { whilePlanning });
  fs.mkdirSync(lock);
  fs.utimesSync(lock, 0, 0);
  repository.write({ '.git/cold-start-unfinished/half': 'On' });

  await Promise.all(['Two.\n', 'Three.\n'].map((line) => edit(repository, [insertAfter('a.md', 1, line)])));
  expect([repository.read('a.md').split('\n').sort(), namesInGit()]).toEqual([['', 'One.', 'Three.', 'Two.'], usual]);
});
