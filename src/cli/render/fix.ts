// What `fix` prints: what it mended, in which files, and what is left.
import type { Colors } from 'picocolors/types.js';
import { unique } from '../../core/collections.js';
import type { EditedFile } from '../../core/text/edits.js';
import { count, oneLine, shorten } from '../../core/text/format.js';
import type { FixResult } from '../../operations/fix.js';
import { isFixable, isOldDebt, needsAction } from '../../report/findings.js';
import { groupFindings, type FindingGroup } from '../../report/groups.js';
import { leadOf } from '../../report/render/group-text.js';
import { locationOf, paragraphs } from '../../report/render/summary.js';
import { renderGroupText } from '../../report/render/text.js';

const QUOTE_CHARACTERS = 100;

export function renderFix(
  { fixed, files, refusals, report: { findings } }: FixResult,
  { hasDescription }: { hasDescription: boolean },
  colors: Colors,
): string {
  const mended = groupFindings(fixed);
  const left = groupFindings(findings.filter((finding) => needsAction(finding) && finding.severity !== 'notice'));
  const older = findings.filter((finding) => isOldDebt(finding) && isFixable({ ...finding, introduced: true }));
  const leftText = (group: FindingGroup): string =>
    renderGroupText(group, colors) +
    unique(group.flatMap(({ id }) => refusals.get(id) ?? []))
      .map((reason) => `\n  This edit was not made, since ${reason}.`)
      .join('');
  return `${paragraphs([
    mended.length === 0
      ? colors.bold(refusals.size > 0 ? 'Nothing could be changed.' : 'Nothing to change.')
      : [colors.bold(`Fixed ${count(mended.length, 'thing')}:`), ...mended.map(mendedLine)].join('\n'),
    files.map((file) => colors.green(oneLine(changeTo(file)))).join('\n'),
    left.length > 0 ? colors.bold(`Left for you: ${count(left.length, 'thing')}.`) : '',
    ...left.map(leftText),
    [
      files.length > 0 && 'Nothing is staged. Look the changes over, and commit them.',
      older.length > 0 && `--all would also mend ${count(older.length, 'older finding')}.`,
      !hasDescription &&
        'No description was given, so its decisions and waivers were not seen. Use --pr or --body-file.',
    ]
      .filter((hint) => hint !== false)
      .map((hint) => colors.dim(hint))
      .join('\n'),
  ])}\n`;
}

function mendedLine(group: FindingGroup): string {
  const lead = leadOf(group);
  const place = locationOf(lead);
  const quote = lead.quote === undefined ? '' : ` “${shorten(oneLine(lead.quote), QUOTE_CHARACTERS)}”`;
  const others = group.length > 1 && !lead.sharedCause ? ` And ${group.length - 1} more like it.` : '';
  return `  ${place === undefined ? '' : `${oneLine(place)}: `}${lead.problem}${quote}${others}`;
}

function changeTo({ path, before, movedTo }: EditedFile): string {
  if (before === undefined) return `Created ${movedTo ?? path}`;
  return movedTo === undefined ? `Edited ${path}` : `Renamed ${path} to ${movedTo}`;
}
