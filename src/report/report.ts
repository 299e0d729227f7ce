import type { Change } from '../change/change.js';
import { configCheck } from '../checks/general/config.js';
import { CHECKS } from '../checks/index.js';
import { flatMapAsync } from '../core/collections.js';
import type { Decision } from '../decisions/drafting/proposals.js';
import { checklistOf, type ItemResult } from './checklist.js';
import { coldStartPrompt } from './cold-start-prompt.js';
import { coveringRecords, type CoveringRecord } from './covering-records.js';
import { runCheck, SEVERITIES, toFindings, type Finding } from './findings.js';
import { loadRows, type LoadRow } from './load.js';
import { withSuggestions } from './suggestions.js';
import { verdictOf, type FailOn, type Verdict } from './verdict.js';
import { applyWaivers } from './waivers.js';

export interface Report {
  verdict: Verdict;
  failOn: FailOn;
  /** Those that need action, then waived ones, then old debt. Within each, the most severe come first. */
  findings: Finding[];
  decisions: Decision[];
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
}

export interface Policy {
  failOn: FailOn;
  /** Treat old debt as new. */
  all: boolean;
}

/** Runs every check on a pull request, applies its waivers, and decides the verdict. */
export async function buildReport(change: Change, { failOn, all }: Policy, notes: string[]): Promise<Report> {
  const checked = applyWaivers(await flatMapAsync(CHECKS, (check) => runCheck(check, change, all)), change);
  // A waiver that does not count is reported as a finding of the `config` check.
  const aboutWaivers = change.config.checks.config === 'off' ? [] : toFindings(configCheck, checked.rejected, change);
  const sorted = [...checked.findings, ...aboutWaivers].sort((a, b) => rankOf(a) - rankOf(b));
  const findings = await withSuggestions(sorted, change.head.snapshot);
  return {
    verdict: verdictOf(findings, failOn),
    failOn,
    findings,
    decisions: change.decisions.toSorted((a, b) => a.line - b.line),
    checklist: await checklistOf(change, findings),
    load: loadRows(change),
    covering: coveringRecords(change),
    prompt: coldStartPrompt(change),
    head: change.head.snapshot.commit,
    changedPaths: change.diff.paths,
    notes,
  };
}

function rankOf({ introduced, waived, severity }: Finding): number {
  const group = introduced ? Number(waived !== null) : 2;
  return group * SEVERITIES.length + SEVERITIES.indexOf(severity);
}
