import { fileBudget } from '../../config/per-path.js';
import { flatMapAsync } from '../../core/collections.js';
import { list, formatNumber } from '../../core/text/format.js';
import { charactersOf, measuredLoad, withFullText } from '../../instructions/budgets.js';
import { isForOtherProjects, loadsAtRootStart, type InstructionFile } from '../../instructions/instruction-files.js';
import type { LoadedFile } from '../../instructions/loading/types.js';
import type { Check } from '../common/check.js';
import { fileAtBase, type SizeInput } from './at-base.js';
import {
  amountOf,
  cappedUnlessCertain,
  compareWithBudget,
  hasRoom,
  percent,
  usedShare,
  type Size,
} from './budget-rule.js';
import { withoutCopies, type SizeFinding } from './copies.js';
import { growthOf } from './growth.js';
import { sizeAdvice } from './size-advice.js';

const MAX_SHARE_OF_A_STUB = 0.1;

export const fileSize: Check = {
  id: 'file-size',
  severity: 'error',
  summary: 'An entry file or rule over its line or character budget',
  async checkChange(change) {
    const findings = await flatMapAsync([...change.head.instructions.files.values()], (file) =>
      checkFile(file, change),
    );
    return withoutCopies(findings);
  },
};

async function checkFile(instruction: InstructionFile, change: SizeInput): Promise<SizeFinding[]> {
  const load = measuredLoad(instruction);
  if (!load) return [];
  const file = withFullText(load.file);
  const atBase = replacedEntry(instruction, change) ?? fileAtBase(change, file.path, load.session);
  const before = atBase && withFullText(atBase);
  const sizes = sizesOf(before, file, change);
  if (sizes.every(hasRoom)) return [];
  const growth = growthOf(change, {
    before: before ? [before] : [],
    after: [file],
    // We advise splitting a file that is over, and moving text to where it no longer loads in every session.
    mayMoveFrom: (source) =>
      isOverBudget(source, change) || (loadsAtRootStart(source) && !loadsAtRootStart(instruction)),
  });
  const result = cappedUnlessCertain(
    compareWithBudget(sizes, growth, change),
    // A template is for the agents of other projects, whose budgets we do not know.
    load.session.agent.observedVersion !== null && !isForOtherProjects(instruction),
  );
  // The notice is for a file that keeps growing. A new one may well stay as it is.
  if (result.kind === 'near' && !before) return [];

  // The message gives the size that is nearer its budget, and the other too if that is over.
  const shown = sizes.filter((size, index) => index === 0 || usedShare(size) > 1);
  const has = `This file has ${list(shown.map(({ after, unit }) => amountOf(after, unit)))}`;
  const budgets = list(shown.map((size) => formatNumber(size.budget)));
  const wording =
    result.kind === 'near'
      ? { problem: `${has}, ${percent(Math.max(...sizes.map(usedShare)))} of its budget of ${budgets}.` }
      : { problem: `${has}, over its budget of ${budgets}.`, why: 'Agents follow long files less reliably.' };
  const advice = await sizeAdvice(change, file, before, result);
  return [{ growth, observation: { ...result, path: file.path, ...wording, ...advice } }];
}

/**
 * A longer entry file in the same folder that was over budget, and of which a stub or a link is left at most. This file
 * takes its place, as AGENTS.md does that of CLAUDE.md, however much of the text is rewritten.
 */
function replacedEntry(
  { path, role, guidedFolder, document }: InstructionFile,
  change: SizeInput,
): LoadedFile | undefined {
  if (role !== 'entry' || !change.diff.paths.has(path)) return undefined;
  const [before, after] = [change.base.instructions.files, change.head.instructions.files];
  const isReplaced = (old: InstructionFile): boolean =>
    old.role === 'entry' &&
    old.guidedFolder === guidedFolder &&
    old.document.size > Math.max(document.size, before.get(path)?.document.size ?? 0) &&
    (after.get(old.path)?.document.size ?? 0) <= old.document.size * MAX_SHARE_OF_A_STUB &&
    isOverBudget(old, change);
  return [...before.values()].find(isReplaced)?.loads[0].file;
}

/** The file's lines and characters, starting with those that use more of their budget. */
function sizesOf(before: LoadedFile | undefined, after: LoadedFile, { config }: SizeInput): Size[] {
  const budget = fileBudget(config, after.path, after.requestedPath);
  const sizes: Size[] = [
    { unit: 'line', budget: budget.lines, before: before?.sent.lines.length ?? 0, after: after.sent.lines.length },
    {
      unit: 'character',
      budget: budget.characters,
      before: before ? charactersOf(before) : 0,
      after: charactersOf(after),
    },
  ];
  return sizes.sort((a, b) => usedShare(b) - usedShare(a));
}

function isOverBudget({ loads: [{ file }] }: InstructionFile, change: SizeInput): boolean {
  return sizesOf(undefined, withFullText(file), change).some((size) => usedShare(size) > 1);
}
