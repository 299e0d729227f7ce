import type { Change } from '../change/change.js';
import type { ItemId } from '../checks/common/check.js';
import { notChecked, type ItemSummary } from '../checks/common/checklist-item.js';
import { CHECKLIST } from '../checks/index.js';
import { code, count } from '../core/text/format.js';
import { isOldDebt, isWaived, needsAction, olderNoun, type Finding } from './findings.js';
import { groupFindings } from './groups.js';

export type ItemState = ItemSummary['state'] | 'attention' | 'failed';

interface ItemStatus {
  state: ItemState;
  /** What was found, or why nothing was looked at. It may be empty. */
  evidence: string;
}

/** One line of the readiness checklist, as the report shows it. `findings` holds the ids of its findings. */
export type ItemResult = ItemStatus & { id: ItemId; title: string; findings: string[] };

export function checklistOf(change: Change, findings: readonly Finding[]): Promise<ItemResult[]> {
  return Promise.all(
    CHECKLIST.map(async ({ id, title, checks, summarise }) => {
      const ofItem = findings.filter((finding) => finding.item === id);
      const isOff = checks.every((check) => change.config.checks[check.id] === 'off');
      const summary = isOff ? notChecked('turned off in the configuration') : await summarise(change);
      return { id, title, ...statusOf(summary, ofItem, findings), findings: ofItem.map((finding) => finding.id) };
    }),
  );
}

/** Combines what an item says about itself with its findings. `all` holds the findings of every item. */
function statusOf(summary: ItemSummary, findings: Finding[], all: readonly Finding[]): ItemStatus {
  const open = findings.filter(needsAction);
  const counts = [
    [open, 'new finding'],
    [findings.filter(isWaived), 'waived finding'],
    [findings.filter(isOldDebt), olderNoun(findings)],
  ] as const;
  // One cause counts once, as in the rest of the report.
  const tally = counts
    .flatMap(([some, noun]) => (some.length > 0 ? count(groupFindings(some).length, noun) : []))
    .join(', ');
  const evidence = [tally, summary.state === 'ok' || !tally ? summary.evidence : ''].filter(Boolean).join('; ');
  if (open.some((finding) => finding.severity === 'error')) return { state: 'failed', evidence };
  const unread = findings.find((finding) => finding.check === 'unreadable');
  if (unread) return notChecked(`could not read ${unread.path === null ? 'it all' : code(unread.path)}`);
  // An old or waived error or warning never fails the item, but the item is not in order either.
  if (open.length > 0 || findings.some(({ severity }) => severity !== 'notice'))
    return { state: 'attention', evidence };
  return summary.dependsOnInstructions && all.some(isUnreadInstructionFile)
    ? notChecked('an instruction file could not be read')
    : { state: summary.state, evidence };
}

/** Whether a finding says that none of an instruction file's text could be read. */
function isUnreadInstructionFile({ check, item, kind }: Finding): boolean {
  return check === 'unreadable' && item === 'instructions' && ['too-large', 'utf-16'].includes(kind);
}
