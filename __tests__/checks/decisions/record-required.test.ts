import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { BOOKINGS, config, FARES } from '../../helpers/samples.js';

const base = { ...config('decisions: { require-for: [db/schema] }'), 'docs/adr/0001-fares.md': FARES };
const SCHEMA = { 'db/schema/bookings.sql': 'create table bookings ();\n' };

fires('record-required', {
  'no record': { base, head: SCHEMA, finds: { severity: 'error', message: saying('db/schema/bookings.sql') } },
  'a renamed record': { base, head: { ...SCHEMA, 'docs/adr/0001-fares.md': null, 'docs/adr/0001-cents.md': FARES } },
  'an index row': { base, head: { ...SCHEMA, 'docs/adr/README.md': '- Bookings\n' } },
});
staysQuiet('record-required', {
  'a new record': { base, head: { ...SCHEMA, 'docs/adr/0002-bookings.md': BOOKINGS } },
  'an amended one': { base, head: { ...SCHEMA, 'docs/adr/0001-fares.md': `${FARES}\nBookings hold their fare.\n` } },
  'other paths': { base },
});
