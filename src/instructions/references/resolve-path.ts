import { groupBy, unique } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { extensionOf, folderOf, foldersDownTo, nameOf, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import type { Document } from '../../core/text/document.js';
import { headingsOf } from '../../core/text/markdown.js';
import { mentionsOf, type Mention } from './path-mentions.js';

export interface Target {
  path: string;
  /** False if the mention only matches the end of some path. */
  isExact: boolean;
}

/** A file in which paths are mentioned. */
export interface MentioningFile {
  /** Its real path, and those of links to it. */
  paths: string[];
  document: Document;
}

const MAX_TOPICS = 12;

/** The paths that a mention would name from its file's folder and from each one above, the nearest first. */
export function possiblePathsOf(mention: Mention, { paths }: MentioningFile): string[] {
  const { path, folder } = mention;
  if (path.startsWith('/')) return [resolveFrom('.', path.slice(1)) ?? []].flat();
  const bases = unique(paths.flatMap((own) => foldersDownTo(folderOf(own)).reverse()));
  const relatives = folder === undefined ? [path] : [`${folder}/${path}`, path];
  return unique(relatives.flatMap((relative) => bases.flatMap((base) => resolveFrom(base, relative) ?? [])));
}

export function findTarget(mention: Mention, file: MentioningFile, tree: Tree): Target | undefined {
  for (const reading of possiblePathsOf(mention, file)) {
    const path = existing(reading, tree);
    if (path !== undefined) return { path, isExact: true };
  }
  if (mention.snippet.kind === 'link' && mention.path.startsWith('.')) return undefined;
  const suffix = mention.path.replace(/^(\.{0,2}\/)+|\/$/g, '');
  const matches = spellingsOf(suffix).flatMap((spelling) => tree.endingWith(spelling));
  const topics = matches.length > 0 ? foldersNamedNear(mention, file.document) : [];
  const discussed = matches.find((path) => topics.some((topic) => path.includes(`${topic}/`)));
  const path = discussed ?? matches[0];
  return path === undefined ? undefined : { path, isExact: discussed !== undefined };
}

function existing(path: string, tree: Tree): string | undefined {
  return tree.mayHave(path) ? path : spellingsOf(path).find((spelling) => tree.has(spelling));
}

/** A module is often named as it is imported: without its extension, or with `.js` for a TypeScript file. */
function spellingsOf(path: string): string[] {
  const extension = extensionOf(path);
  if (extension === 'js') return [path, `${path.slice(0, -2)}ts`, `${path.slice(0, -2)}tsx`];
  return extension === '' && !nameOf(path).startsWith('.')
    ? [path, ...['ts', 'tsx', 'js', 'py', 'rs', 'go', 'rb', 'md'].map((added) => `${path}.${added}`)]
    : [path];
}

const mentionsByLine = memo((document: Document) =>
  groupBy(mentionsOf(document), (mention) => mention.snippet.block.line),
);

/** The folders under discussion: those named in the mention's own block, its lead-in or its headings. */
export function foldersNamedNear({ snippet: { block }, path }: Mention, document: Document): string[] {
  const lines = [block.line, block.leadIn?.line ?? [], headingsOf(block).map((heading) => heading.line)].flat(2);
  return lines
    .flatMap((line) => mentionsByLine(document).get(line)?.slice(0, MAX_TOPICS) ?? [])
    .filter((other) => other.path !== path && extensionOf(other.path) === '')
    .flatMap((other) => resolveFrom('.', other.path) ?? []);
}
