import { spawn } from 'node:child_process';
import { LIMITS } from '../limits.js';
import type { BlobReader } from '../snapshot/blobs.js';
import { GitError } from './run.js';

/** Reads blobs through one `git cat-file` process, since starting one for each batch costs more than the reading. */
export function openBlobReader(folder: string): { read: BlobReader; close: () => void } {
  const git = spawn('git', ['-C', folder, 'cat-file', '--batch'], { stdio: ['pipe', 'pipe', 'ignore'] });
  // A process that fails ends its output, which `more` reports.
  git.on('error', () => undefined);
  git.stdin.on('error', () => undefined);
  const output: AsyncIterator<Buffer, undefined> = git.stdout[Symbol.asyncIterator]();
  let unread: Buffer = Buffer.alloc(0);
  let previous: Promise<unknown> = Promise.resolve();

  async function more(): Promise<Buffer> {
    const { value } = await output.next();
    if (!value) throw new GitError('git cat-file stopped early');
    return value;
  }

  async function takeLine(): Promise<string> {
    while (!unread.includes('\n')) unread = Buffer.concat([unread, await more()]);
    const end = unread.indexOf('\n');
    const line = unread.toString('utf8', 0, end);
    unread = unread.subarray(end + 1);
    return line;
  }

  async function takeContent(size: number): Promise<Buffer | number> {
    const content = size <= LIMITS.fileBytes ? Buffer.allocUnsafe(size) : undefined;
    for (let taken = 0; taken < size;) {
      if (unread.length === 0) unread = await more();
      const piece = unread.subarray(0, size - taken);
      content?.set(piece, taken);
      taken += piece.length;
      unread = unread.subarray(piece.length);
    }
    await takeLine();
    return content ?? size;
  }

  const readBatch: BlobReader = async (oids) => {
    git.stdin.write(`${oids.join('\n')}\n`);
    const contents = new Map<string, Buffer | number>();
    for (const oid of oids) {
      const [, , size] = (await takeLine()).split(' ');
      if (size !== undefined) contents.set(oid, await takeContent(Number(size)));
    }
    return contents;
  };

  return {
    read: (oids) => {
      const contents = previous.then(() => readBatch(oids));
      previous = contents;
      return contents;
    },
    close: () => void git.kill(),
  };
}
