import { unique } from '../collections.js';
import { memo } from '../memo.js';
import { childOf, folderOf, foldersDownTo } from '../paths.js';
import type { Document } from '../text/document.js';
import { gitignoreMatcher, type PathMatcher } from '../text/globs.js';
import type { Snapshot } from './snapshot.js';

const rulesOf = memo((document: Document) => gitignoreMatcher(document.lines()));

/** Tells whether git ignores a path, by the root's `.gitignore` and those on the way to `paths`. */
export async function readIgnoreRules(snapshot: Snapshot, paths: readonly string[]): Promise<PathMatcher> {
  const folders = unique(['.', ...unique(paths.map(folderOf)).flatMap(foldersDownTo)]).filter((folder) =>
    snapshot.tree.isFolder(folder),
  );
  const files = await snapshot.openAll(folders.map((folder) => childOf(folder, '.gitignore')));
  const byFolder = new Map(files.map((file) => [folderOf(file.requestedPath), file.document]));
  return (path) =>
    path !== '.' &&
    foldersDownTo(folderOf(path)).some((folder) => {
      const document = byFolder.get(folder);
      const relative = folder === '.' ? path : path.slice(folder.length + 1);
      // A path that does not exist may be meant as a folder, which `name/` matches.
      return document !== undefined && (rulesOf(document)(relative) || rulesOf(document)(`${relative}/`));
    });
}
