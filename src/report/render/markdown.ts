import { code, count, formatNumber } from '../../core/text/format.js';
import { isOldDebt, isWaived, needsAction, olderNoun } from '../findings.js';
import { groupFindings, type FindingGroup } from '../groups.js';
import type { LoadRow } from '../load.js';
import type { Report } from '../report.js';
import { escapeProse, fenced, tableCell, withoutCommentTags } from './escape.js';
import type { RepositoryLinks } from './links.js';
import { folded, foldedWaivers, groupLine, HARD_BREAK, linkedLocation, renderGroup } from './markdown-finding.js';
import { EVIDENCE_PREFIXES, fixableShare, headline, paragraphs, shownStateOf, type ShownState } from './summary.js';
import { bar, loadRowsWorthShowing, tokenChange } from './tokens.js';

const STATE_ICONS: Record<ShownState, string> = {
  ok: '✅',
  attention: '⚠️',
  'old-debt': '⚪',
  failed: '❌',
  'not-applicable': '➖',
  'not-checked': '❔',
};
const MAX_UNFOLDED = 5;
/** `possible-decision` findings are guesses, so they must not take all the room at the top. */
const MAX_UNFOLDED_GUESSES = 3;
const MAX_COVERING_RECORDS = 10;
const PROMPT_INTRODUCTION = 'The checklist is a proxy. For the real test, paste this into a fresh agent session:';

interface MarkdownOptions {
  links?: RepositoryLinks;
  /** Findings are left out, the least important first, until the report fits. */
  maxBytes?: number;
}

export function renderMarkdown(report: Report, { links, maxBytes = Infinity }: MarkdownOptions = {}): string {
  for (let maxFindings = report.findings.length; ; maxFindings = Math.floor(maxFindings * 0.7)) {
    const markdown = withoutCommentTags(renderUpTo(report, maxFindings, links));
    if (maxFindings === 0 || Buffer.byteLength(markdown) <= maxBytes) return markdown;
  }
}

function renderUpTo(report: Report, maxFindings: number, links: RepositoryLinks | undefined): string {
  const findings = report.findings.slice(0, maxFindings);
  const leftOut = report.findings.length - findings.length;
  const groups = groupFindings(findings.filter(needsAction));
  const notices = groups.filter(([first]) => first.severity === 'notice');
  const important = groups.filter(([first]) => first.severity !== 'notice');
  const extraGuesses = important.filter(([first]) => first.check === 'possible-decision').slice(MAX_UNFOLDED_GUESSES);
  const unfolded = important.filter((group) => !extraGuesses.includes(group)).slice(0, MAX_UNFOLDED);
  const more = important.filter((group) => !unfolded.includes(group));
  const inFull = (shown: FindingGroup[]): string[] => shown.map((group) => renderGroup(group, links));
  const inBrief = (isListed: typeof isWaived): string[] =>
    groupFindings(findings.filter(isListed)).map((group) => groupLine(group, links));

  const rows = loadRowsWorthShowing(report.load);
  const table = loadTable(rows);
  const checklist = checklistLines(report).join(HARD_BREAK);
  const checklistAndTable = rows.some((row) => row.headTokens !== row.baseTokens)
    ? [table, checklist]
    : [checklist, table && folded('Loaded at start: unchanged', table)];
  const background = [
    foldedWaivers(findings.filter(needsAction)),
    foldedList(olderNoun(findings), inBrief(isOldDebt), '\n'),
    candidateList(report),
    coveringList(report, links),
    folded('Try a cold start yourself', `${PROMPT_INTRODUCTION}\n\n${fenced(report.prompt, 'text')}`),
  ];
  // With no error or warning to show, the checklist and all below it are folded away.
  const isClean = !report.findings.some((finding) => needsAction(finding) && finding.severity !== 'notice');
  return `${paragraphs([
    `### ${report.verdict === 'fail' ? '❌' : isClean ? '✅' : '⚠️'} ${headline(report)}`,
    ...inFull(unfolded),
    foldedList('more finding', inFull(more), '\n\n'),
    fixOffer(report),
    foldedList('notice', inFull(notices), '\n\n'),
    foldedList('waived finding', inBrief(isWaived), '\n'),
    leftOut > 0 ? `${count(leftOut, 'more finding')} did not fit here. The JSON report has them all.` : '',
    isClean
      ? folded(checklistSummary(report), paragraphs([checklist, table, ...background]))
      : paragraphs(['---', ...checklistAndTable, ...background]),
    ...report.notes,
    `<sub>Checked ${report.head === null ? 'in the working tree' : `at \`${report.head.slice(0, 7)}\``}. Token counts are estimates.</sub>`,
  ])}\n`;
}

/** A folded section with a title such as "3 notices", or nothing if there are no entries. */
function foldedList(noun: string, entries: string[], separator: string): string {
  return entries.length === 0 ? '' : folded(count(entries.length, noun), entries.join(separator));
}

function fixOffer({ findings, fixCommand }: Report): string {
  const share = fixableShare(findings);
  if (share === undefined) return '';
  if (fixCommand === undefined) return `🔧 \`cold-start fix\`, with the same base and description, mends ${share}.`;
  return `🔧 **To mend ${share},** run this in a checkout of the branch, and commit:\n\n${fenced(fixCommand, 'sh')}`;
}

function checklistLines({ checklist, findings }: Report): string[] {
  return checklist.map((item) => {
    const { state, title, evidence } = item;
    const remark = evidence && ` · ${EVIDENCE_PREFIXES[state] ?? ''}${evidence}`;
    return `${STATE_ICONS[shownStateOf(item, findings)]} **${title}**${remark}`;
  });
}

function checklistSummary({ checklist, findings }: Report): string {
  const words: [ShownState, string][] = [
    ['ok', 'in order'],
    ['attention', 'worth a look'],
    ['old-debt', 'with older findings'],
    ['not-checked', 'not checked'],
    ['not-applicable', 'not applicable'],
  ];
  const counts = words.flatMap(([state, word]) => {
    const total = checklist.filter((item) => shownStateOf(item, findings) === state).length;
    return total > 0 ? `${total} ${word}` : [];
  });
  return `Readiness checklist: ${counts.join(', ')}`;
}

function loadTable(rows: LoadRow[]): string {
  if (rows.length === 0) return '';
  const lines = rows.map((row) => {
    const share = row.headTokens / row.budget;
    const name = row.cwd === '.' ? row.agent.name : `${row.agent.name} in ${tableCell(code(`${row.cwd}/`, 80))}`;
    return `| ${name} | ≈${formatNumber(row.baseTokens)} | ≈${formatNumber(row.headTokens)}${tokenChange(row)} | ${bar(share)} ${formatNumber(share * 100)}% of ${formatNumber(row.budget)} |`;
  });
  return ['| Tokens loaded at start | Before | After | Budget |', '| --- | --: | --: | --- |', ...lines].join('\n');
}

function candidateList({ candidates }: Report): string {
  if (candidates.length === 0) return '';
  const quotes = candidates.map(({ text }) => `- “${escapeProse(text)}”`).join('\n');
  const advice = 'Nothing needs doing, unless one is meant to last: then start it with `Decision:`, and record it.';
  return folded(`${count(candidates.length, 'sentence')} that may state a decision`, `${quotes}\n\n${advice}`);
}

function coveringList({ covering }: Report, links: RepositoryLinks | undefined): string {
  if (covering.length === 0) return '';
  const lines = covering.slice(0, MAX_COVERING_RECORDS).map(({ path, line, title, names }) => {
    const link = linkedLocation(path, line > 1 ? line : null, links);
    return `- ${link} ${escapeProse(title.slice(0, 120))}: names ${code(names)}`;
  });
  if (covering.length > lines.length) lines.push(`- and ${formatNumber(covering.length - lines.length)} more`);
  return folded(`${count(covering.length, 'record covers', 'records cover')} the changed files`, lines.join('\n'));
}
