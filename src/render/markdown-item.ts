import type { Severity } from '../checks/types.js';
import type { Finding } from '../policy/findings.js';
import { waiverLine } from '../policy/waivers.js';
import { code, place } from '../text/phrases.js';
import { escapeProse, fenced } from './escape.js';
import { fileUrl, pasteUrl, type Site } from './links.js';
import { detailsOf, otherMessages, type Item } from './summary.js';

export const ICONS: Record<Severity, string> = { error: '❌', warning: '⚠️', notice: 'ℹ️' };
/** Comments break at every line end and job summaries do not. This gives one break in both. */
export const HARD_BREAK = '  \n';
const LONGEST_PASTE = 10_000;

export function folded(summary: string, content: string): string {
  return `<details><summary>${summary}</summary>\n\n${content}\n\n</details>`;
}

export function linkedPlace(path: string, line: number | null, site: Site | undefined): string {
  const label = code(place(path, line));
  return site ? `[${label}](${fileUrl(site, path, line)})` : label;
}

function opening({ path, line }: Finding, site: Site | undefined): string {
  return path === null ? '' : `${linkedPlace(path, line, site)} `;
}

/** One line, for lists of findings that ask for nothing now. */
export function findingLine(finding: Finding, site: Site | undefined): string {
  const quote = finding.quote === undefined ? '' : ` “${escapeProse(finding.quote)}”`;
  return `- ${opening(finding, site)}${finding.message}${quote} ${finding.waived === null ? finding.fix : `**Waived:** ${escapeProse(finding.waived)}`}`;
}

export function renderItem(item: Item, site: Site | undefined, { withPlace = true } = {}): string {
  const [first] = item;
  const message = `${ICONS[first.severity]} ${withPlace ? opening(first, site) : ''}${emphasised(first.message)}`;
  const lines = [
    ...otherMessages(item),
    `→ ${linkedFix(first, site)}`,
    ...detailsOf(item).map((detail) => `<sub>${detail}</sub>`),
  ];
  const parts =
    first.quote === undefined
      ? [[message, ...lines].join(HARD_BREAK)]
      : [message, `> ${escapeProse(first.quote)}`, lines.join(HARD_BREAK)];
  return [...parts, foldedPaste(first)].filter(Boolean).join('\n\n');
}

/** The first sentence in bold, if it is short and all ours. */
function emphasised(message: string): string {
  return message.replace(/^[^`.*]{1,90}\.(?= |$)/, '**$&**');
}

function linkedFix({ fix, paste }: Finding, site: Site | undefined): string {
  const url = site && paste && pasteUrl(site, paste);
  if (!paste || url === undefined) return fix;
  const target = code(paste.path);
  const link = (label: string): string => `[${label}](${url})`;
  const phrase = [`Create ${target}`, `create ${target}`, target].find((candidate) => fix.includes(candidate));
  return phrase === undefined
    ? `${fix} ${link(`${paste.after === undefined ? 'Create' : 'Edit'} ${target}`)}`
    : fix.replace(phrase, link);
}

function foldedPaste({ paste }: Finding): string {
  if (!paste || paste.text.length > LONGEST_PASTE) return '';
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
      `- ${code(waiverLine(id))} for ${code(path === null ? (quote ?? 'the description') : place(path, line), 60)}`,
  );
  return folded('How to waive', `Add the finding's line to the description, with your reason:\n\n${lines.join('\n')}`);
}
