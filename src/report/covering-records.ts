import type { Change } from '../change/change.js';
import { memo } from '../core/memo.js';
import { foldersDownTo } from '../core/paths.js';
import type { Document } from '../core/text/document.js';
import { plainText } from '../core/text/markdown.js';
import { recordsIn } from '../decisions/records/record-set.js';

/** A record in force that names a path which the pull request changes. */
export interface CoveringRecord {
  path: string;
  line: number;
  title: string;
  names: string;
}

/** A top-level name such as `src` or `package.json` is in too many records to say anything. */
const pathsNamedIn = memo(
  (document: Document) =>
    new Set(
      (document.text().match(/(?<![\w./-])[\w.-]+\/[\w./-]*\w/g) ?? []).map((path) => path.replace(/^(\.\.?\/)+/, '')),
    ),
);

export function coveringRecords({ head: { records }, diff }: Change): CoveringRecord[] {
  const touched = new Set(
    [...diff.paths]
      .filter((path) => !records.byPath().has(path))
      .flatMap((path) => foldersDownTo(path).slice(2).slice(-3)),
  );
  return records.files
    .flatMap((file) => {
      if (diff.paths.has(file.path) && file.format === 'single') return [];
      const named = [...pathsNamedIn(file.document)]
        .filter((path) => touched.has(path))
        .sort((a, b) => b.length - a.length);
      if (named.length === 0) return [];
      return recordsIn(file).flatMap((record) => {
        const text = file.document
          .lines()
          .slice(record.line - 1, record.endLine)
          .join('\n');
        const names = named.find((path) => text.includes(path));
        return names !== undefined && records.isInForce(record)
          ? { path: record.path, line: record.line, title: plainText(record.title), names }
          : [];
      });
    })
    .sort((a, b) => b.names.split('/').length - a.names.split('/').length);
}
