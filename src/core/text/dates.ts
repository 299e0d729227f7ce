const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = `(?:${MONTHS.join('|')})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?`;
/** Year first, as in `2026-03-04`, `2026/3/4` or `2026年3月4日`. */
const YEAR_FIRST = '(?<!\\d)(?:20|19)\\d\\d[-/.年]\\d\\d?[-/.月]\\d\\d?(?!\\d)';
/** Dots are used only where the day comes first. */
const DOTTED = '(?<![\\d.])\\d\\d?\\.\\d\\d?\\.20\\d\\d(?!\\d)';
/** As in `March 4th, 2026` or `4 Mar 2026`. */
const WORDED = `\\b(?:${MONTH}\\s\\d\\d?(?:st|nd|rd|th)?|\\d\\d?(?:st|nd|rd|th)?\\s${MONTH}),?\\s20\\d\\d\\b`;
const DATE = new RegExp(`${YEAR_FIRST}|${DOTTED}|${WORDED}`, 'gi');
/** As in `01/02/2026`, `March 2026`, `2026-03` or `4 de marzo de 2026`. */
const ROUGH_DATE = new RegExp(
  `\\b(?:\\d\\d?[-/]\\d\\d?[-/](?:20)?\\d\\d|(?:${MONTH},?|\\d\\d?\\.? (?:de )?\\S{3,10}(?: de)?) 20\\d\\d|20\\d\\d-[01]\\d)\\b`,
  'i',
);
const MAX_DATE_CHARACTERS = 30;
const DAY_MILLISECONDS = 86_400_000;

/** The first date in `text`, as YYYY-MM-DD. Forms such as 01/02/2026 are ambiguous, and are skipped. */
export function findDate(text: string): string | undefined {
  for (const [written] of text.matchAll(DATE)) {
    const numbers = (written.match(/\d+/g) ?? []).map(Number);
    const named = MONTHS.findIndex((name) => written.toLowerCase().includes(name));
    if (named >= 0) numbers.splice(1, 0, named + 1);
    const [year = 0, month = 0, day = 0] = /^\d{4}/.test(written) ? numbers : numbers.reverse();
    const date = new Date(Date.UTC(year, month - 1, day));
    // A day that does not exist, as in the version 2026.14.2, would run over into another month.
    if (date.getUTCMonth() === month - 1) return dayOf(date.getTime());
  }
  return undefined;
}

/** Whether a reader would see a date in `text`, even one that does not tell the day for certain. */
export function hasRoughDate(text: string): boolean {
  return findDate(text) !== undefined || ROUGH_DATE.test(text);
}

/** Opening Markdown marks, such as `**` or `[`, may come before the date. */
export function startsWithDate(text: string): boolean {
  const opening = text.replace(/^[\s*_[(`]+/, '').slice(0, MAX_DATE_CHARACTERS);
  return /(19|20)\d\d/.test(opening) && opening.search(DATE) === 0;
}

export function daysBetween(earlier: string, later: string): number {
  return (Date.parse(later) - Date.parse(earlier)) / DAY_MILLISECONDS;
}

/** The day in UTC, as YYYY-MM-DD. */
export function dayOf(time: number | string): string {
  return new Date(time).toISOString().slice(0, 10);
}
