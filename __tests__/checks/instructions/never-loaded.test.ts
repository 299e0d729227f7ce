import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { config, guide, GUIDE } from '../../helpers/samples.js';
import { withFrontMatter } from '../../helpers/session.js';

const TEXT = 'Round fares down.\n';
const SKILL = withFrontMatter('name: dock\ndescription: Docking', TEXT);
const CODEX = { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': GUIDE };

/** One case for each wrong path, which must be told to move to the right one. */
const renames = (text: string, pairs: Record<string, string>, base = {}) =>
  Object.fromEntries(
    Object.entries(pairs).map(([path, right]) => [
      path,
      { base, head: { [path]: text }, finds: { path, fix: `Rename it to \`${right}\`.` } },
    ]),
  );
const adding = (text: string, ...paths: string[]) =>
  Object.fromEntries(paths.map((path) => [path, { head: { [path]: text } }]));

fires('shadowed-instructions', {
  ...renames(TEXT, {
    'agents.md': 'AGENTS.md',
    'AGENT.md': 'AGENTS.md',
    'GEMINI.md.txt': 'GEMINI.md',
    'src/Claude.md': 'src/CLAUDE.md',
    '.claude/claude.md': '.claude/CLAUDE.md',
    '.codex/AGENTS.md': 'AGENTS.md',
    '.gemini/GEMINI.md': 'GEMINI.md',
    'copilot-instructions.md': '.github/copilot-instructions.md',
    '.github/copilot_instructions.md': '.github/copilot-instructions.md',
    '.claude/skills/moor.md': '.claude/skills/moor/SKILL.md',
    '.cursorrules.md': '.cursorrules',
  }),
  ...renames(SKILL, {
    '.claude/skills/dock.md': '.claude/skills/dock/SKILL.md',
    '.claude/skills/dock/skill.md': '.claude/skills/dock/SKILL.md',
    '.claude/skills/dock/docking.md': '.claude/skills/dock/SKILL.md',
    '.claude/skills/harbour/dock/SKILL.md': '.claude/skills/dock/SKILL.md',
    '.claude/skill/dock/SKILL.md': '.claude/skills/dock/SKILL.md',
  }),
  ...renames(SKILL, { '.agents/skills/dock/SKILLS.md': '.agents/skills/dock/SKILL.md' }, CODEX),
  "Claude Code's files under names that only Copilot takes": {
    base: { '.github/copilot-instructions.md': TEXT },
    head: { 'src/claude.md': 'Price by the hour.\n' },
    finds: { path: 'src/claude.md', message: saying('Claude Code never loads') },
  },
  "a group of Claude Code's skills, which only Cursor finds": {
    base: { '.cursorrules': TEXT },
    head: { '.claude/skills/harbour/dock/SKILL.md': SKILL },
    finds: { message: saying('Claude Code never loads') },
  },
  'a Codex skill with no description': {
    base: CODEX,
    head: { '.codex/skills/dock/SKILL.md': withFrontMatter('name: dock') },
    finds: {
      severity: 'warning',
      message: saying('Codex never loads this file: it skips a skill that has no `description`'),
    },
  },
  "a second entry file in the agent's folder": {
    head: { '.claude/rules.md': TEXT },
    finds: { path: '.claude/rules.md', fix: saying('Move its text to `CLAUDE.md`') },
  },
  'a flat skill, though its folder is named': {
    head: { ...guide('Skills are in `.claude/skills/`.'), '.claude/skills/dock.md': SKILL },
  },
});
staysQuiet('shadowed-instructions', {
  ...adding(
    TEXT,
    'docs/agents.md',
    'src/agent.md',
    'src/prompts/claude.md',
    'templates/app/claude.md',
    'fixtures/claude.md',
    'claude.md',
  ),
  ...adding(TEXT, '.claude/skills/README.md', '.claude/skills/shared/terms.md', '.claude/skills/dock/SKILL.md'),
  ...adding(
    SKILL,
    '.claude/skills/_draft.md',
    '.claude/skills/skill-template.md',
    '.github/skills/dock.md',
    'examples/a/.claude/skills/dock.md',
  ),
  'a page among others': { head: { 'src/models/claude.md': TEXT, 'src/models/llama.md': TEXT } },
  'a group of skills that the settings add': {
    head: {
      '.github/copilot-instructions.md': TEXT,
      '.github/skills/harbour/dock/SKILL.md': SKILL,
      '.vscode/settings.json': '{ "chat.agentSkillsLocations": { ".github/skills/harbour": true } }',
    },
  },
  'plain notes in a folder that other tools share': { base: CODEX, head: { '.agents/skills/ropes.md': TEXT } },
  "a copy of the entry file in the agent's folder": { base: CODEX, head: { '.codex/AGENTS.md': GUIDE } },
  'a pointer to the entry file': { base: CODEX, head: { '.codex/AGENTS.md': 'Read `../AGENTS.md`.\n' } },
  'an empty file': { head: { 'agents.md': '\n' } },
  'a file that the guide names': {
    head: { ...guide('To dock, read .claude/skills/dock.md.'), '.claude/skills/dock.md': SKILL },
  },
  'a file that is imported': { head: { ...guide('@agents.md'), 'agents.md': TEXT } },
  'a file that a link loads': { head: { 'AGENT.md': TEXT, 'GEMINI.md': { link: 'AGENT.md' } } },
  'a second name for a file that loads': { head: { 'AGENT.md': { link: 'CLAUDE.md' } } },
  "a skill's own pages": {
    head: {
      '.claude/skills/dock/SKILL.md': SKILL,
      '.claude/skills/dock/more/SKILL.md': SKILL,
      '.claude/skills/dock/ropes.md': SKILL,
    },
  },
  'notes beside working skills': { head: { '.claude/skills/dock/SKILL.md': SKILL, '.claude/skills/terms.md': TEXT } },
  'a Codex skill in a deeper folder': { base: CODEX, head: { '.agents/skills/harbour/dock/SKILL.md': SKILL } },
  'an agent that the configuration leaves out': { base: config('agents: [claude]'), head: { 'gemini.md': TEXT } },
  'an excluded file': { base: config('exclude: [.claude/skills]'), head: { '.claude/skills/dock.md': SKILL } },
});
showsOldDebt('shadowed-instructions', {
  'a flat skill that gets another wrong name': {
    base: { '.claude/skills/dock.md': SKILL },
    head: { '.claude/skills/dock.md': null, '.claude/skills/moor.md': SKILL },
  },
});

fires('rule-scope', {
  ...renames(TEXT, {
    '.claude/rules/fares.mdc': '.claude/rules/fares.md',
    '.claude/rules/fares.MD': '.claude/rules/fares.md',
    '.claude/rule/fares.md': '.claude/rules/fares.md',
    '.github/instructions/fares-instructions.md': '.github/instructions/fares.instructions.md',
    '.github/fares.instructions.md': '.github/instructions/fares.instructions.md',
  }),
  ...renames(TEXT, { '.windsurf/rules/fares.mdc': '.windsurf/rules/fares.md' }, { ...CODEX }),
  "a Copilot rule with Cursor's key": {
    head: { '.github/instructions/a.instructions.md': withFrontMatter('globs: src/**') },
    finds: { line: 2, message: saying('in every session'), fix: 'Name the key `applyTo`.' },
  },
  "a Cursor rule with Claude Code's key": {
    head: { '.cursor/rules/a.mdc': withFrontMatter('paths: src/**') },
    finds: { fix: 'Name the key `globs`.' },
  },
});
staysQuiet('rule-scope', {
  ...adding(
    TEXT,
    '.cursor/rules/README.md',
    '.cursor/rules/fares/RULE.md',
    '.cursor/rules/manual.mdc',
    '.claude/rules/fares.md.disabled',
    '.cursor/rules/templates/rule.md',
  ),
  'a twin with the right name': { head: { '.cursor/rules/a.md': TEXT, '.cursor/rules/a.mdc': TEXT } },
  'a page that a rule links to': {
    head: { '.cursor/rules/terms.md': TEXT, '.cursor/rules/a.mdc': 'Use [these](terms.md).\n' },
  },
  'a folder that the guide says to read': {
    head: { ...guide('Read `.cursor/rules/` first.'), '.cursor/rules/a.md': TEXT },
  },
  'a folder that Claude Code loads through a link': {
    head: { '.claude/rules': { link: '../.cursor/rules' }, '.cursor/rules/a.md': TEXT },
  },
  "a file that the editor's settings name": {
    head: {
      '.github/instructions/commits.md': TEXT,
      '.vscode/settings.json': '{ "a": [{ "file": ".github/instructions/commits.md" }] }',
    },
  },
  'keys for two agents': { head: { '.cursor/rules/a.mdc': withFrontMatter('paths: src/**\nglobs: src/**') } },
  'a Copilot rule that its description offers': {
    head: { '.github/instructions/a.instructions.md': withFrontMatter('description: Fares\nglobs: src/**') },
  },
});

fires('rule-scope', {
  'a Cursor rule that lacks front matter too': {
    head: { '.cursor/rules/gates.md': TEXT },
    finds: { fix: saying('`.cursor/rules/gates.mdc`, and give it front matter with `alwaysApply: true`') },
  },
  ...renames(withFrontMatter('alwaysApply: true', TEXT), {
    '.cursor/rules/web/fares.md': '.cursor/rules/web/fares.mdc',
    '.cursor/fares.mdc': '.cursor/rules/fares.mdc',
  }),
});
