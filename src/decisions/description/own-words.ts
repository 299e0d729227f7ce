// Tells what the author wrote from what a template, a bot or someone quoted wrote.
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import { splitLines } from '../../core/text/decode.js';
import type { Document } from '../../core/text/document.js';
import {
  blank,
  headingsOf,
  isText,
  parseBlocks,
  replaceCodeSpans,
  replaceComments,
  type Block,
} from '../../core/text/markdown.js';
import { lettersAndDigitsOf } from '../../core/text/terms.js';

const TEMPLATE_PATH = /^(\.github\/|docs\/)?pull_request_template(\.\w+|\/[^/]+)?$/i;
const BOT_OPENING =
  /<!--\s*(this is an auto-generated|cursor_summary|greptile_comment|ellipsis_hidden|copilot:|(start|begin)\b.{0,40}(summary|generated|copilot))/i;
const BOT_CLOSING = /<!--\s*(end\b|\/\w|ellipsis_hidden)/i;
const BOT_HEADING =
  /^\W*(summary by \w+|(greptile|copilot|coderabbit|qodo|ai[- ]generated|auto-generated)( pr)? (summary|overview|description))/i;
const TRAILER =
  /^\W*(co-authored-by:|signed-off-by:|generated (with|by) \[?(claude|codex|cursor|copilot)|\w[\w-]*-(session|thread)(-id)?:)/i;
const QUOTING_ELEMENT = /<(pre|code|blockquote)\b[\s\S]{0,10000}?(<\/\1>|$)/gi;

export function readTemplates(snapshot: Snapshot): Promise<Document[]> {
  const { tree } = snapshot;
  const paths = ['.', '.github', 'docs']
    .flatMap((folder) => tree.children(folder))
    .flatMap((path) => (/pull_request_template$/i.test(path) && tree.isFolder(path) ? tree.children(path) : path));
  return snapshot
    .openAll(paths.filter((path) => TEMPLATE_PATH.test(path)))
    .then((files) => files.map((file) => file.document));
}

/** The headings and text that the author wrote. What is not theirs is blanked, so that line numbers hold. */
export function ownBlocks(body: string, templates: readonly Document[]): Block[] {
  const templateLines = new Set(templates.flatMap((template) => template.lines()).map(lineKey));
  const isBorrowed = (line: string): boolean =>
    TRAILER.test(line) || (line.trim() !== '' && templateLines.has(lineKey(line)));
  return parseBlocks(withoutBotSections(splitLines(body)))
    .filter(
      (block) =>
        block.kind !== 'code' && !block.quoted && !headingsOf(block).some(({ title }) => BOT_HEADING.test(title)),
    )
    .map((block): Block => {
      if (block.kind === 'heading') return block;
      const lines = visibleText(block)
        .split('\n')
        .map((line) => (isBorrowed(line) ? '' : line));
      return { ...block, kind: isText(block) ? block.kind : 'paragraph', text: lines.join('\n') };
    })
    .filter((block) => block.text.trim() !== '');
}

/** A filled-in template keeps its lines, but ticks boxes and may lose list marks. */
function lineKey(line: string): string {
  return lettersAndDigitsOf(line.replace(/^\s*(?:[-*+]|\d+[.)])?\s*(?:\[[ x]\])?/i, '')) || line.trim();
}

function visibleText(block: Block): string {
  if (block.kind === 'html') {
    const closed = replaceComments(block.text, blank).replace(/<!--[\s\S]*/, blank);
    return closed
      .replace(QUOTING_ELEMENT, blank)
      .replace(/<summary>.{0,200}?<\/summary>|<\/?[a-z][^<>]{0,500}>/gi, blank);
  }
  if (!block.text.includes('<!--')) return block.text;
  const visible = replaceComments(
    replaceCodeSpans(block.text, (span) => span.replaceAll('<', '\0')),
    blank,
  );
  return visible.replaceAll('\0', '<');
}

function withoutBotSections(lines: string[]): string[] {
  let opened: number | undefined;
  const kept = [...lines];
  lines.forEach((line, index) => {
    if (opened === undefined) opened = BOT_OPENING.test(line) ? index : undefined;
    else if (BOT_CLOSING.test(line)) {
      kept.fill('', opened, index + 1);
      opened = undefined;
    }
  });
  return kept;
}

export function isChecklistItem(block: Block): boolean {
  return block.listDepth > 0 && /^\[[ xX]\]/.test(block.text);
}
