// The lines that a moved section leaves behind: when to read its new place, what that holds, and the rules that stay.
import { unique } from '../core/collections.js';
import { capitalise, list } from '../core/text/format.js';
import { plainText, type Block } from '../core/text/markdown.js';
import { passagesIn, type Passage, type Section } from './outline.js';
import { headOf, IN_AN_OUTLINE, unnumbered } from './topics.js';

export const INDEX_TITLE = 'Read when needed';
/** Stands for the occasion where only the titles of the subsections can tell it. */
export const ON_ITS_TOPICS = 'when your task involves';

export interface Trigger {
  /** Completes "Read this …". */
  when: string;
  /** `task`: a session can tell that it starts on this. `subject`: it names a part of the project. `vague`: neither. */
  sureness: 'task' | 'subject' | 'vague';
}

/** The way to some of the text that leaves. */
export interface Pointer {
  section: Section;
  trigger: Trigger;
  passages: Passage[];
}

/** A rule that is repeated under the pointer, since the text around it leaves. */
export interface Quote {
  holder: Section;
  text: string;
}

export interface Pointed {
  section: Section;
  /**
   * `listings`: only tables, trees and samples leave. `rest`: the pointers stand under the section's heading.
   * `listed`: the heading leaves too, and the pointers stand in the list under `INDEX_TITLE`.
   */
  form: 'listings' | 'rest' | 'listed';
  isWhole: boolean;
  /** One for the section, and one for each subsection that is needed at another time. */
  pointers: Pointer[];
  quotes: Quote[];
}

export interface Link {
  /** The new place, as an agent would name it. */
  path: string;
  href: string;
}

const BEFORE_QUOTES = 'Keep in mind:';
const POINTERS = [
  /^[^\n]{1,2000}, (read|see) (\w[\w ',]+ in )?\[[^\]\n]+\]\([^)\n]+\)\.( (It covers|Keep in mind)[^\n]+)?$/,
  /^(\[[^\n]{1,300}\]\([^)\n]+\): read|[^\n]{1,300}: read \[[^\]\n]+\]\([^)\n]+\)) (before|after|if|when|to)[^\n]+$/,
];
/** These head a part of any text. */
const EMPTY_LABEL =
  /^(why.*|rules?|examples?|good|bad|wrong|correct|do|don't|notes?|usage|overview|important|critical|warning|tips?|problem|solution|fix|purpose|exceptions?|how it works|.{0,2}|(step|phase|option|scenario|example) \w+)$|[✅❌]/iu;
const LABEL = /^\*\*\p{Lu}[\p{L} :-]{2,40}\*\*/u;
const MAX_NAMED = 16;
const MIN_LABELS = 3;

export const isPointer = ({ kind, text }: Block): boolean =>
  kind === 'paragraph' && (text === BEFORE_QUOTES || POINTERS.some((pattern) => pattern.test(text)));

export function pointerLines(pointed: Pointed, linkTo: (section: Section) => Link): string[] {
  const { section, form, pointers } = pointed;
  const quotes = quoteLines(pointed);
  const [only] = pointers;
  if (form !== 'listed' && pointers.length === 1 && only?.section === section) {
    const sentence = sentenceFor(only, pointed, linkTo(section));
    return quotes.length === 0 ? [sentence] : [`${sentence} ${BEFORE_QUOTES}`, ...quotes];
  }
  const items = pointers.map((pointer) => itemFor(pointer, linkTo(pointer.section)));
  return quotes.length === 0 ? items : [...items, '', BEFORE_QUOTES, ...quotes];
}

function sentenceFor(pointer: Pointer, { form, isWhole }: Pointed, link: Link): string {
  const { when, covers } = wordsOf(pointer);
  const isVague = pointer.trigger.sureness === 'vague';
  if (form !== 'listings')
    return `${capitalise(when)}, read ${isWhole ? '' : 'the rest of this section in '}${shown(link)}.${covers}`;
  const names = pointer.passages
    .flatMap(({ blocks }) => blocks)
    .flatMap(({ kind, text, listDepth }) => {
      if (listDepth > 0) return 'lists';
      if (kind === 'code') return /[┌▼]/.test(text) ? 'diagrams' : /[├└]/.test(text) ? 'tree' : 'examples';
      return kind === 'row' ? 'tables' : [];
    });
  const what = `this section's ${list(unique(names))}`;
  return isVague
    ? `For ${what}, see ${shown(link)}.${covers}`
    : `${capitalise(when)}, read ${what} in ${shown(link)}.${covers}`;
}

/** An agent opens a path from where it works, so the path is shown where the link alone would mislead. */
function itemFor(pointer: Pointer, link: Link): string {
  const title = inert(unnumbered(pointer.section.title));
  const start = link.href.startsWith(link.path) ? `[${title}](${link.href}): read` : `${title}: read ${shown(link)}`;
  const { when, covers } = wordsOf(pointer);
  return `- ${start} ${when}.${covers}`;
}

function wordsOf(pointer: Pointer): { when: string; covers: string } {
  const {
    trigger: { when },
    section,
  } = pointer;
  const names = contentsOf(pointer);
  if (when === ON_ITS_TOPICS) {
    const topics = names.length > 0 ? names : [inert(headOf(section.title))];
    return { when: `${when} ${anyOf(topics.map((name) => `"${name}"`))}`, covers: '' };
  }
  const separator = names.some((name) => name.includes(',')) ? '; ' : ', ';
  return { when, covers: names.length > 0 ? ` It covers: ${names.join(separator)}.` : '' };
}

export const anyOf = (items: string[]): string =>
  [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' or ');

const shown = ({ path, href }: Link): string => `[${path.replace(/[[\]]|(?<![a-z\d])_/gi, '\\$&')}](${href})`;

/** Those from a subsection stand under its title, which may say what they are about. */
function quoteLines({ section, quotes }: Pointed): string[] {
  const lines = quotes.flatMap(({ holder, text }, index) => {
    if (holder === section) return `- ${text}`;
    const label = `- ${inert(headOf(holder.title))}:`;
    if (quotes[index - 1]?.holder === holder) return `  - ${text}`;
    return quotes[index + 1]?.holder === holder ? [label, `  - ${text}`] : `${label} ${text}`;
  });
  return lines.length === 0 ? [] : ['', ...lines];
}

/** Names the subsections that leave, or else the labels in bold that most of the paragraphs have. */
function contentsOf({ section, passages, trigger: { when } }: Pointer): string[] {
  const titles = section.children
    .filter((child) => passagesIn(child).some((passage) => passages.includes(passage)))
    // Other text may cite a subsection by its number.
    .map(({ title }) => (IN_AN_OUTLINE.test(title) ? title : headOf(title)));
  const paragraphs = passages
    .flatMap(({ blocks }) => blocks)
    .filter(({ kind, listDepth }) => kind === 'paragraph' && listDepth <= 1);
  const labels = paragraphs.flatMap(({ text }) => LABEL.exec(text) ?? []).map((label) => headOf(plainText(label)));
  const isLabelled = labels.length >= MIN_LABELS && labels.length > paragraphs.length / 2;
  const names = unique((titles.length === 0 && isLabelled ? labels : titles).map(inert)).filter(
    (name) => !EMPTY_LABEL.test(name) && !when.toLowerCase().includes(name.toLowerCase()),
  );
  return names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED - 1), 'more'] : names;
}

/** Outside code, brackets, tags and `@` would be read as a link, as HTML or as an import. */
export function inert(title: string): string {
  return title.replace(/`[^`]*`|[[\]<>*]|(?<!\S)@/g, (piece) => (piece.startsWith('`') ? piece : ''));
}
