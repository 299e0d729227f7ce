import type { Change, Comparison } from '../change/change.js';
import { isObject } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { folderOf } from '../core/paths.js';
import type { Tree } from '../core/snapshot/tree.js';
import { splitLines } from '../core/text/decode.js';
import { Document } from '../core/text/document.js';
import { applyEdits, insertAfter, replaceOnLine, type TextEdit } from '../core/text/edits.js';
import { code } from '../core/text/format.js';
import { readJson } from '../core/text/settings.js';
import { NO_PULL_REQUEST } from '../decisions/description/pull-request.js';
import { draftOf } from '../decisions/drafting/draft.js';
import { recordDrafter } from '../decisions/drafting/new-record.js';
import { mainEntry } from '../instructions/instruction-files.js';
import { checkPullRequest, modelPullRequest } from './check.js';
import {
  HOOK_COMMAND,
  instructionLines,
  TEMPLATE_PROMPT,
  UNKNOWN_ACTION,
  WORKFLOW_PATH,
  workflowText,
} from './init-texts.js';

const SETTINGS_PATH = '.claude/settings.json';
const RULE_PATH = '.claude/rules/decisions.md';

/** Reads a file from disk, since one that git ignores is in no snapshot and must not be overwritten. */
type ReadFile = (path: string) => string | undefined;

export interface InitResult {
  edits: TextEdit[];
  /** The lines for the instructions, if no file had room for them. */
  linesWithoutRoom: string | undefined;
  /** Whether the workflow that is written names a placeholder instead of the Action. */
  hasPlaceholder: boolean;
}

/** Works out the edits that set Cold Start up. `comparison` is the working tree against itself. */
export async function planInit(
  comparison: Comparison,
  read: ReadFile,
  { action, hook }: { action: string; hook: boolean },
): Promise<InitResult> {
  const { change } = await modelPullRequest(comparison, NO_PULL_REQUEST);
  const { tree } = comparison.head;
  const workflow = workflowEdits(read, action, tree);
  const instructions = await instructionEdits(read, comparison, change);
  return {
    edits: [...workflow, ...templateEdits(read, tree), ...instructions.edits, ...(hook ? hookEdits(read) : [])],
    linesWithoutRoom: instructions.linesWithoutRoom,
    hasPlaceholder: workflow.length > 0 && action === UNKNOWN_ACTION,
  };
}

function append(path: string, before: string | undefined, text: string): TextEdit {
  if (before === undefined) return { kind: 'create', path, text };
  return insertAfter(path, splitLines(before).length, before.trim() === '' ? text : `\n${text}`);
}

function workflowEdits(read: ReadFile, action: string, tree: Tree): TextEdit[] {
  const before = read(WORKFLOW_PATH);
  if (before !== undefined) {
    const lines = splitLines(before);
    const line = lines.findIndex((text) => text.includes(UNKNOWN_ACTION)) + 1;
    return action === UNKNOWN_ACTION ? [] : replaceOnLine(WORKFLOW_PATH, lines, line, UNKNOWN_ACTION, action);
  }
  const usesAction = (path: string): boolean =>
    /\.ya?ml$/.test(path) && (read(path)?.includes(`uses: ${action.replace(/@.*/, '@')}`) ?? false);
  const isInOtherWorkflow = action.includes('@') && tree.children(folderOf(WORKFLOW_PATH)).some(usesAction);
  return isInOtherWorkflow ? [] : [{ kind: 'create', path: WORKFLOW_PATH, text: workflowText(action) }];
}

function templateEdits(read: ReadFile, tree: Tree): TextEdit[] {
  const existing = ['.github', '.', 'docs']
    .flatMap((folder) => tree.children(folder))
    .find((path) => /(^|\/)pull_request_template\.(md|txt)$/i.test(path));
  const path = existing ?? '.github/pull_request_template.md';
  return read(path)?.includes('Decision:') ? [] : [append(path, read(path), TEMPLATE_PROMPT)];
}

/** The lines go to the first file where they would not make the pull request that adds them fail. */
async function instructionEdits(
  read: ReadFile,
  comparison: Comparison,
  change: Change,
): Promise<{ edits: TextEdit[]; linesWithoutRoom?: string }> {
  const { instructions } = change.head;
  const teachesMarker = (text: string | undefined): boolean => text?.includes('`Decision:') ?? false;
  if ([...instructions.files.values()].some(({ document }) => teachesMarker(document.text()))) return { edits: [] };
  const sample = recordDrafter(change)(draftOf({ text: 'sample', context: '' }, change.date, undefined));
  const lines = instructionLines(sample.kind === 'create' ? `${folderOf(sample.path)}/` : sample.path);
  const usesClaude = instructions.agents.some((agent) => agent.id === 'claude');
  for (const path of [mainEntry(instructions)?.path ?? 'AGENTS.md', ...(usesClaude ? [RULE_PATH] : [])]) {
    if (teachesMarker(read(path))) return { edits: [] };
    const edits = [append(path, read(path), lines)];
    const head = comparison.head.withFiles(applyEdits(edits, read));
    const report = await checkPullRequest({ ...comparison, head }, NO_PULL_REQUEST, { config: change.config });
    if (report.verdict === 'pass') return { edits };
  }
  return { edits: [], linesWithoutRoom: lines };
}

function hookEdits(read: ReadFile): TextEdit[] {
  const [path, before] = [SETTINGS_PATH, read(SETTINGS_PATH)];
  if (before?.includes('cold-start hook')) return [];
  const settings = before?.trim() ? readJson(new Document(Buffer.from(before))) : {};
  const hooks = settings?.hooks ?? {};
  const groups: unknown = isObject(hooks) ? (hooks.PreToolUse ?? []) : undefined;
  if (!settings || !isObject(hooks) || !Array.isArray(groups)) {
    throw new InputError(
      `${code(path)} is not valid settings in strict JSON, so nothing was changed. Correct it first.`,
    );
  }
  const ours = { matcher: 'Bash', hooks: [{ type: 'command', command: HOOK_COMMAND }] };
  const updated = { ...settings, hooks: { ...hooks, PreToolUse: [...(groups as unknown[]), ours] } };
  const text = `${JSON.stringify(updated, null, /^[ \t]+/m.exec(before ?? '')?.[0] ?? 2)}\n`;
  if (before === undefined) return [{ kind: 'create', path, text }];
  const end = { line: splitLines(before).length + 1, column: 1 };
  return [{ kind: 'replace', path, start: { line: 1, column: 1 }, end, text }];
}
