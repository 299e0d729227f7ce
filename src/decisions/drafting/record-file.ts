import { extensionOf, nameOf } from '../../core/paths.js';
import type { Document } from '../../core/text/document.js';
import { isDatedName, parseNumberedName } from '../records/names.js';
import { labelPattern } from '../records/status.js';
import type { DecisionRecord } from '../records/types.js';
import type { Draft } from './draft.js';

/** A file name in the style of `model`, the newest record's. Without one it is dated, since dates cannot collide. */
export function fileNameFor(draft: Draft, model: string | undefined, number: number): string {
  const extension = model === undefined ? 'md' : extensionOf(model);
  const numbered = parseNumberedName(model ?? '');
  if (!numbered) {
    const isCompact = model !== undefined && isDatedName(model) && /^\d{8}/.test(model);
    return `${isCompact ? draft.date.replaceAll('-', '') : draft.date}-${draft.slug}.${extension}`;
  }
  const id = numbered.prefix + String(number).padStart(numbered.digits.length, '0');
  const separator = /^[-_ ]+/.exec(numbered.rest)?.[0];
  if (separator === undefined) return `${id}.${extension}`;
  return `${id}${separator}${draft.slug.replaceAll('-', separator.charAt(0))}.${extension}`;
}

/** A record laid out like `model`. Sections for which the author said nothing are left out, not made up. */
export function fileTextFor(draft: Draft, model: DecisionRecord | undefined, number: number): string {
  const heading = headingWriter(extensionOf(model?.path ?? '.md'));
  const headings = (model?.blocks ?? []).filter((block) => block.kind === 'heading');
  const titled = (name: RegExp): string | undefined => headings.slice(1).find((block) => name.test(block.text))?.text;
  const frontMatter = model ? frontMatterLike(model.document, draft, number) : [];
  const inFrontMatter = (key: string): boolean => frontMatter.some((line) => line.startsWith(`${key}:`));
  const label = (name: string): string | undefined => labelIn(model?.document, name);

  const hasStatusSection = titled(/^status$/i) !== undefined;
  const statusLabel = inFrontMatter('status') || hasStatusSection ? undefined : label('status');
  const bullet = /^[-*] /.exec(statusLabel ?? '')?.[0] ?? '';
  const labelled = [
    ...(statusLabel === undefined ? [] : [`${statusLabel}${acceptedLike(model?.document)}`]),
    ...(inFrontMatter('date') ? [] : [`${label('date') ?? `${bullet}Date: `}${draft.date}`]),
  ];
  const context = [draft.context, draft.sourceLink].filter(Boolean);
  return `${[
    frontMatter.join('\n'),
    heading(1, numberedTitle(draft.title, headings[0]?.text, number)),
    labelled.join(bullet ? '\n' : '\n\n'),
    ...(hasStatusSection ? [heading(2, 'Status'), 'Accepted'] : []),
    ...(context.length > 0 ? [heading(2, titled(/^context/i) ?? 'Context'), ...context] : []),
    heading(2, titled(/^decision( outcome)?$/i) ?? 'Decision'),
    draft.statement,
  ]
    .filter(Boolean)
    .join('\n\n')}\n`;
}

function headingWriter(extension: string): (level: number, title: string) => string {
  if (extension === 'rst')
    return (level, title) => `${title}\n${(level === 1 ? '=' : '-').repeat(Math.max(title.length, 3))}`;
  return (level, title) => `${(extension === 'adoc' ? '=' : '#').repeat(level)} ${title}`;
}

/** "8. Title" or "ADR-008: Title", if the model's title carries a number in that way. */
export function numberedTitle(title: string, model: string | undefined, number: number): string {
  const numbered = parseNumberedName(model ?? '');
  const separator = /^[.:)]? [—–-]? ?/.exec(numbered?.rest ?? '')?.[0];
  if (!numbered || separator === undefined) return title;
  const width = numbered.digits.startsWith('0') ? numbered.digits.length : 1;
  return `${numbered.prefix}${String(number).padStart(width, '0')}${separator}${title}`;
}

function frontMatterLike(document: Document, draft: Draft, number: number): string[] {
  const lines = document.frontMatterLines().flatMap((line) => {
    const [, key, quote = ''] = /^(\w+): *(["']?)/.exec(line) ?? [];
    if (key === 'id') return line.replace(/\d+/, (digits) => String(number).padStart(digits.length, '0'));
    if (key === 'title') return `title: ${JSON.stringify(draft.title)}`;
    if (key === 'status') return `status: ${quote}${acceptedLike(document)}${quote}`;
    return key === 'date' ? `date: ${quote}${draft.date}${quote}` : [];
  });
  return lines.length > 0 ? ['---', ...lines, '---'] : [];
}

function labelIn(document: Document | undefined, name: string): string | undefined {
  const HEADER_LINES = 30;
  const lines = document?.lines().slice(document.frontMatterEnd(), HEADER_LINES) ?? [];
  const label = lines.map((line) => labelPattern(name).exec(line)?.[0]).find(Boolean);
  return label === undefined || label.includes('|') ? undefined : label.replace(/ [*_]*$|$/, ' ');
}

function acceptedLike(document: Document | undefined): string {
  return /[Ss]tatus\W{1,8}[a-z]/.test(document?.text() ?? '') ? 'accepted' : 'Accepted';
}

export function recordNumberOf(path: string): number | undefined {
  const digits = parseNumberedName(nameOf(path))?.digits;
  return digits === undefined ? undefined : Number(digits);
}
