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
  // A finding lists the files to which the same text is added.
  const isOfSameEdit = (one: Finding, other: Finding): boolean =>
    one.group === other.group || (one.listed ?? []).includes(other.path ?? '');
  const lesser = new Set(inOrder.filter((one, at) => inOrder.slice(0, at).some((other) => isOfSameEdit(one, other))));
  return findings.map((finding) =>
    finding.isSlight && lesser.has(finding) ? { ...finding, introduced: false } : finding,
  );
}
