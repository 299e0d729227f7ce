import type { Comparison } from '../change/change.js';
import { folderOf } from '../core/paths.js';
import type { Tree } from '../core/snapshot/tree.js';
import { splitLines } from '../core/text/decode.js';
import { applyEdits, insertAfter, replaceOnLine, type TextEdit } from '../core/text/edits.js';
import { NO_PULL_REQUEST } from '../decisions/description/pull-request.js';
import { chooseHome } from '../decisions/drafting/choose-home.js';
import { fileToEdit, inCopies } from '../decisions/drafting/entry-line.js';
import { pointerSentence, spareRulePath } from '../decisions/drafting/pointer.js';
import { isReachable } from '../decisions/records/reach.js';
import { mainEntry } from '../instructions/instruction-files.js';
import type { Finding } from '../report/findings.js';
import { checkPullRequest, modelPullRequest } from './check.js';
import { hookEdits } from './init-hook.js';
import {
  HEADING,
  instructionLines,
  PLACEHOLDER_ACTION,
  pointerLine,
  RECORDING_LINE,
  TEMPLATE_PROMPT,
  workflowText,
} from './init-texts.js';

const WORKFLOW_PATH = '.github/workflows/cold-start.yml';

/** Reads from disk rather than from a snapshot, which lacks the files that git ignores. Those must be kept too. */
type ReadFile = (path: string) => string | undefined;

/** Lines that no instruction file can take, and the findings that keep them out of the entry file at `path`. None if it is generated. */
export interface LeftOut {
  path: string;
  lines: string;
  errors: Finding[];
}

export interface InitResult {
  edits: TextEdit[];
  leftOut?: LeftOut;
  /** Whether the workflow that is written names a placeholder instead of the Action. */
  hasPlaceholder: boolean;
}

/** Works out the edits that set Cold Start up. `comparison` is the working tree against itself. */
export async function planInit(
  comparison: Comparison,
  read: ReadFile,
  { action, hook, ask }: { action: string; hook: boolean; ask?: boolean },
): Promise<InitResult> {
  const { tree } = comparison.head;
  const workflow = workflowEdits(read, action, tree);
  const instructions = await instructionEdits(read, comparison);
  // A new instruction file can bring more agents into use.
  const head = comparison.head.withFiles(applyEdits(instructions.edits, read));
  const settings = hook || ask ? await hookEdits({ ...comparison, head }, read, ask) : [];
  return {
    edits: [...workflow, ...templateEdits(read, tree), ...instructions.edits, ...settings],
    leftOut: instructions.leftOut,
    hasPlaceholder: workflow.length > 0 && action === PLACEHOLDER_ACTION,
  };
}

function append(path: string, before: string | undefined, text: string): TextEdit {
  if (before === undefined) return { kind: 'create', path, text };
  const lines = splitLines(before);
  // An earlier run's lines are continued, and need no second heading.
  if (RECORDING_LINE.test(lines.at(-1) ?? '')) return insertAfter(path, lines.length, text.replace(HEADING, ''));
  return insertAfter(path, lines.length, before.trim() === '' ? text : `\n${text}`);
}

/** Creates the workflow unless another one runs the Action already, or fills in the placeholder of an earlier run. */
function workflowEdits(read: ReadFile, action: string, tree: Tree): TextEdit[] {
  const before = read(WORKFLOW_PATH);
  if (before !== undefined) {
    const lines = splitLines(before);
    const line = lines.findIndex((text) => text.includes(PLACEHOLDER_ACTION)) + 1;
    return action === PLACEHOLDER_ACTION ? [] : replaceOnLine(WORKFLOW_PATH, lines, line, PLACEHOLDER_ACTION, action);
  }
  // Where nobody has said whose copy of the Action it is, any owner's counts.
  const step = action === PLACEHOLDER_ACTION ? '/cold-start@' : `uses: ${action.replace(/@.*/, '@')}`;
  const usesAction = (path: string): boolean => /\.ya?ml$/.test(path) && (read(path)?.includes(step) ?? false);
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

/** Adds the lines that are missing to the first instruction file that is within its budget and passes the check with them. */
async function instructionEdits(read: ReadFile, comparison: Comparison): Promise<Omit<InitResult, 'hasPlaceholder'>> {
  const { change } = await modelPullRequest(comparison, NO_PULL_REQUEST);
  const { head, config } = change;
  const { instructions } = head;
  const home = chooseHome('', undefined, { head, changedPaths: [], config });
  const entry = mainEntry(instructions);
  const entryPath = entry ? (await fileToEdit(entry, head.snapshot))?.path : 'AGENTS.md';
  const paths = [entryPath ?? [], spareRulePath(instructions) ?? []].flat();
  const texts = [...[...instructions.files.values()].map(({ document }) => document.text()), ...paths.map(read)];
  const isWritten = (words: string): boolean => texts.some((text) => text?.includes(words));
  const isPointedTo =
    isWritten(pointerSentence(home.path).slice(0, -1)) || (await isReachable(home.path, head, config, RECORDING_LINE));
  if (isWritten('`Decision:') && isPointedTo) return { edits: [] };
  const linesFor = (hasRoom: boolean): string =>
    HEADING +
    (isWritten('`Decision:') ? '' : instructionLines(home.log ? home.path : `${home.path}/`, hasRoom)) +
    (isPointedTo ? '' : pointerLine(home.path, head.snapshot.tree.has(home.path)));
  const appended = (path: string, text: string): TextEdit[] => {
    const edit = append(path, read(path), text);
    return [edit, ...inCopies(edit, instructions)];
  };
  const lines = linesFor(true);
  let leftOut: LeftOut | undefined;
  for (const path of paths) {
    // A generator copies its source into the entry file, so the entry file must have the room.
    const loadedPath = entry && path === entryPath ? entry.path : path;
    const after = comparison.head.withFiles(applyEdits(appended(loadedPath, lines), read));
    const report = await checkPullRequest({ ...comparison, head: after }, NO_PULL_REQUEST, { config });
    const errors = report.findings.filter(
      (finding) => (finding.introduced && finding.severity === 'error') || isOverBudget(finding, loadedPath),
    );
    if (errors.length === 0) {
      const hasRoom = !report.findings.some((finding) => leavesNoRoom(finding, loadedPath));
      return { edits: appended(path, linesFor(hasRoom)) };
    }
    leftOut ??= { path, lines, errors };
  }
  return { edits: [], leftOut: leftOut ?? { path: entry?.path ?? '', lines, errors: [] } };
}

function isOverBudget(finding: Finding, path: string): boolean {
  return finding.check !== 'startup-size' && finding.kind === 'over' && leavesNoRoom(finding, path);
}

/** Whether this finding says that the file, or all that loads at start, is near its budget or over it. */
function leavesNoRoom(finding: Finding, path: string): boolean {
  return (
    finding.check === 'startup-size' || (['file-size', 'truncated'].includes(finding.check) && finding.path === path)
  );
}
