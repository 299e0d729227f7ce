import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../src/core/limits.js';
import { isTruncated, startTokens, tokensOf } from '../../../src/instructions/loading/session.js';
import type { Files } from '../../helpers/scenario.js';
import { importChain, notes, sessionOf, withFrontMatter } from '../../helpers/session.js';

const claude = (files: Files, cwd?: string) => sessionOf('claude', files, cwd);
const settings = (values: object) => ({ '.claude/settings.json': JSON.stringify(values) });
const RULE = '.claude/rules/a.md';

describe('entry files', () => {
  test('load from the root down, and those below the working folder wait', async () => {
    const files = notes(
      ...['CLAUDE.md', '.claude/CLAUDE.md', RULE, '.claude/rules/b.mdc', 'CLAUDE.local.md', 'AGENTS.md'],
      ...[
        'web/CLAUDE.md',
        'web/ui/CLAUDE.md',
        'web/ui/.claude/rules/c.md',
        'web/db/.claude/CLAUDE.md',
        'api/CLAUDE.md',
      ],
    );
    const session = await claude(files, 'web');
    expect(session.loads).toEqual([
      'CLAUDE.md: entry, start (entry file)',
      '.claude/CLAUDE.md: entry, start (entry file)',
      '.claude/rules/a.md: rule, start (rule without paths)',
      'CLAUDE.local.md: entry, start (entry file)',
      'web/CLAUDE.md: entry, start (entry file)',
      'web/db/.claude/CLAUDE.md: entry, on-demand (for work in web/db/)',
      'web/ui/CLAUDE.md: entry, on-demand (for work in web/ui/)',
      'web/ui/.claude/rules/c.md: rule, on-demand (for work in web/ui/)',
    ]);
    expect(session.files.filter((file) => file.survivesCompaction).map((file) => file.path)).toEqual(session.paths());
    expect(session).toMatchObject({ cwd: 'web', importProblems: [], scopeProblems: [], invalidSettings: [] });
  });

  test.each([
    ['is absent', null, ['AGENTS.md']],
    ['has only front matter and a comment', '---\na: b\n---\n<!-- c -->\n', ['AGENTS.md']],
    ['has only white space', ' \n\n', ['AGENTS.md']],
    ['is a dangling link', { link: 'gone.md' }, ['AGENTS.md']],
    ['is a link to it', { link: 'AGENTS.md' }, ['AGENTS.md']],
    ['has text', '\nText.\n', ['CLAUDE.md']],
  ])('AGENTS.md when CLAUDE.md %s', async (_name, content, loaded) => {
    expect((await claude({ ...notes('AGENTS.md'), 'CLAUDE.md': content })).paths()).toEqual(loaded);
  });

  test.each(['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md', 'web/CLAUDE.md'])(
    '%s turns off every AGENTS.md for a session in web',
    async (path) => {
      const session = await claude(notes(path, 'AGENTS.md', 'web/AGENTS.md', 'web/ui/AGENTS.md'), 'web');
      expect(session.files.map((file) => file.path)).toEqual([path]);
    },
  );

  test('a rule leaves AGENTS.md on, and a nested CLAUDE.md hides only the AGENTS.md beside it', async () => {
    const session = await claude(
      notes(RULE, 'AGENTS.md', '.claude/AGENTS.md', 'api/AGENTS.md', 'web/AGENTS.md', 'web/CLAUDE.md'),
    );
    expect(session.paths()).toEqual([RULE, 'AGENTS.md', '.claude/AGENTS.md']);
    expect(session.paths('on-demand')).toEqual(['api/AGENTS.md', 'web/CLAUDE.md']);
  });

  test.each([
    ['front matter', '---\na: b\n---\nText.\n', 'Text.\n'],
    ['a comment, and the blank line after it', 'One.\n\n<!-- a\nb -->\n\nTwo.\n', 'One.\n\nTwo.\n'],
    ['a comment, but not the line after it', '<!-- a -->\nText.\n', 'Text.\n'],
    ['an indented comment', '  <!-- a -->\nText.\n', 'Text.\n'],
    ['a comment, but not the text beside it', '<!-- a --> One.\n\nTwo.\n', 'One.\n\nTwo.\n'],
  ])('lose %s', async (_name, text, sent) => {
    expect((await claude({ 'CLAUDE.md': text })).texts()).toEqual([sent]);
  });

  test.each([
    'Text <!-- a --> here.\n',
    '- Text.\n\n  <!-- a -->\n',
    '> <!-- a -->\n',
    '```\n<!-- a -->\n```\n',
    '<div>\n<!-- a -->\n</div>\n',
    'a --> b\n\n<!-- never closed\n',
  ])('keep the comment in %j', async (text) => {
    expect((await claude({ 'CLAUDE.md': text })).texts()).toEqual([text]);
  });

  test('keep their line numbers when lines are dropped', async () => {
    const { files } = await claude({ 'CLAUDE.md': '---\na: b\n---\nOne.\n\n<!-- c -->\n\nTwo.\n' });
    expect(files[0]?.sent.lines.map((line) => line.number)).toEqual([4, 5, 8]);
  });
});

describe('imports', () => {
  test.each([
    '@a.md',
    '@./a.md',
    '# See @a.md',
    '> **@a.md**',
    '(see @a.md).',
    '@a.md#part',
    '- run `cat @a.md now`',
    '<!-- c --> @a.md',
    '| x |\n|-|\n| @a.md |',
    '\uFEFF@a.md\r\n',
  ])('%j imports', async (text) => {
    expect((await claude({ 'CLAUDE.md': text, ...notes('a.md') })).files).toMatchObject([
      { path: 'CLAUDE.md' },
      { path: 'a.md', role: 'import', when: 'start', reason: 'imported', importedBy: 'CLAUDE.md' },
    ]);
  });

  test.each([
    'x@a.md',
    '(@a.md)',
    '\\@a.md',
    '`cat @a.md now`',
    '- # `cat @a.md now`',
    '~~~\n@a.md',
    '    @a.md',
    '<div>\n@a.md\n</div>',
    '<!-- @a.md --> Text.',
    "@a.md's",
    '@/a.md',
    '---\nsee: x @a.md\n---\nText.',
  ])('%j does not', async (text) => {
    expect((await claude({ 'CLAUDE.md': text, ...notes('a.md') })).paths()).toEqual(['CLAUDE.md']);
  });

  test('names with spaces and accents load, unless the accent comes first', async () => {
    const session = await claude({ 'CLAUDE.md': '@./é/deck\\ plan.md @é/a.md', ...notes('é/deck plan.md', 'é/a.md') });
    expect(session.paths()).toEqual(['CLAUDE.md', 'é/deck plan.md']);
  });

  test.each(['Makefile', '.env', 'a.txt', 'a.json', 'a.ts', 'a.py', 'a.log'])('%s can be imported', async (path) => {
    expect((await claude({ 'CLAUDE.md': `@${path}`, ...notes(path) })).paths()).toEqual(['CLAUDE.md', path]);
  });

  test.each([
    ['gone.md', 'gone.md', 'missing', []],
    ['docs', 'docs', 'folder', []],
    ['a.mdx', 'a.mdx', 'extension', []],
    ['Makefile,', 'Makefile,', 'missing', []],
    ['a.md).', 'a.md', 'fragile', ['a.md']],
  ])('@%s is looked for at %s, and reported as %s', async (written, target, outcome, imported) => {
    const session = await claude({
      'CLAUDE.md': `# Ferry\n\n- Read\n  @${written}\n`,
      ...notes('docs/b.md', 'a.mdx', 'a.md', 'Makefile'),
    });
    expect(session.importProblems).toEqual([{ path: 'CLAUDE.md', line: 4, written, target, outcome }]);
    expect(session.paths()).toEqual(['CLAUDE.md', ...imported]);
  });

  test.each(['@a.md', '@a.md#part.', '@a\\ b.md', '@odd!', '@~/notes.md', '@../notes.md', '@outside.md', '@@x.md'])(
    '%s is not reported',
    async (text) => {
      const files = { 'CLAUDE.md': text, 'outside.md': { link: '/notes.md' }, ...notes('a.md', 'a b.md', 'odd!') };
      expect((await claude(files)).importProblems).toEqual([]);
    },
  );

  test('stop after four hops', async () => {
    const session = await claude({ 'CLAUDE.md': '@1.md', ...importChain(5) });
    expect(session.paths()).toEqual(['CLAUDE.md', '1.md', '2.md', '3.md', '4.md']);
    expect(session.importProblems).toMatchObject([{ path: '4.md', target: '5.md', outcome: 'too-deep' }]);
  });

  test('load once, and a fifth hop to a file that has loaded is no problem', async () => {
    const session = await claude({ 'CLAUDE.md': '@1.md @4.md', ...importChain(4), '4.md': '@CLAUDE.md' });
    expect(session.paths()).toEqual(['CLAUDE.md', '1.md', '2.md', '3.md', '4.md']);
    expect(session.importProblems).toEqual([]);
  });

  test('from outside the working folder are dropped quietly, also behind a link', async () => {
    const files = { 'CLAUDE.md': '@a.md @gone.md @web/b.md @web/c.md', 'web/c.md': { link: '../a.md' } };
    const session = await claude({ ...files, ...notes('a.md', 'web/b.md') }, 'web');
    expect(session.paths()).toEqual(['CLAUDE.md', 'web/b.md']);
    expect(session.importProblems).toEqual([]);
  });

  test("in a linked file resolve from the real file's folder", async () => {
    const files = { 'CLAUDE.md': { link: 'docs/c.md' }, 'docs/c.md': '@a.md', ...notes('a.md', 'docs/a.md') };
    expect((await claude(files)).files).toMatchObject([
      { requestedPath: 'CLAUDE.md', path: 'docs/c.md' },
      { path: 'docs/a.md' },
    ]);
  });

  test('of a nested entry file wait with it', async () => {
    expect((await claude({ 'web/CLAUDE.md': '@a.md', ...notes('web/a.md') })).files).toMatchObject([
      { when: 'on-demand' },
      { path: 'web/a.md', when: 'on-demand', importedBy: 'web/CLAUDE.md' },
    ]);
  });

  test('are followed up to a limit, after which only entry files load', async () => {
    const paths = Array.from({ length: LIMITS.filesPerSession }, (_, n) => `${n}.md`);
    const files = { 'CLAUDE.md': paths.map((path) => `@${path}`).join(' '), ...notes(...paths, 'CLAUDE.local.md') };
    const session = await claude(files);
    expect(session.stoppedImportsAt).toBe('CLAUDE.md');
    expect(session.paths()).toEqual(['CLAUDE.md', ...paths.slice(0, -1), 'CLAUDE.local.md']);
  });
});

describe('rules', () => {
  test.each([
    ['paths: src/**, lib/**', ['src/**', 'lib/**']],
    ['paths: **/*.ts', ['**/*.ts']],
    ['paths:\n\t- "src/**"', ['src/**']],
    ['paths: ["**", "src/**"]', ['**', 'src/**']],
    ['paths: "**/*"', ['**/*']],
  ])('%j waits for %j', async (fields, globs) => {
    const session = await claude({ [RULE]: withFrontMatter(fields) });
    expect(session.files).toMatchObject([
      { when: 'on-demand', reason: `for ${globs.join(', ')}`, scope: { globs, syntax: 'gitignore' } },
    ]);
    expect([session.texts(), session.scopeProblems]).toEqual([['Text.\n'], []]);
  });

  test.each([
    ['---\npaths: 3\n---', 'no-globs', 2, '`paths:` lists no glob', 'List the globs'],
    ['---\npaths: ""\n---', 'no-globs', 2, '`paths:` lists no glob', 'List the globs'],
    ['---\npaths: "a", "b"\n---', 'invalid-yaml', 2, 'not valid YAML', 'one quoted glob to a line'],
    ...['globs', 'glob', 'applyTo', 'path', 'Paths', 'PATHS'].map(
      (key) => [`---\na: b\n${key}: src/**\n---`, 'wrong-key', 3, `not \`${key}:\``, '`paths`'] as const,
    ),
    ['\n---\npaths: src/**\n---', 'misplaced', 3, 'does not open on line 1', '`---` on line 1'],
    ['# Fares\n<!-- a\nb -->\n---\nx:\n  - y\nglobs: a\n---', 'misplaced', 7, 'line 1', 'line 1'],
    ['---\npaths: src/**', 'misplaced', 2, 'never closed', 'after the last key'],
    [`${'\n'.repeat(28)}---\npaths: a\n---`, 'misplaced', 30, 'line 1', 'line 1'],
  ])('%j loads at start, and is reported as %s', async (top, kind, line, problem, fix) => {
    const session = await claude({ [RULE]: `${top}\nText.\n` });
    expect(session.paths()).toEqual([RULE]);
    expect(session.scopeProblems).toEqual([
      { path: RULE, line, kind, problem: expect.stringContaining(problem), fix: expect.stringContaining(fix) },
    ]);
  });

  test.each([
    '# Fares',
    '---\npaths: "**"\n---',
    '---\npaths: "**/**"\n---',
    '---\nglobs: ["**/*"]\n---',
    '---\nglobs:\n---',
    '---\nglobs: src/**\nalwaysApply: true\n---',
    '---\na: b\n---\npaths: src/**',
    'Scope a rule like this:\n---\npaths: src/**\n---',
    '# Fares\npaths: src/**\n---',
    `${'\n'.repeat(29)}---\npaths: a\n---`,
  ])('%j loads at start, as its author meant', async (top) => {
    const session = await claude({ [RULE]: `${top}\nText.\n` });
    expect([session.paths(), session.scopeProblems]).toEqual([[RULE], []]);
  });

  test("a scoped rule's imports load at start, unless they have their own paths", async () => {
    const session = await claude({
      [RULE]: withFrontMatter('paths: src/**', '@../../b.md @../../c.md'),
      'b.md': withFrontMatter('globs: lib/**'),
      'c.md': withFrontMatter('paths: lib/**'),
    });
    expect([session.paths(), session.paths('on-demand'), session.scopeProblems]).toEqual([
      ['b.md'],
      [RULE, 'c.md'],
      [],
    ]);
  });

  test('paths mean nothing in an entry file or its imports', async () => {
    const files = { 'CLAUDE.md': withFrontMatter('paths: a', '@b.md'), 'b.md': withFrontMatter('paths: a') };
    expect((await claude(files)).paths()).toEqual(['CLAUDE.md', 'b.md']);
  });

  test.each([
    ['web/b.md', ['web/b.md']],
    ['web/b.txt', []],
    ['api/b.md', []],
    ['web/gone.md', []],
  ])('in a session in web, a rule that links to %s loads %j', async (target, loaded) => {
    const files = { [RULE]: { link: `../../${target}` }, ...notes('web/b.md', 'web/b.txt', 'api/b.md') };
    expect((await claude(files, 'web')).paths()).toEqual(loaded);
  });
});

describe('settings', () => {
  test('exclusions match absolute paths', async () => {
    const excludes = settings({ claudeMdExcludes: ['**/rules/a.md', '.claude/rules/b.md'] });
    expect((await claude({ ...excludes, ...notes(RULE, '.claude/rules/b.md') })).paths()).toEqual([
      '.claude/rules/b.md',
    ]);
  });

  test.each(['**/CLAUDE.md', '**/docs/c.md'])('%s excludes a linked CLAUDE.md, so AGENTS.md loads', async (glob) => {
    const files = { 'CLAUDE.md': { link: 'docs/c.md' }, ...notes('docs/c.md', 'AGENTS.md') };
    const local = { '.claude/settings.local.json': JSON.stringify({ claudeMdExcludes: [glob] }) };
    expect((await claude({ ...files, ...local, ...settings({}) })).paths()).toEqual(['AGENTS.md']);
  });

  test("the root's settings do not apply to a session in a folder", async () => {
    const files = { ...settings({ claudeMdExcludes: ['**/CLAUDE.md'] }), ...notes('web/CLAUDE.md') };
    expect((await claude(files, 'web')).paths()).toEqual(['web/CLAUDE.md']);
  });

  test.each([
    ['// note\n{"claudeMdExcludes":["**/CLAUDE.md"]}', ['.claude/settings.json']],
    [' \n', []],
    ['{}', []],
  ])('%j excludes nothing, and the invalid files are %j', async (text, invalid) => {
    const session = await claude({ '.claude/settings.json': text, ...notes('CLAUDE.md') });
    expect([session.paths(), session.invalidSettings]).toEqual([['CLAUDE.md'], invalid]);
  });
});

describe('size limits', () => {
  test('a file of 4 MiB loads, and a larger one is skipped whole', async () => {
    const withSize = (bytes: number) => claude({ 'CLAUDE.md': 'x'.repeat(bytes), ...notes('AGENTS.md') });
    expect((await withSize(4_194_304)).loads).toEqual(['CLAUDE.md: entry, start (entry file)']);
    const { files, loads } = await withSize(4_194_305);
    expect(loads).toEqual([
      'CLAUDE.md: entry, never (over 4 MiB, so skipped whole)',
      'AGENTS.md: entry, start (entry file)',
    ]);
    expect(files[0]?.limit).toMatchObject({ keptCharacters: 0, description: '4 MiB a file' });
    expect(files.map(tokensOf)[0]).toBe(0);
  });

  test.each([
    [{}, 150_000, '150,000 characters a file'],
    [settings({ model: 'claude-haiku-4-5' }), 40_000, '40,000 characters a file'],
    [
      { ...settings({ model: 'haiku' }), '.claude/settings.local.json': '{"model":"opus"}' },
      150_000,
      '150,000 characters a file',
    ],
  ])('with %j, a nested entry file is cut at %d characters', async (files, keptCharacters, description) => {
    const session = await claude({
      ...files,
      'a/CLAUDE.md': `${'x'.repeat(keptCharacters / 2 - 1)}\n`,
      'b/CLAUDE.md': 'x'.repeat(keptCharacters),
      'c/CLAUDE.md': 'x'.repeat(keptCharacters + 1),
    });
    expect(session.files[0]?.limit).toEqual({ size: keptCharacters, keptCharacters, description, usedShare: 0.5 });
    expect(session.files.map(isTruncated)).toEqual([false, false, true]);
  });

  test('what loads at start has no limit, and the limit for a scoped rule is uncertain', async () => {
    const { files } = await claude({ ...notes('CLAUDE.md'), [RULE]: withFrontMatter('paths: a') });
    expect(files.map(isTruncated)).toEqual([false, false]);
    expect(files.map((file) => file.limit)).toMatchObject([
      undefined,
      { caveat: expect.stringContaining('not observed') },
    ]);
  });
});

describe('skills, commands and subagents', () => {
  const SKILL = '.claude/skills/a/SKILL.md';

  test('are listed at start, and add nothing to the total', async () => {
    const session = await claude(
      notes(
        SKILL,
        '.claude/skills/b/c/SKILL.md',
        '.claude/commands/d/e.md',
        '.claude/commands/f.sh',
        '.claude/agents/g.md',
        '.claude/agents/h.txt',
      ),
    );
    expect(session.loads).toEqual([
      `${SKILL}: skill, description (skill, listed)`,
      '.claude/commands/d/e.md: command, description (command or subagent, listed)',
      '.claude/agents/g.md: command, description (command or subagent, listed)',
    ]);
    expect(session.files.map((file) => file.survivesCompaction)).toEqual([true, true, true]);
    expect(startTokens(session)).toBe(0);
  });

  test.each([
    ['its description', 'description: Dock', 'Dock'],
    ['a description of several lines', 'description: |\n  Dock  the\n  ferry', 'Dock the ferry'],
    ['when to use it', 'description: Dock\nwhen_to_use: At dusk', 'Dock At dusk'],
    ['its first line, without a description', 'disable-model-invocation: false', 'Moor first.'],
    ['at most 1,536 characters', `description: ${'x'.repeat(1_537)}`, 'x'.repeat(1_536)],
  ])('a skill is listed by %s', async (_name, fields, listed) => {
    const session = await claude({ [SKILL]: withFrontMatter(fields, ' \nMoor first.\nThen pay.\n') });
    expect(session.texts()).toEqual([`${listed}\n`]);
  });

  test.each([
    [SKILL, 'disable-model-invocation: true', 'only when a person invokes it'],
    [SKILL, 'paths: src/**', 'listed once a matching file is read'],
    [`web/${SKILL}`, 'description: Dock', 'listed once a matching file is read'],
  ])('%s with %j is not listed at start', async (path, fields, reason) => {
    const session = await claude({ [path]: withFrontMatter(fields) });
    expect([session.loads, session.texts()]).toEqual([[`${path}: skill, on-demand (${reason})`], ['Text.\n']]);
  });
});
