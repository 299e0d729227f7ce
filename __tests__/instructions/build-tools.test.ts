import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.js';
import { splitCommands } from '../../src/core/shell/simple-commands.js';
import { BUILD_TOOLS, BuildFiles, toolCallsIn } from '../../src/instructions/build-tools/build-files.js';
import { snapshotOf } from '../helpers/memory.js';
import { manifest } from '../helpers/samples.js';
import type { Files } from '../helpers/scenario.js';

const usesIn = (command: string) => toolCallsIn(splitCommands(command)[0] ?? []);

const buildFilesOf = (files: Files) => new BuildFiles(snapshotOf(files), (path) => path.startsWith('vendor/'));

/** The result, and then the build file that it names, if any. */
async function lookUp(files: Files, command: string, folder = '.') {
  const [use] = usesIn(command);
  if (!use) throw new Error(`${command} asks for nothing`);
  const { result, file } = await buildFilesOf(files).lookUp(use.tool, use.call, folder);
  return file ? `${result} ${file.path}` : result;
}

/** The names and patterns that the one build file in the root defines. */
async function defined(files: Files) {
  const buildFiles = buildFilesOf(files);
  const found = (await Promise.all(BUILD_TOOLS.map((tool) => buildFiles.atOrAbove(tool, '.')))).flat();
  return found.flatMap(({ names, patterns }) => [...names, ...patterns.map((pattern) => `like ${pattern}`)]);
}

describe('what a command asks for', () => {
  test.each([
    ['npm run lint', 'script lint'],
    ['npm run-script lint -- --fix', 'script lint'],
    ['npm test', 'script test'],
    ['npm t', 'script test'],
    ['pnpm t', 'script test'],
    ['yarn test', 'script test'],
    ['yarn t', 'script t, perhaps'],
    ['npm start', 'script start, perhaps'],
    ['pnpm run lint', 'script lint'],
    ['pnpm build', 'script build, perhaps'],
    ['pnpm db:seed', 'script db:seed'],
    ['yarn run lint', 'script lint, perhaps'],
    ['bun lint', 'script lint, perhaps'],
    ['bun run db:seed', 'script db:seed'],
    ...['--prefix web', '-C web', '--dir=web', '--cwd web'].map((flag) => [
      `pnpm ${flag} run lint`,
      'script lint, in web',
    ]),
    ...['--filter web', '-F web', '-r', '--recursive', '-w'].map((flag) => [
      `pnpm ${flag} run lint`,
      'script lint, in the workspace',
    ]),
    ...['-w web', '--workspace web', '--workspaces', '-ws'].map((flag) => [
      `npm ${flag} run lint`,
      'script lint, in the workspace',
    ]),
    ['yarn workspace web db:seed', 'script db:seed, in the workspace'],
    ['make lint test', 'target lint; target test'],
    ['gmake V=1 -j 4 -I inc out/a a.o e2e', 'target e2e'],
    ['make -C web lint', 'target lint, in web'],
    ['make --directory web lint', 'target lint, in web'],
    ['make audit data', 'target audit; target data'],
    ['just deploy harbour', 'recipe deploy'],
    ['just mode=fast deploy', 'recipe deploy'],
    ['task MODE=fast db:seed', 'task db:seed'],
    ['task -d web lint', 'task lint, in web'],
    ['task --dir web lint', 'task lint, in web'],
    ['mise run lint', 'task lint'],
    ['mise -j 2 --jobs 2 r lint', 'task lint'],
    ['mise lint', 'task lint, perhaps'],
    ['mise -C web run lint', 'task lint, in web'],
    ['mise --cd web run lint', 'task lint, in web'],
  ])('%s: %s', (command, expected) => {
    const calls = usesIn(command).map(({ tool, call: { name, isCertain, folder, inWorkspace } }) =>
      [`${tool.noun} ${name}`, !isCertain && 'perhaps', folder && `in ${folder}`, inWorkspace && 'in the workspace']
        .filter(Boolean)
        .join(', '),
    );
    expect(calls.join('; ')).toBe(expected);
  });

  test.each([
    ...['cargo test', 'yarn', 'npm run', 'npm run env', 'npm lint', 'npm run lint --if-present'],
    ...['pnpm add left-pad', 'yarn install', 'pnpm x', 'bun test', 'bun build', 'bun run a.ts', 'bun scripts/a'],
    ...['make', 'make -f other.mk lint', 'make --file=other.mk lint', 'make sure tests pass', 'make your changes'],
    ...['just', 'just --show lint', 'just web/lint'],
    ...['-f', '--justfile', '-d', '--working-directory', '-g'].map((flag) => `just lint ${flag} other`),
    ...[
      'task --list',
      'task -t other.yml lint',
      'task --taskfile other.yml lint',
      'task -g lint',
      'task --global lint',
    ],
    ...['mise run', 'mise run //web:lint', 'mise -E ci run lint', 'mise --env ci run lint'],
  ])('%s: nothing that we can look up', (command) => expect(usesIn(command)).toEqual([]));
});

describe('what a build file defines', () => {
  test.each([
    [manifest('lint', 'test'), ['lint', 'test']],
    ['{"scripts":["lint"]}', []],
    ['{"scripts":', ['like *']],
  ])('package.json of %s', async (text, names) => expect(await defined({ 'package.json': text })).toEqual(names));

  test.each([
    ['lint  test: build # note: fast\n\techo step: one\n', ['lint', 'test']],
    ['lint \\\n\ttest::\n# old: gone\n', ['lint', 'test']],
    ['A := b\nB ::= c\nC = d:e\n', []],
    [
      'export A: b\noverride B: c\ndefine c:\nifeq (a:b,c)\nifneq (a:b,c)\n$(info a: b)\n$(error a: b)\n$(warning a: b)',
      [],
    ],
    ['exports:\nre-export:\n', ['exports', 're-export']],
    ['test-%:\nrun-$(MODE):\nin-$X:\n', ['like test-*', 'like run-*', 'like in-*']],
    ['A = lint\nexport B:=${A}-all\nC ?= $(B) test\n$(C):\n', ['lint-all', 'test']],
    ['A = a\nB = $(A)\nC = $(B)\nD = $(C)\n$(D):\n', ['like *']],
    ['A = a\nA = b\n$(A):\n', ['like *']],
    ['A += a\n$(A):\n', ['like *']],
    ['A != ls\n$(A):\n', ['like *']],
    [`A = ${'a'.repeat(2_000)}\n$(A)$(A)b:\n`, ['like *']],
    ...['$(eval x)', '${call x}', '$(foreach x)'].map((line): [string, string[]] => [line, ['like *']]),
    ['.DEFAULT :\n', ['.DEFAULT', 'like *']],
    ['-include .env web/.env.local a.d\n', []],
    ['include gone.mk\n', ['like *']],
  ])('a Makefile, case %#', async (text, names) => expect(await defined({ Makefile: text })).toEqual(names));

  test('Make resolves includes from where it runs', async () => {
    const files = {
      Makefile: 'DIR = mk\nsinclude $(DIR)/a.mk  c.mk\n',
      'mk/a.mk': '-include mk/b.mk\na:',
      'mk/b.mk': 'b-%:',
      'c.mk': 'c:',
    };
    expect(await defined(files)).toEqual(['a', 'c', 'like b-*']);
  });

  test('includes are followed for four hops, and a cycle ends', async () => {
    const chain = { Makefile: 'include 1', 1: 'include 2', 2: 'include 3', 3: 'include 4' };
    expect(await defined({ ...chain, 4: 'lint:' })).toEqual(['lint']);
    expect(await defined({ ...chain, 4: 'include 5', 5: 'lint:' })).toEqual(['like *']);
    expect(await defined({ Makefile: 'include Makefile' })).toEqual(['like *']);
  });

  test.each([
    [LIMITS.buildFiles, []],
    [LIMITS.buildFiles + 1, ['like *']],
  ])('%d included files define %j', async (count, names) => {
    expect(await defined({ Makefile: 'include a.mk\n'.repeat(count), 'a.mk': '' })).toEqual(names);
  });

  test.each([
    ['lint:\n  echo step: one\n@deploy env="prod": lint\n', ['lint', 'deploy']],
    ['deploy a \\\n  b:\n', ['deploy']],
    ['alias dep := deploy\nmode := "fast"\nset shell := ["sh"]\n# old: gone\n', ['dep']],
    ['import \'more/a.just\'\nimport? "more/b.just"\n', ['seed', 'dock', 'dock']],
    ['mod web\nmod? api\n', ['like web*', 'like api*']],
  ])('a justfile of %j', async (text, names) => {
    expect(await defined({ justfile: text, 'more/a.just': "import 'b.just'\nseed:", 'more/b.just': 'dock:' })).toEqual(
      names,
    );
  });

  test.each([
    ['tasks: { lint: { aliases: [l] }, test: echo }', ['lint', 'l', 'test']],
    ['tasks: { "run:*": echo }', ['run:*', 'like run:*']],
    ['includes: { web: ./web }', ['web', 'web:dock']],
    ['includes: { web: { taskfile: web/Taskfile.yaml, aliases: [w] } }', ['web', 'w', 'web:dock', 'w:dock']],
    ['includes: { web: { taskfile: web, flatten: true } }', ['web', 'dock']],
    ['includes: { api: ./gone }', ['api', 'like api:*']],
    ['tasks: [', ['like *']],
  ])('a Taskfile of %j', async (text, names) => {
    expect(await defined({ 'Taskfile.yml': text, 'web/Taskfile.yaml': 'tasks: { dock: echo }' })).toEqual(names);
  });

  test.each([
    ['[tasks.lint]\nalias = "l"\n[tasks."db:seed"]', ['lint', 'l', 'db:seed']],
    ['[tools]', []],
    ['[task_config]\nincludes = ["more"]', ['like *']],
    ['[tasks', ['like *']],
  ])('a mise.toml of %j', async (text, names) => expect(await defined({ 'mise.toml': text })).toEqual(names));

  test.each([
    ['mise.toml', 'mise-tasks'],
    ['.mise.toml', '.mise-tasks'],
    ['mise/config.toml', 'mise/tasks'],
    ['.mise/config.toml', '.mise/tasks'],
    ['.config/mise.toml', 'mise-tasks'],
    ['.config/mise/config.toml', '.config/mise/tasks'],
  ])('%s has the scripts in %s as tasks', async (config, folder) => {
    const names = await defined({
      [config]: '',
      [`${folder}/db/_default`]: '',
      [`${folder}/db/seed.sh`]: '#MISE alias=["ds", "s"]',
    });
    expect(new Set(names)).toEqual(new Set(['db', 'db:seed.sh', 'db:seed', 'ds', 's']));
  });

  test.each([
    ...['GNUmakefile', 'makefile', 'Justfile', '.justfile', 'JUSTFILE'].map((name) => [name, 'lint:']),
    ...['taskfile.yml', 'Taskfile.dist.yaml', 'taskfile.dist.yml'].map((name) => [name, 'tasks: { lint: echo }']),
  ])('%s is a build file', async (name, text) => expect(await defined({ [name]: text })).toEqual(['lint']));

  test('a file that is too large, or a dangling link, may define anything', async () => {
    const files = { Makefile: Buffer.alloc(LIMITS.fileBytes + 1), justfile: { link: 'gone' } };
    expect(await defined(files)).toEqual(['like *', 'like *']);
  });

  test('a broken package.json is marked as invalid', async () => {
    const buildFiles = buildFilesOf({ 'package.json': '{', 'web/package.json': '{}' });
    const files = await Promise.all(BUILD_TOOLS.map((tool) => buildFiles.atOrAbove(tool, 'web')));
    expect(files.flat().map((file) => file.isInvalid)).toEqual([undefined, true]);
  });
});

describe('looking a command up', () => {
  const WORKSPACE = {
    'package.json': JSON.stringify({
      scripts: { lint: '', test: '' },
      dependencies: { vite: '', '@playwright/test': '' },
      devDependencies: { '@biomejs/biome': '' },
    }),
    'web/package.json': manifest('test', 'dev'),
    'web/web/package.json': manifest('test'),
    'vendor/package.json': manifest('gone'),
  };

  test.each([
    ['npm test', '.', 'found package.json'],
    ['npm test', 'web', 'found web/package.json'],
    ['npm run lint', 'web', 'found package.json'],
    ['npm --prefix web run dev', '.', 'found web/package.json'],
    ['npm --prefix web run dev', 'api', 'found web/package.json'],
    ['npm --prefix web test', 'web', 'found web/web/package.json'],
    ['npm --prefix nowhere test', '.', 'unknown'],
    ['npm run dev', '.', 'elsewhere web/package.json'],
    ['pnpm -r dev', '.', 'elsewhere web/package.json'],
    ['pnpm dev', '.', 'missing package.json'],
    ['npm run gone', 'web', 'missing web/package.json'],
    ['yarn vite', 'web', 'unknown web/package.json'],
    ['yarn playwright', '.', 'unknown package.json'],
    ['yarn biome', '.', 'unknown package.json'],
    ['npm run vite', '.', 'missing package.json'],
    ['make lint', '.', 'missing'],
  ])('%s in %s is %s', async (command, folder, expected) => {
    expect(await lookUp(WORKSPACE, command, folder)).toBe(expected);
  });

  test.each([
    ['make run-web-fast', 'unknown Makefile'],
    ['make run-web', 'missing Makefile'],
    ['make web-fast', 'missing Makefile'],
  ])('with a pattern rule, %s is %s', async (command, expected) => {
    expect(await lookUp({ Makefile: 'run-%-fast:\nother-%:' }, command)).toBe(expected);
  });

  test("another folder's unreadable file counts only if the command could run there", async () => {
    const files = { 'package.json': '{}', 'web/package.json': '{' };
    expect(await lookUp(files, 'pnpm run lint')).toBe('missing package.json');
    expect(await lookUp(files, 'pnpm -r run lint')).toBe('unknown package.json');
    expect(await lookUp({ ...files, 'package.json': null }, 'pnpm run lint')).toBe('unknown');
  });

  test.each([
    [LIMITS.buildFiles, 'missing'],
    [LIMITS.buildFiles + 1, 'unknown'],
  ])('among %d build files, an undefined target is %s', async (count, expected) => {
    const files = Object.fromEntries(Array.from({ length: count }, (_, n) => [`${n}/Makefile`, '']));
    expect(await lookUp(files, 'make lint')).toBe(expected);
  });
});
