import { spawn } from 'node:child_process';
import { LIMITS } from '../../core/limits.js';
import { GitError } from './run.js';

interface GitObject {
  oid: string;
  /** Its bytes, or only its size if it is too large to read. */
  content: Buffer | number;
}

/**
 * Reads objects through one `git cat-file` process, since starting one for each question costs more than the reading.
 */
export class ObjectReader {
  private readonly git;
  private readonly output: AsyncIterator<Buffer, undefined>;
  private unread: Buffer = Buffer.alloc(0);
  private previous: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    this.git = spawn('git', ['-C', folder, 'cat-file', '--batch'], { stdio: ['pipe', 'pipe', 'ignore'] });
    // If the process fails, its output ends, and `nextPiece` reports that.
    this.git.on('error', () => undefined);
    this.git.stdin.on('error', () => undefined);
    this.output = this.git.stdout[Symbol.asyncIterator]();
  }

  async readBlobs(oids: string[]): Promise<Map<string, Buffer | number>> {
    return new Map((await this.read(oids)).map(({ oid, content }) => [oid, content]));
  }

  async readCommit(revision: string): Promise<{ oid: string; parents: string[]; seconds: number } | undefined> {
    if (/[\r\n\0]/.test(revision)) return undefined;
    // Some invalid names make git exit, such as `@{upstream}` on a branch that has no upstream.
    const [commit] = await this.read([`${revision}^{commit}`]).catch(() => []);
    const [header = ''] = commit?.content.toString().split('\n\n') ?? [];
    const parents = header.match(/(?<=^parent )\w+/gm) ?? [];
    return commit && { oid: commit.oid, parents, seconds: Number(/^committer .*> (\d+) /m.exec(header)?.[1] ?? 0) };
  }

  close(): void {
    this.git.kill();
  }

  /** Leaves out the names that git does not know. Each call waits for the one before, since they share one pipe. */
  private read(names: string[]): Promise<GitObject[]> {
    const objects = this.previous.then(async () => {
      this.git.stdin.write(`${names.join('\n')}\n`);
      const found: GitObject[] = [];
      for (let left = names.length; left > 0; left -= 1) {
        const [, oid, size] = /^([\da-f]+) [a-z]+ (\d+)$/.exec(await this.takeLine()) ?? [];
        if (oid !== undefined) found.push({ oid, content: await this.takeContent(Number(size)) });
      }
      return found;
    });
    this.previous = objects;
    return objects;
  }

  private async takeLine(): Promise<string> {
    while (!this.unread.includes('\n')) this.unread = Buffer.concat([this.unread, await this.nextPiece()]);
    const end = this.unread.indexOf('\n');
    const line = this.unread.toString('utf8', 0, end);
    this.unread = this.unread.subarray(end + 1);
    return line;
  }

  private async takeContent(size: number): Promise<Buffer | number> {
    const content = size <= LIMITS.fileBytes ? Buffer.allocUnsafe(size) : undefined;
    for (let taken = 0; taken < size;) {
      if (this.unread.length === 0) this.unread = await this.nextPiece();
      const piece = this.unread.subarray(0, size - taken);
      content?.set(piece, taken);
      taken += piece.length;
      this.unread = this.unread.subarray(piece.length);
    }
    await this.takeLine();
    return content ?? size;
  }

  private async nextPiece(): Promise<Buffer> {
    const { value } = await this.output.next();
    if (!value) throw new GitError('git cat-file stopped early');
    return value;
  }
}
