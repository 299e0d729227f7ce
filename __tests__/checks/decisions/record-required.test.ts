import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { BOOKINGS, config, FARES } from '../../helpers/samples.js';

const base = { ...config('decisions: { require-for: [db/schema] }'), 'docs/adr/0001-fares.md': FARES };
const SCHEMA = { 'db/schema/bookings.sql': 'create table bookings ();\n' };

fires('record-required', {
  'no record': {
    base,
    head: SCHEMA,
    finds: {
      id: 'record-required-caa6',
      severity: 'error',
      message: saying('A change to `db/schema/bookings.sql` needs'),
      fix: saying('cold-start record'),
    },
  },
  'a renamed record': { base, head: { ...SCHEMA, 'docs/adr/0001-fares.md': null, 'docs/adr/0001-cents.md': FARES } },
  'an index row': { base, head: { ...SCHEMA, 'docs/adr/README.md': '- Bookings\n' } },
  'a removal': { base: { ...base, ...SCHEMA }, head: { 'db/schema/bookings.sql': null } },
  'a copy of the template': {
    base,
    head: {
      ...SCHEMA,
      'docs/adr/0002-bookings.md':
        '# {short title}\n\n## Consequences\n\nWhat becomes easier or more difficult to do.\n',
    },
    also: ['record-quality'],
  },
});
staysQuiet('record-required', {
  'a new record': { base, head: { ...SCHEMA, 'docs/adr/0002-bookings.md': BOOKINGS } },
  'an amended one': { base, head: { ...SCHEMA, 'docs/adr/0001-fares.md': `${FARES}\nBookings hold their fare.\n` } },
  'other paths': { base },
  'a one-line log entry': {
    base,
    head: { ...SCHEMA, 'DECISIONS.md': '- 2026-02-02: Bookings get a table, because they grow.\n' },
  },
  'no such setting': { head: SCHEMA },
});
