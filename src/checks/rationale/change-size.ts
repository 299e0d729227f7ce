import type { Change } from '../../change/change.js';
import { exclusionMatcher } from '../../config/per-path.js';
import { isProse } from '../../core/paths.js';
import type { TextFile } from '../../core/text/document.js';

const SUBSTANTIAL = { files: 10, lines: 50 };
const GENERATED =
  /(^|\/)(dist\/|__snapshots__\/|go\.sum$|[\w-]+[.-]lock(\.\w+)?$)|\.(snap|lockb?|svg|png|jpe?g|gif|ico|pdf)$/;
const TRANSLATION = /(^|\/)(locales?|i18n|l10n|translations)\/[a-z]{2}([-_]\w{2,4})?[./]|\.(pot?|xli?f|arb|strings)$/;
const TEST_OR_EXAMPLE =
  /(^|\/)(_{0,2}tests?_{0,2}\/|(examples|demos?|fixtures|golden|testdata)\/|test_)|[._](test|spec)\.\w+$/;

/** Whether a change is large enough to need a reason. Files are read only if their number does not settle it. */
export async function isSubstantial({
  diff,
  base,
  head,
  config,
}: Pick<Change, 'diff' | 'base' | 'head' | 'config'>): Promise<boolean> {
  // Documentation, translations, tests and examples say what they are for.
  const needsReason = (path: string): boolean =>
    ![GENERATED, TEST_OR_EXAMPLE, TRANSLATION].some((kind) => kind.test(path)) &&
    !isProse(path) &&
    !exclusionMatcher(config)(path);
  const oldPaths = [...diff.removed, ...diff.modified].filter(needsReason);
  const newPaths = [...diff.added, ...diff.modified].filter(needsReason);
  if (Math.max(oldPaths.length, newPaths.length) >= SUBSTANTIAL.files) return true;
  const [before, after] = await Promise.all([base.snapshot.openAll(oldPaths), head.snapshot.openAll(newPaths)]);
  return linesNotIn(after, before) + linesNotIn(before, after) >= SUBSTANTIAL.lines;
}

/** All files are compared at once, so that a line which moves between two of them does not count. */
function linesNotIn(files: TextFile[], others: TextFile[]): number {
  const linesOf = (some: TextFile[]): string[] =>
    some.flatMap(({ document }) => document.lines().map((line) => line.trim()));
  const known = new Set(['', ...linesOf(others)]);
  return linesOf(files).filter((line) => !known.has(line)).length;
}
