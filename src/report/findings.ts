import { createHash } from 'node:crypto';
import type { Change } from '../change/change.js';
import type { Check, ItemId, Observation, Severity } from '../checks/common/check.js';
import { CHECKLIST } from '../checks/index.js';
import { groupBy, unique } from '../core/collections.js';
import type { TreeDiff } from '../core/snapshot/tree-diff.js';
import { uniqueEdits } from '../core/text/edits.js';
import { list } from '../core/text/format.js';
import { groupIdOf } from './causes.js';
import { onceForEachSource, withOneCauseForCopies } from './copies.js';
import { isMinor } from './minor.js';
import { markOld } from './old-debt.js';

/** What a check observed, with its id, its final severity, and whether this pull request is to blame for it. */
export interface Finding extends Omit<Observation, 'path' | 'line' | 'severity' | 'item' | 'isOld'> {
  id: string;
  /** An id that all findings of one cause have in common. */
  group: string;
  check: string;
  item: ItemId | undefined;
  path: string | null;
  line: number | null;
  severity: Severity;
  /** `problem`, `why` and `cause` together. */
  message: string;
  /** False for old debt, which was there before the pull request, and for a minor finding. */
  introduced: boolean;
  /** New, but not worth the author's attention. It is listed with old debt, and `--all` reports it in full. */
  isMinor?: boolean;
  /** The reason given in its waiver, which is in the description or a new ignore comment. Null if it has none. */
  waived: string | null;
  /** The finding's whole line with the fix applied. See `suggestions.ts`. */
  suggestion?: string;
}

/** The most severe first. */
export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'notice'];

const LINES_NAMED = 20;

/** Runs one check, and marks each finding as introduced or as old debt. `treatOldAsNew` is the flag `--all`. */
export async function runCheck(check: Check, change: Change, treatOldAsNew: boolean): Promise<Finding[]> {
  if (change.config.checks[check.id] === 'off') return [];
  const [inChange = [], atHead = []] = await Promise.all([
    check.checkChange?.(change),
    check.checkCommit?.(change.head, change),
  ]);
  // Most checks find nothing at the head, and then the base does not matter.
  const atBase = atHead.length > 0 && !treatOldAsNew ? await check.checkCommit?.(change.base, change) : [];
  const identity = (observation: Observation): string => identityAtBase(observation, change.diff);
  const once = (observations: Observation[]): Observation[] => [...groupBy(observations, identity).values()].map(asOne);
  const marked = once([...inChange, ...(await markOld(once(atHead), atBase ?? [], change))]);
  // Each copy has a size of its own, and the size checks word their own advice.
  const { instructions } = change.head;
  const all =
    itemOf(check) === 'budget' ? marked : withOneCauseForCopies(onceForEachSource(marked, instructions), instructions);
  const asNew = (found: Observation): Observation => ({ ...found, isOld: false });
  if (treatOldAsNew) return toFindings(check, all.map(asNew), change);
  const areMinor = await Promise.all(all.map((found) => isMinor({ severity: check.severity, ...found }, change)));
  return toFindings(check, all, change).map((finding, at) =>
    areMinor[at] ? { ...finding, introduced: false, isMinor: true } : finding,
  );
}

/** The first of several observations of one problem, such as a path that a file names twice. Its fix mends them all. */
function asOne([first, ...others]: [Observation, ...Observation[]]): Observation {
  const repeats = others.filter(
    ({ problem, line }) => first.subject && problem === first.problem && line !== first.line,
  );
  const lines = unique(repeats.flatMap(({ line }) => line?.toString() ?? []));
  const fix =
    lines.length > 0
      ? `${first.fix} Do the same on line${lines.length > 1 ? 's' : ''} ${list(lines, LINES_NAMED)}.`
      : first.fix;
  if (!first.isCertain) return { ...first, fix };
  const edits = [first, ...others].flatMap(({ isCertain, edits = [] }) => (isCertain ? edits : []));
  return { ...first, fix, edits: uniqueEdits(edits) };
}

function itemOf(check: Check): ItemId | undefined {
  return CHECKLIST.find((item) => item.checks.includes(check))?.id;
}

/**
 * Finding ids are hashed from this, and open pull requests waive by those ids, so it must never change. It uses the
 * file's path at the base, so that a finding stays the same when its file is renamed.
 */
function identityAtBase({ kind, subject, path }: Observation, diff: TreeDiff): string {
  return JSON.stringify([kind, (path && diff.oldPath(path)) ?? null, subject ?? '']);
}

/** An id ends in 4 digits of a hash, or in 12 if two findings of the check would otherwise share it. */
export function toFindings(check: Check, observations: Observation[], { diff, config }: Change): Finding[] {
  const hashed = observations.map((observation) => {
    const hash = createHash('sha256').update(check.id + identityAtBase(observation, diff));
    return { ...observation, hash: hash.digest('hex') };
  });
  const byShortHash = groupBy(hashed, ({ hash }) => hash.slice(0, 4));
  const level = config.checks[check.id];
  const findings = hashed.map(({ hash, path = null, line = null, isOld, severity = check.severity, ...rest }) => ({
    ...rest,
    id: `${check.id}-${hash.slice(0, byShortHash.get(hash.slice(0, 4))?.length === 1 ? 4 : 12)}`,
    check: check.id,
    item: rest.item ?? itemOf(check),
    path,
    line,
    severity: level === undefined || level === 'off' ? severity : configuredSeverity(severity, check.severity, level),
    message: [rest.problem, rest.why, rest.cause].filter(Boolean).join(' '),
    introduced: !isOld,
    waived: null,
  }));
  return findings.map((finding) => ({ ...finding, group: groupIdOf(finding) }));
}

/**
 * The configured severity replaces the observed one, but never raises a finding that the check itself reports below
 * its usual severity: with `file-size: error`, the notice for a nearly full file stays a notice.
 */
function configuredSeverity(observed: Severity, usual: Severity, configured: Severity): Severity {
  const isMilderThan = (other: Severity): boolean => SEVERITIES.indexOf(observed) > SEVERITIES.indexOf(other);
  return isMilderThan(usual) && isMilderThan(configured) ? observed : configured;
}

export const isWaived = (finding: Finding): boolean => finding.waived !== null;
export const isOldDebt = (finding: Finding): boolean => !finding.introduced && !isWaived(finding);
/** What to call these findings, none of which needs action. */
export const olderNoun = (findings: readonly Finding[]): string =>
  findings.some((finding) => isOldDebt(finding) && finding.isMinor) ? 'older or minor finding' : 'older finding';
/** Whether the pull request's author has something to do: the finding is new, and not waived. */
export const needsAction = (finding: Finding): boolean => finding.introduced && !isWaived(finding);
/** Whether `fix` takes this finding on. */
export const isFixable = (finding: Finding): boolean =>
  needsAction(finding) && finding.isCertain === true && Boolean(finding.edits?.length);
