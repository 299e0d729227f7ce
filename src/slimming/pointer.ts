// The line that moved text leaves behind: when to read its new place, and what that holds.
import { capitalise } from '../core/text/format.js';
import type { Block } from '../core/text/markdown.js';
import { inert, isNumbered, unnumbered } from './sections/titles.js';
import { ON_ALL_CODE } from './sections/topics.js';

/** It must not make the rules behind it seem optional. */
export const INDEX_TITLE = 'Further instructions, to read when they apply';
/** Parts a list of pointers from the text above it. */
export const BEFORE_ITEMS = 'More of this section, to read when it applies:';
export const UPKEEP_NOTE = 'Where a section of this file has moved to a linked page, update it there.';

/** `listed`: the heading leaves too, and the pointer is an item of a list. `headed`: it stands under the heading. */
export type Form = 'listed' | 'headed';

export type Pointer =
  /** In the place of a sample, a tree or a table. */
  | { form: 'sample'; noun: string; indent: string; beginning: string | undefined; when: string | undefined }
  | {
      form: Form;
      title: string;
      /** Completes "Read this …". Undefined if only the contents can tell. */
      when: string | undefined;
      contents: string[];
      /** Whether much of the text is in none of the contents. */
      hasMore: boolean;
      beginning: string | undefined;
      /** Whether the text that leaves is mostly rules, or has a firm one. */
      holdsRules: boolean;
      isWhole: boolean;
      quotes: string[];
      /** Whether they stand on the pointer's own line, and not in a list under it. */
      isInline: boolean;
    };

export interface Link {
  /** The new place, as an agent would name it. */
  path: string;
  href: string;
}

const ON_DEMAND = 'when you need the details';
/** It must not look as though the quotes were all the rules. */
const BEFORE_QUOTES = 'Among its rules:';
const POINTERS = [
  /^[^\n]{1,2000}, (read|see) (\w[\w ',]+ in )?\[[^\]\n]+\]\([^)\n]+\)\.( (It begins|It (also )?covers|Among its rules|Keep in mind)[^\n]+)?$/,
  /^(\[[^\n]{1,300}\]\([^)\n]+\): read|[^\n]{1,300}: read \[[^\]\n]+\]\([^)\n]+\)) (before|after|if|when|to)[^\n]+$/,
];

export const isPointer = ({ kind, text }: Block): boolean =>
  kind === 'paragraph' &&
  ([BEFORE_ITEMS, UPKEEP_NOTE].includes(text) || POINTERS.some((pattern) => pattern.test(text)));

const withStop = (text: string): string => (/[.!。][*_)]*$/.test(text) ? text : `${text}.`);

export function pointerLines(pointer: Pointer, link: Link): string[] {
  // Outside code, these would be read as markup.
  const shown = `[${/[[\]]|(?<![a-z\d])_/i.test(link.path) ? `\`${link.path}\`` : link.path}](${link.href})`;
  const beginning = pointer.beginning === undefined ? [] : [`It begins: "${pointer.beginning}"`];
  if (pointer.form === 'sample') {
    const sentence = `${capitalise(pointer.when ?? ON_DEMAND)}, read the ${pointer.noun} in ${shown}.`;
    return [[pointer.indent + sentence, ...beginning].join(' ')];
  }

  const { form, contents, isWhole, isInline } = pointer;
  const quotes = isInline ? [] : pointer.quotes.map((quote) => `- ${quote}`);
  // Rules that name no task may hold for any, and a pointer that is followed too often is better than one that is missed.
  const when = pointer.when ?? (pointer.holdsRules ? ON_ALL_CODE : ON_DEMAND);
  const names = contents.join(contents.some((name) => name.includes(',')) ? '; ' : ', ');
  const end = [
    '.',
    ...beginning,
    ...(names === '' ? [] : [`It ${pointer.hasMore ? 'also ' : ''}covers: ${names}.`]),
    ...(pointer.quotes.length === 0 ? [] : [BEFORE_QUOTES]),
    ...(isInline ? pointer.quotes.map(withStop) : []),
  ].join(' ');
  if (form === 'headed') {
    const sentence = `${capitalise(when)}, read ${isWhole ? '' : 'more of this section in '}${shown}${end}`;
    return quotes.length === 0 ? [sentence] : [sentence, '', ...quotes];
  }
  // Other text may cite it by its number.
  const title = inert(isNumbered(pointer.title) ? pointer.title : unnumbered(pointer.title)).replace(/:$/, '');
  // An agent opens a path from where it works, so the path is shown where the link alone would mislead.
  const start = link.href.startsWith(link.path)
    ? `[${title}](${link.href}): read`
    : `${title.replace(/^(\d+)([.)])/, '$1\\$2')}: read ${shown}`;
  return [`- ${start} ${when}${end}`, ...quotes.map((quote) => `  ${quote}`)];
}
