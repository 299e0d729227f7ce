import { NEARLY_FULL_SHARE } from '../../config/per-path.js';
import { count, formatNumber } from '../../core/text/format.js';
import type { Observation } from '../common/check.js';

interface SizeChange {
  /** How full the budget is at the base and at the head, where 1 is the budget. */
  before: number;
  after: number;
  /** The characters that the pull request added. */
  growth: number;
  /** The characters that one pull request may add to something that is already over budget. */
  allowance: number;
}

export type BudgetResult = Required<Pick<Observation, 'kind' | 'severity' | 'isOld'>> & Pick<Observation, 'cause'>;

/** Crossing a budget is an error, and what was already over may grow only a little. Undefined if there is room. */
export function compareWithBudget({ before, after, growth, allowance }: SizeChange): BudgetResult | undefined {
  if (after <= 1) {
    return after > NEARLY_FULL_SHARE ? { kind: 'near', severity: 'notice', isOld: growth <= 0 } : undefined;
  }
  if (before <= 1) return { kind: 'over', severity: 'error', isOld: false, cause: 'This pull request took it over.' };
  if (growth <= 0) return { kind: 'over', severity: 'error', isOld: true };
  const isAllowed = growth <= allowance;
  const limit = isAllowed ? 'within the allowance' : `beyond the allowance of ${formatNumber(allowance)}`;
  const cause = `It was over already. This pull request adds ${count(growth, 'character')}, ${limit}.`;
  return { kind: 'over', severity: isAllowed ? 'warning' : 'error', isOld: false, cause };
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
