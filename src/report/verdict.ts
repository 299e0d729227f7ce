import { needsAction, type Finding } from './findings.js';

export const FAIL_ON = ['error', 'warning', 'never'] as const;
export type FailOn = (typeof FAIL_ON)[number];
export type Verdict = 'pass' | 'fail';

/** Whether this finding alone makes the pull request fail. */
export function blocks(finding: Finding, failOn: FailOn): boolean {
  return needsAction(finding) && failOn !== 'never' && (finding.severity === 'error' || finding.severity === failOn);
}

/** The one place that decides whether a pull request passes. */
export function verdictOf(findings: readonly Finding[], failOn: FailOn): Verdict {
  return findings.some((finding) => blocks(finding, failOn)) ? 'fail' : 'pass';
}
