// What the text and Markdown reports both say.
import type { CheckId } from '../checks/ids.js';
import type { ItemState } from '../policy/checklist.js';
import { isActive, type Finding } from '../policy/findings.js';
import { blocks } from '../policy/verdict.js';
import type { LoadRow } from '../report/load.js';
import type { Report } from '../report/report.js';
import { count, number, place } from '../text/phrases.js';
import { groupBy, unique, uniqueBy } from '../util/collections.js';

/** Findings that are shown as one, the gravest first. */
export type Item = [Finding, ...Finding[]];

/** What goes before an item's evidence. */
export const STATE_WORDS: Partial<Record<ItemState, string>> = {
  'not-applicable': 'does not apply: ',
  'not-checked': 'not checked: ',
};

const SIZE_CHECKS: CheckId[] = ['file-size', 'startup-size', 'truncated'];
const BAR_CELLS = 10;
const MOST_FOLDER_ROWS = 3;

/** One edit may trip several size checks, and is still one thing to mend. */
export function itemsOf(findings: readonly Finding[]): Item[] {
  return [...groupBy(findings, (finding) => (SIZE_CHECKS.includes(finding.check) ? finding.path : finding)).values()];
}

/** What an item's further findings add, without the sentences that its first one has said. */
export function otherMessages([first, ...rest]: Item): string[] {
  const said = first.message.split(/(?<=\.) /);
  return rest.map(({ message }) =>
    message
      .split(/(?<=\.) /)
      .filter((sentence) => sentence.includes('`') || !said.includes(sentence))
      .join(' '),
  );
}

export function detailsOf(item: Item): string[] {
  return unique(item.flatMap((finding) => finding.details ?? []));
}

export function headline({ findings, verdict, failOn }: Report): string {
  const items = itemsOf(findings.filter(isActive)).filter(([first]) => first.severity !== 'notice');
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
  return path === null ? undefined : place(path, line);
}

export function bar(share: number, cells = BAR_CELLS): string {
  const filled = Math.min(Math.round(share * cells), cells);
  return '▰'.repeat(filled) + '▱'.repeat(cells - filled);
}

export function change({ baseTokens, headTokens }: LoadRow): string {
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
  return [...roots, ...heaviest.slice(0, MOST_FOLDER_ROWS)].filter((row) => row.baseTokens + row.headTokens > 0);
}

/** A finding in one paragraph, for places that have no room for more. */
export function inOneParagraph(
  { message, quote, details = [], fix }: Finding,
  quoted: (text: string) => string,
): string {
  return [message, ...(quote === undefined ? [] : [quoted(quote)]), ...details, fix].join(' ');
}
