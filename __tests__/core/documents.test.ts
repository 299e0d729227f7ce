import { describe, expect, test } from 'vitest';
import { decode, splitLines } from '../../src/core/text/decode.js';
import { Document } from '../../src/core/text/document.js';
import { rawField } from '../../src/core/text/front-matter.js';
import { addedLines } from '../../src/core/text/line-diff.js';
import {
  blank,
  headingsOf,
  isText,
  lineFinder,
  parseSpans,
  offsetFinder,
  plainText,
  replaceCodeSpans,
  replaceComments,
} from '../../src/core/text/markdown.js';
import { blocksOf } from '../../src/core/text/markup.js';
import { sentencesOf } from '../../src/core/text/sentences.js';
import { readCommentedJson, readJson, readToml, readYaml, valueAt } from '../../src/core/text/settings.js';

const documentOf = (content: string | Buffer) => new Document(Buffer.from(content));
const UTF16 = Buffer.from('\uFEFFé\n', 'utf16le');

describe('decoding', () => {
  test('reads UTF-8 and both forms of UTF-16, without the byte-order mark', () => {
    const files = [Buffer.from('é\n'), Buffer.from('\uFEFFé\n'), UTF16, Buffer.from(UTF16).swap16()];
    expect(files.map(decode)).toEqual(['é\n', 'é\n', 'é\n', 'é\n']);
  });

  test.each([
    ['', []],
    ['a', ['a']],
    ['a\n\n', ['a', '']],
    ['\uFEFFa\r\nb\rc\n', ['a', 'b', 'c']],
    ['a\uFEFF', ['a\uFEFF']],
  ])('splits %j into lines', (text, lines) => expect(splitLines(text)).toEqual(lines));

  test('a document has plain text, and keeps its bytes and size', () => {
    const document = documentOf('\uFEFFé\r\nb\rc');
    expect([document.text(), document.size, document.bytes.length, document.problem]).toEqual([
      'é\nb\nc',
      10,
      10,
      undefined,
    ]);
    expect(['c', 'absent'].map((text) => document.lineOf(text))).toEqual([3, 1]);
  });

  test('a document tells why agents cannot read it', () => {
    expect(documentOf(UTF16).problem).toBe('utf-16');
    for (const bytes of [[0xe9], [0xff, 0x20], [0xfe, 0x20], [0x20, 0xfe], [0x20, 0xff]]) {
      expect(documentOf(Buffer.from(bytes)).problem).toBe('not-utf-8');
    }
    const limit = 5 * 1024 * 1024;
    expect(new Document(Buffer.alloc(limit, 'a')).problem).toBeUndefined();
    const huge = new Document(limit + 1);
    expect([huge.problem, huge.size, huge.text()]).toEqual(['too-large', limit + 1, '']);
  });
});

describe('front matter', () => {
  const frontMatterOf = (yaml: string) => documentOf(`---\n${yaml}\n---\nText\n`).frontMatter();

  test.each([
    ['paths:\n  - "src/**"\n\nalwaysApply: true', { paths: ['src/**'], alwaysApply: true }],
    ['# a comment', {}],
    ['~', {}],
    ['name: a\nname: b', { name: 'b' }],
    ['date: 2026-02-31\nname: 08', { date: '2026-02-31', name: '08' }],
    ['paths: **/*.ts  ', { paths: '**/*.ts' }],
    ['argument-hint:\t[a] [b]\npaths: [a, b]\nn: 1', { 'argument-hint': '[a] [b]', paths: ['a', 'b'], n: 1 }],
    ['description: Use when: "asked"', { description: 'Use when: "asked"' }],
    ['paths:\n\t- a\n\t- b', { paths: ['a', 'b'] }],
    ['metadata:\n\tpaths:\n\t\t- a\n\t\t- b', { metadata: { paths: ['a', 'b'] } }],
    ['name: a\n\tdescription: b', { name: 'a', description: 'b' }],
    ['description: |\n  a\n  \tb', { description: 'a\n\tb\n' }],
    ['description: "a\n  b"', { description: 'a b' }],
    ['description: |\n  a\n  \n  b', { description: 'a\n\nb\n' }],
  ])('reads %j', (yaml, data) => expect(frontMatterOf(yaml)).toEqual({ data }));

  test.each([
    ['- a', 'it is not a list of keys and values'],
    ['paths:\n  - *.ts', 'unidentified alias ".ts"'],
    ['paths:\n  - &a b', 'YAML anchors are not supported'],
    ['name: "a" and "b"', expect.any(String)],
    ['name: a\n...\npaths: b', expect.stringContaining('single document')],
  ])('says why %j cannot be read', (yaml, problem) => expect(frontMatterOf(yaml)).toEqual({ data: {}, problem }));

  test('may be 16,384 characters long, and no longer', () => {
    const ofLength = (length: number) => frontMatterOf('a: 1\nb: '.padEnd(length, 'x'));
    expect(ofLength(16_384).data.a).toBe(1);
    expect(ofLength(16_385)).toEqual({ data: {}, problem: 'it is longer than 16384 characters' });
  });

  test.each(['\n---\na: 1\n---', '---\na: 1\nb: 2', ' ---\na: 1\n---', '---js\n({ a: 1 })\n---', ''])(
    'is absent from %j',
    (text) => {
      const document = documentOf(text);
      expect([document.frontMatterLineCount(), document.frontMatterLines(), document.frontMatter()]).toEqual([
        0,
        [],
        { data: {} },
      ]);
    },
  );

  test('ends at its second fence, and is not part of the Markdown', () => {
    const document = documentOf('\uFEFF--- \r\na: 1\r\n---\r\nText\r\n\r\n---\r\n');
    expect([document.frontMatterLineCount(), document.frontMatterLines()]).toEqual([3, ['a: 1']]);
    expect(document.blocks()).toMatchObject([{ kind: 'paragraph', line: 4, text: 'Text' }]);
  });

  test('a raw field is the text as written', () => {
    const lines = ['globs:  *.ts ', 'paths:', '  - a', '-  b ', 'empty:', 'other: x - y', 'last:', '  - c', '  - d'];
    const values = ['globs', 'paths', 'empty', 'last', 'path'].map((key) => rawField(lines, key));
    expect(values).toEqual(['*.ts', 'a,b', '', 'c,d', undefined]);
  });
});

describe('blocks', () => {
  const blocks = (text: string, path = 'a.md') => blocksOf({ path, document: documentOf(text) });
  const outline = (text: string, path?: string) =>
    blocks(text, path).map(({ line, kind, text }) => `${line} ${kind} ${text.trim()}`);

  test('have a kind, lines, and text without marks', () => {
    const all = blocks('# Ferry\n\n> One\n> two\n\nRun:\n``` Bash title\nmake\n```\n\n    ls\n\n<div>\n');
    expect(all).toMatchObject([
      { kind: 'heading', line: 1, endLine: 1, text: 'Ferry', quoted: false },
      { kind: 'paragraph', line: 3, endLine: 4, text: 'One\ntwo', quoted: true },
      { kind: 'paragraph', line: 6, text: 'Run:', quoted: false },
      { kind: 'code', line: 8, endLine: 9, text: 'make\n', language: 'bash', leadIn: { text: 'Run:' } },
      { kind: 'code', line: 11, text: 'ls\n', language: '', leadIn: undefined },
      { kind: 'html', line: 13, text: '<div>' },
    ]);
    expect(all.map(isText)).toEqual([true, true, true, false, false, false]);
  });

  test('know the headings above them, the nearest first', () => {
    const above = blocks('Intro\n# A\n### B\n## C\n## D\nText\n\nE\n===').map((block) =>
      headingsOf(block)
        .map(({ title, level, line }) => `${title}${level}:${line}`)
        .join(' '),
    );
    expect(above).toEqual(['', 'A1:2', 'B3:3 A1:2', 'C2:4 A1:2', 'D2:5 A1:2', 'D2:5 A1:2', 'E1:8']);
  });

  test('in a list know their depth and the paragraph that introduces it', () => {
    const items = blocks('Never:\n- a\n  1. b\n- c\n\nAfter').map(({ text, listDepth, leadIn }) => [
      text,
      listDepth,
      leadIn?.text,
    ]);
    expect(items).toEqual([
      ['Never:', 0, undefined],
      ['a', 1, 'Never:'],
      ['b', 2, 'a'],
      ['c', 1, 'Never:'],
      ['After', 0, undefined],
    ]);
  });

  test('in a table have their cells and the columns of their own table', () => {
    const [, header, row, second] = blocks('Fares:\n\n| A | B |\n|-|-|\n | 1 | 2 | \n\n| C |\n|-|');
    expect(header!.cells).toBe(header!.columns);
    expect(row).toMatchObject({
      kind: 'row',
      line: 5,
      text: '| 1 | 2 |',
      cells: ['1', '2'],
      columns: ['A', 'B'],
      leadIn: { text: 'Fares:' },
    });
    expect(second).toMatchObject({ columns: ['C'], leadIn: undefined });
  });

  test('are found in AsciiDoc', () => {
    const text = '= Title\n// hidden\n== Part\na = b ----\n\n----\nmake\n----\n....\nls\n....';
    expect(outline(text, 'a.adoc')).toEqual([
      '1 heading Title',
      '3 heading Part',
      '4 paragraph a = b ----',
      '7 code make',
      '10 code ls',
    ]);
    expect(blocks(text, 'a.adoc')[1]!.heading!.level).toBe(2);
  });

  test('are found in reStructuredText', () => {
    const text = '\n=====\nTitle\n=====\n.. hidden\nPart\n~~~ \nText ---\n^^^ more\n\nNext\n^^^^';
    expect(outline(text, 'a.RST')).toEqual([
      '3 heading Title',
      '6 heading Part',
      '8 paragraph Text ---\n^^^ more',
      '11 heading Next',
    ]);
    expect(blocks(text, 'a.rst').map(({ heading }) => heading!.level)).toEqual([1, 2, 2, 2]);
  });
});

describe('inline Markdown', () => {
  test.each([
    ['a\nb `c`', ['text:a\nb ', 'code:c']],
    ['[a](<é b.md>)', ['link:é b.md', 'text:a', 'mark:']],
    ['a<br>', ['text:a', 'html:<br>']],
    ['a\\_b', ['text:a', 'mark:_', 'text:b']],
    ['a\\b ~~c~~', ['text:a\\b ~~c~~']],
    ['a\\\nb', ['text:a', 'mark:\n', 'text:b']],
  ])('%j is split into spans', (text, spans) => {
    expect(parseSpans(text).map(({ kind, value }) => `${kind}:${value}`)).toEqual(spans);
  });

  test('plain text keeps words and code', () => {
    expect(plainText('<b> **Run**  `make`,\nsee [this](a.md) &amp; go')).toBe('Run `make`, see this & go');
  });

  test('closed comments are replaced, and an unclosed one stays', () => {
    expect(replaceComments('a<!-- b -->c<!--\nd-->e<!-- f')).toBe('ace<!-- f');
    expect(replaceComments('a<!--\n-->b', blank)).toBe('a    \n   b');
    expect(replaceComments('no comment')).toBe('no comment');
  });

  test('code spans of up to 400 characters are replaced', () => {
    const replace = (text: string) => replaceCodeSpans(text, () => 'X');
    expect(replace('`a b` and ``c ` d`` and ` alone')).toBe('X and X and ` alone');
    expect([400, 401].map((length) => replace(`\`${'a'.repeat(length)}\``).length)).toEqual([1, 403]);
  });

  test('offsets lead to lines, and spans to offsets', () => {
    expect([0, 2, 3, 7].map(lineFinder({ line: 5, text: 'ab\nc\n\nde' }))).toEqual([5, 5, 6, 8]);
    expect(['run', ' make  it', 'absent', 'make'].map(offsetFinder('run make\nit, make'))).toEqual([0, 4, 8, 13]);
    expect([19_999, 20_000].map((gap) => offsetFinder(`${' '.repeat(gap)}x`)('x'))).toEqual([19_999, 0]);
  });
});

describe('sentences', () => {
  test.each([
    [['One.', 'Two!', 'Three?', '4 more']],
    [['**Stop.**', 'He said "go."', '(Then wait.)', 'Done']],
    [['Use a queue, e.g. Redis vs. Kafka, etc. Nothing else']],
    [['Version 1.2 is out. and then some']],
    [['Run `a. B` first.', '`make` is next.']],
    [['船が出る。', '次は？', '終わり']],
    [[]],
  ])('are split as %j', (sentences) => {
    expect(sentencesOf({ line: 1, text: sentences.join(' ') }).map(({ text }) => text)).toEqual(sentences);
  });

  test('know their offset and lines', () => {
    expect(sentencesOf({ line: 3, text: ' One\n  two.\nThree. Four\n' })).toEqual([
      { text: 'One two.', offset: 1, line: 3, endLine: 4 },
      { text: 'Three.', offset: 12, line: 5, endLine: 5 },
      { text: 'Four', offset: 19, line: 5, endLine: 5 },
    ]);
  });
});

describe('comparing documents', () => {
  test('a moved, re-indented or blank line is not added', () => {
    const after = documentOf('  b\n \nnew\na\n');
    expect([...addedLines(documentOf('a\n\tb\n'), after)]).toEqual([3]);
    expect([...addedLines(undefined, after)]).toEqual([1, 3, 4]);
    expect([...addedLines(after, after)]).toEqual([]);
  });
});

describe("other tools' settings", () => {
  test.each([
    ['JSON', readJson, '\uFEFF{ "a": 1 }', '{ "a": 1 } // no'],
    ['JSON with comments', readCommentedJson, '{ "a": 1 } // yes', '[1]'],
    ['TOML', readToml, 'a = 1', 'a ='],
    ['YAML', readYaml, 'a: 1', 'a: 1\na: 2'],
  ])('in %s are read, unless invalid or missing', (_name, read, valid, invalid) => {
    expect([read(documentOf(valid)), read(documentOf(invalid)), read(undefined)]).toEqual([
      { a: 1 },
      undefined,
      undefined,
    ]);
  });

  test('a nested value is undefined if a level is missing', () => {
    const value = { a: { b: 1 }, list: [], none: null };
    expect(valueAt(value, 'a', 'b')).toBe(1);
    for (const key of ['absent', 'list', 'none']) expect(valueAt(value, key, 'length')).toBeUndefined();
  });
});
