// The lines that work only where they are, and so never move.
import { memo } from '../core/memo.js';
import type { Block } from '../core/text/markdown.js';
import { importsOf } from '../instructions/agents/claude/import-syntax.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { isPointer } from './pointer.js';
import { linesIn, sectionsIn, toolLinesIn, type Section } from './sections/outline.js';

/** For some agents, such a mention is the only way to those files. */
const LEADS_TO_INSTRUCTIONS = /(\b(nested|closest|nearest|own)\W+(\w+\W+){0,3}|\w\/)AGENTS\.md/;
/** Claude Code fills these in when it runs a skill, and not in a page that the skill links to. */
const FILLED_IN = /\$ARGUMENTS\b|\$\{CLAUDE_\w+\}|(^|\s)!`[^`]+`/;
const SAYS_WHERE_COMMANDS_RUN = /^\W*(run )?all commands\b[^.]{0,60}\bfrom\b/i;

/** On another page, it would be false. */
const ON_THE_FILE_ITSELF = /\bthis (file|document) is (read|loaded)\b|\bkeep this (file|document)\b/i;

const HTML_TAG = /<(\/?)([a-z][\w-]*)/gi;
/** Markdown takes a tag such as `<house_rules>` for ordinary text. */
const TAG_ALONE = /^ *<(\/?)([a-z][\w-]*)> *$/gim;

/** Imports, pointers, a skill's placeholders, tags around several sections, and what a tool keeps up. */
export const fixedLines = memo(({ document, role }: InstructionFile): Set<number> => {
  const blocks = document.blocks();
  const imports = importsOf(document).filter(({ relative }) => /\.(md|mdc|txt|json|ya?ml|toml)$/.test(relative));
  const held = blocks.filter(
    (block) =>
      isPointer(block) ||
      (block.leadIn !== undefined && block.listDepth > 0 && isPointer(block.leadIn)) ||
      isInIndex(block) ||
      (role === 'skill' && FILLED_IN.test(block.text)) ||
      SAYS_WHERE_COMMANDS_RUN.test(block.text) ||
      (block.kind === 'paragraph' && ON_THE_FILE_ITSELF.test(block.text)) ||
      (block.kind !== 'code' && LEADS_TO_INSTRUCTIONS.test(block.text)),
  );
  return new Set([
    ...[...imports, ...held].map(({ line }) => line),
    ...sectionsIn(document).flatMap(linesHeldByTags),
    ...toolLinesIn(document),
  ]);
});

/** A row of the team's own table of pointers. Behind another pointer, it would lead nowhere. */
const isInIndex = ({ columns = [], text }: Block): boolean =>
  columns.some((title) => /\b(when to (load|read)|(load|read) (it )?(when|before))\b/i.test(title)) &&
  /\.md\b/.test(text);

/** A tag that is paired in another section. After one that closes, the rest is not the heading's text either. */
function linesHeldByTags({ passages }: Section): number[] {
  const tags = passages
    .flatMap(({ blocks }) => blocks)
    .flatMap(({ kind, text, line }) =>
      [...(kind === 'code' ? [] : text.matchAll(kind === 'html' ? HTML_TAG : TAG_ALONE))].map(([, slash, name]) => ({
        slash,
        name,
        line,
      })),
    );
  return tags
    .filter(
      ({ slash, name = '' }) =>
        !/^(br|hr|img|source|https?)$/i.test(name) &&
        !tags.some((other) => other.name === name && other.slash !== slash),
    )
    .flatMap(({ slash, line }) => (slash === '' ? line : linesIn({ line, endLine: passages.at(-1)?.endLine ?? line })));
}
