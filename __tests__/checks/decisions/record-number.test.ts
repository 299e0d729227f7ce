import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { BOOKINGS, FARES } from '../../helpers/samples.js';

const base = { 'docs/adr/0001-fares.md': FARES };
const entry = (title: string) => `## ${title}\n\nDate: 2026-01-12\n\nSo it is, because it must be.\n\n`;

fires('record-number', {
  'a number that landed meanwhile': {
    base,
    tip: { 'docs/adr/0002-ramps.md': FARES },
    head: { 'docs/adr/0002-bookings.md': BOOKINGS },
    finds: { severity: 'error', fix: saying('0003-bookings.md') },
  },
  'other padding': { base, head: { 'docs/adr/ADR-1-bookings.md': BOOKINGS } },
  'a log entry': {
    base: { 'DECISIONS.md': entry('D-1: Fares') },
    tip: { 'DECISIONS.md': entry('D-1: Fares') + entry('D-2: Ramps') },
    head: { 'DECISIONS.md': entry('D-1: Fares') + entry('D-2: Gates') },
    finds: { line: 7 },
  },
});
staysQuiet('record-number', {
  'a gap': { base, head: { 'docs/adr/0040-bookings.md': BOOKINGS } },
  'a translation': { base, head: { 'docs/adr/0001-fares.ja.md': BOOKINGS } },
  'a letter suffix': { base, head: { 'docs/adr/0001a-bookings.md': BOOKINGS } },
  'another folder': { base, head: { 'web/adr/0001-bookings.md': BOOKINGS } },
  'a rename': { base, head: { 'docs/adr/0001-fares.md': null, 'docs/adr/0001-cents.md': `${FARES}\nMore.\n` } },
  'two on one day': {
    base: { 'docs/adr/2026-05-04-fares.md': FARES },
    head: { 'docs/adr/2026-05-04-bookings.md': BOOKINGS },
  },
  'a retitled log entry': {
    base: { 'DECISIONS.md': entry('D-1: Fares') },
    head: { 'DECISIONS.md': entry('D-1: Cents') },
  },
});
