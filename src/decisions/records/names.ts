// What a record's file name or heading says about it.
import { folderOf, nameOf } from '../../core/paths.js';

export interface NumberedName {
  prefix: string;
  digits: string;
  /** Unique within a folder or log: any prefix other than ADR, the number, and any letter after it. */
  id: string;
  /** All that follows the id. */
  rest: string;
}

const DATED = /^(?:[a-z]{2,8}[-_ ])?(?:20\d\d-[01]\d(?:-[0-3]\d)?|20\d\d[01]\d[0-3]\d)(?=\D|\d{4,6}\D|$)/i;
const NUMBERED = /^((?:[a-z]{1,8}[-_ ]?)?)(\d{1,6})((?:[a-z]|\.\d{1,2})?)(?=[-_ .:)—–]|$)/i;

export function isDatedName(name: string): boolean {
  return DATED.test(name);
}

export function parseNumberedName(name: string): NumberedName | undefined {
  const [whole, prefix = '', digits = '', suffix = ''] = (isDatedName(name) ? null : NUMBERED.exec(name)) ?? [];
  if (whole === undefined) return undefined;
  const series = prefix.toLowerCase().replace(/^adr|[-_ ]/g, '');
  return { prefix, digits, id: `${series}${Number(digits)}${suffix.toLowerCase()}`, rest: name.slice(whole.length) };
}

export function isNamedLikeRecord(name: string): boolean {
  return isDatedName(name) || (parseNumberedName(name)?.digits.length ?? 0) > 1 || /^(adr[-_ ]?)?\d[-_ ]/i.test(name);
}

const FOLDER_PAGE = /^(readme|index|adr)\.\w+$/i;

/** The path that names a record: its own, or its folder's where each record has a folder. */
export function pathWithRecordName(path: string): string {
  return FOLDER_PAGE.test(nameOf(path)) ? folderOf(path) : path;
}

/** Whole names only: `0066-generate-decisions-index.md` is a record. */
export function isTemplateOrIndex(name: string): boolean {
  const stem = name.toLowerCase().replace(/(\.[a-z]{2}(-[a-z]+)?)?\.\w+$/, '');
  return (
    /^_?(readme|index|toc|summary|contributing|changelog|claude|agents|gemini|skill)$/.test(stem) ||
    /^[_.]?((adr|madr|rfc|kep|decision|record|0+|n{3,}|x{3,}|yyyy|mm|dd)[-_ ]?)*template([-_](bare|minimal|short|long))*$/.test(
      stem,
    )
  );
}
