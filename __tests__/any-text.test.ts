import { describe, expect, test } from 'vitest';
import { importsOf } from '../src/instructions/agents/claude/import-syntax.js';
import { scopeProblemOf } from '../src/instructions/agents/claude/rule-scope.js';
import { parseDescription } from '../src/decisions/description/description.js';
import { candidatesOf } from '../src/decisions/inference/candidates.js';
import { recordsIn } from '../src/decisions/records/record-set.js';
import { mentionsOf } from '../src/instructions/references/path-mentions.js';
import { Document } from '../src/core/text/document.js';
import { forAnyText } from './helpers/any-text.js';

const documentOf = (text: string) => new Document(Buffer.from(text));

function expectLinesWithin(items: { line: number }[], total: number) {
  expect(items.filter(({ line }) => !(line >= 1 && line <= Math.max(total, 1)))).toEqual([]);
}

describe('on any text, a reader gives lines that exist, and does not throw', () => {
  test('the description', () =>
    forAnyText((text) => {
      const description = parseDescription(text, []);
      expectLinesWithin(
        [...description.marked, ...description.waivers, ...candidatesOf(description)],
        description.lines.length,
      );
    }));

  test('front matter', () =>
    forAnyText((text) => {
      const document = documentOf(`---\n${text}\n---\nText.`);
      expect(JSON.stringify(document.frontMatter().data).length).toBeLessThan(100 + 12 * text.length);
      expectLinesWithin([scopeProblemOf({ path: 'a.md', document }) ?? []].flat(), document.lines().length);
    }));

  test('imports and references', () =>
    forAnyText((text) => {
      const document = documentOf(text);
      expectLinesWithin(
        [...importsOf(document), ...mentionsOf(document).map((mention) => mention.snippet)],
        document.lines().length,
      );
    }));

  test('records', () =>
    forAnyText((text) => {
      const document = documentOf(text);
      const records = ['a.md', 'a.rst', 'a.adoc'].flatMap((name) =>
        (['single', 'log'] as const).flatMap((format) => recordsIn({ path: `${format}/${name}`, document, format })),
      );
      expectLinesWithin(records, document.lines().length);
    }));
});
