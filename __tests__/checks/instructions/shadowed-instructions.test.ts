import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { config, GUIDE, rules } from '../../helpers/samples.js';

const SHARED = `${GUIDE}${rules(8)}`;
const agentsOnly = { 'CLAUDE.md': null, 'AGENTS.md': SHARED };
const copies = { 'CLAUDE.md': SHARED, 'AGENTS.md': SHARED };

fires('shadowed-instructions', {
  'a CLAUDE.md that only mentions AGENTS.md': {
    base: agentsOnly,
    head: { 'CLAUDE.md': 'Read AGENTS.md.\n' },
    finds: { path: 'CLAUDE.md', suggestion: '@AGENTS.md\n\nRead AGENTS.md.' },
  },
  'a rule that Codex never sees': {
    base: agentsOnly,
    head: { '.claude/rules/a.md': 'Never sail at night.\n' },
    finds: { message: saying('Only Claude Code') },
  },
  'an empty override': { base: agentsOnly, head: { 'AGENTS.override.md': '' }, finds: { path: 'AGENTS.override.md' } },
  'a rule added to the copy that Codex reads': {
    base: copies,
    head: { 'AGENTS.md': `${SHARED}- Never sail at night.\n` },
    finds: { message: saying('Claude Code never') },
  },
  'a rule added to the other copy': {
    base: copies,
    head: { 'CLAUDE.md': `${SHARED}- Never sail at night.\n` },
    finds: { message: saying('Codex never') },
  },
  'nested files under a root import': {
    base: { ...agentsOnly, 'CLAUDE.md': '@AGENTS.md\n' },
    head: { 'src/AGENTS.md': rules(2), 'web/AGENTS.md': rules(2, 5) },
    finds: { message: saying('web/AGENTS.md') },
  },
  'a configured agent with nothing to load': {
    base: config('agents: [claude, codex]'),
    args: ['--all'],
    finds: { message: saying('Codex') },
  },
});
staysQuiet('shadowed-instructions', {
  'an import with more below it': {
    base: agentsOnly,
    head: { 'CLAUDE.md': '@AGENTS.md\n\nPlan before large edits.\n' },
  },
  'a link': { base: agentsOnly, head: { 'CLAUDE.md': { link: 'AGENTS.md' } } },
  'rules that AGENTS.md points to': {
    base: agentsOnly,
    head: { 'AGENTS.md': `${SHARED}Read \`.claude/rules/\` too.\n`, '.claude/rules/a.md': 'Never sail at night.\n' },
  },
  'an exact copy': { base: agentsOnly, head: copies },
  'an empty CLAUDE.md': { base: agentsOnly, head: { 'CLAUDE.md': '<!-- later -->\n' } },
  'an AGENTS.md that points to CLAUDE.md': { head: { 'AGENTS.md': 'All guidance is in CLAUDE.md.\nRead it first.\n' } },
  'a team without Claude Code': {
    base: { ...agentsOnly, ...config('agents: [codex]') },
    head: { 'CLAUDE.md': 'Other text.\n' },
  },
});
