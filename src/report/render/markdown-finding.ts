import type { Severity } from '../../checks/common/check.js';
import { code, location } from '../../core/text/format.js';
import type { Finding } from '../findings.js';
import { waiverLine } from '../waivers.js';
import { escapeProse, fenced } from './escape.js';
import { fileUrl, pasteUrl, type RepositoryLinks } from './links.js';
import { pasteOf } from './paste.js';
import { detailsOf, otherMessages, paragraphs, type FindingGroup } from './summary.js';

const ICONS: Record<Severity, string> = { error: '❌', warning: '⚠️', notice: 'ℹ️' };
/** GitHub breaks lines at each newline in a comment, but not in a job summary. This gives one break in both. */
export const HARD_BREAK = '  \n';
const MAX_BOLD_CHARACTERS = 91;
const MAX_PASTE_CHARACTERS = 10_000;

/** A section that is collapsed until the reader clicks on its summary. */
export function folded(summary: string, content: string): string {
  return `<details><summary>${summary}</summary>\n\n${content}\n\n</details>`;
}

export function linkedLocation(path: string, line: number | null, links: RepositoryLinks | undefined): string {
  const label = code(location(path, line));
  return links ? `[${label}](${fileUrl(links, path, line)})` : label;
}

function locationPrefix({ path, line }: Finding, links: RepositoryLinks | undefined): string {
  return path === null ? '' : `${linkedLocation(path, line, links)} `;
}

/** A finding as one list item, for the lists of waived findings and old debt. */
export function findingLine(finding: Finding, links: RepositoryLinks | undefined): string {
  const quote = finding.quote === undefined ? '' : ` “${escapeProse(finding.quote)}”`;
  const ending = finding.waived === null ? finding.fix : `**Waived:** ${escapeProse(finding.waived)}`;
  return `- ${locationPrefix(finding, links)}${finding.message}${quote} ${ending}`;
}

export function renderGroup(group: FindingGroup, links?: RepositoryLinks, { withLocation = true } = {}): string {
  const [first] = group;
  const message = `${ICONS[first.severity]} ${withLocation ? locationPrefix(first, links) : ''}${emphasised(first)}`;
  const details = detailsOf(group).map((detail) => `<sub>${detail}</sub>`);
  const rest = [...otherMessages(group), `→ ${linkedFix(first, links)}`, ...details].join(HARD_BREAK);
  const separator = first.quote === undefined ? HARD_BREAK : `\n\n> ${escapeProse(first.quote)}\n\n`;
  return paragraphs([message + separator + rest, foldedPaste(first)]);
}

/** The message, with the problem in bold if that is short and holds no code span. */
function emphasised({ problem, why, cause }: Finding): string {
  const isPlain = problem.length <= MAX_BOLD_CHARACTERS && !problem.includes('`');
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
  if (!paste || paste.text.length > MAX_PASTE_CHARACTERS) return '';
  const inFile =
    paste.after === undefined ? `As ${code(paste.path)}:` : `In ${code(paste.path)}, after line ${paste.after}:`;
  const where = paste.path === '' ? 'In the description:' : inFile;
  return folded('The text to paste', `${where}\n\n${fenced(paste.text.replace(/^\n/, ''), 'markdown')}`);
}

export function foldedWaivers(findings: readonly Finding[]): string {
  // A warning of the `config` check is about a waiver that does not count, which should be corrected, not waived.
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
