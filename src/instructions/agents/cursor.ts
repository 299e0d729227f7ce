import { uniqueBy } from '../../core/collections.js';
import type { OpenFile } from '../../core/snapshot/snapshot.js';
import {
  describedFile,
  filesIn,
  folderEntries,
  loadedFile,
  looseField,
  looseGlobs,
  scopedRule,
  textField,
} from '../loading/find-files.js';
import { withoutFrontMatter } from '../loading/sent-text.js';
import type { Agent, LoadedFile, ScopeFault } from '../loading/types.js';

const RULES = '.cursor/rules';
const LEGACY_ENTRY = '.cursorrules';

export const cursor: Agent = {
  id: 'cursor',
  name: 'Cursor',
  observedVersion: null,
  signsOfUse: (tree) => [RULES, LEGACY_ENTRY].filter((path) => tree.has(path)),
  startFolders: () => ['.'],
  async load(request) {
    const [shared, entries, rules] = await Promise.all([
      folderEntries(request, 'AGENTS.md'),
      request.snapshot.openAll(['CLAUDE.md', LEGACY_ENTRY]),
      filesIn(request.snapshot, RULES, '.mdc'),
    ]);
    const files = [
      ...shared,
      ...entries.map((file) => loadedFile(file, 'entry', 'start', 'entry file')),
      ...rules.map(rule),
    ];
    return { files: uniqueBy(files, (file) => file.path), scopeFaults: rules.flatMap(scopeFaults) };
  },
};

/** Cursor's front matter is not strict YAML: a bare `globs: *.ts` works there. */
function rule(file: OpenFile): LoadedFile {
  const sent = withoutFrontMatter(file.document);
  if (looseField(file.document, 'alwaysApply') === 'true')
    return loadedFile(file, 'rule', 'start', 'alwaysApply', sent);
  const globs = looseGlobs(file.document, 'globs');
  if (globs.length > 0) return scopedRule(file, globs, sent);
  const description = textField(file.document, 'description');
  return description
    ? describedFile(file, 'rule', description)
    : loadedFile(file, 'rule', 'on-demand', 'only when mentioned', sent);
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
