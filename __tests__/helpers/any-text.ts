import fc from 'fast-check';

/** Fragments that mean something to one of the parsers, or that are awkward to encode. */
const PIECES = [
  '\n',
  '\r\n',
  '\n\n',
  ' ',
  '\t',
  '---\n',
  '`',
  '```',
  '*',
  '_',
  '[',
  '](',
  ')',
  '<!--',
  '-->',
  '<div>',
  '> ',
  '- ',
  '# ',
  '|',
  '|-|\n',
  '@',
  'a.md',
  '/',
  '\\',
  '"',
  ':',
  '{',
  '&a',
  '$(',
  '${',
  'Decision:',
  'Recorded-in:',
  'Status: ',
  'paths: ',
  '2026-13-45',
  '港',
  '\u0000',
  '\uD83D',
  '#1',
  'www.a.io',
];
const anyText = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));

/** Asserts a property on many random texts, which are the same in each run. */
export function forAnyText(property: (text: string) => void) {
  fc.assert(fc.property(anyText, property), { seed: 7, numRuns: 500 });
}
