// The edits that mark a record as superseded, wherever it keeps its status. All else in it stays as it is.
import { Document, type TextFile } from '../../core/text/document.js';
import { applyReplacements, insertAfter, replaceOnLine, type Replacement } from '../../core/text/edits.js';
import { frontMatterLength } from '../../core/text/front-matter.js';
import { capitalise } from '../../core/text/format.js';
import { saysGenerated } from '../../core/text/generated.js';
import {
  BADGE,
  cellField,
  findField,
  STATUS_LABEL,
  SUCCESSOR_LABEL,
  textOf,
  TOP_BLOCKS,
  type Field,
} from '../records/fields.js';
import { STATUS_COLUMN } from '../records/log.js';
import { recordsIn } from '../records/record-set.js';
import type { DecisionRecord, RecordFile } from '../records/types.js';
import {
  appendTo,
  cellSpan,
  endOfHeading,
  isUnfilled,
  keySpan,
  lastLineOf,
  replaceSpan,
  spanOf,
  type Span,
} from './field-span.js';
import { addToKey, valueFor, yamlText } from './front-matter-links.js';
import type { HouseStyle } from './house-style.js';

/** A status of one word, with any emoji and emphasis around it. */
const ONE_WORD = /^(?=.{1,60}$)(?::\w+:|[^\p{L}\d*_`[<{:])*([*_`]*)[^\p{L}\d[<{]*(\p{L}+)([*_`]*)([^\p{L}\d]*)$/u;
/** A status that something else fills in, or that is chosen by ticking a box. */
const NOT_PLAIN_TEXT = /^["']?(?:\{[{%]|\$\{|\[[ xX]\]|[>|][-+]?$|[&*]\w+(?: |$)(?!.*\*))/;

/** The edits are read back as any record is. If it would still be in force, the result is a reason instead. */
export function retire(
  file: RecordFile,
  old: DecisionRecord,
  successor: DecisionRecord,
  style: HouseStyle,
): Replacement[] | { obstacle: string } {
  const edited = file.metadata ?? file;
  if (edited.document.problem) return { obstacle: 'it is too large, or not UTF-8' };
  if (old.blocks.length === 0) return { obstacle: 'it has no text of its own, and may only include another file' };
  if (saysGenerated(file.document)) return { obstacle: 'the file says that it is generated' };
  const edits = file.metadata ? kepEdits(file.metadata, successor) : statusEdits(old, successor, style);
  const after = {
    ...edited,
    document: new Document(Buffer.from(applyReplacements(edited.document.text(), edits ?? []))),
  };
  const reread = recordsIn(file.metadata ? { ...file, metadata: after } : { ...file, ...after });
  const isRetired = reread.find(({ line }) => line === old.line)?.status === 'superseded';
  const breaksYaml = after.document.frontMatter().problem !== undefined && !edited.document.frontMatter().problem;
  return edits && isRetired && !breaksYaml
    ? edits
    : { obstacle: 'its status is written in a way that is not understood' };
}

function kepEdits(metadata: TextFile, successor: DecisionRecord): Replacement[] | undefined {
  const status = keySpan(metadata, 'status');
  const key = { key: 'superseded-by', example: '', isList: true };
  const link = addToKey(metadata, key, [JSON.stringify(`/${successor.path}`)], metadata.document.lines().length);
  return status && [replaceSpan(status, yamlText('replaced', status.text)), link];
}

function statusEdits(old: DecisionRecord, successor: DecisionRecord, style: HouseStyle): Replacement[] | undefined {
  const reference = style.references.to(successor, old);
  const [first] = old.blocks;
  const note = ` (superseded by ${reference})`;
  if (first && old.layout === 'line') return [appendTo(lastLineOf(old, first), note)];
  if (first && old.layout === 'row') {
    const status = cellField(first, first.columns?.findIndex((column) => STATUS_COLUMN.test(column)) ?? -1);
    const title = cellSpan(old, first, Math.max(first.cells?.indexOf(old.title) ?? 0, 0));
    return status ? inText(status, old, reference, style) : title && [appendTo(title, note)];
  }

  // A record may have its status twice: in front matter for tools, and in its text for readers.
  const key = findField({ blocks: [], frontMatter: textOf(old).frontMatter }, STATUS_LABEL);
  const shown = shownStatusOf(old);
  // Where a tool reads the status, it may allow only single words.
  const isOneWord = shown !== undefined || style.hasOneWordStatus;
  const suffix = isOneWord ? '' : ` ${style.by} ${style.references.inFrontMatter(successor, old)}`;
  const inKey = key?.form === 'key' ? keyEdits(old, key.key, suffix, style) : [];
  const inBody = shown ? inText(shown, old, reference, style) : [];
  const linkKey = key && style.successorKey;
  const lastKeyLine = old.document.frontMatterLineCount() - 1;
  const inLinkKey = linkKey ? [addToKey(old, linkKey, [valueFor(successor, old, linkKey, style)], lastKeyLine)] : [];
  const isLinked = shown ?? linkKey ?? (key && !isOneWord);
  const notice = isLinked ? [] : [noticeFor(old, `Superseded by ${reference}.`)];
  const others = [...inLinkKey, ...successorLine(old, reference), ...badgeEdits(old), ...tagEdits(old)];
  return inKey && inBody && [...inBody, ...inKey, ...notice, ...others];
}

/** Further down, "Status: done" is about a step or an option, and not about the record. */
export function shownStatusOf({ blocks, layout }: DecisionRecord): Field | undefined {
  const field = findField({ blocks, frontMatter: [] }, STATUS_LABEL);
  if (!field || field.form === 'key' || layout !== 'file') return field;
  const block = field.form === 'section' ? field.heading : field.block;
  const level = block.heading?.level ?? 0;
  const above = blocks.slice(0, blocks.indexOf(block)).filter(({ kind }) => kind === 'heading');
  return above.length <= 2 || (field.form === 'section' && level <= 2) ? field : undefined;
}

/** A status of more than one word may hold a date or a history, so it is kept, after the new one. */
function inText(field: Field, old: DecisionRecord, reference: string, style: HouseStyle): Replacement[] | undefined {
  const span = spanOf(field, old);
  const phrase = `${style.ended} ${style.by} ${reference}`;
  if (!span)
    return field.form === 'section'
      ? [insertAfter(old.path, endOfHeading(old, field.heading), `\n${capitalise(phrase)}\n`)]
      : undefined;
  if (NOT_PLAIN_TEXT.test(span.text) || (field.form === 'section' && field.blocks[0]?.kind === 'row')) return undefined;
  if (span.text === '') return [replaceSpan(span, `${field.form === 'line' ? ' ' : ''}${capitalise(phrase)}`)];
  const runsOn = /^.*\n\p{Ll}/u.test(field.value.trim());
  return [replaceSpan(span, restated(span.text, ` ${style.by} ${reference}`, style, runsOn))];
}

/** `status` with its word replaced, and `suffix` after that. */
export function restated(status: string, suffix: string, style: HouseStyle, runsOn = false): string {
  const [, opening = '', word, closing = '', end = ''] = (runsOn ? null : ONE_WORD.exec(status)) ?? [];
  const ended = inCaseOf(status, style.ended);
  if (word === undefined) return `${ended}${suffix}. Before that: ${status}`;
  const marks = end.replace(/[^ -~]| +$/g, '').trimEnd();
  return opening === '' ? ended + suffix + closing + marks : opening + ended + closing + suffix + marks;
}

/** `word` in the letter case of the first word of `example`. */
export function inCaseOf(example: string, word: string): string {
  const first = /\p{L}+/u.exec(example.replace(/:\w+:/g, ''))?.[0] ?? 'A a';
  if (/^\p{Lu}{2,}$/u.test(first)) return word.toUpperCase();
  return /^\p{Ll}/u.test(first) ? word.toLowerCase() : capitalise(word);
}

function keyEdits(old: DecisionRecord, key: string, suffix: string, style: HouseStyle): Replacement[] | undefined {
  const span = keySpan(old, key);
  if (!span || NOT_PLAIN_TEXT.test(span.text) || /^\s+\S/.test(old.document.lines()[span.line] ?? '')) return undefined;
  const status = span.text.replace(/^(["'])(.*)\1$/, '$2');
  const history = status === '' || ONE_WORD.test(status) ? '' : ` (was ${status})`;
  const space = old.document.lines()[span.line - 1]?.[span.offset - 1] === ' ' ? '' : ' ';
  return [replaceSpan(span, space + yamlText(inCaseOf(status || key, style.ended) + suffix + history, span.text))];
}

/** A site may list records by a tag that repeats their status. */
function tagEdits(old: DecisionRecord): Replacement[] {
  const span = old.layout === 'file' ? keySpan(old, 'tags') : undefined;
  const tags = span?.text.replace(/(?<![\w-])(accepted|proposed)(?![\w-])/i, (tag) => inCaseOf(tag, 'superseded'));
  return span && tags && tags !== span.text ? [replaceSpan(span, tags)] : [];
}

/** A template may leave a line such as "Superseded by: none" to be filled in. */
function successorLine(old: DecisionRecord, reference: string): Replacement[] {
  const field = findField({ blocks: old.blocks, frontMatter: [] }, SUCCESSOR_LABEL);
  const span: Span | undefined = field && spanOf(field, old);
  if (!span || !isUnfilled(span.text)) return [];
  return [replaceSpan(span, span.text === '' && field?.form === 'line' ? ` ${reference}` : reference)];
}

function badgeEdits({ path, document, blocks }: DecisionRecord): Replacement[] {
  return blocks.slice(0, TOP_BLOCKS).flatMap(({ kind, line, endLine }) =>
    document
      .lines()
      .slice(line - 1, kind === 'code' ? 0 : endLine)
      .flatMap((text, index) => {
        const word = BADGE.exec(text)?.slice(1).find(Boolean);
        if (word === undefined) return [];
        const edited = text.replace(/[\w%]+/g, (one) =>
          one.toLowerCase() === word.toLowerCase() ? inCaseOf(one, 'superseded') : one,
        );
        return replaceOnLine(path, document.lines(), line + index, text, edited);
      }),
  );
}

/** A paragraph below the title, or else above all text. */
export function noticeFor(record: DecisionRecord, text: string): Replacement {
  const { path, document, blocks } = record;
  const title = blocks.find(({ kind }) => kind !== 'html');
  const isTitle =
    title?.kind === 'heading' &&
    (title.heading?.level === 1 || !/^\W*(context|status|summary|decision)\W*$/i.test(title.text));
  const top = document.frontMatterLineCount() || frontMatterLength(document.lines(), '+++');
  let after = isTitle ? endOfHeading(record, title) : top;
  // An AsciiDoc title has its attributes right below it.
  while (isTitle && /^:[\w-]+!?:/.test(document.lines()[after] ?? '')) after += 1;
  const isBlankBelow = (document.lines()[after] ?? '').trim() === '';
  return insertAfter(path, after, `${after > 0 ? '\n' : ''}${text}\n${isBlankBelow ? '' : '\n'}`);
}
