// Wording that the text and Markdown reports share.
import { count, location, formatNumber } from '../../core/text/format.js';
import type { ItemResult, ItemState } from '../checklist.js';
import { isFixable, isOldDebt, isWaived, needsAction, type Finding } from '../findings.js';
import { groupFindings } from '../groups.js';
import type { Report } from '../report.js';
import { blocks } from '../verdict.js';

/** An item that has only old debt needs nothing from this pull request, so it gets a quiet mark of its own. */
export type ShownState = ItemState | 'old-debt';

export function shownStateOf({ id, state }: ItemResult, findings: readonly Finding[]): ShownState {
  return state === 'attention' && findings.every((finding) => finding.item !== id || isOldDebt(finding))
    ? 'old-debt'
    : state;
}

/** What goes before the evidence in a line of the checklist. */
export const EVIDENCE_PREFIXES: Partial<Record<ItemState, string>> = {
  'not-applicable': 'does not apply: ',
  'not-checked': 'not checked: ',
};

/** Such as "Cold start: 2 things to fix, 1 to consider". Notices are not counted. */
export function headline({ findings, verdict, failOn }: Report): string {
  const groups = groupFindings(findings.filter(needsAction)).filter(([first]) => first.severity !== 'notice');
  const toFix = groups.filter(([first]) => blocks(first, failOn) || first.severity === 'error').length;
  const toConsider = groups.length - toFix;
  const waivers = groupFindings(findings.filter(isWaived)).length;
  const parts = [
    ...(verdict === 'pass' ? [waivers > 0 ? `passed with ${count(waivers, 'waiver')}` : 'passed'] : []),
    ...(toFix > 0 ? [`${count(toFix, 'thing')} to fix`] : []),
    ...(toConsider > 0 ? [`${toFix > 0 ? formatNumber(toConsider) : count(toConsider, 'thing')} to consider`] : []),
    ...(verdict === 'fail' && waivers > 0 ? [count(waivers, 'waiver')] : []),
  ];
  return `Cold start: ${parts.join(', ')}`;
}

/** How much `fix` would mend, as "this", "all of these" or "2 of these". Undefined if it would mend nothing. */
export function fixableShare(findings: readonly Finding[]): string | undefined {
  const groups = groupFindings(findings.filter(needsAction)).filter(([first]) => first.severity !== 'notice');
  const fixable = groups.filter((group) => group.some(isFixable));
  if (fixable.length === 0) return undefined;
  if (!fixable.flat().every(isFixable)) return groups.length === 1 ? 'a part of this' : 'some of these';
  if (fixable.length < groups.length) return `${formatNumber(fixable.length)} of these`;
  return ['this', 'both'][groups.length - 1] ?? 'all of these';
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
