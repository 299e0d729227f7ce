import { uniqueBy } from '../../core/collections.js';
import type { OpenFile } from '../../core/snapshot/snapshot.js';
import { number } from '../../core/text/format.js';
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
import type { Agent, LoadedFile, LoadLimit } from '../loading/types.js';

const RULE_FOLDERS = ['.devin/rules', '.windsurf/rules'];
const LEGACY_ENTRY = '.windsurfrules';
const RULE_CHARACTERS = 12_000;

export const windsurf: Agent = {
  id: 'windsurf',
  name: 'Windsurf',
  observedVersion: null,
  signsOfUse: (tree) => [...RULE_FOLDERS, LEGACY_ENTRY].filter((path) => tree.has(path)),
  startFolders: () => ['.'],
  async load(request) {
    const { snapshot } = request;
    const folder = snapshot.tree.firstIn('.', RULE_FOLDERS);
    const [entries, legacy, rules] = await Promise.all([
      folderEntries(request, 'AGENTS.md'),
      snapshot.openAll([LEGACY_ENTRY]),
      folder === undefined ? [] : filesIn(snapshot, folder, '.md'),
    ]);
    const files = [
      ...entries,
      ...legacy.map((file) => loadedFile(file, 'entry', 'start', 'entry file')),
      ...rules.map(rule),
    ];
    return { files: uniqueBy(files, (file) => file.path) };
  },
};

function rule(file: OpenFile): LoadedFile {
  const sent = withoutFrontMatter(file.document);
  const limit: LoadLimit = {
    keptCharacters: RULE_CHARACTERS,
    description: `${number(RULE_CHARACTERS)} characters a rule`,
    usedShare: sent.characters / RULE_CHARACTERS,
    caveat: 'Its documentation does not say whether a longer rule is cut or dropped.',
  };
  switch (looseField(file.document, 'trigger')) {
    case 'always_on':
      return { ...loadedFile(file, 'rule', 'start', 'always_on', sent), limit };
    case 'model_decision':
      return describedFile(file, 'rule', textField(file.document, 'description') ?? '');
    case 'glob':
      return { ...scopedRule(file, looseGlobs(file.document, 'globs'), sent), limit };
    default:
      return { ...loadedFile(file, 'rule', 'on-demand', 'only when mentioned', sent), limit };
  }
}
