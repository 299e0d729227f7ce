import { codeList } from '../../core/text/format.js';
import { configGlobMatcher } from '../../core/text/globs.js';
import { recordsIn } from '../../decisions/records/record-set.js';
import { isUnfilledTemplate } from '../../decisions/records/template-text.js';
import type { Check } from '../common/check.js';

export const recordRequired: Check = {
  id: 'record-required',
  severity: 'error',
  summary: 'A change that needs a record and has none',
  checkChange({ config, diff, head, locator }) {
    const governed = [...diff.paths].filter(configGlobMatcher(config.decisions['require-for']));
    const isAmended = locator.files.some(({ path, addedLines }) => {
      const file = addedLines.size > 0 ? head.records.byPath().get(path) : undefined;
      return (
        file &&
        recordsIn(file).some(
          (record) =>
            !isUnfilledTemplate(record) &&
            [...addedLines].some((line) => line >= record.line && line <= record.endLine),
        )
      );
    });
    if (governed.length === 0 || isAmended) return [];
    return [
      {
        kind: 'none',
        problem: `A change to ${codeList(governed)} needs a decision record (\`decisions.require-for\`), and none is added or amended.`,
        fix: 'Add a record, or amend the one that covers this change. `cold-start record "…"` writes one.',
      },
    ];
  },
};
