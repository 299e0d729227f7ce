// Ways of finding instruction files that several agents share.
import { flatMapAsync, unique } from '../../core/collections.js';
import { childOf, folderOf, foldersDownTo, isInside } from '../../core/paths.js';
import type { OpenFile, Snapshot } from '../../core/snapshot/snapshot.js';
import type { Document } from '../../core/text/document.js';
import { rawField } from '../../core/text/front-matter.js';
import { splitGlobs } from '../../core/text/globs.js';
import { describedAs, wholeText, type SentText } from './sent-text.js';
import type { LoadedFile, LoadRequest } from './types.js';

export function loadedFile(
  file: OpenFile,
  role: LoadedFile['role'],
  when: LoadedFile['when'],
  reason: string,
  sent: SentText = wholeText(file.document),
): LoadedFile {
  const survivesCompaction = when === 'start' || when === 'description';
  return { via: file.via, path: file.path, document: file.document, role, when, reason, sent, survivesCompaction };
}

export function foldersWith({ tree }: Snapshot, ...names: string[]): string[] {
  return unique(tree.named(...names).map(folderOf));
}

/** Those of `folders` that lie below the working folder, if the request wants what loads later. */
export function foldersBelow({ cwd, includeLater, isExcluded }: LoadRequest, folders: () => string[]): string[] {
  if (!includeLater) return [];
  return folders()
    .filter((folder) => folder !== cwd && isInside(folder, cwd) && !isExcluded(folder))
    .sort();
}

/** The entry files from the root down to the working folder, then those below it, which wait for work in their folder. */
export async function folderEntries(request: LoadRequest, ...names: string[]): Promise<LoadedFile[]> {
  const open = (folders: string[]): Promise<OpenFile[]> =>
    request.snapshot.openAll(folders.flatMap((folder) => names.map((name) => childOf(folder, name))));
  const [chain, nested] = await Promise.all([
    open(foldersDownTo(request.cwd)),
    open(foldersBelow(request, () => foldersWith(request.snapshot, ...names))),
  ]);
  return [
    ...chain.map((file) => loadedFile(file, 'entry', 'start', 'entry file')),
    ...nested.map((file) => loadedFile(file, 'entry', 'on-demand', `for work in ${folderOf(file.via)}/`)),
  ];
}

export async function filesIn(snapshot: Snapshot, folder: string, suffix: string): Promise<OpenFile[]> {
  return snapshot.openAll((await snapshot.walk(folder)).filter((path) => path.endsWith(suffix)));
}

/** The SKILL.md of each folder directly in one of `roots`. */
export function skillFiles(snapshot: Snapshot, roots: string[]): Promise<OpenFile[]> {
  return flatMapAsync(roots, async (root) =>
    snapshot.openAll((await snapshot.list(root)).map((folder) => `${folder}/SKILL.md`)),
  );
}

export function textField(document: Document, key: string): string | undefined {
  const value = document.frontMatter().data[key];
  return typeof value === 'string' ? value : rawField(document.frontMatterLines(), key);
}

/** A field of front matter that is read line by line, without its quotes. */
export function looseField(document: Document, key: string): string {
  return (rawField(document.frontMatterLines(), key) ?? '')
    .replace(/(^|\s)#.*/, '')
    .replace(/["']/g, '')
    .trim();
}

export function looseGlobs(document: Document, key: string): string[] {
  return splitGlobs(looseField(document, key).replace(/^\[(.*)\]$/, '$1'));
}

export function describedFile(file: OpenFile, role: LoadedFile['role'], description: string): LoadedFile {
  return loadedFile(
    file,
    role,
    'description',
    `${role === 'helper' ? 'command or subagent' : role}, listed`,
    describedAs(description),
  );
}

export function scopedRule(file: OpenFile, globs: string[], sent: SentText): LoadedFile {
  return {
    ...loadedFile(file, 'rule', 'on-demand', `for ${globs.join(', ')}`, sent),
    scope: { globs, syntax: 'glob' },
  };
}
