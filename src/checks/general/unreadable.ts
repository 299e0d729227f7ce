import { LIMITS } from '../../core/limits.js';
import type { DocumentProblem, TextFile } from '../../core/text/document.js';
import { code, formatNumber } from '../../core/text/format.js';
import { expandGlob } from '../../core/text/globs.js';
import type { InstructionFile, Instructions } from '../../instructions/instruction-files.js';
import type { Session } from '../../instructions/loading/types.js';
import type { CommandUse } from '../../instructions/references/command-uses.js';
import { filesWithCheckedPaths, proseFiles } from '../../instructions/references/path-references.js';
import type { Check, ItemId, Observation } from '../common/check.js';

const SAVE_AS_UTF8 = 'Save it as UTF-8.';
const DOCUMENT_PROBLEMS: Record<DocumentProblem, Pick<Observation, 'problem' | 'why' | 'fix'>> = {
  'too-large': {
    problem: `This file is over ${LIMITS.fileBytes / 2 ** 20} MiB, or over ${LIMITS.largeFilesTogether / 2 ** 20} with the other large ones, ${LIMITS.addedBytes / 2 ** 20} with the other new ones or ${LIMITS.commitBytes / 2 ** 20} with all others, and was not read.`,
    fix: 'Split it, or list it under `exclude`.',
  },
  'utf-16': {
    problem: 'This file is saved as UTF-16.',
    why: 'Agents read it as UTF-8, and get garbled text.',
    fix: SAVE_AS_UTF8,
  },
  'not-utf-8': {
    problem: 'This file is not valid UTF-8, so agents get some of its characters garbled.',
    fix: SAVE_AS_UTF8,
  },
};

export const unreadable: Check = {
  id: 'unreadable',
  severity: 'warning',
  summary: 'A file that cannot be parsed, or is past a limit',
  checkCommit: (commit) => {
    const instructions = [...commit.instructions.files.values()];
    return [
      ...unreadableDocuments(instructions, 'instructions'),
      ...unreadableDocuments(commit.records.files, 'decisions'),
      ...unreadableDocuments(commit.stateFiles, 'handoff'),
      ...unreadableDocuments(commit.memoryIndexes, 'budget'),
      ...instructions.flatMap((file) => [...invalidFrontMatter(file), ...tooComplexGlob(file)]),
      ...commit.instructions.sessions.flatMap((session) => [
        ...unreadableSettings(session),
        ...tooManyImports(session),
      ]),
      ...tooManyPaths(commit.instructions),
      ...commit.commands.flatMap(invalidBuildFile),
    ];
  },
  checkChange({ description }) {
    if ((description?.marked.length ?? 0) <= LIMITS.decisions) return [];
    const problem = `The description marks more than ${LIMITS.decisions} decisions, and the rest were not checked.`;
    return [{ kind: 'decisions', item: 'decisions', problem, fix: 'Split the pull request.' }];
  },
};

function unreadableDocuments(files: readonly TextFile[], item: ItemId): Observation[] {
  return files.flatMap(({ path, document: { problem: kind } }) =>
    kind ? { kind, item, path, ...DOCUMENT_PROBLEMS[kind] } : [],
  );
}

/** Only for Claude Code's skills and rules. A rule that loses its scope this way is reported by `rule-scope`. */
function invalidFrontMatter({ path, document, loads }: InstructionFile): Observation[] {
  const matters = loads.some(
    ({ session, file }) =>
      session.agent.id === 'claude' &&
      (file.role === 'skill' || (file.role === 'rule' && !session.scopeProblems.some((other) => other.path === path))),
  );
  const { problem: reason } = matters ? document.frontMatter() : {};
  if (reason === undefined) return [];
  const problem = `This file's front matter cannot be read: ${code(reason)}.`;
  const fix = 'Make it plain YAML, with awkward values in quotes.';
  return [{ kind: 'front-matter', item: 'instructions', path, line: 1, problem, fix }];
}

function tooComplexGlob({ path, document, loads }: InstructionFile): Observation[] {
  const globs = loads.find(({ file }) => file.scope)?.file.scope?.globs;
  const glob = globs?.find((candidate) => expandGlob(candidate) === undefined);
  if (glob === undefined) return [];
  const problem = `${code(glob, 60)} was not checked: it stands for more than ${formatNumber(LIMITS.globExpansions)} patterns, or has too many wildcards.`;
  const fix = 'Write a simpler glob.';
  return [{ kind: 'glob', item: 'instructions', path, line: document.lineOf(glob), problem, fix }];
}

function unreadableSettings({ agent, invalidSettings }: Session): Observation[] {
  const problem = `${agent.name} cannot parse this file, so none of its settings apply.`;
  const fix =
    agent.id === 'claude' ? 'Make it strict JSON, without comments or trailing commas.' : 'Correct its syntax.';
  return invalidSettings.map((path) => ({ kind: 'settings', item: 'instructions', path, problem, fix }));
}

function tooManyImports({ stoppedImportsAt: path }: Session): Observation[] {
  if (path === undefined) return [];
  const problem = `Imports bring in more than ${formatNumber(LIMITS.filesPerSession)} files, and the rest were not counted.`;
  return [{ kind: 'imports', item: 'budget', path, problem, fix: 'Import fewer files.' }];
}

function tooManyPaths(instructions: Instructions): Observation[] {
  const checked = new Set(filesWithCheckedPaths(instructions));
  const problem = `The instructions name more than ${formatNumber(LIMITS.pathsChecked)} paths, and those in this file were not checked.`;
  const fix = 'Shorten it, or list it under `exclude`.';
  return proseFiles(instructions).flatMap((file) =>
    checked.has(file) ? [] : { kind: 'paths', item: 'references', path: file.path, problem, fix },
  );
}

function invalidBuildFile({ lookup: { file } }: CommandUse): Observation[] {
  if (!file?.isInvalid) return [];
  const problem = 'This file is not valid JSON, so its scripts were not checked.';
  return [{ kind: 'invalid', item: 'commands', path: file.path, problem, fix: 'Correct its syntax.' }];
}
