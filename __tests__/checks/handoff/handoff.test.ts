import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { guide, PLAIN_BODY } from '../../helpers/samples.js';

const draft = (body: string) => ({ body, draft: true });
const handoffFile = (text: string) => ({ ...guide('Start with HANDOFF.md.'), 'HANDOFF.md': text });
const SECTIONS = {
  'the objective': '## Objective\n\nSort by departure.\n',
  'the files changed': '## Files changed\n\nThe timetable.\n',
  'the decisions that must hold': '## Decisions that must hold\n\nLocal time.\n',
  'the failing tests': '## Failing tests\n\nMidnight.\n',
  'the next action': '## Next action\n\nParse dates.\n',
};
const without = (...parts: string[]) =>
  handoffFile(
    Object.entries(SECTIONS)
      .flatMap(([part, text]) => (parts.includes(part) ? [] : text))
      .join('\n'),
  );

fires('handoff', {
  'a bare draft': {
    ...draft('wip'),
    finds: {
      id: 'handoff-d366',
      severity: 'notice',
      message: 'This draft does not say what it is for and what remains, so a fresh session could not carry it on.',
      paste: {
        path: '',
        text: '## Objective\n\n## Files changed\n\n- `src/note.js`\n\n## Decisions that must hold\n\n## Failing tests\n\n## Next action\n',
      },
    },
  },
  'a draft with nothing on what remains': { ...draft(PLAIN_BODY), finds: { message: saying('not say what remains,') } },
  'a draft with empty headings': draft('## Goal\n\n## Next\n'),
  'a thin handoff file': {
    head: handoffFile('## Goal\n\nSort by departure.\n'),
    finds: {
      id: 'handoff-1493',
      message: saying('the files changed, the decisions that must hold, the failing tests and the next action'),
    },
  },
  ...Object.fromEntries(
    Object.entries(SECTIONS).map(([part, text]) => [
      `a handoff file without ${part}`,
      {
        head: without(part),
        finds: {
          message: saying(`not give ${part}, so`),
          paste: { path: 'HANDOFF.md', text: saying(text.split('\n')[0]!) },
        },
      },
    ]),
  ),
  'a handoff file that loses another part': {
    base: without('the objective'),
    head: without('the objective', 'the next action'),
  },
  'a draft that says only what remains': {
    ...draft('Still need to handle sailings after midnight.'),
    finds: { message: saying('not say what it is for,') },
  },
  'a draft with an objective of four words': draft('Sorts sailings by departure.\n\n- [ ] midnight'),
  'a draft of many files, listing the first 15': {
    ...draft('wip'),
    head: Object.fromEntries([...'abcdefghijklmnop'].map((name) => [`${name}.js`, ''])),
    finds: { paste: { text: saying('- `o.js`\n\n## Decisions') } },
    also: ['rationale'],
  },
  'a draft that leaves the handoff file as it was': { ...draft('wip'), base: without() },
});
staysQuiet('handoff', {
  'a draft in plain words': draft(`${PLAIN_BODY}\n\nStill need to handle midnight.`),
  'a draft with a task list': draft(`${PLAIN_BODY}\n\n- [x] sort\n- [ ] midnight`),
  'a pull request that is ready': { body: 'wip' },
  'a handoff file in plain words': {
    head: handoffFile(
      'I am trying to sort by departure. So far I edited src/note.js. We agreed on local time.\nThe midnight spec is red. Pick up with the date parser.\n',
    ),
  },
  'a draft with an objective of five words': draft('Sorts all sailings by departure.\n\n- [ ] midnight'),
  'a draft with short sections': draft('## Goal\n\nSorting.\n\n## Next\n\nMidnight.'),
  'a draft that writes a handoff file instead': { ...draft('wip'), head: without() },
  'a draft with no description given': { body: null, draft: true },
  'a state file that is not a handoff': { head: { ...guide('Start with STATE.md.'), 'STATE.md': 'Calm.\n' } },
});
showsOldDebt('handoff', {
  'a handoff file that gains a part': {
    base: without('the objective', 'the next action'),
    head: without('the objective'),
  },
});

const opening = (text: string) => ({ head: handoffFile(`${text}\n${without('the objective')['HANDOFF.md']}`) });

staysQuiet('handoff', {
  'an objective told as what the branch does': opening('This implements sorting by departure.\n'),
});
fires('handoff', { 'an opening that only names the branch': opening('Branch: `sorting`.\n') });
