import { describe, expect, test } from 'vitest';
import { dayOf, daysBetween, findDate, startsWithDate } from '../../src/core/text/dates.js';
import {
  backticksAround,
  capitalise,
  code,
  codeList,
  count,
  list,
  location,
  formatNumber,
  oneLine,
  printable,
  shorten,
  tokenCount,
} from '../../src/core/text/format.js';
import { lettersAndDigitsOf, shareIn, termsOf } from '../../src/core/text/terms.js';

describe('formatting', () => {
  test('control characters and reordering marks are replaced, but not tabs or newlines', () => {
    expect(printable('\u001b[1m\u0000\u009b\u202e\u2066\té\n')).toBe('\uFFFD[1m\uFFFD\uFFFD\uFFFD\uFFFD\té\n');
    expect(oneLine(' a\r\n\tb\u0007 ')).toBe('a b\uFFFD');
  });

  test.each([
    ['abcde', 'abcde'],
    ['abcdef', 'abcd…'],
    ['abc def', 'abc…'],
    ['abc🚢d', 'abc…'],
    ['🚢abcd', '🚢ab…'],
  ])('%s is shortened to %s', (text, short) => expect(shorten(text, 5)).toBe(short));

  test.each([
    ['@crew\n<b>', '`@crew <b>`'],
    ['a `` b ` c', '``` a `` b ` c ```'],
    [' ', '`…`'],
    ['a'.repeat(161), `\`${'a'.repeat(159)}…\``],
  ])('%j stays inside its code span', (text, span) => expect(code(text)).toBe(span));

  test('a fence has at least the length asked for', () => expect(backticksAround('`', 3)).toBe('```'));

  test('numbers are rounded and grouped, and nouns agree with them', () => {
    expect([0, 999, 999.5, 1_234_567].map(formatNumber)).toEqual(['0', '999', '1,000', '1,234,567']);
    expect([count(0, 'line'), count(1, 'line'), count(2, 'entry', 'entries')]).toEqual([
      '0 lines',
      '1 line',
      '2 entries',
    ]);
    expect(tokenCount(1200)).toBe('≈1,200 tokens');
  });

  test('a list names three items and counts the rest', () => {
    const lists = ['', 'a', 'ab', 'abc', 'abcde'].map((letters) => list([...letters]));
    expect(lists).toEqual(['', 'a', 'a and b', 'a, b and c', 'a, b, c and 2 more']);
    expect(codeList(['ab', 'cd', 'ef'], 2)).toBe('`ab`, `cd` and 1 more');
  });

  test('a location has its line if there is one', () => {
    expect([location('a.md', 3), location('a.md', null)]).toEqual(['a.md:3', 'a.md']);
  });

  test('only the first letter is capitalised', () => expect(capitalise('the API')).toBe('The API'));
});

describe('dates', () => {
  test.each([
    'On 2026-03-04, not 2027-01-01',
    '2026/3/4',
    '2026.03.04',
    '2026年3月4日',
    'March 4th, 2026',
    'mar. 4 2026',
    '4TH March 2026',
  ])('a date is found in %s', (text) => expect(findDate(text)).toBe('2026-03-04'));

  test.each(['03/04/2026', '12026-03-04', '2026-03-045', '1826-03-04', 'March 2026', 'March 45, 2026'])(
    'no date is found in %s',
    (text) => expect(findDate(text)).toBeUndefined(),
  );

  test('a text starts with a date if only marks come before it', () => {
    const texts = ['1999-03-04: x', ' **[March 4, 2026]**', 'On 2026-03-04', 'None'];
    expect(texts.map(startsWithDate)).toEqual([true, true, false, false]);
  });

  test('days are counted in UTC', () => {
    expect(daysBetween('2026-02-27', '2026-03-02')).toBe(3);
    expect(dayOf('2026-03-04T23:30:00-02:00')).toBe('2026-03-05');
  });
});

describe('search terms', () => {
  test.each([
    ['Caching bookings', 'cached booking'],
    ['kept in PostgreSQL', 'keep postgres'],
    ['normalised normalisation', 'normalize normalization'],
    ['fareTable', 'fare_table'],
    ['We decided to always use the x queue', 'queue'],
    ['booked via the kiosk', 'book kiosk'],
    ['réservations', 'réserver'],
    ['ＡＰＩ', 'api'],
  ])('%s has the same terms as %s', (text, other) => {
    expect(termsOf(text)).toEqual(termsOf(other));
    expect(termsOf(text)).not.toEqual([]);
  });

  test.each([
    ['SQLite 3.45.1, 2 i18n.', ['sqlite', '3.45.1', '2', 'i18n']],
    ['予約表を船 v1.20', ['予約', '約表', '船', 'v1.20']],
    ['Хранилище', ['храни']],
    [`${'7'.repeat(60)} ${'8'.repeat(61)}`, ['7'.repeat(60)]],
    ['...', []],
  ])('the terms of %s', (text, terms) => expect(termsOf(text)).toEqual(terms));

  test('letters and digits are kept in any script', () => {
    expect(['**Run** `v2`!', 'Été, 2 船!'].map(lettersAndDigitsOf)).toEqual(['runv2', 'été2船']);
  });

  test('a share is of the first set', () => {
    expect([shareIn(new Set('abcd'), new Set('ax')), shareIn(new Set(), new Set('a'))]).toEqual([0.25, 0]);
  });
});
