import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { config, guide, prose, rules } from '../../helpers/samples.js';

const root = { 'CLAUDE.md': null, 'AGENTS.md': prose(20_000) };

fires('truncated', {
  "a chain past Codex's budget": {
    base: root,
    head: { 'src/AGENTS.md': `## Early\n${prose(14_000)}## Late\nNever seen.\n` },
    finds: { severity: 'error', path: 'src/AGENTS.md', line: 13, details: [saying('`Late`')] },
  },
  'a root file that pushes two folders over': {
    base: { ...root, 'a/AGENTS.md': prose(8_000), 'b/AGENTS.md': prose(8_000) },
    head: { 'AGENTS.md': prose(28_000) },
    finds: { path: 'AGENTS.md', message: saying('a/AGENTS.md') },
  },
  'bytes, not characters': {
    base: root,
    head: { 'AGENTS.md': `${'港'.repeat(1000)}\n`.repeat(12) },
    finds: { severity: 'error', line: 11 },
  },
  'a limit that a trusted project raises': {
    base: { ...root, '.codex/config.toml': 'project_doc_max_bytes = 65536\n' },
    head: { 'AGENTS.md': prose(36_000) },
    finds: { severity: 'warning' },
  },
  "a nested CLAUDE.md past Claude Code's cut": {
    head: { 'src/CLAUDE.md': prose(160_000) },
    finds: { severity: 'error' },
  },
  'a long Windsurf rule': {
    head: { '.windsurf/rules/a.md': `---\ntrigger: always_on\n---\n${prose(13_000)}` },
    finds: { severity: 'warning' },
  },
});
staysQuiet('truncated', {
  'a root CLAUDE.md, which is never cut': { head: guide(prose(160_000)) },
  siblings: { base: root, head: { 'a/AGENTS.md': prose(7_000), 'b/AGENTS.md': prose(7_000) } },
  'a team without Codex': { base: { ...root, ...config('agents: [claude]') }, head: { 'AGENTS.md': prose(36_000) } },
  'a link that brings Codex to old text': { base: guide(prose(36_000)), head: { 'AGENTS.md': { link: 'CLAUDE.md' } } },
});
showsOldDebt('truncated', {
  'new line ends': {
    base: { ...root, 'AGENTS.md': rules(1200) },
    head: { 'AGENTS.md': rules(1200).replaceAll('\n', '\r\n') },
  },
});
