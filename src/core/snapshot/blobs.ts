import { InputError, MissingObjectError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { getOrSet } from '../memo.js';

/** A file's content, in git's word for it. Files with the same content share one blob, and so are parsed once. */
export interface Blob {
  /** Its bytes, or only its size if it is too large to read. */
  content: Buffer | number;
}

export type BlobReader = (oids: string[]) => Promise<Map<string, Blob['content']>>;
export type ContentSupplier = () => Blob['content'] | Promise<Blob['content']>;

/** Reads each blob once. Those asked for in one turn of the event loop are read together, in one request. */
export class BlobStore {
  private readonly blobs = new Map<string, Promise<Blob>>();
  private readonly supplied = new Map<string, ContentSupplier>();
  private batch: { oids: string[]; contents: ReturnType<BlobReader> } | undefined;
  private bytesRead = 0;

  constructor(private readonly read: BlobReader) {}

  get(oid: string): Promise<Blob> {
    return getOrSet(this.blobs, oid, async () => {
      const content = (await this.enqueue(oid)).get(oid);
      if (content === undefined)
        throw new MissingObjectError(`The repository lacks the object ${oid}. Fetch it again.`);
      this.bytesRead += typeof content === 'number' ? 0 : content.length;
      if (this.bytesRead > LIMITS.bytesRead) throw tooMuch(`${LIMITS.bytesRead / 2 ** 20} MiB`);
      return { content };
    });
  }

  /** Supplies content that the reader does not have, such as a file edited in the working tree. */
  put(oid: string, content: ContentSupplier): void {
    this.supplied.set(oid, content);
  }

  private async enqueue(oid: string): ReturnType<BlobReader> {
    const supplied = this.supplied.get(oid);
    if (supplied) return new Map([[oid, await supplied()]]);
    if (!this.batch) {
      const oids: string[] = [];
      const contents = new Promise(setImmediate).then(() => {
        this.batch = undefined;
        if (this.blobs.size > LIMITS.filesRead) throw tooMuch(`${LIMITS.filesRead} files`);
        return this.read(oids);
      });
      this.batch = { oids, contents };
    }
    this.batch.oids.push(oid);
    return this.batch.contents;
  }
}

function tooMuch(limit: string): InputError {
  return new InputError(
    `There are more than ${limit} of instructions and records to read. List generated folders under \`exclude\`.`,
  );
}
