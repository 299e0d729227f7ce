// Some pull requests carry work that was accepted already. A promotion, such as develop into main, holds merged pull
// requests, and a sync, such as main into develop, holds commits of the default branch. Each answers only for the rest.
import type { Snapshot } from '../core/snapshot/snapshot.js';

/** Each run of direct commits costs two more trees to read. Older runs than these are not held against a promotion. */
const MAX_DIRECT_RUNS = 5;

/** One commit that the head has and the base branch lacks. */
export interface BranchCommit {
  oid: string;
  parents: string[];
  /** Whether it merged a pull request, or else is on the default branch. Undefined if it is neither. */
  origin?: 'pull-request' | 'default-branch';
}

export type Span<Commit = Snapshot> = Record<'before' | 'after', Commit>;

export interface Promotion {
  /** For a sync, the default branch before and after the commits that it brings. */
  synced?: Span;
  /** For each unbroken run of direct commits, the files before and after it. The newest comes first. */
  directChanges: Span[];
}

/** The commits that the first one leads to. What a pull request merged is part of that one, and is left out. */
export function outermost<Commit extends BranchCommit>(commits: readonly Commit[]): Commit[] {
  const byId = new Map(commits.map((commit) => [commit.oid, commit]));
  const reached = new Set(commits.slice(0, 1));
  for (const { parents, origin } of reached) {
    const followed = origin ? parents.slice(0, 1) : parents;
    for (const parent of followed.flatMap((oid) => byId.get(oid) ?? [])) reached.add(parent);
  }
  return [...reached];
}

/** `commits` start with the head. Undefined unless some of them were accepted already. */
export async function readPromotion(
  commits: readonly BranchCommit[],
  read: (oid: string) => Promise<Snapshot>,
): Promise<Promotion | undefined> {
  const outer = outermost(commits);
  const hasPullRequests = outer.some(({ origin }) => origin === 'pull-request');
  const [synced] = hasPullRequests ? [] : runsOf(outer.filter(({ origin }) => origin === 'default-branch'));
  if (!hasPullRequests && !synced) return undefined;
  const readSpan = async (span: Span<string>): Promise<Span> => {
    const [before, after] = await Promise.all([read(span.before), read(span.after)]);
    return { before, after };
  };
  const direct = runsOf(outer.filter(({ origin, parents }) => !origin && parents.length === 1));
  const directChanges = await Promise.all(direct.slice(0, MAX_DIRECT_RUNS).map(readSpan));
  return { synced: synced && (await readSpan(synced)), directChanges };
}

function runsOf(commits: readonly BranchCommit[]): Span<string>[] {
  const runs: Span<string>[] = [];
  for (const { oid, parents } of commits) {
    const [before = oid] = parents;
    const newer = runs.find((run) => run.before === oid);
    if (newer) newer.before = before;
    else runs.push({ before, after: oid });
  }
  return runs;
}
