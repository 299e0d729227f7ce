import { unrecorded } from './shared/unrecorded.js';
import type { Check } from './types.js';

export const unrecordedDecision: Check = {
  id: 'unrecorded-decision',
  item: 'decisions',
  severity: 'error',
  summary: 'A marked decision with no home',
  review: ({ decisions }) =>
    decisions
      .filter(({ source, status }) => source === 'marked' && status !== 'recorded')
      .map((decision) => {
        const observation = unrecorded(decision, 'This decision');
        if (decision.status === 'elsewhere') return { ...observation, severity: 'warning' };
        return {
          ...observation,
          fix: `${observation.fix} Or, if it is recorded in other words, name the file in a \`Recorded-in:\` line.`,
        };
      }),
};
