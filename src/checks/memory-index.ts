import { verbatim } from '../agents/sent-text.js';
import { count, number } from '../text/phrases.js';
import type { Check } from './types.js';

const LOADED = { lines: 200, characters: 25_000 };

export const memoryIndex: Check = {
  id: 'memory-index',
  item: 'budget',
  severity: 'warning',
  summary: 'A committed MEMORY.md longer than what loads',
  inspect: ({ memoryIndexes }) =>
    memoryIndexes.flatMap(({ path, document }) => {
      const text = verbatim(document);
      const lost = [text.lines[LOADED.lines], text.linesAfter(LOADED.characters)[0]].flatMap(
        (line) => line?.number ?? [],
      );
      if (lost.length === 0) return [];
      return {
        kind: 'over',
        path,
        line: Math.min(...lost),
        measure: text.characters,
        message: `This memory index has ${count(text.lines.length, 'line')} and ${count(text.characters, 'character')}. Claude Code loads only the first ${LOADED.lines} lines or ${number(LOADED.characters)} characters of one, so it ends here.`,
        fix: 'Keep one line for each topic, and move the detail to topic files.',
      };
    }),
};
