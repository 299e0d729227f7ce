import { uniqueBy } from '../../core/collections.js';
import type { OpenFile } from '../../core/snapshot/snapshot.js';
import {
  describedFile,
  filesIn,
  loadedFile,
  looseGlobs,
  scopedRule,
  skillFiles,
  textField,
} from '../loading/find-files.js';
import { withoutFrontMatter } from '../loading/sent-text.js';
import type { Agent, LoadedFile } from '../loading/types.js';
import { scopeOf } from './claude/rule-scope.js';

const OWN_ENTRY = '.github/copilot-instructions.md';
const RULES = '.github/instructions';
const SHARED_ENTRIES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];

/** Copilot as VS Code runs it. Its other surfaces read subsets of these files. */
export const copilot: Agent = {
  id: 'copilot',
  name: 'Copilot',
  observedVersion: null,
  signsOfUse: (tree) => [OWN_ENTRY, RULES].filter((path) => tree.has(path)),
  startFolders: () => ['.'],
  async load({ snapshot, includeLater }) {
    const [entries, rules, claudeRules, skills] = await Promise.all([
      snapshot.openAll([OWN_ENTRY, ...SHARED_ENTRIES]),
      filesIn(snapshot, RULES, '.instructions.md'),
      filesIn(snapshot, '.claude/rules', '.md'),
      skillFiles(snapshot, includeLater ? ['.github/skills'] : []),
    ]);
    const files = [
      ...entries.map((file) => loadedFile(file, 'entry', 'start', 'entry file')),
      ...rules.map(ownRule),
      ...claudeRules.map(claudeRule),
      ...skills.map((file) => describedFile(file, 'skill', textField(file.document, 'description') ?? '')),
    ];
    return { files: uniqueBy(files, (file) => file.path) };
  },
};

function ownRule(file: OpenFile): LoadedFile {
  const sent = withoutFrontMatter(file.document);
  const globs = looseGlobs(file.document, 'applyTo');
  if (globs.length === 0) return loadedFile(file, 'rule', 'on-demand', 'no applyTo, so only when attached', sent);
  if (globs.includes('**') || globs.includes('**/*'))
    return loadedFile(file, 'rule', 'start', 'applies to every file', sent);
  return scopedRule(file, globs, sent);
}

function claudeRule(file: OpenFile): LoadedFile {
  const sent = withoutFrontMatter(file.document);
  const scope = scopeOf(file.document);
  return scope
    ? { ...scopedRule(file, scope.globs, sent), scope }
    : loadedFile(file, 'rule', 'start', 'rule without paths', sent);
}
