import { fires, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { prose } from '../../helpers/samples.js';

const skill = (characters: number) => ({
  '.claude/skills/dock/SKILL.md': `---\ndescription: Docking\n---\n${prose(characters)}`,
});

fires('skill-size', {
  'a long skill': { head: skill(30_000) },
  'one that grows': { base: skill(30_000), head: skill(33_000) },
});
staysQuiet('skill-size', {
  'a short skill': { head: skill(10_000) },
  'a long file beside one': { head: { ...skill(100), '.claude/skills/dock/more.md': prose(30_000) } },
});
showsOldDebt('skill-size', { 'one that shrinks': { base: skill(33_000), head: skill(30_000) } });
