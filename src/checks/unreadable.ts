import { LIMITS } from '../limits.js';
import type { InstructionFile } from '../model/instructions.js';
import type { RepositoryModel } from '../model/repository.js';
import type { DocumentFault, File } from '../text/document.js';
import { expandGlob } from '../text/globs.js';
import { code, number } from '../text/phrases.js';
import type { Check, ItemId, Observation } from './types.js';

const SAVE_AS_UTF8 = 'Save it as UTF-8.';
const DOCUMENT_FAULTS: Record<DocumentFault, Pick<Observation, 'message' | 'fix'>> = {
  'too-large': {
    message: `This file is over ${LIMITS.fileBytes / 2 ** 20} MiB, and was not read.`,
    fix: 'Split it, or list it under `exclude`.',
  },
  'utf-16': {
    message: 'This file is saved as UTF-16. Agents read it as UTF-8, and get garbled text.',
    fix: SAVE_AS_UTF8,
  },
  'not-utf-8': {
    message: 'This file is not valid UTF-8, so agents get some of its characters garbled.',
    fix: SAVE_AS_UTF8,
  },
};

export const unreadable: Check = {
  id: 'unreadable',
  item: null,
  severity: 'warning',
  summary: 'A file that cannot be parsed, or is past a limit',
  inspect: (model) => {
    const instructions = [...model.instructions.files.values()];
    return [
      ...documentFaults(instructions, 'instructions'),
      ...documentFaults(model.records.files, 'decisions'),
      ...documentFaults(model.stateFiles, 'handoff'),
      ...documentFaults(model.memoryIndexes, 'budget'),
      ...instructions.flatMap((file) => [...frontMatterFault(file), ...wildGlobs(file)]),
      ...sessionFaults(model),
      ...model.commands.flatMap(({ lookup: { file } }): Observation[] =>
        file?.isInvalid
          ? [
              {
                kind: 'invalid',
                item: 'commands',
                path: file.path,
                line: null,
                message: 'This file is not valid JSON, so its scripts were not checked.',
                fix: 'Correct its syntax.',
              },
            ]
          : [],
      ),
    ];
  },
  review: ({ body }) =>
    (body?.marked.length ?? 0) > LIMITS.decisions
      ? [
          {
            kind: 'decisions',
            item: 'decisions',
            path: null,
            line: null,
            message: `The description marks more than ${LIMITS.decisions} decisions, and the rest were not checked.`,
            fix: 'Split the pull request.',
          },
        ]
      : [],
};

function documentFaults(files: readonly File[], item: ItemId): Observation[] {
  return files.flatMap(({ path, document: { fault } }) =>
    fault ? { kind: fault, item, path, line: null, ...DOCUMENT_FAULTS[fault] } : [],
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
      message: `This file's front matter cannot be read: ${code(fault)}.`,
      fix: 'Make it plain YAML, with awkward values in quotes.',
    },
  ];
}

function wildGlobs({ path, document, loads }: InstructionFile): Observation[] {
  const wild = loads.find(({ file }) => file.scope)?.file.scope?.globs.find((glob) => expandGlob(glob) === undefined);
  if (wild === undefined) return [];
  const message = `${code(wild, 60)} was not checked: it stands for more than ${number(LIMITS.globExpansions)} patterns, or has too many wildcards.`;
  return [
    { kind: 'glob', item: 'instructions', path, line: document.lineOf(wild), message, fix: 'Write a simpler glob.' },
  ];
}

function sessionFaults({ instructions }: RepositoryModel): Observation[] {
  return instructions.sessions.flatMap(({ agent, invalidSettings, overflowAt }): Observation[] => [
    ...invalidSettings.map((path): Observation => ({
      kind: 'settings',
      item: 'instructions',
      path,
      line: null,
      message: `${agent.name} cannot parse this file, so none of its settings apply.`,
      fix: agent.id === 'claude' ? 'Make it strict JSON, without comments or trailing commas.' : 'Correct its syntax.',
    })),
    ...(overflowAt === undefined
      ? []
      : [
          {
            kind: 'imports',
            item: 'budget' as const,
            path: overflowAt,
            line: null,
            message: `Imports bring in more than ${number(LIMITS.filesPerSession)} files, and the rest were not counted.`,
            fix: 'Import fewer files.',
          },
        ]),
  ]);
}
