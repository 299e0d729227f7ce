import { partitionPoint } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { scriptLines } from '../../core/shell/script-lines.js';
import type { Document } from '../../core/text/document.js';
import { isText, lineFinder, parseSpans, offsetFinder, type Block } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';

/** A piece of an instruction file that may name a path or a command. */
export interface Snippet {
  /** `word` is a path in running text, `span` a code span, and `shell` one line of a shell code block. */
  kind: 'link' | 'word' | 'span' | 'shell';
  text: string;
  line: number;
  block: Block;
  /** The sentence or table row that holds it; in a code block, the sentence before the block and nearby comments. */
  sentence: string;
  /** The sentence before that one in the same paragraph, if there is one. */
  previousSentence: string;
  /** Whether it stands inside quotation marks, as in a sample of what to write. */
  isQuoted: boolean;
}

const SHELLS = new Set(['', 'sh', 'bash', 'zsh', 'shell', 'console', 'shell-session', 'fish', 'powershell', 'pwsh']);
const TREE_DRAWING = /[├└│]|^[ \t]*[|`+]--/m;
/** A path with a folder and an extension that stands as a word by itself, such as `src/a.ts` or `../b.md`. */
const PATH_IN_TEXT = /(?<=^|[\s(])(?:\.{0,2}[\w-]+\/|\.\.?\/){1,12}[\w.-]{1,100}\.[a-z]{1,5}(?=$|[\s),;:]|\.(?:\s|$))/g;
/** `[label]: target`, but not a footnote. */
const LINK_DEFINITION = /^ {0,3}\[(?!\^)[^\]]+\]:\s*<?([^\s>]{1,400})(?![^\s>])/;
const LOCAL_LINK = /\]\((?!https?:)/;
const MAX_SNIPPET_LENGTH = 400;
const MAX_SENTENCE_LENGTH = 1_000;

/** Parsing a block's text is slow, so a caller that can tell which blocks matter asks for only those. */
export const snippetsIn = memo((block: Block): Snippet[] =>
  (isText(block) ? inlineSnippets(block) : shellLines(block)).filter(({ text }) => text.length <= MAX_SNIPPET_LENGTH),
);

export const snippetsOf = memo((document: Document): Snippet[] =>
  document.blocks().flatMap(snippetsIn).concat(linkDefinitions(document)),
);

/** The links that may lead into the repository. */
export const linksOf = memo((document: Document): Snippet[] => {
  const blocks = LOCAL_LINK.test(document.text()) ? document.blocks() : [];
  const inText = blocks.filter(({ text }) => LOCAL_LINK.test(text)).flatMap(snippetsIn);
  return inText.filter(({ kind }) => kind === 'link').concat(linkDefinitions(document));
});

function inlineSnippets(block: Block): Snippet[] {
  if (!/[`/]|\]\(/.test(block.text)) return [];
  const sentences = block.kind === 'paragraph' ? sentencesOf(block) : [];
  const [offsetOf, lineAt] = [offsetFinder(block.text), lineFinder(block)];
  let sentenceIndex = 0;
  let afterLink = false;
  let isQuoted = false;
  const snippet = (kind: Snippet['kind'], text: string): Snippet => {
    const offset = offsetOf(text);
    while ((sentences[sentenceIndex + 1]?.offset ?? Infinity) <= offset) sentenceIndex += 1;
    const sentence = plainSpaces((sentences[sentenceIndex]?.text ?? block.text).slice(0, MAX_SENTENCE_LENGTH));
    const previousSentence = sentences[sentenceIndex - 1]?.text.slice(-MAX_SNIPPET_LENGTH) ?? '';
    return { kind, text: plainSpaces(text), line: lineAt(offset), block, isQuoted, sentence, previousSentence };
  };
  return parseSpans(block.text).flatMap(({ kind, value }) => {
    // A link's text only labels its target, which may well be in another repository.
    const isLinkText = afterLink;
    afterLink = kind === 'link';
    if (kind === 'text' && (value.match(/["“”]/g)?.length ?? 0) % 2 === 1) isQuoted = !isQuoted;
    if (kind === 'link') return snippet('link', value);
    if (kind === 'code') return isLinkText && !/\s/.test(value) ? [] : snippet('span', value);
    return kind === 'text' && !isLinkText ? (value.match(PATH_IN_TEXT) ?? []).map((word) => snippet('word', word)) : [];
  });
}

/** The targets of links that are written as `[label]` and defined on a line of their own. Such a line is in no block. */
const linkDefinitions = memo((document: Document): Snippet[] => {
  if (!document.text().includes(']:')) return [];
  const blocks = document.blocks();
  return document.lines().flatMap((source, index): Snippet[] => {
    const text = LINK_DEFINITION.exec(source)?.[1];
    const line = index + 1;
    if (text === undefined || line <= document.frontMatterLineCount()) return [];
    const above = blocks[partitionPoint(blocks, (block) => block.line <= line) - 1];
    if (above && above.endLine >= line) return [];
    const place = { line, endLine: line, heading: above?.heading, listDepth: 0, quoted: false, leadIn: undefined };
    const block: Block = { kind: 'paragraph', text: source, ...place };
    return [{ kind: 'link', text, line, block, sentence: '', previousSentence: '', isQuoted: false }];
  });
});

function shellLines(block: Block): Snippet[] {
  if (block.kind !== 'code' || !SHELLS.has(block.language ?? '') || TREE_DRAWING.test(block.text)) return [];
  const sentences = block.leadIn ? sentencesOf(block.leadIn).slice(-2).reverse() : [];
  const [leadIn = '', previousSentence = ''] = sentences.map(({ text }) => text.slice(0, MAX_SENTENCE_LENGTH));
  const lines = scriptLines(plainSpaces(block.text));
  // In a transcript, which opens with a prompt, the lines without one are their output.
  const hasPrompts = lines[0]?.text.startsWith('$ ') ?? false;
  // The latest comment line, which is about the commands from there to the next blank line.
  let comment = '';
  return lines.flatMap(({ text: source, index }): Snippet[] => {
    const text = source.replace(/^[$>] +/, '');
    if (text === '' || text.startsWith('#')) comment = text;
    if (text === '' || text.startsWith('#') || (hasPrompts && !source.startsWith('$ '))) return [];
    const sentence = `${leadIn} ${comment.slice(0, MAX_SNIPPET_LENGTH)} ${/\s#.*/.exec(text)?.[0] ?? ''}`;
    return [{ kind: 'shell', text, line: block.line + index, block, sentence, previousSentence, isQuoted: false }];
  });
}

/** Text pasted from a web page or a chat often has no-break spaces, which read as ordinary ones. */
function plainSpaces(text: string): string {
  return text.replace(/[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g, ' ');
}
