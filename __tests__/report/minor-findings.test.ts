// What is true, but no news to the pull request's author, is listed with old debt.
import pc from 'picocolors';
import { expect, test } from 'vitest';
import { renderText } from '../../src/report/render/text.js';
import { fires, showsOldDebt } from '../helpers/cases.js';
import { check, reportOf } from '../helpers/memory.js';
import { guide, prose, rules } from '../helpers/samples.js';

const skill = (text: string) => ({ '.claude/skills/dock/SKILL.md': `---\ndescription: Docking\n---\n${text}\n` });
const lock = (name: string) => ({ 'skills-lock.json': JSON.stringify({ skills: { [name]: {} } }) });
const DEAD_LINK = 'See [the ropes](ropes.md).';
const PAGE = { 'docs/fares.md': 'Fares are in `src/fares.js`.\n' };
const IMPORT = guide('@docs/fares.md');

showsOldDebt('stale-path', {
  'a dead link in an installed skill': { head: { ...skill(DEAD_LINK), ...lock('dock') } },
  'an old page that is now imported': { base: PAGE, head: IMPORT },
  'an old page that is renamed to be imported': {
    base: { 'docs/fares.txt': PAGE['docs/fares.md'] },
    head: { ...IMPORT, ...PAGE, 'docs/fares.txt': null },
  },
});
fires('stale-path', {
  "a dead link in the project's own skill": { head: { ...skill(DEAD_LINK), ...lock('moor') } },
  'a new page that is imported': { head: { ...PAGE, ...IMPORT } },
  'a new line in a page that is now imported': { base: { 'docs/fares.md': 'Fares.\n' }, head: { ...PAGE, ...IMPORT } },
  'a file that is removed, and that an installed skill names': {
    base: { ...skill('Edit `src/timetable.js`.'), ...lock('dock') },
    head: { 'src/timetable.js': null },
  },
});
showsOldDebt('skill-size', { 'a long installed skill': { head: { ...skill(prose(30_000)), ...lock('dock') } } });
showsOldDebt('stale-command', {
  'an old page that is now imported': { base: { 'docs/fares.md': 'Run `npm run fares`.\n' }, head: IMPORT },
});

fires('shadowed-instructions', {
  'an installed skill in the wrong place': {
    head: { '.claude/skills/dock/skill.md': '---\ndescription: Docking\n---\nTie up.\n', ...lock('dock') },
  },
});

fires('conflicting-instructions', {
  'an old page that is now imported, and goes against the guide': {
    base: { ...guide('Use Jest for tests.'), 'docs/fares.md': 'Use Vitest for tests.\n' },
    head: guide('Use Jest for tests.\n\n@docs/fares.md'),
  },
});

const log = (days: number) =>
  guide(Array.from({ length: days }, (_, n) => `- 2026-03-${10 + n}: painted pier ${n}.`).join('\n'));
/** A file of each check, with a problem of this size. */
const GROWING = {
  diary: (size: number) => log(size - 85),
  'state-file': (size: number) => ({ ...guide('Read STATE.md first.'), 'STATE.md': rules(size * 3) }),
  'memory-index': (size: number) => ({ '.claude/agent-memory/pilot/MEMORY.md': rules(200 + size) }),
};

for (const [id, ofSize] of Object.entries(GROWING)) {
  test(`${id} is minor if its problem grows by little`, async () => {
    const { findings } = await reportOf({ base: ofSize(100), head: ofSize(101) });
    expect(findings).toMatchObject([{ check: id, introduced: false, isMinor: true }]);
  });
  fires(id, { 'a problem that grows by much': { base: ofSize(95), head: ofSize(105) } });
}

test('--all reports a minor finding in full', async () => {
  const { found } = await check({ head: { ...skill(DEAD_LINK), ...lock('dock') }, options: { all: true } });
  expect(found).toEqual(['stale-path']);
});

test('a minor finding is not said to be older than the pull request', async () => {
  const text = renderText(await reportOf({ head: { ...skill(DEAD_LINK), ...lock('dock') } }), pc.createColors(false));
  expect(text).toContain('1 older or minor finding (--all');
});
