import { estimateTokenCount } from 'tokenx';
import { sum } from '../../core/collections.js';
import { lazy, memo } from '../../core/memo.js';
import type { Document } from '../../core/text/document.js';
import { replaceComments } from '../../core/text/markdown.js';

export interface SentLine {
  /** Its number in the file. */
  number: number;
  text: string;
}

/** The part of a file that an agent is sent. Line ends count as one character, whichever kind the file has. */
export class SentText {
  readonly characters: number;

  constructor(readonly lines: readonly SentLine[]) {
    this.characters = sum(lines, (line) => line.text.length + 1);
  }

  readonly text = lazy((): string => this.lines.map((line) => `${line.text}\n`).join(''));

  readonly tokens = lazy((): number => estimateTokens(this.text()));

  isBlank(): boolean {
    return this.lines.every((line) => line.text.trim() === '');
  }

  /** The lines that are lost, in whole or in part, if only `kept` characters arrive. */
  linesAfter(kept: number): SentLine[] {
    let end = 0;
    return this.lines.filter((line) => (end += line.text.length + 1) - 1 > kept);
  }
}

export function estimateTokens(text: string): number {
  return estimateTokenCount(text);
}

export const wholeText = memo(
  (document: Document) => new SentText(document.lines().map((text, index) => ({ number: index + 1, text }))),
);

export const withoutFrontMatter = memo((document: Document) =>
  document.frontMatterEnd() === 0
    ? wholeText(document)
    : new SentText(wholeText(document).lines.slice(document.frontMatterEnd())),
);

/** Without front matter, and without the HTML comments that form top-level blocks. */
export const withoutComments = memo((document: Document) => {
  if (!document.text().includes('-->')) return withoutFrontMatter(document);
  const leftovers = new Map<number, string>();
  for (const block of document.blocks()) {
    const isTopLevel = block.kind === 'html' && block.listDepth === 0 && !block.quoted;
    if (!isTopLevel || !isComment(block.text)) continue;
    for (let line = block.line; line < block.endLine; line += 1) leftovers.set(line, '');
    const leftover = replaceComments(block.text).trim();
    leftovers.set(block.endLine, leftover);
    // The blank line that set the comment apart goes with it.
    if (leftover === '' && document.lines()[block.endLine]?.trim() === '') leftovers.set(block.endLine + 1, '');
  }
  return new SentText(
    withoutFrontMatter(document).lines.flatMap((line) => {
      const text = leftovers.get(line.number);
      return text === '' ? [] : { ...line, text: text ?? line.text };
    }),
  );
});

export function isComment(html: string): boolean {
  return html.trimStart().startsWith('<!--') && html.includes('-->');
}

export function describedAs(description: string): SentText {
  return new SentText([{ number: 1, text: description.replace(/\s+/g, ' ').trim() }]);
}
