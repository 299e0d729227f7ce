// The model-written decisions and questions about real records, in data/standing-*.jsonl.
import { GitRepository } from '../../src/adapters/git/repository.js';
import { readSnapshot } from '../../src/adapters/git/snapshots.js';
import { groupBy } from '../../src/core/collections.js';
import type { Snapshot } from '../../src/core/snapshot/snapshot.js';
import { cloneOf, readJsonLines } from './corpus.js';

export interface Item {
  repo: string;
  commit: string;
  record: string;
  kind: 'same' | 'reverses' | 'related' | 'question';
  text: string;
}

/** Calls `visit` once for each commit, with the items that were written about it. */
export async function visitItems(
  clones: string,
  path: string,
  visit: (items: Item[], head: Snapshot) => Promise<void>,
): Promise<void> {
  for (const items of groupBy(readJsonLines<Item>(path), ({ repo, commit }) => `${repo} ${commit}`).values()) {
    const [{ repo, commit }] = items;
    await GitRepository.use(cloneOf(clones, repo), async (repository) =>
      visit(items, await readSnapshot(repository, commit)),
    );
  }
}
