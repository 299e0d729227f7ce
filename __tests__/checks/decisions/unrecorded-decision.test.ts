import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { BOOKINGS, BOOKINGS_TEXT, config, FARES, guide, MARKED } from '../../helpers/samples.js';

const marked = (head = {}, base = {}) => ({ body: MARKED, head, base });

fires('unrecorded-decision', {
  'no home': { ...marked(), finds: { severity: 'error', quote: saying('keep bookings') } },
  'an unrelated record': marked({ 'docs/adr/0001-fares.md': FARES }),
  'the opposite choice': {
    ...marked({}, guide('- Keep bookings in Firestore rather than SQLite.')),
    finds: { details: [saying('CLAUDE.md:5')] },
  },
  'the README': {
    ...marked({ 'README.md': BOOKINGS_TEXT }),
    finds: { severity: 'warning', paste: { path: 'CLAUDE.md', text: saying('`README.md`') } },
  },
  'a home in an issue': { body: `${MARKED}\nRecorded-in: #41`, finds: { severity: 'warning' } },
  'a home that does not exist': {
    body: `${MARKED}\nRecorded-in: docs/none.md`,
    finds: { severity: 'error', details: [saying('docs/none.md')] },
  },
  'a dependency update': { body: MARKED, args: ['--author', 'dependabot[bot]'] },
});
staysQuiet('unrecorded-decision', {
  'a new record': marked({ 'docs/adr/0002-bookings.md': BOOKINGS }),
  'an older record': marked({}, { 'docs/adr/0002-bookings.md': BOOKINGS }),
  'a line in other words': marked(guide('- Bookings live in SQLite, never Firestore: the kiosk is often offline.')),
  'a named home that gains text': {
    body: `${MARKED}\nRecorded-in: [the guide](CLAUDE.md#storage)`,
    head: guide('- Reservations stay on the device.'),
  },
  'a named link to such a home': {
    body: `${MARKED}\nRecorded-in: \`AGENTS.md\``,
    base: { 'AGENTS.md': { link: 'CLAUDE.md' } },
    head: guide('- Reservations stay on the device.'),
  },
  'a file that also counts': marked(
    { 'handbook/data.md': BOOKINGS_TEXT },
    config('decisions: { also-count: ["handbook/**"] }'),
  ),
  'no body': { body: null },
});
