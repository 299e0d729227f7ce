// AsciiDoc and reStructuredText differ from Markdown, for our purposes, in their headings, comments and code.
import { memo } from '../memo.js';
import { extensionOf } from '../paths.js';
import type { Document, TextFile } from './document.js';
import { parseBlocks, type Block } from './markdown.js';

export function blocksOf({ path, document }: TextFile): Block[] {
  const extension = extensionOf(path);
  if (extension === 'adoc') return asciiDocBlocks(document);
  return extension === 'rst' ? restBlocks(document) : document.blocks();
}

const asciiDocBlocks = memo((document: Document) =>
  parseBlocks(
    document.lines().map((line) => {
      if (/^([-./])\1{3,}$/.test(line)) return '```';
      return line.startsWith('//') ? '' : line.replace(/^=+(?= )/, (marks) => '#'.repeat(marks.length));
    }),
  ),
);

const restBlocks = memo((document: Document) => {
  const isRule = (line: string | undefined): boolean => /^([=\-~*#^"+])\1{2,}\s*$/.test(line ?? '');
  let level = 0;
  return parseBlocks(
    document.lines().map((line, index, lines) => {
      if (isRule(line) || line.startsWith('.. ')) return '';
      if (line.trim() === '' || !isRule(lines[index + 1])) return line;
      level = Math.min(level + 1, 2);
      return `${'#'.repeat(level)} ${line.trim()}`;
    }),
  );
});
