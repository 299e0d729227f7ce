import { editsFor } from '../../decisions/drafting/decision.js';
import type { Check } from '../common/check.js';
import { aboutUnrecorded, howToRecord, whereItIs } from './unrecorded.js';

export const possibleDecision: Check = {
  id: 'possible-decision',
  severity: 'warning',
  summary: 'A decision in plain prose that is in no instruction file or record',
  checkChange: ({ decisions }) =>
    decisions
      .filter(({ source, status }) => source !== 'marked' && status !== 'recorded')
      .map((decision) => ({
        ...aboutUnrecorded(decision),
        edits: editsFor(decision),
        problem: `This reads like a decision, and is ${whereItIs(decision)}.`,
        fix: `If it is meant to last: ${howToRecord(decision)}.`,
      })),
};
