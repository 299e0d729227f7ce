// When two records may share a number without a clash.
import { groupBy, unique } from '../../core/collections.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { isTranslation, parseNumberedName, pathWithRecordName, stemOf, type NumberedName } from './names.js';
import { recordsIn } from './record-set.js';
import type { RecordFile } from './types.js';

const FOLLOW_UP =
  /(?<![a-z])(appendix|annex|addendum|amend(ment|ed)|supplement|companion|attachment|errata|follow[-_ ]?up|revis(ed|ited|ion)|updated?(?=\W*$|[):])|continued|part[-_ ]?(\d|[a-d]\b)|implementation[-_ ](plan|notes)|(notes|review|findings|template|superseded|deprecated)\W*$)/i;
/** A letter or a short number right after the record's own, as in `0012-b-storage` or `26-004-storage`. */
const PART_MARK = /^[-_]([a-z]|\d\d?|0\d{2,3})(?=[-_.]|$)/i;
const RECORD_KIND = /^(adr|rfc|kep|dec|dr)/i;
/** Numbers this close together come from counting up. Those of issues or pull requests lie further apart. */
const NEAR = 3;
const ENOUGH_TO_TELL = 3;
/** If more than this share of a folder's numbers are used twice, its owners mean them to be. */
const SHARED_BY_HABIT = 0.25;

export function isFollowUp(name: string): boolean {
  return FOLLOW_UP.test(name);
}

/** Translations, appendices and parts carry their record's number on purpose. So does a file that links to its twin. */
export function areCompanions(first: RecordFile, second: RecordFile): boolean {
  const accompanies = (file: RecordFile, other: RecordFile): boolean => {
    const [path, otherPath] = [pathWithRecordName(file.path), pathWithRecordName(other.path)];
    return (
      stemOf(path).startsWith(stemOf(otherPath)) ||
      isTranslation(path) ||
      isFollowUp(stemOf(path)) ||
      file.document.text().includes(nameOf(otherPath))
    );
  };
  return accompanies(first, second) || accompanies(second, first) || partMarkOf(first) !== partMarkOf(second);
}

/** In `0012-a-shared-cache`, titled "A shared cache", the letter is a word. */
function partMarkOf(file: RecordFile): string | undefined {
  const mark = PART_MARK.exec(numberedNameOf(file)?.rest ?? '')?.[1]?.toLowerCase();
  const title = mark === undefined ? '' : (recordsIn(file)[0]?.title ?? '');
  const words = parseNumberedName(title)?.rest ?? title;
  return new RegExp(`^[.:]?\\s[\\s—–-]*${mark}[ -]\\w`, 'i').test(words === title ? ` ${title}` : words)
    ? undefined
    : mark;
}

/** Whether a record's number comes from counting the records in its folder, and not from a year, an issue or a name. */
export function isInSequence(file: RecordFile, siblings: RecordFile[]): boolean {
  const name = numberedNameOf(file);
  // 0000 and 9999 stand in until a proposal is accepted.
  if (!name || /^(0+|9{3,}|20[2-3]\d)$/.test(name.digits)) return false;
  const isChapter = name.prefix === '' && name.digits.length < 3 && !/adr|decision|rfc/i.test(folderOf(file.path));
  // `s3-uploads` and `phase-2-rollout` only look numbered.
  const isId = name.prefix === '' || RECORD_KIND.test(name.prefix) || name.digits.startsWith('0');
  const series = siblings.filter((other) => numberedNameOf(other)?.series === name.series);
  const others = unique(series.map((other) => Number(numberedNameOf(other)?.digits))).filter(
    (number) => number !== Number(name.digits),
  );
  const hasNeighbour = others.some((number) => Math.abs(number - Number(name.digits)) <= NEAR);
  const isCounted = hasNeighbour ? isId || /^[A-Z]/.test(name.prefix) : isId && others.length < ENOUGH_TO_TELL;
  return isCounted && !isChapter && !sharesByHabit(series);
}

function sharesByHabit(series: RecordFile[]): boolean {
  const groups = [...groupBy(series, (file) => numberedNameOf(file)?.id).values()];
  const shared = groups.filter(([first, ...rest]) => rest.some((other) => !areCompanions(first, other)));
  return shared.length > Math.max(groups.length * SHARED_BY_HABIT, 1);
}

function numberedNameOf({ path }: RecordFile): NumberedName | undefined {
  return parseNumberedName(nameOf(pathWithRecordName(path)));
}
