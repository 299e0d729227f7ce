// Picks the cuts that make room in the budgets: one at a time, each the least missed for what it saves.
import { groupBy, sum, unique } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { Budget } from '../instructions/budgets.js';
import type { Unit } from '../instructions/loading/sent-text.js';
import type { Cut } from './cuts.js';
import { sectionsAbove, type Section } from './sections/outline.js';

/** A cut, with the same cut in each file that is a copy of its own. Copies would drift apart if only one changed. */
export type Choice = [Cut, ...Cut[]];

interface Step {
  choice: Choice;
  replaced: Choice[];
  saving: number;
  price: number;
}

const USUAL_GOAL = 0.8;
/** Savings in tokens and characters are estimates, so a goal lies this far under the share that it has to beat. */
const MARGIN = 0.01;
const SMALL_LOSS = 20;
/** The loss that is accepted for each line saved. */
const MAX_LOSS_A_LINE = {
  // To lessen an error that cannot be ended.
  partial: 1,
  // To end a notice, or to reach `USUAL_GOAL`.
  nearlyFull: 3,
  // To end an error without leaving a notice.
  quiet: 25,
};
/** A list of pointers takes a heading or a label, and the blank lines around that. */
const LINES_A_LIST = 3;
/** More than nearly any real file gives. Past it, the search takes short cuts. */
const MANY_CHOICES = 800;
const MAX_RETRIED = 30;
const CHARACTERS_A_LINE = 100;
const LINES_IN: Record<Unit, number> = {
  line: 1,
  character: 1 / CHARACTERS_A_LINE,
  byte: 1 / CHARACTERS_A_LINE,
  token: 4 / CHARACTERS_A_LINE,
};

/** Text is taken from files other than `sources` only where they copy those. */
export function chooseCuts(cuts: Cut[], budgets: Budget[], sources: ReadonlySet<Cut['file']>): Choice[] {
  const choices = withCopies(cuts).filter(([cut]) => sources.has(cut.file));
  // A file's own budget comes first, as it may make room in those that the file shares.
  const inOrder = budgets.toSorted((a, b) => a.paths.size - b.paths.size || b.used / b.size - a.used / a.size);
  let plan: Choice[] = [];
  for (const budget of inOrder) {
    plan = fitted(
      plan,
      choices.filter((choice) => savedBy(choice, budget) > 0),
      budget,
    );
  }
  // What would hardly be missed goes too, which leaves a file that was over room to grow.
  for (const budget of inOrder.filter(({ used, size }) => used > size)) {
    const useful = choices.filter((choice) => savedBy(choice, budget) > 0 && isHardlyMissed(choice[0]));
    plan = extended(plan, useful, budget, USUAL_GOAL, MAX_LOSS_A_LINE.nearlyFull);
  }
  return withoutNeedless(plan, plan, budgets, USUAL_GOAL);
}

/** Reference matter, or text for one folder or procedure, that holds no rule. */
function isHardlyMissed({ nature, pointer, rules, loss }: Cut): boolean {
  const canWait = pointer.form === 'sample' || nature === 'reference' || nature === 'scoped';
  return canWait && rules.moved === 0 && loss <= SMALL_LOSS;
}

function mostMissedFirst(choices: Choice[]): Choice[] {
  return choices.toSorted(([a], [b]) => b.loss - a.loss);
}

/** A large choice can make earlier ones needless for `share` of the budgets. */
function withoutNeedless(start: Choice[], loose: Choice[], budgets: Budget[], share: number): Choice[] {
  return mostMissedFirst(loose)
    .slice(0, MAX_RETRIED)
    .reduce((plan, choice) => {
      const without = plan.filter((other) => other !== choice);
      return budgets.some((one) => savedBy(choice, one) > 0 && excessOf(without, one, share) > 0) ? plan : without;
    }, start);
}

/** Ends the budget's notice if it can, or else its error. If it can do neither, it takes only text that is little missed. */
function fitted(earlier: Choice[], choices: Choice[], budget: Budget): Choice[] {
  const [quiet, within] = [budget.reportedFrom - MARGIN, 1 - MARGIN];
  const isOver = budget.used > budget.size;
  const maxLoss = isOver ? MAX_LOSS_A_LINE.quiet : MAX_LOSS_A_LINE.nearlyFull;
  const gently = (plan: Choice[]): Choice[] => extended(plan, choices, budget, quiet, maxLoss);
  let plan = gently(earlier);
  if (isOver && excessOf(plan, budget, within) > 0) plan = gently(extended(plan, choices, budget, within, Infinity));
  const share = [quiet, within].find((one) => excessOf(plan, budget, one) <= 0);
  if (share !== undefined) return improved(plan, earlier, choices, budget, share);
  const safe = choices.filter(([{ rules }]) => rules.hidden === 0);
  return extended(earlier, safe, budget, within, MAX_LOSS_A_LINE.partial);
}

const savedBy = (choice: Choice, { paths, unit }: Budget): number =>
  sum(choice, (cut) => (paths.has(cut.file.path) ? cut.saving[unit] : 0));

function excessOf(plan: Choice[], budget: Budget, share: number): number {
  const listed = plan.flat().filter(({ pointer, file }) => pointer.form === 'listed' && budget.paths.has(file.path));
  const lists = unique(listed.map(({ section, file }) => sectionsAbove(section).at(-1) ?? file));
  const overhead = budget.unit === 'line' ? lists.length * LINES_A_LIST : 0;
  return budget.used + overhead - sum(plan, (choice) => savedBy(choice, budget)) - budget.size * share;
}

/** Adds choices until the budget is down to `share`, or no more are worth it. Each replaces those that it overlaps. */
function extended(start: Choice[], choices: Choice[], budget: Budget, share: number, maxLoss: number): Choice[] {
  let plan = start;
  for (let needed = excessOf(plan, budget, share); needed > 0; needed = excessOf(plan, budget, share)) {
    const steps = stepsFrom(plan, choices, budget, needed, maxLoss);
    if (steps.length === 0) break;
    // With very many choices, it takes several in a pass, so that the passes stay few.
    const taken: Step[] = [];
    for (const step of steps.slice(0, Math.ceil((choices.length / MANY_CHOICES) ** 2))) {
      const isEnough = sum(taken, ({ saving }) => saving) >= needed;
      if (!isEnough && !taken.some((other) => touches(step, other))) taken.push(step);
    }
    const replaced = new Set(taken.flatMap((step) => step.replaced));
    plan = [...plan.filter((old) => !replaced.has(old)), ...taken.map(({ choice }) => choice)];
  }
  return plan;
}

const touches = (a: Step, b: Step): boolean =>
  overlap(a.choice[0], b.choice[0]) || a.replaced.some((old) => b.replaced.includes(old));

/** The choices that would save more than those they replace, the cheapest first. */
function stepsFrom(plan: Choice[], choices: Choice[], budget: Budget, needed: number, maxLoss: number): Step[] {
  const byChapter = groupBy(plan, ([cut]) => chapterOf(cut.section));
  const steps = choices.flatMap((choice) => {
    const replaced = byChapter.get(chapterOf(choice[0].section))?.filter(([old]) => overlap(choice[0], old)) ?? [];
    const saving = savedBy(choice, budget) - sum(replaced, (old) => savedBy(old, budget));
    const loss = choice[0].loss - sum(replaced, ([old]) => old.loss);
    const isWorthIt = saving > 0 && loss <= saving * LINES_IN[budget.unit] * maxLoss;
    // What it saves beyond the need does not count, so that a small need takes a small cut.
    return isWorthIt ? { choice, replaced, saving, price: loss / Math.min(saving, needed) } : [];
  });
  return steps.sort((a, b) => a.price - b.price);
}

const chapterOf = memo((section: Section): Section => sectionsAbove(section)[0] ?? section);

/** Tries each large choice in the place of several small ones. Then tries without each new choice, the most missed first, as a lesser one may do. */
function improved(start: Choice[], earlier: Choice[], choices: Choice[], budget: Budget, share: number): Choice[] {
  const lossOf = (plan: Choice[]): number => sum(plan, ([cut]) => cut.loss);
  let plan = start;
  const retries = MAX_RETRIED * Math.min((MANY_CHOICES / choices.length) ** 2, 1);
  const isNew = ([cut]: Choice): boolean => !earlier.some(([old]) => overlap(cut, old));
  const tryOut = (other: Choice[]): void => {
    if (excessOf(other, budget, share) <= 0 && lossOf(other) < lossOf(plan)) plan = other;
  };
  const largest = choices.filter(isNew).sort((a, b) => savedBy(b, budget) - savedBy(a, budget));
  for (const choice of largest.slice(0, retries)) {
    const others = plan.filter(([cut]) => !overlap(cut, choice[0]));
    tryOut(withoutNeedless([...others, choice], others.filter(isNew), [budget], share));
  }
  for (const choice of mostMissedFirst(plan.filter(isNew)).slice(0, retries)) {
    const isOther = (other: Choice): boolean => other !== choice;
    tryOut(extended(plan.filter(isOther), choices.filter(isOther), budget, share, MAX_LOSS_A_LINE.quiet));
  }
  return plan;
}

/** Whether they take the same text, or would each put a pointer under one heading. */
export function overlap(a: Cut, b: Cut): boolean {
  if (a.file !== b.file || a.section.endLine < b.section.line || b.section.endLine < a.section.line) return false;
  if (a.section === b.section && a.pointer.form !== 'sample' && b.pointer.form !== 'sample') return true;
  return takesFrom(a, b) || takesFrom(b, a);
}

const takesFrom = ({ copied }: Cut, { removed }: Cut): boolean => copied.some((line) => removed.has(line));

/** Joins the cuts with the same text in entry files of one folder, such as `CLAUDE.md` and `AGENTS.md`. */
function withCopies(cuts: Cut[]): Choice[] {
  const seen = new Map<string, number>();
  const keyOf = (cut: Cut): unknown => {
    const { file, pointer, copied, removed } = cut;
    if (file.role !== 'entry') return cut;
    const lines = copied.map((line) => [file.document.lines()[line - 1], removed.has(line)]);
    const text = JSON.stringify([file.guidedFolder, pointer.form, lines]);
    const earlier = seen.get(file.path + text) ?? 0;
    seen.set(file.path + text, earlier + 1);
    return `${earlier}${text}`;
  };
  const choices = [...groupBy(cuts, keyOf).values()];
  // Text that they share leaves both or neither, so one cannot take it along with text of its own.
  const shared = groupBy(choices.filter((choice) => choice.length > 1).flat(), ({ section }) => chapterOf(section));
  const takesShared = (cut: Cut): boolean =>
    shared.get(chapterOf(cut.section))?.some((other) => takesFrom(other, cut)) ?? false;
  return choices.filter((choice) => choice.length > 1 || !takesShared(choice[0]));
}
