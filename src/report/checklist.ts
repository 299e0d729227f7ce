import type { Change } from '../change/change.js';
import type { ItemId } from '../checks/common/check.js';
import { notChecked, type ItemSummary } from '../checks/common/checklist-item.js';
import { CHECKLIST } from '../checks/index.js';
import { code, count } from '../core/text/format.js';
import { needsAction, type Finding } from './findings.js';

export type ItemState = ItemSummary['state'] | 'attention' | 'failed';

/** One line of the readiness checklist, as the report shows it. */
export interface ItemResult {
  id: ItemId;
  title: string;
  state: ItemState;
  /** What was looked at, or why nothing was. */
  evidence: string;
  findings: string[];
}

export function checklistOf(change: Change, findings: readonly Finding[]): Promise<ItemResult[]> {
  return Promise.all(
    CHECKLIST.map(async ({ id, title, checks, describe }) => {
      const own = findings.filter((finding) => finding.item === id);
      const isOff = checks.every((check) => change.config.checks[check.id] === 'off');
      const summary = isOff ? notChecked('turned off in the configuration') : await describe(change);
      return { id, title, ...withFindings(summary, own, findings), findings: own.map((finding) => finding.id) };
    }),
  );
}

function withFindings(
  summary: ItemSummary,
  own: Finding[],
  all: readonly Finding[],
): Pick<ItemResult, 'state' | 'evidence'> {
  const active = own.filter(needsAction);
  const counts = [
    [active.length, 'new finding'],
    [own.filter((finding) => finding.waived !== null).length, 'waived finding'],
    [own.filter((finding) => !finding.introduced).length, 'older finding'],
  ] as const;
  const tally = counts.flatMap(([total, noun]) => (total > 0 ? count(total, noun) : [])).join(', ');
  const evidence = summary.state === 'ok' && tally ? `${tally}; ${summary.evidence}` : tally || summary.evidence;
  if (active.some((finding) => finding.severity === 'error')) return { state: 'failed', evidence };
  const unread = own.find((finding) => finding.check === 'unreadable');
  if (unread) return notChecked(`could not read ${unread.path === null ? 'it all' : code(unread.path)}`);
  // Old debt never fails, but it gets no tick either.
  if (active.length > 0 || own.some((finding) => finding.severity !== 'notice'))
    return { state: 'attention', evidence };
  const isHalfRead = all.some(
    (finding) =>
      finding.check === 'unreadable' &&
      ['too-large', 'utf-16'].includes(finding.kind) &&
      finding.item === 'instructions',
  );
  return isHalfRead && summary.restsOnInstructions
    ? notChecked('an instruction file could not be read')
    : { state: summary.state, evidence };
}
