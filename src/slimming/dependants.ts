// Finds what relies on the text of an instruction file: a test that looks for it, or prose that names one of its sections.
import { chunks, flatMapAsync, sum, uniqueBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { folderOf, isInside, nameOf } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { TextFile } from '../core/text/document.js';
import type { PathMatcher } from '../core/text/globs.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { isPointer } from './pointer.js';
import { linesIn, sectionsIn } from './sections/outline.js';
import { headOf } from './sections/titles.js';

export interface Dependant {
  kind: 'reader' | 'citation';
  /** The file that relies on the text. */
  path: string;
  /** The line that it relies on. */
  line: number;
}

const PAGE = /\.(mdx?|mdc|markdown)$/i;
const CODE =
  /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|exs?|c|cc|cpp|h|hpp|scala|dart|lua|zig|sh|bats|ps1|ya?ml|toml)$/;
const RUNS_CHECKS = /(^|[/._-])(tests?|specs?|scripts?|tools?|hack|ci|workflows|check\w*|lint\w*)[/._-]/i;
const NAMES_INSTRUCTIONS = ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md', 'SKILL.md', 'instructions.md', '.mdc', '/rules/'];
const OPENS = /\b(read\w*|open|include_str!|include_bytes!)\(|go:embed/i;
const A_NUMBERED_PLACE = /^(:|#L|`?,? (line|rule)s? #?)\d/i;
const SEARCHED = { files: 8_000, bytes: 64 * 2 ** 20, atOnce: 100 };
/** In quotation marks, or a regular expression that is an argument. */
const STRING =
  /"((?:[^"\\\n]|\\.){4,400})"|'((?:[^'\\\n]|\\.){4,400})'|`([^`\n]{4,400})`|(?<=[(,=]\s{0,20})\/((?:[^/\\\n]|\\.){4,400})\//g;
/** What parts the literal pieces of a string or a pattern. */
const GAP = /\\n|\.[*+]\??|\[\\s\\S\][*+]\??|[|^$]/;
/** A shorter string, unless it is a heading, may be in the file by chance. */
const MIN_STRING = { characters: 16, words: 3 };
const CHARACTERS_NEAR = 120;

/** The pages and the code that name some instruction file. In a very large repository, pages and tests come first. */
export async function filesNamingInstructions(snapshot: Snapshot, isExcluded: PathMatcher): Promise<TextFile[]> {
  const rankOf = (path: string): number =>
    (PAGE.test(path) || RUNS_CHECKS.test(path) ? 0 : 100) + path.split('/').length;
  const paths = snapshot.tree.entries
    .filter(({ path, kind }) => kind !== 'link' && (PAGE.test(path) || CODE.test(path)) && !isExcluded(path))
    .map(({ path }) => ({ path, rank: rankOf(path) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, SEARCHED.files)
    .map(({ path }) => path);
  const found: TextFile[] = [];
  let bytes = 0;
  for (const some of chunks(paths, SEARCHED.atOnce)) {
    // A partial clone lacks some files, which is no reason to stop.
    const files = await flatMapAsync(some, (path) => snapshot.openAll([path]).catch(skipped));
    found.push(...files.filter(({ document }) => NAMES_INSTRUCTIONS.some((name) => document.bytes.includes(name))));
    if ((bytes += sum(files, ({ document }) => document.bytes.length)) > SEARCHED.bytes) break;
  }
  return found.filter(({ document }) => !document.problem);
}

function skipped(error: unknown): [] {
  if (error instanceof InputError) return [];
  throw error;
}

/** Each of `others` that names the file, with the name that it uses. */
function mentionsOf(file: InstructionFile, others: TextFile[]): { path: string; text: string; name: string }[] {
  const names = [file.path, ...file.loads.map((load) => load.file.requestedPath)].map(nameOf);
  return others.flatMap(({ path, document }) => {
    const text = document.text();
    // Code may put a skill's path together from its parts.
    const isNear =
      file.role === 'skill'
        ? `${path} ${text}`.includes(nameOf(folderOf(file.path)))
        : file.role !== 'entry' || isInside(path, file.guidedFolder) || text.includes(file.path);
    const name = path === file.path || !isNear ? undefined : names.find((one) => text.includes(one));
    return name === undefined ? [] : { path, text, name };
  });
}

/** The programs that read or embed the file, as far as one line of them shows that. */
export function programsOpening(file: InstructionFile, others: TextFile[]): string[] {
  return mentionsOf(file, others)
    .filter(
      ({ path, text, name }) =>
        !PAGE.test(path) && text.split('\n').some((line) => line.includes(name) && OPENS.test(line)),
    )
    .map(({ path }) => path);
}

/** The files that cite a place in the file by its number, as in `AGENTS.md:12` or "AGENTS.md rule 8". */
export function citingByNumber(file: InstructionFile, others: TextFile[]): string[] {
  return mentionsOf(file, others)
    .filter(({ text, name }) =>
      text
        .split(name)
        .slice(1)
        .some((after) => A_NUMBERED_PLACE.test(after)),
    )
    .map(({ path }) => path);
}

export function dependantsOf(file: InstructionFile, others: TextFile[]): Dependant[] {
  const found = mentionsOf(file, others).flatMap(({ path, text, name }) => {
    const near = text
      .split(name)
      .flatMap((part, index, all) => [
        index > 0 ? part.slice(0, CHARACTERS_NEAR) : '',
        index < all.length - 1 ? part.slice(-CHARACTERS_NEAR) : '',
      ]);
    const opensIt =
      !PAGE.test(path) && RUNS_CHECKS.test(path) && new RegExp(`["'/]${name.replace(/\W/g, '\\$&')}["']`).test(text);
    return [...citations(file, near.join('\n'), path), ...(opensIt ? readings(file, text, path) : [])];
  });
  const prose = file.document.blocks().filter((block) => block.kind === 'paragraph' && !isPointer(block));
  const own = citations(file, prose.map(({ text }) => text).join('\n'), file.path);
  return uniqueBy([...found, ...own], ({ kind, path, line }) => `${kind} ${line} ${path}`);
}

/** The headings that `text` names in quotation marks, after a section sign or "see", or before the word "section". */
function citations({ document }: InstructionFile, text: string, path: string): Dependant[] {
  const words = text.replace(/[\s/*#`]+/g, ' ');
  return sectionsIn(document).flatMap(({ title, line, isTitle }) => {
    const head = headOf(title)
      .replace(/[\s/*#`]+/g, ' ')
      .trim();
    if (isTitle || head.length < 4 || !words.includes(head)) return [];
    const name = head.replace(/[^\p{L}\d ]/gu, '.');
    return new RegExp(`(["“'§→>]|\\b[Ss]ee( the)?|\\.md:?) ?${name}(?![\\w-])|${name}"? section`).test(words)
      ? { kind: 'citation' as const, path, line }
      : [];
  });
}

/** The lines that hold a string of the code in `text`. For a heading, that is all the text directly under it. */
function readings({ document }: InstructionFile, text: string, path: string): Dependant[] {
  const strings = [...text.matchAll(STRING)]
    .flatMap(([quoted]) => quoted.slice(1, -1).split(GAP))
    .map((piece) =>
      piece
        .replace(/\\s[+*]?/g, ' ')
        .replaceAll('\\', '')
        .trim(),
    );
  const isTelling = (one: string): boolean =>
    one.length >= MIN_STRING.characters && one.split(' ').length >= MIN_STRING.words && document.text().includes(one);
  const headed = sectionsIn(document).filter(
    ({ title, isTitle }) => !isTitle && strings.some((one) => one.replace(/^#+ /, '') === title && one !== title),
  );
  return [
    ...headed.flatMap(({ heading, passages }) => [heading, ...passages].flatMap(linesIn)),
    ...strings.filter(isTelling).map((one) => document.lines().findIndex((line) => line.includes(one)) + 1),
  ].map((line) => ({ kind: 'reader', path, line }));
}
