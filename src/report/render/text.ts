import type { Colors } from 'picocolors/types.js';
import type { Severity } from '../../checks/common/check.js';
import { count, number, oneLine, printable, shorten } from '../../core/text/format.js';
import type { ItemState } from '../checklist.js';
import { needsAction, type Finding } from '../findings.js';
import type { Report } from '../report.js';
import { waiverLine } from '../waivers.js';
import { pasteOf } from './paste.js';
import {
  bar,
  detailsOf,
  groupFindings,
  headline,
  loadRowsWorthShowing,
  locationOf,
  otherMessages,
  STATE_WORDS,
  tokenChange,
  type FindingGroup,
} from './summary.js';

const STATE_MARKS: Record<ItemState, string> = {
  ok: '✓',
  attention: '!',
  failed: '✗',
  'not-applicable': '-',
  'not-checked': '?',
};

export function renderText(report: Report, colors: Colors): string {
  const waived = report.findings.filter((finding) => finding.waived !== null);
  const older = report.findings.filter((finding) => !finding.introduced);
  const parts = [
    colors.bold(
      report.verdict === 'fail' ? colors.red(`✗ ${headline(report)}`) : colors.green(`✓ ${headline(report)}`),
    ),
    ...groupFindings(report.findings.filter(needsAction)).map((item) => renderGroupText(item, colors)),
    waived.map((finding) => `waived ${finding.id}: ${oneLine(finding.waived ?? '')}`).join('\n'),
    loadText(report, colors),
    report.checklist
      .map(({ state, title, evidence }) => {
        const paint = {
          ok: colors.green,
          attention: colors.yellow,
          failed: colors.red,
          'not-applicable': colors.dim,
          'not-checked': colors.dim,
        }[state];
        return `${paint(STATE_MARKS[state])} ${title.padEnd(31)}${colors.dim(`${STATE_WORDS[state] ?? ''}${evidence}`)}`;
      })
      .join('\n'),
    older.length > 0 ? olderText(older, colors) : '',
    ...report.notes,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

export function renderGroupText(item: FindingGroup, colors: Colors): string {
  const [first] = item;
  const paint: Record<Severity, (text: string) => string> = {
    error: colors.red,
    warning: colors.yellow,
    notice: colors.cyan,
  };
  const { quote } = first;
  const paste = pasteOf(first);
  const lines = [
    first.message,
    ...(quote === undefined ? [] : [colors.italic(`> ${shorten(oneLine(quote), 400)}`)]),
    ...otherMessages(item),
    ...detailsOf(item),
    `${colors.bold('Fix:')} ${first.fix}`,
    ...(paste ? pasteLines(paste.text).map((line) => colors.dim(line)) : []),
    ...item
      .filter((finding) => finding.severity === 'error')
      .map(({ id }) => colors.dim(`Or waive it in the description: ${waiverLine(id)}`)),
  ];
  const title = [
    paint[first.severity](first.severity),
    oneLine(locationOf(first) ?? ''),
    colors.dim(`[${item.map(({ id }) => id).join(', ')}]`),
  ];
  return [title.filter(Boolean).join(' '), ...lines.map((line) => `  ${line}`)].join('\n');
}

function pasteLines(text: string): string[] {
  const MAX_LINES = 24;
  const lines = printable(text).trim().split('\n');
  const shown =
    lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES / 3), '… (--format markdown has the whole text)'] : lines;
  return shown.map((line) => `  | ${line}`.trimEnd());
}

function loadText({ load }: Report, colors: Colors): string {
  const rows = loadRowsWorthShowing(load).map((row) => ({
    row,
    name: oneLine(row.cwd === '.' ? row.agent.name : `${row.agent.name} in ${row.cwd}/`),
  }));
  const width = Math.max(...rows.map(({ name }) => name.length));
  const lines = rows.map(({ row, name }) => {
    const share = row.headTokens / row.budget;
    return `  ${name.padEnd(width)}  ${bar(share)} ${number(share * 100).padStart(3)}%  ≈${number(row.baseTokens)} → ≈${number(row.headTokens)}${tokenChange(row)}`;
  });
  return lines.length === 0 ? '' : [colors.bold('Estimated tokens loaded at start'), ...lines].join('\n');
}

function olderText(older: Finding[], colors: Colors): string {
  const SHOWN = 5;
  const lines = older
    .slice(0, SHOWN)
    .map((finding) => `  ${oneLine(locationOf(finding) ?? finding.check)}: ${finding.message}`);
  return colors.dim(
    [`${count(older.length, 'older finding')}, not caused by this change (--all shows each in full):`, ...lines].join(
      '\n',
    ),
  );
}
