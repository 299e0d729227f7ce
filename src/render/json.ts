import type { Report } from '../report/report.js';
import { safeJson } from './escape.js';

/** Scripts depend on these fields. Add to them, and never rename or remove one. */
export function renderJson({
  verdict,
  findings,
  decisions,
  checklist,
  load,
  covering,
  prompt,
  head,
  notes,
}: Report): string {
  return safeJson({
    schemaVersion: 1,
    verdict,
    head,
    findings: findings.map(
      ({ id, check, severity, introduced, waived, path, line, message, fix, quote, details, paste, suggestion }) => ({
        id,
        check,
        severity,
        introduced,
        waived,
        path,
        line,
        message,
        fix,
        quote,
        details,
        paste,
        suggestion,
      }),
    ),
    decisions: decisions.map(({ text, line, endLine, source, status, where, nearest, proposal }) => ({
      text,
      line,
      endLine,
      source,
      status,
      where,
      nearest,
      proposal,
    })),
    checklist,
    load: load.map(({ agent, ...row }) => ({ agent: agent.id, ...row })),
    records: covering,
    prompt,
    notes,
  });
}
