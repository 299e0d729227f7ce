import { closest } from 'fastest-levenshtein';
import type { Change } from '../change/change.js';
import type { Observation } from '../checks/common/check.js';
import { KNOWN_IDS } from '../checks/index.js';
import { groupBy } from '../core/collections.js';
import { code, list } from '../core/text/format.js';
import type { Waiver } from '../decisions/description/description.js';
import type { Finding } from './findings.js';

const MAX_TARGET = 60;
const MAX_WAIVERS = 500;

export function waiverLine(id: string, reason = '<reason>'): string {
  return `Cold-start-waive: ${id} ${reason}`;
}

/** Marks the findings that the body waives, and describes each waiver that does not count. */
export function applyWaivers(
  findings: Finding[],
  { description, config, pullRequest }: Change,
): { findings: Finding[]; faults: Observation[] } {
  const introduced = findings.filter((finding) => finding.introduced);
  const [byId, byCheck] = [
    groupBy(introduced, (finding) => finding.id),
    groupBy(introduced, (finding) => finding.check),
  ];
  const { label } = config.waivers;
  const lacksLabel = label !== null && pullRequest.labels?.every((own) => own.toLowerCase() !== label.toLowerCase());
  const reasons = new Map<Finding, string>();

  const faultOf = ({ target, reason }: Waiver): Pick<Observation, 'kind' | 'problem' | 'fix'> | undefined => {
    const matches = byId.get(target) ?? byCheck.get(target);
    const lineFor = (id: string): string => code(waiverLine(id, reason || undefined));
    const waiver = `The waiver for ${code(target, MAX_TARGET)}`;
    if (!matches) {
      const nearest = closest(target.slice(0, MAX_TARGET), [...byId.keys(), ...KNOWN_IDS.checks]);
      const meant = (byId.get(nearest) ?? byCheck.get(nearest))?.[0];
      return meant
        ? { kind: 'misspelt', problem: `${waiver} matches no finding.`, fix: `Write ${lineFor(meant.id)}.` }
        : {
            kind: 'unused',
            problem: `${waiver} matches no finding of this pull request.`,
            fix: 'Remove it from the description.',
          };
    }
    if (matches.length > 1) {
      return {
        kind: 'ambiguous',
        problem: `${waiver} does not count, since that check has ${matches.length} findings.`,
        fix: `Waive each by its id: ${list(matches.map(({ id }) => lineFor(id)))}.`,
      };
    }
    if (reason === '')
      return {
        kind: 'no-reason',
        problem: `${waiver} gives no reason, so it does not count.`,
        fix: `Write ${lineFor(matches[0].id)}.`,
      };
    if (lacksLabel)
      return {
        kind: 'no-label',
        problem: `${waiver} counts only while the pull request has the label ${code(label)}.`,
        fix: 'Ask a maintainer to add the label.',
      };
    reasons.set(matches[0], reason);
    return undefined;
  };

  const faults = (description?.waivers ?? []).slice(0, MAX_WAIVERS).flatMap((waiver): Observation[] => {
    const fault = faultOf(waiver);
    return fault ? [{ ...fault, subject: waiver.target, severity: 'warning' }] : [];
  });
  return { findings: findings.map((finding) => ({ ...finding, waived: reasons.get(finding) ?? null })), faults };
}
