import { createHash } from 'node:crypto';

/** The id that git gives a blob with this content. */
export function blobOid(content: Buffer): string {
  return createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');
}
