import { describe, expect, test } from '@jest/globals';
import { check } from '../helpers/cli.js';
import { BOOKINGS, BOOKINGS_TEXT, config, FARES, guide, MARKED, record } from '../helpers/samples.js';

const statusOf = async (decision: string, files: object, side = 'head') =>
  (await check({ body: `Decision: ${decision}`, [side]: files })).decisions[0].status;
const DECISION = MARKED.replace('Decision: ', '');

describe('a line added to the instructions', () => {
  test.each([
    ['fares are whole cents, never floats', 'Store every fare as an integer number of cents. No floats.'],
    ['we use pnpm instead of npm', 'Install with pnpm, not npm.'],
    ['never log passenger names', 'Passenger names must not appear in logs.'],
    ['Node 18 is no longer supported', 'We dropped support for Node 18.'],
    [
      'only the scheduler writes to the sailings table',
      'The sailings table is written by the scheduler alone; others read it.',
    ],
    ['replace Moment with Luxon for all date handling', 'Dates are handled with Luxon.'],
    ['予約はSQLiteに保存する', '予約データの保存先はSQLiteとする。'],
    ['храним бронирования в SQLite, а не в Firestore', 'Бронирование хранится в SQLite.'],
    ['预订数据保存在本地数据库', '所有预订数据都保存在本地数据库中。'],
  ])('records "%s"', async (decision, line) => {
    expect(await statusOf(decision, guide(`- ${line}`))).toBe('recorded');
  });

  test.each([
    [DECISION, 'Bookings are kept for thirty days.'],
    [DECISION, 'Keep bookings in Firestore.'],
    [DECISION, 'Never keep bookings in SQLite.'],
    [DECISION, 'See docs/storage.md for how bookings are kept.'],
    ['keep bookings in sqlite rather than firestore', 'Keep bookings in firestore.'],
    ['fares are whole cents, never floats', 'Fares are shown with two decimals.'],
    ['fares are whole cents, never floats', 'Fares are floats, not whole cents.'],
    ['we use pnpm instead of npm', 'Use npm instead of pnpm.'],
    ['never log passenger names', 'Always log passenger names.'],
    ['Node 18 is no longer supported', 'We support Node 18.'],
    ['the minimum Node version is 22', 'The minimum Node version is 20.'],
    ['timetables are cached for one hour at the edge', 'Timetables list each sailing with its deck.'],
    ['予約はSQLiteに保存する', '予約は三十日で削除する。'],
    ['храним бронирования в SQLite вместо Firestore', 'Храним бронирования в Firestore вместо SQLite.'],
  ])('does not record "%s" with "%s"', async (decision, line) => {
    expect(await statusOf(decision, guide(`- ${line}`))).toBe('missing');
  });
});

describe('older text', () => {
  const TEXT = BOOKINGS_TEXT;
  test.each(
    Object.entries({
      'an import': { ...guide('@docs/data.md'), 'docs/data.md': TEXT },
      'a skill': { '.claude/skills/data/SKILL.md': `---\ndescription: Data\n---\n${TEXT}\n` },
      'MADR with front matter': { 'docs/decisions/0002-b.md': `---\nstatus: "proposed"\n---\n# Bookings\n\n${TEXT}\n` },
      'a folder from .adr-dir': { '.adr-dir': 'notes/why\n', 'notes/why/0002-b.md': BOOKINGS },
      'a folder from log4brains': {
        '.log4brains.yml': 'project:\n  adrFolder: ./why\n',
        'why/20260112-b.md': BOOKINGS,
      },
      'a configured folder': { ...config('decisions: { records: [why] }'), 'why/b.md': BOOKINGS },
      'a record that names only the chosen option': {
        'docs/adr/0002-b.md': record('2. Storage', 'We use SQLite for bookings.'),
      },
      'a record whose context tells of the old way': {
        'docs/adr/0002-b.md':
          '# Storage\n\n## Context\n\nBookings are in Firestore today.\n\n## Decision\n\nMove to SQLite.\n',
      },
      'a dot-folder': { '.decisions/0034a-b.md': BOOKINGS },
      AsciiDoc: { 'doc/adr/0002-b.adoc': `= 2. Bookings\n\n== Status\n\nAccepted\n\n== Decision\n\n${TEXT}\n` },
      reStructuredText: {
        'docs/decisions/0002_b.rst': `Bookings\n########\n\nStatus\n~~~~~~\n\nAccepted\n\nDecision\n~~~~~~~~\n\n${TEXT}\n`,
      },
      'a KEP': {
        'keps/sig-a/1234-b/kep.yaml': 'status: implemented\n',
        'keps/sig-a/1234-b/README.md': `# Bookings\n\n${TEXT}\n`,
      },
      'a numbered page under architecture': { 'docs/architecture/adr-014-b.md': BOOKINGS },
      'a record named like an index': { 'docs/adr/0066-bookings-index.md': BOOKINGS },
      'a partly replaced record': {
        'docs/adr/0002-b.md': BOOKINGS.replace('Accepted', 'Accepted; superseded-in-part by 0009'),
      },
      'a sample status in a fence': {
        'docs/adr/0002-b.md': `# Bookings\n\n\`\`\`\nStatus: rejected\n\`\`\`\n\n${TEXT}\n`,
      },
      'a log with headings': {
        'docs/DECISIONS.md': `# Log\n\n### 2 — Ramps\n\nStatus: superseded.\n\n### 1 — Bookings\n\nStatus: accepted.\n\n${TEXT}\n`,
      },
      'a log of dated lines': { 'DECISIONS.md': `[2026-01-01] Ramps are steel.\n[2026-01-12] ${TEXT}\n` },
      'a log section in the instructions': guide(`## Decisions log\n\n### 2026-01-12: bookings\n\n${TEXT}`),
    }),
  )('counts in %s', async (_name, files) => {
    expect(await statusOf(DECISION, files, 'base')).toBe('recorded');
  });

  test.each(
    Object.entries({
      'a superseded record': { 'docs/adr/0002-b.md': BOOKINGS.replace('Accepted', 'Implemented. Superseded by 0009.') },
      'a rejected one': { 'docs/adr/0002-b.md': `# Bookings\n\n- Status: **rejected**\n\n${TEXT}\n` },
      'one that only its successor marks': {
        'docs/adr/0002-b.md': BOOKINGS,
        'docs/adr/0003-c.md': '---\nsupersedes: ["0002"]\n---\n# Cloud\n\nAll in the cloud.\n',
      },
      'a superseded AsciiDoc record': {
        'doc/adr/0002-b.adoc': `= 2. Bookings\n\n== Status\n\nSuperseded\n\n== Decision\n\n${TEXT}\n`,
      },
      'a withdrawn KEP': { 'keps/sig-a/1234-b/kep.yaml': 'status: withdrawn\n', 'keps/sig-a/1234-b/README.md': TEXT },
      'a superseded log entry': {
        'DECISIONS.md': `## D-1: Bookings\n\nStatus: superseded by D-2\n\n${TEXT}\n\n## D-2: Cloud\n\nAll in the cloud.\n`,
      },
      'a superseded row': { 'DECISIONS.md': `| Decision | Status |\n|-|-|\n| ${TEXT} | Superseded |\n` },
      'a superseded entry in the instructions': guide(
        `## Decisions\n\n### 2026-01-12: bookings (superseded)\n\n${TEXT}`,
      ),
      'a discarded option': {
        'docs/adr/0002-b.md': `${record('2. Cloud', 'All in the cloud.')}\n## Alternatives considered\n\n${TEXT}\n`,
      },
      'a record of the other option': {
        'docs/adr/0002-b.md': record('2. Storage', 'Bookings are kept in Firestore. SQLite was too slow.'),
      },
      "a record's working papers": { 'docs/adr/storage/reviews/track-11-notes.md': TEXT },
      'a comment': guide(`<!-- ${TEXT} -->`),
      'CLAUDE.local.md': { 'CLAUDE.local.md': TEXT },
      'an ordinary page under architecture': { 'docs/architecture/storage.md': TEXT },
      'a README that the pull request leaves alone': { 'README.md': TEXT },
    }),
  )('does not count in %s', async (_name, files) => {
    expect(await statusOf(DECISION, files, 'base')).toBe('missing');
  });
});

test.each(
  Object.entries({
    'an unfilled template': {
      'docs/adr/0002-b.md': `# ${DECISION}\n\n## Context\n\nThe issue motivating this decision.\n\n## Decision\n\nTBD\n`,
    },
    'an index row': { 'docs/adr/0001-fares.md': FARES, 'docs/adr/README.md': `- ${DECISION}\n` },
    'a changelog': { 'CHANGELOG.md': BOOKINGS_TEXT },
    'a code comment': { 'src/db.js': `// ${BOOKINGS_TEXT}\n` },
  }),
)('%s is no home', async (_name, files) => {
  expect(await statusOf(DECISION, files)).toBe('missing');
});

test('a deleted record is no home', async () => {
  const report = await check({
    body: MARKED,
    base: { 'docs/adr/0002-b.md': BOOKINGS },
    head: { 'docs/adr/0002-b.md': null },
  });
  expect(report.decisions[0].status).toBe('missing');
});

test('a bare pointer leaves it elsewhere, and the offered line records it', async () => {
  const head = { 'docs/storage.md': BOOKINGS_TEXT, ...guide('- For bookings, see `docs/storage.md`.') };
  const [decision] = (await check({ body: MARKED, head })).decisions;
  expect(decision).toMatchObject({ status: 'elsewhere', where: [{ path: 'docs/storage.md', line: 1 }] });
  expect(await statusOf(DECISION, { ...head, 'CLAUDE.md': head['CLAUDE.md'] + decision.proposal.text })).toBe(
    'recorded',
  );
});

test('records in force that name a changed path are listed', async () => {
  const base = {
    'docs/adr/0001-a.md': record('1. Notes', 'All of `src/note.js` is pure.'),
    'docs/adr/0002-b.md': record('2. Old', '`src/note.js` is not.', 'Superseded'),
    'docs/adr/0003-c.md': FARES,
  };
  expect((await check({ base })).records).toEqual([
    { path: 'docs/adr/0001-a.md', line: 1, title: '1. Notes', names: 'src/note.js' },
  ]);
});
