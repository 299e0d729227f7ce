import { unrecorded } from './shared/unrecorded.js';
import type { Check } from './types.js';

export const possibleDecision: Check = {
  id: 'possible-decision',
  item: 'decisions',
  severity: 'warning',
  summary: 'An inferred decision with no home',
  review: ({ decisions }) =>
    decisions
      .filter(({ source, status }) => source !== 'marked' && status !== 'recorded')
      .map((decision) => {
        const observation = unrecorded(decision, 'This reads like a decision, and');
        return {
          ...observation,
          fix: `If it is meant to last: ${observation.fix.charAt(0).toLowerCase()}${observation.fix.slice(1)}`,
        };
      }),
};
