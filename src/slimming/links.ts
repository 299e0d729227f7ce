// Keeps links working when the text that holds them, or the heading that they lead to, moves to another file.
import { memo } from '../core/memo.js';
import { folderOf, relativeTo, resolveFrom } from '../core/paths.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { Document, TextFile } from '../core/text/document.js';
import { blank, replaceCodeSpans } from '../core/text/markdown.js';
import { folderGuidedBy } from '../instructions/instruction-files.js';
import { safeDecode } from '../instructions/references/path-mentions.js';
import { linesIn } from './sections/outline.js';

export interface Address {
  path: string;
  anchor: string;
}

/** By the path of a file that loses text, and then by anchor, where each of its headings will be. */
export type NewAddresses = ReadonlyMap<string, ReadonlyMap<string, Address>>;

/** The target of an inline link or image, of a link's definition, or of an HTML tag. */
const TARGET =
  /(?<=\]\(<|^ {0,3}\[[^\]^][^\]]{0,200}\]: {1,9}<)[^<>]+|(?<=\]\(|^ {0,3}\[[^\]^][^\]]{0,200}\]: {1,9})(?:[^\s()<>]|\([^\s()]{0,200}\))+|(?<=\b(?:href|src)=["'])[^"'\s]+/g;
const NOT_A_RELATIVE_PATH = /^([a-z][a-z\d+.-]*:|\/\/|www\.|[~$@{]|\.{3}|…)/i;

const codeLinesOf = memo(
  (document: Document) => new Set(document.blocks().flatMap((block) => (block.kind === 'code' ? linesIn(block) : []))),
);

export function hrefOf(from: string, { path, anchor }: Address): string {
  const relative = path === from && anchor !== '' ? '' : relativeTo(folderOf(from), path) || '.';
  const escaped = relative.replace(/[\s()#?%<>]/g, (sign) =>
    sign === '(' ? '%28' : sign === ')' ? '%29' : encodeURIComponent(sign),
  );
  return anchor === '' ? escaped : `${escaped}#${anchor}`;
}

/** A line of `file`, by its number or as text, as it must read in the file at `newPath`, which may be the same one. */
export function relinked(
  file: TextFile,
  line: number | string,
  newPath: string,
  addresses: NewAddresses,
  tree: Tree,
): string {
  const text = typeof line === 'string' ? line : (file.document.lines()[line - 1] ?? '');
  if (!/\]\(|\]:|href=|src=/.test(text) || (typeof line === 'number' && codeLinesOf(file.document).has(line)))
    return text;
  const withoutCode = replaceCodeSpans(text, blank);
  return text.replace(TARGET, (target: string, offset: number) =>
    withoutCode.startsWith(target, offset) ? retargeted(target, file.path, newPath, addresses, tree) : target,
  );
}

function retargeted(target: string, oldPath: string, newPath: string, addresses: NewAddresses, tree: Tree): string {
  if (NOT_A_RELATIVE_PATH.test(target)) return target;
  const [, written = '', rest = ''] = /^([^#?]*)(.*)$/.exec(target) ?? [];
  const path = written === '' ? oldPath : pathOf(safeDecode(written), oldPath, tree);
  const address = path === undefined ? undefined : addresses.get(path)?.get(safeDecode(rest.slice(1)).toLowerCase());
  if (address) return hrefOf(newPath, address);
  if (oldPath === newPath || written.startsWith('/')) return target;
  if (written === '') return hrefOf(newPath, { path: oldPath, anchor: '' }) + rest;
  // A link that leads nowhere, such as `[text](url)`, most often only shows how to write one.
  if (path !== undefined && !tree.has(path)) return target;
  if (path === undefined) return `${relativeTo(folderOf(newPath), folderOf(oldPath)) || '.'}/${target}`;
  return hrefOf(newPath, { path, anchor: '' }) + (written.endsWith('/') ? '/' : '') + rest;
}

/** A link in a dot-folder is often written from the folder above, where the agent works. */
function pathOf(written: string, holder: string, tree: Tree): string | undefined {
  if (written.startsWith('/')) return resolveFrom('.', written.slice(1));
  const paths = [folderOf(holder), folderGuidedBy(holder), '.'].map((folder) => resolveFrom(folder, written));
  return paths.find((path) => path !== undefined && tree.has(path)) ?? paths[0];
}
