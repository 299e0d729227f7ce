import type { Colors } from 'picocolors/types.js';
import { groupBy, unique } from '../../core/collections.js';
import { count, formatNumber, oneLine, shorten } from '../../core/text/format.js';
import type { Replayed, Skipped } from '../../operations/replay.js';
import { needsAction } from '../../report/findings.js';
import { safeJson } from '../../report/render/escape.js';
import { locationOf, paragraphs } from '../../report/render/summary.js';
import { bar } from '../../report/render/tokens.js';
import type { Report } from '../../report/report.js';
import { blocks } from '../../report/verdict.js';

const CHART_ROWS = 15;
const CHART_WIDTH = 30;
const MAX_FINDINGS_PER_MERGE = 3;
const NO_DESCRIPTIONS =
  'This history holds no pull-request descriptions, so decisions, rationale and handoff were not checked. GitHub keeps them only where the squash or merge message is set to the description. To read them from GitHub, set GH_TOKEN or run `gh auth login`.';

/** The most tokens that any one agent loads when it starts in the root. */
function startTokensOf({ report }: Replayed): number {
  return Math.max(0, ...report.load.filter((row) => row.cwd === '.').map((row) => row.headTokens));
}

const unrecordedIn = ({ report }: Replayed): Report['decisions'] =>
  report.decisions.filter((decision) => decision.status !== 'recorded');

export function renderReplayJson(merges: Replayed[], skipped: Skipped[] = []): string {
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
    skipped: skipped.map(({ commit, error }) => ({ commit, reason: error.message })),
  });
}

/** `merges` must be in order, oldest first. */
export function renderReplayText(merges: Replayed[], colors: Colors, skipped: Skipped[] = []): string {
  const section = (title: string, lines: string[]): string =>
    lines.length === 0 ? '' : [colors.bold(title), ...lines].join('\n');
  /** The title of each merge that has lines to show, with those lines indented below it. */
  const perMerge = (linesOf: (merge: Replayed) => string[]): string[] =>
    merges.flatMap((merge) => {
      const lines = linesOf(merge).map((line) => `    ${line}`);
      const title = shorten(oneLine(merge.pullRequest.title), 80);
      return lines.length === 0 ? [] : [`${labelOf(merge, colors)} ${title}`, ...lines];
    });
  const failures = perMerge(({ report }) =>
    report.findings
      .filter((finding) => blocks(finding, report.failOn))
      .slice(0, MAX_FINDINGS_PER_MERGE)
      .map((finding) => `${colors.red(finding.check)} ${oneLine(`${locationOf(finding) ?? ''} ${finding.message}`)}`),
  );
  const decisions = perMerge((merge) => unrecordedIn(merge).map(({ text }) => `> ${shorten(oneLine(text), 200)}`));
  const failed = merges.filter(({ report }) => report.verdict === 'fail').length;
  const undescribed = merges.filter((merge) => merge.pullRequest.body === undefined).length;
  const someMissing = `${formatNumber(undescribed)} of these had no description in their commit message, so their decisions were not checked.`;
  return `${paragraphs([
    colors.bold(`${formatNumber(failed)} of the last ${count(merges.length, 'merge')} would have failed.`),
    section('Would have failed', failures),
    section('Unrecorded decisions', decisions),
    section('Advice that would not have blocked', adviceLines(merges)),
    section('Estimated tokens loaded at start', chart(merges, colors)),
    undescribed === merges.length ? NO_DESCRIPTIONS : undescribed > 0 ? someMissing : '',
    skipped.length > 0
      ? `Skipped ${count(skipped.length, 'other merge')}, for which this clone lacks a file's content.`
      : '',
  ])}\n`;
}

function labelOf({ commit, date }: Replayed, colors: Colors): string {
  return `  ${colors.dim(`${commit.slice(0, 7)} ${date}`)}`;
}

/** For each check, how many merges had a finding that does not block. The most frequent check comes first. */
function adviceLines(merges: Replayed[]): string[] {
  const checks = merges.flatMap(({ report: { findings, failOn } }) =>
    unique(findings.filter((finding) => needsAction(finding) && !blocks(finding, failOn)).map(({ check }) => check)),
  );
  return [...groupBy(checks, (check) => check)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([check, occurrences]) => `  ${check}: ${count(occurrences.length, 'merge')}`);
}

/** A bar chart of the tokens at start, for evenly spaced merges from the first to the last. */
function chart(merges: Replayed[], colors: Colors): string[] {
  const rows = Math.min(CHART_ROWS, merges.length);
  const indexOf = (row: number): number => Math.round((row * (merges.length - 1)) / Math.max(rows - 1, 1));
  const sampled = Array.from({ length: rows }, (_, row) => merges[indexOf(row)] ?? []).flat();
  const highest = Math.max(0, ...sampled.map(startTokensOf));
  if (highest === 0) return [];
  return sampled.map((merge) => {
    const tokens = startTokensOf(merge);
    return `${labelOf(merge, colors)} ${colors.cyan(bar(tokens / highest, CHART_WIDTH))} ≈${formatNumber(tokens)}`;
  });
}
