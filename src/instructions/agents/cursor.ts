import { uniqueBy } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import type { OpenFile } from '../../core/snapshot/snapshot.js';
import { code } from '../../core/text/format.js';
import { entryFilesInEachFolder, filesIn, skillFilesAtAnyDepth } from '../loading/find-files.js';
import { globsField, globsUnderOtherKey, unquotedField, textField } from '../loading/front-matter-fields.js';
import { describedFile, entryFile, listedUnlessManual, ruleFile, scopedRule } from '../loading/loaded-file.js';
import { misnamedRules, misplacedEntries, rulesBeside } from '../loading/skipped-files.js';
import type { Agent, LoadedFile, ScopeProblem, SkippedFile } from '../loading/types.js';

const RULE_FOLDER = '.cursor/rules';
const LEGACY_ENTRY = '.cursorrules';
const SKILL_FOLDER = '.cursor/skills';

export const cursor: Agent = {
  id: 'cursor',
  name: 'Cursor',
  observedVersion: null,
  signsOfUse: (tree) => [RULE_FOLDER, LEGACY_ENTRY, SKILL_FOLDER].filter((path) => tree.has(path)),
  ownPaths: /(^|\/)(\.cursorrules|\.cursor\/(rules(\/.*)?|skills(\/[^/]+(\/SKILL\.md)?)?))$/,
  async load(request) {
    const [agentsFiles, rootEntries, rules, skills] = await Promise.all([
      entryFilesInEachFolder(request, 'AGENTS.md'),
      request.snapshot.openAll(['CLAUDE.md', LEGACY_ENTRY]),
      filesIn(request.snapshot, RULE_FOLDER, '.mdc'),
      skillFilesAtAnyDepth(request, SKILL_FOLDER, '.agents/skills', '.claude/skills', '.codex/skills'),
    ]);
    const files = [
      ...agentsFiles,
      ...rootEntries.map(entryFile),
      ...rules.map(loadRule),
      ...skills.map((file) => listedUnlessManual(file, 'skill')),
    ];
    // Links can give one file several names, and it counts once.
    return { files: uniqueBy(files, (file) => file.path), scopeProblems: rules.flatMap(scopeProblemsOf) };
  },
  findSkipped: async (files) => {
    const { tree } = files;
    const skipped = [
      ...misplacedEntries(tree, LEGACY_ENTRY, [
        '.cursorrules.md',
        '.cursorrules.txt',
        '.cursor-rules',
        '.cursorrule',
        '.cursor/rules.md',
      ]),
      // Some versions read a rule from `NAME/RULE.md`.
      ...misnamedRules(tree, RULE_FOLDER, '.mdc').filter(({ path }) => !tree.isFile(`${folderOf(path)}/RULE.md`)),
      ...rulesBeside(tree, RULE_FOLDER, '.mdc'),
    ];
    return Promise.all(skipped.map(async (file) => withFrontMatterAdvice(file, await files.open(file.path))));
  },
};

/** Under the right name, a rule with no front matter would still load only when a person names it. */
function withFrontMatterAdvice(skipped: SkippedFile, file: OpenFile | undefined): SkippedFile {
  if (skipped.role !== 'rule' || !file || file.document.frontMatterLineCount() > 0) return skipped;
  const fields = '`alwaysApply: true`, `globs` or a `description`';
  return { ...skipped, fix: `Rename it to ${code(skipped.rightPath ?? '')}, and give it front matter with ${fields}.` };
}

function loadRule(file: OpenFile): LoadedFile {
  if (unquotedField(file.document, 'alwaysApply') === 'true') return ruleFile(file, 'start', 'alwaysApply');
  const globs = globsField(file.document, 'globs');
  if (globs.length > 0) return scopedRule(file, globs);
  if (textField(file.document, 'description')) return describedFile(file, 'rule');
  return ruleFile(file, 'on-demand', 'only when mentioned');
}

function scopeProblemsOf(file: OpenFile): ScopeProblem[] {
  return loadRule(file).when === 'on-demand' ? globsUnderOtherKey(file, 'globs') : [];
}
