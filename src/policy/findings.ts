import { createHash } from 'node:crypto';
import type { CheckId } from '../checks/ids.js';
import type { Check, ItemId, Observation, Severity } from '../checks/types.js';
import type { Context } from '../model/context.js';
import { groupBy, uniqueBy } from '../util/collections.js';

export interface Finding extends Omit<Observation, 'severity' | 'isOld' | 'item'> {
  id: string;
  check: CheckId;
  item: ItemId | null;
  severity: Severity;
  introduced: boolean;
  /** The waiver's reason. */
  waived: string | null;
}

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'notice'];

/** Runs one check, and tells what the pull request introduced from what it found there. */
export function runCheck(check: Check, context: Context, treatOldAsNew: boolean): Finding[] {
  if (context.config.checks[check.id] === 'off') return [];
  const inspected = check.inspect?.(context.head, context) ?? [];
  // Most checks find nothing at the head, and then the base does not matter.
  const former = inspected.length > 0 && !treatOldAsNew ? (check.inspect?.(context.base, context) ?? []) : [];
  const identity = (observation: Observation): string =>
    identityOf(observation, observation.path && context.changes.origin(observation.path));
  const observations = uniqueBy(
    [...(check.review?.(context) ?? []), ...markOld(uniqueBy(inspected, identity), former, identity)],
    identity,
  );
  return toFindings(
    check,
    observations.map((one) => (treatOldAsNew ? { ...one, isOld: false } : one)),
    context,
  );
}

function identityOf({ kind, subject }: Observation, path: string | null): string {
  return JSON.stringify([kind, path, subject ?? '']);
}

function markOld(
  observations: Observation[],
  former: Observation[],
  identity: (observation: Observation) => string,
): Observation[] {
  const before = new Map(former.map((old) => [identityOf(old, old.path), old]));
  const present = new Set(observations.map(identity));
  // A faulty line that moved from one file to another is the same old fault.
  const departed = new Set(
    [...before].flatMap(([key, old]) => (present.has(key) || !old.subject ? [] : identityOf(old, null))),
  );
  return observations.map((observation) => {
    const old = before.get(identity(observation));
    const isOld = old ? (observation.measure ?? 0) <= (old.measure ?? 0) : departed.has(identityOf(observation, null));
    return { ...observation, isOld };
  });
}

export function toFindings(check: Check, observations: Observation[], { changes, config }: Context): Finding[] {
  const hashOf = (one: Observation): string =>
    createHash('sha256')
      .update(check.id + identityOf(one, one.path && changes.origin(one.path)))
      .digest('hex');
  const hashed = observations.map((observation) => ({ observation, hash: hashOf(observation) }));
  const byShortHash = groupBy(hashed, ({ hash }) => hash.slice(0, 4));
  const level = config.checks[check.id];
  return hashed.map(({ observation: { isOld, severity = check.severity, item, ...rest }, hash }) => ({
    ...rest,
    id: `${check.id}-${hash.slice(0, byShortHash.get(hash.slice(0, 4))?.length === 1 ? 4 : 12)}`,
    check: check.id,
    item: item ?? check.item,
    severity: level === undefined || level === 'off' ? severity : configuredSeverity(severity, check.severity, level),
    introduced: !isOld,
    waived: null,
  }));
}

/** A level sets a check's findings, but never raises those that the check itself ranks lower, such as "90% full". */
function configuredSeverity(own: Severity, usual: Severity, level: Severity): Severity {
  const rank = (severity: Severity): number => SEVERITIES.indexOf(severity);
  return rank(own) > rank(usual) && rank(own) > rank(level) ? own : level;
}

/** Whether a finding asks something of this pull request's author. */
export function isActive(finding: Finding): boolean {
  return finding.introduced && finding.waived === null;
}
