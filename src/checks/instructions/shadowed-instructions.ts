import type { CommitModel } from '../../change/commit-model.js';
import { sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { childOf, folderOf, isInside, nameOf, relativeTo } from '../../core/paths.js';
import type { Document } from '../../core/text/document.js';
import { insertAfter, type Edit } from '../../core/text/edits.js';
import { code, codeList, count } from '../../core/text/format.js';
import { lettersAndDigitsOf } from '../../core/text/terms.js';
import { guidanceFiles, type InstructionFile } from '../../instructions/instruction-files.js';
import { withoutComments } from '../../instructions/loading/sent-text.js';
import { startFiles } from '../../instructions/loading/session.js';
import type { LoadedFile, Session } from '../../instructions/loading/types.js';
import type { Check, Observation } from '../common/check.js';

type Commit = Pick<CommitModel, 'instructions' | 'snapshot'>;

/** `CLAUDE.md` and `AGENTS.md` count as copies if either has this share of its text in the other. */
const COPY_SHARE = 0.6;
/** An `AGENTS.md` shorter than this that names `CLAUDE.md` only points there. */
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

/** The lines that two copies should share: not headings, imports, or lines that are about one agent. */
const statementsOf = memo((document: Document) =>
  withoutComments(document).lines.flatMap(({ number, text }) => {
    const key = lettersAndDigitsOf(text);
    return key === '' || /^\s*[#@]/.test(text) || ABOUT_ONE_AGENT.test(text) ? [] : { number, text, key };
  }),
);

/** The statements of `document` that none of `others` has. */
function missingFrom(others: readonly { document: Document }[], document: Document): ReturnType<typeof statementsOf> {
  const held = new Set(others.flatMap((other) => statementsOf(other.document).map((statement) => statement.key)));
  return statementsOf(document).filter((statement) => !held.has(statement.key));
}

function hiddenFromClaude({ instructions }: Commit): Observation[] {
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
    const claudeFile = startFiles(session).find(
      (entry) => entry.role === 'entry' && [folder, childOf(folder, '.claude')].includes(folderOf(entry.requestedPath)),
    );
    if (claudeFile) observations.push(...hiddenOrDrifted(file, claudeFile, session));
    else if (startFiles(session).some((entry) => entry.role === 'entry' && nameOf(entry.requestedPath) !== 'AGENTS.md'))
      nested.push(file.path);
  }
  const [first] = nested;
  if (first === undefined) return observations;
  const importer = childOf(folderOf(first), 'CLAUDE.md');
  const problem = `Claude Code never loads ${codeList(nested)}: a \`CLAUDE.md\` above turns off its reading of \`AGENTS.md\`.`;
  const fix = `Put a \`CLAUDE.md\` that holds the one line \`@AGENTS.md\` beside each, starting with ${code(importer)}.`;
  const edits: Edit[] = [{ kind: 'create', path: importer, text: '@AGENTS.md\n' }];
  return [...observations, { kind: 'nested', measure: nested.length, problem, fix, edits }];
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

/** Claude Code loads `claudeFile` instead of `agentsFile`. Either they are unrelated, or copies that may differ. */
function hiddenOrDrifted(agentsFile: InstructionFile, claudeFile: LoadedFile, session: Session): Observation[] {
  const loadedHere = startFiles(session).filter((file) => isInside(file.path, session.cwd));
  const onlyForCodex = missingFrom(loadedHere, agentsFile.document);
  const onlyForClaude = missingFrom([agentsFile], claudeFile.document);
  const length = (statements: { key: string }[]): number => sum(statements, ({ key }) => key.length);
  const areCopies =
    length(onlyForCodex) <= (1 - COPY_SHARE) * length(statementsOf(agentsFile.document)) ||
    // The extra 1 keeps a `CLAUDE.md` of a line or two from passing for a copy.
    onlyForClaude.length + 1 <= (1 - COPY_SHARE) * statementsOf(claudeFile.document).length;
  const importLine = `@${relativeTo(folderOf(claudeFile.path), agentsFile.path)}`;
  if (!areCopies) {
    const { path } = claudeFile;
    const line = claudeFile.document.frontMatterLineCount() + 1;
    const problem = `Claude Code loads this file in place of ${code(agentsFile.path)}, and it neither imports nor repeats it.`;
    const why = 'A link or a mention loads nothing.';
    const edits = [insertAfter(path, line - 1, `${importLine}\n\n`)];
    return [{ kind: 'hidden', path, line, problem, why, fix: `Add the line ${code(importLine)}.`, edits }];
  }
  const fix = `Keep the shared text in ${code(agentsFile.path)} alone, and import it with ${code(importLine)}.`;
  const drift = (path: string, other: string, agent: string, unseen: typeof onlyForCodex): Observation[] => {
    const [first] = unseen;
    if (!first) return [];
    const [are, them] = unseen.length > 1 ? ['are', 'them'] : ['is', 'it'];
    const problem = `This file and ${code(other)} are copies, but ${count(unseen.length, 'line')} here ${are} not there, so ${agent} never sees ${them}.`;
    return [{ kind: 'drift', path, line: first.number, measure: unseen.length, problem, quote: first.text, fix }];
  };
  return [
    ...drift(agentsFile.path, claudeFile.path, 'Claude Code', onlyForCodex),
    ...drift(claudeFile.path, agentsFile.path, 'Codex', onlyForClaude),
  ];
}

/** Codex does not read `.claude/rules`. Scoped rules are not reported, since Codex has no equivalent for them. */
function rulesHiddenFromCodex({ instructions: { sessions } }: Commit): Observation[] {
  const atRoot = (id: string): LoadedFile[] =>
    sessions.filter((session) => session.agent.id === id && session.cwd === '.').flatMap(startFiles);
  const seen = atRoot('codex');
  if (seen.length === 0 || seen.some(({ document }) => document.text().includes('.claude/rules'))) return [];
  const hidden = atRoot('claude')
    .filter((file) => file.role === 'rule' && missingFrom(seen, file.document).length > 0)
    .map((file) => file.path);
  if (hidden.length === 0) return [];
  const problem = `Only Claude Code loads ${codeList(hidden)}.`;
  const why = `Codex reads \`AGENTS.md\` alone, so the two agents follow different rules.`;
  const fix = 'Move what must hold for both to `AGENTS.md`, or say there that `.claude/rules/` is to be read too.';
  return [{ kind: 'rules', measure: hidden.length, problem, why, fix }];
}

function emptyOverrides({ instructions, snapshot: { tree } }: Commit): Observation[] {
  return instructions.sessions.flatMap((session) => {
    const path = childOf(session.cwd, 'AGENTS.override.md');
    const hides = session.agent.id === 'codex' && tree.isFile(path) && tree.isFile(childOf(session.cwd, 'AGENTS.md'));
    if (!hides || session.files.some((file) => file.requestedPath === path)) return [];
    const problem = 'This override is empty, and still hides the `AGENTS.md` beside it from Codex.';
    return [{ kind: 'empty-override', path, problem, fix: 'Remove the file.' }];
  });
}

/** An agent that is in use and starts with nothing, while another starts with instructions. */
function agentsLeftOut({ instructions: { sessions, agents } }: Commit): Observation[] {
  const [loaded] = sessions.filter((session) => session.cwd === '.').flatMap(startFiles);
  if (!loaded) return [];
  // A session starts in a subfolder only if that folder has instructions.
  const hasInstructions = ({ cwd, files }: Session): boolean =>
    cwd !== '.' || files.some((file) => file.role === 'entry' || file.role === 'rule');
  return agents
    .filter((agent) => !sessions.some((session) => session.agent === agent && hasInstructions(session)))
    .map((agent) => ({
      kind: 'left-out',
      subject: agent.id,
      path: loaded.path,
      problem: `${agent.name} is in use here, but loads neither this file nor any other instructions.`,
      fix: `Give it an entry file that links to or imports this one, or list the agents in use under \`agents\` in the configuration.`,
    }));
}
