import { editsFor } from '../../decisions/drafting/decision.js';
import type { Check } from '../common/check.js';
import { aboutUnrecorded, howToRecord, whereItIs } from './unrecorded.js';

export const unrecordedDecision: Check = {
  id: 'unrecorded-decision',
  severity: 'error',
  summary: 'A marked decision that is in no instruction file or record',
  checkChange: ({ decisions }) =>
    decisions
      .filter(({ source, status }) => source === 'marked' && status !== 'recorded')
      .map((decision) => {
        const observation = {
          ...aboutUnrecorded(decision),
          edits: editsFor(decision),
          problem: `This decision is ${whereItIs(decision)}.`,
        };
        const fix = `To record it, ${howToRecord(decision)}.`;
        const isCertain = !decision.isDoubtful || decision.recordedIn !== undefined;
        if (decision.status === 'elsewhere') return { ...observation, fix, isCertain, severity: 'warning' };
        if (!isCertain) {
          const cause = 'It may be only a note on this pull request, so it does not block.';
          return {
            ...observation,
            cause,
            fix: `If it is meant to last: ${howToRecord(decision)}.`,
            severity: 'warning',
          };
        }
        const otherWay = 'Or, if it is recorded in other words, name the file in a `Recorded-in:` line.';
        const severity = decision.isUnsure ? 'warning' : undefined;
        return { ...observation, fix: `${fix} ${otherWay}`, isCertain: !decision.isUnsure, severity };
      }),
};
