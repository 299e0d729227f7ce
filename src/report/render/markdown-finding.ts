import type { Severity } from '../../checks/common/check.js';
import { code, location } from '../../core/text/format.js';
import type { Finding } from '../findings.js';
import { waiverLine } from '../waivers.js';
import { escapeProse, fenced } from './escape.js';
import { fileUrl, pasteUrl, type RepositoryLinks } from './links.js';
import { pasteOf } from './paste.js';
import { detailsOf, otherMessages, type FindingGroup } from './summary.js';

export const ICONS: Record<Severity, string> = { error: '❌', warning: '⚠️', notice: 'ℹ️' };
/** Comments break at every line end and job summaries do not. This gives one break in both. */
export const HARD_BREAK = '  \n';
const MAX_BOLD = 91;
const MAX_PASTE = 10_000;

export function folded(summary: string, content: string): string {
  return `<details><summary>${summary}</summary>\n\n${content}\n\n</details>`;
}

export function linkedPlace(path: string, line: number | null, links: RepositoryLinks | undefined): string {
  const label = code(location(path, line));
  return links ? `[${label}](${fileUrl(links, path, line)})` : label;
}

function opening({ path, line }: Finding, links: RepositoryLinks | undefined): string {
  return path === null ? '' : `${linkedPlace(path, line, links)} `;
}

/** One line, for lists of findings that ask for nothing now. */
export function findingLine(finding: Finding, links: RepositoryLinks | undefined): string {
  const quote = finding.quote === undefined ? '' : ` “${escapeProse(finding.quote)}”`;
  return `- ${opening(finding, links)}${finding.message}${quote} ${finding.waived === null ? finding.fix : `**Waived:** ${escapeProse(finding.waived)}`}`;
}

export function renderGroup(item: FindingGroup, links: RepositoryLinks | undefined, { withPlace = true } = {}): string {
  const [first] = item;
  const message = `${ICONS[first.severity]} ${withPlace ? opening(first, links) : ''}${emphasised(first)}`;
  const lines = [
    ...otherMessages(item),
    `→ ${linkedFix(first, links)}`,
    ...detailsOf(item).map((detail) => `<sub>${detail}</sub>`),
  ];
  const parts =
    first.quote === undefined
      ? [[message, ...lines].join(HARD_BREAK)]
      : [message, `> ${escapeProse(first.quote)}`, lines.join(HARD_BREAK)];
  return [...parts, foldedPaste(first)].filter(Boolean).join('\n\n');
}

/** The message, with the problem in bold if that is short and quotes nothing. */
function emphasised({ problem, why, cause }: Finding): string {
  const isPlain = problem.length <= MAX_BOLD && !problem.includes('`');
  return [isPlain ? `**${problem}**` : problem, why, cause].filter(Boolean).join(' ');
}

function linkedFix(finding: Finding, links: RepositoryLinks | undefined): string {
  const paste = pasteOf(finding);
  const url = links && paste && pasteUrl(links, paste);
  if (!paste || url === undefined) return finding.fix;
  return `${finding.fix} [${paste.after === undefined ? 'Create' : 'Edit'} the file on GitHub](${url})`;
}

function foldedPaste(finding: Finding): string {
  const paste = pasteOf(finding);
  if (!paste || paste.text.length > MAX_PASTE) return '';
  const inFile =
    paste.after === undefined ? `As ${code(paste.path)}:` : `In ${code(paste.path)}, after line ${paste.after}:`;
  return folded(
    'The text to paste',
    `${paste.path === '' ? 'In the description:' : inFile}\n\n${fenced(paste.text.replace(/^\n/, ''), 'markdown')}`,
  );
}

export function foldedWaivers(findings: readonly Finding[]): string {
  // A faulty waiver is mended by mending it, not by another.
  const waivable = findings.filter(
    ({ severity, check }) => severity === 'error' || (severity === 'warning' && check !== 'config'),
  );
  if (waivable.length === 0) return '';
  const lines = waivable.map(
    ({ id, path, line, quote }) =>
      `- ${code(waiverLine(id))} for ${code(path === null ? (quote ?? 'the description') : location(path, line), 60)}`,
  );
  return folded('How to waive', `Add the finding's line to the description, with your reason:\n\n${lines.join('\n')}`);
}
