// Copilot as its command line loads files. docs/agents.md says where VS Code differs.
import { flatMapAsync, uniqueBy } from '../../../core/collections.js';
import { childOf, foldersDownTo, nameOf, folderOf } from '../../../core/paths.js';
import { textField } from '../../loading/front-matter-fields.js';
import { filesIn, foldersBelow, foldersWith, skillFilesAtAnyDepth } from '../../loading/find-files.js';
import { listedUnlessManual } from '../../loading/loaded-file.js';
import { misnamedRules, misnamedSkills, misplacedEntries, rulesBeside } from '../../loading/skipped-files.js';
import type { Agent, LoadedFile, LoadRequest } from '../../loading/types.js';
import { COPILOT_ENTRY, ENTRIES, loadEntries } from './entries.js';
import { loadRules, RULE_FOLDER, RULE_SUFFIX, scopeProblemsOf } from './rules.js';

/** The entry file's name in other folders, and with other punctuation. */
const WRONG_ENTRIES = ['', '.', '.github/', '.github/workflows/', '.github/copilot/', '.copilot/', '.vscode/'].flatMap(
  (start) =>
    ['copilot-instructions.md', 'copilot_instructions.md', 'copilot-instruction.md'].map((name) => start + name),
);
/** Of skills with one name, it lists the first. */
const SKILL_FOLDERS = ['.github/skills', '.agents/skills', '.claude/skills'];
const COMMAND_FOLDERS = ['.claude/commands', '.claude/agents', '.github/agents'];

export const copilot: Agent = {
  id: 'copilot',
  name: 'Copilot',
  observedVersion: '1.0.102',
  signsOfUse: (tree) => [COPILOT_ENTRY, RULE_FOLDER].filter((path) => tree.has(path)),
  ownPaths: /(^|\/)(copilot-instructions\.md|\.github\/(instructions(\/.*)?|skills(\/[^/]+(\/SKILL\.md)?)?))$/,
  async load(request) {
    const { snapshot, cwd } = request;
    const below = foldersBelow(request, () => foldersWith(snapshot, ...ENTRIES, '.github', '.claude')).filter(
      (folder) => !/(^|\/)\./.test(folder),
    );
    const [entries, rules, listed] = await Promise.all([
      loadEntries(snapshot, cwd, below),
      loadRules(snapshot, cwd, below),
      loadListing(request),
    ]);
    return {
      ...entries,
      files: [...entries.files, ...rules, ...listed],
      scopeProblems: rules.flatMap(scopeProblemsOf),
    };
  },
  findSkipped: async (snapshot) => [
    ...misplacedEntries(snapshot.tree, COPILOT_ENTRY, WRONG_ENTRIES),
    ...misnamedRules(snapshot.tree, RULE_FOLDER, RULE_SUFFIX),
    ...rulesBeside(snapshot.tree, RULE_FOLDER, RULE_SUFFIX),
    ...(await misnamedSkills(snapshot, '.github/skills', 'any depth')),
  ],
};

async function loadListing(request: LoadRequest): Promise<LoadedFile[]> {
  const { snapshot, cwd, includeLater } = request;
  const skillFolders = foldersDownTo(cwd).flatMap((folder) => SKILL_FOLDERS.map((name) => childOf(folder, name)));
  const [skills, commands] = await Promise.all([
    skillFilesAtAnyDepth(request, ...skillFolders),
    flatMapAsync(includeLater ? COMMAND_FOLDERS : [], (folder) => filesIn(snapshot, folder, '.md')),
  ]);
  const named = uniqueBy(skills, (file) => textField(file.document, 'name') ?? nameOf(folderOf(file.requestedPath)));
  return [
    ...named.map((file) => listedUnlessManual(file, 'skill')),
    ...commands.map((file) => listedUnlessManual(file, 'command')),
  ];
}
