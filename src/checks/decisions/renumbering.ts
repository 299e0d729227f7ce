// The edits that give a new record another number, in its own text and wherever this pull request cites it.
import type { Change } from '../../change/change.js';
import { exclusionMatcher } from '../../config/per-path.js';
import { isInside, isProse } from '../../core/paths.js';
import type { TextFile } from '../../core/text/document.js';
import { replaceAt, type Replacement } from '../../core/text/edits.js';
import { saysGenerated } from '../../core/text/generated.js';
import { addedLines } from '../../core/text/line-diff.js';
import { parseNumberedName, stemOf, type NumberedName } from '../../decisions/records/names.js';
import { isSourceFile } from '../../instructions/references/path-mentions.js';

export interface Renumbering {
  /** The record's file or folder, or for an entry its log. */
  path: string;
  /** The line of its title. */
  line: number;
  name: NumberedName;
  number: number;
  /** Whether the branch has the other record of that number too, so that a bare `ADR-7` could mean either. */
  isAmbiguous: boolean;
}

type Commits = Pick<Change, 'base' | 'head' | 'diff' | 'config'>;

const MAX_FILES = 300;
/** All before the number in `# 7. Carts`, `## ADR-007: Carts` or `id: ADR-7`. */
const OWN_LABEL = /^(?:[#=]+ +|(?:id|adr|number|title): *)?[*["']{0,2}/i;

/** Only lines that the pull request adds are changed, since any other was written before the record. */
export async function renumberingEdits(record: Renumbering, commits: Commits): Promise<Replacement[]> {
  const { base, head, diff, config } = commits;
  const isExcluded = exclusionMatcher(config);
  const changed = [...diff.added, ...diff.modified].filter((path) => isSourceFile(path) && !isExcluded(path));
  const paths = changed.sort((a, b) => Number(isProse(b)) - Number(isProse(a))).slice(0, MAX_FILES);
  const edits = (await head.snapshot.openAll(paths)).map(async (file) => {
    const { path, document } = file;
    if (document.problem || saysGenerated(document)) return [];
    const lines = addedLines(await base.snapshot.read(diff.oldPath(path)), document);
    return [...lines].flatMap((line) => editsOnLine(record, file, line, commits));
  });
  return (await Promise.all(edits)).flat();
}

function editsOnLine(
  record: Renumbering,
  { path, document }: TextFile,
  line: number,
  { head }: Commits,
): Replacement[] {
  const text = document.lines()[line - 1] ?? '';
  const { name } = record;
  const isOwnFile = isInside(path, record.path);
  const stem = stemOf(record.path);
  const hasOwnName = stem.startsWith(name.prefix + name.digits) && (name.rest.length > 4 || !record.isAmbiguous);
  const byName = hasOwnName ? placesOf(stem, text) : [];
  const isOwnLabel = isOwnFile && (line === record.line || line <= document.frontMatterLineCount());
  const labelEnd = OWN_LABEL.exec(text)?.[0].length ?? 0;
  const label = isOwnLabel && Number(parseNumberedName(text.slice(labelEnd))?.digits) === Number(name.digits);
  const mayCiteById = !record.isAmbiguous || isOwnLabel || byName.length > 0;
  const byId = (mayCiteById ? head.records.citedIn(text) : [])
    // An id that is a part of a file's name is left to that name, which may be another record's.
    .filter(({ index, written }) => !/^[-_.][a-z]/i.test(text.slice(index + written.length)))
    .filter(({ records }) => records.some((cited) => isInside(cited.path, record.path)))
    .filter((citation) => Number(citation.name.digits) === Number(name.digits))
    .map(({ index }) => index);
  // The text of a link to the record, as in `[0007](0007-carts.md)`.
  const linkTexts = [...text.matchAll(/\[(?=\d+[^[\]]{0,200}\]\(([^()]{1,300})\))/g)]
    .filter(([, target]) => byName.length > 0 && target?.includes(stem))
    .map(({ index }) => index);

  const digits = new RegExp(`(?<!\\d)0*${Number(name.digits)}(?!\\d)`);
  const starts = [...byName.map((at) => at + name.prefix.length), ...(label ? [labelEnd] : []), ...byId, ...linkTexts];
  return starts.flatMap((start): Replacement[] => {
    const found = digits.exec(text.slice(start, start + name.prefix.length + name.digits.length + 8));
    if (!found) return [];
    const width = found[0].length;
    return [replaceAt(path, line, start + found.index, width, String(record.number).padStart(width, '0'))];
  });
}

function placesOf(name: string, text: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + name.length))) places.push(at);
  }
  return places;
}
