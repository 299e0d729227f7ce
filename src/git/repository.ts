import { InputError, messageOf } from '../errors.js';
import { BlobStore } from '../snapshot/blobs.js';
import { blobOid } from '../snapshot/oid.js';
import { Snapshot } from '../snapshot/snapshot.js';
import { kindOfMode, Tree, type Entry } from '../snapshot/tree.js';
import { code } from '../text/phrases.js';
import { chunks } from '../util/collections.js';
import { openBlobReader } from './blob-reader.js';
import { GitError, gitItems, gitText, tryGit } from './run.js';
import { readWorkingTree } from './working-tree.js';

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'trunk', 'develop'];

export interface Commit {
  oid: string;
  /** The day it was committed, in UTC. */
  date: string;
}

/** A local repository, bare or not. */
export class GitRepository {
  private readonly blobs: BlobStore;
  private readonly reader: ReturnType<typeof openBlobReader>;

  private constructor(
    readonly root: string,
    readonly isBare: boolean,
  ) {
    this.reader = openBlobReader(root);
    this.blobs = new BlobStore(this.reader.read);
  }

  static async use<Result>(folder: string, work: (repository: GitRepository) => Promise<Result>): Promise<Result> {
    const { root, isBare } = await locate(folder);
    const repository = new GitRepository(root, isBare);
    try {
      return await work(repository);
    } finally {
      repository.reader.close();
    }
  }

  async commit(revision: string): Promise<Commit> {
    const commit = await this.findCommit(revision);
    if (commit) return commit;
    throw new InputError(`The revision ${code(revision)} is unknown in this repository. Check its name, or fetch it.`);
  }

  async findCommit(revision: string): Promise<Commit | undefined> {
    const query = ['rev-list', '-1', '--timestamp', '--end-of-options', `${revision}^{commit}`, '--'];
    const [seconds, oid] = (await tryGit(this.root, ...query))?.split(' ') ?? [];
    return oid === undefined ? undefined : { oid, date: dayOf(Number(seconds) * 1000) };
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

  async mergeBase(base: string, head: string): Promise<string> {
    const oid = await tryGit(this.root, 'merge-base', base, head);
    if (oid) return oid;
    throw new InputError(
      (await gitText(this.root, 'rev-parse', '--is-shallow-repository')) === 'true'
        ? 'This shallow clone lacks the merge base. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.'
        : 'The base and the head have no merge base. Name a base that shares history with the head, with --base.',
    );
  }

  /** With `near`, a snapshot of a related commit, only the difference is read. */
  async snapshot(commit: string, near?: Snapshot): Promise<Snapshot> {
    if (near?.commit === commit) return near;
    const tree = near?.commit
      ? near.tree.patched(await this.difference(near.commit, commit))
      : new Tree(await this.listEntries(commit));
    return new Snapshot(tree, this.blobs, commit);
  }

  async workingTree(): Promise<Snapshot> {
    return new Snapshot(await readWorkingTree(this.root, this.blobs), this.blobs, null);
  }

  /** A snapshot as it would be with these files written. */
  withFiles(snapshot: Snapshot, files: readonly { path: string; text: string }[]): Snapshot {
    const entries = new Map<string, Entry>();
    for (const { path, text } of files) {
      const content = Buffer.from(text);
      entries.set(path, { kind: 'file', oid: blobOid(content) });
      this.blobs.put(blobOid(content), () => content);
    }
    return new Snapshot(snapshot.tree.patched(entries), this.blobs, null);
  }

  private async listEntries(commit: string): Promise<Map<string, Entry>> {
    const entries = new Map<string, Entry>();
    for (const item of await gitItems(this.root, 'ls-tree', '-r', '-z', '--full-tree', commit)) {
      const tab = item.indexOf('\t');
      const oid = item.slice(item.indexOf(' ', 7) + 1, tab);
      entries.set(item.slice(tab + 1), { kind: kindOfMode(item.slice(0, 6)), oid });
    }
    return entries;
  }

  private async difference(from: string, to: string): Promise<Map<string, Entry | undefined>> {
    const items = await gitItems(
      this.root,
      'diff-tree',
      '-r',
      '-z',
      '--no-renames',
      '--ignore-submodules=none',
      from,
      to,
    );
    const entries = new Map<string, Entry | undefined>();
    for (const [change = '', path = ''] of chunks(items, 2)) {
      const [, mode = '', , oid = '', status] = change.split(' ');
      entries.set(path, status === 'D' ? undefined : { kind: kindOfMode(mode), oid });
    }
    return entries;
  }
}

async function locate(folder: string): Promise<{ root: string; isBare: boolean }> {
  try {
    const [inWorkTree, up] = (await gitText(folder, 'rev-parse', '--is-inside-work-tree', '--show-cdup')).split('\n');
    return inWorkTree === 'true'
      ? { root: up ? `${folder}/${up}` : folder, isBare: false }
      : { root: folder, isBare: true };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const cause = /not a git repository|cannot change to/.test(error.message)
      ? 'is not a git repository'
      : `cannot be read by git (${messageOf(error)})`;
    throw new InputError(`${code(folder)} ${cause}. Run this inside one, or name one with --repo.`);
  }
}

export function dayOf(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 10);
}
