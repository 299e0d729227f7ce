import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { config, FARES, guide, MARKED, record } from '../../helpers/samples.js';

const citing = { ...guide('Fares follow ADR-0001.'), 'docs/adr/0001-fares.md': FARES };
const superseded = { 'docs/adr/0001-fares.md': FARES.replace('Accepted', 'Superseded by ADR-0002') };
const successor = { 'docs/adr/0002-tokens.md': record('2. Tokens', 'Fares are tokens, because coins jam.') };
const UNRECORDED = ['unrecorded-decision'];
const deciding = (decision: string, rule: string) => ({
  base: guide(rule),
  body: `Decision: ${decision}`,
  also: UNRECORDED,
});

fires('outdated-instruction', {
  'superseding a cited record': {
    base: citing,
    head: superseded,
    finds: {
      id: 'outdated-instruction-3694',
      severity: 'warning',
      path: 'CLAUDE.md',
      line: 5,
      message:
        'This cites `docs/adr/0001-fares.md`, which is superseded. An agent would follow a decision that no longer holds.',
    },
  },
  'a link to a superseded one': { base: superseded, head: guide('See [fares](docs/adr/0001-fares.md).') },
  'a rule for the old choice': {
    base: guide('- Bookings go in Firestore.'),
    body: MARKED,
    finds: {
      id: 'outdated-instruction-52c6',
      line: 5,
      message: 'This still prescribes what a decision in the description replaces: `Bookings go in Firestore.`',
      quote: saying('keep bookings in SQLite'),
    },
    also: UNRECORDED,
  },
  'a tool that prose replaces': {
    base: guide('- Use webpack.'),
    body: 'We chose Vite over webpack.',
    also: ['possible-decision'],
  },
  'a citation on the second line of a paragraph': {
    base: superseded,
    head: guide('Fares are cents.\nSee ADR 1.'),
    finds: { line: 6 },
  },
  'a long rule against a marked decision': deciding(
    'we use Vite instead of webpack.',
    `- Use webpack for ${'each and '.repeat(9)}every page.`,
  ),
  'a rule with only the name from a long rejected phrase': deciding(
    'keep bookings in SQLite rather than the hosted Firestore cluster.',
    '- Bookings go in Firestore.',
  ),
  'a rule on the same job, with no verb': deciding(
    'use Vite instead of webpack for bundling pages.',
    '- Page bundling via webpack',
  ),
  'a move from one tool to another': deciding(
    'move bookings from Firestore to SQLite.',
    '- Bookings live in Firestore.',
  ),
  'a tool that prose replaces, with possible-decision off': {
    base: { ...guide('- Use webpack.'), ...config('checks: { possible-decision: off }') },
    body: 'We chose Vite over webpack.',
  },
  'a citation, naming the successor': {
    base: { ...citing, ...successor },
    head: superseded,
    finds: { fix: saying('Cite `docs/adr/0002-tokens.md`') },
  },
  'a cited record that moves to an archive': {
    base: { ...citing, ...successor },
    head: { 'docs/adr/0001-fares.md': null, 'attic/adr-0001-fares.md': superseded['docs/adr/0001-fares.md'] },
  },
  'a superseded entry in a log': {
    base: { 'DECISIONS.md': '## D-1: Cents\n\nStatus: superseded by D-2\n\n## D-2: Tokens\n\nCoins jam.\n' },
    head: guide('Fares follow D-1.'),
    finds: { fix: saying('Cite `D-2: Tokens`') },
  },
  'a rule with "must"': deciding('we use Vite instead of webpack.', '- Pages must go through webpack.'),
});
staysQuiet('outdated-instruction', {
  'a record in force': { head: citing },
  'a partial replacement': {
    base: citing,
    head: { 'docs/adr/0001-fares.md': FARES.replace('Accepted', 'Superseded in part by ADR-0002') },
  },
  'a citation that knows': { base: superseded, head: guide('ADR-0001 was replaced.') },
  'a rule that the pull request rewrote': {
    base: guide('- Bookings go in Firestore.'),
    head: guide('- Bookings go in SQLite, not Firestore.'),
    body: MARKED,
  },
  'a rule that shares only the word "needed"': {
    base: guide('- Use a tugboat when needed.'),
    body: 'Decision: the paper manifest is no longer needed.',
    also: UNRECORDED,
  },
  'the old tool in another job': { base: guide('- Crew chat runs on Firestore.'), body: MARKED, also: UNRECORDED },
  'a number that a record in force has too': {
    base: { ...superseded, 'web/adr/0001-ramps.md': FARES },
    head: guide('Follow ADR-0001.'),
  },
  'a number that no record has': { base: superseded, head: guide('Follow ADR-0007.'), also: ['stale-path'] },
  'a citation in a code block': { base: superseded, head: guide('```\nADR-0001\n```') },
  'a heading': deciding('we use Vite instead of webpack.', '## Use webpack'),
  'a rule that forbids the old choice': deciding('we use Vite instead of webpack.', '- Never use webpack.'),
  'a rule that names the new choice too': deciding(
    'keep bookings in SQLite rather than Firestore.',
    '- Use Firestore to back up SQLite.',
  ),
  'a rule for another job, against a decision in prose': {
    base: guide('- Use webpack for the kiosk.'),
    body: 'We chose Vite over webpack for the harbour site.',
    also: ['possible-decision'],
  },
  'a decision for some cases only': deciding('use Vite instead of webpack when a page is static.', '- Use webpack.'),
  'two plain words that are no tools': {
    ...deciding('depths are measured, not guessed.', '- Depths go in guesses.'),
    also: ['conflicting-decision', 'unrecorded-decision'],
  },
  'a rule that only mentions the old choice': deciding(
    'keep bookings in SQLite rather than Firestore.',
    '- Firestore bookings have long ids.',
  ),
  'an entry in a log of the instructions': deciding(
    'we use Vite instead of webpack.',
    '## Decision log\n\n- Use webpack.',
  ),
  'a citation beside that of its successor': {
    base: { ...superseded, ...successor },
    head: guide('Fares follow ADR-0002, which builds on ADR-0001.'),
  },
  'a citation under a heading about the past': { base: superseded, head: guide('## History\n\n- ADR-0001: cents') },
  'a citation as an example': { base: superseded, head: guide('Cite records by id, e.g. ADR-0001.') },
  'a citation in a comment': { base: superseded, head: guide('Fares are cents. <!-- ADR-0001 -->') },
  'a replacement that is only proposed': {
    base: citing,
    head: {
      'docs/adr/0002-tokens.md': record('2. Tokens', 'Tokens, because coins jam.', 'Proposed. Supersedes ADR-0001.'),
    },
  },
  'a record, which is not an instruction': {
    base: { 'docs/adr/0001-fares.md': `${FARES}\nUse webpack.\n` },
    body: 'Decision: we use Vite instead of webpack.',
    also: UNRECORDED,
  },
});
showsOldDebt('outdated-instruction', {
  'a citation of a superseded record that moves': {
    base: { ...citing, ...superseded },
    head: { 'docs/adr/0001-fares.md': null, 'notes/adr/0001-fares.md': superseded['docs/adr/0001-fares.md'] },
  },
});

const OLD_TICKETS =
  'Tickets are printed on thermal paper. Each ticket carries a barcode that the gate scans before boarding. A ticket lasts 30 days.';
const NEW_TICKETS =
  'Tickets are printed on card instead of thermal paper. As before, each ticket carries a barcode, which the gate scans. A ticket lasts 7 days.';
const afterTickets = (rule: string, newText = NEW_TICKETS) => ({
  base: { ...guide(rule), 'docs/adr/0001-thermal.md': record('1. Thermal tickets', OLD_TICKETS) },
  head: {
    'docs/adr/0001-thermal.md': record('1. Thermal tickets', OLD_TICKETS, 'Superseded by ADR-0002'),
    'docs/adr/0002-card.md': record('2. Card tickets', `${newText} That is because rain ruins them.`),
  },
});
staysQuiet('outdated-instruction', {
  'a part that the successor keeps': afterTickets('Each ticket carries a barcode (ADR-0001).'),
  'a long rule of which the successor keeps most': afterTickets(
    'The gate scans the barcode that a ticket carries, before boarding (ADR-0001).',
  ),
  'a part that is kept, beside a sentence on something else': afterTickets(
    'Paper jams in the cold. The gate scans the barcode ([why](docs/adr/0001-thermal.md)).',
  ),
});
fires('outdated-instruction', {
  'a number that the successor changes': afterTickets('A ticket lasts 30 days (ADR-0001).'),
  'a long rule with the choice that the successor rules out': afterTickets(
    'The gate scans the barcode that a thermal ticket carries (ADR-0001).',
  ),
  "a part that is only in the successor's account of the past": afterTickets(
    'Each ticket carries a barcode (ADR-0001).',
    'Phones are tickets.\n\n## Context\n\nEach ticket carries a barcode.',
  ),
});

staysQuiet('outdated-instruction', {
  'a record to ignore': { base: superseded, head: guide('Ignore ADR-0001.') },
  'a record not to follow': { base: superseded, head: guide('Do not follow ADR-0001.') },
  'a record for background': { base: superseded, head: guide('For background on the rounding, see ADR-0001.') },
  "another project's record": { base: superseded, head: guide('Follow the upstream ADR-0001.') },
  'the start of a range': { base: superseded, head: guide('Tickets: ADR-0001 to 0004.') },
  'the end of a range': { base: superseded, head: guide('Tickets: ADR-0000 through ADR-0001.') },
});
fires('outdated-instruction', {
  'a record never to ignore': { base: superseded, head: guide('Never ignore ADR-0001.') },
  'a ban that rests on it': { base: superseded, head: guide('Do not use floats (ADR-0001).') },
  'a citation before "to"': { base: superseded, head: guide('Use ADR-0001 to round fares.') },
  'a citation after "to"': { base: superseded, head: guide('Keep to ADR-0001.') },
});

const listing = (...lines: string[]) => ({
  base: {
    'docs/adr/0001-fares.md': record(
      '1. Fares in cents',
      'Fares are cents, because floats drift.',
      'Superseded by ADR-0002',
    ),
    ...successor,
    'docs/adr/0003-ramps.md': record('3. Ramps', 'Ramps are steel, because wood rots.'),
    'docs/adr/0004-bells.md': record('4. Bells', 'Bells are brass, because iron rusts.'),
  },
  head: guide(lines.join('\n')),
});
staysQuiet('outdated-instruction', {
  'an index that has the successor too': listing(
    '- [How we count money](docs/adr/0001-fares.md)',
    '- [What we pay with](docs/adr/0002-tokens.md)',
  ),
  'a table of records': listing('| Id | On |', '| - | - |', '| ADR-0001 | Money |', '| ADR-0002 | Paying |'),
  'a list of titles': listing('- **ADR-0001**: Fares in cents', '- **ADR-0003**: Ramps', '- **ADR-0004**: Bells'),
});
fires('outdated-instruction', {
  'a list of rules': listing('- Round to whole cents (ADR-0001).', '- Take tokens at the gate (ADR-0002).'),
  'a rule beside an index': listing('Round as ADR-0001 says.', '', '- ADR-0002: Tokens', '- ADR-0003: Ramps'),
  'an entry that gives a rule': listing(
    '- ADR-0001: always round prices down before printing',
    '- ADR-0003: Ramps',
    '- ADR-0004: Bells',
  ),
});
