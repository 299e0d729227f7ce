import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { guide, PLAIN_BODY } from '../../helpers/samples.js';

const body = (text: string) => ({ body: `${PLAIN_BODY}\n\n${text}` });
const PROMISE = 'Night sailings will be handled in a follow-up.';

fires('untracked-follow-up', {
  'a promise': {
    ...body(PROMISE),
    finds: {
      id: 'untracked-follow-up-0a28',
      severity: 'notice',
      message: 'This follow-up has no issue. Once the pull request is merged, nothing brings it up again.',
      quote: PROMISE,
    },
  },
  'a blocker': body('Blocked on the printer driver.'),
  'a list': {
    ...body('## Follow-ups\n\n- Fix the night fares\n- Holidays\n- Remove the old gate'),
    finds: { message: saying('This and 1 other follow-up have no issue.') },
  },
  ...Object.fromEntries(
    [
      'The rounding bug is left for later.',
      'A separate PR will remove the old fares.',
      'Tests will be added in a follow-up.',
      'The rounding will be addressed in a follow-up.',
      '**TODO**: holidays.',
      'We still need to add holidays.',
      'Follow-up: remove the old fares.',
      'Blocker: the kiosk needs a new printer driver.',
      'The same bug is in the kiosk, and should be fixed in a separate PR.',
    ].map((text) => [text, body(text)]),
  ),
  'a list with a lead-in': {
    ...body('Follow-ups:\n\n- Test holidays. They vary.'),
    finds: { quote: 'Test holidays.', message: saying('This follow-up has') },
  },
  'two promises in one paragraph, as one': {
    ...body(`${PROMISE} Tests are left for later.`),
    finds: { message: saying('This follow-up has') },
  },
  'a promise that leans on the sentence before it': {
    ...body('Holidays are still wrong. Left for a follow-up.'),
    finds: { quote: 'Holidays are still wrong. Left for a follow-up.' },
  },
  'an issue in another paragraph': body(`${PROMISE}\n\nCloses #88.`),
});
staysQuiet('untracked-follow-up', {
  'an issue': body('Night sailings will be handled in a follow-up (#88).'),
  'the next of a stack': body('Stack: the base of `night-fares`, which will add holidays in a follow-up PR.'),
  'a part of a larger issue': body(`${PROMISE}\n\nPart of #88.`),
  'a step on merging': body('## Follow-up\n\nAfter this merges, publish the timetable again.'),
  'a ticket': body('TODO: night sailings, FERRY-88.'),
  'this being the follow-up': body('A follow-up to the kiosk change.'),
  none: body('## Follow-ups\n\nNone.'),
  'an issue in the lead-in': body('These are in #88:\n\n- TODO: holidays'),
  'work that may not be needed': body('Holidays will come in a follow-up if needed.'),
  'a promise inside code': body('Removes the `we still need to sort` comment.'),
  'a question': body('Should the old fares go in a follow-up?'),
  'an idea': body('## Follow-ups\n\n- Consider night sailings.'),
  'thoughts on the future': body('## Future work\n\nOther ports also have night sailings.'),
  'a reminder to write the description': body('TODO: write a description'),
  ...Object.fromEntries(
    Object.entries({
      'a blocker that a review found': 'Blocker: the gate never read the ticket, so anyone could board.',
      'a label on what was done': 'Follow-up: fixed the rounding of child fares.',
      'the use that the change is for': 'The new table will be used by the kiosk in a later PR.',
      'the next piece of a feature': 'A separate PR will add holidays.',
      'what the author is about to do': "I'll fix the label in a separate PR.",
      'a need that this change meets': 'The gate gets a clock, since we will need to know the time.',
      'a feature that is put off': 'Holidays are deferred to a follow-up.',
      'a list of wishes': '## Follow-ups\n\n- Night sailings\n- Holidays',
      'a hope': 'This should probably be fixed in a follow-up.',
      'a chore': '## Follow-ups\n\n- Run the linter\n- Backport to the winter branch',
      'a series of pull requests': 'The other piers will be added in follow-up PRs.',
      'one step of several': `This is part 1 of the new timetable.\n\n${PROMISE}`,
      'work that was not put off': 'Holidays are fixed here rather than left to a follow-up.',
      'a quotation': 'The plan said "deferred to a follow-up", and holidays now work.',
      'another project': 'Freight is left for a separate project.',
      'a stub': 'The refund route is a stub, and its logic will come in a follow-up.',
      'work that waits for something else': 'Holidays will come in a follow-up once the port sets its dates.',
      'a release': '## Follow-ups\n\n- Publish the timetable package.',
      'a condition for merging': 'We still need to ask the harbour master before we can go ahead.',
      'a remark on scope': 'Freight is out of scope, and left for a separate PR.',
      'the follow-up itself': 'The last change left holidays as a follow-up, and this is that follow-up.',
      'a paragraph below the list': '## Follow-ups\n\n- See #88.\n\nAll tests pass.',
    }).map(([name, text]) => [name, body(text)]),
  ),
  'a number in a series': { ...body(PROMISE), title: 'Timetable 1/N: day sailings' },
  'a ticket in the title': { ...body(PROMISE), title: '[FERRY-88] Add day sailings' },
  'a draft': { ...body(`${PROMISE} Midnight is next.`), draft: true },
  'a dependency update': { ...body(PROMISE), author: 'dependabot[bot]' },
  'an edit to TODO.md': { ...body(PROMISE), head: { 'TODO.md': '- Night sailings\n' } },
  'an edit to ROADMAP.md': { ...body(PROMISE), head: { 'ROADMAP.md': '- Night sailings\n' } },
  'an edit to a state file': {
    ...body(PROMISE),
    head: { ...guide('Read STATE.md.'), 'STATE.md': '- Night sailings\n' },
  },
});
