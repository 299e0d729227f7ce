import type { Severity } from '../checks/types.js';
import type { Finding } from '../policy/findings.js';
import { waiverLine } from '../policy/waivers.js';
import { code, place } from '../text/phrases.js';
import { unique } from '../util/collections.js';
import { escapeProse, fenced } from './escape.js';
import { fileUrl, pasteUrl, type Site } from './links.js';
import type { Item } from './summary.js';

export const ICONS: Record<Severity, string> = { error: '❌', warning: '⚠️', notice: 'ℹ️' };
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
  const [first, ...rest] = item;
  const details = unique([
    ...rest.map((finding) => finding.message),
    ...item.flatMap((finding) => finding.details ?? []),
  ]);
  return [
    `${ICONS[first.severity]} ${withPlace ? opening(first, site) : ''}${emphasised(first.message)}`,
    first.quote === undefined ? '' : `> ${escapeProse(first.quote)}`,
    details.map((detail) => `- ${detail}`).join('\n'),
    `→ ${linkedFix(first, site)}`,
    foldedHelp(item),
  ]
    .filter(Boolean)
    .join('\n\n');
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

function foldedHelp(item: Item): string {
  const [{ paste, check }] = item;
  const waivable = item.filter(
    (finding) => finding.severity !== 'notice' && (check !== 'config' || finding.kind === 'invalid'),
  );
  const waive =
    waivable.length === 0
      ? ''
      : `To waive this, add to the description:\n\n${fenced(waivable.map(({ id }) => waiverLine(id)).join('\n'))}`;
  if (!paste || paste.text.length > LONGEST_PASTE) return waive && folded('How to waive', waive);
  const where =
    paste.path === ''
      ? 'In the description:'
      : paste.after === undefined
        ? `As ${code(paste.path)}:`
        : `In ${code(paste.path)}, after line ${paste.after}:`;
  return folded(
    `The text to paste${waive && ', or how to waive'}`,
    [where, fenced(paste.text.replace(/^\n/, ''), 'markdown'), waive].filter(Boolean).join('\n\n'),
  );
}
