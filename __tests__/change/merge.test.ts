// The base branch moves on while a pull request is open. It is judged by what its merge would hold.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { merge } from '../../src/core/snapshot/merge.js';
import { fires, saying, showsOldDebt, staysQuiet } from '../helpers/cases.js';
import { check, comparisonOf } from '../helpers/memory.js';
import { BOOKINGS, GUIDE, guide, MARKED, rules } from '../helpers/samples.js';
import type { Files } from '../helpers/scenario.js';

/** A guide with two sections, far enough apart for their edits to merge. */
const sections = (first: string, second: string) =>
  guide(`## Summer\n\n${first}\n## Winter\n\nIce closes the north quay.\n\n${second}`);

fires('file-size', {
  'growth that is too much only together with the base branch’s': {
    base: sections(rules(100), ''),
    tip: sections(rules(150), ''),
    head: sections(rules(100), rules(60, 500)),
  },
  'the head’s own growth, where the edits conflict': {
    base: sections(rules(100), ''),
    tip: sections(rules(100), '- Salt the ramp.\n'),
    head: sections(rules(100), rules(120, 500)),
  },
  'a stacked branch’s own growth, after its parent’s squash': {
    base: guide(rules(10)),
    tip: guide(rules(150)),
    head: guide(rules(260)),
  },
  'a long file that both sides add, with other text': {
    tip: { 'web/CLAUDE.md': '# Web\n\nNever block the main thread.\n' },
    head: { 'web/CLAUDE.md': `# Web\n\n${rules(250)}` },
  },
});

staysQuiet('file-size', {
  'growth for which the base branch has made room': {
    base: sections(rules(170), ''),
    tip: sections(rules(60), ''),
    head: sections(rules(170), rules(60, 500)),
  },
  'a small edit that conflicts with the base branch’s growth': {
    base: sections(rules(100), ''),
    tip: sections(rules(100), rules(150, 500)),
    head: sections(rules(100), '- Salt the ramp.\n'),
  },
});

showsOldDebt('file-size', {
  'growth of the base branch alone': { base: guide(rules(10)), tip: guide(rules(300)) },
  'growth that the base branch has too': { base: guide(rules(10)), tip: guide(rules(300)), head: guide(rules(300)) },
});

test.each(['CLAUDE.md', 'web/CLAUDE.md'])(
  'a stacked branch may add a line to its squashed parent’s %s',
  async (path) => {
    const { verdict } = await check({ tip: { [path]: GUIDE + rules(300) }, head: { [path]: GUIDE + rules(301) } });
    expect(verdict).toBe('pass');
  },
);

fires('stale-path', {
  'a deleted file that the base branch has begun to name, with no line on this branch': {
    base: { 'src/tides.js': '' },
    tip: guide('Tide tables are in `src/tides.js`.'),
    head: { 'src/tides.js': null },
    finds: { severity: 'error', path: 'CLAUDE.md', line: null, details: [saying('on the base branch')] },
  },
  'a renamed file, at the line and with the suggestion for this branch': {
    base: { ...sections('', 'Tide tables are in `src/tides.js`.'), 'src/tides.js': 'tides();\n' },
    tip: sections(rules(20), 'Tide tables are in `src/tides.js`.'),
    head: { 'src/tides.js': null, 'src/sea.js': 'tides();\n' },
    finds: { line: 12, suggestion: 'Tide tables are in `src/sea.js`.' },
  },
  'a newly named file that the base branch has deleted': {
    base: { 'src/tides.js': '' },
    tip: { 'src/tides.js': null },
    head: guide('Tide tables are in `src/tides.js`.'),
  },
});

staysQuiet('stale-path', {
  'a newly named file that only the base branch has': {
    tip: { 'src/tides.js': '' },
    head: guide('Tide tables are in `src/tides.js`.'),
  },
  'a deleted file that the base branch no longer names': {
    base: { ...guide('Tide tables are in `src/tides.js`.'), 'src/tides.js': '' },
    tip: guide(''),
    head: { 'src/tides.js': null },
  },
});

staysQuiet('lost-instruction', {
  'rules that the base branch added to a file that this branch renames': {
    base: { '.claude/rules/sea.md': rules(10) },
    tip: { '.claude/rules/sea.md': `${rules(10)}- Never sail with the ramp down.\n` },
    head: { '.claude/rules/sea.md': null, '.claude/rules/routes.md': rules(10) },
  },
});

describe("one side's edits follow the other's rename", () => {
  const renamed = (files: Files) => ({ 'CLAUDE.md': null, 'AGENTS.md': files['CLAUDE.md']! });
  const [base, grown, alsoGrown] = [
    sections(rules(120), ''),
    sections(rules(165), ''),
    sections(rules(120), rules(50, 500)),
  ];
  const tides = sections(rules(120), 'Tide tables are in `src/tides.js`.');

  fires('file-size', {
    'growth of a file that the base branch renamed and grew': { base, tip: renamed(grown), head: alsoGrown },
    'growth of a renamed file that the base branch grew': { base, tip: grown, head: renamed(alsoGrown) },
  });
  staysQuiet('file-size', {
    'growth of a file that the base branch renamed and trimmed': {
      base: grown,
      tip: renamed(base),
      head: sections(rules(165), rules(35, 500)),
    },
  });
  staysQuiet('shadowed-instructions', {
    'an edit under the old name': { base, tip: renamed(base), head: sections(rules(120), rules(5, 500)) },
  });
  staysQuiet('stale-path', {
    'a deleted file that the base branch no longer names': {
      base: { ...tides, 'src/tides.js': '' },
      tip: base,
      head: { ...renamed(tides), 'src/tides.js': null },
    },
  });
  fires('stale-path', {
    'the old name of code that the base branch moved': {
      base: { ...base, 'src/tides.js': 'tides();\n' },
      tip: { 'src/tides.js': null, 'src/sea.js': 'tides();\n' },
      head: { ...tides, 'src/tides.js': 'tides(2);\n' },
    },
  });
});

test('a decision that the base branch recorded meanwhile is recorded', async () => {
  const { verdict, decisions } = await check({ tip: { 'docs/adr/0002-bookings.md': BOOKINGS }, body: MARKED });
  expect([verdict, decisions[0].status]).toEqual(['pass', 'recorded']);
});

test('a decision whose record the base branch deleted meanwhile is missing', async () => {
  const path = 'docs/adr/0002-bookings.md';
  const { verdict, decisions } = await check({ base: { [path]: BOOKINGS }, tip: { [path]: null }, body: MARKED });
  expect([verdict, decisions[0].status]).toEqual(['fail', 'missing']);
});

test('the report names the head commit, and gives a recorded decision’s line there', async () => {
  const { head, decisions } = await check({
    base: sections('', ''),
    tip: sections(rules(20), ''),
    head: sections('', '- Never sell tickets on board.'),
    body: 'Decision: never sell tickets on board.',
  });
  expect([head, decisions[0].where]).toEqual(['c'.repeat(40), [{ path: 'CLAUDE.md', line: 12 }]]);
});

test('edits to different parts of a file all reach the merge, and the base branch stays as it is', async () => {
  const lines = fc.integer({ min: 0, max: 20 });
  await fc.assert(
    fc.asyncProperty(lines, lines, lines, lines, async (first, second, tipFirst, headSecond) => {
      const version = (above: number, below: number) => sections(rules(above), rules(below, 100));
      const [base, tip, head] = [version(first, second), version(tipFirst, second), version(first, headSecond)];
      const { before, after } = await merge(comparisonOf({ base, tip, head }), () => false);
      expect((await before.read('CLAUDE.md'))?.text()).toBe(tip['CLAUDE.md']);
      expect((await after.read('CLAUDE.md'))?.text()).toBe(version(tipFirst, headSecond)['CLAUDE.md']);
    }),
    { seed: 7, numRuns: 50 },
  );
});

test.each([
  ['nothing of its own', rules(250), 'pass'],
  ['much of its own', rules(250) + rules(60, 900), 'fail'],
])("after its parent's squash and a later edit to main, a branch with %s gets %s", async (_name, text, verdict) => {
  const scenario = { tip: guide(rules(250) + rules(120, 500)), head: guide(text) };
  expect((await check(scenario)).verdict).toBe(verdict);
});
