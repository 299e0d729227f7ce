// `AGENTS.md` files that Claude Code does not load, because a `CLAUDE.md` takes their place.
import type { Config } from '../../config/schema.js';
import { sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { childOf, folderOf, isInside, nameOf, relativeTo } from '../../core/paths.js';
import type { Document, TextFile } from '../../core/text/document.js';
import { insertAfter, type Edit } from '../../core/text/edits.js';
import { code, codeList, tokenCount } from '../../core/text/format.js';
import {
  guidanceFiles,
  isForOtherProjects,
  type InstructionFile,
  type Instructions,
} from '../../instructions/instruction-files.js';
import { wholeText } from '../../instructions/loading/sent-text.js';
import { startFiles, startTokens } from '../../instructions/loading/session.js';
import type { LoadedFile, Session } from '../../instructions/loading/types.js';
import { isInToolSection } from '../../instructions/tool-sections.js';
import type { Observation } from '../common/check.js';
import { driftBetween } from './drift.js';
import { pointsTo } from './pointers.js';
import {
  countWithoutSplits,
  isStatedIn,
  missingFrom,
  statementsOf,
  withoutRewordings,
  type Statement,
} from './statements.js';

/** `CLAUDE.md` and `AGENTS.md` count as copies if either has this share of its text in the other. Half of it keeps them so. */
const COPY_SHARE = 0.6;
const MAX_SHARE_LEFT_BY_A_PARAPHRASE = 0.15;
/** An `AGENTS.md` that names `CLAUDE.md`, and is no longer than this or than that file, defers to it. */
const POINTER_CHARACTERS = 600;
/** As in "read the closest AGENTS.md". */
const SENDS_TO_NESTED = /\b(nested|closest|nearest|own|local|per-\w+|\w+-(level|specific))\W+(\w+\W+)?AGENTS\.md/i;
/** An `AGENTS.md` here is shipped with a skill, a web site or a tool's dot-folder, and is not about the folder. */
const SHIPPED = /(^|\/)(skills\/[^/]+|public|static|assets|\.(?!github|claude\/|agents)[^/]+)\//;

interface Hidden {
  file: InstructionFile;
  session: Session;
  /** The `CLAUDE.md` beside it. Undefined if it is hidden by one further up. */
  claudeFile: LoadedFile | undefined;
}

export function hiddenFromClaude(instructions: Instructions, atBase: Instructions, config: Config): Observation[] {
  const hidden = hiddenAgentsFiles(instructions);
  const excessWith = (some: Hidden[]): number =>
    Math.max(...some.map((one) => tokensWith(one, instructions))) - config.size['max-startup-tokens'];
  const observations = hidden.flatMap((one) =>
    (one.claudeFile ? hiddenOrDrifted(one.file, one.claudeFile, one.session, atBase) : []).map((found) =>
      found.kind === 'hidden' ? ifItFits(found, excessWith([one])) : found,
    ),
  );
  const nestedIn = (all: Hidden[]): InstructionFile[] =>
    all.flatMap(({ file, claudeFile }) => (claudeFile ? [] : file));
  // A file that this pull request adds is the one to name first.
  const isOld = ({ path }: InstructionFile): number => Number(atBase.files.has(path));
  const nested = nestedIn(hidden).sort((a, b) => isOld(a) - isOld(b));
  const [first] = nested;
  if (first === undefined) return observations;
  const importerOf = ({ path }: InstructionFile): string => childOf(folderOf(path), 'CLAUDE.md');
  const listed = nested.map(({ path }) => path);
  const problem = `Claude Code never loads ${codeList(listed)}: a \`CLAUDE.md\` above turns off its reading of \`AGENTS.md\`.`;
  const fix = `Put a \`CLAUDE.md\` that holds the one line \`@AGENTS.md\` beside each, starting with ${code(importerOf(first))}.`;
  const edits = nested.map((file): Edit => ({ kind: 'create', path: importerOf(file), text: '@AGENTS.md\n' }));
  const measure = countWithoutSplits(nested, nestedIn(hiddenAgentsFiles(atBase)));
  const found = { kind: 'nested', measure, problem, fix, listed, edits, isCertain: true };
  return [...observations, ifItFits(found, excessWith(hidden.filter(({ claudeFile }) => !claudeFile)))];
}

/** The most that Claude Code would load at start, in the file's folder or below, if it imported the file. */
function tokensWith({ file, session }: Hidden, { sessions }: Instructions): number {
  const below = sessions.filter(({ agent, cwd }) => agent === session.agent && isInside(cwd, folderOf(file.path)));
  return Math.max(...[session, ...below].map(startTokens)) + wholeText(file.document).tokens();
}

/** An import that passes the budget would trade a warning for an error. */
function ifItFits(found: Observation, excess: number): Observation {
  if (excess <= 0) return found;
  const fix = `First shorten what would then load at start by ${tokenCount(excess)}, or it will pass its budget. ${found.fix}`;
  return { ...found, fix, edits: undefined };
}

const sendsToNested = memo((document: Document) => SENDS_TO_NESTED.test(document.text()));

export function hiddenAgentsFiles(instructions: Instructions): Hidden[] {
  const sessions = new Map(
    instructions.sessions.filter((session) => session.agent.id === 'claude').map((session) => [session.cwd, session]),
  );
  const root = sessions.get('.');
  if (!root) return [];
  return guidanceFiles(instructions)
    .filter(isUnseenAgentsFile)
    .flatMap((file): Hidden[] => {
      const folder = folderOf(file.path);
      const session = sessions.get(folder) ?? root;
      const entries = startFiles(session).filter((entry) => entry.role === 'entry');
      const claudeFile = entries.find((entry) =>
        [folder, childOf(folder, '.claude')].includes(folderOf(entry.requestedPath)),
      );
      if (defersToClaudeFile(file, claudeFile)) return [];
      const twin = claudeFile && instructions.files.get(claudeFile.path);
      if (twin && areGeneratedTogether(file, twin)) return [];
      if (claudeFile) return [{ file, session, claudeFile }];
      if (entries.every((entry) => nameOf(entry.requestedPath) === 'AGENTS.md')) return [];
      const seen = [...startFiles(root), ...startFiles(session)];
      const isSentThere = pointsTo(seen, file.path) || seen.some(({ document }) => sendsToNested(document));
      return isSentThere ? [] : [{ file, session, claudeFile }];
    });
}

function isUnseenAgentsFile(file: InstructionFile): boolean {
  return (
    nameOf(file.path) === 'AGENTS.md' &&
    !file.loads.some(({ session }) => session.agent.id === 'claude') &&
    !isForOtherProjects(file) &&
    !SHIPPED.test(file.path) &&
    hasOwnText(file.document)
  );
}

/** A tool that writes its section into `AGENTS.md` has its own way to reach Claude Code. */
function hasOwnText(document: Document): boolean {
  return statementsOf(document).some(({ line }) => !isInToolSection(document, line));
}

/** A generator decides what each agent gets, whether it writes both files or one from the other. */
function areGeneratedTogether(a: InstructionFile, b: InstructionFile): boolean {
  return Boolean(a.generated && b.generated) || a.generated?.source === b.path || b.generated?.source === a.path;
}

function defersToClaudeFile({ document }: InstructionFile, claudeFile: LoadedFile | undefined): boolean {
  if (!document.text().includes('CLAUDE.md')) return false;
  if (document.text().length < POINTER_CHARACTERS) return true;
  if (!claudeFile || document.size > claudeFile.document.size) return false;
  // A copy may name its twin too.
  return missingFrom([claudeFile], document).length > (1 - COPY_SHARE) * statementsOf(document).length;
}

/** The share of `agentsFile` that Claude Code has from `loaded`, or the share of `claudeFile` in it, if that is more. */
function sharedBy(agentsFile: TextFile, claudeFile: TextFile, loaded: readonly TextFile[]): number {
  const length = (statements: Statement[]): number => sum(statements, ({ key }) => key.length);
  const [ofAgents, ofClaude] = [statementsOf(agentsFile.document), statementsOf(claudeFile.document)];
  const unseen = length(missingFrom(loaded, agentsFile.document)) / Math.max(length(ofAgents), 1);
  // The extra 1 keeps a `CLAUDE.md` of a line or two from passing for a copy.
  const own = (missingFrom([agentsFile], claudeFile.document).length + 1) / ofClaude.length;
  return 1 - Math.min(unseen, own);
}

/** A shorter file beside a full guide that never mentions it is written for the other agents, and Claude Code loses nothing. */
function isDigestFor(agentsFile: TextFile, { document }: TextFile): boolean {
  return (
    document.size > Math.max(agentsFile.document.size, POINTER_CHARACTERS) && !document.text().includes('AGENTS.md')
  );
}

/** Claude Code loads `claudeFile` instead of `agentsFile`. Either they are unrelated, or copies that may differ. */
function hiddenOrDrifted(
  agentsFile: InstructionFile,
  claudeFile: LoadedFile,
  session: Session,
  atBase: Instructions,
): Observation[] {
  const loadedHere = startFiles(session).filter((file) => isInside(file.path, session.cwd));
  const importLine = `@${relativeTo(folderOf(claudeFile.path), agentsFile.path)}`;
  const [agentsThen, claudeThen] = [agentsFile, claudeFile].map(({ path }) => atBase.files.get(path));
  const wereCopies = agentsThen && claudeThen && sharedBy(agentsThen, claudeThen, [claudeThen]) >= COPY_SHARE;
  const missing = missingFrom(loadedHere, agentsFile.document);
  // Taking the same text out of both copies leaves them less alike, but hides nothing more.
  const hidesNoMore =
    wereCopies && missing.every((one) => isStatedIn([agentsThen], one) && !isStatedIn([claudeThen], one));
  if (!hidesNoMore && sharedBy(agentsFile, claudeFile, loadedHere) < (wereCopies ? COPY_SHARE / 2 : COPY_SHARE)) {
    const unseen = withoutRewordings(loadedHere, missing);
    if (unseen.length <= statementsOf(agentsFile.document).length * MAX_SHARE_LEFT_BY_A_PARAPHRASE) return [];
    if (!agentsThen && isDigestFor(agentsFile, claudeFile)) return [];
    const { path } = claudeFile;
    const line = claudeFile.document.frontMatterLineCount() + 1;
    const problem = `Claude Code loads this file in place of ${code(agentsFile.path)}, and it neither imports nor repeats it.`;
    const why = 'A link or a mention loads nothing.';
    const edits = [insertAfter(path, line - 1, `${importLine}\n\n`)];
    const fix = `Add the line ${code(importLine)}.`;
    return [{ kind: 'hidden', path, line, problem, why, fix, edits, isCertain: true }];
  }
  const fix = `Keep the shared text in ${code(agentsFile.path)} alone, and import it with ${code(importLine)}.`;
  return driftBetween(agentsFile, claudeFile, loadedHere, atBase).map((found) => ({ ...found, fix }));
}
