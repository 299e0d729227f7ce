import { exclusionMatcher } from '../../config/per-path.js';
import type { Config } from '../../config/schema.js';
import { flatMapAsync } from '../../core/collections.js';
import { folderOf, resolveFrom } from '../../core/paths.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import { code } from '../../core/text/format.js';
import type { PathMatcher } from '../../core/text/globs.js';
import { AGENTS } from '../../instructions/agents/index.js';
import type { Observation } from '../common/check.js';

/** Finds the symbolic links that are named like instructions, and lead to no file. */
export function danglingLinks(snapshot: Snapshot, isIgnored: PathMatcher, config: Config): Promise<Observation[]> {
  const links = snapshot.tree.entries.filter(
    ({ kind, path }) =>
      kind === 'link' && AGENTS.some((agent) => agent.ownPaths.test(path)) && !exclusionMatcher(config)(path),
  );
  return flatMapAsync(links, async ({ path }): Promise<Observation[]> => {
    const [resolution, target] = await Promise.all([snapshot.resolve(path), snapshot.linkTarget(path)]);
    if (!('problem' in resolution) || resolution.problem !== 'missing') return [];
    if (isIgnored(resolveFrom(folderOf(path), target) ?? '.')) return [];
    const problem = `This is a link to ${code(target)}, which leads to no file, so it loads nothing.`;
    const fix = 'Point the link at a file in the repository, or remove it.';
    return [{ kind: 'dangling', severity: 'error', path, problem, fix }];
  });
}
