import { modelChange, type Change, type Comparison } from '../change/change.js';
import type { Span } from '../change/promotion.js';
import { flatMapAsync } from '../core/collections.js';
import type { Finding } from '../report/findings.js';
import { runChecks } from '../report/report.js';

/**
 * For a promotion or a sync, tells which findings came with the accepted work that it holds: those that this brings,
 * but none of its direct commits does. What its description says, or what only the merge causes, is its own.
 */
export async function checkedBefore(
  { base, head, tip, date, promotion }: Comparison,
  { pullRequest, config, configFile, shared }: Change,
): Promise<((finding: Finding) => boolean) | undefined> {
  if (!promotion) return undefined;
  const broughtBy = async ({ before, after }: Span): Promise<Finding[]> => {
    const comparison = { base: before, head: after, tip, date };
    const { change } = await modelChange(comparison, { ...pullRequest, body: '' }, { config, configFile, shared });
    return (await runChecks(change, false)).filter((finding) => finding.introduced);
  };
  const { synced, directChanges } = promotion;
  // Only the newest commits of a long sync are listed, so what it brings is also measured from the merge base.
  const accepted = synced ? [synced, { before: base, after: synced.after }] : [{ before: base, after: head }];
  const [byBranch, byDirectCommits] = await Promise.all([
    flatMapAsync(accepted, broughtBy),
    flatMapAsync(directChanges, broughtBy),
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
