import { count, number } from '../../text/phrases.js';
import type { Observation } from '../types.js';

/** Past this share of a budget there is a notice, and nothing is added on our advice. */
export const NEARLY_FULL = 0.9;

export interface Step {
  /** How full the budget is at the base and at the head, where 1 is the budget. */
  before: number;
  after: number;
  /** The characters that the pull request added. */
  growth: number;
  allowance: number;
}

export type Verdict = Required<Pick<Observation, 'kind' | 'severity' | 'isOld'>> & {
  /** A sentence on what the pull request did. */
  cause: string;
};

/** The one rule for all sizes: crossing a budget fails, and old debt may grow only a little. */
export function ratchet({ before, after, growth, allowance }: Step): Verdict | undefined {
  const added = `This pull request adds ${count(growth, 'character')}`;
  if (after <= 1) {
    return after > NEARLY_FULL ? { kind: 'near', severity: 'notice', isOld: growth <= 0, cause: '' } : undefined;
  }
  if (before <= 1) return { kind: 'over', severity: 'error', isOld: false, cause: 'This pull request took it over.' };
  if (growth <= 0) return { kind: 'over', severity: 'error', isOld: true, cause: '' };
  return growth > allowance
    ? {
        kind: 'over',
        severity: 'error',
        isOld: false,
        cause: `It was over already. ${added}, beyond the allowance of ${number(allowance)}.`,
      }
    : {
        kind: 'over',
        severity: 'warning',
        isOld: false,
        cause: `It was over already. ${added}, within the allowance.`,
      };
}

/** A claim about loading that rests on documentation alone, or that may not hold, is at most a warning. */
export function capped(verdict: Verdict, isCertain: boolean): Verdict {
  return isCertain || verdict.severity !== 'error' ? verdict : { ...verdict, severity: 'warning' };
}

/** Orders verdicts so that, of several for one cause, the one that matters most is reported. */
export function weightOf({ severity, isOld, kind }: Verdict): number {
  return (isOld ? 0 : 8) + (kind === 'over' ? 4 : 0) + ['notice', 'warning', 'error'].indexOf(severity);
}

export function percent(share: number): string {
  return `${number(Math.floor(share * 100))}%`;
}
