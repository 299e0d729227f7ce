// The labelled pull requests. The labels hold no text, so each body is read from its squash commit in a clone.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { parseMergeMessage } from '../../src/adapters/git/history.js';
import { GitRepository } from '../../src/adapters/git/repository.js';
import { gitItems } from '../../src/adapters/git/run.js';
import { readSnapshot } from '../../src/adapters/git/snapshots.js';
import { groupBy } from '../../src/core/collections.js';
import type { Snapshot } from '../../src/core/snapshot/snapshot.js';
import { NO_PULL_REQUEST, type PullRequest } from '../../src/decisions/description/pull-request.js';

export interface Label {
  grade: 'durable' | 'borderline';
  /** Each place where the body states it, as first and last line. */
  lines: [number, number][];
  /** Whether the repository records it. A `disputed` one is scored neither way. */
  home?: 'recorded' | 'elsewhere' | 'missing' | 'disputed';
}

export interface LabelledPullRequest {
  repo: string;
  base: string;
  head: string;
  /** `random` if it was sampled at random, and not picked as likely to hold a decision. */
  stratum?: string;
  /** Set where the whole body was labelled. */
  decisions?: Label[];
  /** Set where only some sentences were: each by its first line and its place in its paragraph. */
  sentences?: [line: number, position: number, grade: Label['grade'] | 'none'][];
  /** Which run of labelling those sentences come from. Runs differ in how they picked, and in how strict they were. */
  batch?: number;
}

export function readJsonLines<Row>(path: string): Row[] {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Row);
}

export function readLabels(name: 'training' | 'sentences' | 'tuning' | 'measuring'): LabelledPullRequest[] {
  return readJsonLines(`data/${name}.jsonl`);
}

/** The repositories that the encoder is not trained on, so that thresholds can be chosen on them. */
export function readHeldOut(): Set<string> {
  return new Set(readFileSync('data/held-out.txt', 'utf8').trim().split('\n'));
}

export const FOLDS = 5;

/** An owner's repositories often share their text, so they all fall into one fold. */
export const foldOf = ({ repo }: { repo: string }): number => crc32(repo.replace(/\/.*/, '')) % FOLDS;

export function cloneOf(clones: string, repo: string): string {
  const folder = join(clones, repo.replace('/', '+'));
  const clone = [join(folder, 'repo'), folder].find((place) => existsSync(place));
  if (clone === undefined) throw new Error(`Clone ${repo} to ${folder} first.`);
  return clone;
}

/** The pull request that each of the commits merged, by commit. */
export async function readPullRequests(clone: string, commits: string[]): Promise<Map<string, PullRequest>> {
  const items = await gitItems(clone, 'log', '--no-walk', '-z', '--format=%H%n%s%n%b', ...commits);
  return new Map(
    items.map((item) => {
      const [commit = '', subject = '', ...lines] = item.split('\n');
      return [commit, { ...NO_PULL_REQUEST, ...parseMergeMessage(subject, lines.join('\n')) }];
    }),
  );
}

export async function readMessage(clone: string, commit: string): Promise<{ title: string; body: string }> {
  const { title = '', body = '' } = (await readPullRequests(clone, [commit])).get(commit) ?? {};
  return { title, body };
}

export interface Merged {
  labelled: LabelledPullRequest;
  pullRequest: PullRequest;
  base: Snapshot;
  head: Snapshot;
}

/** Reads each pull request from its clone, and keeps only what `resultOf` takes from it. */
export async function mapMerged<Result>(
  labels: LabelledPullRequest[],
  clones: string,
  resultOf: (merged: Merged) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [repo, inRepo] of groupBy(labels, ({ repo }) => repo)) {
    process.stderr.write(`Reading ${repo}\n`);
    const byHead = groupBy(inRepo, ({ head }) => head);
    await GitRepository.use(cloneOf(clones, repo), async (repository) => {
      // They come in order of date, so each tree is read as a small difference from the one before.
      let base: Snapshot | undefined;
      for (const [commit, pullRequest] of await readPullRequests(repository.root, [...byHead.keys()])) {
        const head = await readSnapshot(repository, commit, base);
        for (const labelled of byHead.get(commit) ?? []) {
          base = await readSnapshot(repository, labelled.base, head);
          results.push(await resultOf({ labelled, pullRequest, base, head }));
        }
      }
    });
  }
  return results;
}
