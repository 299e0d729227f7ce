import { folderOf, nameOf } from '../util/paths.js';

type Lists = Map<string, string[]>;

/** A tree's files and folders, by the folder that they are in and by their own name. The lists are in no order. */
export interface TreeIndex {
  byFolder: Lists;
  byName: Lists;
}

export function buildIndex(paths: readonly string[]): TreeIndex {
  const index: TreeIndex = { byFolder: new Map([['.', []]]), byName: new Map() };
  const push = (lists: Lists, key: string, path: string): void => {
    if (!lists.get(key)?.push(path)) lists.set(key, [path]);
  };
  for (const path of paths) insert(index, path, push);
  return index;
}

/** The new index shares the lists that do not change, so none is edited in place. */
export function patchIndex(old: TreeIndex, added: Iterable<string>, removed: Iterable<string>): TreeIndex {
  const index = { byFolder: new Map(old.byFolder), byName: new Map(old.byName) };
  for (const path of removed) remove(index, path);
  for (const path of added)
    insert(index, path, (lists, key, item) => lists.set(key, [...(lists.get(key) ?? []), item]));
  return index;
}

function insert(index: TreeIndex, path: string, append: (lists: Lists, key: string, path: string) => void): void {
  const folder = folderOf(path);
  if (!index.byFolder.has(folder)) insert(index, folder, append);
  append(index.byFolder, folder, path);
  append(index.byName, nameOf(path), path);
}

function remove(index: TreeIndex, path: string): void {
  const folder = folderOf(path);
  const without = (paths: string[] | undefined): string[] => paths?.filter((other) => other !== path) ?? [];
  const siblings = without(index.byFolder.get(folder));
  index.byName.set(nameOf(path), without(index.byName.get(nameOf(path))));
  index.byFolder.set(folder, siblings);
  if (siblings.length > 0 || folder === '.') return;
  index.byFolder.delete(folder);
  remove(index, folder);
}
