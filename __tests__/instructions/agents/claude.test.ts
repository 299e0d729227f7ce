import { expect, test } from '@jest/globals';
import { cli, context } from '../../helpers/cli.js';
import { Repository } from '../../helpers/repository.js';
import { rules, scopedRule } from '../../helpers/samples.js';

const notes = (...names: string[]) => Object.fromEntries(names.map((name) => [name, 'Text.\n']));

test('files load from the root down, and those below wait', async () => {
  const files = notes(
    'CLAUDE.md',
    '.claude/CLAUDE.md',
    '.claude/rules/a.md',
    '.claude/rules/b.mdc',
    'CLAUDE.local.md',
    'AGENTS.md',
    'web/CLAUDE.md',
    'web/ui/CLAUDE.md',
    'api/CLAUDE.md',
  );
  const session = await context(files, 'claude', 'web');
  expect(session.paths()).toEqual([
    'CLAUDE.md',
    '.claude/CLAUDE.md',
    '.claude/rules/a.md',
    'CLAUDE.local.md',
    'web/CLAUDE.md',
  ]);
  expect(session.files.at(-1)).toMatchObject({
    path: 'web/ui/CLAUDE.md',
    when: 'on-demand',
    survivesCompaction: false,
  });
});

test.each([
  ['is absent', null, ['AGENTS.md']],
  ['has only front matter and a comment', '---\na: b\n---\n<!-- c -->\n', ['AGENTS.md']],
  ['is a dangling link', { link: 'gone.md' }, ['AGENTS.md']],
  ['is a link to it', { link: 'AGENTS.md' }, ['AGENTS.md']],
  ['has text', 'Text.\n', ['CLAUDE.md']],
])('AGENTS.md when CLAUDE.md %s', async (_name, content, loaded) => {
  expect((await context({ ...notes('AGENTS.md'), 'CLAUDE.md': content })).paths()).toEqual(loaded);
});

test.each([
  '@a.md',
  '# See @a.md',
  '> **@a.md**',
  '(see @a.md).',
  '@a.md#part',
  '- run `cat @a.md now`',
  '<!-- c --> @a.md',
  '| x |\n|-|\n| @a.md |',
  '\uFEFF@a.md\r\n',
])('%j imports', async (text) => {
  expect((await context({ 'CLAUDE.md': text, ...notes('a.md') })).paths()).toContain('a.md');
});

test.each([
  'x@a.md',
  '(@a.md)',
  '\\@a.md',
  '`cat @a.md now`',
  '~~~\n@a.md',
  '    @a.md',
  '<div>\n@a.md\n</div>',
  "@a.md's",
  '---\nsee: x @a.md\n---\nText.',
])('%j does not', async (text) => {
  expect((await context({ 'CLAUDE.md': text, ...notes('a.md') })).paths()).not.toContain('a.md');
});

test('names with spaces and accents load', async () => {
  expect((await context({ 'CLAUDE.md': '@./é/deck\\ plan.md', ...notes('é/deck plan.md') })).paths()).toEqual([
    'CLAUDE.md',
    'é/deck plan.md',
  ]);
});

test('imports stop after four hops, and load once', async () => {
  const chain = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.md`, `@${n + 1}.md @CLAUDE.md`]));
  expect((await context({ 'CLAUDE.md': '@1.md @4.md', ...chain })).paths()).toEqual([
    'CLAUDE.md',
    '1.md',
    '2.md',
    '3.md',
    '4.md',
  ]);
});

test('an import from above the working folder is dropped', async () => {
  expect(
    (await context({ 'CLAUDE.md': '@a.md @web/b.md', ...notes('a.md', 'web/b.md') }, 'claude', 'web')).paths(),
  ).toEqual(['CLAUDE.md', 'web/b.md']);
});

test.each([
  ['paths: src/**, lib/**', 'on-demand'],
  ['paths: **/*.ts', 'on-demand'],
  ['paths:\n\t- "src/**"', 'on-demand'],
  ['paths: "**"', 'start'],
  ['paths: 3', 'start'],
  ['paths: "a", "b"', 'start'],
  ['globs: src/**', 'start'],
])('a rule with %j loads at: %s', async (frontMatter, when) => {
  expect((await context({ '.claude/rules/a.md': `---\n${frontMatter}\n---\nText.\n` })).files).toMatchObject([
    { when, lines: 1 },
  ]);
});

test('exclusions match absolute paths', async () => {
  const settings = JSON.stringify({ claudeMdExcludes: ['**/rules/a.md', '.claude/rules/b.md'] });
  expect(
    (
      await context({ '.claude/settings.json': settings, ...notes('.claude/rules/a.md', '.claude/rules/b.md') })
    ).paths(),
  ).toEqual(['.claude/rules/b.md']);
});

test('skills are listed by description, unless the model may not invoke them', async () => {
  const session = await context({
    '.claude/skills/a/SKILL.md': `---\ndescription: Dock\n---\n${rules(99)}`,
    '.claude/skills/b/SKILL.md': '---\ndisable-model-invocation: true\n---\nText.\n',
  });
  expect(session.files).toMatchObject([{ when: 'description', lines: 1 }, { when: 'on-demand' }]);
});

test('a file over 4 MiB is skipped whole', async () => {
  expect((await context({ 'CLAUDE.md': 'x'.repeat(4_194_305) })).files).toMatchObject([{ when: 'never', tokens: 0 }]);
});

test('the text view is a tree, with estimates named as such', async () => {
  const repository = new Repository({
    'CLAUDE.md': '@a.md\n',
    'a.md': rules(10),
    '.claude/rules/b.md': scopedRule('src/**'),
  });
  expect((await cli(['context', '--repo', repository.root])).stdout).toMatchSnapshot();
});
