import { expect, test } from 'vitest';
import { agentNamed } from '../../src/instructions/agents/index.js';
import { notLoadedIn, sessionIn } from '../../src/operations/context.js';
import { cli } from '../helpers/cli.js';
import { snapshotOf } from '../helpers/memory.js';
import { Repository } from '../helpers/repository.js';
import { GUIDE } from '../helpers/samples.js';
import type { Files } from '../helpers/scenario.js';

async function reasons(files: Files, agent = 'claude') {
  const snapshot = snapshotOf(files);
  const notLoaded = await notLoadedIn(snapshot, await sessionIn(snapshot, agentNamed(agent), '.'));
  return Object.fromEntries(notLoaded.map(({ path, reason }) => [path, reason]));
}

test('context gives the reason for each file that looks like instructions and does not load', async () => {
  const files = {
    'CLAUDE.md': `${GUIDE}\n@notes/fares.mdc\n`,
    'notes/fares.mdc': 'Round down.\n',
    'AGENTS.md': GUIDE,
    'GEMINI.md': GUIDE,
    '.claude/rules/gates.txt': 'Open outward.\n',
  };
  expect(await reasons(files)).toEqual({
    'notes/fares.mdc': expect.stringContaining('`CLAUDE.md:5` imports it'),
    'AGENTS.md': expect.stringContaining('takes its place'),
    'GEMINI.md': 'only Gemini CLI loads it',
    '.claude/rules/gates.txt': expect.stringContaining('end in `.md`'),
  });
  const { stdout } = await cli(['context', '--repo', new Repository(files).root]);
  expect(stdout).toMatch(/Not loaded[^]*\n {2}Only Gemini CLI loads it:\n {4}GEMINI.md\n/);
});

test('it lists what a setting or an override turns off', async () => {
  const files = {
    'CLAUDE.md': GUIDE,
    'AGENTS.md': GUIDE,
    'AGENTS.override.md': GUIDE,
    '.claude/rules/gates.md': 'Open outward.\n',
    '.claude/settings.json': '{ "claudeMdExcludes": ["**/gates.md"] }',
  };
  expect((await reasons(files))['.claude/rules/gates.md']).toContain('`claudeMdExcludes`');
  expect((await reasons(files, 'codex'))['AGENTS.md']).toContain('`AGENTS.override.md` beside it');
});

test.each<[string, Files, string?]>([
  ['an imported AGENTS.md', { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': GUIDE }],
  ['the target of a link', { 'CLAUDE.md': { link: 'AGENTS.md' }, 'AGENTS.md': GUIDE }],
  ['a file that loads in its own folder', { 'AGENTS.md': GUIDE, 'api/AGENTS.md': GUIDE }, 'codex'],
  ['an ordinary page', { 'CLAUDE.md': GUIDE, 'docs/claude.md': GUIDE, 'README.md': GUIDE }],
])('%s is not listed', async (_, files, agent) => {
  expect(await reasons(files, agent)).toEqual({});
});
