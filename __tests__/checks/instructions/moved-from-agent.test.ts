import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { GUIDE, scopedRule } from '../../helpers/samples.js';
import { withFrontMatter } from '../../helpers/session.js';

const FARES = 'Fares are whole cents. Children under six sail free of charge.\n';
const base = { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': `${GUIDE}\n${FARES}` };
const RULE = { '.claude/rules/fares.md': scopedRule('src/**', FARES) };
const SKILL = { '.claude/skills/fares/SKILL.md': withFrontMatter('description: Fares', FARES) };
const moving = (files: object, leftBehind = '') => ({
  base,
  head: { 'AGENTS.md': `${GUIDE}\n${leftBehind}`, ...files },
});

fires('shadowed-instructions', {
  'a move to a scoped rule': {
    ...moving(RULE),
    finds: {
      path: '.claude/rules/fares.md',
      line: 5,
      message: saying('1 line here from `AGENTS.md`, and so takes that text from Codex'),
    },
  },
  'a move that also re-wraps': moving({
    '.claude/rules/fares.md': scopedRule('src/**', FARES.replaceAll(' ', '\r\n')),
  }),
  'a move to a skill': moving(SKILL),
  'a move below the import in CLAUDE.md': moving({ 'CLAUDE.md': `@AGENTS.md\n\n${FARES}` }),
  'a move to an unscoped rule, once': {
    ...moving({ '.claude/rules/fares.md': FARES }),
    finds: { message: saying('Only Claude Code') },
  },
  'a move to a Cursor rule': {
    ...moving({ '.cursor/rules/fares.mdc': withFrontMatter('globs: src/**', FARES) }),
    finds: { message: saying('from Claude Code and Codex, which never load') },
  },
  'a rename, where Codex has settings': {
    base: { ...base, '.codex/config.toml': '' },
    head: { 'AGENTS.md': null, 'CLAUDE.md': base['AGENTS.md'] },
  },
});
staysQuiet('shadowed-instructions', {
  'a move that leaves a pointer': moving(RULE, 'For fares, read [the rule](.claude/rules/fares.md).\n'),
  'a pointer to the folder': moving(RULE, 'More is in `.claude/rules/*.md`.\n'),
  'a skill that is named': moving(SKILL, 'For prices, use the `fares` skill.\n'),
  'a copy': { base, head: RULE },
  'a move to a file that each agent has': moving({ 'src/AGENTS.md': FARES, 'src/CLAUDE.md': '@AGENTS.md\n' }),
  'text about one agent': {
    base: { ...base, 'AGENTS.md': `${GUIDE}\nIn Claude Code, plan before every large edit.\n` },
    head: { 'AGENTS.md': GUIDE, 'CLAUDE.md': '@AGENTS.md\n\nIn Claude Code, plan before every large edit.\n' },
  },
  'a move from CLAUDE.md, which Cursor reads too': {
    base: { 'CLAUDE.md': base['AGENTS.md'], '.cursorrules': 'Be brief.\n' },
    head: { 'CLAUDE.md': GUIDE, ...RULE },
  },
  'a team with one agent': { base: { 'CLAUDE.md': base['AGENTS.md'] }, head: { 'CLAUDE.md': GUIDE, ...RULE } },
  'a rename, where nothing else shows Codex': { base, head: { 'AGENTS.md': null, 'CLAUDE.md': base['AGENTS.md'] } },
});

const SHORT_LINES = '```js\nreturn [\n  fare.total,\n  fare.tax,\n  fare.note,\n];\n```\n';
staysQuiet('shadowed-instructions', {
  'short lines that a new skill has by chance': {
    base: { ...base, 'AGENTS.md': `${GUIDE}\n${SHORT_LINES}` },
    head: { 'AGENTS.md': GUIDE, '.claude/skills/fares/SKILL.md': withFrontMatter('description: Fares', SHORT_LINES) },
  },
});

const SAMPLE = '```js\nconst fare = roundDownToWholeCents(price);\n```\n';

staysQuiet('shadowed-instructions', {
  'a move of a sample of code': {
    base: { ...base, 'AGENTS.md': `${GUIDE}\n${SAMPLE}` },
    head: { 'AGENTS.md': GUIDE, '.claude/rules/fares.md': scopedRule('src/**', SAMPLE) },
  },
});
