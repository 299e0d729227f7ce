import { expect, test } from 'vitest';
import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { check } from '../../helpers/memory.js';
import { BOOKINGS, config, GUIDE, MARKED, scopedRule } from '../../helpers/samples.js';

const UTF16 = { 'CLAUDE.md': Buffer.from(`\uFEFF${GUIDE}`, 'utf16le') };
const LARGE_BLOCK = `Why: so.\n\n\`\`\`\n${`${'0'.repeat(1023)}\n`.repeat(1100)}\`\`\`\n`;
const marking = (decisions: number) => ({
  base: config('checks: { unrecorded-decision: off }'),
  body: Array.from({ length: decisions }, (_, n) => `Decision: route${n} sails daily.`).join('\n\n'),
});

const manyFiles = (folder: string, count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `${folder}/${1000 + n}-a.md`,
      `# ${n}\n\n${LARGE_BLOCK.slice(0, 200_000)}`,
    ]),
  );
const linking = (count: number) => `${GUIDE}\n${'[The guide](CLAUDE.md), [top](#top)\n\n'.repeat(count / 2)}`;

test.each(['docs/adr', '.claude/rules'])(
  'new files in %s are read up to a limit, and the rest are named',
  async (folder) => {
    const { fresh } = await check({ head: manyFiles(folder, 12) });
    expect(fresh.filter(({ check: id }: any) => id === 'unreadable')).toMatchObject([
      { path: `${folder}/1010-a.md`, message: saying('the other new ones') },
      { path: `${folder}/1011-a.md` },
    ]);
  },
);

test('files that the base has are read up to a limit too, and a new record is read all the same', async () => {
  const head = { 'docs/adr/2000-bookings.md': BOOKINGS };
  const { found, verdict } = await check({ base: manyFiles('docs/adr', 170), head, body: MARKED });
  expect([found.filter((id: string) => id.endsWith('unreadable')), verdict]).toEqual([
    Array(3).fill('old unreadable'),
    'pass',
  ]);
});

test('a file with too many paths is not checked, and the smaller ones are', async () => {
  const head = { '.claude/rules/all.md': linking(10_002), 'CLAUDE.md': `${GUIDE}\nSee [the fares](docs/fares.md).\n` };
  const { fresh } = await check({ head });
  expect(fresh).toContainEqual(expect.objectContaining({ check: 'stale-path', path: 'CLAUDE.md' }));
  expect(fresh).toContainEqual(
    expect.objectContaining({ check: 'unreadable', path: '.claude/rules/all.md', message: saying('10,000 paths') }),
  );
});

test.each([
  ['records that were there before', { base: manyFiles('docs/adr', 12) }],
  [
    'records that only move',
    {
      base: manyFiles('docs/adr', 12),
      head: {
        ...Object.fromEntries(Object.keys(manyFiles('docs/adr', 12)).map((path) => [path, null])),
        ...manyFiles('adr', 12),
      },
    },
  ],
  ['new pages beside a new record', { head: { ...manyFiles('a-site', 12), ...manyFiles('docs/adr', 1) } }],
  ['many paths', { head: { '.claude/rules/all.md': linking(9_000) } }],
])('%s are within the limits', async (_name, scenario) => {
  expect((await check(scenario)).found.join()).not.toContain('unreadable');
});

fires('unreadable', {
  'large records that pass the limit together': {
    base: { 'docs/adr/0001-a.md': `# A\n\n${LARGE_BLOCK}` },
    head: { 'docs/adr/0002-b.md': `# B\n\n${LARGE_BLOCK}` },
    finds: { message: saying('with the other large ones') },
  },
  'UTF-16': {
    head: UTF16,
    finds: {
      id: 'unreadable-404a',
      severity: 'warning',
      path: 'CLAUDE.md',
      message: saying('UTF-16'),
      fix: 'Save it as UTF-8.',
    },
  },
  'a Windows code page': {
    head: { 'CLAUDE.md': Buffer.from(`${GUIDE}Café.\n`, 'latin1') },
    finds: { message: saying('not valid UTF-8') },
  },
  'a file past the limit': {
    head: { 'DECISIONS.md': 'x'.repeat(6_000_000) },
    finds: { message: saying('over 5 MiB'), fix: saying('`exclude`') },
  },
  'settings with a comment': {
    head: { '.claude/settings.json': '{ // none\n}' },
    finds: { id: 'unreadable-e8df', message: saying('Claude Code cannot parse'), fix: saying('strict JSON') },
  },
  'a broken package.json': {
    head: { 'package.json': '{' },
    finds: { id: 'unreadable-3d01', path: 'package.json', message: saying('not valid JSON') },
  },
  'a brace bomb': {
    head: { '.claude/rules/a.md': scopedRule('{a,b}'.repeat(30)) },
    finds: { id: 'unreadable-04b1', line: 3, message: saying('more than 1,000 patterns') },
  },
  'YAML anchors': {
    head: { '.claude/skills/a/SKILL.md': '---\na: &x\n  - 1\nb:\n  - *x\n---\nText.\n' },
    finds: { id: 'unreadable-a7d8', line: 1, message: saying('front matter cannot be read') },
  },
  'imports that multiply': {
    head: { 'GEMINI.md': '@a.md\n'.repeat(100), 'a.md': '@b.md\n'.repeat(100), 'b.md': 'End.\n' },
    finds: { id: 'unreadable-07e7', message: saying('more than 5,000 files') },
    also: ['startup-size'],
  },
  '201 marked decisions': {
    ...marking(201),
    finds: { id: 'unreadable-b54a', message: saying('more than 200 decisions') },
  },
  "another agent's broken settings": {
    head: { '.gemini/settings.json': '{', 'GEMINI.md': GUIDE },
    finds: { fix: 'Correct its syntax.' },
  },
  'YAML anchors in a rule': { head: { '.claude/rules/a.md': '---\na: &x\n  - 1\nb:\n  - *x\n---\nText.\n' } },
});
staysQuiet('unreadable', {
  'a byte-order mark and CRLF': { head: { 'CLAUDE.md': `\uFEFF${GUIDE.replaceAll('\n', '\r\n')}` } },
  'loose front matter': { head: { '.claude/skills/a/SKILL.md': '---\ndescription: Use when: docking\n---\nText.\n' } },
  "comments in Gemini's settings": { head: { '.gemini/settings.json': '{ // none\n}', 'GEMINI.md': GUIDE } },
  'one record that is larger than several may be together': {
    base: { 'docs/adr/0001-a.md': `# A\n\n${LARGE_BLOCK.repeat(2)}` },
  },
  'an 800 KB log': {
    head: { 'DECISIONS.md': '[2026-01-02] Ramps are steel, because wood rots.\n'.repeat(16_500) },
    body: MARKED,
    also: ['unrecorded-decision'],
  },
  '200 marked decisions': marking(200),
  'YAML anchors in an entry file': { head: { 'CLAUDE.md': `---\na: &x\n  - 1\nb:\n  - *x\n---\n${GUIDE}` } },
});

test('an unread file gets no tick', async () => {
  const { checklist } = await check({ head: UTF16 });
  expect(
    checklist
      .filter((item: any) => ['instructions', 'budget', 'references'].includes(item.id))
      .map((item: any) => item.state),
  ).toEqual(Array(3).fill('not-checked'));
});

const GARBLED = Buffer.from('Café.\n', 'latin1');

test.each([
  ['src/CLAUDE.md', 'instructions'],
  ['DECISIONS.md', 'decisions'],
  ['STATE.md', 'handoff'],
  ['.claude/MEMORY.md', 'budget'],
  ['package.json', 'commands'],
])('an unreadable %s leaves its own item not checked', async (path, item) => {
  const { checklist } = await check({ head: { [path]: GARBLED } });
  expect(checklist.filter(({ state }: any) => state === 'not-checked').map(({ id }: any) => id)).toEqual([item]);
});
