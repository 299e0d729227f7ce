import { CHECKS } from '../checks/index.js';
import { config as configCheck } from '../checks/config.js';
import type { Decision } from '../decisions/types.js';
import { readContext, type Subject } from '../model/read-context.js';
import { checklistOf, type ChecklistItem } from '../policy/checklist.js';
import { runCheck, SEVERITIES, toFindings, type Finding } from '../policy/findings.js';
import { verdictOf, type FailOn, type Verdict } from '../policy/verdict.js';
import { applyWaivers } from '../policy/waivers.js';
import { uniqueBy } from '../util/collections.js';
import { coldStartPrompt } from './cold-start-prompt.js';
import { coveringRecords, type CoveringRecord } from './covering-records.js';
import { loadRows, type LoadRow } from './load.js';

export interface Report {
  verdict: Verdict;
  failOn: FailOn;
  /** What needs action first, errors at the top. */
  findings: Finding[];
  decisions: Decision[];
  checklist: ChecklistItem[];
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

/** Models a pull request, checks it and applies policy. The command line and the Action both come through here. */
export async function checkPullRequest(subject: Subject, { failOn, all }: Policy): Promise<Report> {
  const context = await readContext(subject);
  const waived = applyWaivers(
    CHECKS.flatMap((check) => runCheck(check, context, all)),
    context,
  );
  const faults = context.config.checks.config === 'off' ? [] : uniqueBy(waived.faults, (fault) => fault.subject);
  const findings = [...waived.findings, ...toFindings(configCheck, faults, context)].sort(
    (a, b) => rankOf(a) - rankOf(b),
  );
  return {
    verdict: verdictOf(findings, failOn),
    failOn,
    findings,
    decisions: context.decisions.toSorted((a, b) => a.line - b.line),
    checklist: checklistOf(context, findings),
    load: loadRows(context),
    covering: coveringRecords(context),
    prompt: coldStartPrompt(context),
    head: subject.head.commit,
    changedPaths: context.changes.paths,
    notes: context.notes,
  };
}

function rankOf({ introduced, waived, severity }: Finding): number {
  const standing = introduced ? Number(waived !== null) : 2;
  return standing * SEVERITIES.length + SEVERITIES.indexOf(severity);
}
