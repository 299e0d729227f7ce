import { describe, expect, test } from 'vitest';
import { referencesItem } from '../../src/checks/references/index.js';
import { checkPullRequest } from '../../src/operations/check.js';
import { renderJson } from '../../src/report/render/json.js';
import { saying } from '../helpers/cases.js';
import { check, comparisonOf } from '../helpers/memory.js';
import { readReport } from '../helpers/report.js';
import { BOOKINGS, config, GUIDE, guide, MARKED, PLAIN_BODY, prose, record, rules } from '../helpers/samples.js';
import { pullRequestOf, type Files, type Scenario } from '../helpers/scenario.js';

const ERROR = guide(rules(300));
const WARNING = guide('See `src/gone.js`.');
const NOTICE = guide(rules(185));
const waiving = (...lines: string[]) => lines.map((line) => `Cold-start-waive: ${line}`).join('\n\n');
const each = (findings: any[], field: string) => findings.map((finding) => finding[field]);

describe('the verdict', () => {
  test.each([
    [undefined, ['fail', 'pass', 'pass']],
    ['error', ['fail', 'pass', 'pass']],
    ['warning', ['fail', 'fail', 'pass']],
    ['never', ['pass', 'pass', 'pass']],
  ] as const)('with fail-on %s, an error, a warning and a notice give %j', async (failOn, verdicts) => {
    const reports = await Promise.all([ERROR, WARNING, NOTICE].map((head) => check({ head, options: { failOn } })));
    expect(each(reports, 'found')).toEqual([['file-size'], ['stale-path'], ['file-size']]);
    expect(each(reports, 'verdict')).toEqual(verdicts);
  });

  test('one error fails it, whatever else is found', async () => {
    expect(await check({ head: WARNING, body: MARKED })).toMatchObject({
      verdict: 'fail',
      found: ['stale-path', 'unrecorded-decision'],
    });
  });

  test('findings come new first, then waived, then old, and the most severe first within each', async () => {
    const { findings } = await check({
      base: { 'web/CLAUDE.md': rules(300), ...WARNING },
      head: {
        ...guide(`See \`src/gone.js\`.\n${rules(185)}`),
        'api/CLAUDE.md': '@docs/none.md\n',
        'CLAUDE.local.md': 'My port is 4000.\n',
      },
      body: `${MARKED}\n\n${waiving('broken-import it comes later')}`,
    });
    expect(
      findings.map((finding: any) => [finding.check, finding.severity, finding.waived, finding.introduced]),
    ).toEqual([
      ['unrecorded-decision', 'error', null, true],
      ['machine-local', 'warning', null, true],
      ['file-size', 'notice', null, true],
      ['broken-import', 'error', 'it comes later', true],
      ['file-size', 'error', null, false],
      ['stale-path', 'warning', null, false],
    ]);
  });
});

describe('old debt', () => {
  test.each([
    ['file-size', ERROR],
    ['broken-import', guide('@docs/none.md')],
  ])('of %s fails only when all findings count as new', async (id, base) => {
    expect(await check({ base, options: { failOn: 'warning' } })).toMatchObject({
      verdict: 'pass',
      found: [`old ${id}`],
    });
    expect(await check({ base, options: { all: true } })).toMatchObject({ verdict: 'fail', found: [id] });
  });

  const line = 'Fares are in `src/fares.js`.\n';
  const skill = (characters: number, name = 'dock') => ({
    [`.claude/skills/${name}/SKILL.md`]: `---\ndescription: Docking\n---\n${prose(characters, name)}`,
  });
  test.each<[string, Scenario, string[]]>([
    [
      'a line that moves to another file is old',
      { base: guide(line), head: { 'CLAUDE.md': GUIDE, 'src/CLAUDE.md': line } },
      ['old stale-path'],
    ],
    [
      'a copy of the line is new',
      { base: guide(line), head: { 'src/CLAUDE.md': line } },
      ['old stale-path', 'stale-path'],
    ],
    ['another problem in the same file is new', { base: guide(line), head: WARNING }, ['stale-path']],
    ['a problem that is named twice is one finding', { head: guide(`${line}\n${line}`) }, ['stale-path']],
    [
      'a renamed file keeps its debt',
      {
        base: skill(30_000),
        head: {
          '.claude/skills/dock/SKILL.md': null,
          '.claude/skills/pier/SKILL.md': Object.values(skill(30_000))[0]!,
        },
      },
      ['old skill-size'],
    ],
    ['a size that shrinks is old', { base: skill(33_000), head: skill(30_000) }, ['old skill-size']],
    ['a size that grows is new', { base: skill(30_000), head: skill(33_000) }, ['skill-size']],
    [
      'fixing one long file does not excuse another',
      { base: skill(30_000), head: { ...skill(100), ...skill(30_000, 'pier') } },
      ['skill-size'],
    ],
  ])('%s', async (_name, scenario, found) => {
    expect((await check(scenario)).found).toEqual(found);
  });

  test('an id outlasts moved lines and a rename', async () => {
    const [base, head] = [guide(rules(5)), guide(`${rules(5)}\nSee \`src/gone.js\`.`)];
    const [{ id }] = (await check({ base, head })).findings;
    const renamed = await check({ base, head: { 'CLAUDE.md': null, 'AGENTS.md': `Intro.\n\n${head['CLAUDE.md']}` } });
    expect(renamed.findings).toMatchObject([{ id, path: 'AGENTS.md', line: 13 }]);
  });
});

describe('configuration', () => {
  test.each([
    ['file-size: off', 'an error', ERROR, []],
    ['file-size: warning', 'an error', ERROR, ['warning']],
    ['file-size: notice', 'an error', ERROR, ['notice']],
    ['file-size: error', 'a nearly full file', NOTICE, ['notice']],
    ['file-size: warning', 'a nearly full file', NOTICE, ['notice']],
    ['file-size: error', "a documented agent's file", { '.cursor/rules/a.mdc': rules(300) }, ['warning']],
    ['file-size: notice', "a documented agent's file", { '.cursor/rules/a.mdc': rules(300) }, ['notice']],
    ['stale-path: error', 'a warning', WARNING, ['error']],
    ['diary: notice', "another check's error", ERROR, ['error']],
  ])('%s, on %s', async (level, _name, head, severities) => {
    const { findings } = await check({ base: config(`checks: { ${level} }`), head });
    expect(each(findings, 'severity')).toEqual(severities);
  });

  test('a pull request cannot change the configuration that it is checked with', async () => {
    const report = await check({ head: { ...ERROR, ...config('checks: { file-size: off }') } });
    expect(report).toMatchObject({ verdict: 'fail', found: ['config', 'file-size'], notes: [] });
  });

  test("the base branch's newest configuration applies", async () => {
    expect((await check({ head: ERROR, tip: config('checks: { file-size: off }') })).found).toEqual([]);
  });

  test('a given budget overrides only that budget', async () => {
    const base = config('size: { max-lines: 5, max-startup-tokens: 9000 }');
    const report = await check({ base, head: ERROR, options: { size: { 'max-lines': 400 } } });
    expect(report).toMatchObject({ found: [], load: [{ budget: 9000 }] });
  });

  test('a configuration path is read, or noted as missing', async () => {
    const scenario = { head: ERROR, options: { configPath: 'ci/cold.yml' } };
    expect(await check(scenario)).toMatchObject({ found: ['file-size'], notes: [saying('no `ci/cold.yml`')] });
    const base = { 'ci/cold.yml': 'checks: { file-size: off }' };
    expect(await check({ ...scenario, base })).toMatchObject({ found: [], notes: [] });
  });
});

describe('waivers', () => {
  const ID = 'unrecorded-decision-9c3b';
  const TWO = `${MARKED}\n\nDecision: gates are red`;
  const marked = (...lines: string[]) => ({ body: `${MARKED}\n\n${waiving(...lines)}` });
  const LABELLED = { ...marked(`${ID} a trial`), base: config('waivers: { label: Approved }') };

  test.each<[string, Scenario]>([
    ["the finding's id", marked(`${ID} a trial`)],
    ["the check's id", marked('unrecorded-decision a trial')],
    ['the required label, in any case', { ...LABELLED, labels: ['small', 'aPPROVED'] }],
  ])('a waiver counts with %s', async (_name, scenario) => {
    expect(await check(scenario)).toMatchObject({ verdict: 'pass', findings: [{ id: ID, waived: 'a trial' }] });
  });

  test.each<[string, Scenario, string, string]>([
    ['no reason', marked('unrecorded-decision'), 'gives no reason', `\`Cold-start-waive: ${ID} <reason>\``],
    [
      'a misspelt check',
      marked('unrecorded-decison a trial'),
      '`unrecorded-decison` matches no finding.',
      `\`Cold-start-waive: ${ID} a trial\``,
    ],
    ['a misspelt id', marked('unrecorded-decision-9c3c a trial'), 'matches no finding.', `${ID} a trial`],
    ['a check that found nothing', marked('diary a trial'), 'no finding of this pull request', 'Remove it'],
    ['the same mistake twice', marked('diary a trial', 'diary again'), '`diary`', 'Remove it'],
    ['no label', LABELLED, 'the label `Approved`', 'add the label'],
    ['another label', { ...LABELLED, labels: ['small'] }, 'the label `Approved`', 'add the label'],
  ])('a waiver does not count with %s, and a warning says why', async (_name, scenario, message, fix) => {
    expect(await check(scenario)).toMatchObject({
      verdict: 'fail',
      findings: [
        { id: ID, waived: null },
        { check: 'config', severity: 'warning', path: null, message: saying(message), fix: saying(fix) },
      ],
    });
  });

  test('where labels cannot be seen, the required one is assumed', async () => {
    const report = await checkPullRequest(comparisonOf(LABELLED), { ...pullRequestOf(LABELLED), labels: undefined });
    expect(readReport(renderJson(report))).toMatchObject({ verdict: 'pass', found: ['unrecorded-decision'] });
  });

  test("a check's id never waives two findings, and their own ids do", async () => {
    const byCheck = await check({ body: `${TWO}\n\n${waiving('unrecorded-decision in the handbook')}` });
    const [first, second, warning] = byCheck.findings;
    expect([byCheck.verdict, first.waived, second.waived]).toEqual(['fail', null, null]);
    expect(warning.message).toContain('has 2 findings');
    expect(warning.fix).toMatch(new RegExp(`${first.id} in the handbook.*${second.id} in the handbook`));

    const lines = [first, second].map(({ id }) => `- **cold-start-waive:** \`${id}\` — in the handbook`);
    const one = await check({ body: `${TWO}\n\n${lines[0]}` });
    expect([one.verdict, each(one.findings, 'waived')]).toEqual(['fail', [null, 'in the handbook']]);
    const both = await check({ body: `${TWO}\n\n${lines.join('\n')}` });
    expect([both.verdict, each(both.findings, 'waived')]).toEqual(['pass', ['in the handbook', 'in the handbook']]);
  });

  test("old debt does not make a check's id ambiguous", async () => {
    const head = guide('See `src/gone.js` and `src/lost.js`.');
    const { findings } = await check({ base: WARNING, head, body: waiving('stale-path it comes later') });
    expect(findings).toMatchObject([
      { introduced: true, waived: 'it comes later' },
      { introduced: false, waived: null },
    ]);
  });

  test('with the config check off, a waiver that does not count is not reported', async () => {
    expect((await check({ base: config('checks: { config: off }'), body: waiving('diary a trial') })).found).toEqual(
      [],
    );
  });

  test.each([
    [499, 'pass'],
    [500, 'fail'],
  ])('only 500 waivers are read: one after %d others gives a %s', async (others, verdict) => {
    expect((await check(marked(...Array(others).fill('diary a trial'), `${ID} a trial`))).verdict).toBe(verdict);
  });
});

describe('the checklist', () => {
  const UTF16 = Buffer.from(`\uFEFF${GUIDE}`, 'utf16le');
  const FOUND = 'Start at `src/timetable.js`.';
  const fires = { head: guide(`${FOUND} See \`src/gone.js\`.`) };

  test('it has every item in order, each with the ids of its own findings', async () => {
    const { checklist, findings } = await check({ head: WARNING });
    expect(checklist.map((item: any) => [item.id, item.state, item.findings])).toEqual([
      ['instructions', 'ok', []],
      ['budget', 'ok', []],
      ['decisions', 'not-applicable', []],
      ['commands', 'ok', []],
      ['references', 'attention', [findings[0].id]],
      ['shared', 'ok', []],
      ['rationale', 'ok', []],
      ['handoff', 'not-applicable', []],
      ['upkeep', 'ok', []],
    ]);
  });

  test.each<[string, Scenario, string, string, unknown]>([
    ['nothing found', { head: guide(FOUND) }, 'references', 'ok', '1 path resolves'],
    ['a warning', fires, 'references', 'attention', '1 new finding; 1 path resolves'],
    [
      'an error beside a notice',
      { head: { ...NOTICE, 'src/CLAUDE.md': rules(300) } },
      'budget',
      'failed',
      saying('2 new findings; '),
    ],
    ['a new notice', { head: NOTICE }, 'budget', 'attention', saying('1 new finding; ')],
    ['an old notice', { base: NOTICE }, 'budget', 'ok', saying('1 older finding; ')],
    [
      'an old error beside an old notice',
      { base: { ...ERROR, 'src/CLAUDE.md': rules(185) } },
      'budget',
      'attention',
      saying('2 older findings; '),
    ],
    ['an old warning', { base: WARNING }, 'references', 'attention', '1 older finding'],
    [
      'a waived error',
      { head: ERROR, body: waiving('file-size generated') },
      'budget',
      'attention',
      expect.stringMatching(/^1 waived finding; /),
    ],
    [
      'new and old findings',
      { base: WARNING, head: guide('See `src/gone.js` and `src/lost.js`.') },
      'references',
      'attention',
      '1 new finding, 1 older finding',
    ],
    [
      'all its checks off',
      { ...fires, base: config(`checks: { ${referencesItem.checks.map(({ id }) => `${id}: off`).join(', ')} }`) },
      'references',
      'not-checked',
      'turned off in the configuration',
    ],
    [
      'too many decisions to read',
      {
        base: config('checks: { unrecorded-decision: off }'),
        body: Array.from({ length: 201 }, (_, n) => `Decision: gate ${n} is red`).join('\n\n'),
      },
      'decisions',
      'not-checked',
      'could not read it all',
    ],
    ['one of its checks off', { base: config('checks: { diary: off }') }, 'upkeep', 'ok', expect.any(String)],
    [
      'a file that does not parse',
      { head: { 'package.json': '{' } },
      'commands',
      'not-checked',
      'could not read `package.json`',
    ],
    [
      'an unread instruction file',
      { head: { 'CLAUDE.md': UTF16 } },
      'budget',
      'not-checked',
      'an instruction file could not be read',
    ],
    [
      'an instruction file too large to read',
      { head: { 'src/CLAUDE.md': 'x'.repeat(6_000_000) } },
      'upkeep',
      'not-checked',
      'an instruction file could not be read',
    ],
    [
      'an unread instruction file that it does not need',
      { head: { 'CLAUDE.md': UTF16 } },
      'rationale',
      'ok',
      expect.any(String),
    ],
    ['an unread record', { head: { 'DECISIONS.md': UTF16 } }, 'budget', 'ok', expect.any(String)],
    [
      'a few garbled characters',
      { head: { 'CLAUDE.md': Buffer.from(`${GUIDE}Café.\n`, 'latin1') } },
      'budget',
      'ok',
      expect.any(String),
    ],
  ])('an item with %s', async (_name, scenario, id, state, evidence) => {
    expect((await check(scenario)).checklist.find((item: any) => item.id === id)).toMatchObject({ state, evidence });
  });
});

describe('suggestions', () => {
  const renamed = (text: string) => ({
    base: { ...guide(text), 'src/a.js': 'first\n', 'src/b.js': 'second\n' },
    head: { 'src/a.js': null, 'src/b.js': null, 'src/fares.js': 'first\n', 'src/gates.js': 'second\n' },
  });
  const LINE = 'See `src/a.js`, then `src/b.js`.';
  const BOTH = 'See `src/fares.js`, then `src/gates.js`.';

  test('two renamed paths on one line each give a suggestion with both edits', async () => {
    const { findings } = await check(renamed(LINE));
    expect([each(findings, 'suggestion'), each(findings, 'paste')]).toEqual([
      [BOTH, BOTH],
      [undefined, undefined],
    ]);
  });

  test('edits on other lines stay out of it', async () => {
    const { findings } = await check(renamed('See `src/a.js`.\n\nThen `src/b.js`.'));
    expect(each(findings, 'suggestion')).toEqual(['See `src/fares.js`.', 'Then `src/gates.js`.']);
  });

  test("a waived finding's edit stays out of the other's suggestion", async () => {
    const [{ id }] = (await check(renamed(LINE))).findings;
    const { findings } = await check({ ...renamed(LINE), body: waiving(`${id} it comes back`) });
    expect(findings).toMatchObject([
      { waived: null, suggestion: 'See `src/a.js`, then `src/gates.js`.' },
      { id, suggestion: BOTH },
    ]);
  });

  test('an edit elsewhere is text to paste, not a suggestion', async () => {
    const { findings, decisions } = await check({ body: 'Decision: gates are red' });
    const paste = { path: 'CLAUDE.md', text: '\n- Gates are red.\n', after: 3 };
    expect([each(findings, 'suggestion'), findings[0].paste, decisions[0].proposal]).toEqual([
      [undefined],
      paste,
      paste,
    ]);
  });
});

describe('the rest of the report', () => {
  test('decisions are listed in the order of the description', async () => {
    const { decisions } = await check({
      body: `We chose Vite over webpack.\n\n${MARKED}`,
      head: { 'docs/adr/0002-bookings.md': BOOKINGS },
    });
    expect(decisions).toMatchObject([
      { text: 'We chose Vite over webpack.', line: 1, endLine: 1, source: 'inferred', status: 'missing', where: [] },
      { line: 3, endLine: 3, source: 'marked', status: 'recorded', where: [{ path: 'docs/adr/0002-bookings.md' }] },
    ]);
  });

  test('each agent and start folder has its tokens before and after, also an agent that is dropped', async () => {
    const { load } = await check({
      base: { 'GEMINI.md': GUIDE },
      head: { 'GEMINI.md': null, 'src/CLAUDE.md': rules(10) },
    });
    const guideTokens = load[0].baseTokens;
    expect(guideTokens).toBeGreaterThan(0);
    expect(load).toEqual([
      { agent: 'claude', cwd: '.', baseTokens: guideTokens, headTokens: guideTokens, budget: 10_000 },
      { agent: 'claude', cwd: 'src', baseTokens: guideTokens, headTokens: guideTokens + 90, budget: 10_000 },
      { agent: 'gemini', cwd: '.', baseTokens: guideTokens, headTokens: 0, budget: 10_000 },
    ]);
  });

  test('the prompt names the commit, title and files, and nothing from the description', async () => {
    const { prompt } = await check({ title: 'Sort\nthe timetable', head: { 'src/a.js': '' } });
    expect(prompt.split('\n')).toEqual([
      'You are taking over this repository at commit ccccccc, with no memory of earlier sessions.',
      saying('Use only what is committed'),
      'The latest change is titled "Sort the timetable", and touches src/a.js and src/note.js.',
      '',
      saying('1. Say what that change is for'),
      saying('2. Say how you would build and test it'),
      '3. Plan how you would carry on from it.',
      saying('4. List each question'),
    ]);
    expect(prompt).not.toContain(PLAIN_BODY);
  });

  const files = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}`, '']));
  test.each<[string, Scenario, string]>([
    ['a draft', { draft: true }, 'how you would finish it.'],
    ['no title and no files', { head: { 'src/note.js': null } }, 'The latest change touches no files.'],
    ['eight files', { head: files(7) }, 'f6 and src/note.js.'],
    ['nine files', { head: files(8) }, 'f7 and 1 more.'],
    ['a long title', { title: 'x'.repeat(121) }, `"${'x'.repeat(119)}…"`],
  ])('the prompt for %s', async (_name, scenario, text) => {
    expect((await check(scenario)).prompt).toContain(text);
  });
});

describe('records that cover the changed files', () => {
  const PATH = 'docs/adr/0001-carts.md';
  const naming = (text: string, status?: string) => ({ [PATH]: record('1. *Carts*', text, status) });
  const head = { 'src/shop/cart/store/disk.js': '' };

  test.each([
    ['See `src/shop/cart/store/disk.js`.', 'src/shop/cart/store/disk.js'],
    ['See [it](../../src/shop/cart/store).', 'src/shop/cart/store'],
    ['It is in ./src/shop/cart/.', 'src/shop/cart'],
    ['From src/shop/cart to src/shop/cart/store.', 'src/shop/cart/store'],
  ])('a record that says %j covers them', async (text, names) => {
    expect((await check({ base: naming(text), head })).records).toEqual([
      { path: PATH, line: 1, title: saying('Carts'), names },
    ]);
  });

  test.each<[string, Files, Files]>([
    ['names a distant folder', naming('See src/shop.'), head],
    ['names a top-level folder', naming('See ./src.'), {}],
    ['names another file', naming('See src/shop/cart/other.js.'), head],
    ['is superseded', naming('See src/shop/cart.', 'Superseded by ADR-0002'), head],
    ['the pull request adds', {}, { ...head, ...naming('See src/shop/cart.') }],
    ['names only another record', naming('See docs/adr.'), { 'docs/adr/0002-bookings.md': BOOKINGS }],
  ])('a record that %s does not', async (_name, base, changed) => {
    expect((await check({ base, head: changed })).records).toEqual([]);
  });

  test('each entry of a log counts by itself, the most specific path first', async () => {
    const log = ['src/shop/cart', 'nothing', 'src/shop/cart/store']
      .map((text, n) => `## D-${n + 1}: Rule\n\nDate: 2026-01-12\n\nSee ${text}, because so.\n\n`)
      .join('');
    const { records } = await check({
      base: { 'DECISIONS.md': log },
      head: { ...head, 'DECISIONS.md': `${log}More.\n` },
    });
    expect(records).toMatchObject([
      { line: 13, names: 'src/shop/cart/store' },
      { line: 1, names: 'src/shop/cart' },
    ]);
  });
});
