import { recordWriterFor } from '../decisions/proposals.js';
import { InputError } from '../errors.js';
import { GitRepository } from '../git/repository.js';
import { withFiles } from '../git/snapshots.js';
import type { Context } from '../model/context.js';
import { mainEntry } from '../model/instructions.js';
import { readContext, type Subject } from '../model/read-context.js';
import { draftOf } from '../records/draft.js';
import { applyProposal } from '../records/propose.js';
import { checkPullRequest } from '../report/report.js';
import { code } from '../text/phrases.js';
import { isObject } from '../util/collections.js';
import { folderOf } from '../util/paths.js';
import { applyChanges, readText, requireWorkingTree, type FileChange } from './files.js';
import {
  HOOK_COMMAND,
  instructionLines,
  TEMPLATE_PROMPT,
  UNKNOWN_ACTION,
  WORKFLOW_PATH,
  workflowText,
} from './init-texts.js';
import { parseOptions } from './options.js';
import { print } from './output.js';
import { NO_PULL_REQUEST, readWorkingSubject } from './subject.js';

const SETTINGS_PATH = '.claude/settings.json';
const RULE_PATH = '.claude/rules/decisions.md';

export async function run(args: string[]): Promise<number> {
  const { values } = parseOptions('init', {
    args,
    options: {
      repo: { type: 'string', default: '.' },
      action: { type: 'string', default: UNKNOWN_ACTION },
      hook: { type: 'boolean', default: false },
      'dry-run': { type: 'boolean', default: false },
    },
  });
  if (!/^([\w.-]+(\/[\w.-]+)+@[\w./-]+|\.\/[\w./-]*)$/.test(values.action)) {
    throw new InputError(`--action cannot be ${code(values.action)}. Write it as owner/repo@ref.`);
  }
  await GitRepository.use(values.repo, async (repository) => {
    requireWorkingTree(repository);
    const { root } = repository;
    const subject = await readWorkingSubject(repository, NO_PULL_REQUEST);
    const context = await readContext(subject);
    const changes = [
      workflowChange(root, values.action, context),
      templateChange(root, context),
      await instructionChange(repository, subject, context),
      values.hook ? hookChange(root) : undefined,
    ].filter((change) => change !== undefined);
    applyChanges(root, changes, values['dry-run']);
    if (changes.length === 0) print('Nothing to change: Cold Start is set up here.\n');
    if (changes.some(({ text }) => text.includes(UNKNOWN_ACTION))) {
      print(
        `The workflow cannot run yet: ${UNKNOWN_ACTION} is a placeholder. Run this again with --action owner/repo@ref.\n`,
      );
    }
  });
  return 0;
}

function appended(root: string, path: string, text: string): FileChange {
  const before = readText(root, path);
  return { path, before, text: applyProposal(before ?? '', { path, text: before?.trim() ? `\n${text}` : text }) };
}

function workflowChange(root: string, action: string, { head }: Context): FileChange | undefined {
  const before = readText(root, WORKFLOW_PATH);
  const text = before?.replace(UNKNOWN_ACTION, action) ?? workflowText(action);
  const usesAction = (path: string): boolean =>
    /\.ya?ml$/.test(path) && (readText(root, path)?.includes(`uses: ${action.replace(/@.*/, '@')}`) ?? false);
  const isElsewhere =
    before === undefined &&
    action.includes('@') &&
    head.snapshot.tree.children(folderOf(WORKFLOW_PATH)).some(usesAction);
  return text === before || isElsewhere ? undefined : { path: WORKFLOW_PATH, before, text };
}

function templateChange(root: string, { head }: Context): FileChange | undefined {
  const existing = ['.github', '.', 'docs']
    .flatMap((folder) => head.snapshot.tree.children(folder))
    .find((path) => /(^|\/)pull_request_template\.(md|txt)$/i.test(path));
  const change = appended(root, existing ?? '.github/pull_request_template.md', TEMPLATE_PROMPT);
  return change.before?.includes('Decision:') ? undefined : change;
}

/** The lines go to the first place where they do not make this very pull request fail. */
async function instructionChange(
  repository: GitRepository,
  subject: Subject,
  context: Context,
): Promise<FileChange | undefined> {
  const { instructions } = context.head;
  if ([...instructions.files.values()].some(({ document }) => /`Decision:/.test(document.text()))) return undefined;
  const sample = recordWriterFor(context)(draftOf({ text: 'sample', context: '' }, context.date, undefined));
  const lines = instructionLines(sample.after === undefined ? `${folderOf(sample.path)}/` : sample.path);
  const usesClaude = instructions.agents.some((agent) => agent.id === 'claude');
  for (const path of [mainEntry(instructions)?.path ?? 'AGENTS.md', ...(usesClaude ? [RULE_PATH] : [])]) {
    const change = appended(repository.root, path, lines);
    if (change.before?.includes('`Decision:')) return undefined;
    const report = await checkPullRequest(
      { ...subject, head: withFiles(repository, subject.head, [change]) },
      { failOn: 'error', all: false },
    );
    if (report.verdict === 'pass') return change;
  }
  print(`The instructions have no room within their budget. Trim them, and run this again to add:\n${lines}\n`);
  return undefined;
}

function hookChange(root: string): FileChange | undefined {
  const before = readText(root, SETTINGS_PATH);
  if (before?.includes('cold-start hook')) return undefined;
  const settings = parseSettings(before?.replace(/^\uFEFF/, '').trim() || '{}');
  const hooks = settings?.hooks ?? {};
  const groups: unknown = isObject(hooks) ? (hooks.PreToolUse ?? []) : undefined;
  if (!settings || !isObject(hooks) || !Array.isArray(groups)) {
    throw new InputError(
      `${code(SETTINGS_PATH)} is not valid settings in strict JSON, so nothing was changed. Correct it first.`,
    );
  }
  const group = { matcher: 'Bash', hooks: [{ type: 'command', command: HOOK_COMMAND }] };
  const indent = /^[ \t]+/m.exec(before ?? '')?.[0] ?? 2;
  const text = `${JSON.stringify({ ...settings, hooks: { ...hooks, PreToolUse: [...(groups as unknown[]), group] } }, null, indent)}\n`;
  return { path: SETTINGS_PATH, before, text: before?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text };
}

function parseSettings(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
