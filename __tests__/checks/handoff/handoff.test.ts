import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { PLAIN_BODY } from '../../helpers/samples.js';

const draft = (body: string) => ({ body, args: ['--draft'] });

fires('handoff', {
  'a bare draft': { ...draft('wip'), finds: { severity: 'notice', paste: { text: saying('src/note.js') } } },
  'a draft with nothing on what remains': { ...draft(PLAIN_BODY), finds: { message: saying('what remains') } },
  'a draft with empty headings': draft('## Goal\n\n## Next\n'),
  'a thin handoff file': {
    head: { 'HANDOFF.md': '## Goal\n\nSort by departure.\n' },
    finds: { message: saying('the failing tests') },
  },
});
staysQuiet('handoff', {
  'a draft in plain words': draft(`${PLAIN_BODY}\n\nStill need to handle midnight.`),
  'a draft with a task list': draft(`${PLAIN_BODY}\n\n- [x] sort\n- [ ] midnight`),
  'a pull request that is ready': { body: 'wip' },
  'a handoff file in plain words': {
    head: {
      'HANDOFF.md':
        'I am trying to sort by departure. So far I edited src/note.js. We agreed on local time.\nThe midnight spec is red. Pick up with the date parser.\n',
    },
  },
});
