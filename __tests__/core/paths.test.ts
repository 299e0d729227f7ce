import fc from 'fast-check';
import ignore from 'ignore';
import { describe, expect, test } from 'vitest';
import {
  childOf,
  extensionOf,
  folderOf,
  foldersDownTo,
  isInside,
  isProse,
  nameOf,
  relativeTo,
  resolveFrom,
} from '../../src/core/paths.js';
import {
  configGlobMatcher,
  expandGlob,
  gitignoreMatcher,
  globMatcher,
  literalsIn,
  splitGlobs,
} from '../../src/core/text/globs.js';

describe('paths', () => {
  test.each([
    ['a.md', '.', 'a.md', 'md'],
    ['a/b.c/d.test.TS', 'a/b.c', 'd.test.TS', 'ts'],
    ['a.b/.env', 'a.b', '.env', ''],
    ['a/Makefile', 'a', 'Makefile', ''],
  ])('%s has a folder, name and extension', (path, folder, name, extension) => {
    expect([folderOf(path), nameOf(path), extensionOf(path), childOf(folder, name)]).toEqual([
      folder,
      name,
      extension,
      path,
    ]);
  });

  test('a final slash is not part of the extension', () => expect(extensionOf('Ferry.app/')).toBe('app'));

  test.each([
    ['a', 'b.md', 'a/b.md'],
    ['.', './b/', 'b'],
    ['a/b', '../c//d', 'a/c/d'],
    ['a', '..', '.'],
    ['.', '..b', '..b'],
    ['.', '..', undefined],
    ['a', '../../b', undefined],
    ['a', '/b', undefined],
  ])('from %s, %s leads to %s', (folder, relative, path) => expect(resolveFrom(folder, relative)).toBe(path));

  test('a relative path climbs as far as needed', () => {
    expect([relativeTo('.', 'a/b'), relativeTo('a/b', 'a/c')]).toEqual(['a/b', '../c']);
  });

  test('a folder holds itself and what is below it', () => {
    expect(['.', 'src', 'src/app', 'sr', 'app'].filter((folder) => isInside('src/app', folder))).toEqual([
      '.',
      'src',
      'src/app',
    ]);
    expect([foldersDownTo('.'), foldersDownTo('a/b')]).toEqual([['.'], ['.', 'a', 'a/b']]);
  });

  test('prose is known by its extension', () => {
    const prose = ['a.MD', 'a.mdx', 'a.mdc', 'a.markdown', 'a.rst', 'a.adoc'];
    expect([...prose, 'a.txt', 'a.md.bak', 'cmd'].filter(isProse)).toEqual(prose);
  });
});

describe('globs', () => {
  test('a list is split at commas outside braces', () => {
    expect(splitGlobs('*.{js,{ts,tsx}}, docs/** ,,a')).toEqual(['*.{js,{ts,tsx}}', 'docs/**', 'a']);
  });

  test('braces are expanded', () => expect(expandGlob('*.{js,ts}')).toEqual(['*.js', '*.ts']));

  test.each([
    ['characters', 'a'.repeat(1_000), `{a,b}${'a'.repeat(996)}`],
    ['expansions', '{1..1000}', '{1..1001}'],
    ['stars in a name', 'a*b*c**/d*', '{x,a*b*c*d*}'],
    ['double stars', '**/a/**/b/**', '**/a/**/b/**/c/**'],
    ['repeats in a group', '+(a|b)', '+(ab*)'],
  ])('the limit on %s holds', (_name, within, past) => {
    expect([expandGlob(within), expandGlob(past)]).toEqual([expect.any(Array), undefined]);
  });

  const PATHS = ['a.ts', '.b.ts', 'src', 'src/a.ts', 'src/lib/B.js', 'lib/src/c.js'];

  test.each([
    [['*.ts'], ['a.ts', '.b.ts']],
    [
      ['**/*.{js,md}', 'src'],
      ['src', 'src/lib/B.js', 'lib/src/c.js'],
    ],
    [['', '*a*.*t*', 'A.ts'], []],
    [[], []],
  ])('shell globs %j match whole paths', (globs, matched) => expect(PATHS.filter(globMatcher(globs))).toEqual(matched));

  test.each(['src', 'src/', './src', '/src', 'src/**'])('%s in the configuration matches the whole folder', (glob) => {
    expect(PATHS.filter(configGlobMatcher([glob]))).toEqual(['src', 'src/a.ts', 'src/lib/B.js']);
  });

  test('a configuration glob may name a nested folder', () => {
    expect(PATHS.filter(configGlobMatcher(['src/lib']))).toEqual(['src/lib/B.js']);
  });

  test.each([
    [['*.ts'], ['a.ts', '.b.ts', 'src/a.ts']],
    [['*.ts', '!a.ts '], ['.b.ts']],
    [['src/'], ['src/a.ts', 'src/lib/B.js', 'lib/src/c.js']],
    [['/lib'], ['lib/src/c.js']],
    [['b.JS'], ['src/lib/B.js']],
    [['[bc].js'], ['src/lib/B.js', 'lib/src/c.js']],
    [['# a.ts', '', '*a*.*t*'], []],
  ])('gitignore patterns %j match at any depth', (patterns, matched) => {
    expect(PATHS.filter(gitignoreMatcher(patterns))).toEqual(matched);
  });

  test('the literals are texts that every match contains', () => {
    const patterns = ['src/*.Test.ts', 'a?bcd', './a', 'long[ab]', 'a\\*b', '@(a|b)'];
    expect(patterns.map(literalsIn)).toEqual([['src/', '.test.ts/'], ['a', 'bcd/'], ['/a/'], [], [], []]);
  });

  test('looking for the literals first loses no match', () => {
    const joined = (...parts: string[]) =>
      fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
    const patterns = fc.tuple(
      fc.constantFrom('', '/'),
      joined('a', 'B', '*', '**', '?b', '*.c'),
      fc.constantFrom('', '/'),
    );
    fc.assert(
      fc.property(patterns, joined('a', 'b', 'ab', 'a.c'), (parts, path) => {
        const pattern = parts.join('');
        expect(gitignoreMatcher([pattern])(path)).toBe(ignore().add(pattern).ignores(path));
      }),
      { seed: 1, numRuns: 1_000 },
    );
  });
});
