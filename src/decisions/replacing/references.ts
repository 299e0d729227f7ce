// How one record refers to another, in the way that the records beside it do.
import { groupBy, maxBy } from '../../core/collections.js';
import { extensionOf, folderOf, nameOf, relativeTo } from '../../core/paths.js';
import { plainText } from '../../core/text/markdown.js';
import { anchorOf, entryName } from '../records/log.js';
import {
  folderOfRecord,
  parseEntryName,
  parseNumberedName,
  pathWithRecordName,
  stemOf,
  type NumberedName,
} from '../records/names.js';
import { recordsIn, type RecordSet } from '../records/record-set.js';
import type { DecisionRecord } from '../records/types.js';

/** A reference with `{digits}`, `{title}` and so on in place of what differs from one record to the next. */
type Pattern = string;

const LINK = /\[([^[\]\n]{1,200})\]\(([^()\s#]{1,300})\)/g;
const AFTER_VERB = /super[sc]ede(?:s|d[*_]{0,2} by)[*_:]{0,4} +(\[[^[\]\n]{1,200}\]\([^()\s]{1,300}\))/gi;
/** The newest records show today's habit, and reading more of them adds nothing. */
const MAX_EXAMPLES = 200;

/** Its number, from its file name, or else from its title. */
export function numberedNameOf(record: DecisionRecord): NumberedName | undefined {
  if (record.layout !== 'file') return entryName(record);
  return parseNumberedName(nameOf(pathWithRecordName(record.path))) ?? parseEntryName(record.title);
}

/** Such as `ADR-0007`. */
export function idOf(record: DecisionRecord): string | undefined {
  const name = numberedNameOf(record);
  if (!name) return undefined;
  const titled = parseEntryName(record.title)?.prefix ?? '';
  const kind = /rfcs?(\/|$)/i.test(folderOf(record.path)) ? 'RFC-' : /\bkeps\//.test(record.path) ? 'KEP-' : 'ADR-';
  const prefix = [titled, name.prefix.toUpperCase()].find((one) => /^[a-z]/i.test(one)) ?? kind + name.prefix;
  return prefix + digitsOf(name);
}

/** With any letter or part after them, as in `0034a`. */
function digitsOf({ digits, id }: NumberedName): string {
  return digits + (/(?<=\d)(?:[a-z]|\.\d+)$/.exec(id)?.[0] ?? '');
}

/** Without its number. */
export function bareTitleOf({ title }: DecisionRecord): string {
  const text = plainText(title);
  return (parseEntryName(text)?.rest ?? text).replace(/^[\s.:)\]—–-]+/, '');
}

/** What fills the places of a pattern. Those that a record lacks are undefined. */
function partsOf(record: DecisionRecord, from: string): Record<string, string | undefined> {
  const name = numberedNameOf(record);
  const linkText = (text: string): string => text.replace(/[[\]|]/g, '');
  return {
    path: relativeTo(folderOf(from), record.path).replace(/[ ()<>|]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`),
    name: nameOf(record.path),
    stem: stemOf(pathWithRecordName(record.path)),
    id: idOf(record),
    digits: name && digitsOf(name),
    number: name && digitsOf(name).replace(/^0+(?=\d)/, ''),
    // Some formats have no title, and start with their first section.
    title: /^(summary|abstract|context|status)$/i.test(record.title) ? undefined : linkText(bareTitleOf(record)),
  };
}

/** Undefined if the pattern needs something that the record lacks, such as a number. */
export function fill(pattern: Pattern, record: DecisionRecord, from: string): string | undefined {
  const parts = partsOf(record, from);
  const needed = [...pattern.matchAll(/\{(\w+)\}/g)].map(([, part = '']) => parts[part]);
  if (needed.includes(undefined)) return undefined;
  return pattern.replace(/\{(\w+)\}/g, (_place, part: string) => parts[part] ?? '');
}

/** The pattern of words that name `record`, as in "ADR 7: Carts". Undefined for any others, such as "here". */
export function patternOfText(text: string, record: DecisionRecord): Pattern | undefined {
  const [, mark = '', inner = ''] = /^(`|\*\*|)(.*)\1$/.exec(text) ?? [];
  const parts = partsOf(record, record.path);
  const [, kind = '', digits, separator] =
    /^([a-z]{0,8}[-_ ]?#?)(\d+[a-z]?)(?:$|([.:]? (?:[—–-] )?)\S)/i.exec(inner) ?? [];
  const number = ['digits', 'number'].find((part) => digits !== undefined && parts[part] === digits);
  if (number) return `${mark}${kind}{${number}}${separator === undefined ? '' : `${separator}{title}`}${mark}`;
  const whole = ['name', 'stem', 'id', 'title'].find((part) => parts[part] === inner);
  return whole && `${mark}{${whole}}${mark}`;
}

/** Writes references in the style of one folder or log. */
export class References {
  /** How the records link to those that they supersede, or that supersede them. */
  private readonly linksOfReplacements: Pattern | undefined;
  private readonly links: Pattern | undefined;

  constructor(
    texts: string[],
    private readonly records: RecordSet,
    /** By folder, for the records that log4brains keeps. */
    private readonly slugPrefixes: ReadonlyMap<string | undefined, string>,
  ) {
    const all = texts.slice(-MAX_EXAMPLES).join('\n');
    const afterVerbs = [...all.matchAll(AFTER_VERB)];
    this.linksOfReplacements = mostUsual(afterVerbs.flatMap(([, link = '']) => this.linkPatternsIn(link)));
    this.links = mostUsual(this.linkPatternsIn(all));
  }

  /** For the text of `from`. */
  to(record: DecisionRecord, from: DecisionRecord): string {
    if (record.layout !== 'file') return toEntry(record, from);
    const isBeside = folderOf(record.path) === folderOf(from.path);
    const patterns = this.patternsFor(record, from).filter((one) => isBeside || one?.includes('{path}'));
    return patterns.map((pattern) => pattern && fill(pattern, record, from.path)).find(Boolean) ?? record.path;
  }

  /** A link in front matter is not shown as one, so it is written only where that is the habit. */
  inFrontMatter(record: DecisionRecord, from: DecisionRecord): string {
    const isLinked = this.linksOfReplacements !== undefined || this.slugPrefixes.has(folderOf(record.path));
    const isBeside = folderOf(record.path) === folderOf(from.path);
    return (isLinked || !isBeside ? undefined : idOf(record)) ?? this.to(record, from);
  }

  private patternsFor(record: DecisionRecord, from: DecisionRecord): (Pattern | undefined)[] {
    const extension = extensionOf(from.path);
    if (extension === 'rst') return ['`{id} <{path}>`_', '`{stem} <{path}>`_'];
    if (extension === 'adoc') return ['link:{path}[{id}]', 'link:{path}[{stem}]'];
    const prefix = this.slugPrefixes.get(folderOf(record.path));
    const bySlug = `[${prefix ?? ''}{stem}]({path})`;
    if (prefix !== undefined) return [bySlug];
    const ofAdrTools = /^\d+\. /.test(record.title) ? '[{number}. {title}]({path})' : undefined;
    return [this.linksOfReplacements, this.links, ofAdrTools, '[{id}]({path})', bySlug];
  }

  private linkPatternsIn(text: string): Pattern[] {
    return [...text.matchAll(LINK)].flatMap(([, words = '', target = '']) => {
      const [, kind, number] = /^([a-z]{0,8}[- ]?)(\d+)$/i.exec(words) ?? [];
      // A site may give each record an address of its own, such as `/adr/23`.
      if (number !== undefined && target.startsWith('/') && target.endsWith(`/${number}`))
        return `[${kind ?? ''}{number}](${folderOf(target)}/{number})`;
      const [record] = this.records.withFileName(nameOf(target).replaceAll('%20', ' '));
      const pattern = record && patternOfText(words, record);
      return pattern === undefined ? [] : `[${pattern}](${target.startsWith('./') ? './' : ''}{path})`;
    });
  }
}

/** The last of the most frequent, which is the newest. */
export function mostUsual(items: string[]): string | undefined {
  return maxBy(groupBy(items.toReversed(), (item) => item).values(), (same) => same.length)?.[0];
}

function toEntry(entry: DecisionRecord, from: DecisionRecord): string {
  const name = entryName(entry);
  const id = name && (name.prefix === '' && entry.layout === 'line' ? undefined : name.prefix + digitsOf(name));
  const isSameLog = entry.path === from.path;
  // A bare number means little to a reader, unless it is a link.
  if (id !== undefined && isSameLog && (name?.prefix !== '' || entry.layout !== 'heading')) return id;
  const path = isSameLog ? '' : (fill('{path}', entry, from.path) ?? '');
  const words = id ?? (entry.date === undefined ? 'an earlier entry' : `the entry of ${entry.date}`);
  if (extensionOf(from.path) !== 'md') return isSameLog ? words : `${words} in ${path}`;
  if (entry.layout === 'heading') return `[${words}](${path}#${anchorOf(entry)})`;
  return isSameLog ? words : `[${words}](${path})`;
}

/** The records in the same folder, or the entries of the same log, in the order of their names or lines. */
export function siblingsOf({ path, layout }: DecisionRecord, records: RecordSet): DecisionRecord[] {
  const homeOf = (other: string): string => (layout === 'file' ? folderOfRecord(other) : other);
  const files = records.files.filter((file) => homeOf(file.path) === homeOf(path));
  return files.flatMap(recordsIn).filter((record) => (record.layout === 'file') === (layout === 'file'));
}
