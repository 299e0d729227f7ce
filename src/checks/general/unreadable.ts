import type { CommitModel } from '../../change/commit-model.js';
import { LIMITS } from '../../core/limits.js';
import type { DocumentFault, TextFile } from '../../core/text/document.js';
import { code, number } from '../../core/text/format.js';
import { expandGlob } from '../../core/text/globs.js';
import type { InstructionFile } from '../../instructions/instruction-files.js';
import type { Check, ItemId, Observation } from '../common/check.js';

const SAVE_AS_UTF8 = 'Save it as UTF-8.';
const DOCUMENT_FAULTS: Record<DocumentFault, Pick<Observation, 'problem' | 'why' | 'fix'>> = {
  'too-large': {
    problem: `This file is over ${LIMITS.fileBytes / 2 ** 20} MiB, and was not read.`,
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
      ...documentFaults(instructions, 'instructions'),
      ...documentFaults(commit.records.files, 'decisions'),
      ...documentFaults(commit.stateFiles, 'handoff'),
      ...documentFaults(commit.memoryIndexes, 'budget'),
      ...instructions.flatMap((file) => [...frontMatterFault(file), ...wildGlobs(file)]),
      ...sessionFaults(commit),
      ...commit.commands.flatMap(({ lookup: { file } }): Observation[] =>
        file?.isInvalid
          ? [
              {
                kind: 'invalid',
                item: 'commands',
                path: file.path,
                problem: 'This file is not valid JSON, so its scripts were not checked.',
                fix: 'Correct its syntax.',
              },
            ]
          : [],
      ),
    ];
  },
  checkChange: ({ description }) =>
    (description?.marked.length ?? 0) > LIMITS.decisions
      ? [
          {
            kind: 'decisions',
            item: 'decisions',
            problem: `The description marks more than ${LIMITS.decisions} decisions, and the rest were not checked.`,
            fix: 'Split the pull request.',
          },
        ]
      : [],
};

function documentFaults(files: readonly TextFile[], item: ItemId): Observation[] {
  return files.flatMap(({ path, document: { fault } }) =>
    fault ? { kind: fault, item, path, ...DOCUMENT_FAULTS[fault] } : [],
  );
}

/** Front matter matters in Claude Code's skills and rules. For a rule that names `paths`, `rule-scope` says more. */
function frontMatterFault({ path, document, loads }: InstructionFile): Observation[] {
  const matters = loads.some(
    ({ session, file }) =>
      session.agent.id === 'claude' &&
      (file.role === 'skill' || (file.role === 'rule' && !session.scopeFaults.some((fault) => fault.path === path))),
  );
  const { fault } = matters ? document.frontMatter() : {};
  if (fault === undefined) return [];
  return [
    {
      kind: 'front-matter',
      item: 'instructions',
      path,
      line: 1,
      problem: `This file's front matter cannot be read: ${code(fault)}.`,
      fix: 'Make it plain YAML, with awkward values in quotes.',
    },
  ];
}

function wildGlobs({ path, document, loads }: InstructionFile): Observation[] {
  const wild = loads.find(({ file }) => file.scope)?.file.scope?.globs.find((glob) => expandGlob(glob) === undefined);
  if (wild === undefined) return [];
  const problem = `${code(wild, 60)} was not checked: it stands for more than ${number(LIMITS.globExpansions)} patterns, or has too many wildcards.`;
  return [
    { kind: 'glob', item: 'instructions', path, line: document.lineOf(wild), problem, fix: 'Write a simpler glob.' },
  ];
}

function sessionFaults({ instructions }: Pick<CommitModel, 'instructions'>): Observation[] {
  return instructions.sessions.flatMap(({ agent, invalidSettings, overflowAt }): Observation[] => [
    ...invalidSettings.map((path): Observation => ({
      kind: 'settings',
      item: 'instructions',
      path,
      problem: `${agent.name} cannot parse this file, so none of its settings apply.`,
      fix: agent.id === 'claude' ? 'Make it strict JSON, without comments or trailing commas.' : 'Correct its syntax.',
    })),
    ...(overflowAt === undefined
      ? []
      : [
          {
            kind: 'imports',
            item: 'budget' as const,
            path: overflowAt,
            problem: `Imports bring in more than ${number(LIMITS.filesPerSession)} files, and the rest were not counted.`,
            fix: 'Import fewer files.',
          },
        ]),
  ]);
}
