// Finds the `@path` imports in a file, as Claude Code does.
import { uniqueBy } from '../../../core/collections.js';
import { memo } from '../../../core/memo.js';
import { extensionOf } from '../../../core/paths.js';
import type { Document } from '../../../core/text/document.js';
import { lineFinder, parseSpans, offsetFinder, replaceComments, type Block } from '../../../core/text/markdown.js';
import type { Import } from '../../loading/imports.js';
import { isComment } from '../../loading/sent-text.js';

/** The extensions that were seen to load, and close relatives of them. Claude Code skips a file with any other. */
const LOADED_EXTENSIONS = new Set(
  `md txt text rst adoc asciidoc org tex json yaml yml toml xml csv html htm css scss sass less sql graphql gql proto
  ts tsx js jsx mjs cjs mts cts py pyi go rs rb php java kt kts scala swift c h cpp hpp cc cxx cs dart ex exs lua r pl
  hs clj sh bash zsh fish ps1 bat cmd vue svelte astro ini cfg conf properties gradle cmake diff patch lock log`.split(
    /\s+/,
  ),
);
/** An `@` after white space, and all up to the next white space that has no backslash before it. */
const IMPORT = /(?:^|\s)@((?:[^\s\\]|\\ ){1,1000})/g;
const FINAL_PUNCTUATION = /(?<![.,:;!?)\]}])[.,:;!?)\]}]+$/;

/** `relative` is the path that Claude Code makes of what is written: `a.md#top` and `a.md,` both give `a.md`. */
export type ClaudeImport = Import & { relative: string };

export function isImportable(path: string): boolean {
  const extension = extensionOf(path);
  return extension === '' || LOADED_EXTENSIONS.has(extension);
}

export const importsOf = memo((document: Document): ClaudeImport[] => {
  if (!document.text().includes('@')) return [];
  return document.blocks().flatMap((block) => (block.text.includes('@') ? importsInBlock(block) : []));
});

function importsInBlock(block: Block): ClaudeImport[] {
  const imports = searchPasses(block).flatMap((texts) => {
    const offsetOf = offsetFinder(block.text);
    const lineAt = lineFinder(block);
    return texts
      .flatMap((text) => [...text.matchAll(IMPORT)])
      .map(([, written = '']) => ({ line: lineAt(offsetOf(`@${written}`)), written, relative: pathOf(written) }));
  });
  return uniqueBy(imports, ({ relative }) => relative).filter(({ relative }) => /^[\w.~/-]/.test(relative));
}

/** The pieces of a block that Claude Code searches, with one list for each time that it goes through the block. */
function searchPasses(block: Block): string[][] {
  if (block.kind === 'code') return [];
  if (block.kind === 'html') return isComment(block) ? [[replaceComments(block.text)]] : [];
  const plainText = parseSpans(block.text).flatMap((span) => (span.kind === 'text' ? span.value : []));
  // A list item is also searched as raw text, code spans and comments included.
  return block.listDepth > 0 && block.kind === 'paragraph' ? [plainText, [block.text]] : [plainText];
}

function pathOf(written: string): string {
  const path = (written.split('#')[0] ?? '').replaceAll('\\ ', ' ');
  const trimmed = path.replace(FINAL_PUNCTUATION, '');
  // Punctuation is trimmed only after an extension, so `@Makefile,` loads nothing.
  return extensionOf(trimmed) === '' ? path : trimmed;
}
