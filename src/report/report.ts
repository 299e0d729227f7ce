import type { Change } from '../change/change.js';
import { configCheck } from '../checks/general/config.js';
import { CHECKS } from '../checks/index.js';
import { flatMapAsync, uniqueBy } from '../core/collections.js';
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
  /** What needs action first, errors at the top. */
  findings: Finding[];
  decisions: Decision[];
  checklist: ItemResult[];
  load: LoadRow[];
  covering: CoveringRecord[];
  /** The prompt that puts a fresh agent session to the test. */
  prompt: string;
  /** Null for the working tree. */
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

/** Runs every check on a modelled pull request, and applies waivers and policy. */
export async function buildReport(change: Change, { failOn, all }: Policy, notes: string[]): Promise<Report> {
  const waived = applyWaivers(await flatMapAsync(CHECKS, (check) => runCheck(check, change, all)), change);
  const faults = change.config.checks.config === 'off' ? [] : uniqueBy(waived.faults, (fault) => fault.subject);
  const ranked = [...waived.findings, ...toFindings(configCheck, faults, change)].sort((a, b) => rankOf(a) - rankOf(b));
  const findings = await withSuggestions(ranked, change.head.snapshot);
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
  const standing = introduced ? Number(waived !== null) : 2;
  return standing * SEVERITIES.length + SEVERITIES.indexOf(severity);
}
