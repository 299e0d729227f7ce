// Reads numbers with their units, so that "two weeks" can be told to be "14 days".

const ONES =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety hundred'.split(' ');
const NUMBER_WORDS = new Map([
  ...ONES.map((word, at) => [word, at] as const),
  ...TENS.map((word, at) => [word, 20 + 10 * at] as const),
  ['twice', 2],
]);

const DAY = 86_400;
/** Each unit's spellings, what it measures, and its size. */
const UNITS: [string, string, number][] = [
  ['ms|milliseconds?', 'time', 0.001],
  ['s|secs?|seconds?', 'time', 1],
  ['mins?|minutes?', 'time', 60],
  ['h|hrs?|hours?', 'time', 3600],
  ['d|days?', 'time', DAY],
  ['wks?|weeks?', 'time', 7 * DAY],
  ['months?', 'time', 30 * DAY],
  ['yrs?|years?', 'time', 12 * 30 * DAY],
  ['ki?b|kilobytes?', 'size', 1],
  ['mi?b|megabytes?', 'size', 1024],
  ['gi?b|gigabytes?', 'size', 1024 ** 2],
  ['%|percent', 'share', 1],
  ['k|thousand', 'count', 1000],
  ['million', 'count', 1_000_000],
];

/** Captures a number, and then its unit in that unit's own group. */
const AMOUNT = new RegExp(
  `(?<![\\w.])(?:v|version |release )?(\\d+(?:,\\d{3})*(?:\\.\\d+)?|${[...NUMBER_WORDS.keys()].join('|')})` +
    `(?:[ -]?(?:${UNITS.map(([spellings]) => `(${spellings})`).join('|')}))?(?!\\w|\\.\\d)`,
  'gi',
);

export interface Amount {
  start: number;
  end: number;
  measures: string;
  /** As text, since version 3.10 is not version 3.1. */
  value: string;
}

export function amountsIn(text: string): Amount[] {
  return [...text.matchAll(AMOUNT)].map((match) => {
    const [whole, written = '', ...units] = match;
    const number = String(NUMBER_WORDS.get(written.toLowerCase()) ?? written.replaceAll(',', ''));
    const [, measures = 'count', size] = UNITS[units.findIndex(Boolean)] ?? [];
    const value = size === undefined ? number : String(Number(number) * size);
    return { start: match.index, end: match.index + whole.length, measures, value };
  });
}
