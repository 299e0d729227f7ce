// Wording and grouping that the text and Markdown reports share.
import { groupBy, unique } from '../../core/collections.js';
import { count, location, formatNumber } from '../../core/text/format.js';
import type { ItemState } from '../checklist.js';
import { isWaived, needsAction, type Finding } from '../findings.js';
import type { Report } from '../report.js';
import { blocks } from '../verdict.js';

/** Findings that are shown as one entry, the most severe first. */
export type FindingGroup = [Finding, ...Finding[]];

/** What goes before the evidence in a line of the checklist. */
export const EVIDENCE_PREFIXES: Partial<Record<ItemState, string>> = {
  'not-applicable': 'does not apply: ',
  'not-checked': 'not checked: ',
};

const SIZE_CHECKS = ['file-size', 'startup-size', 'truncated'];

/** Groups the size findings of each file, since they are one thing to fix. Any other finding is a group by itself. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  return [...groupBy(findings, (finding) => (SIZE_CHECKS.includes(finding.check) ? finding.path : finding)).values()];
}

/** The messages of a group's other findings, without the sentences that repeat the first finding's. */
export function otherMessages([first, ...rest]: FindingGroup): string[] {
  return rest.map(({ problem, why, cause }) =>
    [problem, why !== first.why && why, cause !== first.cause && cause].filter(Boolean).join(' '),
  );
}

export function detailsOf(group: FindingGroup): string[] {
  return unique(group.flatMap((finding) => finding.details ?? []));
}

/** Such as "Cold start: 2 things to fix, 1 to consider". Notices are not counted. */
export function headline({ findings, verdict, failOn }: Report): string {
  const groups = groupFindings(findings.filter(needsAction)).filter(([first]) => first.severity !== 'notice');
  const toFix = groups.filter(([first]) => blocks(first, failOn) || first.severity === 'error').length;
  const toConsider = groups.length - toFix;
  const waivers = findings.filter(isWaived).length;
  const parts = [
    ...(verdict === 'pass' ? [waivers > 0 ? `passed with ${count(waivers, 'waiver')}` : 'passed'] : []),
    ...(toFix > 0 ? [`${count(toFix, 'thing')} to fix`] : []),
    ...(toConsider > 0 ? [`${toFix > 0 ? formatNumber(toConsider) : count(toConsider, 'thing')} to consider`] : []),
    ...(verdict === 'fail' && waivers > 0 ? [count(waivers, 'waiver')] : []),
  ];
  return `Cold start: ${parts.join(', ')}`;
}

export function locationOf({ path, line }: Finding): string | undefined {
  return path === null ? undefined : location(path, line);
}

/** Joins the parts that are not empty, with a blank line between them. */
export function paragraphs(parts: string[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** A finding in one paragraph, for annotations and SARIF. `formatQuote` sets the author's words apart. */
export function inOneParagraph(finding: Finding, formatQuote: (text: string) => string): string {
  const { message, quote, details = [], fix } = finding;
  return [message, ...(quote === undefined ? [] : [formatQuote(quote)]), ...details, fix].join(' ');
}
