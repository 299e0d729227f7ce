import { expect, test } from '@jest/globals';
import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { check } from '../../helpers/memory.js';
import { GUIDE, MARKED, scopedRule } from '../../helpers/samples.js';

const UTF16 = { 'CLAUDE.md': Buffer.from(`\uFEFF${GUIDE}`, 'utf16le') };

fires('unreadable', {
  'UTF-16': { head: UTF16, finds: { message: saying('UTF-16') } },
  'a Windows code page': { head: { 'CLAUDE.md': Buffer.from(`${GUIDE}Café.\n`, 'latin1') } },
  'a file past the limit': { head: { 'DECISIONS.md': 'x'.repeat(6_000_000) } },
  'settings with a comment': { head: { '.claude/settings.json': '{ // none\n}' } },
  'a broken package.json': { head: { 'package.json': '{' } },
  'a brace bomb': { head: { '.claude/rules/a.md': scopedRule('{a,b}'.repeat(30)) } },
  'YAML anchors': { head: { '.claude/skills/a/SKILL.md': '---\na: &x\n  - 1\nb:\n  - *x\n---\nText.\n' } },
  'imports that multiply': {
    head: { 'GEMINI.md': '@a.md\n'.repeat(100), 'a.md': '@b.md\n'.repeat(100), 'b.md': 'End.\n' },
  },
});
staysQuiet('unreadable', {
  'a byte-order mark and CRLF': { head: { 'CLAUDE.md': `\uFEFF${GUIDE.replaceAll('\n', '\r\n')}` } },
  'loose front matter': { head: { '.claude/skills/a/SKILL.md': '---\ndescription: Use when: docking\n---\nText.\n' } },
  "comments in Gemini's settings": { head: { '.gemini/settings.json': '{ // none\n}', 'GEMINI.md': GUIDE } },
  'an 800 KB log': {
    head: { 'DECISIONS.md': '[2026-01-02] Ramps are steel, because wood rots.\n'.repeat(16_500) },
    body: MARKED,
  },
});

test('an unread file gets no tick', async () => {
  const { checklist } = await check({ head: UTF16 });
  expect(
    checklist
      .filter((item: any) => ['instructions', 'budget', 'references'].includes(item.id))
      .map((item: any) => item.state),
  ).toEqual(Array(3).fill('not-checked'));
});
