import { modelChange, type Change, type Comparison } from '../change/change.js';
import { flatMapAsync } from '../core/collections.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { Finding } from '../report/findings.js';
import { runChecks } from '../report/report.js';

/**
 * For a promotion, tells which findings came with the pull requests that it holds: those that its branch brings, but
 * none of its direct commits does. What its description says, or what only the merge causes, is its own.
 */
export async function checkedBefore(
  { base, head, tip, date, promotion }: Comparison,
  { pullRequest, config, configFile, shared }: Change,
): Promise<((finding: Finding) => boolean) | undefined> {
  if (!promotion) return undefined;
  const broughtBy = async ({ before, after }: Record<'before' | 'after', Snapshot>): Promise<Finding[]> => {
    const comparison = { base: before, head: after, tip, date };
    const { change } = await modelChange(comparison, { ...pullRequest, body: '' }, { config, configFile, shared });
    return (await runChecks(change, false)).filter((finding) => finding.introduced);
  };
  const [byBranch, byDirectCommits] = await Promise.all([
    broughtBy({ before: base, after: head }),
    flatMapAsync(promotion.directChanges, broughtBy),
  ]);
  const keys = new Set(byBranch.map(keyOf));
  // A direct commit that would only have warned is not to blame for the error that the sum of all commits makes.
  const isDirect = (finding: Finding): boolean =>
    byDirectCommits.some(
      (own) => keyOf(own) === keyOf(finding) && (own.severity === 'error' || finding.severity !== 'error'),
    );
  return (finding) => keys.has(keyOf(finding)) && !isDirect(finding);
}

/** A finding's id would not do, since it depends on the path that its file had before the change. */
function keyOf({ check, kind, path, subject }: Finding): string {
  return JSON.stringify([check, kind, path, subject]);
}
