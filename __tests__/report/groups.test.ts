import picocolors from 'picocolors';
import { expect, test } from 'vitest';
import { renderJson } from '../../src/report/render/json.js';
import { renderMarkdown } from '../../src/report/render/markdown.js';
import { renderText } from '../../src/report/render/text.js';
import { check, reportOf } from '../helpers/memory.js';
import { GUIDE, guide, MARKED, scopedRule } from '../helpers/samples.js';
import type { Files, Scenario } from '../helpers/scenario.js';

const NAMES = ['north', 'south', 'east', 'west', 'inner'];
const each = (entry: (name: string) => [string, Files[string]]) => Object.fromEntries(NAMES.map(entry));
const lines = (line: (name: string) => string) => NAMES.map(line).join('\n');

const RENAME: Scenario = {
  base: {
    ...each((name) => [`src/piers/${name}.md`, `Moor ${name}.\n`]),
    ...guide(`${lines((name) => `- Edit \`src/piers/${name}.md\`.`)}\n\n@src/piers/north.md`),
    '.claude/rules/berths.md': scopedRule('src/piers/**'),
  },
  head: {
    ...each((name) => [`src/piers/${name}.md`, null]),
    ...each((name) => [`src/docks/${name}.md`, `Moor ${name}.\n`]),
  },
};
const ALIKE: Scenario = {
  head: { ...each((name) => [`notes/${name}.mdc`, 'Moor.\n']), ...guide(lines((name) => `@notes/${name}.mdc`)) },
};
const groupsOf = async (scenario: Scenario) =>
  new Set<string>((await check(scenario)).fresh.map(({ group }: any) => group));

test('a renamed folder is one item across checks, with one fix and one waiver', async () => {
  const report = await reportOf(RENAME);
  for (const output of [renderMarkdown(report), renderText(report, picocolors.createColors(false))]) {
    expect(output).toContain('1 thing to fix');
    expect(output).toContain('7 references to `src/piers/`, now `src/docks/`.');
    expect(output).toContain('CLAUDE.md:9');
    expect(output.match(/Cold-start-waive: \S+/g)).toEqual([`Cold-start-waive: ${report.findings[0]!.group}`]);
  }
});

test('findings that differ only in their subject and place are one item', async () => {
  const markdown = renderMarkdown(await reportOf(ALIKE));
  expect(markdown).toContain('1 thing to consider');
  expect(markdown).toContain('Likewise in `CLAUDE.md:6`, `CLAUDE.md:7`, `CLAUDE.md:8` and 1 more.');
  for (const name of NAMES) expect(markdown).toContain(`@notes/${name}.mdc`);
});

const skillCopies = (text: string, name = 'SKILL.md') =>
  Object.fromEntries(
    ['.claude', '.agents', '.github'].map((folder) => [
      `${folder}/skills/moor/${name}`,
      `---\nname: moor\ndescription: Use when mooring.\n---\n${text}\n`,
    ]),
  );
const THREE_AGENTS = {
  'CLAUDE.md': '@AGENTS.md\n',
  'AGENTS.md': GUIDE,
  '.github/copilot-instructions.md': 'Be brief.\n',
};
const knots = skillCopies('Tie a bowline.', 'knots.md');

test.each<[string, Scenario]>([
  ['never existed', { base: THREE_AGENTS, head: skillCopies('Read [the knots](knots.md).') }],
  ['climbs too few folders', { base: THREE_AGENTS, head: skillCopies('Read [it](../../src/timetable.js).') }],
  [
    'is removed',
    {
      base: { ...THREE_AGENTS, ...knots, ...skillCopies('Read [the knots](knots.md).') },
      head: Object.fromEntries(Object.keys(knots).map((path) => [path, null])),
    },
  ],
])('in three copies of a skill, a link that %s is one item with three ids', async (_name, scenario) => {
  const { fresh } = await check(scenario);
  expect([new Set(fresh.map(({ id }: any) => id)).size, (await groupsOf(scenario)).size]).toEqual([3, 1]);
});

test.each<[string, Scenario]>([
  ['two paths that never existed', { head: guide('Edit `src/bow.js`.\n\nEdit `src/stern.js`.') }],
  ['two decisions', { body: `${MARKED}\n\nDecision: gates are painted red` }],
  [
    'two files that are renamed',
    {
      base: { 'src/a.js': 'a();\n', 'src/b.js': 'b();\n', ...guide('Edit `src/a.js` and `src/b.js`.') },
      head: { 'src/a.js': null, 'src/b.js': null, 'src/c.js': 'a();\n', 'src/d.js': 'b();\n' },
    },
  ],
])('%s are two items', async (_, scenario) => {
  expect((await groupsOf(scenario)).size).toBe(2);
});

test("a group's waiver covers its findings and no other, and lasts when only one is left", async () => {
  const [group] = await groupsOf(RENAME);
  const body = `Cold-start-waive: ${group} the old folder comes back`;
  const { fresh } = await check({ ...RENAME, body: `${body}\n\n${MARKED}` });
  expect(fresh.filter(({ waived }: any) => waived === null)).toMatchObject([{ check: 'unrecorded-decision' }]);
  const oneLeft = await check({ ...RENAME, head: { ...RENAME.head, ...guide('') }, body });
  expect(oneLeft.fresh).toMatchObject([{ check: 'rule-scope', waived: 'the old folder comes back' }]);
});

test('a finding in a group is still waived by its own id, and alone', async () => {
  const [{ id }] = (await check(RENAME)).fresh;
  const { fresh, verdict } = await check({ ...RENAME, body: `Cold-start-waive: ${id} it comes back` });
  expect([fresh.filter(({ waived }: any) => waived !== null), verdict]).toMatchObject([[{ id }], 'fail']);
});

test('group ids do not change between releases', async () => {
  expect([...(await groupsOf(RENAME)), ...(await groupsOf(ALIKE))]).toMatchInlineSnapshot(`
    [
      "group-25336830",
      "group-00734570",
    ]
  `);
});

test('an item with only old debt has a quiet mark, and its JSON state stays', async () => {
  const old = { base: guide('Edit `src/bow.js`.') };
  const markdown = renderMarkdown(await reportOf(old));
  expect(markdown).toContain('⚪ **References resolve**');
  expect(markdown).not.toMatch(/⚠️|worth a look/);
  expect((await check(old)).checklist).toContainEqual(
    expect.objectContaining({ id: 'references', state: 'attention' }),
  );
  const withNew = { ...old, head: guide('Edit `src/bow.js`.\n\nEdit `src/stern.js`.') };
  expect(renderMarkdown(await reportOf(withNew))).toContain('⚠️ **References resolve**');
});

test('JSON has in full what a message shortens', async () => {
  const { fresh } = await check({
    head: each((name) => [`${name}/AGENTS.md`, `Boats moor at the ${name} pier at night.\n`]),
  });
  expect(fresh).toMatchObject([{ message: expect.stringContaining('and 2 more'), listed: { length: 5 } }]);
});

test.each<[Files, number]>([
  [{}, 1],
  [{ 'web/yarn.lock': '# yarn\n' }, 2],
])('wrong package managers are one item for each lockfile, case %#', async (lockfiles, items) => {
  const base = { ...guide('Install with `npm ci`.'), 'web/CLAUDE.md': 'Install with `npm install`.\n' };
  const head = { 'package-lock.json': null, 'pnpm-lock.yaml': 'lockfileVersion: 9\n', ...lockfiles };
  expect((await check({ base, head })).found).toEqual(['package-manager', 'package-manager']);
  expect((await groupsOf({ base, head })).size).toBe(items);
});

test('the headline counts the waiver of a group once', async () => {
  const [group] = await groupsOf(RENAME);
  const markdown = renderMarkdown(await reportOf({ ...RENAME, body: `Cold-start-waive: ${group} the guide is next` }));
  expect(markdown).toMatch(/passed with 1 waiver\n[^]*1 waived finding/);
});

test('JSON has each changed path, of which the prompt names a few', async () => {
  const { prompt, changedPaths } = JSON.parse(renderJson(await reportOf(RENAME)));
  expect(prompt).toContain('and 3 more');
  expect(changedPaths.sort()).toEqual([...Object.keys(RENAME.head!), 'src/note.js'].sort());
});
