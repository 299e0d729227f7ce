import { fileBudget } from '../../config/per-path.js';
import { maxBy } from '../../core/collections.js';
import { count, number } from '../../core/text/format.js';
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
  checkChange: (change) => [...change.head.instructions.files.values()].flatMap((file) => sizeOf(file, change)),
};

/** A rule that is offered by its description is sent whole once the agent asks for it. */
function whole(file: LoadedFile): LoadedFile {
  return file.when === 'description' ? { ...file, sent: withoutFrontMatter(file.document) } : file;
}

function sizeOf(instruction: InstructionFile, change: SizeInput): Observation[] {
  const loads = instruction.loads.filter(({ file }) => file.role === 'entry' || file.role === 'rule');
  const observed = loads.filter(({ session }) => session.agent.observedVersion !== null);
  const load = maxBy(observed.length > 0 ? observed : loads, ({ file }) => charactersOf(file));
  if (!load) return [];
  const file = whole(load.file);
  const former = fileAtBase(change, file.path, load.session);
  const before = former && whole(former);
  const budget = fileBudget(change.config, file.path, file.via);
  const share = (lines: number, characters: number): number =>
    Math.max(lines / budget.lines, characters / budget.characters);

  const [lines, characters] = [file.sent.lines.length, charactersOf(file)];
  const moved = textMovedInto(change, instruction, file.sent);
  const baseCharacters = (before ? charactersOf(before) : 0) + moved.characters;
  const result = compareWithBudget({
    before: share((before?.sent.lines.length ?? 0) + moved.lines, baseCharacters),
    after: share(lines, characters),
    growth: characters - baseCharacters,
    allowance: change.config.size.allowance,
  });
  if (!result) return [];

  const sizes = [
    { text: count(lines, 'line'), budget: budget.lines, share: lines / budget.lines },
    { text: count(characters, 'character'), budget: budget.characters, share: characters / budget.characters },
  ].sort((a, b) => b.share - a.share);
  const shown = sizes.filter((size, index) => index === 0 || size.share > 1);
  const [size, budgets] = [
    shown.map(({ text }) => text).join(' and '),
    shown.map((one) => number(one.budget)).join(' and '),
  ];
  const wording =
    result.kind === 'near'
      ? { problem: `This file has ${size}, ${percent(share(lines, characters))} of its budget of ${budgets}.` }
      : {
          problem: `This file has ${size}, over its budget of ${budgets}.`,
          why: 'Agents follow long files less reliably.',
        };
  const advice = sizeAdvice(change, file, before);
  return [{ ...cappedUnlessCertain(result, observed.length > 0), path: file.path, ...wording, ...advice }];
}
