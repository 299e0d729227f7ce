// Runs the source on commits that are held in memory. Most tests use this: it needs no git and no process.
import type { Comparison } from '../../src/change/change.js';
import { LIMITS } from '../../src/core/limits.js';
import { BlobStore } from '../../src/core/snapshot/blobs.js';
import { blobOid } from '../../src/core/snapshot/oid.js';
import { Snapshot } from '../../src/core/snapshot/snapshot.js';
import { Tree, type TreeEntry } from '../../src/core/snapshot/tree.js';
import { checkPullRequest } from '../../src/operations/check.js';
import { renderJson } from '../../src/report/render/json.js';
import { readReport } from './report.js';
import { baseFiles, changedFiles, pullRequestOf, type Files, type Scenario } from './scenario.js';

/** Snapshots of one repository share their blobs, as they do with git. */
function inMemoryRepository() {
  const contents = new Map<string, Buffer | number>();
  const blobs = new BlobStore(async () => contents);
  const entryOf = (path: string, file: NonNullable<Files[string]>): TreeEntry => {
    const [kind, text] =
      typeof file === 'string' || Buffer.isBuffer(file)
        ? (['file', file] as const)
        : 'link' in file
          ? (['link', file.link] as const)
          : (['executable', file.executable] as const);
    const bytes = Buffer.from(text);
    const oid = blobOid(bytes);
    contents.set(oid, bytes.length > LIMITS.fileBytes ? bytes.length : bytes);
    return { path, kind, oid };
  };
  return (files: Files, commit: string) => {
    const entries = Object.entries(files).flatMap(([path, file]) => (file === null ? [] : entryOf(path, file)));
    return new Snapshot(Tree.of(entries), blobs, commit);
  };
}

export const snapshotOf = (files: Files) => inMemoryRepository()(files, 'c'.repeat(40));

export function comparisonOf(scenario: Scenario): Comparison {
  const commit = inMemoryRepository();
  const files = baseFiles(scenario);
  const base = commit(files, 'b'.repeat(40));
  const head = commit({ ...files, ...changedFiles(scenario) }, 'c'.repeat(40));
  const tip = scenario.tip ? commit({ ...files, ...scenario.tip }, 'd'.repeat(40)) : base;
  return { base, head, tip, date: '2026-05-04' };
}

/** The report as the renderers get it. */
export function reportOf(scenario: Scenario) {
  return checkPullRequest(comparisonOf(scenario), pullRequestOf(scenario), scenario.options);
}

/** The report as users' scripts get it. */
export async function check(scenario: Scenario) {
  return readReport(renderJson(await reportOf(scenario)));
}
