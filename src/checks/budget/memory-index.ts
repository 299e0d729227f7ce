import { sum } from '../../core/collections.js';
import { count, formatNumber } from '../../core/text/format.js';
import { wholeText } from '../../instructions/loading/sent-text.js';
import type { Check } from '../common/check.js';

/** How much of a `MEMORY.md`, the index of an agent's memory files, Claude Code loads. */
const LOADED = { lines: 200, characters: 25_000 };

export const memoryIndex: Check = {
  id: 'memory-index',
  severity: 'warning',
  summary: 'A committed MEMORY.md longer than what loads',
  checkCommit: ({ memoryIndexes }) =>
    memoryIndexes.flatMap(({ path, document }) => {
      const text = wholeText(document);
      const firstPastEachLimit = [text.lines[LOADED.lines], text.linesAfter(LOADED.characters)[0]];
      const lost = firstPastEachLimit.flatMap((line) => line?.number ?? []);
      if (lost.length === 0) return [];
      const line = Math.min(...lost);
      return {
        kind: 'over',
        path,
        line,
        measure: sum(text.lines, (one) => (one.number < line ? 0 : one.text.length + 1)),
        problem: `This memory index has ${count(text.lines.length, 'line')} and ${count(text.characters, 'character')}.`,
        why: `Claude Code loads only the first ${LOADED.lines} lines or ${formatNumber(LOADED.characters)} characters of one, so it ends here.`,
        fix: 'Keep one line for each topic, and move the detail to topic files.',
      };
    }),
};
