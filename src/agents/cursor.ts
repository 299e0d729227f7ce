import type { OpenFile } from '../snapshot/snapshot.js';
import { uniqueBy } from '../util/collections.js';
import { described, filesIn, folderEntries, loaded, looseField, looseGlobs, scoped, textField } from './discovery.js';
import { withoutFrontMatter } from './sent-text.js';
import type { Agent, LoadedFile, ScopeFault } from './types.js';

const RULES = '.cursor/rules';
const LEGACY_ENTRY = '.cursorrules';

export const cursor: Agent = {
  id: 'cursor',
  name: 'Cursor',
  observed: null,
  signs: (tree) => [RULES, LEGACY_ENTRY].filter((path) => tree.has(path)),
  folders: () => ['.'],
  async load(request) {
    const [shared, entries, rules] = await Promise.all([
      folderEntries(request, 'AGENTS.md'),
      request.snapshot.openAll(['CLAUDE.md', LEGACY_ENTRY]),
      filesIn(request.snapshot, RULES, '.mdc'),
    ]);
    const files = [
      ...shared,
      ...entries.map((file) => loaded(file, 'entry', 'start', 'entry file')),
      ...rules.map(rule),
    ];
    return { files: uniqueBy(files, (file) => file.path), scopeFaults: rules.flatMap(scopeFaults) };
  },
};

/** Cursor's front matter is not strict YAML: a bare `globs: *.ts` works there. */
function rule(file: OpenFile): LoadedFile {
  const sent = withoutFrontMatter(file.document);
  if (looseField(file.document, 'alwaysApply') === 'true') return loaded(file, 'rule', 'start', 'alwaysApply', sent);
  const globs = looseGlobs(file.document, 'globs');
  if (globs.length > 0) return scoped(file, globs, sent);
  const description = textField(file.document, 'description');
  return description
    ? described(file, 'rule', description)
    : loaded(file, 'rule', 'on-demand', 'only when mentioned', sent);
}

function scopeFaults({ path, document }: OpenFile): ScopeFault[] {
  const isNarrow = (glob: string): boolean => /[^*/.]/.test(glob);
  const globs = looseGlobs(document, 'globs');
  if (looseField(document, 'alwaysApply') !== 'true' || globs.length === 0 || !globs.every(isNarrow)) return [];
  const problem = '`alwaysApply: true` overrides its globs';
  return [
    {
      path,
      line: document.lineOf('alwaysApply'),
      kind: 'always-apply',
      problem,
      fix: 'Set `alwaysApply: false`, or remove the globs.',
    },
  ];
}
