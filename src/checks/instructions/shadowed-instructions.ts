import type { CommitModel } from '../../change/commit-model.js';
import { sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { childOf, folderOf, isInside, nameOf, relativeTo } from '../../core/paths.js';
import type { Document } from '../../core/text/document.js';
import { insertAfter } from '../../core/text/edits.js';
import { code, codeList, count } from '../../core/text/format.js';
import { lettersAndDigitsOf } from '../../core/text/terms.js';
import { guidanceFiles, type InstructionFile } from '../../instructions/instruction-files.js';
import { withoutComments } from '../../instructions/loading/sent-text.js';
import { startFiles } from '../../instructions/loading/session.js';
import type { LoadedFile, Session } from '../../instructions/loading/types.js';
import type { Check, Observation } from '../common/check.js';

/** A CLAUDE.md that holds this much of AGENTS.md is a copy of it. */
const COPY_SHARE = 0.6;
const POINTER_CHARACTERS = 600;
const ABOUT_ONE_AGENT = /claude|codex|agents\.md|anthropic|openai/i;

export const shadowedInstructions: Check = {
  id: 'shadowed-instructions',
  severity: 'warning',
  summary: 'Instructions that one of the agents in use never sees',
  checkCommit(commit) {
    const overrides = emptyOverrides(commit);
    // An empty override leaves Codex out too, and is the more exact finding.
    return [
      ...hiddenFromClaude(commit),
      ...rulesHiddenFromCodex(commit),
      ...(overrides.length > 0 ? overrides : agentsLeftOut(commit)),
    ];
  },
};

const statementsOf = memo((document: Document) =>
  withoutComments(document).lines.flatMap(({ number, text }) => {
    const key = lettersAndDigitsOf(text);
    return key === '' || /^\s*[#@]/.test(text) || ABOUT_ONE_AGENT.test(text) ? [] : { number, text, key };
  }),
);

function lacking(document: Document, others: readonly { document: Document }[]): ReturnType<typeof statementsOf> {
  const held = new Set(others.flatMap((other) => statementsOf(other.document).map((statement) => statement.key)));
  return statementsOf(document).filter((statement) => !held.has(statement.key));
}

function hiddenFromClaude({ instructions }: Pick<CommitModel, 'instructions'>): Observation[] {
  const sessions = new Map(
    instructions.sessions.filter((session) => session.agent.id === 'claude').map((session) => [session.cwd, session]),
  );
  const root = sessions.get('.');
  if (!root) return [];
  const observations: Observation[] = [];
  const nested: string[] = [];
  for (const file of guidanceFiles(instructions).filter(isHiddenAgentsFile)) {
    const folder = folderOf(file.path);
    const session = sessions.get(folder) ?? root;
    const own = startFiles(session).find(
      (entry) => entry.role === 'entry' && [folder, childOf(folder, '.claude')].includes(folderOf(entry.via)),
    );
    if (own) observations.push(...compareWith(file, own, session));
    else if (startFiles(session).some((entry) => entry.role === 'entry' && nameOf(entry.via) !== 'AGENTS.md'))
      nested.push(file.path);
  }
  const [first] = nested;
  if (first === undefined) return observations;
  const importer = childOf(folderOf(first), 'CLAUDE.md');
  return [
    ...observations,
    {
      kind: 'nested',
      measure: nested.length,
      problem: `Claude Code never loads ${codeList(nested)}: a \`CLAUDE.md\` above turns off its reading of \`AGENTS.md\`.`,
      fix: `Put a \`CLAUDE.md\` that holds the one line \`@AGENTS.md\` beside each, starting with ${code(importer)}.`,
      edits: [{ kind: 'create', path: importer, text: '@AGENTS.md\n' }],
    },
  ];
}

function isHiddenAgentsFile({ path, document, loads }: InstructionFile): boolean {
  const isPointer = document.size < POINTER_CHARACTERS && document.text().includes('CLAUDE.md');
  return (
    nameOf(path) === 'AGENTS.md' &&
    !isPointer &&
    statementsOf(document).length > 0 &&
    !loads.some(({ session }) => session.agent.id === 'claude')
  );
}

function compareWith(agentsFile: InstructionFile, own: LoadedFile, session: Session): Observation[] {
  const unseen = lacking(
    agentsFile.document,
    startFiles(session).filter((file) => isInside(file.path, session.cwd)),
  );
  const length = (statements: { key: string }[]): number => sum(statements, ({ key }) => key.length);
  const line = `@${relativeTo(folderOf(own.path), agentsFile.path)}`;
  if (
    length(unseen) > (1 - COPY_SHARE) * length(statementsOf(agentsFile.document)) &&
    lacking(own.document, [agentsFile]).length + 1 > statementsOf(own.document).length * (1 - COPY_SHARE)
  ) {
    const first = own.document.frontMatterEnd() + 1;
    return [
      {
        kind: 'hidden',
        path: own.path,
        line: first,
        problem: `Claude Code loads this file in place of ${code(agentsFile.path)}, and it neither imports nor repeats it.`,
        why: 'A link or a mention loads nothing.',
        fix: `Add the line ${code(line)}.`,
        edits: [insertAfter(own.path, first - 1, `${line}\n\n`)],
      },
    ];
  }
  const drift = (path: string, other: string, agent: string, [first, ...rest]: typeof unseen): Observation[] =>
    first
      ? [
          {
            kind: 'drift',
            path,
            line: first.number,
            measure: rest.length + 1,
            problem: `This file and ${code(other)} are copies, but ${count(rest.length + 1, 'line')} here ${rest.length > 0 ? 'are' : 'is'} not there, so ${agent} never sees ${rest.length > 0 ? 'them' : 'it'}.`,
            quote: first.text,
            fix: `Keep the shared text in ${code(agentsFile.path)} alone, and import it with ${code(line)}.`,
          },
        ]
      : [];
  return [
    ...drift(agentsFile.path, own.path, 'Claude Code', unseen),
    ...drift(own.path, agentsFile.path, 'Codex', lacking(own.document, [agentsFile])),
  ];
}

/** Codex has no rules folder. Scoped rules are left alone, since it has nothing like them to move them to. */
function rulesHiddenFromCodex({ instructions: { sessions } }: Pick<CommitModel, 'instructions'>): Observation[] {
  const atRoot = (id: string): LoadedFile[] =>
    sessions.filter((session) => session.agent.id === id && session.cwd === '.').flatMap(startFiles);
  const seen = atRoot('codex');
  if (seen.length === 0 || seen.some(({ document }) => document.text().includes('.claude/rules'))) return [];
  const hidden = atRoot('claude')
    .filter((file) => file.role === 'rule' && lacking(file.document, seen).length > 0)
    .map((file) => file.path);
  if (hidden.length === 0) return [];
  const problem = `Only Claude Code loads ${codeList(hidden)}.`;
  const why = `Codex reads \`AGENTS.md\` alone, so the two agents follow different rules.`;
  const fix = 'Move what must hold for both to `AGENTS.md`, or say there that `.claude/rules/` is to be read too.';
  return [{ kind: 'rules', measure: hidden.length, problem, why, fix }];
}

function emptyOverrides({
  instructions,
  snapshot: { tree },
}: Pick<CommitModel, 'instructions' | 'snapshot'>): Observation[] {
  return instructions.sessions.flatMap((session) => {
    const path = childOf(session.cwd, 'AGENTS.override.md');
    const hides = session.agent.id === 'codex' && tree.isFile(path) && tree.isFile(childOf(session.cwd, 'AGENTS.md'));
    if (!hides || session.files.some((file) => file.via === path)) return [];
    const problem = 'This override is empty, and still hides the `AGENTS.md` beside it from Codex.';
    return [{ kind: 'empty-override', path, problem, fix: 'Remove the file.' }];
  });
}

/** An agent that is in use and starts with nothing, while another starts with instructions. */
function agentsLeftOut({ instructions: { sessions, agents } }: Pick<CommitModel, 'instructions'>): Observation[] {
  const served = sessions.filter((session) => session.cwd === '.').flatMap(startFiles)[0];
  const gets = (session: Session): boolean =>
    session.files.some((file) => file.role === 'entry' || file.role === 'rule');
  return agents
    .filter(
      (agent) =>
        served && !sessions.some((session) => session.agent === agent && (gets(session) || session.cwd !== '.')),
    )
    .map((agent) => ({
      kind: 'left-out',
      subject: agent.id,
      path: served?.path,
      problem: `${agent.name} is in use here, but loads neither this file nor any other instructions.`,
      fix: `Give it an entry file that links to or imports this one, or list the agents in use under \`agents\` in the configuration.`,
    }));
}
