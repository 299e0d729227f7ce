import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeEdits } from '../../src/adapters/files.js';
import { insertAfter, type Edit } from '../../src/core/text/edits.js';
import { Repository, scratchFolder } from '../helpers/repository.js';
import type { Files } from '../helpers/scenario.js';

const EDITS: Edit[] = [
  insertAfter('a.md', 1, 'Two.\n'),
  { kind: 'create', path: 'docs/new/b.md', text: 'New.\n' },
  { kind: 'move', path: 'old.md', to: 'kept/old.md' },
];

function folderWith(files: Files) {
  const repository = new Repository();
  repository.write({ 'a.md': 'One.\n', 'old.md': 'Old.\n', ...files });
  return repository;
}

test('a replacement, a new file and a move are all written', () => {
  const repository = folderWith({});
  writeEdits(repository.root, EDITS, { dryRun: false });
  expect(['a.md', 'docs/new/b.md', 'kept/old.md'].map((name) => repository.read(name))).toEqual([
    'One.\nTwo.\n',
    'New.\n',
    'Old.\n',
  ]);
  expect(fs.existsSync(path.join(repository.root, 'old.md'))).toBe(false);
});

test('a dry run tells what it would write, and writes nothing', () => {
  const repository = folderWith({});
  expect(writeEdits(repository.root, EDITS, { dryRun: true })).toMatchObject([
    { after: 'One.\nTwo.\n' },
    { after: 'New.\n' },
    { movedTo: 'kept/old.md' },
  ]);
  expect([fs.readdirSync(repository.root).sort(), repository.read('a.md')]).toEqual([
    ['.git', 'a.md', 'old.md'],
    'One.\n',
  ]);
});

test('a link inside the repository is written through', () => {
  const repository = folderWith({ 'a.md': { link: 'real.md' }, 'real.md': 'One.\n' });
  writeEdits(repository.root, EDITS, { dryRun: false });
  expect(repository.read('real.md')).toBe('One.\nTwo.\n');
});

test.each<[string, Files, string]>([
  ['a link out of the repository', { docs: { link: scratchFolder() } }, 'out of the repository'],
  ['a broken link', { docs: { link: 'none' } }, 'leads nowhere'],
  ['a file in the way of a new one', { 'docs/new/b.md': 'Mine.\n' }, '`docs/new/b.md` exists'],
  ['a file in the way of a move', { 'kept/old.md': 'Mine.\n' }, '`kept/old.md` exists'],
  ['a file that is not UTF-8', { 'old.md': Buffer.from('café', 'latin1') }, 'Save it as UTF-8'],
])('%s stops all the edits', (_name, files, message) => {
  const repository = folderWith(files);
  expect(() => writeEdits(repository.root, EDITS, { dryRun: false })).toThrow(message);
  expect(repository.read('a.md')).toBe('One.\n');
});
