import { expect, test } from 'vitest';
import { defaultConfig } from '../../src/config/schema.js';
import { isHandoffFile, readMemoryIndexes, readStateFiles } from '../../src/instructions/state-files.js';
import { snapshotOf } from '../helpers/memory.js';
import { notes } from '../helpers/session.js';

async function stateFilesAmong(paths: string[], configured: string[] = []) {
  const files = await readStateFiles(snapshotOf(notes(...paths)), { ...defaultConfig(), 'state-files': configured });
  return files.map((file) => file.path);
}

test.each([
  ...['STATE.md', 'current-state.md', 'PROJECT_STATE.md', 'session-state.md', 'progress.md', 'HANDOFF.md'],
  ...['.claude', '.agents', '.ai', '.planning', 'docs'].map((folder) => `${folder}/STATE.md`),
  'memory-bank/activeContext.md',
])('%s is a state file', async (path) => expect(await stateFilesAmong([path])).toEqual([path]));

test.each([
  'estate.md',
  'STATE.mdx',
  'state-machine.md',
  'src/STATE.md',
  'docs/state.md',
  'docs/State.md',
  'docs/README.md',
  'docs/a/STATE.md',
])('%s is not a state file', async (path) => expect(await stateFilesAmong([path])).toEqual([]));

test('the configuration adds state files, and each counts once', async () => {
  const found = await stateFilesAmong(['STATE.md', 'notes/now.md', 'README.md'], ['notes/*.md', 'STATE.md']);
  expect(found).toEqual(['STATE.md', 'notes/now.md']);
});

test.each([
  ['docs/HANDOFF.md', true],
  ['hand-over.md', true],
  ['session_handoff-2026-05-04.md', true],
  ['handoff-template.md', false],
  ['examples/HANDOFF.md', false],
  ['handoffs.md', false],
  ['call-handoff.md', false],
  ['handoff.mdx', false],
])('%s is a handoff file: %s', (path, expected) => expect(isHandoffFile(path)).toBe(expected));

test("a MEMORY.md is an index only in an agent's or a memory folder", async () => {
  const indexes = ['.agent/MEMORY.md', '.agents/MEMORY.md', 'team-memory/MEMORY.md', 'web/.claude/a/MEMORY.md'];
  const snapshot = snapshotOf(
    notes(...indexes, 'MEMORY.md', 'docs/MEMORY.md', 'memory-tools/MEMORY.md', 'vendor/memory/MEMORY.md'),
  );
  const found = await readMemoryIndexes(snapshot, (path) => path.startsWith('vendor/'));
  expect(found.map((file) => file.path)).toEqual(indexes);
});
