import { fileBudget } from '../../config/per-path.js';
import { maxBy } from '../../core/collections.js';
import { count, list, formatNumber } from '../../core/text/format.js';
import type { InstructionFile } from '../../instructions/instruction-files.js';
import { withoutFrontMatter } from '../../instructions/loading/sent-text.js';
import type { LoadedFile } from '../../instructions/loading/types.js';
import type { Check, Observation } from '../common/check.js';
import { cappedUnlessCertain, compareWithBudget, percent } from './budget-rule.js';
import { charactersOf, fileAtBase, textMovedInto, type SizeInput } from './growth.js';
import { sizeAdvice } from './size-advice.js';

export const fileSize: Check = {
  id: 'file-size',
  severity: 'error',
  summary: 'An entry file or rule over its line or character budget',
  checkChange: (change) => [...change.head.instructions.files.values()].flatMap((file) => checkFile(file, change)),
};

/** An agent first sees only the description of some rules. Their size is that of the text it gets on asking. */
function withFullText(file: LoadedFile): LoadedFile {
  return file.when === 'description' ? { ...file, sent: withoutFrontMatter(file.document) } : file;
}

function checkFile(instruction: InstructionFile, change: SizeInput): Observation[] {
  const loads = instruction.loads.filter(({ file }) => file.role === 'entry' || file.role === 'rule');
  // An agent whose loading was observed is better evidence than one for which we have only documentation.
  const observed = loads.filter(({ session }) => session.agent.observedVersion !== null);
  const load = maxBy(observed.length > 0 ? observed : loads, ({ file }) => charactersOf(file));
  if (!load) return [];
  const file = withFullText(load.file);
  const atBase = fileAtBase(change, file.path, load.session);
  const before = atBase && withFullText(atBase);
  const budget = fileBudget(change.config, file.path, file.requestedPath);
  const usedShare = (lines: number, characters: number): number =>
    Math.max(lines / budget.lines, characters / budget.characters);

  const [lines, characters] = [file.sent.lines.length, charactersOf(file)];
  const moved = textMovedInto(change, file);
  const baseCharacters = (before ? charactersOf(before) : 0) + moved.characters;
  const result = compareWithBudget({
    before: usedShare((before?.sent.lines.length ?? 0) + moved.lines, baseCharacters),
    after: usedShare(lines, characters),
    growth: characters - baseCharacters,
    allowance: change.config.size.allowance,
  });
  if (!result) return [];

  const sizes = [
    { text: count(lines, 'line'), budget: budget.lines, share: lines / budget.lines },
    { text: count(characters, 'character'), budget: budget.characters, share: characters / budget.characters },
  ].sort((a, b) => b.share - a.share);
  // The message gives the size that is nearer its budget, and the other too if that is over.
  const shown = sizes.filter((size, index) => index === 0 || size.share > 1);
  const has = `This file has ${list(shown.map(({ text }) => text))}`;
  const budgets = list(shown.map((size) => formatNumber(size.budget)));
  const wording =
    result.kind === 'near'
      ? { problem: `${has}, ${percent(usedShare(lines, characters))} of its budget of ${budgets}.` }
      : { problem: `${has}, over its budget of ${budgets}.`, why: 'Agents follow long files less reliably.' };
  const advice = sizeAdvice(change, file, before);
  return [{ ...cappedUnlessCertain(result, observed.length > 0), path: file.path, ...wording, ...advice }];
}
