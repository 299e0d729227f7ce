// The line that a moved section leaves behind: when to read its new place, and what that holds.
import { unique } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { Document } from '../core/text/document.js';
import { capitalise, code, list } from '../core/text/format.js';
import { plainText, type Block } from '../core/text/markdown.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { isBinding } from './loss.js';
import { charactersIn, passagesIn, sectionsAbove, type Passage, type Section } from './outline.js';
import type { Subject } from './subject.js';
import { headOf, isNumbered, subjectWordsOf, unnumbered, type Nature } from './topics.js';

export const INDEX_TITLE = 'Read when needed';

export interface Pointed {
  file: InstructionFile;
  section: Section;
  subject: Subject;
  nature: Nature;
  /**
   * `listings`: only tables, trees and samples leave. `rest`: the pointer stands under the section's heading.
   * `listed`: the heading leaves too, and the pointer stands in the list under `INDEX_TITLE`.
   */
  form: 'listings' | 'rest' | 'listed';
  /** Those that leave. */
  passages: Passage[];
  isWhole: boolean;
  /** The titles, labels or names in the text that leaves. */
  contents: string[];
  /** The files and folders that this text is mostly about. */
  paths: string[];
  /** Rules that are repeated under the pointer, since the text around them leaves. */
  quotes: string[];
}

const POINTER =
  /^[^\n]{1,2000}, (read|follow) (\w[\w ',]+ in )?\[[^\]\n]+\]\([^)\n]+\)\.( (It covers|Among its)[^\n]+)?$/;
/** These head a part of any text. */
const EMPTY_LABEL =
  /^(why|rules?|examples?|good|bad|wrong|correct|do|don't|notes?|usage|overview|important|critical|warning|tips?|problem|solution|fix|purpose|exceptions?|(step|phase|option|scenario|example) \w+)$/i;
const OCCASION = /^(before|after|if|when(?! (not )?to))\b/i;
const ACTIVITY =
  /^(?!.* (workflow|guide|tips|notes|guidelines|conventions|rules|patterns|style)$)((add|creat|writ|runn|debugg|us|updat|handl|investigat|referenc|regenerat|review)ing (?!and\b|&)|\w{2,}ing (an?|the|new|with|to) )/i;
/** A statement, an order, a question or a warning. It names nothing that a session could know it is working on. */
const NO_SUBJECT =
  /^(how|what|why|when|where|no|use|keep|prefer|avoid|add|run|create|read|follow|fix)\b|\b(is|are|not|must|should|never|that|quirks|gotchas|pitfalls|traps|caveats|lessons|tldr)\b|^(\S+ ){6}|[?✅❌]/iu;
const KIND_OF_TEXT =
  / (guide(lines|ance)?|conventions|rules|standards|policy|notes|details|reference|overview|documentation)$/;
const TAKES_NO_ARTICLE = /(s|ing|ion|ment|ity|ce|up|[A-Z]\w*|[^a-z])$|^the |^\S+$/;
const LABEL = /^(\*\*[^*\n]+\*\*|`[^`\n]+`(?=:| [—–-] ))/;
const MAX_NAMED = { titles: 24, labels: 10, occasions: 4 };
const MIN_SHARE_NAMED = 0.5;
const MAX_WORDS_IN_A_LABEL = 6;

export const isPointer = ({ kind, text }: Block): boolean => kind === 'paragraph' && POINTER.test(text);

export const isVague = ({ subject, contents, paths, section }: Pointed): boolean =>
  subject.kind === 'other' && (contents.length + paths.length === 0 || NO_SUBJECT.test(headOf(section.title)));

/** `path` is how the new place is shown, and `href` leads there. */
export function pointerLines(pointed: Pointed, path: string, href: string): string[] {
  const { section, subject, form, quotes } = pointed;
  const verb = subject.kind === 'procedure' ? 'follow' : 'read';
  const link = `[${path.replace(/[[\]]|(?<![a-z\d])_/gi, '\\$&')}](${href})`;
  const when = whenToRead(pointed);
  const contents = subject.kind === 'procedure' ? [] : pointed.contents.filter((name) => !when.includes(name));
  const limit = section.children.length > 1 ? MAX_NAMED.titles : MAX_NAMED.labels;
  const named = contents.length > limit ? [...contents.slice(0, limit - 2), 'the like'] : contents;
  const covers = named.length > 0 ? ` It covers ${list(named, limit)}.` : '';
  const line = `${when}, ${verb} ${partOf(pointed)}${link}.${covers}`;
  const title = inert(unnumbered(section.title));
  if (form === 'listed') return [`- ${title}: ${line}`];
  if (quotes.length === 0) return [capitalise(line)];
  return [`${capitalise(line)} Among its rules:`, '', ...quotes.map((quote) => `- ${quote}`)];
}

function partOf({ form, isWhole, passages }: Pointed): string {
  if (isWhole) return '';
  if (form !== 'listings') return 'the rest of this section in ';
  const names = passages
    .flatMap(({ blocks }) => blocks)
    .flatMap(({ kind, text }) => {
      if (kind === 'code') return /[│├└┌▼]/.test(text) ? 'diagrams' : 'examples';
      return kind === 'row' ? 'tables' : [];
    });
  return `this section's ${list(unique(names))} in `;
}

/** A task that a session can tell it is starting on: from a known topic, or from the title and the paths in the text. */
export function whenToRead({ file, section, subject, nature, contents, paths }: Pointed): string {
  const head = inert(headOf(section.title));
  const phrase = inSentence(head, file.document);
  if (subject.kind === 'folder') return `before you add or change files in \`${subject.folder}/\``;
  if (subject.kind === 'files') return `before you add or change ${subject.language} files`;
  if (OCCASION.test(head)) return phrase;
  if (ACTIVITY.test(head)) return `before ${phrase}`;
  if (/^how to /i.test(head)) return `before you ${phrase.slice('how to '.length)}`;
  if ('topic' in subject) return subject.topic.when;
  if (file.role === 'skill' && [section, ...sectionsAbove(section)].some(({ title }) => isNumbered(title)))
    return 'when you reach this step';
  if (nature === 'commands') return 'before you run a command that is not shown here';
  if (nature === 'overview' && file.role !== 'skill') return 'before you plan a feature or a change of design';
  if (isBinding(nature) || nature === 'overview' || NO_SUBJECT.test(head)) return onEveryChange(file);
  if (subjectWordsOf(head) === '') {
    const areSubjects =
      section.children.length > 0 && !contents.some((name) => NO_SUBJECT.test(name.replaceAll('"', '')));
    const areFew = contents.length > 0 && contents.length <= MAX_NAMED.occasions;
    return areSubjects && areFew ? `when your task involves ${anyOf(contents)}` : onEveryChange(file);
  }
  const noun = phrase.replace(KIND_OF_TEXT, '');
  const matter = `to do with ${TAKES_NO_ARTICLE.test(noun) ? '' : 'the '}${noun}`;
  return paths.length > 0
    ? `before you change ${anyOf([...paths.map((path) => code(path)), `anything else ${matter}`])}`
    : `before you change or debug anything ${matter}`;
}

/** Where no task can be named, a pointer that is followed too often is better than one that is missed. */
function onEveryChange({ role, guidedFolder }: InstructionFile): string {
  if (role === 'skill') return 'before you go on';
  if (role === 'rule') return 'before you make a change that these rules apply to';
  return guidedFolder === '.' ? 'before you write or change code' : `before you change files in \`${guidedFolder}/\``;
}

const anyOf = (items: string[]): string => [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' or ');

const proseOf = memo((document: Document) =>
  document
    .blocks()
    .flatMap(({ kind, text }) => (kind === 'paragraph' ? text : []))
    .join('\n'),
);

/** A title's words in lower case, but for names: those that the file capitalises within its sentences too. */
function inSentence(title: string, document: Document): string {
  const prose = proseOf(document);
  const isName = (word: string): boolean =>
    prose.split(` ${word.toLowerCase()} `).length <=
    (prose.match(new RegExp(`\\b[a-z]+ ${word}\\b`, 'g'))?.length ?? 0);
  return title.replace(/`[^`]*`|(?<![\w.])[A-Z][a-z]+\b(?!\.\w)/g, (word) =>
    word.startsWith('`') || isName(word) ? word : word.toLowerCase(),
  );
}

/** The titles of the subsections that lose text, or else the passages' labels. None if those would leave most of it unnamed. */
export function contentsOf({ children }: Section, moving: ReadonlySet<Passage>, document: Document): string[] {
  const titled = children
    .map((child) => ({
      name: /^\W*\d+\.\d/.test(child.title) ? child.title : headOf(child.title),
      lost: passagesIn(child).filter((passage) => moving.has(passage)),
    }))
    .filter(({ name, lost }) => lost.length > 0 && !EMPTY_LABEL.test(name));
  const titles = unique(titled.map(({ name }) => `"${inert(name)}"`));
  const underTitles = titled.flatMap(({ lost }) => lost);
  if (charactersIn(underTitles, document) >= charactersIn([...moving], document) * MIN_SHARE_NAMED) return titles;

  const blocks = [...moving].flatMap((passage) => (underTitles.includes(passage) ? [] : passage.blocks));
  const outer = blocks.filter(
    ({ kind, listDepth, leadIn }) => kind === 'paragraph' && listDepth <= Number(!leadIn?.text.startsWith('**')),
  );
  const rows = blocks.filter(({ kind, cells, columns }) => kind === 'row' && cells !== columns);
  const labels = [...outer, ...rows]
    .map(({ text, cells }) => headOf(plainText(cells?.[0] ?? LABEL.exec(text)?.[0] ?? '')))
    .filter(
      (label) => /\p{L}/u.test(label) && label.split(' ').length <= MAX_WORDS_IN_A_LABEL && !EMPTY_LABEL.test(label),
    );
  const isLabelled = labels.length > Math.max((outer.length + rows.length) * MIN_SHARE_NAMED, 2);
  const shown = labels.map((label) => (/^(`[^`]*`|\S+)$/.test(label) ? inert(label) : `"${inert(label)}"`));
  return unique([...(isLabelled ? shown : []), ...titles]);
}

/** Outside code, brackets, tags and `@` would be read as a link, as HTML or as an import. */
export function inert(title: string): string {
  return title.replace(/`[^`]*`|[[\]<>*]|(?<!\S)@/g, (piece) => (piece.startsWith('`') ? piece : ''));
}
