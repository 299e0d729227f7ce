import { describe, expect, test } from 'vitest';
import { defaultConfig } from '../../src/config/schema.js';
import { applyEdits, type Edit } from '../../src/core/text/edits.js';
import { NO_PULL_REQUEST } from '../../src/decisions/description/pull-request.js';
import type { CheckOptions } from '../../src/operations/check.js';
import { instructionLines } from '../../src/operations/init-texts.js';
import { planInit } from '../../src/operations/init.js';
import { recordDecisions } from '../../src/operations/record.js';
import { replayMerges } from '../../src/operations/replay.js';
import { saying } from '../helpers/cases.js';
import { check, comparisonOf, snapshotOf } from '../helpers/memory.js';
import { BOOKINGS, config, FARES, GUIDE, guide, MARKED, PLAIN_BODY, PROJECT, rules } from '../helpers/samples.js';
import type { Files } from '../helpers/scenario.js';

/** Reads the healthy project with `files` on top, as the disk would: links are followed. */
function readerOf(files: Files) {
  const read = (path: string): string | undefined => {
    const file = ({ ...PROJECT, ...files } as Files)[path] ?? undefined;
    return typeof file === 'object' && 'link' in file ? read(file.link) : (file as string | undefined);
  };
  return read;
}

/** The new text of each file that the edits write. */
const written = (edits: Edit[], files: Files) =>
  Object.fromEntries(applyEdits(edits, readerOf(files)).map(({ path, after }) => [path, after]));

describe('record', () => {
  const RECORDS = { 'doc/adr/0001-fares.md': FARES };
  const NEW_RECORD = 'doc/adr/0002-keep-bookings-in-sqlite.md';
  const decision = MARKED.replace('Decision: ', '');

  async function record(base: Files, source: Parameters<typeof recordDecisions>[1], url?: string) {
    const { edits, alreadyRecorded } = await recordDecisions(comparisonOf({ base }), source, url);
    return { files: written(edits, base), alreadyRecorded };
  }

  test('a typed decision becomes a record that passes the check, and is written only once', async () => {
    const { files, alreadyRecorded } = await record(RECORDS, { decision }, 'https://github.example/pull/7');
    expect([files, alreadyRecorded]).toEqual([{ [NEW_RECORD]: expect.stringMatching(/2026-05-04[^]*pull\/7/) }, []]);
    expect((await check({ base: RECORDS, head: files, body: MARKED })).fresh).toEqual([]);
    expect(await record({ ...RECORDS, ...files }, { decision })).toEqual({
      files: {},
      alreadyRecorded: [{ text: decision, where: { path: NEW_RECORD, line: expect.any(Number) } }],
    });
  });

  test.each([
    ['a record has it in other words', { 'doc/adr/0001-bookings.md': BOOKINGS }],
    ['only the README has its words', { ...RECORDS, 'README.md': decision }],
  ])('a typed decision is written even if %s', async (_name, base) => {
    expect(Object.keys((await record(base, { decision })).files)).toEqual([NEW_RECORD]);
  });

  test('of a description, only the unrecorded decisions are written', async () => {
    const description = `${MARKED}\n\nDecision: gates are red`;
    const { files, alreadyRecorded } = await record({ 'doc/adr/0001-bookings.md': BOOKINGS }, { description });
    expect(Object.keys(files)).toEqual(['doc/adr/0002-gates-are-red.md']);
    expect(alreadyRecorded).toMatchObject([{ text: decision, where: { path: 'doc/adr/0001-bookings.md' } }]);
  });

  test("a description's decisions are added to a log, in order and with its line ends", async () => {
    const log = '- 2026-01-01: Ramps are steel.\r\n';
    const description = 'Decision: gates are red\n\nDecision: crew wear blue';
    expect((await record({ 'DECISIONS.md': log }, { description })).files).toEqual({
      'DECISIONS.md': `${log}- 2026-05-04: Gates are red.\r\n- 2026-05-04: Crew wear blue.\r\n`,
    });
  });
});

describe('init', () => {
  const ACTION = 'harbour/cold-start@v1';
  const WORKFLOW = '.github/workflows/cold-start.yml';
  const TEMPLATE = '.github/pull_request_template.md';
  const SETTINGS = '.claude/settings.json';
  const RULE = '.claude/rules/decisions.md';

  /** `ignored` files are on disk, but in no snapshot. */
  async function init(base: Files, { action = ACTION, hook = false, ignored = {} } = {}) {
    const head = snapshotOf({ ...PROJECT, ...base });
    const onDisk = { ...base, ...ignored };
    const result = await planInit({ base: head, head, tip: head, date: '2026-05-04' }, readerOf(onDisk), {
      action,
      hook,
    });
    return { ...result, files: written(result.edits, onDisk) };
  }

  test.each<[string, Files, string, string[]]>([
    ['a small project', {}, 'CLAUDE.md', []],
    ['no instructions', { 'CLAUDE.md': null }, 'AGENTS.md', ['missing-commands']],
    ['a 600-line CLAUDE.md', guide(rules(600)), RULE, ['old file-size']],
    ['a CLAUDE.md at its budget', { 'CLAUDE.md': GUIDE + rules(197) }, RULE, ['old file-size']],
    ['a link to AGENTS.md', { 'CLAUDE.md': { link: 'AGENTS.md' }, 'AGENTS.md': GUIDE }, 'AGENTS.md', []],
  ])('with %s, its own pull request passes, and a second run changes nothing', async (_name, base, path, found) => {
    const { files, leftOut, hasPlaceholder } = await init(base, { hook: true });
    const codex = path === 'AGENTS.md' ? ['.codex/hooks.json'] : [];
    expect(Object.keys(files)).toEqual([WORKFLOW, TEMPLATE, path, SETTINGS, ...codex]);
    expect([files[path], leftOut, hasPlaceholder]).toEqual([
      expect.stringMatching(/^## Recording decisions\n\n.*`Decision:[^]*`docs\/decisions\/`/m),
      undefined,
      false,
    ]);
    const report = await check({ base, head: files, body: `${PLAIN_BODY}\n\n${files[TEMPLATE]}` });
    expect(report).toMatchObject({ verdict: 'pass', decisions: [], found });
    expect((await init({ ...base, ...files }, { hook: true })).edits).toEqual([]);
  });

  test('it writes no rule that Codex would miss', async () => {
    const { files, leftOut } = await init({ 'CLAUDE.md': { link: 'AGENTS.md' }, 'AGENTS.md': GUIDE + rules(600) });
    expect([Object.keys(files), leftOut?.path]).toEqual([[WORKFLOW, TEMPLATE], 'AGENTS.md']);
  });

  test.each([197, 600])('where the only file has %d rules, it hands the lines back', async (count) => {
    const base = { 'CLAUDE.md': null, 'AGENTS.md': GUIDE + rules(count), ...config('agents: [codex]') };
    const { files, leftOut } = await init(base);
    expect([Object.keys(files), leftOut]).toMatchObject([
      [WORKFLOW, TEMPLATE],
      { path: 'AGENTS.md', lines: saying('`Decision:'), errors: [{ check: 'file-size' }] },
    ]);
  });

  test.each([
    ['doc/adr/0001-fares.md', FARES, '`doc/adr/`'],
    ['DECISIONS.md', '- 2026-01-01: Ramps are steel.\n', '`DECISIONS.md`'],
  ])('the instructions are kept, and point to where %s is', async (path, text, named) => {
    const { files } = await init({ [path]: text });
    expect(files['CLAUDE.md']).toContain(`${GUIDE}\n## Recording decisions\n\n- In a pull-request description`);
    expect(files['CLAUDE.md']).toContain(named);
  });

  test.each<[string, Files, Files]>([
    ['any instruction file', { 'src/CLAUDE.md': 'Write `Decision:` lines.\n' }, {}],
    ['a file that git ignores', { 'CLAUDE.md': null }, { 'AGENTS.md': 'Write `Decision:` lines.\n' }],
  ])('the marker is not explained again if %s does that', async (_name, base, ignored) => {
    const { edits } = await init(base, { ignored });
    expect(edits.slice(2)).toMatchObject([
      { text: expect.stringMatching(/^\n## Recording decisions\n\n- Before you change a design.*\n$/) },
    ]);
  });

  test('instructions that only say where to write get the line that says to read', async () => {
    const base = { 'docs/adr/0001-fares.md': FARES, ...guide(instructionLines('docs/adr/', true).trimEnd()) };
    const { files } = await init(base);
    const pointer = '- Before you change a design, read the decisions on it in `docs/adr/`.\n';
    expect(files['CLAUDE.md']).toBe(base['CLAUDE.md'] + pointer);
    expect((await init({ ...base, ...files })).edits).toEqual([]);
  });

  test("a pointer of the team's own is enough", async () => {
    const { files } = await init({ 'docs/adr/0001-fares.md': FARES, ...guide('Reasons are in `docs/adr/`.') });
    expect(files['CLAUDE.md']).not.toContain('Before you change');
  });

  test('the lines go to the source of a generated file', async () => {
    expect(Object.keys((await init({ '.ruler/guide.md': GUIDE })).files).at(-1)).toBe('.ruler/guide.md');
  });

  test.each([
    ['PULL_REQUEST_TEMPLATE.md', '## Why\r\n', /^## Why\r\n\r\n## Decisions\r\n/],
    ['docs/pull_request_template.txt', 'Why', /^Why\n\n## Decisions\n/],
    ['.github/PULL_REQUEST_TEMPLATE.md', '', /^## Decisions\n/],
    [TEMPLATE, '\n', /^\n## Decisions\n/],
  ])('the prompt is added to an existing %s', async (path, text, expected) => {
    const { files } = await init({
      [path]: text,
      'old_pull_request_template.md': '',
      '.github/pull_request_template.md.bak': '',
    });
    expect(Object.keys(files)).toEqual([WORKFLOW, path, 'CLAUDE.md']);
    expect(files[path]).toMatch(expected);
  });

  test.each<[string, Files, string, boolean]>([
    ['one of that name exists', { [WORKFLOW]: '# Ours\n' }, ACTION, false],
    [
      'another runs any version of the Action',
      { '.github/workflows/ci.yaml': '- uses: harbour/cold-start@v0\n' },
      ACTION,
      false,
    ],
    [
      'another runs a different Action',
      { '.github/workflows/ci.yml': '- uses: harbour/cold-start-two@v1\n' },
      ACTION,
      true,
    ],
    [
      'another runs the Action, and no owner is given',
      { '.github/workflows/ci.yml': '- uses: harbour/cold-start@v1\n' },
      'OWNER/cold-start@v1',
      false,
    ],
    ['only a note mentions the Action', { '.github/workflows/ci.yml.md': `uses: ${ACTION}\n` }, ACTION, true],
    ['another runs some local Action', { '.github/workflows/ci.yml': '- uses: ./tools/lint\n' }, './', true],
  ])('whether a workflow is written when %s', async (_name, base, action, isWritten) => {
    expect(WORKFLOW in (await init(base, { action })).files).toBe(isWritten);
  });

  test('a placeholder in the workflow is reported, and a later run fills it in', async () => {
    const action = 'OWNER/cold-start@v1';
    const first = await init({}, { action });
    expect(first.hasPlaceholder).toBe(true);
    expect(await init(first.files, { action })).toMatchObject({ edits: [], hasPlaceholder: false });
    expect((await init(first.files)).files).toEqual({ [WORKFLOW]: first.files[WORKFLOW]!.replace(action, ACTION) });
  });

  test.each<[string, Files, string, boolean]>([
    ['has room', {}, 'CLAUDE.md', true],
    ['is new, beside a full one', { 'CLAUDE.md': GUIDE + rules(197) }, RULE, true],
    ['is near its budget', guide(rules(185)), 'CLAUDE.md', false],
    ['loads at a start that is over budget', config('size: { max-startup-tokens: 5 }'), 'CLAUDE.md', false],
  ])('whether rules are sent to a file that %s', async (_name, base, path, isInvited) => {
    const text = (await init(base)).files[path] as string;
    expect([text.includes('goes in this file'), text.includes('in `docs/decisions/`.')]).toEqual([isInvited, true]);
  });
});

describe('replay', () => {
  /** Each commit is the healthy project with these files on top. Gives each merge's verdict and new findings. */
  async function replay(commits: Files[], options: CheckOptions = {}) {
    const snapshots = commits.map((files) => snapshotOf({ ...PROJECT, ...files }));
    const merges = commits
      .slice(1)
      .map((_files, n) => ({ commit: `${n + 1}`, parent: `${n}`, date: '2026-05-04', pullRequest: NO_PULL_REQUEST }));
    const read = async (commit: string) => snapshots[Number(commit)]!;
    const results = [];
    for await (const { commit, report } of replayMerges({ merges, newest: snapshots.at(-1)!, read }, options)) {
      results.push([
        commit,
        report.verdict,
        ...report.findings.filter((finding) => finding.introduced).map(({ check }) => check),
      ]);
    }
    return results;
  }

  const LONG = guide(rules(300));
  const LENIENT = { ...LONG, ...config('checks: { file-size: off }') };

  test('each merge is compared with its own parent', async () => {
    expect(await replay([{}, LONG, LONG])).toEqual([
      ['1', 'fail', 'file-size'],
      ['2', 'pass'],
    ]);
  });

  test("today's configuration applies to every merge", async () => {
    expect(await replay([{}, LONG, LENIENT])).toEqual([
      ['1', 'pass'],
      ['2', 'pass', 'config'],
    ]);
  });

  test('a given configuration and fail-on level apply instead', async () => {
    expect(await replay([{}, LENIENT], { config: defaultConfig(), failOn: 'never' })).toEqual([
      ['1', 'pass', 'file-size', 'config'],
    ]);
  });
});
