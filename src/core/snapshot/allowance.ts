import type { Document } from '../text/document.js';

/** A number of bytes that documents share, first come, first served. The first always fits. */
export class Allowance {
  private readonly taken = new Set<Document>();

  constructor(private bytesLeft: number) {}

  takes(document: Document): boolean {
    if (this.taken.has(document)) return true;
    if (this.taken.size > 0 && document.size > this.bytesLeft) return false;
    this.bytesLeft -= document.size;
    this.taken.add(document);
    return true;
  }
}
