import type { Change } from '../../change/change.js';
import { flatMapAsync } from '../../core/collections.js';
import { folderOf, relativeTo, resolveFrom } from '../../core/paths.js';
import { code } from '../../core/text/format.js';
import type { Reference } from '../../instructions/references/path-references.js';
import { findTarget } from '../../instructions/references/resolve-path.js';
import type { Check, Observation } from '../common/check.js';
import { missingFromLists } from './listed-modules.js';
import { surelyMissing } from './missing-target.js';
import { withOtherPlaces } from './moved-folder.js';
import { observation } from './path-observation.js';
import { missingRecords } from './record-citations.js';
import { removedHere } from './removed-target.js';
import { missingSections } from './section-links.js';

export const stalePath: Check = {
  id: 'stale-path',
  severity: 'warning',
  summary: 'A link or path that does not exist',
  checkChange: async (change) =>
    withOtherPlaces(
      await flatMapAsync(change.referencesToRemoved, (reference) => removedHere(reference, change)),
      change,
    ),
  async checkCommit(commit, change) {
    const { config, base, shared } = change;
    const further = await Promise.all([missingFromLists(commit), missingSections(commit, config)]);
    further.push(missingRecords(commit, base.records, shared));
    const missing = commit.references.flatMap((reference) =>
      surelyMissing(reference, commit).map((found) => ({
        ...(leftBehind(reference, change) ?? found),
        restsOn: ifMissingAtBase(reference, change),
      })),
    );
    return [...missing, ...further.flat()];
  },
};

/** The file that holds a link has moved, and the link's target has not. */
function leftBehind(reference: Reference, { head, diff }: Pick<Change, 'head' | 'diff'>): Observation | undefined {
  const { file, mention } = reference;
  const oldPath = diff.oldPath(file.path);
  const target = resolveFrom(folderOf(oldPath), mention.path);
  if (oldPath === file.path || mention.snippet.kind !== 'link' || target === undefined) return undefined;
  if (!head.snapshot.tree.has(target)) return undefined;
  const problem = `This links to ${code(mention.path)}, which was right before this file moved from ${code(oldPath)}.`;
  const rewritten = (relativeTo(folderOf(file.path), target) || '.') + (mention.path.endsWith('/') ? '/' : '');
  return { ...observation(reference, problem, rewritten), isCertain: true };
}

/** A path that led nowhere before may only now look like one, as when its first folder is made for something else. */
function ifMissingAtBase(
  { file, mention, mentionedIn }: Reference,
  { base, diff }: Pick<Change, 'base' | 'diff'>,
): Observation['restsOn'] {
  const paths = mentionedIn.paths.map((path) => diff.oldPath(path));
  if (findTarget(mention, { ...mentionedIn, paths }, base.snapshot.tree)) return undefined;
  return [{ path: file.path, line: mention.snippet.line, name: mention.path }];
}
