// Repository paths use forward slashes, are relative to the root, and name the root itself ".".
import { posix } from 'node:path';

export function folderOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** In lower case and without the dot. A dot file such as `.env` has none. */
export function extensionOf(path: string): string {
  const name = nameOf(path.endsWith('/') ? path.slice(0, -1) : path);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? name.slice(dot + 1).toLowerCase() : '';
}

export function childOf(folder: string, name: string): string {
  return folder === '.' ? name : `${folder}/${name}`;
}

/** Where `relative` leads from `folder`, or undefined if that is outside the repository. */
export function resolveFrom(folder: string, relative: string): string | undefined {
  if (relative.startsWith('/')) return undefined;
  const joined = childOf(folder, relative);
  // Normalising is slow, and only a path with an empty, `.` or `..` segment needs it.
  const path = (/(^|\/)\.{0,2}(\/|$)/.test(joined) ? posix.normalize(joined) : joined).replace(/\/$/, '');
  return path === '..' || path.startsWith('../') ? undefined : path;
}

export function relativeTo(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`);
}

export function isInside(path: string, folder: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** The folders from the root down to `folder`, both included. */
export function foldersDownTo(folder: string): string[] {
  const folders: string[] = [];
  for (let current = folder; current !== '.'; current = folderOf(current)) folders.push(current);
  return ['.', ...folders.reverse()];
}

export function isProse(path: string): boolean {
  return /\.(md|mdx|mdc|markdown|rst|adoc)$/i.test(path);
}
