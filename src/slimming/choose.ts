// Picks the cuts that make room in the budgets at the least loss: a knapsack problem, solved for one budget after another.
import { groupBy, maxBy, sum } from '../core/collections.js';
import { getOrSet } from '../core/memo.js';
import type { Budget } from '../instructions/budgets.js';
import type { Unit } from '../instructions/loading/sent-text.js';
import type { Cut } from './cuts.js';
import { CHARACTERS_A_LINE } from './loss.js';

/** A cut, with the same cut in each file that is a copy of its own. Copies would drift apart if only one changed. */
export type Choice = [Cut, ...Cut[]];

/** Cuts that do not overlap: the last one, and the plan for the text above it. */
interface Plan {
  saving: number;
  loss: number;
  last?: { choice: Choice; above: Plan };
}

const USUAL_GOAL = 0.8;
/** Savings are estimates, so a goal lies this far under the share that it has to beat. */
const MARGIN = 0.015;
/** The loss that is accepted: for each line down to `USUAL_GOAL`, to end a notice as well as an error, only a notice, and an error. */
const WORTH = { line: 0.45, quiet: 500, onlyQuiet: 120, within: 1e6 };
/** Of the plans that save about the same, to within this share of the goal, only the best is kept. */
const STEP = 1 / 200;
const LINES_IN: Record<Unit, number> = {
  line: 1,
  character: 1 / CHARACTERS_A_LINE,
  byte: 1 / CHARACTERS_A_LINE,
  token: 4 / CHARACTERS_A_LINE,
};

/** Text is taken from files other than `sources` only where they copy those. */
export function chooseCuts(cuts: Cut[], budgets: Budget[], sources: ReadonlySet<Cut['file']>): Choice[] {
  const choices = withCopies(cuts).filter(([cut]) => sources.has(cut.file));
  let taken: Choice[] = [];
  // A file's own budget comes first, as it may make room in those that the file shares.
  for (const budget of budgets.toSorted((a, b) => a.paths.size - b.paths.size || b.used / b.size - a.used / a.size)) {
    const more = bestFor(budget, choices, taken);
    taken = [...taken.filter((old) => !more.some((choice) => overlap(choice[0], old[0]))), ...more];
  }
  return taken;
}

/** The choices to add to those that are `taken`. Each replaces those within it. */
function bestFor(budget: Budget, choices: Choice[], taken: Choice[]): Choice[] {
  const { unit, size, paths, reportedFrom } = budget;
  const savingOf = (choice: Choice): number => sum(choice, (cut) => (paths.has(cut.file.path) ? cut.saving[unit] : 0));
  const excessOver = (share: number): number => budget.used - sum(taken, savingOf) - size * share;
  const [usual, quiet, within] = [excessOver(USUAL_GOAL), excessOver(reportedFrom - MARGIN), excessOver(1 - MARGIN)];
  if (quiet <= 0) return [];

  const none: Plan = { saving: 0, loss: 0 };
  let plans = new Map([[0, none]]);
  const useful = choices.filter((choice) => savingOf(choice) > 0);
  for (const own of groupBy(useful, ([cut]) => cut.file).values()) {
    const downTo = [{ endLine: 0, plans }];
    for (const choice of own.toSorted(([a], [b]) => a.endLine - b.endLine)) {
      const [cut] = choice;
      const replaced = taken.filter(([old]) => overlap(cut, old));
      if (replaced.some(([old]) => [...old.removed].some((line) => !cut.removed.has(line)))) continue;
      const [saving, loss] = [
        savingOf(choice) - sum(replaced, savingOf),
        cut.loss - sum(replaced, ([old]) => old.loss),
      ];
      if (saving <= 0) continue;
      plans = new Map(plans);
      for (const above of downTo.findLast(({ endLine }) => endLine < cut.line)?.plans.values() ?? []) {
        const plan = { saving: above.saving + saving, loss: above.loss + loss, last: { choice, above } };
        const step = Math.ceil(Math.min(plan.saving / usual, 1 + STEP) / STEP);
        if (plan.loss < (plans.get(step)?.loss ?? Infinity)) plans.set(step, plan);
      }
      downTo.push({ endLine: cut.endLine, plans });
    }
  }
  const worthOf = ({ saving, loss }: Plan, forQuiet: number): number =>
    Math.min(saving, usual) * LINES_IN[unit] * WORTH.line +
    (saving >= quiet ? forQuiet : 0) +
    (saving >= within && budget.used > size ? WORTH.within : 0) -
    loss;
  const best = (forQuiet: number): Choice[] =>
    choicesIn(maxBy(plans.values(), (plan) => worthOf(plan, forQuiet)) ?? none);
  const [needed, wanted] = [best(0), best(budget.used > size ? WORTH.quiet : WORTH.onlyQuiet)];
  // A notice is no reason to start moving what every session needs.
  const takesLastResort = (plan: Choice[]): boolean => plan.some(([cut]) => cut.isLastResort);
  return takesLastResort(wanted) && !takesLastResort(needed) ? needed : wanted;
}

const choicesIn = ({ last }: Plan): Choice[] => (last ? [...choicesIn(last.above), last.choice] : []);

export const overlap = (a: Cut, b: Cut): boolean => a.file === b.file && a.line <= b.endLine && b.line <= a.endLine;

/** Joins the cuts with the same text in entry files of one folder, such as `CLAUDE.md` and `AGENTS.md`. */
function withCopies(cuts: Cut[]): Choice[] {
  const seen = new Map<Cut['file'], string[]>();
  const keyOf = (cut: Cut): unknown => {
    const { file, form, copied } = cut;
    const text = JSON.stringify([file.guidedFolder, form, copied.map((line) => file.document.lines()[line - 1])]);
    const earlier = getOrSet(seen, file, () => []);
    earlier.push(text);
    return file.role === 'entry' ? `${earlier.filter((other) => other === text).length}${text}` : cut;
  };
  return [...groupBy(cuts, keyOf).values()];
}
