import { expect, test } from '@jest/globals';
import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { check } from '../../helpers/memory.js';
import { config, GUIDE, guide, prose, rules, scopedRule } from '../../helpers/samples.js';

const LONG = guide(rules(400));

fires('file-size', {
  'crossing the line budget': {
    head: guide(`## Routes\n${rules(210)}`),
    finds: { severity: 'error', details: [saying('`Routes`'), saying('Heaviest')] },
  },
  'crossing the character budget': {
    head: guide(prose(41_000)),
    finds: { severity: 'error', message: saying('characters') },
  },
  'growth past the allowance': { base: LONG, head: guide(rules(430)), finds: { severity: 'error' } },
  'growth within it': { base: LONG, head: guide(rules(403)), finds: { severity: 'warning' } },
  'passing 90%': { head: guide(rules(180)), finds: { severity: 'notice' } },
  'a nested file': { head: { 'src/CLAUDE.md': rules(201) }, finds: { path: 'src/CLAUDE.md' } },
  'a scoped rule': { head: { '.claude/rules/a.md': scopedRule('src/**', rules(201)) } },
  'an override': {
    base: config('size:\n  overrides:\n    - files: ["src/**"]\n      max-lines: 10'),
    head: { 'src/CLAUDE.md': rules(11) },
  },
  'a file of an agent that is only documented': {
    head: { '.cursor/rules/a.mdc': rules(300) },
    finds: { severity: 'warning' },
  },
  'a section about one folder': {
    base: { 'src/api/a.js': '', 'src/api/b.js': '' },
    head: guide(
      `## API\nStart at \`src/api/a.js\` and \`src/api/b.js\`.\n${rules(20)}\n## Other\n${'- x\n'.repeat(190)}`,
    ),
    finds: { paste: { path: '.claude/rules/api.md', text: saying('"src/api/**"') } },
  },
  "a section about all of a package's source": {
    base: { 'web/src/a.js': '', 'web/src/b.js': '' },
    head: { 'web/CLAUDE.md': `## Code\nSee \`src/a.js\` and \`src/b.js\`.\n${rules(210)}` },
    finds: { fix: saying('Cut what') },
  },
  'a dated log': {
    head: guide(`## Log\n${'- 2026-02-03 repainted the deck\n'.repeat(210)}`),
    finds: { fix: saying('dated log') },
  },
});
staysQuiet('file-size', {
  'comments and front matter': { head: { 'CLAUDE.md': `---\na: b\n---\n${GUIDE}\n<!--\n${rules(300)}-->\n` } },
  'an import': { head: { ...guide('@docs/long.md'), 'docs/long.md': rules(300) } },
  'a skill': { head: { '.claude/skills/a/SKILL.md': rules(300) } },
  'a fixture': { head: { 'test/fixtures/CLAUDE.md': rules(300) } },
  'an excluded folder': { base: config('exclude: [samples]'), head: { 'samples/a/CLAUDE.md': rules(300) } },
  'a split that lowers the total': {
    base: guide(rules(700)),
    head: { ...guide(rules(100)), '.claude/rules/a.md': scopedRule('src/**', rules(600, 100)) },
  },
});
showsOldDebt('file-size', {
  'no change': { base: LONG },
  'a trim': { base: LONG, head: guide(rules(300)) },
  'new line ends': { base: LONG, head: { 'CLAUDE.md': LONG['CLAUDE.md'].replaceAll('\n', '\r\n') } },
  'a rename with an edit, and an import left behind': {
    base: LONG,
    head: { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': GUIDE + rules(399) },
  },
  'a moved folder': {
    base: { 'web/CLAUDE.md': rules(400) },
    head: { 'web/CLAUDE.md': null, 'site/CLAUDE.md': rules(400) },
  },
});

test('exactly 200 lines is within the budget', async () => {
  expect((await check({ head: { 'CLAUDE.md': rules(200) } })).status).toBe(0);
});
