import { expect, test } from 'vitest';
import { applyEdits } from '../../../src/core/text/edits.js';
import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { check, reportOf } from '../../helpers/memory.js';
import { config, FARES, GUIDE, guide, rules, scopedRule } from '../../helpers/samples.js';
import { baseFiles, type Files } from '../../helpers/scenario.js';

const ID = 'unreachable-records';
const RECORD = { 'docs/adr/0001-fares.md': FARES };
const IN_PACKAGE = { 'kiosk/docs/adr/0001-fares.md': FARES };
const POINTER = 'Before you change a design, read the decisions on it in `docs/adr/`.';
const skill = (description: string) => ({
  '.claude/skills/log/SKILL.md': `---\nname: log\ndescription: ${description}\n---\nLook in \`docs/adr/\`.\n`,
});

fires(ID, {
  'a first record': { head: RECORD, finds: { message: saying('`docs/adr`'), fix: saying('`CLAUDE.md`') } },
  'a first log': { head: { 'DECISIONS.md': '2026-01-12: Fares are whole cents, because floats drift.\n' } },
  'a pointer that is removed': { base: { ...RECORD, ...guide(POINTER) }, head: { 'CLAUDE.md': GUIDE } },
  'a pointer in a comment': { head: { ...RECORD, ...guide('<!-- docs/adr/ -->') } },
  'a pointer that loads only for some files': {
    head: { ...RECORD, '.claude/rules/a.md': scopedRule('src/**', POINTER) },
  },
  "a pointer in another package's instructions": { head: { ...RECORD, 'src/CLAUDE.md': POINTER } },
  'a pointer in a skill about something else': { head: { ...RECORD, ...skill('Use when a sailing is late.') } },
  'a pointer two pages away': {
    head: { ...RECORD, ...guide('See [a](a.md).'), 'a.md': 'See [b](b.md).\n', 'b.md': POINTER },
  },
  "a package's records, where only the root's are named": {
    base: { ...RECORD, ...guide(POINTER) },
    head: IN_PACKAGE,
  },
});

staysQuiet(ID, {
  'a pointer': { head: { ...RECORD, ...guide(POINTER) } },
  'a link to one record': { head: { ...RECORD, ...guide('Fares are [cents](docs/adr/0001-fares.md).') } },
  'a drawn tree': { head: { ...RECORD, ...guide('```text\ndocs/\n└── adr/   why things are so\n```') } },
  'the folder above, said to hold them': { head: { ...RECORD, ...guide('`docs/` has the manual and the ADRs.') } },
  'an import that names them': { head: { ...RECORD, ...guide('@docs/map.md'), 'docs/map.md': POINTER } },
  'a linked page': { head: { ...RECORD, ...guide('See `docs/map.md`.'), 'docs/map.md': 'See [why](./adr).\n' } },
  "a named folder's README": { head: { ...RECORD, ...guide('See `docs/`.'), 'docs/README.md': '[Why](adr/)\n' } },
  'a skill about them': { head: { ...RECORD, ...skill('Use to read or write an ADR.') } },
  "a package's own pointer": { head: { ...IN_PACKAGE, 'kiosk/CLAUDE.md': POINTER } },
  'a wildcard for all packages': { head: { ...IN_PACKAGE, ...guide('Reasons are in `*/docs/adr/`.') } },
  'a log in the instructions': { head: guide('## Decisions\n\n- 2026-01-12: Fares are cents, because floats drift.') },
  RFCs: { base: { 'rfcs/0001-fares.md': FARES } },
  'the notes of one plan': { base: { 'plans/refit/decisions.md': '2026-01-12: Ramps come first.\n' } },
  'a manual about decisions': { base: { 'docs/decisions.md': '# Decisions\n\n## Who may\n\nThe captain.\n' } },
  'only retired records': { base: { 'docs/adr/0001-fares.md': FARES.replace('Accepted', 'Rejected') } },
  "a subagent's memory": { head: { '.claude/agent-memory/purser/decisions/0001-fares.md': FARES } },
  "a demo's records": { head: { 'demo/kiosk/docs/adr/0001-fares.md': FARES } },
});

showsOldDebt(ID, {
  'a further record': { base: RECORD, head: { 'docs/adr/0002-gates.md': FARES.replace('1. ', '2. ') } },
  'records that move': { base: RECORD, head: { 'docs/adr/0001-fares.md': null, 'adr/0001-fares.md': FARES } },
});

async function mended(base: Files, head: Files = RECORD) {
  const edits = (await reportOf({ base, head })).findings.find((finding) => finding.check === ID)?.edits ?? [];
  const files = applyEdits(edits, (path) => baseFiles({ base })[path] as string);
  return Object.fromEntries(files.map(({ path, after }) => [path, after]));
}

test.each<[string, Files, Files, Files?]>([
  ['at the end', {}, guide(`- ${POINTER}`)],
  ['after a closed fence', guide('```\nx\n```'), guide(`\`\`\`\nx\n\`\`\`\n\n- ${POINTER}`)],
  ['above a list of bans', guide('## Never\n\n- Shout.'), guide(`${POINTER}\n\n## Never\n\n- Shout.`)],
  [
    "in the package's instructions",
    { 'kiosk/CLAUDE.md': '- Be brief.' },
    { 'kiosk/CLAUDE.md': `- Be brief.\n- ${POINTER}\n` },
    IN_PACKAGE,
  ],
])('its edit adds the line %s, and leaves no finding', async (_name, base, expected, head = RECORD) => {
  expect(await mended(base, head)).toEqual(expected);
  expect((await check({ base, head: { ...head, ...expected } })).fresh).toEqual([]);
});

test('its edit goes to the source of a generated file', async () => {
  expect(await mended({ '.ruler/guide.md': GUIDE })).toEqual({ '.ruler/guide.md': `${GUIDE}\n- ${POINTER}\n` });
});

test.each<[string, Files]>([
  ['nearly full', guide(rules(190))],
  ['at its budget', guide(rules(196))],
  ['over its budget', guide(rules(330))],
])('its edit makes a rule if the file is %s, and leaves no finding', async (_name, base) => {
  const written = await mended(base);
  expect(written).toEqual({ '.claude/rules/decisions.md': `${POINTER}\n` });
  expect((await check({ base, head: { ...RECORD, ...written } })).fresh).toEqual([]);
});

test.each<[string, Files]>([
  ['full, and Codex would miss a rule', { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': GUIDE + rules(197) }],
  ['full, and git would ignore a rule', { ...guide(rules(196)), '.gitignore': '.claude/\n' }],
  ['all that may load at start', { ...guide(rules(100)), ...config('size: { max-startup-tokens: 1000 }') }],
  ['generated from an unknown source', { 'CLAUDE.md': `<!-- Do not edit. -->\n${GUIDE}` }],
])('it has no edit if the file is %s', async (_name, base) => {
  expect(await mended(base)).toEqual({});
});

showsOldDebt(ID, {
  'first instructions, in a project that had records': {
    base: { ...RECORD, 'CLAUDE.md': null },
    head: { 'CLAUDE.md': GUIDE },
  },
  'a page of decisions beside records that are reached': {
    base: { ...RECORD, ...guide(POINTER) },
    head: { 'site/decisions.md': '2026-01-12: Fares are whole cents, because floats drift.\n' },
  },
});
fires(ID, {
  'first instructions and a first record': { base: { 'CLAUDE.md': null }, head: { ...RECORD, 'CLAUDE.md': GUIDE } },
});
