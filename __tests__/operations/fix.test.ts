import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../src/core/text/edits.js';
import { planFix } from '../../src/operations/fix.js';
import { needsAction } from '../../src/report/findings.js';
import { check, comparisonOf } from '../helpers/memory.js';
import { config, FARES, guide, GUIDE, MARKED, record, rules, scopedRule } from '../helpers/samples.js';
import { baseFiles, changedFiles, pullRequestOf, type Files, type Scenario } from '../helpers/scenario.js';

const plan = (scenario: Scenario) => planFix(comparisonOf(scenario), pullRequestOf(scenario), scenario.options);

/** The files that `fix` writes, and the checks that still fire. It also holds what must be true of every run. */
async function fix(scenario: Scenario) {
  const { edits, files, report } = await plan(scenario);
  const before = { ...baseFiles(scenario), ...changedFiles(scenario) };
  expect(applyEdits(edits, (path) => (before[path] as string | null) ?? undefined).map(({ after }) => after)).toEqual(
    files.map(({ after }) => after),
  );
  const written = Object.fromEntries(files.map(({ path, movedTo, after }) => [movedTo ?? path, after]));
  const gone = Object.fromEntries(files.flatMap(({ path, movedTo }) => (movedTo ? [[path, null]] : [])));
  expect((await plan({ ...scenario, head: { ...scenario.head, ...gone, ...written } })).edits).toEqual([]);
  return { written, left: report.findings.filter(needsAction).map(({ check }) => check) };
}

const PIERS = { 'north.js': 'north();\n', 'south.js': 'south();\n', 'NOTES.md': 'Moor at low tide.\n' };
const piersIn = (folder: string, isGone = false): Files =>
  Object.fromEntries(Object.entries(PIERS).map(([name, text]) => [`${folder}/${name}`, isGone ? null : text]));
const renaming = (files: Files, to = 'src/docks'): Scenario => ({
  base: { ...piersIn('src/piers'), ...files },
  head: { ...piersIn('src/piers', true), ...piersIn(to) },
});

describe('a renamed folder', () => {
  test.each([
    ['one path twice on a line', 'Edit `src/piers/north.js`, and then test `src/piers/north.js`.'],
    ['one path on many lines', '- Edit `src/piers/north.js`.\n'.repeat(60)],
    ['the folder beside a file in it', 'Each berth in `src/piers/` follows `src/piers/north.js`.'],
    ['a link whose text is its target', 'Read [src/piers/NOTES.md](src/piers/NOTES.md).'],
    ['a link from `./`', 'Read [src/piers/NOTES.md](./src/piers/NOTES.md).'],
    ['an import', '@src/piers/NOTES.md'],
    ['a script that is run', '```sh\nnode src/piers/north.js --fast\n```'],
    ['a script that is run after a `cd`', '```sh\ncd src && node piers/north.js\n```'],
  ])('is followed in %s', async (_, text) => {
    const { written, left } = await fix(renaming(guide(text)));
    expect([written, left]).toEqual([guide(text.replaceAll('piers/', 'docks/')), []]);
  });

  const beside = (text: string, folder = 'piers') => guide(`Edit \`src/${folder}/north.js\`.\n\n${text}`);

  test.each([
    ['a pattern', 'A berth is `src/piers/<name>.js`, and `./src/piers/**/*.snap` is generated.'],
    ['an example', 'Name a berth by its side, for example `src/piers/south.js`.'],
    ['plain words', '**Berths (src/piers/):** all of src/piers.'],
    ['a `cd` to a folder that the build makes', '```sh\ncd src/piers/.cache\n```'],
  ])('is followed in %s, beside a path that is checked', async (_, text) => {
    const { written } = await fix(renaming(beside(text)));
    expect(written).toEqual(beside(text.replaceAll('piers', 'docks'), 'docks'));
  });

  test.each([
    ['a longer name', 'Compare src/piers-old/, src/piers.js and web/src/piers/.'],
    ['an address', 'See https://harbour.example/src/piers/ and origin:src/piers/.'],
    ['what may be another project', 'The upstream app keeps `src/piers/south.js`.'],
    ['a silenced line', '<!-- cold-start-ignore stale-path: kiosks keep this name -->\nCopy `src/piers/north.js`.'],
    ['history', 'Berths were previously in `src/piers/`.'],
  ])('is not followed in %s', async (_, text) => {
    expect((await fix(renaming(beside(text)))).written).toEqual(beside(text, 'docks'));
  });

  test.each([
    ['.claude/rules/berths.md', 'A berth is `src/piers/<name>.js`.', true],
    ['.claude/skills/moor/SKILL.md', 'Name a berth by its side, for example `src/piers/south.js`.', true],
    ['.claude/skills/moor/SKILL.md', 'In your project, a berth might be `src/piers/<name>.js`.', false],
    ['templates/app/CLAUDE.md', 'A berth is `src/piers/<name>.js`.', false],
  ])('in another file, %s, %j is followed: %s', async (path, text, isFollowed) => {
    const { written } = await fix(renaming({ ...beside(''), [path]: text }));
    expect(written[path]).toBe(isFollowed ? text.replace('piers', 'docks') : undefined);
  });

  test('is not followed in a pattern, if a file went elsewhere or the author wrote that line', async () => {
    const text = 'Berths are src/piers/*.js.';
    const { base, head } = renaming(beside(text));
    const split = { ...head, 'src/docks/south.js': null, 'lib/south.js': PIERS['south.js'] };
    expect((await fix({ base, head: split })).written).toEqual(beside(text, 'docks'));
    const added = { base: { ...base, ...beside('') }, head: { ...head, ...beside(text) } };
    expect((await fix(added)).written).toEqual(beside(text, 'docks'));
  });

  test("is followed in a rule's glob and a hook's command", async () => {
    const command = 'node "$CLAUDE_PROJECT_DIR"/src/piers/north.js';
    const files = {
      '.claude/rules/berths.md': scopedRule('src/piers/**/*.js'),
      '.claude/settings.json': JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } }),
    };
    const expected = Object.entries(files).map(([path, text]) => [path, text.replace('piers', 'docks')]);
    expect(await fix(renaming(files))).toEqual({ written: Object.fromEntries(expected), left: [] });
  });

  test('is escaped in a link, if its new name has a space', async () => {
    const { written } = await fix(renaming(guide('Read [this](src/piers/NOTES.md).'), 'src/old docks'));
    expect(written).toEqual(guide('Read [this](src/old%20docks/NOTES.md).'));
  });

  test('is followed into a name with brackets, but not where a shell would need quotes', async () => {
    const text = (folder: string) => `Edit \`src/${folder}/north.js\`.\n\nRun \`node src/piers/south.js\`.`;
    const { written } = await fix(renaming(guide(text('piers')), 'src/(harbour)/piers'));
    expect(written).toEqual(guide(text('(harbour)/piers')));
  });

  test('leaves a longer path on the same line alone', async () => {
    const text = (folder: string) => `Edit \`src/${folder}/north.js\` and \`web/src/piers/north.js\`.`;
    const { written } = await fix(renaming({ ...guide(text('piers')), 'web/src/piers/north.js': 'web();\n' }));
    expect(written).toEqual(guide(text('docks')));
  });

  test('keeps a byte-order mark, mixed line ends and the lack of a last one', async () => {
    const text =
      '\uFEFFEdit `src/piers/north.js`.\r\n\nRun `npm test` and `npm run build`.\n\nEdit `src/piers/south.js`.';
    const { written } = await fix(renaming({ 'CLAUDE.md': text }));
    expect(written).toEqual({ 'CLAUDE.md': text.replaceAll('piers', 'docks') });
  });

  test("is mended on the branch's own lines, if the base branch has added some above", async () => {
    const text = 'Edit `src/piers/north.js`.';
    const tip = { 'CLAUDE.md': `Be brief.\n\n${guide(text)['CLAUDE.md']}` };
    expect((await fix({ ...renaming(guide(text)), tip })).written).toEqual(guide(text.replace('piers', 'docks')));
  });

  test('is followed in the target of a link', async () => {
    const files = { 'AGENTS.md': `${GUIDE}\nEdit \`src/piers/north.js\`.\n`, 'CLAUDE.md': { link: 'AGENTS.md' } };
    expect(Object.keys((await fix(renaming(files))).written)).toEqual(['AGENTS.md']);
  });
});

test('an instruction file that moves keeps its links and imports', async () => {
  const text = (up: string) => `# Kiosk\n\nRead [the notes](${up}src/piers/NOTES.md).\n\n@${up}src/piers/NOTES.md\n`;
  const head = { 'kiosk/CLAUDE.md': null, 'apps/kiosk/CLAUDE.md': text('../') };
  expect(await fix({ base: { ...piersIn('src/piers'), 'kiosk/CLAUDE.md': text('../') }, head })).toEqual({
    written: { 'apps/kiosk/CLAUDE.md': text('../../') },
    left: [],
  });
});

describe('a renamed script', () => {
  const scripts = (all: object) => ({ 'package.json': JSON.stringify({ scripts: { build: 'tsc', ...all } }, null, 2) });

  test('is followed, with the `run` that npm then needs, and the plain word is left alone', async () => {
    const base = {
      ...scripts({ test: 'tap' }),
      'CLAUDE.md': 'To test it, run `npm test`. Build it: `npm run build`.\n',
    };
    expect(await fix({ base, head: scripts({ unit: 'tap', lint: 'xo' }) })).toEqual({
      written: { 'CLAUDE.md': 'To test it, run `npm run unit`. Build it: `npm run build`.\n' },
      left: [],
    });
  });

  test('is followed in a Makefile', async () => {
    const makefile = (name: string) => ({
      Makefile: `.PHONY: ${name}\n${name}: chart\n\tsail --all\n\nchart:\n\tplot\n`,
    });
    const { written } = await fix({
      base: { ...makefile('voyage'), ...guide('Run `make voyage`.') },
      head: makefile('trip'),
    });
    expect(written).toEqual(guide('Run `make trip`.'));
  });

  test.each([
    ['does something else', { unit: 'ava' }],
    ['could be either of two', { unit: 'tap', spec: 'tap' }],
  ])('is a guess if the new one %s', async (_, now) => {
    const { written, left } = await fix({ base: scripts({ test: 'tap' }), head: scripts(now) });
    expect([written, left]).toEqual([{}, ['stale-command']]);
  });
});

describe('a record whose number is taken', () => {
  const POINTER = 'Decisions are in `docs/adr/`.';
  const base = { ...guide(POINTER), 'docs/adr/0001-fares.md': FARES };
  const gates = { 'docs/adr/0002-gates.md': record('2. Gates', 'Gates open outward, because crowds push.') };
  const decks = (number: number) => record(`${number}. Decks`, 'Cars park on deck 2, because it is wider.');

  test('gets the next one, in its name, its title and what cites it', async () => {
    const cites = (id: string) => ({
      ...guide(`${POINTER}\n\nFor parking, follow ADR-${id} and [${id}](docs/adr/${id}-decks.md).`),
      'src/decks.js': `// See ADR-${id}.\nexport const deck = 2;\n`,
    });
    const head = { 'docs/adr/0002-decks.md': decks(2), ...cites('0002') };
    expect(await fix({ base, tip: gates, head })).toEqual({
      written: { 'docs/adr/0003-decks.md': decks(3), ...cites('0003') },
      left: [],
    });
  });

  test('leaves a bare id alone if the branch has both records', async () => {
    const head = { 'docs/adr/0002-decks.md': decks(2), ...guide(`${POINTER}\n\nFor gates, follow ADR-0002.`) };
    expect((await fix({ base: { ...base, ...gates }, head })).written).toEqual({ 'docs/adr/0003-decks.md': decks(3) });
  });

  test('gets a number of its own, beside another such record', async () => {
    const flags = record('2. Flags', 'Flags fly at the stern, because the bow has radar.');
    const head = { 'docs/adr/0002-decks.md': decks(2), 'docs/adr/0002-flags.md': flags };
    const { written } = await fix({ base, tip: gates, head });
    expect(Object.keys(written).sort()).toEqual(['docs/adr/0003-decks.md', 'docs/adr/0004-flags.md']);
  });

  test.each([
    ['leaves a number for a marked decision', MARKED, '0004'],
    ['leaves none for a guess', 'We decided to keep bookings in SQLite instead of Firestore.', '0003'],
  ])('%s, and is still what its citation means', async (_, body, id) => {
    const cites = (number: string) => guide(`${POINTER}\n\nFor parking, follow ADR-${number}.`);
    const head = { 'docs/adr/0002-decks.md': decks(2), ...cites('0002') };
    const { written, left } = await fix({ base, tip: gates, head, body });
    expect(written).toMatchObject({ [`docs/adr/${id}-decks.md`]: decks(Number(id)), ...cites(id) });
    expect(left).not.toContain('record-number');
  });

  test.each([
    [undefined, ['001: Fares', '003: Decks']],
    [MARKED, ['001: Fares', '004: Decks', '003: Keep']],
  ])('is renumbered in a log, with the description %j', async (body, entries) => {
    const log = (...titles: string[]) => ({
      'DECISIONS.md': `# Decisions\n${titles.map((title) => `\n## ${title}\n\nIt is so, because tides turn.\n`).join('')}`,
    });
    const first = 'ADR-001: Fares in cents';
    const { written } = await fix({
      base: { ...guide('Decisions are in `DECISIONS.md`.'), ...log(first) },
      tip: log(first, 'ADR-002: Gates'),
      head: log(first, 'ADR-002: Decks'),
      body,
    });
    expect(written['DECISIONS.md']?.match(/\d{3}: \w+/g)).toEqual(entries);
    expect(written['DECISIONS.md']).toContain(log(first, `ADR-${entries[1]}`)['DECISIONS.md']);
  });
});

test('each marked decision is recorded', async () => {
  const long = `Decision: tickets are scanned at the gangway rather than the gate, because ${'queues form and '.repeat(9)}grow.`;
  const { written, left } = await fix({ body: `${MARKED}\n\n${long}\n\nDecision: gates are painted red` });
  expect(Object.keys(written).filter((path) => path.startsWith('docs/decisions/'))).toHaveLength(2);
  expect([written['CLAUDE.md'], left]).toEqual([expect.stringContaining('- Gates are painted red.'), []]);
});

test('a first record gets its line in a rule, if the entry file is over budget', async () => {
  const { written, left } = await fix({ base: guide(rules(330)), body: MARKED });
  const paths = [expect.stringMatching(/^docs\/decisions\//), '.claude/rules/decisions.md'];
  expect([Object.keys(written), left]).toEqual([paths, []]);
});

test.each<[Files, boolean]>([
  [{}, true],
  [{ ...guide('Decisions are in `docs/adr/`.'), 'docs/adr/0001-fares.md': FARES }, false],
])('the advice on a record names that line only if it is needed, case %#', async (base, isNeeded) => {
  const [{ fix: advice }] = (await check({ base, body: MARKED })).fresh;
  expect(/Before you change a design.* to `CLAUDE.md`/.test(advice)).toBe(isNeeded);
});

test('a rule and the line that leads to the records go into each copy of the entry file', async () => {
  const base = { 'AGENTS.md': GUIDE, 'GEMINI.md': 'Answer briefly, and name the file that you mean.\n' };
  const { written } = await fix({ base, body: `${MARKED}\n\nDecision: gates are painted red` });
  expect(written['AGENTS.md']).toMatch(/Before you change[^]*Gates are painted red/);
  expect([written['CLAUDE.md'], written['GEMINI.md']]).toEqual([written['AGENTS.md'], undefined]);
});

test('a rule that names a scoped package does not become an import', async () => {
  const { written, left } = await fix({ body: 'Decision: draw charts only with @ferry/charts' });
  expect([written, left]).toEqual([guide('- Draw charts only with `@ferry/charts`.'), []]);
});

test('a new record goes to a stage that is in force, with a number that no stage has', async () => {
  const paths = ['accepted/0001-fares', 'rejected/0002-flags', 'rejected/0003-horns'].map(
    (name) => `docs/adr/${name}.md`,
  );
  const base = { ...guide('Decisions are in `docs/adr/`.'), ...Object.fromEntries(paths.map((path) => [path, FARES])) };
  expect(Object.keys((await fix({ base, body: MARKED })).written)).toEqual([
    expect.stringContaining('/accepted/0004-'),
  ]);
});

test('records that nothing leads to get a line that does', async () => {
  const { written, left } = await fix({ head: { 'docs/adr/0001-fares.md': FARES } });
  expect([written, left]).toEqual([{ 'CLAUDE.md': expect.stringMatching(/read the decisions .*`docs\/adr\/`/) }, []]);
});

test.each([
  ['docs/adr', ['CLAUDE.md']],
  ['showcase/kiosk/docs/adr', []],
])('with `all`, older records in %s get that line in %j', async (home, paths) => {
  const { written, left } = await fix({ base: { [`${home}/0001-fares.md`]: FARES }, options: { all: true } });
  expect([Object.keys(written), left]).toEqual([paths, paths.length > 0 ? [] : ['unreachable-records']]);
});

test('that line does not run on from a numbered list', async () => {
  const { written } = await fix({ base: guide('1. Moor.\n2. Unload.'), head: { 'docs/adr/0001-fares.md': FARES } });
  expect(written['CLAUDE.md']).toContain('2. Unload.\n\n- Before you change');
});

test('a glob gets its quotes, and loses a leading `./`', async () => {
  const head = {
    '.claude/rules/a.md': '---\npaths:\n  - **/*.js\n---\nRound down.\n',
    '.claude/rules/b.md': scopedRule('./src/**'),
  };
  expect(await fix({ head })).toEqual({
    written: {
      '.claude/rules/a.md': scopedRule('**/*.js', 'Round down.\n'),
      '.claude/rules/b.md': scopedRule('src/**'),
    },
    left: [],
  });
});

test('globs in brackets get their quotes', async () => {
  const rule = (globs: string) => ({ '.claude/rules/a.md': `---\npaths: [${globs}]\n---\nRound down.\n` });
  const { written } = await fix({ head: rule('**/*.{js,ts}, src/**') });
  expect(written).toEqual(rule('"**/*.{js,ts}", "src/**"'));
});

describe('an AGENTS.md that Claude Code does not load', () => {
  const TEXT = 'Passengers board from the stern, and cars from the bow.\n';

  test('is imported, in the root and in each folder', async () => {
    const { written } = await fix({
      head: { 'AGENTS.md': TEXT, 'api/AGENTS.md': rules(2), 'web/AGENTS.md': rules(2, 5) },
    });
    const only = '@AGENTS.md\n';
    expect(written).toEqual({ 'CLAUDE.md': `${only}\n${GUIDE}`, 'api/CLAUDE.md': only, 'web/CLAUDE.md': only });
  });

  test('is old debt, and so is imported only with `all`', async () => {
    expect((await fix({ base: { 'AGENTS.md': TEXT } })).written).toEqual({});
    expect((await fix({ base: { 'AGENTS.md': TEXT }, options: { all: true } })).written).toHaveProperty(['CLAUDE.md']);
  });

  test('is not imported if that would fail the check, though the other edits are made', async () => {
    const { base, head } = renaming({
      ...guide(`Edit \`src/piers/north.js\`.\n\n${rules(60)}`),
      ...config('size: { max-startup-tokens: 1000 }'),
    });
    const scenario = { base, head: { ...head, 'AGENTS.md': TEXT.repeat(50) } };
    const { written, left } = await fix(scenario);
    expect([written['CLAUDE.md'], left]).toEqual([
      expect.stringMatching(/^# Ferry[^]*src\/docks/),
      ['shadowed-instructions'],
    ]);
  });

  test.each(['AGENTS.md', 'api/AGENTS.md'])('is promised for %s only if the import fits the budget', async (path) => {
    const base = { ...guide(`${rules(60)}\nOthers read AGENTS.md.`), ...config('size: { max-startup-tokens: 1000 }') };
    const findingWith = async (times: number) =>
      (await check({ base, head: { [path]: TEXT.repeat(times) } })).fresh.find(
        ({ check }: any) => check === 'shadowed-instructions',
      );
    expect(await findingWith(1)).toMatchObject({ fixable: true, fix: expect.stringMatching(/^(Add|Put) /) });
    expect(await findingWith(50)).toMatchObject({
      fixable: false,
      fix: expect.stringMatching(/^First shorten .* by ≈\d+/),
    });
  });

  test('gets no importer that git would ignore', async () => {
    const { written } = await fix({ head: { '.gitignore': 'api/CLAUDE.md\n', 'api/AGENTS.md': rules(2) } });
    expect(written).toEqual({});
  });
});

describe('nothing is written for', () => {
  const NAMES = 'Edit `src/piers/north.js`.';
  const quiet: Record<string, Scenario> = {
    'a deleted file': { base: guide('Edit `src/timetable.js`.'), head: { 'src/timetable.js': null } },
    'an empty file that goes while another comes': {
      base: { ...guide('Exports are in `src/piers/__init__.py`.'), 'src/piers/__init__.py': '' },
      head: { 'src/piers/__init__.py': null, 'charts/.gitkeep': '' },
    },
    'a folder that is nearly spelt right': { base: piersIn('src/piers'), head: guide('Edit `src/pier/north.js`.') },
    'a decision in plain prose': {
      body: 'Reworks booking.\n\nWe decided to keep bookings in SQLite instead of Firestore.',
    },
    'a file that may be misnamed': { head: { '.claude/rules/fares.txt': 'Round fares down.\n' } },
    'advice on size': { head: guide(`## Routes\n\nSee \`src/timetable.js\`.\n\n${rules(300)}`) },
    'a generated file': renaming({ 'CLAUDE.md': `<!-- Generated by tide. Do not edit. -->\n${GUIDE}\n${NAMES}\n` }),
    'a file that is not UTF-8': renaming({ 'CLAUDE.md': Buffer.from(`${GUIDE}\nCaf\xe9. ${NAMES}\n`, 'latin1') }),
    'a line that only the base branch has': { ...renaming({}), tip: guide(NAMES) },
  };
  test.each(Object.entries(quiet))('%s', async (_, scenario) => {
    const { written, left } = await fix(scenario);
    expect(written).toEqual({});
    expect(left).not.toEqual([]);
  });

  test.each<[string, Scenario, string[]]>([
    ['an encoding', quiet['a file that is not UTF-8']!, ['`CLAUDE.md` is not saved as UTF-8']],
    [
      'an ignored path',
      { head: { '.gitignore': 'api/CLAUDE.md\n', 'api/AGENTS.md': rules(2) } },
      ['a path that it needs is taken, a link, or ignored by git'],
    ],
    ['a new error', { head: { 'AGENTS.md': `${rules(9)}\n@docs/lost.md\n` } }, ['it would bring a new error']],
    ['a finding that has no edit', quiet['a deleted file']!, []],
  ])('%s, and any obstacle is named', async (_, scenario, reasons) => {
    expect([...(await plan(scenario)).refusals.values()]).toEqual(reasons);
  });

  test('a waived finding, on the same line as an open one', async () => {
    const scenario = renaming(guide(`${NAMES} Edit \`src/piers/south.js\`.`));
    const [{ id }] = (await check(scenario)).fresh;
    const { written } = await fix({ ...scenario, body: `Cold-start-waive: ${id} it comes back` });
    expect(written).toEqual(guide(`${NAMES} Edit \`src/docks/south.js\`.`));
  });
});
