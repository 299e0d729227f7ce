import { LIMITS } from '../../core/limits.js';
import { folderOf, resolveFrom } from '../../core/paths.js';
import type { OpenFile, Snapshot } from '../../core/snapshot/snapshot.js';
import { MAY_DEFINE_ANYTHING, type Definitions } from './types.js';

/** A line in a build file that brings in another build file. */
interface Include {
  /** The paths that it may stand for, of which the first that exists is read. */
  candidates: string[];
  /** What goes before each name that it defines. */
  prefix?: string;
}

export type ParsedBuildFile = Definitions & { includes: Include[] };

export function includeOf(file: OpenFile, ...relativePaths: string[]): Include {
  return { candidates: relativePaths.flatMap((relative) => resolveFrom(folderOf(file.requestedPath), relative) ?? []) };
}

/** A build file's definitions with those of the files that it includes. One that we cannot read may define anything. */
export function readWithIncludes(
  snapshot: Snapshot,
  root: OpenFile,
  parse: (file: OpenFile) => ParsedBuildFile,
): Promise<Definitions> {
  let filesLeft: number = LIMITS.buildFiles;
  const read = async (file: OpenFile, hops: number): Promise<Definitions> => {
    const parsed = parse(file);
    const included = await Promise.all(
      parsed.includes.map(async ({ candidates, prefix = '' }) => {
        const isWithinLimits = hops < LIMITS.buildIncludeHops && (filesLeft -= 1) >= 0;
        const [target] = isWithinLimits ? await snapshot.openAll(candidates) : [];
        const { names, patterns } = target ? await read(target, hops + 1) : MAY_DEFINE_ANYTHING;
        return { names: names.map((name) => prefix + name), patterns: patterns.map((pattern) => prefix + pattern) };
      }),
    );
    const all = [parsed, ...included];
    return { names: all.flatMap((part) => part.names), patterns: all.flatMap((part) => part.patterns) };
  };
  return read(root, 0);
}
