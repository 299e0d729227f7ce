// What the text and Markdown reports both say.
import { groupBy, unique, uniqueBy } from '../../core/collections.js';
import { count, location, number } from '../../core/text/format.js';
import type { ItemState } from '../checklist.js';
import { needsAction, type Finding } from '../findings.js';
import type { LoadRow } from '../load.js';
import type { Report } from '../report.js';
import { blocks } from '../verdict.js';

/** Findings that are shown as one, the gravest first. */
export type FindingGroup = [Finding, ...Finding[]];

/** What goes before an item's evidence. */
export const STATE_WORDS: Partial<Record<ItemState, string>> = {
  'not-applicable': 'does not apply: ',
  'not-checked': 'not checked: ',
};

const SIZE_CHECKS = ['file-size', 'startup-size', 'truncated'];
const BAR_CELLS = 10;
const MAX_FOLDER_ROWS = 3;

/** One edit may trip several size checks, and is still one thing to mend. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  return [...groupBy(findings, (finding) => (SIZE_CHECKS.includes(finding.check) ? finding.path : finding)).values()];
}

/** What an item's further findings add, without the sentences that its first one has said. */
export function otherMessages([first, ...rest]: FindingGroup): string[] {
  return rest.map(({ problem, why, cause }) =>
    [problem, why !== first.why && why, cause !== first.cause && cause].filter(Boolean).join(' '),
  );
}

export function detailsOf(item: FindingGroup): string[] {
  return unique(item.flatMap((finding) => finding.details ?? []));
}

export function headline({ findings, verdict, failOn }: Report): string {
  const items = groupFindings(findings.filter(needsAction)).filter(([first]) => first.severity !== 'notice');
  const toFix = items.filter(([first]) => blocks(first, failOn) || first.severity === 'error').length;
  const toConsider = items.length - toFix;
  const waivers = findings.filter((finding) => finding.waived !== null).length;
  const parts = [
    ...(verdict === 'pass' ? [waivers > 0 ? `passed with ${count(waivers, 'waiver')}` : 'passed'] : []),
    ...(toFix > 0 ? [`${count(toFix, 'thing')} to fix`] : []),
    ...(toConsider > 0 ? [`${toFix > 0 ? number(toConsider) : count(toConsider, 'thing')} to consider`] : []),
    ...(verdict === 'fail' && waivers > 0 ? [count(waivers, 'waiver')] : []),
  ];
  return `Cold start: ${parts.join(', ')}`;
}

export function locationOf({ path, line }: Finding): string | undefined {
  return path === null ? undefined : location(path, line);
}

export function bar(share: number, cells = BAR_CELLS): string {
  const filled = Math.min(Math.round(share * cells), cells);
  return '▰'.repeat(filled) + '▱'.repeat(cells - filled);
}

export function tokenChange({ baseTokens, headTokens }: LoadRow): string {
  return headTokens === baseTokens
    ? ''
    : ` (${headTokens > baseTokens ? '+' : '−'}${number(Math.abs(headTokens - baseTokens))})`;
}

/** Each agent at the root, and the folders whose own total changed otherwise than the root's did. */
export function loadRowsWorthShowing(rows: readonly LoadRow[]): LoadRow[] {
  const growth = (row: LoadRow): number => row.headTokens - row.baseTokens;
  const roots = rows.filter((row) => row.cwd === '.');
  const folders = rows.filter(
    (row) => growth(row) !== 0 && !roots.some((root) => root.agent === row.agent && growth(root) === growth(row)),
  );
  const heaviest = uniqueBy(
    folders.sort((a, b) => b.headTokens - a.headTokens),
    (row) => row.cwd,
  );
  return [...roots, ...heaviest.slice(0, MAX_FOLDER_ROWS)].filter((row) => row.baseTokens + row.headTokens > 0);
}

/** A finding in one paragraph, for places that have no room for more. */
export function inOneParagraph(
  { message, quote, details = [], fix }: Finding,
  quoted: (text: string) => string,
): string {
  return [message, ...(quote === undefined ? [] : [quoted(quote)]), ...details, fix].join(' ');
}
