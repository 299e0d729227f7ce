import { groupBy } from '../core/collections.js';
import { isAboutSize, SIZE_CHECKS } from './causes.js';
import { needsAction, SEVERITIES, type Finding } from './findings.js';

/** One small edit may add to several budgets. Only the gravest of those is news, and the others stay old debt. */
export function onceForSlightGrowth(findings: Finding[]): Finding[] {
  const inOrder = findings
    .filter((finding) => isAboutSize(finding) && needsAction(finding))
    .sort(
      (a, b) =>
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
        SIZE_CHECKS.indexOf(a.check) - SIZE_CHECKS.indexOf(b.check),
    );
  const lesser = new Set([...groupBy(inOrder, ({ group }) => group).values()].flatMap(([, ...others]) => others));
  return findings.map((finding) =>
    finding.isSlight && lesser.has(finding) ? { ...finding, introduced: false } : finding,
  );
}
