import type { Colors } from 'picocolors/types.js';
import { groupBy, maxBy } from '../../core/collections.js';
import { count, number, oneLine, shorten } from '../../core/text/format.js';
import type { Replayed } from '../../operations/replay.js';
import { needsAction } from '../../report/findings.js';
import { safeJson } from '../../report/render/escape.js';
import { bar, locationOf } from '../../report/render/summary.js';
import type { Report } from '../../report/report.js';
import { blocks } from '../../report/verdict.js';

const CHART_ROWS = 15;
const CHART_WIDTH = 30;
const NO_BODIES =
  'This history holds no pull-request descriptions, so decisions, rationale and handoff were not checked. GitHub keeps them only where the squash or merge message is set to the description.';

/** The most that any agent loads at the root. */
function startTokensOf({ report }: Replayed): number {
  return Math.max(0, ...report.load.filter((row) => row.cwd === '.').map((row) => row.headTokens));
}

const unrecordedIn = ({ report }: Replayed): Report['decisions'] =>
  report.decisions.filter((decision) => decision.status !== 'recorded');

export function renderReplayJson(merges: Replayed[]): string {
  return safeJson({
    schemaVersion: 1,
    merges: merges.map((merge) => ({
      commit: merge.commit,
      date: merge.date,
      title: merge.pullRequest.title,
      hasBody: merge.pullRequest.body !== undefined,
      verdict: merge.report.verdict,
      startTokens: startTokensOf(merge),
      findings: merge.report.findings
        .filter(needsAction)
        .map(({ id, check, severity, path, line, message }) => ({ id, check, severity, path, line, message })),
      unrecorded: unrecordedIn(merge).map(({ text, source, status }) => ({ text, source, status })),
    })),
  });
}

/** Takes the merges oldest first. */
export function renderReplayText(merges: Replayed[], colors: Colors): string {
  const name = ({ commit, date, pullRequest: { title } }: Replayed): string =>
    `  ${colors.dim(`${commit.slice(0, 7)} ${date}`)} ${shorten(oneLine(title), 80)}`;
  const section = (title: string, lines: string[]): string =>
    lines.length === 0 ? '' : [colors.bold(title), ...lines].join('\n');
  const failed = merges.filter(({ report }) => report.verdict === 'fail');
  const advised = groupBy(
    merges.flatMap(({ report }) => [
      ...new Set(
        report.findings
          .filter((finding) => needsAction(finding) && !blocks(finding, report.failOn))
          .map((finding) => finding.check),
      ),
    ]),
    (check) => check,
  );
  const withBody = merges.filter((merge) => merge.pullRequest.body !== undefined).length;
  const parts = [
    colors.bold(`${number(failed.length)} of the last ${count(merges.length, 'merge')} would have failed.`),
    section(
      'Would have failed',
      failed.flatMap((merge) => [
        name(merge),
        ...merge.report.findings
          .filter((finding) => blocks(finding, merge.report.failOn))
          .slice(0, 3)
          .map(
            (finding) =>
              `    ${colors.red(finding.check)} ${oneLine(`${locationOf(finding) ?? ''} ${finding.message}`)}`,
          ),
      ]),
    ),
    section(
      'Unrecorded decisions',
      merges.flatMap((merge) =>
        unrecordedIn(merge).length === 0
          ? []
          : [name(merge), ...unrecordedIn(merge).map(({ text }) => `    > ${shorten(oneLine(text), 200)}`)],
      ),
    ),
    section(
      'Advice that would not have blocked',
      [...advised]
        .sort(([, a], [, b]) => b.length - a.length)
        .map(([check, all]) => `  ${check}: ${count(all.length, 'merge')}`),
    ),
    section('Estimated tokens loaded at start', chart(merges, colors)),
    withBody === 0
      ? NO_BODIES
      : withBody < merges.length
        ? `${number(merges.length - withBody)} of these had no description in their commit message, so their decisions were not checked.`
        : '',
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function chart(merges: Replayed[], colors: Colors): string[] {
  const rows = Math.min(CHART_ROWS, merges.length);
  const sampled = Array.from(
    { length: rows },
    (_, row) => merges[Math.round((row * (merges.length - 1)) / Math.max(rows - 1, 1))] ?? [],
  ).flat();
  const highest = maxBy(sampled.map(startTokensOf), (tokens) => tokens) ?? 0;
  if (highest === 0) return [];
  return sampled.map(
    (merge) =>
      `  ${colors.dim(`${merge.commit.slice(0, 7)} ${merge.date}`)} ${colors.cyan(bar(startTokensOf(merge) / highest, CHART_WIDTH))} ≈${number(startTokensOf(merge))}`,
  );
}
