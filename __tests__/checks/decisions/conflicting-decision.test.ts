import { describe } from 'vitest';
import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { loadEncoder } from '../../helpers/encoder.js';
import { guide, MARKED, record } from '../../helpers/samples.js';

const OLD = 'docs/adr/0001-bookings.md';
const NEW = 'docs/adr/0002-bookings.md';
const POINTER = guide('Read `docs/adr/` first.');
const firestore = (status?: string) =>
  record('1. Bookings in Firestore', 'We keep bookings in Firestore, because it needs no server.', status);
const SQLITE_TEXT = MARKED.replace('Decision: keep', 'We keep');
const SQLITE = record('2. Bookings in SQLite', SQLITE_TEXT);
const base = { ...POINTER, [OLD]: firestore() };
const also = ['unrecorded-decision'];

/** A marked decision that is recorded nowhere, against one older record. */
const against = (older: string, decision: string, title = '1. The kiosk') => ({
  base: { ...POINTER, [OLD]: record(title, older) },
  body: `Decision: ${decision}`,
  also,
});
const adding = (text: string, status?: string) => ({ base, head: { [NEW]: record('2. Bookings', text, status) } });
const rewriting = (before: string, after: string, status?: string) => ({
  base: { ...POINTER, [OLD]: record('1. Tickets', before, status) },
  head: { [OLD]: record('1. Tickets', after, status) },
});
const WEIGHED =
  'Tickets are printed on paper, because phones run flat.\n\n## Alternatives considered\n\n- Plastic cards';
const LOG =
  '# Decisions\n\n## 2026-01-12 Gates\n\n**Context:** Timers were tried.\n\n**Decision:** Gates open by radar.\n';

const REVERSALS = {
  'a decision that rejects what a record chose': {
    base,
    body: MARKED,
    finds: { path: null, message: saying('We keep bookings in Firestore'), quote: saying('SQLite') },
    also,
  },
  'one that does what a record forbids': against(
    'The kiosk never stores card numbers, because it can be stolen.',
    'the kiosk stores card numbers for refunds',
  ),
  'one that does what a list forbids': against(
    'At the kiosk, do not:\n\n- accept cheques for tickets',
    'accept cheques for tickets at the kiosk',
  ),
  'one that picks a discarded option': against(WEIGHED, 'tickets are issued as plastic cards', '1. Paper tickets'),
  'one that does what a record bans outright': against(
    'Kiosks are plain. They are grey. They hum. Never use neon signs.',
    'the pier gets neon signs',
  ),
  'one that does the last of several banned things': against(
    'The kiosk never accepts cheques, coupons or foreign coins.',
    'the kiosk accepts foreign coins',
  ),
  'one that picks what a record decided against': against(
    'We decided for paper tickets and against plastic cards.',
    'issue plastic cards',
  ),
  'another number': against('Gates close 5 minutes before departure.', 'gates close 10 minutes before departure'),
  'another name': against('We use zod for ticket validation.', 'use valibot for ticket validation'),
  'the opposite word': against(
    'Seat reservations on night ferries are mandatory.',
    'night ferries have optional seat reservations',
  ),
  'a reversed entry of a log': {
    base: { ...guide('Read `DECISIONS.md` first.'), 'DECISIONS.md': LOG },
    body: 'Decision: gates open by button instead of radar',
    finds: { message: saying('DECISIONS.md:7') },
    also,
  },
  'a reversed rule': {
    base: guide('- Never print card numbers on receipts.'),
    body: 'Decision: print card numbers on receipts',
    finds: { fix: saying('Rewrite that rule') },
    also,
  },
  'a reversal in prose': { base, body: 'We chose SQLite over Firestore for bookings.', also: ['possible-decision'] },
  'a new record that reverses an old one': { base, head: { [NEW]: SQLITE }, finds: { path: NEW, line: 11 } },
  'a new record with another name for the same job': adding(
    'We keep bookings in SQLite, because the kiosk is offline.',
  ),
  'a decision and its new record, once': { base, head: { [NEW]: SQLITE }, body: MARKED, finds: { path: NEW } },
  'a record with CRLF line ends': {
    base: { ...base, [OLD]: firestore().replaceAll('\n', '\r\n') },
    body: MARKED,
    also,
  },
  'an accepted record that is rewritten': {
    ...rewriting('Tickets are refundable, because plans change.', 'Tickets are not refundable, because of fraud.'),
    finds: { path: OLD, message: saying('It said: `Tickets are refundable') },
  },
  'an accepted record that gets another name': rewriting('We keep tickets in Firestore.', 'We keep tickets in SQLite.'),
  'a rewrite with a date, but no word of the change': rewriting(
    'Tickets are refundable, because plans change.',
    'Tickets are not refundable, because of fraud.\n\nThe audit was on 2026-03-01.',
  ),
  'an accepted record that gets the opposite word': rewriting(
    'Seat reservations on night ferries are mandatory.',
    'Seat reservations on night ferries are optional.',
  ),
};

const OTHERS = {
  'a reversal that retires the old record': {
    base,
    head: { [NEW]: SQLITE, [OLD]: firestore('Superseded by ADR-0002') },
    body: MARKED,
  },
  'a record that was retired before': { base: { ...base, [OLD]: firestore('Deprecated') }, head: { [NEW]: SQLITE } },
  'a reversal that the old record is told of': {
    base,
    head: { [NEW]: SQLITE, [OLD]: `${firestore()}\nKiosks are the exception: see ADR-0002.\n` },
  },
  'a new record that says it amends the old one': adding(`${SQLITE_TEXT}\n\nThis amends ADR-0001.`),
  'a reversal that is itself rejected': adding(SQLITE_TEXT, 'Rejected'),
  'a further decision on the same subject': adding('Firestore is backed up nightly, because a week is long.'),
  'a new record for some cases only': adding(
    'We keep bookings in SQLite rather than Firestore when offline, since it is local.',
  ),
  'the old option, rejected for another job': against(
    'We keep bookings in Firestore, because it needs no server.',
    'write crash logs to a plain file rather than Firestore',
  ),
  'two bans that differ in a number': {
    base: {
      ...POINTER,
      [OLD]: record(
        '1. No `Kiosk` lookup',
        'Do not add `Kiosk.find` for the gates (proposal 3 from the harbour design review).',
      ),
    },
    head: {
      [NEW]: record(
        '2. No tills in `Kiosk`',
        'Do not fold the tills into `Kiosk` (proposal 5 from the harbour design review), because they differ.',
      ),
    },
  },
  'an edit elsewhere in a paragraph of one line': rewriting(
    'Tickets are printed on paper. Season tickets are not printed on paper. The gate is green.',
    'Tickets are printed on paper. Season tickets are not printed on paper. The gate is green and wide.',
  ),
  'a ban that both share': against(
    'The kiosk never stores card numbers, because it can be stolen.',
    'refunds go through the bank, without stored card numbers',
  ),
  'an option that both discard': against(
    WEIGHED,
    'season passes are booklets instead of plastic cards',
    '1. Paper tickets',
  ),
  'a record that names the old option only to explain the same choice': {
    ...against(
      'Bookings are kept in SQLite. Firestore lost bookings offline.',
      'keep bookings in SQLite rather than Firestore',
    ),
    also: [],
  },
  'a word such as "retired" that only describes': against(
    'Repaint retired ferries in grey.',
    'ferries are repainted every spring',
  ),
  'a place that something else is removed from': against(
    'Dogs are noisy. Remove them from the lounge.',
    'the lounge is heated',
  ),
  'an option that is marked as chosen': against(`${WEIGHED}\n- Punched stubs (chosen)`, 'punched stubs are recycled'),
  'an option that a record rejects after a colon': against(
    'Plastic cards: rejected.',
    'sell paper tickets and never issue plastic cards',
  ),
  'a condition that enforces the record': against(
    'Every gate has a radar.',
    'the inspection fails if a gate has no radar',
  ),
  'a tool that rejects something': against('Tickets carry a barcode.', 'the gate rejects tickets with a torn barcode'),
  'a ban under a condition': against(
    'When it storms, ferries dock at the north pier instead of the south pier.',
    'ferries dock at the south pier',
  ),
  'a rule that describes, and forbids nothing': {
    base: guide('- The test kiosk does not print card numbers on receipts.'),
    body: 'Decision: print card numbers on receipts',
    also,
  },
  'a number for something else': against(
    'Gates close 5 minutes before departure.',
    'gates are repainted every 10 years',
  ),
  'what only the context tells of': {
    base: { ...guide('Read `DECISIONS.md` first.'), 'DECISIONS.md': LOG },
    body: 'Decision: ramps at the gates move by hand instead of timers',
    also,
  },
  "another package's rule": {
    base: { 'web/CLAUDE.md': '- Never print card numbers on receipts.\n' },
    body: 'Decision: print card numbers on receipts',
    also,
  },
  'a rule that the pull request rewrites': {
    base: guide('- Never print card numbers on receipts.'),
    head: guide('- Print card numbers on receipts.'),
    body: 'Decision: print card numbers on receipts',
  },
  'a record that is reworded': rewriting(
    'Tickets are refundable, because plans change.',
    'All tickets are refundable, as plans change.',
  ),
  'a figure that is corrected': rewriting(
    'Tickets last 30 days, because of audits.',
    'Tickets last 31 days, because of audits.',
  ),
  'a name that is changed in the lead-in of a list': rewriting(
    'For the Albatross season ticket kinds are defined as:\n\n- singles',
    'For the Cormorant season ticket kinds are defined as:\n\n- singles',
  ),
  'a rewrite with a dated note on it': rewriting(
    'Tickets are refundable, because plans change.',
    'Tickets are not refundable, because of fraud.\n\n> Reversed on 2026-03-01. Until then plans could change.',
  ),
  'a decision that shares a name with a row of a table': {
    base: guide('| Tool | Version |\n| - | - |\n| Harbour Kiosk | >= 2.1 |'),
    body: 'Decision: do Harbour Kiosk before Gate.',
    also,
  },
  'a period that is changed': rewriting(
    'Every week the purser counts the unsold tickets.',
    'Every day the purser counts the unsold tickets.',
  ),
  'a rejection that is reworded': rewriting(
    'We decided for paper tickets and against plastic cards.',
    'We decided for paper tickets, and chose not to issue plastic cards.',
  ),
  'a long sentence that loses its last clause': rewriting(
    'Facing long queues at the harbour kiosk on summer weekends, with crowded ramps, late sailings and angry drivers, we print paper tickets in advance, accepting that tickets are not printed at the kiosk during storms.',
    'Facing long queues at the harbour kiosk on summer weekends, with crowded ramps, late sailings and angry drivers, we print paper tickets in advance, and storms change nothing.',
  ),
  'a long sentence whose ban is reworded': rewriting(
    'Facing long queues at the harbour kiosk on summer weekends, with crowded ramps, late sailings and angry drivers, we sell paper tickets, accepting that the crew takes no cash aboard.',
    'Facing long queues at the harbour kiosk on summer weekends, with crowded ramps, late sailings and angry drivers, we sell paper tickets, accepting that the crew refuses cash aboard.',
  ),
  'what a record checks something against': against(
    'Tickets are checked against the passenger list.',
    'the passenger list is printed at the kiosk',
  ),
  'a proposal that is rewritten': rewriting(
    'Tickets are refundable, because plans change.',
    'Tickets are not refundable, because of fraud.',
    'Proposed',
  ),
};

// The encoder must neither undo firm evidence nor speak up against these.
describe.each([
  ['by words alone', {}],
  ['with the encoder', { loadEncoder }],
])('%s', (_name, options) => {
  const given = (cases: object) =>
    Object.fromEntries(Object.entries(cases).map(([name, one]) => [name, { ...one, options }]));
  fires('conflicting-decision', given(REVERSALS));
  staysQuiet('conflicting-decision', given(OTHERS));
});
