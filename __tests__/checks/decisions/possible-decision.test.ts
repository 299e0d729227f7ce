import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { BOOKINGS, BOOKINGS_TEXT, config, MARKED } from '../../helpers/samples.js';

const body = (text: string) => ({ body: `Tidies the kiosk screen.\n\n${text}` });
const DECIDED = 'We decided to keep bookings in SQLite rather than Firestore.';

fires('possible-decision', {
  '"we decided"': {
    ...body(`The list was slow. ${DECIDED} It took a day.`),
    finds: {
      id: 'possible-decision-8202',
      severity: 'warning',
      quote: DECIDED,
      message: 'This reads like a decision, and is only in the description. The next session will not load it.',
      fix: saying('If it is meant to last: create `docs/decisions/2026-05-04-'),
      paste: { path: saying('docs/decisions/'), text: saying('SQLite') },
    },
  },
  '"we chose X over Y"': body('We chose Vite over webpack.'),
  '"going forward"': body('Going forward, every fare is stored in cents.'),
  'a ruled-out option': body('A second database was ruled out: nobody could run it.'),
  'an end of support, in the passive': body('Node 18 support has been removed.'),
  'a rejection': body('We rejected GraphQL, since the kiosk is simple.'),
  'an end of support': body('Python 3.9 is no longer supported.'),
  'a rule under a Decisions heading': body(
    '## Design decisions\n\n- Timetables are always in local time.\n- Added a button.',
  ),
  'a decision stated twice': body(`${DECIDED}\n\n## Decisions\n\n- Keep bookings in SQLite, not Firestore.`),
  'a coding agent': { ...body(DECIDED), author: 'copilot-swe-agent[bot]' },
  'a raised severity': {
    ...body(DECIDED),
    base: config('checks: { possible-decision: error }'),
    finds: { severity: 'error' },
  },
  'a decision that only the README has': {
    ...body(DECIDED),
    head: { 'README.md': BOOKINGS_TEXT },
    finds: { message: saying('is only in `README.md:1`') },
  },
});
staysQuiet('possible-decision', {
  'a fix': body('The screen now shows a dash instead of crashing on an empty list.'),
  motion: body('Moving forward one page no longer resets the filter.'),
  'a question': body('Have we decided to drop the old kiosk?'),
  'an open matter': body('We have not decided on a printer yet.'),
  'a change summary under a Decisions heading': body('## Decisions\n\n- Renamed the button.\n- Added a test.'),
  'a quote, code and a comment': body(`> ${DECIDED}\n\n\`\`\`\n${DECIDED}\n\`\`\`\n\n<!-- ${DECIDED} -->`),
  'a checklist': body(`- [x] ${DECIDED}`),
  'the template': {
    ...body('From now on, all changes need a screenshot.'),
    base: { '.github/PULL_REQUEST_TEMPLATE.md': 'From now on, all changes need a screenshot.\n' },
  },
  "a bot's summary": body(
    `<!-- This is an auto-generated comment: release notes -->\n${DECIDED}\n<!-- end of auto-generated comment -->`,
  ),
  'a dependency update': {
    ...body('This drops support for Node 18.'),
    title: 'Bump left-pad from 1.0.0 to 2.0.0',
  },
  'a release': { ...body('This drops support for Node 18.'), title: 'chore(main): release 2.0.0' },
  'a recorded decision': { ...body(DECIDED), head: { 'docs/adr/0002-bookings.md': BOOKINGS } },
  'the prose twin of a marked one': { ...body(`${DECIDED}\n\n${MARKED}`), also: ['unrecorded-decision'] },
  'no description': { body: null },
});
