const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\\.?';
/** Year first, as in `2026-03-04`, `2026/3/4` or `2026年3月4日`. */
const NUMERIC = '(?<!\\d)(20\\d\\d|19\\d\\d)[-/.年](\\d\\d?)[-/.月](\\d\\d?)(?!\\d)';
/** As in `March 4th, 2026` or `4 Mar 2026`. */
const WORDED = `\\b(?:${MONTH} \\d\\d?(?:st|nd|rd|th)?,? |\\d\\d?(?:st|nd|rd|th)? ${MONTH},? )20\\d\\d\\b`;
const DATE = new RegExp(`${NUMERIC}|${WORDED}`, 'i');
const DAY_MILLISECONDS = 86_400_000;

/** The first date in `text`, as YYYY-MM-DD. Forms such as 01/02/2026 are ambiguous, and are skipped. */
export function findDate(text: string): string | undefined {
  const match = DATE.exec(text);
  if (!match) return undefined;
  const [written, year, month, day] = match;
  const time = year
    ? Date.UTC(Number(year), Number(month) - 1, Number(day))
    : Date.parse(`${written.replace(/(?<=\d)(st|nd|rd|th)/i, '')} UTC`);
  return Number.isNaN(time) ? undefined : dayOf(time);
}

/** Opening Markdown marks, such as `**` or `[`, may come before the date. */
export function startsWithDate(text: string): boolean {
  return DATE.exec(text.replace(/^[\s*_[(`]+/, ''))?.index === 0;
}

export function daysBetween(earlier: string, later: string): number {
  return (Date.parse(later) - Date.parse(earlier)) / DAY_MILLISECONDS;
}

/** The day in UTC, as YYYY-MM-DD. */
export function dayOf(time: number | string): string {
  return new Date(time).toISOString().slice(0, 10);
}
