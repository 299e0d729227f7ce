import { isFixable } from '../findings.js';
import type { Report } from '../report.js';
import { safeJson } from './escape.js';
import { editAsPaste, pasteOf } from './paste.js';

/** Scripts depend on these fields. Add to them, and never rename or remove one. */
export function renderJson(report: Report): string {
  return safeJson({
    schemaVersion: 1,
    verdict: report.verdict,
    head: report.head,
    findings: report.findings.map((finding) => {
      const { id, check, severity, introduced, waived, path, line, message, fix, quote, details, suggestion } = finding;
      const status = { id, check, severity, introduced, waived, group: finding.group, fixable: isFixable(finding) };
      const extras = {
        quote,
        details,
        listed: finding.listed?.length ? finding.listed : undefined,
        paste: pasteOf(finding),
        suggestion,
      };
      return { ...status, path, line, message, fix, ...extras };
    }),
    decisions: report.decisions.map((decision) => {
      const { text, line, endLine, source, status, where, nearest, reverses = [], related = [] } = decision;
      const proposal = decision.proposal && editAsPaste(decision.proposal);
      return { text, line, endLine, source, status, where, reverses, related, nearest, proposal };
    }),
    candidates: report.candidates,
    checklist: report.checklist,
    load: report.load.map(({ agent, ...row }) => ({ agent: agent.id, ...row })),
    records: report.covering,
    changedPaths: [...report.changedPaths],
    prompt: report.prompt,
    notes: report.notes,
  });
}
