// Lists of what a package holds or leaves out. New pages have to be treated as the file that they came from.
import { flatMapAsync, groupBy, unique } from '../core/collections.js';
import { childOf, folderOf, relativeTo } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { insertAfter, type TextEdit } from '../core/text/edits.js';
import { gitignoreMatcher } from '../core/text/globs.js';
import type { Move } from './places.js';

/** If `entries`, which are relative to the folder of `path`, take in that file: those of `paths` that they do not. */
export function leftOutOf(entries: string[], path: string, paths: string[]): string[] {
  const matches = gitignoreMatcher(entries.map((entry) => entry.replace(/^\.\//, '/')));
  const isListed = (one: string): boolean => matches(relativeTo(folderOf(path), one));
  return isListed(path) ? paths.filter((one) => !isListed(one)) : [];
}

/** Keeps the new files out of `git archive`, and so out of Composer's packages, where the old one is kept out. */
export async function archiveEdits(moves: Move[], snapshot: Snapshot): Promise<TextEdit[]> {
  const cuts = moves.flatMap(({ choice, place }) => choice.map(({ file }) => ({ from: file.path, to: place.path })));
  return flatMapAsync([...groupBy(cuts, ({ from }) => folderOf(from))], async ([folder, own]) => {
    const attributes = childOf(folder, '.gitattributes');
    const lines = (await snapshot.read(attributes))?.lines() ?? [];
    const ignored = lines.flatMap((line) => /^\S+(?=.*\sexport-ignore)/.exec(line) ?? []);
    const added = unique(own.flatMap(({ from, to }) => leftOutOf(ignored, from, [to])))
      .map((path) => `/${relativeTo(folder, path).replaceAll(' ', '?')} export-ignore\n`)
      .join('');
    return added === '' ? [] : [insertAfter(attributes, lines.length, added)];
  });
}
