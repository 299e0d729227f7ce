import { describe, expect, test } from 'vitest';
import { why } from '../../src/operations/why.js';
import { cli } from '../helpers/cli.js';
import { snapshotOf } from '../helpers/memory.js';
import { Repository } from '../helpers/repository.js';
import { config, FARES, guide, PROJECT, record, scopedRule } from '../helpers/samples.js';
import type { Files } from '../helpers/scenario.js';

const SQLITE = 'docs/adr/0003-bookings.md';
const FILES = {
  ...PROJECT,
  ...guide('- Never edit `src/gates/radar.js` by hand.\n- Receipts are printed in English.'),
  'src/booking/store.js': '',
  'src/gates/radar.js': '',
  'src/gates/motor.js': '',
  'docs/adr/0001-fares.md': FARES,
  'docs/adr/0002-cloud.md': record('2. Use Firestore', 'Firestore holds all data.', 'Superseded by ADR-0003'),
  [SQLITE]: record('3. Bookings on the device', 'They are in SQLite.\n\n## Context\n\nThe pier has no signal.'),
  'docs/adr/0004-safety.md': record('4. Fail open', 'All in `src/gates/` opens without power.', 'Proposed'),
  'docs/adr/0005-tokens.md': record('5. Brass tokens', 'Passengers pay with brass tokens.', 'Rejected'),
};
const ask = (query: string, files: Files = {}) => why(snapshotOf({ ...FILES, ...files }), query);
const pathsFor = async (query: string, files?: Files) => (await ask(query, files)).records.map(({ path }) => path);

describe('a question', () => {
  test('gets the choice and its reason', async () => {
    expect((await ask('can bookings move to Redis?')).records).toMatchObject([
      {
        kind: 'record',
        path: SQLITE,
        line: 11,
        status: 'accepted',
        text: 'They are in SQLite.',
        reason: 'The pier has no signal.',
      },
    ]);
  });

  test('quotes the text of a link, without its marks', async () => {
    const files = guide('- Tickets follow [the harbour layout](https://example.com/layout) on both sides.');
    const [rule] = (await ask('which layout do tickets follow?', files)).records;
    expect(rule?.text).toBe('Tickets follow the harbour layout on both sides.');
  });

  test('gets rules too', async () => {
    expect((await ask('which language are receipts printed in?')).records).toMatchObject([
      { kind: 'rule', path: 'CLAUDE.md', line: 6, text: 'Receipts are printed in English.' },
    ]);
  });

  test('gets one entry of a log', async () => {
    const log = '# Decisions\n\n- 2026-01-12: Ramps are steel.\n- 2026-02-03: Dogs travel free, because they guard.\n';
    expect((await ask('do dogs pay?', { 'DECISIONS.md': log })).records).toMatchObject([
      { path: 'DECISIONS.md', line: 4 },
    ]);
  });

  test.each(['why Firestore?', 'ADR-0002'])(
    'such as %s leads from a superseded record to its successor',
    async (query) => {
      expect((await ask(query)).records).toMatchObject([
        { path: SQLITE, replaces: [{ path: 'docs/adr/0002-cloud.md' }] },
      ]);
    },
  );

  test('ends where two records supersede each other', async () => {
    const loop = { [SQLITE]: record('3. Bookings', 'They are in SQLite.', 'Superseded by ADR-0002') };
    expect(await pathsFor('why Firestore?', loop)).toEqual([]);
  });

  test('is not led astray by the words of asking', async () => {
    expect(await pathsFor('does anyone actually happen to know the right way to print receipts?')).toEqual([
      'CLAUDE.md',
    ]);
  });

  test('gets nothing for a word that a record has in passing', async () => {
    expect(await pathsFor('which signal stops the engine?')).toEqual([]);
  });

  test('prefers a record that has its words side by side', async () => {
    const files = {
      'docs/adr/0006-crew.md': record('6. Crew', 'A boat has a cook, and life on board is calm.'),
      'docs/adr/0007-drills.md': record('7. Drills', 'A life boat is lowered on board each week.'),
    };
    expect((await pathsFor('life boats?', files))[0]).toBe('docs/adr/0007-drills.md');
  });

  test('gets nothing if only a rule has a small part of it, but a record with the same words fits', async () => {
    const [question, text] = ['who oils the rusty anchor winch?', 'The anchor is black. Nobody paints the winch.'];
    expect(await pathsFor(question, guide(`- ${text}`))).toEqual([]);
    expect(await pathsFor(question, { 'docs/adr/0006-paint.md': record('6. Paint', text) })).toHaveLength(1);
  });

  test.each(['what colour is the funnel?', 'brass tokens?', 'why?'])('such as %s gets nothing', async (query) => {
    expect(await pathsFor(query)).toEqual([]);
  });
});

describe('a path', () => {
  test.each(['src/gates/radar.js', './src/gates/radar.js:12', 'src\\gates\\radar.js', 'radar.js'])(
    'such as %s gets what names it, before what names its folder',
    async (path) => {
      expect((await ask(path)).records).toMatchObject([
        { kind: 'rule', names: 'src/gates/radar.js' },
        { path: 'docs/adr/0004-safety.md', status: 'proposed', names: 'src/gates' },
      ]);
    },
  );

  test.each(['src/gates/motor.js', 'src/gates/unwritten.js'])(
    'such as %s gets nothing about its neighbour',
    async (path) => {
      expect(await pathsFor(path)).toEqual(['docs/adr/0004-safety.md']);
    },
  );

  test('gets a record with its name in the title, and otherwise nothing', async () => {
    expect([await pathsFor('src/booking/store.js'), await pathsFor('src/timetable.js')]).toEqual([[SQLITE], []]);
  });

  test('gets the instruction files that load only for it', async () => {
    const { instructions } = await ask('src/gates/motor.js', {
      'src/gates/CLAUDE.md': 'Oil the hinges.\n',
      'src/booking/CLAUDE.md': 'Count seats.\n',
      '.claude/rules/gates.md': scopedRule('src/gates/**'),
      '.claude/rules/styles.md': scopedRule('**/*.css'),
    });
    expect(instructions.sort()).toEqual(['.claude/rules/gates.md', 'src/gates/CLAUDE.md']);
  });
});

test('an empty query and an invalid configuration are errors that say what to do', async () => {
  await expect(ask(' ')).rejects.toThrow('Give a path or a question');
  await expect(ask('fares', config('sise: 1'))).rejects.toThrow('Correct line 1');
});

test('the command prints text or JSON, and says so if nothing fits', async () => {
  const { root } = new Repository(FILES);
  const run = (...args: string[]) => cli(['why', '--repo', root, ...args]);
  const [text, json, none] = await Promise.all([
    run('why', 'Firestore?'),
    run('fares', '--format', 'json'),
    run('funnel'),
  ]);
  expect(text.stdout.split('\n')).toEqual([
    '3. Bookings on the device',
    `  ${SQLITE}:11, accepted`,
    '  They are in SQLite.',
    '  Why: The pier has no signal.',
    '  Replaces: 2. Use Firestore (docs/adr/0002-cloud.md:1)',
    '',
  ]);
  expect(JSON.parse(json.stdout).records).toMatchObject([
    { path: 'docs/adr/0001-fares.md', title: '1. Fares in cents' },
  ]);
  expect(none).toMatchObject({ status: 0, stdout: 'No record or rule in force fits that.\n' });
});

test('the record that names a file comes first, among many that name its folder', async () => {
  const others = Array.from({ length: 40 }, (_, n) => [`docs/adr/00${n + 10}-a.md`, record('A', 'Oil `src/booking`.')]);
  const files = { ...Object.fromEntries(others), 'docs/adr/0099-z.md': record('Z', 'Lock `src/booking/store.js`.') };
  expect((await pathsFor('src/booking/store.js', files))[0]).toBe('docs/adr/0099-z.md');
});
