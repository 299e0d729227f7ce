import type { OpenFile } from '../snapshot/snapshot.js';
import { uniqueBy } from '../util/collections.js';
import { scopeOf } from './claude/rule-scope.js';
import { filesIn, loaded, looseGlobs, scoped, skillFiles, described, textField } from './discovery.js';
import { withoutFrontMatter } from './sent-text.js';
import type { Agent, LoadedFile } from './types.js';

const OWN_ENTRY = '.github/copilot-instructions.md';
const RULES = '.github/instructions';
const SHARED_ENTRIES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];

/** Copilot as VS Code runs it. Its other surfaces read subsets of these files. */
export const copilot: Agent = {
  id: 'copilot',
  name: 'Copilot',
  observed: null,
  signs: (tree) => [OWN_ENTRY, RULES].filter((path) => tree.has(path)),
  folders: () => ['.'],
  async load({ snapshot, includeLater }) {
    const [entries, rules, claudeRules, skills] = await Promise.all([
      snapshot.openAll([OWN_ENTRY, ...SHARED_ENTRIES]),
      filesIn(snapshot, RULES, '.instructions.md'),
      filesIn(snapshot, '.claude/rules', '.md'),
      skillFiles(snapshot, includeLater ? ['.github/skills'] : []),
    ]);
    const files = [
      ...entries.map((file) => loaded(file, 'entry', 'start', 'entry file')),
      ...rules.map(ownRule),
      ...claudeRules.map(claudeRule),
      ...skills.map((file) => described(file, 'skill', textField(file.document, 'description') ?? '')),
    ];
    return { files: uniqueBy(files, (file) => file.path) };
  },
};

function ownRule(file: OpenFile): LoadedFile {
  const sent = withoutFrontMatter(file.document);
  const globs = looseGlobs(file.document, 'applyTo');
  if (globs.length === 0) return loaded(file, 'rule', 'on-demand', 'no applyTo, so only when attached', sent);
  if (globs.includes('**') || globs.includes('**/*'))
    return loaded(file, 'rule', 'start', 'applies to every file', sent);
  return scoped(file, globs, sent);
}

function claudeRule(file: OpenFile): LoadedFile {
  const sent = withoutFrontMatter(file.document);
  const scope = scopeOf(file.document);
  return scope
    ? { ...scoped(file, scope.globs, sent), scope }
    : loaded(file, 'rule', 'start', 'rule without paths', sent);
}
