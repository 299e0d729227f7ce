import { NEARLY_FULL_SHARE } from '../../config/per-path.js';
import { lazy } from '../../core/memo.js';
import { count, formatNumber, tokenCount } from '../../core/text/format.js';
import type { Unit } from '../../instructions/loading/sent-text.js';
import type { Observation } from '../common/check.js';
import type { SizeInput } from './at-base.js';
import type { Growth } from './growth.js';
import { isUpkeep } from './upkeep.js';

/** A budget, and the size at the base and at the head in its unit. */
export interface Size {
  unit: Unit;
  budget: number;
  before: number;
  after: number;
}

export type BudgetResult = Required<Pick<Observation, 'kind' | 'severity' | 'isOld'>> &
  Pick<Observation, 'cause' | 'isSlight'>;

/** What is nearly full is news if this many more edits of the same size would take it over, or as it nears a cut. */
const EDITS_AHEAD = 2;
const NEW_ERROR: BudgetResult = { kind: 'over', severity: 'error', isOld: false };
export const OLD_DEBT: BudgetResult = { ...NEW_ERROR, isOld: true };

export const usedShare = ({ after, budget }: Size): number => after / budget;
export const hasRoom = (size: Size): boolean => usedShare(size) <= NEARLY_FULL_SHARE;

/**
 * Crossing a budget is an error, and what was already over may grow only a little. At least one of the sizes must be
 * nearly full. `cutsOff` says that the agent drops what is over.
 */
export function compareWithBudget(sizes: Size[], growth: Growth, change: SizeInput, cutsOff = false): BudgetResult {
  const added = ({ unit, before, after }: Size): number => Math.min(growth.in(unit), after - before);
  const { allowance } = change.config.size;
  const onlyKeepsUp = lazy(() => isUpkeep(growth, change, cutsOff));
  const over = sizes.filter((size) => usedShare(size) > 1);
  if (over.length === 0) {
    const fillsUp = (size: Size): boolean =>
      !hasRoom(size) &&
      added(size) > 0 &&
      ((cutsOff && hasRoom({ ...size, after: size.before })) || size.after + EDITS_AHEAD * added(size) > size.budget);
    return { kind: 'near', severity: 'notice', isOld: !sizes.some(fillsUp) || onlyKeepsUp(), isSlight: true };
  }

  const wasOver = sizes.some(({ before, budget }) => before > budget);
  // New text is to blame if it alone would pass the budget, or if it is most of the rise.
  const isCrossedByNewText = (size: Size): boolean =>
    size.before + added(size) > size.budget || added(size) > (size.after - size.before) / 2;
  if (!wasOver && over.some(isCrossedByNewText)) return { ...NEW_ERROR, cause: 'This pull request took it over.' };

  const isAllowed = growth.characters <= allowance;
  const grown = over.find((size) => Math.round(added(size)) > 0);
  // What was not over before is here by a move or a new layout, which may well bring a heading or a pointer with it.
  if (growth.characters <= 0 || (isAllowed && (!grown || !wasOver || onlyKeepsUp()))) return OLD_DEBT;
  const opening = wasOver ? 'It was over already.' : 'Text that moved or was laid out anew does not count.';
  const characters = count(growth.characters, 'character');
  if (!grown) {
    const cause = `${opening} This pull request adds no ${over[0]?.unit ?? 'line'}s, but ${characters}.`;
    return { ...NEW_ERROR, severity: 'warning', cause };
  }
  const inUnit = amountOf(added(grown), grown.unit);
  const isSameAmount = grown.unit === 'character' || added(grown) === growth.characters;
  const amount = isSameAmount ? inUnit : `${inUnit} (${characters})`;
  const limit = isAllowed ? 'within the allowance' : `beyond the allowance of ${count(allowance, 'character')}`;
  const cause = `${opening} This pull request adds ${amount}, ${limit}.`;
  return { ...NEW_ERROR, severity: isAllowed ? 'warning' : 'error', cause, isSlight: isAllowed };
}

export function amountOf(value: number, unit: Unit): string {
  return unit === 'token' ? tokenCount(Math.round(value)) : count(Math.round(value), unit);
}

/** Lowers an error to a warning if we are not sure what the agent loads, as when we have only its documentation. */
export function cappedUnlessCertain(result: BudgetResult, isCertain: boolean): BudgetResult {
  return isCertain || result.severity !== 'error' ? result : { ...result, severity: 'warning' };
}

/** Ranks results, to pick one of several with the same cause: new before old, then over before near, then severity. */
export function importanceOf({ severity, isOld, kind }: BudgetResult): number {
  return (isOld ? 0 : 8) + (kind === 'over' ? 4 : 0) + ['notice', 'warning', 'error'].indexOf(severity);
}

export function percent(share: number): string {
  return `${formatNumber(Math.floor(share * 100))}%`;
}
