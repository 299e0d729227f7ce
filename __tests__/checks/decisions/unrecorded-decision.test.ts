import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { BOOKINGS, BOOKINGS_TEXT, config, FARES, guide, MARKED } from '../../helpers/samples.js';

const marked = (head = {}, base = {}) => ({ body: MARKED, head, base });

fires('unrecorded-decision', {
  'a decision that is written nowhere': {
    ...marked(),
    finds: {
      id: 'unrecorded-decision-9c3b',
      severity: 'error',
      quote: saying('keep bookings'),
      message: 'This decision is only in the description. The next session will not load it.',
      fix: 'To record it, create `docs/decisions/2026-05-04-keep-bookings-in-sqlite.md`, and add the line `` - Before you change a design, read the decisions on it in `docs/decisions/`. `` to `CLAUDE.md`. Or, if it is recorded in other words, name the file in a `Recorded-in:` line.',
      details: [],
    },
  },
  'an unrelated record': {
    ...marked({ 'docs/adr/0001-fares.md': FARES }),
    finds: { fix: saying('To record it, create `docs/adr/0002-') },
  },
  'the opposite choice': {
    ...marked({}, guide('- Keep bookings in Firestore rather than SQLite.')),
    also: ['conflicting-decision'],
  },
  'the README': {
    ...marked({ 'README.md': BOOKINGS_TEXT }),
    finds: {
      severity: 'warning',
      message: saying('only in `README.md:1`'),
      fix: 'To record it, state the choice in `CLAUDE.md`, and point there for the detail.',
      paste: { path: 'CLAUDE.md', text: saying('`README.md`') },
    },
  },
  'a decision that is only in an issue': {
    body: `${MARKED}\nRecorded-in: #41`,
    finds: { severity: 'warning', message: saying('only outside the repository') },
  },
  'a named file that does not exist': {
    body: `${MARKED}\nRecorded-in: docs/none.md`,
    finds: { severity: 'error', details: [saying('docs/none.md')] },
  },
  'a dependency update': { body: MARKED, author: 'dependabot[bot]' },
  'a repository with a decision log': {
    ...marked({}, { 'DECISIONS.md': '- 2026-01-02: Fares in cents, because floats drift.\n' }),
    finds: { fix: saying('To record it, add it to `DECISIONS.md`.') },
  },
});
staysQuiet('unrecorded-decision', {
  'a new record': marked({ 'docs/adr/0002-bookings.md': BOOKINGS }),
  'an older record': marked({}, { 'docs/adr/0002-bookings.md': BOOKINGS }),
  'a line in other words': marked(guide('- Bookings live in SQLite, never Firestore: the kiosk is often offline.')),
  'a named file that gains text': {
    body: `${MARKED}\nRecorded-in: [the guide](CLAUDE.md#storage)`,
    head: guide('- Reservations stay on the device.'),
  },
  'a named link to such a file': {
    body: `${MARKED}\nRecorded-in: \`AGENTS.md\``,
    base: { 'AGENTS.md': { link: 'CLAUDE.md' } },
    head: guide('- Reservations stay on the device.'),
  },
  'a file that also counts': marked(
    { 'handbook/data.md': BOOKINGS_TEXT },
    config('decisions: { also-count: ["handbook/**"] }'),
  ),
  'no description': { body: null },
});

const deciding = (text: string, severity: string) => ({
  body: `Moves a ramp.\n\nDecision: ${text}`,
  finds: { severity },
});

fires('unrecorded-decision', {
  'the number of an item in a review, with a warning': deciding('D7, harbour review of 2026-02-03', 'warning'),
  'two such numbers, with a warning': deciding('Q-2 + Q-5, planning call', 'warning'),
  'a product whose name has a digit': deciding('S3, not local disks', 'error'),
  'such a product and a reason': deciding('S3, because disks fill up', 'error'),
  'a number before the choice itself': deciding('D7, tickets expire at midnight on the day of their sailing', 'error'),
});
