import { code, count, number } from '../../core/text/format.js';
import type { ItemResult, ItemState } from '../checklist.js';
import { needsAction } from '../findings.js';
import type { LoadRow } from '../load.js';
import type { Report } from '../report.js';
import { escapeProse, fenced, tableCell, withoutMarkers } from './escape.js';
import type { RepositoryLinks } from './links.js';
import { findingLine, folded, foldedWaivers, HARD_BREAK, linkedPlace, renderGroup } from './markdown-finding.js';
import {
  bar,
  groupFindings,
  headline,
  loadRowsWorthShowing,
  STATE_WORDS,
  tokenChange,
  type FindingGroup,
} from './summary.js';

const STATE_ICONS: Record<ItemState, string> = {
  ok: '✅',
  attention: '⚠️',
  failed: '❌',
  'not-applicable': '➖',
  'not-checked': '❔',
};
const MAX_UNFOLDED = 5;
const MAX_UNFOLDED_GUESSES = 3;
const MAX_COVERING = 10;

export interface MarkdownOptions {
  links?: RepositoryLinks;
  /** Lists are shortened, errors last, until the report fits. */
  maxBytes?: number;
}

export function renderMarkdown(report: Report, { links, maxBytes = Infinity }: MarkdownOptions = {}): string {
  for (let most = report.findings.length; ; most = Math.floor(most * 0.7)) {
    const markdown = withoutMarkers(renderUpTo(report, most, links));
    if (most === 0 || Buffer.byteLength(markdown) <= maxBytes) return markdown;
  }
}

function renderUpTo(report: Report, most: number, links: RepositoryLinks | undefined): string {
  const findings = report.findings.slice(0, most);
  const items = groupFindings(findings.filter(needsAction));
  const pressing = items.filter(([first]) => first.severity !== 'notice');
  const guesses = pressing.filter(([first]) => first.check === 'possible-decision').slice(MAX_UNFOLDED_GUESSES);
  const unfolded = pressing.filter((item) => !guesses.includes(item)).slice(0, MAX_UNFOLDED);
  const foldedItems = (some: FindingGroup[], noun: string): string =>
    some.length === 0
      ? ''
      : folded(count(some.length, noun), some.map((item) => renderGroup(item, links)).join('\n\n'));
  const foldedLines = (lines: string[], noun: string): string =>
    lines.length === 0 ? '' : folded(count(lines.length, noun), lines.join('\n'));
  const leftOut = report.findings.length - findings.length;

  const isQuiet =
    report.verdict === 'pass' &&
    !report.findings.some((finding) => needsAction(finding) && finding.severity !== 'notice');
  const rows = loadRowsWorthShowing(report.load);
  const checklist = report.checklist.map(checklistLine).join(HARD_BREAK);
  const table = loadTable(rows);
  const hasSizeNews = rows.some((row) => row.headTokens !== row.baseTokens);
  const background = [
    foldedWaivers(findings.filter(needsAction)),
    foldedLines(
      findings.filter((finding) => !finding.introduced).map((finding) => findingLine(finding, links)),
      'older finding',
    ),
    coveringList(report, links),
    folded(
      'Try a cold start yourself',
      `The checklist is a proxy. For the real test, paste this into a fresh agent session:\n\n${fenced(report.prompt, 'text')}`,
    ),
  ];
  const join = (parts: string[]): string => parts.filter(Boolean).join('\n\n');
  return `${join([
    `### ${report.verdict === 'fail' ? '❌' : isQuiet ? '✅' : '⚠️'} ${headline(report)}`,
    ...unfolded.map((item) => renderGroup(item, links)),
    foldedItems(
      pressing.filter((item) => !unfolded.includes(item)),
      'more finding',
    ),
    foldedItems(
      items.filter(([first]) => first.severity === 'notice'),
      'notice',
    ),
    foldedLines(
      findings.filter((finding) => finding.waived !== null).map((finding) => findingLine(finding, links)),
      'waived finding',
    ),
    leftOut > 0 ? `${count(leftOut, 'more finding')} did not fit here. The JSON report has them all.` : '',
    ...(isQuiet
      ? [folded(checklistSummary(report.checklist), join([checklist, table, ...background]))]
      : [
          '---',
          hasSizeNews ? table : '',
          checklist,
          hasSizeNews || table === '' ? '' : folded('Loaded at start: unchanged', table),
          ...background,
        ]),
    ...report.notes,
    `<sub>Checked ${report.head === null ? 'in the working tree' : `at \`${report.head.slice(0, 7)}\``}. Token counts are estimates.</sub>`,
  ])}\n`;
}

function checklistLine({ state, title, evidence }: ItemResult): string {
  return `${STATE_ICONS[state]} **${title}** · ${STATE_WORDS[state] ?? ''}${evidence}`;
}

function checklistSummary(items: ItemResult[]): string {
  const words: [ItemState, string][] = [
    ['ok', 'in order'],
    ['attention', 'worth a look'],
    ['not-checked', 'not checked'],
    ['not-applicable', 'not applicable'],
  ];
  const counts = words.flatMap(([state, word]) => {
    const total = items.filter((item) => item.state === state).length;
    return total > 0 ? `${total} ${word}` : [];
  });
  return `Readiness checklist: ${counts.join(', ')}`;
}

function loadTable(rows: LoadRow[]): string {
  if (rows.length === 0) return '';
  const lines = rows.map((row) => {
    const share = row.headTokens / row.budget;
    const name = row.cwd === '.' ? row.agent.name : `${row.agent.name} in ${tableCell(code(`${row.cwd}/`, 80))}`;
    return `| ${name} | ≈${number(row.baseTokens)} | ≈${number(row.headTokens)}${tokenChange(row)} | ${bar(share)} ${number(share * 100)}% of ${number(row.budget)} |`;
  });
  return ['| Tokens loaded at start | Before | After | Budget |', '| --- | --: | --: | --- |', ...lines].join('\n');
}

function coveringList({ covering }: Report, links: RepositoryLinks | undefined): string {
  if (covering.length === 0) return '';
  const lines = covering
    .slice(0, MAX_COVERING)
    .map(
      ({ path, line, title, names }) =>
        `- ${linkedPlace(path, line > 1 ? line : null, links)} ${escapeProse(title.slice(0, 120))}: names ${code(names)}`,
    );
  const rest = covering.length > MAX_COVERING ? [`- and ${number(covering.length - MAX_COVERING)} more`] : [];
  return folded(
    `${count(covering.length, 'record covers', 'records cover')} the changed files`,
    [...lines, ...rest].join('\n'),
  );
}
