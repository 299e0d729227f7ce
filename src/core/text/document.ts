import { isUtf8 } from 'node:buffer';
import { LIMITS } from '../limits.js';
import { lazy } from '../memo.js';
import { splitLines, utf16Form } from './decode.js';
import { frontMatterLength, parseFrontMatter, type FrontMatter } from './front-matter.js';
import { parseBlocks, type Block } from './markdown.js';

export type DocumentFault = 'too-large' | 'utf-16' | 'not-utf-8';

/** One blob, read as UTF-8 as the agents read it. Each view of it is worked out on first use. */
export class Document {
  readonly bytes: Buffer;
  readonly size: number;
  readonly fault: DocumentFault | undefined;

  /** Takes the size in place of the content of a blob that was too large to read. */
  constructor(content: Buffer | number) {
    this.bytes = typeof content === 'number' ? Buffer.alloc(0) : content;
    this.size = typeof content === 'number' ? content : content.length;
    if (this.size > LIMITS.fileBytes) this.fault = 'too-large';
    else if (utf16Form(this.bytes)) this.fault = 'utf-16';
    else if (!isUtf8(this.bytes)) this.fault = 'not-utf-8';
  }

  /** With plain line feeds and no byte-order mark. */
  readonly text = lazy((): string =>
    this.bytes
      .toString('utf8')
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n'),
  );

  readonly lines = lazy((): string[] => splitLines(this.text()));

  /** The number of lines that the front matter takes, fences included. */
  readonly frontMatterEnd = lazy((): number => frontMatterLength(this.lines()));

  readonly frontMatterLines = lazy((): string[] => this.lines().slice(1, Math.max(this.frontMatterEnd() - 1, 0)));

  readonly frontMatter = lazy((): FrontMatter =>
    this.frontMatterEnd() > 0 ? parseFrontMatter(this.frontMatterLines()) : { data: {} },
  );

  readonly blocks = lazy((): Block[] =>
    parseBlocks(this.lines().map((line, index) => (index < this.frontMatterEnd() ? '' : line))),
  );

  /** The first line that holds `piece`, or else line 1. */
  lineOf(piece: string): number {
    return Math.max(this.lines().findIndex((line) => line.includes(piece)) + 1, 1);
  }
}

/** A document and where it stands. */
export interface TextFile {
  path: string;
  document: Document;
}
