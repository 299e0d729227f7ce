// Keeps the docs in step with the code.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv';
import yaml from 'js-yaml';
import { CHECK_IDS } from '../src/checks/ids.js';
import { CHECKS } from '../src/checks/index.js';
import { workflowText } from '../src/operations/init-texts.js';
import { defaultConfig, parseConfig } from '../src/config/parse.js';
import { runAction } from './helpers/action.js';
import { checkOutput, cli, repositoryFor } from './helpers/cli.js';
import { openPullRequest } from './helpers/pull-request.js';
import { guide, MARKED, PROJECT, record } from './helpers/samples.js';

const read = (file: string) => fs.readFileSync(file, 'utf8');
const fences = (file: string, language: string) =>
  [...read(file).matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))].map((match) => match[1]!);
const PAGES = [
  'README.md',
  ...fs
    .readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const action: any = yaml.safeLoad(read('action.yml'));

test('each check has one id, source file, test file and entry in the docs, with its severity', () => {
  const entries = [...read('docs/checks.md').matchAll(/^### `(.*)`\n\n(.*)/gm)];
  expect([CHECKS.map(({ id }) => id), entries.map(([, id]) => id)]).toEqual([CHECK_IDS, CHECK_IDS]);
  expect(
    CHECK_IDS.flatMap((id) => [`src/checks/${id}.ts`, `__tests__/checks/${id}.test.ts`]).filter(
      (file) => !fs.existsSync(file),
    ),
  ).toEqual([]);
  expect(CHECKS.filter(({ severity }, index) => !entries[index]![2]!.toLowerCase().includes(severity))).toEqual([]);
});

test('the inputs and outputs are those of action.yml, which the Action reads and sets', async () => {
  const documented = [...read('docs/configuration.md').matchAll(/^\| `([\w-]+)`/gm)].map(([, name]) => name);
  expect(documented).toEqual([...Object.keys(action.inputs), ...Object.keys(action.outputs)]);
  expect(Object.keys(action.inputs).filter((name) => !read('src/action/inputs.ts').includes(`'${name}'`))).toEqual([]);
  const { github } = await openPullRequest();
  expect(Object.keys((await runAction(github)).outputs).sort()).toEqual(Object.keys(action.outputs).sort());
});

test("the README's workflow is the one that init writes", () => {
  expect(fences('README.md', 'yaml')[0]).toBe(workflowText('OWNER/cold-start@v1'));
});

test('the example configuration is valid, to the validator and to the JSON Schema, and gives the default sizes', () => {
  const [example] = fences('docs/configuration.md', 'yaml');
  expect(parseConfig(Buffer.from(example!))).toMatchObject({
    config: { size: { ...defaultConfig().size, overrides: [{}] } },
  });
  const validate = new Ajv({ strict: false }).compile(JSON.parse(read('cold-start.schema.json')));
  expect([validate(yaml.safeLoad(example!)), validate({ sise: {} })]).toEqual([true, false]);
});

test('each flag in an example is one that its command has', async () => {
  const examples = PAGES.flatMap((page) => [
    ...read(page).matchAll(/cold-start (check|context|record|init|replay)( [^`\n]*)/g),
  ]);
  expect(examples.length).toBeGreaterThan(5);
  for (const [, command, rest] of examples) {
    const { stdout } = await cli([command!, '--help']);
    for (const flag of rest!.match(/--[\w-]+/g) ?? []) expect(stdout).toContain(`${flag} `);
  }
});

test('the JSON fields in the docs are those that are printed', async () => {
  const keysOf = (value: any): string[] =>
    typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, inner]) => [...(Array.isArray(value) ? [] : [key]), ...keysOf(inner)])
      : [];
  const repository = repositoryFor({
    body: MARKED,
    base: { ...guide('Bookings start at `src/timetable.js`.'), 'docs/adr/0001-a.md': record('A', 'See src/note.js.') },
    head: { 'src/timetable.js': null, 'src/b.js': PROJECT['src/timetable.js'] },
  });
  const outputs = [
    await checkOutput(repository, 'json', { body: `${MARKED}\n\nDecision: gates are red` }),
    await cli(['context', '--repo', repository.root, '--format', 'json']),
  ];
  fences('docs/command-line.md', 'jsonc').forEach((example, index) => {
    const documented = new Set(
      [...example.matchAll(/"(\w+)"(?=:)|(?<=apply:.*)"(\w+)"/g)].map((match) => match[1] ?? match[2]),
    );
    expect(new Set(keysOf(JSON.parse(outputs[index]!.stdout)))).toEqual(documented);
  });
});

test('links lead to files and headings that exist', () => {
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].filter(([, target, anchor]) => {
      const file = target ? path.join(path.dirname(page), target) : page;
      if (!fs.existsSync(file)) return true;
      return (
        anchor &&
        !read(file)
          .match(/^#+ .*/gm)!
          .some(
            (heading) =>
              heading
                .toLowerCase()
                .replace(/^#+ |[^\w -]/g, '')
                .replaceAll(' ', '-') === anchor,
          )
      );
    }),
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the project passes its own check, old debt included', async () => {
  const { status, stdout } = await cli([
    'check',
    '--base',
    'HEAD',
    '--all',
    '--fail-on',
    'warning',
    '--format',
    'json',
  ]);
  expect([status, JSON.parse(stdout).findings]).toEqual([0, []]);
});
