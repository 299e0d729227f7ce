import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError, messageOf } from '../../core/errors.js';
import { BlobStore } from '../../core/snapshot/blobs.js';
import { dayOf } from '../../core/text/dates.js';
import { code } from '../../core/text/format.js';
import { ObjectReader } from './object-reader.js';
import { GitError, gitText, tryGit } from './run.js';

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'trunk', 'develop'];

export interface Commit {
  /** The name that it was found by. */
  revision: string;
  oid: string;
  parents: string[];
  /** The day it was committed, in UTC. */
  date: string;
}

/** A local repository, bare or not. */
export class GitRepository {
  readonly blobs = new BlobStore((oids) => this.objects.readBlobs(oids));

  private constructor(
    /** For a working tree, its real path. */
    readonly root: string,
    readonly isBare: boolean,
    private readonly objects: ObjectReader,
  ) {}

  static async use<Result>(folder: string, work: (repository: GitRepository) => Promise<Result>): Promise<Result> {
    const objects = new ObjectReader(folder);
    try {
      const { root, isBare } = await locate(folder);
      return await work(new GitRepository(root, isBare, objects));
    } finally {
      objects.close();
    }
  }

  requireWorkingTree(): void {
    if (this.isBare)
      throw new InputError('This repository is bare, so there is nowhere to write. Run this in a checkout.');
  }

  /** Git's own folder for this working tree, which is usually `.git`. */
  gitFolder(): Promise<string> {
    return gitText(this.root, 'rev-parse', '--absolute-git-dir');
  }

  async commit(revision: string): Promise<Commit> {
    const commit = await this.findCommit(revision);
    if (commit) return commit;
    throw new InputError(`The revision ${code(revision)} is unknown in this repository. Check its name, or fetch it.`);
  }

  async findCommit(revision: string): Promise<Commit | undefined> {
    const commit = await this.objects.readCommit(revision);
    return commit && { revision, oid: commit.oid, parents: commit.parents, date: dayOf(commit.seconds * 1000) };
  }

  async currentCommit(): Promise<Commit> {
    const commit = await this.findCommit('HEAD');
    if (commit) return commit;
    throw new InputError('This branch has no commit yet. Commit first, or name the revisions with --base and --head.');
  }

  async defaultBranch(): Promise<Commit> {
    const commit = await this.findDefaultBranch();
    if (commit) return commit;
    throw new InputError('Found no default branch with a commit on it. Commit first, or name the base with --base.');
  }

  async findDefaultBranch(): Promise<Commit | undefined> {
    for (const name of this.isBare ? ['HEAD', ...DEFAULT_BRANCHES] : DEFAULT_BRANCHES) {
      const commit = await this.findCommit(name);
      if (commit) return commit;
    }
    return undefined;
  }

  async mergeBase(base: Commit, head: Commit): Promise<string> {
    const oid = await this.findMergeBase(base, head);
    if (oid) return oid;
    throw new InputError(
      (await gitText(this.root, 'rev-parse', '--is-shallow-repository')) === 'true'
        ? 'This shallow clone lacks the merge base. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.'
        : 'The base and the head have no merge base. Name a base that shares history with the head, with --base.',
    );
  }

  async findMergeBase(base: Commit, head: Commit): Promise<string | undefined> {
    if (base.oid === head.oid || head.parents.includes(base.oid)) return base.oid;
    return tryGit(this.root, 'merge-base', base.oid, head.oid);
  }
}

async function locate(folder: string): Promise<{ root: string; isBare: boolean }> {
  try {
    const [inWorkTree, up] = (await gitText(folder, 'rev-parse', '--is-inside-work-tree', '--show-cdup')).split('\n');
    // If `folder` is a link, the way up starts at its target.
    return inWorkTree === 'true'
      ? { root: resolve(realpathSync.native(folder || '.'), up ?? ''), isBare: false }
      : { root: folder, isBare: true };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const cause = /not a git repository|cannot change to/.test(error.message)
      ? 'is not a git repository'
      : `cannot be read by git (${messageOf(error)})`;
    throw new InputError(`${code(folder)} ${cause}. Run this inside one, or name one with --repo.`);
  }
}
