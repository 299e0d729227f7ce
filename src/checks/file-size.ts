import { withoutFrontMatter } from '../agents/sent-text.js';
import type { LoadedFile } from '../agents/types.js';
import { fileBudget } from '../config/resolve.js';
import type { Context } from '../model/context.js';
import type { InstructionFile } from '../model/instructions.js';
import { count, number } from '../text/phrases.js';
import { maxBy } from '../util/collections.js';
import { charactersOf, formerly, movedInto } from './shared/growth.js';
import { capped, percent, ratchet } from './shared/ratchet.js';
import { sizeAdvice } from './shared/size-advice.js';
import type { Check, Observation } from './types.js';

export const fileSize: Check = {
  id: 'file-size',
  item: 'budget',
  severity: 'error',
  summary: 'An entry file or rule over its line or character budget',
  review: (context) => [...context.head.instructions.files.values()].flatMap((file) => sizeOf(file, context)),
};

/** A rule that is offered by its description is sent whole once the agent asks for it. */
function whole(file: LoadedFile): LoadedFile {
  return file.when === 'description' ? { ...file, sent: withoutFrontMatter(file.document) } : file;
}

function sizeOf(instruction: InstructionFile, context: Context): Observation[] {
  const loads = instruction.loads.filter(({ file }) => file.role === 'entry' || file.role === 'rule');
  const observed = loads.filter(({ session }) => session.agent.observed !== null);
  const load = maxBy(observed.length > 0 ? observed : loads, ({ file }) => charactersOf(file));
  if (!load) return [];
  const file = whole(load.file);
  const former = formerly(context, file.path, load.session);
  const before = former && whole(former);
  const budget = fileBudget(context.config, file.path, file.via);
  const share = (lines: number, characters: number): number =>
    Math.max(lines / budget.lines, characters / budget.characters);

  const [lines, characters] = [file.sent.lines.length, charactersOf(file)];
  const moved = movedInto(context, instruction, file.sent);
  const baseCharacters = (before ? charactersOf(before) : 0) + moved.characters;
  const verdict = ratchet({
    before: share((before?.sent.lines.length ?? 0) + moved.lines, baseCharacters),
    after: share(lines, characters),
    growth: characters - baseCharacters,
    allowance: context.config.size.allowance,
  });
  if (!verdict) return [];

  const { cause, ...rest } = capped(verdict, observed.length > 0);
  const sizes = [
    { text: count(lines, 'line'), budget: budget.lines, share: lines / budget.lines },
    { text: count(characters, 'character'), budget: budget.characters, share: characters / budget.characters },
  ].sort((a, b) => b.share - a.share);
  const shown = sizes.filter((size, index) => index === 0 || size.share > 1);
  const [size, budgets] = [
    shown.map(({ text }) => text).join(' and '),
    shown.map((one) => number(one.budget)).join(' and '),
  ];
  const message =
    rest.kind === 'near'
      ? `This file has ${size}, ${percent(share(lines, characters))} of its budget of ${budgets}.`
      : `This file has ${size}, over its budget of ${budgets}. Agents follow long files less reliably. ${cause}`.trim();
  return [{ ...rest, path: file.path, message, ...sizeAdvice(context, file, before) }];
}
