import { expect, test } from 'vitest';
import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { reportOf } from '../../helpers/memory.js';
import { BOOKINGS, FARES, record } from '../../helpers/samples.js';

const base = { 'docs/adr/0001-fares.md': FARES };
const beside = (old: string, added: string, folder = 'docs/adr') => ({
  base: { [`${folder}/${old}.md`]: FARES },
  head: { [`${folder}/${added}.md`]: BOOKINGS },
});
const numbered = (...names: string[]) => Object.fromEntries(names.map((name) => [`docs/adr/${name}.md`, FARES]));
const addingEntry = (log: string, added: string) => ({
  base: { 'DECISIONS.md': log },
  head: { 'DECISIONS.md': log + added },
});
const entry = (title: string) => `## ${title}\n\nDate: 2026-01-12\n\nSo it is, because it must be.\n\n`;

fires('record-number', {
  'a number that landed meanwhile': {
    base,
    tip: { 'docs/adr/0002-ramps.md': FARES },
    head: { 'docs/adr/0002-bookings.md': BOOKINGS },
    finds: {
      id: 'record-number-866e',
      severity: 'error',
      path: 'docs/adr/0002-bookings.md',
      line: 1,
      message:
        "This record's number is taken on the base branch, by `docs/adr/0002-ramps.md`. A citation of it would be ambiguous.",
      fix: 'Rename it to `0003-bookings.md`, and change the number in its heading.',
    },
  },
  'other padding': { base, head: { 'docs/adr/ADR-1-bookings.md': BOOKINGS } },
  'a number in a namespace': {
    ...beside('ADR-PIER-02-fares', 'ADR-PIER-02-bookings'),
    finds: { fix: saying('ADR-PIER-03-') },
  },
  'a number within a year': { ...beside('2026-002-fares', '2026-002-bookings'), finds: { fix: saying('`2026-003-') } },
  'a number in the folder of another stage': {
    ...beside('accepted/0001-fares', 'proposed/0001-bookings'),
    finds: { fix: saying('`0002-') },
  },
  'a name that ends like a language': beside('0001-fares', '0001-use-chart.js'),
  'a name that starts with the word "a"': {
    base,
    head: { 'docs/adr/0001-a-bookings-file.md': record('1. A bookings file', 'One file, because it works offline.') },
  },
  'two new records': {
    base,
    head: { 'docs/adr/0002-bookings.md': BOOKINGS, 'docs/adr/0002-ramps.md': FARES },
    finds: { path: 'docs/adr/0002-ramps.md', message: saying('taken in this pull request') },
  },
  'a log entry': {
    base: { 'DECISIONS.md': entry('D-1: Fares') },
    tip: { 'DECISIONS.md': entry('D-1: Fares') + entry('D-2: Ramps') },
    head: { 'DECISIONS.md': entry('D-1: Fares') + entry('D-2: Gates') },
    finds: {
      id: 'record-number-f479',
      line: 7,
      message: "This entry's number is taken on the base branch, by `D-2: Ramps`.",
      fix: 'Number it 3.',
    },
  },
  'a taken number, offering one past those that the pull request adds': {
    base,
    head: { 'docs/adr/0001-bookings.md': BOOKINGS, 'docs/adr/0002-ramps.md': FARES },
    finds: { fix: saying('`0003-bookings.md`') },
  },
  'a rename to a taken number': {
    base: { ...base, 'docs/adr/0002-bookings.md': BOOKINGS },
    head: { 'docs/adr/0002-bookings.md': null, 'docs/adr/0001-bookings.md': BOOKINGS },
  },
  'a second log entry with an old number': {
    base: { 'DECISIONS.md': entry('D-1: Fares') },
    head: { 'DECISIONS.md': entry('D-1: Fares') + entry('D-1: Gates') },
    finds: { line: 7, fix: 'Number it 2.' },
  },
});
staysQuiet('record-number', {
  'drafts that have numbers of their own': {
    base: numbered('0001-fares', '0002-ramps', 'drafts/0001-horns'),
    head: { 'docs/adr/drafts/0002-bookings.md': BOOKINGS },
  },
  'a proposal that is copied to its next stage': {
    base: numbered('proposed/0001-fares'),
    head: numbered('accepted/0001-whole-cents'),
  },
  'a year of two digits': beside('ADR-26-001-fares', 'ADR-26-002-bookings'),
  'a number in the folder of another subject': beside('piers/0001-fares', 'kiosk/0001-bookings'),
  'the next number of a year': beside('ADR-2026-001-fares', 'ADR-2026-002-bookings'),
  'the same number in another year': beside('2025-001-fares', '2026-001-bookings'),
  'an empty file that kept the place': {
    base: { 'docs/adr/0001-fares.md': FARES, 'docs/adr/0002-storage.md': '' },
    head: { 'docs/adr/0002-bookings.md': BOOKINGS },
  },
  'a year alone': beside('2026-fares', '2026-bookings'),
  'a short date': beside('260504-fares', '260504-bookings'),
  'another namespace': beside('ADR-PIER-001-fares', 'ADR-SHIP-001-bookings'),
  'letters after the number': beside('0031-a-fares', '0031-b-bookings'),
  'numbered parts': beside('0031-1-fares', '0031-2-bookings'),
  'a placeholder': beside('0000-fares', '0000-bookings', 'rfcs'),
  'a product with a digit': beside('s3-fares', 's3-bookings'),
  'chapters of a guide': beside('02-fares', '02-bookings', 'docs/architecture'),
  'an addendum with a name of its own': beside('0001-fares', '0001-addendum-bookings'),
  'a translation marked with a hyphen': beside('0001-fares', '0001-tarifas-es'),
  'a file that links to its twin': {
    base,
    head: { 'docs/adr/0001-bookings.md': `${BOOKINGS}\n[Fares](0001-fares.md)\n` },
  },
  'the numbers of issues': {
    base: numbered('118-a', '342-b', '590-c', '977-fares'),
    head: { 'docs/adr/977-bookings.md': BOOKINGS },
  },
  'a folder where numbers are shared by habit': {
    base: numbered('01-fares', '01-gates', '02-ramps', '02-horns', '03-flags'),
    head: { 'docs/adr/03-bookings.md': BOOKINGS },
  },
  'a move to the next stage': {
    base: { 'adr/proposed/0001-fares.md': FARES },
    head: { 'adr/proposed/0001-fares.md': null, 'adr/accepted/0001-fares.md': FARES },
  },
  'log entries with a number in their words': addingEntry(entry('Use 2 ramps'), entry('Use 2 gates')),
  'an amendment in a log': addingEntry(entry('D-1: Fares'), entry('D-1 (amended): Fares')),
  'numbered options in two entries': addingEntry(
    `${entry('D-1: Fares')}### 1. Cents\n\nExact.\n\n`,
    `${entry('D-2: Gates')}### 1. Red\n\nBright.\n`,
  ),
  'numbers that start again in each group': addingEntry(
    `## Piers\n\n#${entry('1. Fares')}`,
    `## Ships\n\n#${entry('1. Gates')}`,
  ),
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
  'an appendix': { base, head: { 'docs/adr/0001-fares-appendix.md': BOOKINGS } },
  'a record whose appendix came first': { base: { 'docs/adr/0001-fares-appendix.md': BOOKINGS }, head: base },
  'a translation with a translated name': { base, head: { 'docs/adr/0001-tarifas.pt-BR.md': BOOKINGS } },
  "the template's number": { base: { 'docs/adr/0001-template.md': '# {short title}\n' }, head: base },
  "a picture's number": { base: { 'docs/adr/0001-chart.png': 'png' }, head: base },
  'a number that the pull request frees': {
    base,
    head: {
      'docs/adr/0001-fares.md': null,
      'docs/adr/0001-bookings.md': '# Bookings\n\n2026-02-02\n\nSQLite, because it works offline.\n',
    },
  },
  'an edit to one of two that collided already': {
    base: { ...base, 'docs/adr/0001-bookings.md': BOOKINGS },
    head: { 'docs/adr/0001-bookings.md': `${BOOKINGS}\nMore.\n` },
  },
  'the next log entry': {
    base: { 'DECISIONS.md': entry('D-1: Fares') },
    head: { 'DECISIONS.md': entry('D-1: Fares') + entry('D-2: Gates') },
  },
  'log entries with no numbers': {
    base: { 'DECISIONS.md': entry('Fares') },
    head: { 'DECISIONS.md': entry('Fares') + entry('Gates') },
  },
});

test.each([
  ['a file', { 'docs/adr/0001-bookings.md': BOOKINGS }, base, ['docs/adr/0002-bookings.md']],
  [
    'a folder, with all that is in it',
    { 'docs/adr/0001-bookings/README.md': BOOKINGS, 'docs/adr/0001-bookings/chart.png': 'png' },
    { 'docs/adr/0001-fares/README.md': FARES },
    ['docs/adr/0002-bookings/README.md', 'docs/adr/0002-bookings/chart.png'],
  ],
])('the fix moves %s to the free number', async (_name, head, base, targets) => {
  const { findings } = await reportOf({ base, head });
  const edits = Object.keys(head).map((path, index) => ({ kind: 'move', path, to: targets[index] }));
  expect(findings.filter(({ introduced }) => introduced)).toMatchObject([{ check: 'record-number', edits }]);
});
