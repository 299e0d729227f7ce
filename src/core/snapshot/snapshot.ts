import { flatMapAsync } from '../collections.js';
import { LIMITS } from '../limits.js';
import { getOrSet, memo } from '../memo.js';
import { childOf, folderOf, nameOf } from '../paths.js';
import { Document, type TextFile } from '../text/document.js';
import { Allowance } from './allowance.js';
import type { Blob, BlobStore, ContentSupplier } from './blobs.js';
import { blobOid } from './oid.js';
import { isPlainFile, type Tree, type TreeEntry, type TreePatch } from './tree.js';

/** Where a path leads once links are followed. `outside` means beyond the repository's root, or in a submodule. */
export type Resolution = { path: string } | { problem: 'missing' | 'outside' };

export interface OpenFile extends TextFile {
  /** The path that was asked for. It differs from `path`, the real one, if a symbolic link was followed. */
  requestedPath: string;
}

const documentOf = memo((blob: Blob) => new Document(blob.content));

/** The files of one commit, or of the working tree. It follows symbolic links, but never out of the repository. */
export class Snapshot {
  private readonly opened = new Map<string, Promise<OpenFile | undefined>>();
  private readonly largeFiles = new Allowance(LIMITS.largeFilesTogether);
  private readonly addedFiles = new Allowance(LIMITS.addedBytes);
  private readonly otherFiles = new Allowance(LIMITS.commitBytes);
  private addedPaths: ReadonlySet<string> = new Set();
  private readonly walked = new Map<string, Promise<string[]>>();

  constructor(
    readonly tree: Tree,
    private readonly blobs: BlobStore,
    /** Null for files that are in no commit, such as the working tree. */
    readonly commit: string | null,
  ) {}

  async resolve(path: string): Promise<Resolution> {
    // No folder above a listed file or folder can be a link.
    const listed = this.tree.entry(path);
    if (listed ? isPlainFile(listed) : this.tree.isFolder(path)) return { path };
    const pending = path.split('/').reverse();
    let current = '.';
    let hops = 0;
    for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
      if (name === '' || name === '.') continue;
      if (name === '..') {
        if (current === '.') return { problem: 'outside' };
        current = folderOf(current);
        continue;
      }
      const next = childOf(current, name);
      const entry = this.tree.entry(next);
      if (entry?.kind === 'submodule') return { problem: 'outside' };
      if (entry?.kind === 'link') {
        const target = await this.linkTarget(next);
        if (target.startsWith('/')) return { problem: 'outside' };
        if ((hops += 1) > LIMITS.linkHops) return { problem: 'missing' };
        for (const part of target.split('/').reverse()) pending.push(part);
      } else if (this.tree.has(next)) current = next;
      else return { problem: 'missing' };
    }
    return { path: current };
  }

  async linkTarget(path: string): Promise<string> {
    const entry = this.tree.entry(path);
    return entry ? (await this.documentAt(entry)).bytes.toString('utf8') : '';
  }

  /** Undefined unless the path leads to a file. */
  open(requestedPath: string): Promise<OpenFile | undefined> {
    return getOrSet(this.opened, requestedPath, async () => {
      const resolution = await this.resolve(requestedPath);
      if ('problem' in resolution) return undefined;
      const entry = this.tree.entry(resolution.path);
      return entry && { requestedPath, path: resolution.path, document: await this.documentAt(entry) };
    });
  }

  /** The entry's own content. For a link, that is its target. */
  async documentAt(entry: TreeEntry): Promise<Document> {
    const document = documentOf(await this.blobs.get(entry.oid));
    if (document.problem === 'too-large') return document;
    const shared = this.addedPaths.has(entry.path) ? this.addedFiles : this.otherFiles;
    const fits =
      (document.size <= LIMITS.largeFileBytes || this.largeFiles.takes(document)) &&
      (!isPlainFile(entry) || shared.takes(document));
    return fits ? document : new Document(document.size);
  }

  /** While `read` runs, only so much is read of the files that a pull request `added`. The rest open as too large. */
  async limitingAdded<Result>(added: readonly string[], read: () => Promise<Result>): Promise<Result> {
    this.addedPaths = new Set(added);
    return read().finally(() => (this.addedPaths = new Set()));
  }

  /** Fetches these files' content, so that opening them later takes no request. It counts against no allowance. */
  async preload(paths: readonly string[]): Promise<void> {
    await Promise.all(
      paths
        .flatMap((path) => this.tree.entry(path) ?? [])
        .filter(isPlainFile)
        .map(({ oid }) => this.blobs.get(oid)),
    );
  }

  async read(path: string): Promise<Document | undefined> {
    return (await this.open(path))?.document;
  }

  async openAll(paths: readonly string[]): Promise<OpenFile[]> {
    return (await Promise.all(paths.map((path) => this.open(path)))).filter((file) => file !== undefined);
  }

  /** The files and folders directly in `folder`. Their paths start with `folder`, even if that is a link. */
  async list(folder: string): Promise<string[]> {
    const resolution = await this.resolve(folder);
    if ('problem' in resolution) return [];
    return this.tree.children(resolution.path).map((path) => childOf(folder, nameOf(path)));
  }

  /** This snapshot as it would be with these files written. */
  withFiles(files: readonly { path: string; after: string }[]): Snapshot {
    const patch = new Map<string, TreeEntry>();
    const supplied = new Map<string, ContentSupplier>();
    for (const { path, after } of files) {
      const content = Buffer.from(after);
      const oid = blobOid(content);
      patch.set(path, { path, kind: 'file', oid });
      supplied.set(oid, () => content);
    }
    return this.patched(patch, supplied);
  }

  /** This snapshot with other entries. `supplied` has the content that the repository lacks, by object id. */
  patched(patch: TreePatch, supplied: ReadonlyMap<string, ContentSupplier>): Snapshot {
    for (const [oid, content] of supplied) this.blobs.put(oid, content);
    return new Snapshot(this.tree.patched(patch), this.blobs, null);
  }

  /** Every file and broken link below a folder. A linked folder is entered only once, since links can form a loop. */
  walk(root: string): Promise<string[]> {
    const visited = new Set<string>();
    const visit = async (path: string): Promise<string[]> => {
      const resolution = await this.resolve(path);
      if ('problem' in resolution || !this.tree.isFolder(resolution.path)) return path === root ? [] : [path];
      if (visited.has(resolution.path)) return [];
      visited.add(resolution.path);
      return flatMapAsync(await this.list(path), visit);
    };
    return getOrSet(this.walked, root, () => visit(root));
  }
}
