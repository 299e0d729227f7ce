import { expect, test, vi } from 'vitest';
import {
  chunks,
  flatMapAsync,
  groupBy,
  isObject,
  maxBy,
  partitionPoint,
  stringsIn,
  sum,
  unique,
  uniqueBy,
} from '../../src/core/collections.js';
import { messageOf } from '../../src/core/errors.js';
import { lazy, memo } from '../../src/core/memo.js';

const WORDS = ['a', 'bb', 'c', 'dd'];
const lengthOf = (word: string) => word.length;

test('groups and unique items keep their first order', () => {
  expect([...groupBy(WORDS, lengthOf)]).toEqual([
    [1, ['a', 'c']],
    [2, ['bb', 'dd']],
  ]);
  expect([uniqueBy(WORDS, lengthOf), unique('baab')]).toEqual([
    ['a', 'bb'],
    ['b', 'a'],
  ]);
});

test('a sum and a maximum, where the first of equals wins', () => {
  expect([sum(WORDS, lengthOf), maxBy(WORDS, lengthOf)]).toEqual([6, 'bb']);
  expect([sum([], lengthOf), maxBy([], lengthOf)]).toEqual([0, undefined]);
});

test('binary search finds every position', () => {
  const positions = [0, 1, 2, 3, 4, 5];
  expect(positions.map((limit) => partitionPoint([0, 1, 2, 3, 4], (item) => item < limit))).toEqual(positions);
});

test('the last chunk holds the rest', () => {
  expect([chunks([1, 2, 3], 2), chunks([1, 2], 2), chunks([], 2)]).toEqual([[[1, 2], [3]], [[1, 2]], []]);
});

test('flatMapAsync starts every item before it waits', async () => {
  const twice = vi.fn(async (item: number) => [item, item]);
  const results = flatMapAsync([1, 2], twice);
  expect(twice).toHaveBeenCalledTimes(2);
  expect(await results).toEqual([1, 1, 2, 2]);
});

test('parsed values are narrowed to objects or strings', () => {
  expect([{}, [], null, 'a'].map(isObject)).toEqual([true, false, false, false]);
  expect(['a', ['a', 1, ['b']], undefined].map(stringsIn)).toEqual([['a'], ['a'], []]);
});

test('memo computes once for each object, and lazy once on first use, even if the value is undefined', () => {
  const compute = vi.fn(() => undefined);
  const [cached, deferred, key] = [memo(compute), lazy(compute), {}];
  for (const object of [key, key, {}]) cached(object);
  expect(compute).toHaveBeenCalledTimes(2);
  deferred();
  deferred();
  expect(compute).toHaveBeenCalledTimes(3);
});

test("an error's message is its first line", () => {
  expect([new Error('\nNo git.\nDetails'), 404].map(messageOf)).toEqual(['No git.', '404']);
});
