// The labelled pull requests. The labels hold no text, so each body is read from its squash commit in a clone.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseMergeMessage } from '../../src/adapters/git/history.js';
import { GitRepository } from '../../src/adapters/git/repository.js';
import { gitText } from '../../src/adapters/git/run.js';
import { readSnapshot } from '../../src/adapters/git/snapshots.js';
import type { Change } from '../../src/change/change.js';
import { defaultConfig } from '../../src/config/schema.js';
import { groupBy } from '../../src/core/collections.js';
import { NO_PULL_REQUEST } from '../../src/decisions/description/pull-request.js';
import { modelPullRequest } from '../../src/operations/check.js';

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
}

export function readLabels(name: 'training' | 'sentences' | 'measuring'): LabelledPullRequest[] {
  const lines = readFileSync(`data/${name}.jsonl`, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as LabelledPullRequest);
}

export function cloneOf(clones: string, repo: string): string {
  const folder = join(clones, repo.replace('/', '+'));
  const clone = [join(folder, 'repo'), folder].find((place) => existsSync(place));
  if (clone === undefined) throw new Error(`Clone ${repo} to ${folder} first.`);
  return clone;
}

export async function readMessage(clone: string, commit: string): Promise<{ title: string; body: string }> {
  const [subject = '', message = ''] = (await gitText(clone, 'log', '-1', '--format=%s%x00%b', commit)).split('\0');
  return parseMergeMessage(subject, message);
}

/** Models each pull request as the check does, and keeps only what `resultOf` takes from it. */
export async function mapChanges<Result>(
  pullRequests: LabelledPullRequest[],
  clones: string,
  resultOf: (change: Change, labelled: LabelledPullRequest) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [repo, inRepo] of groupBy(pullRequests, ({ repo }) => repo)) {
    process.stderr.write(`Reading ${repo}\n`);
    await GitRepository.use(cloneOf(clones, repo), async (repository) => {
      for (const labelled of inRepo) {
        const base = await readSnapshot(repository, labelled.base);
        const head = await readSnapshot(repository, labelled.head, base);
        const pullRequest = { ...NO_PULL_REQUEST, ...(await readMessage(repository.root, labelled.head)) };
        const comparison = { base, head, tip: base, date: '2026-01-01' };
        const { change } = await modelPullRequest(comparison, pullRequest, { config: defaultConfig() });
        results.push(resultOf(change, labelled));
      }
    });
  }
  return results;
}
