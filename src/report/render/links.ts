import type { Paste } from './paste.js';

/** Where a report's links lead. The command line has none. */
export interface RepositoryLinks {
  /** The repository's page. */
  url: string;
  commit: string;
  /** The head branch and its repository's page, if that still exists. */
  branch?: { url: string; name: string };
}

/** GitHub refuses addresses of about 8,000 bytes, and signing in wraps this one in another. */
const MAX_URL = 4_000;

function encode(text: string): string {
  return encodeURIComponent(Buffer.from(text).toString()).replace(
    /[()'*!]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

function encodePath(path: string): string {
  return path.split('/').map(encode).join('/');
}

export function fileUrl({ url, commit }: RepositoryLinks, path: string, line: number | null): string {
  // Without `plain=1`, a Markdown file is shown rendered and the line anchor does nothing.
  return `${url}/blob/${commit}/${encodePath(path)}${line === null ? '' : `?plain=1#L${line}`}`;
}

/** The page on which to paste a proposal, filled in where GitHub allows that. */
export function pasteUrl({ branch }: RepositoryLinks, { path, text, after }: Paste): string | undefined {
  if (!branch || path === '') return undefined;
  if (after !== undefined) return `${branch.url}/edit/${encodePath(branch.name)}/${encodePath(path)}`;
  const empty = `${branch.url}/new/${encodePath(branch.name)}?filename=${encode(path)}`;
  const filled = `${empty}&value=${encode(text)}`;
  return filled.length <= MAX_URL ? filled : empty;
}
