import { describe, expect, test } from 'vitest';
import { defaultConfig } from '../../src/config/schema.js';
import { Document } from '../../src/core/text/document.js';
import { BuildFiles } from '../../src/instructions/build-tools/build-files.js';
import { readInstructions } from '../../src/instructions/instruction-files.js';
import { commandsIn as commandsInBlock } from '../../src/instructions/references/command-lines.js';
import { readCommandUses } from '../../src/instructions/references/command-uses.js';
import * as words from '../../src/instructions/references/nearby-words.js';
import { mentionsOf } from '../../src/instructions/references/path-mentions.js';
import { proseFiles, referencesIn } from '../../src/instructions/references/path-references.js';
import { snippetsOf, type Snippet } from '../../src/instructions/references/snippets.js';
import { snapshotOf } from '../helpers/memory.js';
import { manifest } from '../helpers/samples.js';
import type { Files } from '../helpers/scenario.js';
import { notes } from '../helpers/session.js';

const documentOf = (text: string) => new Document(Buffer.from(text));
const shell = (text: string, language = 'sh') => `\`\`\`${language}\n${text}\n\`\`\`\n`;

async function read(files: Files) {
  const snapshot = snapshotOf(files);
  return { snapshot, files: proseFiles(await readInstructions(snapshot, defaultConfig())) };
}

describe('snippets', () => {
  test('know their kind, line and sentence', () => {
    const text = `Read [this](a.md). Then see\n"edit \`c.ts\`" or \`d.ts\` and src/b.ts.\n\nSail. Then run:\n\n${shell('# fast\n$ make a # once\n\nmake b')}`;
    const snippets = snippetsOf(documentOf(text));
    expect(snippets.map(({ kind, text, line, isQuoted }) => [kind, text, line, isQuoted])).toEqual([
      ['link', 'a.md', 1, false],
      ['span', 'c.ts', 2, true],
      ['span', 'd.ts', 2, false],
      ['word', 'src/b.ts', 2, false],
      ['shell', 'make a # once', 8, false],
      ['shell', 'make b', 10, false],
    ]);
    expect(snippets.map(({ sentence }) => sentence.replace(/\s+/g, ' ').trim())).toEqual([
      'Read [this](a.md).',
      ...Array(3).fill('Then see "edit `c.ts`" or `d.ts` and src/b.ts.'),
      'Then run: # fast # once',
      'Then run:',
    ]);
  });

  test('longer than 400 characters are left out', () => {
    const snippets = snippetsOf(documentOf(`\`${'a'.repeat(400)}\` \`${'b'.repeat(401)}\``));
    expect(snippets.map(({ text }) => text[0])).toEqual(['a']);
  });
});

describe('commands', () => {
  const commandsIn = (text: string) =>
    documentOf(text)
      .blocks()
      .flatMap(commandsInBlock)
      .map(({ words, folder }) => `${folder ?? '.'}: ${words.join(' ').trim()}`);

  test.each(['', 'sh', 'bash', 'zsh', 'shell', 'console', 'shell-session', 'fish', 'powershell', 'pwsh'])(
    'are read from a code block marked %j',
    (language) => expect(commandsIn(shell('> make a', language))).toEqual(['.: make a']),
  );

  test.each([
    ['`make a && make b`', ['.: make a', '.: make b']],
    ['`cd web && make a`\n\n`make b`', ['web: make a', '.: make b']],
    [shell('make a\ncd web\nmake b') + shell('make c'), ['.: make a', 'web: make b', '.: make c']],
    [shell('make a \\\n  -C web'), ['.: make a -C web']],
    [shell('git commit -m "One\nmake two"\nmake a'), ['.: git commit -m One\nmake two', '.: make a']],
    [shell("echo 'One\nmake two'\nmake a"), ['.: echo One\nmake two', '.: make a']],
    [shell("cat > a.txt <<'END'\nmake two\n  END\nmake a"), ['.: cat', '.: make a']],
    [shell('cat <<END\nmake two'), ['.: cat']],
    [shell('cat <<< word\nmake a'), ['.: cat', '.: make a']],
    [shell("make a # it's quick\nmake b # it's slow"), ['.: make a', '.: make b']],
    [shell('echo "#1" && make a\nmake b # a 5" deck'), ['.: echo #1', '.: make a', '.: make b']],
    [shell('echo "say \\"ahoy" && make a'), ['.: echo say "ahoy', '.: make a']],
    [shell('$ make a\nmake finished\n$ make b', 'console'), ['.: make a', '.: make b']],
    [shell('$\u00a0make\u00a0a'), ['.: make a']],
    ['`make\u00a0a`', ['.: make a']],
    ['[`make\u202fa`](a.md)', ['.: make a']],
    ['[`make a`](a.md)', ['.: make a']],
    ['`make`', []],
    ['[a](<make a>)', []],
    [shell('make a', 'python'), []],
    [shell('# make a'), []],
    [shell('make a\n├── b'), []],
    [shell('make a\n |-- b'), []],
  ])('%j holds %j', (text, commands) => {
    expect(commandsIn(text)).toEqual(commands);
  });

  test('are looked up from the folder that their file is about, or that they name', async () => {
    const { snapshot, files } = await read({
      'web/CLAUDE.md': '`npm run dev`\n\n`cd ../api && npm run seed`\n\n`cd .. && npm --prefix api run db:gone`',
      'web/package.json': manifest('dev'),
      'api/package.json': manifest('seed'),
    });
    const uses = await readCommandUses(files, new BuildFiles(snapshot, () => false));
    expect(uses.map(({ call, lookup }) => `${call.name} ${lookup.result} ${lookup.file?.path}`)).toEqual([
      'dev found web/package.json',
      'seed found api/package.json',
      'db:gone missing api/package.json',
    ]);
  });

  test.each(['<script>', 'foo', 'test:*', 'test:', '$TASK', 'script-name'])(
    '%s is no name to look up',
    async (name) => {
      const { snapshot, files } = await read({ 'CLAUDE.md': `\`npm run ${name}\`` });
      expect(await readCommandUses(files, new BuildFiles(snapshot, () => false))).toEqual([]);
    },
  );
});

describe('mentions of paths', () => {
  test.each([
    ...[
      'a.ts',
      'a.json',
      'a.lock',
      'src/',
      'src/fares',
      'Makefile',
      'justfile',
      '.npmrc',
      '.gitignore',
      '.eslintrc.json',
    ].map((path) => [`\`${path}\``, path]),
    ...['::test_b', ':12', '#top', '(b)', ' → b', ' - b'].map((place) => [`\`a.py${place}\``, 'a.py']),
    ['See src/a.ts.', 'src/a.ts'],
    ['See it (../a.md), too', '../a.md'],
    ['In .github/a.yml: all', '.github/a.yml'],
    ['[a](docs/deck%20plan.md#top)', 'docs/deck plan.md'],
    ['[a](src/a.ts:10-20)', 'src/a.ts'],
    ['[a](a.md?plain=1)', 'a.md'],
    ['[a](100%.md)', '100%.md'],
    ['[`src/b.ts`](a.md)', 'a.md'],
    ['[see src/b.ts](a.md)', 'a.md'],
  ])('%s mentions %s', (text, path) => {
    expect(mentionsOf(documentOf(text))).toMatchObject([{ path, isArgument: false }]);
  });

  test.each([
    ...[
      'fares',
      'a.length',
      '/etc/a.json',
      '~/a.md',
      '@scope/a',
      '$HOME/a.md',
      '%DIR%/a.md',
      '--out/a',
      '../',
      'https://a.test/b.md',
      'a=b/c',
      'a/b,c',
      'a|b/c',
      '.test.ts',
      '.d.ts',
    ].map((text) => `\`${text}\``),
    ...['#top', 'https://a.test/b.md', 'mailto:a@b.test', '//a.test', 'www.a.test', '~/a.md'].map(
      (target) => `[a](${target})`,
    ),
    'Use tabs and/or a.ts',
    'See a.test/src/a.ts',
    shell('cat a.md src/fares /etc/a.json'),
    shell('src/a.ts', 'ts'),
  ])('%j mentions none', (text) => expect(mentionsOf(documentOf(text))).toEqual([]));

  test.each([
    [
      'node src/a.js out/b.json',
      [
        ['src/a.js', false],
        ['out/b.json', true],
      ],
    ],
    ['python3 src/a.py', [['src/a.py', false]]],
    ['./a.sh', [['./a.sh', false]]],
    ['scripts/a.sh', [['scripts/a.sh', false]]],
    ['src/a.ts', [['src/a.ts', true]]],
    ['nodemon src/a.js', [['src/a.js', true]]],
  ])('in the command %s, all but the script is an argument', (command, expected) => {
    expect(mentionsOf(documentOf(shell(command))).map(({ path, isArgument }) => [path, isArgument])).toEqual(expected);
  });
});

describe('what a mention names', () => {
  const TREE = notes(
    'a.md',
    'web/a.md',
    'b.md',
    'api/fares.ts',
    'cli/fares.ts',
    'cli/bin/run.sh',
    'ui/view.tsx',
    'ui/.env.ts',
  );

  async function targets(files: Files) {
    const { snapshot, files: instructions } = await read({ ...TREE, shared: { link: '/elsewhere' }, ...files });
    return referencesIn(instructions, snapshot.tree).map(
      ({ target }) => target && `${target.isExact ? '' : 'perhaps '}${target.path}`,
    );
  }

  test.each([
    ['`a.md`', 'web/a.md'],
    ['`b.md`', 'b.md'],
    ['[a](/a.md)', 'a.md'],
    ['[a](../a.md)', 'a.md'],
    ['`api/`', 'api'],
    ['`api/fares`', 'api/fares.ts'],
    ['`api/fares.js`', 'api/fares.ts'],
    ['`ui/view.js`', 'ui/view.tsx'],
    ['`shared/any.md`', 'shared/any.md'],
    [shell('cd cli\nsh bin/run.sh'), 'cli/bin/run.sh'],
    [shell('cd cli\nnode api/fares.ts'), 'api/fares.ts'],
    ['`fares.ts`', 'perhaps api/fares.ts'],
    ['`./fares.js`', 'perhaps api/fares.ts'],
    ['`bin/`', 'perhaps cli/bin'],
    ['[a](fares.ts)', 'perhaps api/fares.ts'],
    ['In `cli/`, edit `fares.ts`.', 'cli/fares.ts'],
    ['In `cli/`:\n\n- `fares.ts`', 'cli/fares.ts'],
    ['# `cli/`\n\n## Fares\n\n`fares.ts`', 'cli/fares.ts'],
    ['See `cli/`.\n\nEdit `fares.ts`.', 'perhaps api/fares.ts'],
    ['[a](./fares.ts)', undefined],
    ['`api/fares.py`', undefined],
    ['`ui/.env`', undefined],
    ['`gone.md`', undefined],
  ])('in web/CLAUDE.md, %j names %s', async (text, target) => {
    expect((await targets({ 'web/CLAUDE.md': text })).slice(-1)).toStrictEqual([target]);
  });

  test("a linked file's paths are also read from the link's folder", async () => {
    expect(await targets({ 'cli/CLAUDE.md': { link: '../a.md' }, 'a.md': '`fares.ts`' })).toEqual(['cli/fares.ts']);
  });
});

describe('the words around a path or command', () => {
  /** In each text, `§` stands for a code span with a path. The last snippet is judged. */
  function cases(judge: (snippet: Snippet) => boolean, yes: string[], no: string[]) {
    test.each([...yes.map((text) => [text, true] as const), ...no.map((text) => [text, false] as const)])(
      `${judge.name}: %j is %s`,
      (text, expected) => {
        const snippets = snippetsOf(documentOf(text.replace('§', '`src/a.ts`')));
        expect(snippets.slice(-1).map(judge)).toEqual([expected]);
      },
    );
  }

  cases(
    words.isSaidToBeGone,
    [
      '§ was removed.',
      'We no longer use §.',
      "§ doesn't exist.",
      'There is no §.',
      'Moved from §.',
      'Formerly §.',
      '| § | retired |\n|-|-|',
    ],
    [
      'Edit §.',
      'The fares were removed. Edit §.',
      'Set `removed` in §.',
      'See old/b.ts and §.',
      'See [b](old) and §.',
      'Fares fold in §.',
    ],
  );
  cases(words.isHistory, ['The bug was in §.', 'On 2026-03-01 we split §.'], ['Edit §.', 'Wash §.']);
  cases(
    words.isIllustration,
    ['A file such as §.', 'For example §.', '❌ §', 'Reply “see §”.'],
    ['Edit §.', 'In "fast" mode, edit §.'],
  );
  cases(words.isSaidToBeCreated, ['Create §.', 'The build generates §.', 'Fares go in §.'], ['Edit §.']);
  cases(
    words.isWarnedAgainst,
    [
      'Never edit §.',
      'Use tabs instead of §.',
      "§ doesn't work.",
      '§ fails.',
      `Do not run:\n\n${shell('make a')}`,
      shell('make a # wrong'),
      shell('# avoid\nmake a'),
    ],
    [
      'Edit §.',
      'Edit §, not the copy.',
      "Don't guess, use §.",
      'Never guess; read §.',
      shell('# avoid\nmake a\n\nmake b'),
    ],
  );
  cases(
    words.commandMayBeMissing,
    [
      'We dropped `make a`.',
      'In the upstream project, run `make a`.',
      'Run `make a` if defined.',
      'Add a lint target, then run `make a`.',
      '# Planned\n\nRun `make a`.',
      'Never run `make a`.',
    ],
    ['Run `make a`.', 'Create the tables with `make a`.', '# Commands\n\nRun `make a`.'],
  );
  cases(
    words.pathMayBeMissing,
    [
      ...['Reply "see §".', 'Read §. Skip it if it exists.', '§ was deleted.', '# Examples\n\n## Fares\n\nRead §.'],
      ...['Create §.', 'Add §.', 'Write the fares to §.', 'The generated client (§).', 'Add fares to `src/fares/`.'],
      ...['A file like §.', '§ is optional.', '§ is git-ignored.', 'See § in the upstream project.', 'Never edit §.'],
      ...['See [it](https://github.com/a/b/blob/main/c.md) and §.', '# Upstream\n\nRead §.', '| Output |\n|-|\n| § |'],
      ...['For instance:\n\n- §', 'It generates:\n\n- §', 'In your project:\n\n- §', 'We removed:\n\n- §'],
      ...['Link it like [this](a.md).', 'We removed [this](a.md).'],
    ],
    [
      ...['Read §.', 'Add the route to §.', 'Add new routes in the §.', 'Write tests (§).', 'Read `src/fares/`.'],
      ...['# Examples\n\n## Fares\n\n### Rounding\n\nRead §.', 'Key files:\n\n- §', '| File |\n|-|\n| § |'],
      ...['Create it as [this](a.md) says.', 'For instance, read [this](a.md).', 'Follow the link to [this](a.md).'],
    ],
  );

  test.each([
    ...[
      '<name>.ts',
      'src/*.ts',
      'src/.../a.ts',
      'src/[id].ts',
      'foo.ts',
      'path/to/a.ts',
      'NNNN-title.md',
      'my-app/',
      'src/X.ts',
      'MyWidget.tsx',
      'NewFeature.ts',
      'feature_name/',
      'ComponentName.tsx',
      'APP_NAME',
    ].map((name) => [name, true] as const),
    ...['src/fares.ts', 'footer.ts', 'toolbar.ts', 'mysql.ts', 'names.ts', 'Xml.ts', 'news.ts'].map(
      (name) => [name, false] as const,
    ),
  ])('%s is a placeholder: %s', (name, expected) => expect(words.isPlaceholder(name)).toBe(expected));
});
