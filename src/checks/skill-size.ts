import { withoutFrontMatter } from '../agents/sent-text.js';
import { number, tokenCount } from '../text/phrases.js';
import type { Check } from './types.js';

const KEPT_TOKENS = 5_000;

export const skillSize: Check = {
  id: 'skill-size',
  item: 'budget',
  severity: 'warning',
  summary: 'A skill longer than what is kept after compaction',
  inspect: ({ instructions }) =>
    [...instructions.files.values()].flatMap(({ path, document, loads }) => {
      // No text has more tokens than bytes, so most skills need no estimate.
      if (
        document.size <= KEPT_TOKENS ||
        !loads.some(({ session, file }) => file.role === 'skill' && session.agent.id === 'claude')
      )
        return [];
      const body = withoutFrontMatter(document);
      if (body.tokens() <= KEPT_TOKENS) return [];
      return {
        kind: 'over',
        path,
        line: body.linesAfter((body.characters * KEPT_TOKENS) / body.tokens())[0]?.number ?? null,
        measure: body.characters,
        message: `This skill has ${tokenCount(body.tokens())}. After compaction Claude Code keeps only the first ${number(KEPT_TOKENS)}, to about this line.`,
        fix: 'Put what must hold first, and move reference material to files beside `SKILL.md`.',
      };
    }),
};
