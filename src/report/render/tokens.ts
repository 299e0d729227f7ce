// How reports show the tokens that agents load at start.
import { uniqueBy } from '../../core/collections.js';
import { formatNumber } from '../../core/text/format.js';
import type { LoadRow } from '../load.js';

const MAX_FOLDER_ROWS = 3;

const growth = (row: LoadRow): number => row.headTokens - row.baseTokens;

/** A gauge such as `▰▰▱▱▱`, which is full at a `share` of 1 or more. */
export function bar(share: number, cells = 10): string {
  return '▰'.repeat(Math.min(Math.round(share * cells), cells)).padEnd(cells, '▱');
}

/** Such as " (+120)", or nothing if the total did not change. */
export function tokenChange(row: LoadRow): string {
  return growth(row) === 0 ? '' : ` (${growth(row) > 0 ? '+' : '−'}${formatNumber(Math.abs(growth(row)))})`;
}

/** Each agent at the root, and the largest folders whose total changed by a different amount than the root's. */
export function loadRowsWorthShowing(rows: readonly LoadRow[]): LoadRow[] {
  const roots = rows.filter((row) => row.cwd === '.');
  const changed = rows
    .filter(
      (row) => growth(row) !== 0 && !roots.some((root) => root.agent === row.agent && growth(root) === growth(row)),
    )
    .sort((a, b) => b.headTokens - a.headTokens);
  const folders = uniqueBy(changed, (row) => row.cwd).slice(0, MAX_FOLDER_ROWS);
  return [...roots, ...folders].filter((row) => row.baseTokens + row.headTokens > 0);
}
