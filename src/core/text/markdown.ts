import MarkdownIt, { type Token } from 'markdown-it';

export interface Heading {
  title: string;
  level: number;
  line: number;
  parent: Heading | undefined;
}

export interface Block {
  kind: 'heading' | 'paragraph' | 'row' | 'code' | 'html';
  /** From 1. For code, the first line of its content. */
  line: number;
  endLine: number;
  /** The source without list, quote or heading marks. It keeps its line breaks. */
  text: string;
  /** The nearest heading above. For a heading block, that heading itself. */
  heading: Heading | undefined;
  listDepth: number;
  quoted: boolean;
  /** The paragraph that introduces this block's list, table or code. */
  leadIn: Block | undefined;
  language?: string;
  cells?: string[];
  /** The header cells of a row's table. For the header row, the same array as `cells`. */
  columns?: string[];
}

interface Span {
  /** `mark` stands for other syntax, such as emphasis or an escape, which ends a run of text. */
  kind: 'text' | 'code' | 'link' | 'html' | 'mark';
  value: string;
}

// Inline parsing is slow, so it is off here, and `parseSpans` runs it on demand. Link targets stay as written.
const parser = new MarkdownIt({ html: true }).disable(['inline', 'text_join', 'strikethrough']);
parser.normalizeLink = (url: string): string => url;

export function parseBlocks(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  // One entry for each list that is open, so its length is the list depth.
  const leadIns: (Block | undefined)[] = [];
  let heading: Heading | undefined;
  let quoteDepth = 0;
  let columns: string[] | undefined;

  const paragraphBefore = (): Block | undefined => (blocks.at(-1)?.kind === 'paragraph' ? blocks.at(-1) : undefined);
  const add = (kind: Block['kind'], token: Token, text: string, extra?: Partial<Block>): void => {
    const [start, end] = token.map ?? [0, 1];
    const [listDepth, quoted, leadIn] = [leadIns.length, quoteDepth > 0, leadIns.at(-1)];
    blocks.push({ kind, line: start + 1, endLine: end, text, heading, listDepth, quoted, leadIn, ...extra });
  };

  const tokens = parser.parse(lines.join('\n'), {});
  tokens.forEach((token, index) => {
    const start = token.map?.[0] ?? 0;
    const content = tokens[index + 1]?.content ?? '';
    switch (token.type) {
      case 'bullet_list_open':
      case 'ordered_list_open':
        return void leadIns.push(paragraphBefore());
      case 'bullet_list_close':
      case 'ordered_list_close':
        return void leadIns.pop();
      case 'blockquote_open':
      case 'blockquote_close':
        return void (quoteDepth += token.nesting);
      case 'heading_open':
        heading = nestHeading(content, Number(token.tag.slice(1)), start + 1, heading);
        return add('heading', token, content);
      case 'paragraph_open':
        return add('paragraph', token, content);
      case 'table_open':
        return void (columns = undefined);
      case 'tr_open': {
        const cells: string[] = [];
        const leadIn = columns ? blocks.at(-1)?.leadIn : paragraphBefore();
        columns ??= cells;
        return add('row', token, lines[start]?.trim() ?? '', { cells, columns, leadIn });
      }
      case 'th_open':
      case 'td_open':
        return void blocks.at(-1)?.cells?.push(content);
      case 'fence':
        return add('code', token, token.content, {
          line: start + 2,
          language: token.info.trim().split(/\s/)[0]?.toLowerCase() ?? '',
          leadIn: paragraphBefore(),
        });
      case 'code_block':
        return add('code', token, token.content, { language: '', leadIn: paragraphBefore() });
      case 'html_block':
        return add('html', token, token.content);
    }
  });
  return blocks;
}

function nestHeading(title: string, level: number, line: number, previous: Heading | undefined): Heading {
  let parent = previous;
  while (parent && parent.level >= level) parent = parent.parent;
  return { title, level, line, parent };
}

/** The headings above a block, the nearest first. */
export function headingsOf({ heading }: Pick<Block, 'heading'>): Heading[] {
  const headings: Heading[] = [];
  for (let current = heading; current; current = current.parent) headings.push(current);
  return headings;
}

export function isText(block: Block): boolean {
  return block.kind !== 'code' && block.kind !== 'html';
}

export function parseSpans(text: string): Span[] {
  const tokens: Token[] = [];
  parser.inline.parse(text, parser, {}, tokens);
  const spans: Span[] = [];
  for (const span of tokens.map(spanOf)) {
    const last = spans.at(-1);
    if (span.kind === 'text' && last?.kind === 'text') last.value += span.value;
    else spans.push(span);
  }
  return spans;
}

function spanOf(token: Token): Span {
  switch (token.type) {
    case 'text':
      return { kind: 'text', value: token.content };
    case 'softbreak':
      return { kind: 'text', value: '\n' };
    case 'hardbreak':
      return { kind: 'mark', value: '\n' };
    case 'text_special':
      return { kind: token.content === token.markup ? 'text' : 'mark', value: token.content };
    case 'code_inline':
      return { kind: 'code', value: token.content };
    case 'html_inline':
      return { kind: 'html', value: token.content };
    case 'link_open':
      return { kind: 'link', value: String(token.attrGet('href') ?? '') };
    default:
      return { kind: 'mark', value: '' };
  }
}

/** The words of inline Markdown on one line. Code keeps its backticks; emphasis, link targets and HTML go. */
export function plainText(text: string): string {
  const words = parseSpans(text).map(({ kind, value }) => {
    if (kind === 'code') return `\`${value}\``;
    return kind === 'link' || kind === 'html' ? '' : value;
  });
  return words.join('').replace(/\s+/g, ' ').trim();
}

/** Replaces each closed HTML comment. */
export function replaceComments(text: string, replacement: (comment: string) => string = () => ''): string {
  if (!text.includes('<!--')) return text;
  // Stopping at the last `-->` keeps a run of unclosed comments from taking quadratic time.
  const end = text.lastIndexOf('-->') + 3;
  return text.slice(0, end).replace(/<!--[\s\S]*?-->/g, replacement) + text.slice(end);
}

/** Replaces all but the line breaks with spaces, so that offsets and line numbers stay the same. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** Replaces each code span. The bounds keep unmatched backticks from taking quadratic time. */
export function replaceCodeSpans(text: string, replacement: (span: string) => string): string {
  if (!text.includes('`')) return text;
  return text.replace(/(?<!`)(`{1,3})(?!`)[\s\S]{1,400}?(?<!`)\1(?!`)/g, replacement);
}

/** Returns a function that gives the line number of an offset in the block's text. Offsets must not decrease. */
export function lineFinder({ line, text }: Pick<Block, 'line' | 'text'>): (offset: number) => number {
  let current = line;
  let nextBreak = text.indexOf('\n');
  return (offset) => {
    for (; nextBreak >= 0 && nextBreak < offset; nextBreak = text.indexOf('\n', nextBreak + 1)) current += 1;
    return current;
  };
}

/** markdown-it records no offsets for spans. This returns a function that finds each one's, when called in order. */
export function offsetFinder(text: string): (piece: string) => number {
  const SEARCH_CHARACTERS = 20_000;
  let cursor = 0;
  return (piece) => {
    const firstWord = piece.trim().split(/\s/, 1)[0] ?? '';
    const found = text.slice(cursor, cursor + SEARCH_CHARACTERS).indexOf(firstWord);
    if (found < 0) return cursor;
    const offset = cursor + found;
    cursor = offset + firstWord.length;
    return offset;
  };
}
