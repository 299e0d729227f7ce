import { recordsIn } from '../records/catalogue.js';
import { isUnfilled } from '../records/template-text.js';
import { pathTest } from '../text/globs.js';
import { codeList } from '../text/phrases.js';
import type { Check } from './types.js';

export const recordRequired: Check = {
  id: 'record-required',
  item: 'decisions',
  severity: 'error',
  summary: 'A change that needs a record and has none',
  review({ config, changes, head, locator }) {
    const governed = [...changes.paths].filter(pathTest(config.decisions['require-for']));
    const isAmended = locator.sources.some(({ path, added }) => {
      const file = added.size > 0 ? head.records.byPath().get(path) : undefined;
      return (
        file &&
        recordsIn(file).some(
          (record) => !isUnfilled(record) && [...added].some((line) => line >= record.line && line <= record.endLine),
        )
      );
    });
    if (governed.length === 0 || isAmended) return [];
    return [
      {
        kind: 'none',
        path: null,
        line: null,
        message: `A change to ${codeList(governed)} needs a decision record (\`decisions.require-for\`), and none is added or amended.`,
        fix: 'Add a record, or amend the one that covers this change. `cold-start record "…"` writes one.',
      },
    ];
  },
};
