import type { Change } from '../change/change.js';
import { configCheck } from '../checks/general/config.js';
import { CHECKS } from '../checks/index.js';
import { flatMapAsync } from '../core/collections.js';
import type { Decision } from '../decisions/drafting/decision.js';
import type { DoubtfulSentence } from '../decisions/inference/infer.js';
import { BranchLines } from './branch-lines.js';
import { checklistOf, type ItemResult } from './checklist.js';
import { coldStartPrompt } from './cold-start-prompt.js';
import { coveringRecords, type CoveringRecord } from './covering-records.js';
import { runCheck, SEVERITIES, toFindings, type Finding } from './findings.js';
import { applyIgnores } from './ignores.js';
import { loadRows, type LoadRow } from './load.js';
import { onceForSlightGrowth } from './slight-growth.js';
import { withSuggestions } from './suggestions.js';
import { verdictOf, type FailOn, type Verdict } from './verdict.js';
import { applyWaivers } from './waivers.js';

export interface Report {
  verdict: Verdict;
  failOn: FailOn;
  /** Those that need action, then waived ones, then old debt. Within each, the most severe come first. */
  findings: Finding[];
  decisions: Decision[];
  candidates: DoubtfulSentence[];
  checklist: ItemResult[];
  load: LoadRow[];
  covering: CoveringRecord[];
  /** Text to paste into a fresh agent session, to see whether it can take over the change. */
  prompt: string;
  /** The commit that was checked, or null for the working tree. */
  head: string | null;
  changedPaths: ReadonlySet<string>;
  /** Remarks on the run itself, in Markdown. */
  notes: string[];
  /** The command that mends the fixable findings, if it is known how the reader can run one. */
  fixCommand?: string;
}

export interface Policy {
  failOn: FailOn;
  /** Treat old debt as new. */
  all: boolean;
}

/**
 * Runs every check on a pull request, applies its waivers, and decides the verdict. A finding that an earlier pull
 * request on the same branch answered for counts as old debt.
 */
export async function buildReport(
  change: Change,
  { failOn, all }: Policy,
  notes: string[],
  wasCheckedBefore: (finding: Finding) => boolean = () => false,
): Promise<Report> {
  const found = (await runChecks(change, all)).map((finding) =>
    wasCheckedBefore(finding) ? { ...finding, introduced: false } : finding,
  );
  const ignored = applyIgnores(found, change, all);
  const checked = applyWaivers(ignored.findings, change);
  const rejected = [...ignored.rejected, ...checked.rejected];
  // A waiver that does not count is reported as a finding of the `config` check.
  const aboutWaivers = change.config.checks.config === 'off' ? [] : toFindings(configCheck, rejected, change);
  const sorted = [...onceForSlightGrowth(checked.findings), ...aboutWaivers].sort((a, b) => rankOf(a) - rankOf(b));
  const onBranch = new BranchLines(change.head.snapshot, change.branch);
  const placed = await Promise.all(sorted.map((finding) => onBranch.finding(finding)));
  const findings = await withSuggestions(placed, change.branch);
  const decisions = await Promise.all(change.decisions.map((decision) => onBranch.decision(decision)));
  return {
    verdict: verdictOf(findings, failOn),
    failOn,
    findings,
    decisions: decisions.sort((a, b) => a.line - b.line),
    candidates: change.candidates.toSorted((a, b) => a.line - b.line),
    checklist: await checklistOf(change, findings),
    load: loadRows(change),
    covering: coveringRecords(change),
    prompt: coldStartPrompt(change),
    head: change.branch.commit,
    changedPaths: change.diff.paths,
    notes,
  };
}

export function runChecks(change: Change, treatOldAsNew: boolean): Promise<Finding[]> {
  return flatMapAsync(CHECKS, (check) => runCheck(check, change, treatOldAsNew));
}

function rankOf({ introduced, waived, severity }: Finding): number {
  const group = waived !== null ? 1 : introduced ? 0 : 2;
  return group * SEVERITIES.length + SEVERITIES.indexOf(severity);
}
