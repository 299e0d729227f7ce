// Parses AsciiDoc and reStructuredText by rewriting their headings, comments and code as Markdown, line for line.
import { memo } from '../memo.js';
import { extensionOf } from '../paths.js';
import type { Document, TextFile } from './document.js';
import { parseBlocks, type Block } from './markdown.js';

export function blocksOf({ path, document }: TextFile): Block[] {
  const extension = extensionOf(path);
  if (extension === 'adoc') return asciiDocBlocks(document);
  return extension === 'rst' ? rstBlocks(document) : document.blocks();
}

const asciiDocBlocks = memo((document: Document) =>
  parseBlocks(
    document.lines().map((line) => {
      if (/^([-./])\1{3,}$/.test(line)) return '```'; // `----`, `....` and `////` delimit code or comments.
      return line.startsWith('//') ? '' : line.replace(/^=+(?= )/, (marks) => '#'.repeat(marks.length));
    }),
  ),
);

const rstBlocks = memo((document: Document) => {
  const isUnderline = (line: string | undefined): boolean => /^([=\-~*#^"+])\1{2,}\s*$/.test(line ?? '');
  let level = 0;
  return parseBlocks(
    document.lines().map((line, index, lines) => {
      if (isUnderline(line) || line.startsWith('.. ')) return '';
      if (line.trim() === '' || !isUnderline(lines[index + 1])) return line;
      // The first heading is the title, and all later ones count as its sections.
      level = Math.min(level + 1, 2);
      return `${'#'.repeat(level)} ${line.trim()}`;
    }),
  );
});
