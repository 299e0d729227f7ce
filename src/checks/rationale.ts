import { whyMissing } from '../body/rationale.js';
import { isRoutine } from '../model/pull-request.js';
import type { Check } from './types.js';

const PROBLEMS = {
  empty: 'The description is empty, or nearly so',
  template: 'The description is only the template',
  chat: 'The description only points to a chat, which a later session cannot open',
};

export const rationale: Check = {
  id: 'rationale',
  item: 'rationale',
  severity: 'warning',
  summary: 'A substantial change whose description does not say why',
  review({ body, isSubstantial, pullRequest, changes, head }) {
    const kind = body && whyMissing(body);
    const addsRecord = changes.added.some((path) => head.records.byPath().has(path));
    if (!kind || !isSubstantial || addsRecord || isRoutine(pullRequest)) return [];
    const message = `${PROBLEMS[kind]}. The diff shows what changed, and nothing says why.`;
    return [
      {
        kind: 'missing',
        path: null,
        line: null,
        message,
        fix: 'Add a sentence or two on the problem that this solves, or link the issue.',
      },
    ];
  },
};
