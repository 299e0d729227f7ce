// Tells which findings have one cause. Those are shown as one item, and one waiver can cover them all.
import { createHash } from 'node:crypto';
import type { Observation } from '../checks/common/check.js';
import { folderOf } from '../core/paths.js';
import { code } from '../core/text/format.js';

type Found = Omit<Observation, 'path' | 'line'> & { id: string; check: string; path: string | null };

/** The gravest first: text that is lost, then a file to shorten, then a total. */
export const SIZE_CHECKS = ['truncated', 'file-size', 'startup-size'];

/** The size findings of one file say different things, but are one thing to fix. */
export function isAboutSize({ check }: Pick<Found, 'check'>): boolean {
  return SIZE_CHECKS.includes(check);
}

/** The same for all findings of one cause. It does not depend on which or how many they are, so a waiver of it lasts. */
export function groupIdOf(finding: Found): string {
  const hash = createHash('sha256').update(JSON.stringify(causeOf(finding)));
  return `group-${hash.digest('hex').slice(0, 8)}`;
}

/** Unless their checks name a cause, findings have the same one if they say the same but for their subject and place. */
function causeOf(finding: Found): unknown {
  const { id, check, kind, path, subject, problem, quote, sharedCause } = finding;
  if (sharedCause) return sharedCause.key;
  if (path === null) return id;
  if (isAboutSize(finding)) return ['size', path];
  const withoutPlace = problem.replaceAll(code(folderOf(path)), '');
  return [check, kind, subject ? withoutPlace.replaceAll(subject, '') : withoutPlace, quote];
}
