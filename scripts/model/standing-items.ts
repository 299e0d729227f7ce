// The model-written decisions and questions about real records, in data/standing-*.jsonl.
import { readFileSync } from 'node:fs';
import { GitRepository } from '../../src/adapters/git/repository.js';
import { readSnapshot } from '../../src/adapters/git/snapshots.js';
import { groupBy } from '../../src/core/collections.js';
import type { Snapshot } from '../../src/core/snapshot/snapshot.js';
import { cloneOf } from './corpus.js';

export interface Item {
  repo: string;
  commit: string;
  record: string;
  kind: 'same' | 'reverses' | 'related' | 'question';
  text: string;
}

export function readItems(path: string): Item[] {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Item);
}

/** Calls `visit` once for each commit, with the items that were written about it. */
export async function visitItems(
  clones: string,
  path: string,
  visit: (items: Item[], head: Snapshot) => Promise<void>,
): Promise<void> {
  for (const items of groupBy(readItems(path), ({ repo, commit }) => `${repo} ${commit}`).values()) {
    const [{ repo, commit }] = items;
    await GitRepository.use(cloneOf(clones, repo), async (repository) =>
      visit(items, await readSnapshot(repository, commit)),
    );
  }
}
