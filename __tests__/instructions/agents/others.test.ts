import { describe, expect, test } from '@jest/globals';
import { check, context } from '../../helpers/cli.js';
import { config } from '../../helpers/samples.js';

const notes = (...names: string[]) => Object.fromEntries(names.map((name) => [name, 'Text.\n']));
const rule = (frontMatter: string) => `---\n${frontMatter}\n---\nText.\n`;
const timing = (session: any) =>
  Object.fromEntries(session.files.map((file: any) => [file.path.split('/').at(-1), file.when]));

describe('Codex', () => {
  test('takes one file a folder, verbatim', async () => {
    const session = await context(
      {
        'AGENTS.md': '<!-- c -->\n@a.md\n',
        ...notes('a.md', 'web/AGENTS.md', 'web/AGENTS.override.md', 'web/ui/AGENTS.md'),
      },
      'codex',
      'web',
    );
    expect(session.files).toMatchObject([{ path: 'AGENTS.md', lines: 2 }, { path: 'web/AGENTS.override.md' }]);
  });

  test.each([
    [16_384, [false, false, true], ['start', 'start', 'never']],
    [16_385, [false, true, true], ['start', 'start', 'never']],
    [16_000, [false, false, false], ['start', 'start', 'start']],
  ])('spends one budget on two files of %d bytes', async (bytes, truncated, when) => {
    const { files } = await context(
      { 'AGENTS.md': 'x'.repeat(bytes), 'a/AGENTS.md': 'y'.repeat(bytes), ...notes('a/b/AGENTS.md') },
      'codex',
      'a/b',
    );
    expect([files.map((file) => file.truncated), files.map((file) => file.when)]).toEqual([truncated, when]);
  });
});

describe('Gemini CLI', () => {
  test('adds configured names, and sends a repeated import twice', async () => {
    const files = {
      '.gemini/settings.json': '{"context":{"fileName":"AGENTS.md"}}',
      'GEMINI.md': '@a.xyz\n@a.xyz\n`@b.md` @b.md.\n',
      ...notes('AGENTS.md', 'a.xyz', 'b.md'),
    };
    expect((await context(files, 'gemini')).paths()).toEqual(['AGENTS.md', 'GEMINI.md', 'a.xyz', 'a.xyz']);
  });

  test("resolves imports from a link's own folder", async () => {
    expect(
      (
        await context(
          { 'GEMINI.md': { link: 'docs/g.md' }, 'docs/g.md': '@a.md', ...notes('a.md', 'docs/a.md') },
          'gemini',
        )
      ).paths(),
    ).toEqual(['docs/g.md', 'a.md']);
  });
});

test('Copilot goes by applyTo', async () => {
  const files = {
    ...notes('.github/copilot-instructions.md', '.github/instructions/c.instructions.md'),
    '.github/instructions/a.instructions.md': rule('applyTo: "**"'),
    '.github/instructions/b.instructions.md': rule("applyTo: '*.py,*.go'"),
  };
  expect(timing(await context(files, 'copilot'))).toEqual({
    'copilot-instructions.md': 'start',
    'a.instructions.md': 'start',
    'b.instructions.md': 'on-demand',
    'c.instructions.md': 'on-demand',
  });
});

test('Cursor reads .mdc rules line by line', async () => {
  const files = {
    '.cursor/rules/a.mdc': rule('globs: **/*.ts\nalwaysApply: true'),
    '.cursor/rules/b.mdc': rule('globs: **/*.ts'),
    '.cursor/rules/c.mdc': rule('description: Use when: x\nglobs:'),
    ...notes('.cursor/rules/d.md', 'AGENTS.md'),
  };
  expect(timing(await context(files, 'cursor'))).toEqual({
    'AGENTS.md': 'start',
    'a.mdc': 'start',
    'b.mdc': 'on-demand',
    'c.mdc': 'description',
  });
});

test('Windsurf prefers .devin, and goes by trigger', async () => {
  const files = {
    '.devin/rules/a.md': rule('trigger: always_on'),
    '.devin/rules/b.md': rule('trigger: model_decision\ndescription: Fares'),
    '.devin/rules/c.md': rule('trigger: manual'),
    '.windsurf/rules/d.md': rule('trigger: always_on'),
  };
  expect(timing(await context(files, 'windsurf'))).toEqual({
    'a.md': 'start',
    'b.md': 'description',
    'c.md': 'on-demand',
  });
});

test.each([
  [{}, ['claude']],
  [notes('AGENTS.md'), ['claude', 'codex']],
  [notes('GEMINI.md', '.cursorrules', 'vendor/x/AGENTS.md'), ['claude', 'gemini', 'cursor']],
  [config('agents: [windsurf]'), ['windsurf']],
])('with %j, the agents in use are %j', async (base, agents) => {
  expect((await check({ base })).load.map((row: any) => row.agent)).toEqual(agents);
});
