// Turns moves into edits: the new files, the pointers, and the links that have to change.
import { groupBy, unique } from '../core/collections.js';
import { nameOf } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { Document, type TextFile } from '../core/text/document.js';
import { insertAfter, uniqueEdits, type Replacement, type TextEdit } from '../core/text/edits.js';
import type { PathMatcher } from '../core/text/globs.js';
import type { Instructions } from '../instructions/instruction-files.js';
import { headingAnchorsOf } from '../instructions/references/anchors.js';
import { copiesOf, editsInCopies } from './copies.js';
import { allLinesOf, linesAt, linesLeft, type PlacedCut } from './layout.js';
import { relinked, type Address, type NewAddresses } from './links.js';
import { archiveEdits } from './packing.js';
import type { Move, Place } from './places.js';
import { linesIn } from './sections/outline.js';
import type { Line } from './spacing.js';

/** How many of the repository's pages are searched for links to a heading that moves. */
const MAX_PAGES = 5_000;
const LICENCE_HEADER = /^\s*<!--[^]*\b(SPDX|copyright|licen[sc]ed)\b/i;

export async function editsFor(
  moves: Move[],
  { snapshot, instructions }: { snapshot: Snapshot; instructions: Instructions },
  isExcluded: PathMatcher,
): Promise<TextEdit[]> {
  const { tree } = snapshot;
  const places = [...groupBy(moves, ({ place }) => place)].map(([place, same]) => {
    const cuts = same.map(({ choice: [cut] }) => cut);
    const { file } = same[0].choice[0];
    const lines = linesAt(place, cuts, file.document);
    return { place, file, lines, anchors: anchorsIn(file.document, lines, place.existing?.lines() ?? place.opening) };
  });
  const anchorsAt = new Map(places.map(({ place, anchors }) => [place, anchors]));
  const placed = moves.flatMap(({ choice, place }) =>
    choice.map((cut): PlacedCut => {
      const addressOf = (line: number): Address => {
        // In a copy of the file, the same text may start on another line.
        const anchor = anchorsAt.get(place)?.get(line + choice[0].section.line - cut.section.line);
        return { path: place.path, anchor: anchor ?? '' };
      };
      const sharesPlace =
        place.existing !== undefined || moves.some((other) => other.place === place && other.choice !== choice);
      return { cut, place, addressOf, sharesPlace };
    }),
  );
  const bySource = groupBy(placed, ({ cut }) => cut.file);
  const addresses = new Map<string, Map<string, Address>>();
  for (const [file, cuts] of bySource) {
    const own = newAddressesIn(file, cuts);
    for (const path of [file.path, ...file.loads.map((load) => load.file.requestedPath)]) addresses.set(path, own);
  }

  const textOf =
    (file: TextFile, newPath: string) =>
    (line: Line): string =>
      relinked(file, line, newPath, addresses, tree);
  const linking = await pagesLinkingTo(addresses, snapshot, isExcluded);
  const rewritten = new Set([...bySource.keys()].flatMap((file) => [file.path, ...copiesOf(file, tree)]));
  const others = linking.filter(({ path }) => !instructions.files.get(path)?.generated && !rewritten.has(path));
  const edits = [
    ...places.flatMap(({ place, file, lines }) => editsAt(place, lines.map(textOf(file, place.path)), file.document)),
    ...[...bySource].flatMap(([file, cuts]) => replacements(file, linesLeft(file, cuts), textOf(file, file.path))),
    ...others.flatMap((file) => replacements(file, allLinesOf(file.document), textOf(file, file.path))),
  ];
  // Two entry files may have the same copy.
  const inCopies = uniqueEdits([...bySource.keys()].flatMap((file) => editsInCopies(file, edits, tree)));
  return [...edits, ...inCopies, ...(await archiveEdits(moves, snapshot))];
}

/** By line, the anchors that the headings among `lines` have in a file that starts with `opening`. */
function anchorsIn(document: Document, lines: Line[], opening: string[] = []): Map<number, string> {
  const present = new Set(lines);
  const headings = document.blocks().filter(({ kind, line }) => kind === 'heading' && present.has(line));
  const outline = [...opening, '', ...headings.map(({ text }) => `# ${text.replaceAll('\n', ' ')}`)];
  const anchors = headingAnchorsOf(new Document(Buffer.from(outline.join('\n'))));
  return new Map(headings.map(({ line }, index) => [line, anchors[anchors.length - headings.length + index] ?? '']));
}

function newAddressesIn(file: TextFile, cuts: PlacedCut[]): Map<string, Address> {
  const { path, document } = file;
  const left = anchorsIn(document, linesLeft(file, cuts));
  const addresses = new Map<string, Address>();
  for (const [line, anchor] of anchorsIn(document, allLinesOf(document))) {
    // A heading that stays can lose its number, as "usage-1" does when the first "Usage" leaves.
    const anchorLeft = left.get(line);
    const address =
      anchorLeft === undefined
        ? cuts.map(({ addressOf }) => addressOf(line)).find((to) => to.anchor !== '')
        : { path, anchor: anchorLeft };
    if (address && anchorLeft !== anchor) addresses.set(anchor, address);
  }
  for (const { cut, addressOf } of cuts) {
    const text = [...cut.removed].map((line) => document.lines()[line - 1]).join('\n');
    for (const [, anchor = ''] of text.matchAll(/<a (?:id|name)=["']([^"']{1,200})/g))
      addresses.set(anchor.toLowerCase(), { path: addressOf(cut.section.line).path, anchor });
  }
  return addresses;
}

async function pagesLinkingTo(
  addresses: NewAddresses,
  snapshot: Snapshot,
  isExcluded: PathMatcher,
): Promise<TextFile[]> {
  const signs = unique([...addresses].flatMap(([path, moved]) => (moved.size > 0 ? `${nameOf(path)}#` : [])));
  if (signs.length === 0) return [];
  const depthOf = (path: string): number => path.split('/').length;
  const paths = snapshot.tree.entries
    .filter(({ path, kind }) => kind !== 'link' && /\.(mdx?|mdc|markdown)$/i.test(path) && !isExcluded(path))
    .map(({ path }) => path)
    .sort((a, b) => depthOf(a) - depthOf(b));
  const pages = await snapshot.openAll(paths.slice(0, MAX_PAGES));
  return pages.filter(({ document }) => !document.problem && signs.some((sign) => document.bytes.includes(sign)));
}

function editsAt({ path, opening, existing, importers = [] }: Place, lines: string[], source: Document): TextEdit[] {
  if (existing) return [insertAfter(path, existing.lines().length, `\n${lines.join('\n')}\n`)];
  // A repository that has a licence header here is likely to demand one in every file. Front matter has to come first.
  const [first] = source.blocks();
  const header =
    first?.kind === 'html' && LICENCE_HEADER.test(first.text)
      ? linesIn(first).map((line) => source.lines()[line - 1])
      : [];
  const top =
    header.length === 0 ? opening : opening[0] === '---' ? [...opening, '', ...header] : [...header, '', ...opening];
  const lineEnd = source.bytes.includes('\r\n') ? '\r\n' : '\n';
  return [
    { kind: 'create', path, text: [...top, '', ...lines, ''].join(lineEnd) },
    ...importers.map((importer): TextEdit => ({ kind: 'create', path: importer, text: `@${nameOf(path)}${lineEnd}` })),
  ];
}

/** One replacement for each run of lines that differs, so that all other lines keep their bytes. */
function replacements({ path, document }: TextFile, lines: Line[], textOf: (line: Line) => string): Replacement[] {
  const edits: Replacement[] = [];
  const end = document.lines().length + 1;
  let [next, text] = [1, ''];
  for (const line of [...lines, end]) {
    if (typeof line === 'string' || (line !== end && textOf(line) !== document.lines()[line - 1])) {
      text += `${textOf(line)}\n`;
      continue;
    }
    if (line > next || text !== '')
      edits.push({ kind: 'replace', path, start: { line: next, column: 1 }, end: { line, column: 1 }, text });
    [next, text] = [line + 1, ''];
  }
  return edits;
}
