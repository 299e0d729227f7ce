import { unique } from '../../core/collections.js';
import type { OpenFile, Snapshot } from '../../core/snapshot/snapshot.js';
import type { ImportOutcome } from './types.js';

export interface Import {
  line: number;
  /** The text after the `@`. */
  written: string;
  /** The path that the agent makes of it. */
  relative: string;
}

/**
 * Reads imported files a hop at a time. The agents follow imports depth first, and doing the same with nothing read
 * would take a request for each file.
 */
export async function readImportsAhead(
  snapshot: Snapshot,
  roots: string[],
  hops: number,
  targetsOf: (file: OpenFile) => string[],
): Promise<void> {
  const seen = new Set<string>();
  let paths = roots;
  for (let hop = 0; hop <= hops && paths.length > 0; hop += 1) {
    for (const path of paths) seen.add(path);
    const targets = (await snapshot.openAll(paths)).flatMap(targetsOf);
    paths = unique(targets).filter((path) => !seen.has(path));
  }
}

/** Why an import's target is no file. Undefined if it leads out of sight, where it may well be one. */
export async function whyNoFile(snapshot: Snapshot, target: string): Promise<ImportOutcome | undefined> {
  const resolution = await snapshot.resolve(target);
  if ('path' in resolution) return 'folder';
  return resolution.fault === 'missing' ? 'missing' : undefined;
}
