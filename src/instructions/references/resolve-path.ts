import { unique } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { extensionOf, folderOf, foldersDownTo, nameOf, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import type { Document } from '../../core/text/document.js';
import { headingsOf } from '../../core/text/markdown.js';
import { mentionsIn, type Mention } from './path-mentions.js';

export interface Target {
  path: string;
  /** False if this is a guess: the mention matches only the end of the path, as `b.ts` does of `src/a/b.ts`. */
  isExact: boolean;
}

/** A file in which paths are mentioned. */
export interface MentioningFile {
  /** Its real path, and those of links to it. */
  paths: string[];
  document: Document;
}

const MAX_MENTIONS_PER_BLOCK = 12;

/** The paths that a mention would name from its file's folder and from each one above, the nearest first. */
export function possiblePathsOf(mention: Mention, file: MentioningFile): string[] {
  const { path, folder, snippet } = mention;
  if (path.startsWith('/')) return [resolveFrom('.', path.slice(1)) ?? []].flat();
  const isFromFile = snippet.kind === 'link' && path.startsWith('../');
  const starts = isFromFile ? file.paths.map(folderOf).flatMap(startsOfLink) : foldersAbove(file);
  const from = (relative: string): string[] =>
    starts.map((start) => resolveFrom(start, relative)).filter((resolved) => resolved !== undefined);
  return unique(folder === undefined ? from(path) : [...from(`${folder}/${path}`), ...from(path)]);
}

const foldersAbove = memo(({ paths }: MentioningFile) =>
  unique(paths.flatMap((path) => foldersDownTo(folderOf(path)).reverse())),
);

/**
 * Whoever counts the `../` of a link counts them from the file's own folder. But an agent's folder that is kept in a
 * subfolder, such as `defaults/.claude/`, is often written for the root, to which it gets copied.
 */
function startsOfLink(own: string): string[] {
  return [own, own.slice(own.indexOf('/.') + 1)];
}

/** What the mention names: the first of its possible paths that exists, or else a path that ends in the same way. */
export function findTarget(mention: Mention, file: MentioningFile, tree: Tree): Target | undefined {
  const isFolder = mention.path.endsWith('/');
  for (const path of possiblePathsOf(mention, file)) {
    const found = tree.mayHave(path) ? path : spellingsOf(path, isFolder).find((spelling) => tree.has(spelling));
    if (found !== undefined) return { path: found, isExact: true };
  }
  // A link that starts with `./` or `../` says exactly where it leads, so there is nothing to guess.
  if (mention.snippet.kind === 'link' && mention.path.startsWith('.')) return undefined;
  const matches = pathsEndingLike(mention.path, tree);
  const namedFolders = matches.length > 0 ? foldersNamedNear(mention, file.document) : [];
  const inNamedFolder = matches.find((path) => namedFolders.some((folder) => path.includes(`${folder}/`)));
  const path = inNamedFolder ?? matches[0];
  return path === undefined ? undefined : { path, isExact: inNamedFolder !== undefined };
}

/** Without the `./` or `../` at its start, and the slash at its end. */
export function tailOf(path: string): string {
  return path.replace(/^(\.{0,2}\/)+|\/$/g, '');
}

/** Every file and folder that this path could name from some folder. */
export function pathsEndingLike(path: string, tree: Tree): readonly string[] {
  return spellingsOf(tailOf(path), path.endsWith('/')).flatMap((spelling) => tree.endingWith(spelling));
}

/** A module is often named as it is imported: without its extension, or with `.js` for a TypeScript file. */
function spellingsOf(path: string, isFolder: boolean): string[] {
  if (isFolder) return [path];
  const extension = extensionOf(path);
  if (extension === 'js') return [path, `${path.slice(0, -2)}ts`, `${path.slice(0, -2)}tsx`];
  return extension === '' && !nameOf(path).startsWith('.')
    ? [path, ...['ts', 'tsx', 'js', 'py', 'rs', 'go', 'rb', 'md'].map((added) => `${path}.${added}`)]
    : [path];
}

const blocksByLine = memo((document: Document) => new Map(document.blocks().map((block) => [block.line, block])));

/** The folders named in the mention's block, in the paragraph that introduces that block, or in a heading above. */
export function foldersNamedNear({ snippet: { block }, path }: Mention, document: Document): string[] {
  const lines = [block.line, block.leadIn?.line ?? [], headingsOf(block).map((heading) => heading.line)].flat(2);
  return lines
    .flatMap((line) => blocksByLine(document).get(line) ?? [])
    .flatMap((near) => mentionsIn(near).slice(0, MAX_MENTIONS_PER_BLOCK))
    .filter((other) => other.path !== path && extensionOf(other.path) === '')
    .flatMap((other) => resolveFrom('.', other.path) ?? []);
}
