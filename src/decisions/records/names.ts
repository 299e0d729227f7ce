// What a record's file name or heading says about it.
import { folderOf, nameOf } from '../../core/paths.js';

/** A name such as `ADR-007_storage.md`, in parts: the prefix `ADR-`, the digits `007`, and the rest `_storage.md`. */
export interface NumberedName {
  /** All before the digits that count up, so with any namespace or year: `ADR-DB-`, `ADR-2026-`. */
  prefix: string;
  digits: string;
  /** The run of numbers that it belongs to, such as `rfc-`, `db-` or `2026-`. Empty for `ADR-007` and `0007`. */
  series: string;
  /** The same for all spellings of one number: `7` for `ADR-007` and `0007`, but `rfc-7a` for `RFC_7a`. */
  id: string;
  rest: string;
}

/** A kind of record, which a namespace may follow: `ADR-`, `rfc`, `ADR-DB-`. */
const KIND = '(?:(?:adr|rfc|dec|dr)[-_](?:[a-z][a-z\\d]{0,15}[-_]){1,2}|[a-z]{1,8}[-_ ]?)';
const DATE_FORMS = [
  '20\\d\\d[-_.][01]?\\d[-_.][0-3]?\\d',
  '20\\d\\d[-_.][01]\\d',
  '20\\d\\d[01]\\d(?:[0-3]\\d)?',
  '[0-3]\\d[-_.][0-3]\\d[-_.]20\\d\\d',
  '[23]\\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?[0-3]\\d',
];
/** Starts with a date, as in `2026-01-12-storage.md`, `adr-20260112-storage.md` or `12.01.2026 Storage`. */
const DATED = new RegExp(`^${KIND}?(?:${DATE_FORMS.join('|')})(?=\\D|\\d{4,6}\\D|$)`, 'i');
/** Starts with a number, as in `0007-storage.md`, `ADR-7a: Storage`, `7.1 Storage` or `2026-007-storage.md`. */
const NUMBERED = new RegExp(
  `^(${KIND}?(?:20\\d\\d[-_./](?=\\d{2,4}\\b|\\d{2,4}_))?)(\\d{1,6})([a-z]|\\.\\d{1,2})?(?=[-_\\s.:：)\\]—–]|$)`,
  'i',
);
/** Not any two letters: `adopt-next.js.md` is no translation. Some codes are English words, and count only after a dot. */
const LANGUAGE_ENDING =
  /(?:[._-](?:cn|de|en|es|fr|ja|jp|ko|nl|pt|ru|sv|tw|zh)|\.(?:ar|bg|ca|cs|da|el|fa|fi|he|hi|hu|id|it|nb|no|pl|ro|sk|th|tr|uk|vi))(?:[-_][a-z]{2}|[-_]han[st])?$/i;
const FOLDER_PAGE = /^(readme|index|adr)\.\w+$/i;
const INDEX_NAME = /^_?(readme|index|toc|summary|contributing|changelog|claude|agents|gemini|skill)$/;
const LISTING_NAME = /^(0+[-_])?_?((adrs?|decisions?)[-_]?)?(readme|index|toc|summary|log|)\.mdx?$/i;
const TEMPLATE_NAME =
  /^[_.]?((adr|madr|rfc|kep|decision|record|0+|n{3,}|x{3,}|yyyy|mm|dd)[-_ ]?)*template([-_](bare|minimal|short|long))*$/;

export function isDatedName(name: string): boolean {
  return DATED.test(name);
}

export function parseNumberedName(name: string): NumberedName | undefined {
  const [whole, prefix = '', digits = '', suffix = ''] = (isDatedName(name) ? null : NUMBERED.exec(name)) ?? [];
  if (whole === undefined) return undefined;
  const words = prefix.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const series = words.map((word) => (word === 'adr' ? '' : `${word}-`)).join('');
  const id = `${series}${Number(digits)}${suffix.toLowerCase()}`;
  return { prefix, digits, series, id, rest: name.slice(whole.length) };
}

/** The number of an entry in a log. Prose has numbers too, as in "Use 3 replicas" or "30 days of logs". */
export function parseEntryName(title: string): NumberedName | undefined {
  const name = parseNumberedName(title.replace(/[*`~]|^[[#]/g, '').replace(/ #(?=\d)/, ' '));
  if (!name || /^(adr|rfc|dec(ision)?|entry|record)\b/i.test(name.prefix)) return name;
  const isSetOff = /^\s?[.:：)\]—–]|^\s-|^$/.test(name.rest) || name.id.includes('.');
  return /^[A-Z\d_-]*$/.test(name.prefix) && (isSetOff || name.digits.startsWith('0') || name.prefix.endsWith('-'))
    ? name
    : undefined;
}

export function isNamedLikeRecord(name: string): boolean {
  return isDatedName(name) || (parseNumberedName(name)?.digits.length ?? 0) > 1 || /^(adr[-_ ]?)?\d[-_ ]/i.test(name);
}

/** The path that carries a record's number and name: for `0007-storage/README.md` its folder, otherwise its own. */
export function pathWithRecordName(path: string): string {
  return FOLDER_PAGE.test(nameOf(path)) ? folderOf(path) : path;
}

/** The folder in which a record lies among the others: `docs/adr` for `docs/adr/0007-storage/README.md` too. */
export function folderOfRecord(path: string): string {
  return folderOf(pathWithRecordName(path));
}

/** A file's name without its extension and its language: `0007-storage` for `0007-storage.pt-BR.md`. */
export function stemOf(path: string): string {
  return nameOf(path)
    .replace(/\.(md|mdx|markdown|rst|adoc|txt)$/i, '')
    .replace(LANGUAGE_ENDING, '');
}

export function isTranslation(path: string): boolean {
  return LANGUAGE_ENDING.test(nameOf(path).replace(/\.\w+$/, ''));
}

/** Whether a page with this name may list the records of its folder. */
export function isIndexName(name: string): boolean {
  return LISTING_NAME.test(name);
}

/** Only a whole name counts: `0066-generate-decisions-index.md` is a record. */
export function isTemplateOrIndex(name: string): boolean {
  const stem = name.toLowerCase().replace(/(\.[a-z]{2}(-[a-z]+)?)?\.\w+$/, '');
  return INDEX_NAME.test(stem) || TEMPLATE_NAME.test(stem) || /^0+[-_]example$/.test(stem);
}
