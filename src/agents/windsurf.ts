import type { OpenFile } from '../snapshot/snapshot.js';
import { number } from '../text/phrases.js';
import { uniqueBy } from '../util/collections.js';
import { described, filesIn, folderEntries, loaded, looseField, looseGlobs, scoped, textField } from './discovery.js';
import { withoutFrontMatter } from './sent-text.js';
import type { Agent, LoadedFile } from './types.js';

const RULE_FOLDERS = ['.devin/rules', '.windsurf/rules'];
const LEGACY_ENTRY = '.windsurfrules';
const RULE_CHARACTERS = 12_000;

export const windsurf: Agent = {
  id: 'windsurf',
  name: 'Windsurf',
  observed: null,
  signs: (tree) => [...RULE_FOLDERS, LEGACY_ENTRY].filter((path) => tree.has(path)),
  folders: () => ['.'],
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
      ...legacy.map((file) => loaded(file, 'entry', 'start', 'entry file')),
      ...rules.map(rule),
    ];
    return { files: uniqueBy(files, (file) => file.path) };
  },
};

function rule(file: OpenFile): LoadedFile {
  const sent = withoutFrontMatter(file.document);
  const cut = {
    kept: RULE_CHARACTERS,
    limit: `${number(RULE_CHARACTERS)} characters a rule`,
    share: sent.characters / RULE_CHARACTERS,
    doubt: 'Its documentation does not say whether a longer rule is cut or dropped.',
  };
  switch (looseField(file.document, 'trigger')) {
    case 'always_on':
      return { ...loaded(file, 'rule', 'start', 'always_on', sent), cut };
    case 'model_decision':
      return described(file, 'rule', textField(file.document, 'description') ?? '');
    case 'glob':
      return { ...scoped(file, looseGlobs(file.document, 'globs'), sent), cut };
    default:
      return { ...loaded(file, 'rule', 'on-demand', 'only when mentioned', sent), cut };
  }
}
