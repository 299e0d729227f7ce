import { expect } from 'vitest';
import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { prose } from '../../helpers/samples.js';

const skill = (characters: number) => ({
  '.claude/skills/dock/SKILL.md': `---\ndescription: Docking\n---\n${prose(characters)}`,
});

fires('skill-size', {
  'a long skill': {
    head: skill(30_000),
    finds: {
      id: 'skill-size-6d04',
      severity: 'warning',
      message: expect.stringMatching(
        /^This skill has ≈[56],\d{3} tokens\. After compaction Claude Code keeps only the first 5,000,/,
      ),
      fix: saying('beside `SKILL.md`'),
    },
  },
  'one that grows': { base: skill(30_000), head: skill(33_000) },
  'a skill whose first line alone is too long': {
    head: {
      '.claude/skills/dock/SKILL.md': `---\ndescription: Docking\n---\n${prose(30_000).replaceAll('\n', '')}\nEnd.\n`,
    },
    finds: { line: 4 },
  },
});
staysQuiet('skill-size', {
  'a short skill': { head: skill(10_000) },
  'a long file beside one': { head: { ...skill(100), '.claude/skills/dock/more.md': prose(30_000) } },
  'a long slash command': { head: { '.claude/commands/dock.md': prose(30_000) } },
  'a long skill that only Codex loads': {
    base: { 'AGENTS.md': { link: 'CLAUDE.md' } },
    head: { '.agents/skills/dock/SKILL.md': `---\nname: dock\ndescription: Docking\n---\n${prose(30_000)}` },
  },
});
const edited = (edit: (text: string) => string) =>
  Object.fromEntries(Object.entries(skill(30_000)).map(([path, text]) => [path, edit(text)]));
showsOldDebt('skill-size', {
  'one that shrinks': { base: skill(33_000), head: skill(30_000) },
  'one that gains a sentence': { base: skill(30_000), head: edited((text) => `${text}Tie up at both ends.\n`) },
  'one that is wrapped anew': { base: skill(30_000), head: edited((text) => text.replaceAll('. ', '.\n  ')) },
});

const WITH_STEP = (text: string) => `${text}\n${prose(1_500, 'deck')}`;

showsOldDebt('skill-size', { 'one that grows by a twentieth': { base: skill(30_000), head: edited(WITH_STEP) } });
fires('skill-size', { 'the same growth across the limit': { base: skill(23_000), head: skill(25_000) } });
