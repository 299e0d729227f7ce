import { createHash } from 'node:crypto';
import type { Change } from '../change/change.js';
import type { Check, ItemId, Observation, Severity } from '../checks/common/check.js';
import { CHECKLIST } from '../checks/index.js';
import { groupBy, uniqueBy } from '../core/collections.js';
import type { TreeDiff } from '../core/snapshot/tree-diff.js';

/** An observation, with what it means for this pull request. */
export interface Finding extends Omit<Observation, 'path' | 'line' | 'severity' | 'item' | 'isOld'> {
  id: string;
  check: string;
  item: ItemId | undefined;
  path: string | null;
  line: number | null;
  severity: Severity;
  /** `problem`, `why` and `cause` together. */
  message: string;
  /** False for old debt. */
  introduced: boolean;
  /** The waiver's reason. */
  waived: string | null;
  /** What its line should become. See `suggestions.ts`. */
  suggestion?: string;
}

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'notice'];

/** Runs one check, and tells what the pull request introduced from what was there before. */
export async function runCheck(check: Check, change: Change, treatOldAsNew: boolean): Promise<Finding[]> {
  if (change.config.checks[check.id] === 'off') return [];
  const [inChange = [], atHead = []] = await Promise.all([
    check.checkChange?.(change),
    check.checkCommit?.(change.head, change),
  ]);
  // Most checks find nothing at the head, and then the base does not matter.
  const atBase = atHead.length > 0 && !treatOldAsNew ? await check.checkCommit?.(change.base, change) : [];
  const identity = (observation: Observation): string => identityAtBase(observation, change.diff);
  const all = uniqueBy([...inChange, ...markOld(uniqueBy(atHead, identity), atBase ?? [], identity)], identity);
  return toFindings(check, treatOldAsNew ? all.map((one) => ({ ...one, isOld: false })) : all, change);
}

function identityOf({ kind, subject }: Observation, path: string | undefined): string {
  return JSON.stringify([kind, path ?? null, subject ?? '']);
}

/** Uses the file's path at the base, so that a finding stays the same when its file is renamed. */
function identityAtBase(observation: Observation, diff: TreeDiff): string {
  return identityOf(observation, observation.path && diff.oldPath(observation.path));
}

function markOld(atHead: Observation[], atBase: Observation[], identity: (one: Observation) => string): Observation[] {
  const before = new Map(atBase.map((old) => [identityOf(old, old.path), old]));
  const present = new Set(atHead.map(identity));
  // A faulty line that moved from one file to another is the same old problem, so these are compared without a path.
  const inAnyFile = (observation: Observation): string => identityOf(observation, undefined);
  const moved = new Set([...before].flatMap(([key, old]) => (present.has(key) || !old.subject ? [] : inAnyFile(old))));
  return atHead.map((observation) => {
    const old = before.get(identity(observation));
    const isOld = old ? (observation.measure ?? 0) <= (old.measure ?? 0) : moved.has(inAnyFile(observation));
    return { ...observation, isOld };
  });
}

export function toFindings(check: Check, observations: Observation[], { diff, config }: Change): Finding[] {
  const hashed = observations.map((observation) => {
    const hash = createHash('sha256').update(check.id + identityAtBase(observation, diff));
    return { observation, hash: hash.digest('hex') };
  });
  const byShortHash = groupBy(hashed, ({ hash }) => hash.slice(0, 4));
  const level = config.checks[check.id];
  return hashed.map(
    ({ observation: { path = null, line = null, isOld, severity = check.severity, ...rest }, hash }) => ({
      ...rest,
      id: `${check.id}-${hash.slice(0, byShortHash.get(hash.slice(0, 4))?.length === 1 ? 4 : 12)}`,
      check: check.id,
      item: rest.item ?? CHECKLIST.find((item) => item.checks.includes(check))?.id,
      path,
      line,
      severity: level === undefined || level === 'off' ? severity : configuredSeverity(severity, check.severity, level),
      message: [rest.problem, rest.why, rest.cause].filter(Boolean).join(' '),
      introduced: !isOld,
      waived: null,
    }),
  );
}

/** A level sets a check's findings, but never raises those that the check itself ranks lower, such as "90% full". */
function configuredSeverity(own: Severity, usual: Severity, level: Severity): Severity {
  const rank = (severity: Severity): number => SEVERITIES.indexOf(severity);
  return rank(own) > rank(usual) && rank(own) > rank(level) ? own : level;
}

/** Whether a finding asks something of this pull request's author. */
export function needsAction(finding: Finding): boolean {
  return finding.introduced && finding.waived === null;
}
