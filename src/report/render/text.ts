import type { Colors } from 'picocolors/types.js';
import { count, formatNumber, oneLine, printable, shorten } from '../../core/text/format.js';
import { isOldDebt, isWaived, needsAction, olderNoun, type Finding } from '../findings.js';
import { groupFindings, waiverIdOf, type FindingGroup } from '../groups.js';
import type { Report } from '../report.js';
import { waiverLine } from '../waivers.js';
import { MAX_QUOTE_CHARACTERS } from './escape.js';
import { detailsOf, isRepeated, leadOf, otherMessages, placesOf } from './group-text.js';
import { pasteOf } from './paste.js';
import {
  EVIDENCE_PREFIXES,
  fixableShare,
  headline,
  locationOf,
  paragraphs,
  shownStateOf,
  type ShownState,
} from './summary.js';
import { bar, loadRowsWorthShowing, tokenChange } from './tokens.js';

const STATE_STYLES: Record<ShownState, { mark: string; color: 'green' | 'yellow' | 'red' | 'dim' }> = {
  ok: { mark: '✓', color: 'green' },
  attention: { mark: '!', color: 'yellow' },
  'old-debt': { mark: '○', color: 'dim' },
  failed: { mark: '✗', color: 'red' },
  'not-applicable': { mark: '-', color: 'dim' },
  'not-checked': { mark: '?', color: 'dim' },
};
const SEVERITY_COLORS = { error: 'red', warning: 'yellow', notice: 'cyan' } as const;
const CHECKLIST_TITLE_WIDTH = 31;
const MAX_PASTE_LINES = 24;
const MAX_OLDER_FINDINGS = 5;
const MAX_PLACES = 20;

export function renderText(report: Report, colors: Colors): string {
  const { findings, verdict } = report;
  const waivers = findings.filter(isWaived).map(({ id, waived }) => `waived ${id}: ${oneLine(waived ?? '')}`);
  const checklist = report.checklist.map((item) => {
    const { state, title, evidence } = item;
    const { mark, color } = STATE_STYLES[shownStateOf(item, findings)];
    const remark = evidence && colors.dim(`${EVIDENCE_PREFIXES[state] ?? ''}${evidence}`);
    return `${colors[color](mark)} ${title.padEnd(CHECKLIST_TITLE_WIDTH)}${remark}`.trimEnd();
  });
  const share = fixableShare(findings);
  const howToFix = report.fixCommand ?? '`cold-start fix`, with the same base and description,';
  return `${paragraphs([
    colors.bold(verdict === 'fail' ? colors.red(`✗ ${headline(report)}`) : colors.green(`✓ ${headline(report)}`)),
    ...groupFindings(findings.filter(needsAction)).map((group) => renderGroupText(group, colors)),
    share === undefined ? '' : `${howToFix} mends ${share}.`,
    waivers.join('\n'),
    loadText(report, colors),
    checklist.join('\n'),
    oldDebtText(findings.filter(isOldDebt), colors),
    ...report.notes,
  ])}\n`;
}

export function renderGroupText(group: FindingGroup, colors: Colors): string {
  const first = leadOf(group);
  const { quote, severity } = first;
  const paste = pasteOf(first);
  const lines = [
    first.message,
    ...(quote === undefined ? [] : [colors.italic(`> ${shorten(oneLine(quote), MAX_QUOTE_CHARACTERS)}`)]),
    ...otherMessages(group),
    ...placeLines(group),
    ...detailsOf(group),
    `${colors.bold('Fix:')} ${first.fix}`,
    ...(paste ? pasteLines(paste.text).map((line) => colors.dim(line)) : []),
    ...(severity === 'error' ? [colors.dim(`Or waive it in the description: ${waiverLine(waiverIdOf(group))}`)] : []),
  ];
  const title = [
    colors[SEVERITY_COLORS[severity]](severity),
    oneLine(locationOf(first) ?? ''),
    colors.dim(`[${isRepeated(group) ? first.group : group.map(({ id }) => id).join(', ')}]`),
  ];
  return [title.filter(Boolean).join(' '), ...lines.map((line) => `  ${line}`)].join('\n');
}

function placeLines(group: FindingGroup): string[] {
  const lines = placesOf(group).map(({ finding, text }) => `- ${oneLine(locationOf(finding) ?? '')} ${text}`.trimEnd());
  const leftOut = lines.length - MAX_PLACES;
  const rest = leftOut > 0 ? [`- and ${formatNumber(leftOut)} more (--format json has them all)`] : [];
  return [...(lines.length > 0 && !group[0].sharedCause ? ['Likewise:'] : []), ...lines.slice(0, MAX_PLACES), ...rest];
}

function pasteLines(text: string): string[] {
  const lines = printable(text).trim().split('\n');
  const excerpt = [...lines.slice(0, MAX_PASTE_LINES / 3), '… (--format markdown has the whole text)'];
  return (lines.length > MAX_PASTE_LINES ? excerpt : lines).map((line) => `  | ${line}`.trimEnd());
}

function loadText({ load }: Report, colors: Colors): string {
  const rows = loadRowsWorthShowing(load).map((row) => ({
    row,
    name: oneLine(row.cwd === '.' ? row.agent.name : `${row.agent.name} in ${row.cwd}/`),
  }));
  const width = Math.max(...rows.map(({ name }) => name.length));
  const lines = rows.map(({ row, name }) => {
    const share = row.headTokens / row.budget;
    return `  ${name.padEnd(width)}  ${bar(share)} ${formatNumber(share * 100).padStart(3)}%  ≈${formatNumber(row.baseTokens)} → ≈${formatNumber(row.headTokens)}${tokenChange(row)}`;
  });
  return lines.length === 0 ? '' : [colors.bold('Estimated tokens loaded at start'), ...lines].join('\n');
}

function oldDebtText(older: Finding[], colors: Colors): string {
  const blame = older.some(({ isMinor }) => isMinor) ? '' : ', not caused by this change';
  const title = `${count(older.length, olderNoun(older))}${blame} (--all shows each in full):`;
  const lines = older.map((finding) => `  ${oneLine(locationOf(finding) ?? finding.check)}: ${finding.message}`);
  return lines.length === 0 ? '' : colors.dim([title, ...lines.slice(0, MAX_OLDER_FINDINGS)].join('\n'));
}
