import type { Document } from '../../text/document.js';

/** The line with `from` replaced, if it stands there exactly once. Otherwise no fix is certain. */
export function replacedInLine(document: Document, line: number, from: string, to: string): string | undefined {
  const parts = document.lines()[line - 1]?.split(from);
  return parts?.length === 2 ? parts.join(to) : undefined;
}
