import type { Paste } from './paste.js';

/** What is needed to link to files on GitHub. Reports on the command line have no links. */
export interface RepositoryLinks {
  /** The repository's page. */
  url: string;
  commit: string;
  /** The head branch, and the page of the repository that holds it. Left out if that fork was deleted. */
  branch?: { url: string; name: string };
}

/** GitHub refuses addresses of about 8,000 bytes, and its sign-in page wraps this address in a longer one. */
const MAX_URL_BYTES = 4_000;

/** Also encodes the punctuation that would end or format a Markdown link. */
function encode(text: string): string {
  // The trip through a buffer replaces unpaired surrogates, on which `encodeURIComponent` throws.
  const encoded = encodeURIComponent(Buffer.from(text).toString());
  return encoded.replace(/[()'*!]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

function encodePath(path: string): string {
  return path.split('/').map(encode).join('/');
}

export function fileUrl({ url, commit }: RepositoryLinks, path: string, line: number | null): string {
  // Without `plain=1`, a Markdown file is shown rendered and the line anchor does nothing.
  return `${url}/blob/${commit}/${encodePath(path)}${line === null ? '' : `?plain=1#L${line}`}`;
}

/** GitHub's editor for the file that the text goes in. For a new file, the text is filled in if it fits. */
export function pasteUrl({ branch }: RepositoryLinks, { path, text, after }: Paste): string | undefined {
  if (!branch || path === '') return undefined;
  if (after !== undefined) return `${branch.url}/edit/${encodePath(branch.name)}/${encodePath(path)}`;
  const empty = `${branch.url}/new/${encodePath(branch.name)}?filename=${encode(path)}`;
  const filled = `${empty}&value=${encode(text)}`;
  return filled.length <= MAX_URL_BYTES ? filled : empty;
}
