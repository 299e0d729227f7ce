// Separates the author's own words in a description from template text, bots' summaries, release notes and quotations.
import { partitionPoint } from '../../core/collections.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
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
import { markerLabelOf } from './marker-label.js';

const TEMPLATE_PATH = /^(\.github\/|docs\/)?pull_request_template(\.\w+|\/[^/]+)?$/i;
/** Review bots add their summary to the description between two HTML comments, or under a heading of their own. */
const BOT_OPENING =
  /<!--\s*(this is an auto-generated|cursor_summary|greptile_comment|ellipsis_hidden|copilot:|(start|begin)\b.{0,40}(summary|generated|copilot))/i;
const BOT_CLOSING = /<!--\s*(end\b|\/\w|ellipsis_hidden)/i;
const BOT_HEADING =
  /^\W*(summary by \w+|(greptile|copilot|coderabbit|qodo|ai[- ]generated|auto-generated)( pr)? (summary|overview|description))/i;
/** A heading such as `v2.1.0` or `[2.1.0](…) (2026-05-04)` starts a release's notes. */
const VERSION_HEADING = /^\W{0,3}(\S{1,60}@)?v?\d+\.\d+\.\d+(\S*$|\S* [-–(])/;
/** A rule across the page, or the end of a folded part. Either ends a section without a new heading. */
const SECTION_END = /^ {0,3}([-*_])\1{2,}\s*$|<\/details>/;
/** A line that tools append, such as `Co-authored-by:` or "Generated with …". */
const TRAILER =
  /^\W*(co-authored-by:|signed-off-by:|generated (with|by) \[?(claude|codex|cursor|copilot)|\w[\w-]*-(session|thread)(-id)?:)/i;
const QUOTING_ELEMENT = /<(pre|code|blockquote)\b[\s\S]{0,10000}?(<\/\1>|$)/gi;

export async function readTemplates(snapshot: Snapshot): Promise<Document[]> {
  const { tree } = snapshot;
  const paths = ['.', '.github', 'docs']
    .flatMap((folder) => tree.children(folder))
    .flatMap((path) => (/pull_request_template$/i.test(path) && tree.isFolder(path) ? tree.children(path) : path));
  const files = await snapshot.openAll(paths.filter((path) => TEMPLATE_PATH.test(path)));
  return files.map((file) => file.document);
}

/** The headings and text that the author wrote. Other text is blanked, not cut, so that line numbers stay right. */
export function ownBlocks(lines: readonly string[], templates: readonly Document[]): Block[] {
  const templateLines = new Set(templates.flatMap((template) => template.lines()).map(lineKey));
  // A bare `Decision:` stays although the template has it, since it marks what the author wrote below it.
  const isBoilerplate = (line: string): boolean =>
    TRAILER.test(line) ||
    (line.trim() !== '' && templateLines.has(lineKey(line)) && markerLabelOf(line)?.source !== line.trimEnd());
  const sectionEnds = lines.flatMap((line, index) => (SECTION_END.test(line) ? index + 1 : []));
  const isQuotedSection = (block: Block): boolean =>
    headingsOf(block).some(({ title, line }) => {
      if (!BOT_HEADING.test(title) && !VERSION_HEADING.test(title)) return false;
      // The line just below a heading may be its underline.
      return block.line <= (sectionEnds[partitionPoint(sectionEnds, (end) => end <= line + 1)] ?? Infinity);
    });
  return parseBlocks(withoutBotSections(lines))
    .filter((block) => block.kind !== 'code' && (!block.quoted || isMarkedAlert(block)) && !isQuotedSection(block))
    .map((block): Block => {
      // Checks look for the template's headings, but one that reads as a marker is only a prompt to the author.
      if (block.kind === 'heading' && !markerLabelOf(block.text)) return block;
      const text = blankLines(visibleText(block), isBoilerplate);
      return { ...block, kind: isText(block) ? block.kind : 'paragraph', text };
    })
    .filter((block) => block.text.trim() !== '');
}

/** GitHub draws a quotation that opens with `[!NOTE]` or its like as a coloured box, which authors use for stress. */
function isMarkedAlert({ text }: Block): boolean {
  const [opening = '', next = ''] = text.split('\n', 2);
  return /^\[!\w+\]\s*$/.test(opening) && markerLabelOf(next) !== undefined;
}

export function blankLines(text: string, shouldBlank: (line: string, index: number) => boolean): string {
  const lines = text.split('\n');
  return lines.map((line, index) => (shouldBlank(line, index) ? '' : line)).join('\n');
}

/** Lines are compared without list marks and checkboxes, which change when a template is filled in. */
function lineKey(line: string): string {
  return lettersAndDigitsOf(line.replace(/^\s*(?:[-*+]|\d+[.)])?\s*(?:\[[ x]\])?/i, '')) || line.trim();
}

/** A block's text without HTML comments. An HTML block also loses its tags, and any code or quotation in it. */
function visibleText(block: Block): string {
  if (block.kind === 'html') {
    const closed = replaceComments(block.text, blank).replace(/<!--[\s\S]*/, blank);
    return closed
      .replace(QUOTING_ELEMENT, blank)
      .replace(/<summary>.{0,200}?<\/summary>|<\/?[a-z][^<>]{0,500}>/gi, blank);
  }
  if (!block.text.includes('<!--')) return block.text;
  // A `<!--` inside a code span opens no comment, so it is hidden while the comments are blanked.
  const masked = replaceCodeSpans(block.text, (span) => span.replaceAll('<', '\0'));
  return replaceComments(masked, blank).replaceAll('\0', '<');
}

function withoutBotSections(lines: readonly string[]): string[] {
  let sectionStart: number | undefined;
  const kept = [...lines];
  lines.forEach((line, index) => {
    if (sectionStart === undefined) sectionStart = BOT_OPENING.test(line) ? index : undefined;
    else if (BOT_CLOSING.test(line)) {
      kept.fill('', sectionStart, index + 1);
      sectionStart = undefined;
    }
  });
  return kept;
}

export function isChecklistItem(block: Block): boolean {
  return block.listDepth > 0 && /^\[[ xX]\]/.test(block.text);
}
