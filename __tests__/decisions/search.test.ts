import { describe, expect, test } from 'vitest';
import { termsOf } from '../../src/core/text/terms.js';
import { stanceOf } from '../../src/decisions/search/stance.js';
import { saying } from '../helpers/cases.js';
import { decisionsOf, madeUpWord } from '../helpers/decisions.js';
import { check } from '../helpers/memory.js';
import { BOOKINGS, BOOKINGS_TEXT, config, FARES, GUIDE, guide, MARKED, record, rules } from '../helpers/samples.js';
import type { Files, Scenario } from '../helpers/scenario.js';

const statusOf = async (decision: string, files: Files, side = 'head') =>
  (await decisionsOf({ body: `Decision: ${decision}`, [side]: files }))[0]?.status;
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
    ['move bookings from Firestore to SQLite', 'Bookings live in SQLite instead of Firestore.'],
    ['prefer Luxon over Moment for dates', 'For dates, Luxon replaces Moment.'],
    ['the minimum Node version is 22', 'Node 22 is the minimum version.'],
    ['fares are whole cents (see ADR-12 and #345)', 'Each fare is in whole cents.'],
    ['GraphQL is not allowed in the kiosk', 'Avoid GraphQL in the kiosk.'],
    ['uploads are capped at 2 MB at the gate', 'The gate caps uploads at 2MB.'],
    ['a batch holds 1,000 fares', 'A batch holds 1000 fares.'],
    ['a refund needs one signature', 'A refund needs 1 signature.'],
    ['we do not support Windows', 'Windows is unsupported.'],
    ['kiosks are deployed on Kubernetes', 'Deploy every kiosk to k8s.'],
    ['the old fare client is deprecated', 'Deprecated: the old fare client.'],
    ['timetables are rebuilt nightly', 'Timetables are rebuilt every night.'],
    ['comments explain why, never what', 'Comments explain why, never what; never add a comment that repeats code.'],
    ['kiosk tests run on Vitest instead of Jest, because it is faster and loads ESM', 'Kiosk tests use Vitest.'],
    ['ferries sail in heavy fog', 'Ferries sail and never wait out heavy fog.'],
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
    ['move bookings from Firestore to SQLite', 'Move bookings from SQLite to Firestore.'],
    ['prefer Luxon over Moment', 'Prefer Moment over Luxon.'],
    ['replace Moment with Luxon for dates', 'For dates, Moment replaces Luxon.'],
    ['the kiosk talks GraphQL', 'GraphQL in the kiosk is banned.'],
    ['the kiosk talks GraphQL', 'GraphQL in the kiosk is discouraged.'],
    ['tickets carry the passenger surname', 'Omit the passenger surname from tickets.'],
    ['gate logs are encrypted with a harbour key', 'Gate logs are kept on the kiosk.'],
    ['the exporter retries failed uploads with backoff', 'The exporter uploads one file for each pier.'],
    ['timetables are cached in Redis', 'Timetables are cached in Memcached.'],
    ['FirestoreではなくSQLiteを使う', 'SQLiteではなくFirestoreを使う。'],
    ['使用SQLite而不是Firestore', '使用Firestore而不是SQLite。'],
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
      'a record whose context describes the old way': {
        'docs/adr/0002-b.md':
          '# Storage\n\n## Context\n\nBookings are in Firestore today.\n\n## Decision\n\nMove to SQLite.\n',
      },
      'a file under also-count': { ...config('decisions: { also-count: ["wiki/*.md"] }'), 'wiki/data.md': TEXT },
      'a changelog under also-count': { ...config('decisions: { also-count: [CHANGELOG.md] }'), 'CHANGELOG.md': TEXT },
      'a record named like a changelog': { 'docs/adr/changelog-storage.md': BOOKINGS },
      'instructions around a log section': guide(`${TEXT}\n\n## Decisions\n\n- 2026-01-12: Ramps are steel.`),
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
      'a code sample in a record': { 'docs/adr/0002-b.md': record('2. Cloud', `So.\n\n\`\`\`\n${TEXT}\n\`\`\``) },
      'two log entries that each have half of it': {
        'DECISIONS.md': '2026-01-01: Bookings are kept for a month.\n2026-01-12: Timetables are in SQLite.\n',
      },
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
)('%s does not count', async (_name, files) => {
  expect(await statusOf(DECISION, files)).toBe('missing');
});

test('a deleted record does not count', async () => {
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

test.each([
  ['.agents/rules/data.md', 'recorded'],
  ['.ruler/data.md', 'recorded'],
  ['.claude/skills/data/reference.md', 'recorded'],
  ['.agents/rules/README.md', 'elsewhere'],
  ['README.md', 'elsewhere'],
  ['docs/adr.rst', 'elsewhere'],
  ['.changeset/storage.md', 'missing'],
  ['docs/release-notes.md', 'missing'],
])('a decision that the pull request adds to %s is %s', async (path, status) => {
  const skill = { '.claude/skills/data/SKILL.md': '---\ndescription: Data\n---\nRead the reference.\n' };
  expect(await statusOf(DECISION, { ...skill, [path]: BOOKINGS_TEXT })).toBe(status);
});

test.each([
  ['alone', 'plugin/skills/data/SKILL.md', { 'src/note.js': null }, 'recorded'],
  ['beside code', 'plugin/skills/data/SKILL.md', {}, 'elsewhere'],
  ['in a folder that no agent reads', '.cloud/skills/data/SKILL.md', { 'src/note.js': null }, 'elsewhere'],
])('a decision in a skill that does not load here, changed %s', async (_how, path, others, status) => {
  expect(await statusOf(DECISION, { ...others, [path]: BOOKINGS_TEXT })).toBe(status);
});

test('old text does not count in a page to which the pull request adds something else', async () => {
  const [base, head] = [{ 'README.md': `${BOOKINGS_TEXT}\n` }, { 'README.md': `${BOOKINGS_TEXT}\n\nRamps rust.\n` }];
  expect(await decisionsOf({ body: MARKED, base, head })).toMatchObject([{ status: 'missing', where: [] }]);
});

test('a loose paraphrase counts if the pull request adds it, but not if it is older', async () => {
  const decision = 'refunds need a supervisor code, a printed receipt and the original payment card';
  const files = guide('- A supervisor approves refunds against the receipt.');
  expect([await statusOf(decision, files, 'head'), await statusOf(decision, files, 'base')]).toEqual([
    'recorded',
    'missing',
  ]);
});

test('a loose paraphrase no longer counts among much other added text, where a close one still does', async () => {
  const decision = 'refunds need a supervisor code, a printed receipt and the original payment card';
  const loose = 'At the harbour desk, a supervisor approves late refunds against the receipt.';
  const among = (line: string, others = 150) => statusOf(decision, guide(`- ${line}\n${rules(others)}`));
  expect([await among(loose, 0), await among(loose)]).toEqual(['recorded', 'missing']);
  expect(await among('A refund takes the receipt, the original card and a code from the supervisor.')).toBe('recorded');
});

test('words that are scattered over added sentences on other subjects record nothing', async () => {
  const decision = 'refunds need a supervisor code, a printed receipt and the original payment card';
  const lines = [
    'The supervisor opens the gate.',
    'Timetables are printed weekly.',
    'Format code on save.',
    'Crew wear a card.',
  ];
  expect(await statusOf(decision, guide(lines.map((line) => `- ${line}`).join('\n')))).toBe('missing');
});

test('older text may lack the reason if the choice names something, since plain words match by chance', async () => {
  const reason = 'because storms, fog, tides and long winter nights hide the pier from crews';
  expect([
    await statusOf(`gates use Halogen, ${reason}`, guide('- Gates use Halogen.'), 'base'),
    await statusOf(`gates are red, ${reason}`, guide('- Gates open at the red buoy.'), 'base'),
  ]).toEqual(['recorded', 'missing']);
});

test('the lines of a code block are not read as one sentence', async () => {
  const decision = 'refunds need a supervisor code, a printed receipt and the original payment card';
  const tree = ['refunds/', 'supervisor/', 'code/', 'printing/', 'receipts/', 'payments/', 'cards/'].join('\n');
  expect(await statusOf(decision, guide(`~~~\n${tree}\n~~~`))).toBe('missing');
  expect(await statusOf(decision, guide(`~~~\n${tree}\n# ${decision}\n~~~`))).toBe('recorded');
});

test('a decision that is spread over adjacent older sentences is in doubt, and over distant ones is missing', async () => {
  const decision = 'refunds need a supervisor code and a printed receipt';
  const filler = (count: number) => Array.from({ length: count }, (_, n) => `- Mind the ${madeUpWord(n)}.\n`).join('');
  const apart = (count: number) =>
    decisionsOf({
      body: `Decision: ${decision}`,
      base: guide(`- Refunds need a supervisor.\n${filler(count)}- Print the code on the receipt.`),
    });
  expect(await apart(1)).toMatchObject([{ status: 'missing', isUnsure: true }]);
  expect((await apart(40)).map(({ status, isUnsure }) => [status, isUnsure])).toEqual([['missing', undefined]]);
});

test('a discarded alternative records the decision that rejects it', async () => {
  const text = `${record('2. API', 'Plain requests.')}\n## Alternatives considered\n\nGraphQL subscriptions.\n`;
  const files = { 'docs/adr/0002-api.md': text };
  expect(await statusOf('the kiosk never uses GraphQL subscriptions', files)).toBe('recorded');
});

test('a recorded decision names the line of the sentence that states it', async () => {
  const base = guide('Ramps are steel.\nBookings are kept in SQLite.\nGates are red.');
  const [decision] = await decisionsOf({ body: MARKED, base });
  expect([decision?.where, decision?.proposal]).toEqual([[{ path: 'CLAUDE.md', line: 6 }], undefined]);
});

test('a missing decision names the most similar passage, unless it shares next to nothing', async () => {
  const nearestTo = async (line: string) => (await decisionsOf({ body: MARKED, base: guide(line) }))[0]?.nearest;
  expect(await nearestTo('**Bookings** are kept for `30` days.')).toEqual({
    path: 'CLAUDE.md',
    line: 5,
    text: 'Bookings are kept for 30 days.',
  });
  expect(await nearestTo('The kiosk is blue.')).toBeUndefined();
});

test.each([
  ['Steel rather than wood', 'steel', 'wood'],
  ["Don't use **wood**; use `steel`.", 'steel', 'wood'],
  ['Avoid wood and use steel', 'steel', 'wood'],
  ['We are dropping wood, because it rots', 'rots', 'wood'],
  ['Replace old wood with new steel', 'new steel', 'old wood'],
  ['Switch ramps from old wood to new steel', 'switch ramps new steel', 'old wood'],
  ['Use steel over wood', 'steel', 'wood'],
  ['Ramps go over water', 'ramps go water', ''],
  ['Steel supersedes wood', 'steel', 'wood'],
  ['Wood is now unsupported', '', 'wood unsupported'],
  ['Wood is **no longer** `supported`', '', 'wood longer supported'],
  ['Steel ramps, not wood ramps', 'steel', 'wood'],
  ['Notices mention no-shows', 'notices mention shows', ''],
  ['Stahl statt Holz', 'Stahl', 'Holz'],
  ['木材ではなく鋼材を使う', '鋼材を使う', '木材'],
  ['钢材而不是木材', '钢材', '木材'],
])('%j is for %j and against %j', (sentence, favoured, opposed) => {
  expect(stanceOf(sentence)).toEqual({ favoured: new Set(termsOf(favoured)), opposed: new Set(termsOf(opposed)) });
});

test('a short rule in the instructions counts, although a page says it at more length', async () => {
  const decision = 'refunds need a supervisor code, because cash went missing from the harbour tills';
  const head = { ...guide('- Refunds need a supervisor code.'), 'docs/refunds.md': decision };
  expect(await statusOf(decision, head)).toBe('recorded');
});

describe('Recorded-in', () => {
  const PATH = 'docs/adr/0001-fares.md';
  const amended = { base: { [PATH]: FARES }, head: { [PATH]: `${FARES}The device holds it all.\n` } };
  const locate = async (value: string, scenario: Scenario = {}) => {
    const [decision] = await decisionsOf({ ...scenario, body: `${MARKED}\nRecorded-in: ${value}` });
    return { status: decision?.status, where: decision?.where, remark: decision?.remark };
  };

  test.each([
    PATH,
    `./${PATH}.`,
    `/${PATH}#decision`,
    `${PATH}:3-12`,
    `<${PATH}>`,
    `${PATH}, at the end`,
    `see \`${PATH}\``,
    `[the record](${PATH})`,
    '0001-fares.md',
  ])('%s is believed, since the pull request adds text to it', async (value) => {
    expect(await locate(value, amended)).toEqual({ status: 'recorded', where: [{ path: PATH, line: 12 }] });
  });

  test.each([
    ['docs/adr/0004-fares.md', PATH, 'recorded'],
    ['docs/adr/0004-gates.md', PATH, 'missing'],
    ['docs/rfc/0004-fares.md', PATH, 'missing'],
    ['docs/adr/0004.md', 'docs/adr/0001.md', 'missing'],
  ])('%s, for a record that is now %s, is %s', async (value, path, status) => {
    expect(await locate(value, { head: { [path]: FARES } })).toMatchObject({ status });
  });

  test('may name a symbolic link to the instructions', async () => {
    const base = { 'AGENTS.md': GUIDE, 'CLAUDE.md': { link: 'AGENTS.md' } };
    expect(await locate('CLAUDE.md', { base, head: { 'AGENTS.md': `${GUIDE}So.\n` } })).toEqual({
      status: 'recorded',
      where: [{ path: 'AGENTS.md', line: 4 }],
    });
  });

  test('an unchanged record counts, but unchanged instructions only if the search finds the decision', async () => {
    expect(await locate(PATH, { base: { [PATH]: FARES } })).toMatchObject({ status: 'recorded', remark: undefined });
    expect(await locate('CLAUDE.md', { base: guide(BOOKINGS_TEXT) })).toMatchObject({ status: 'recorded' });
    expect(await locate('CLAUDE.md')).toEqual({
      status: 'elsewhere',
      where: [{ path: 'CLAUDE.md', line: 1 }],
      remark: saying('adds no text to `CLAUDE.md`'),
    });
  });

  test.each(['src/note.js', 'README.md'])('%s is elsewhere, although the pull request adds to it', async (path) => {
    expect(await locate(path, { head: { 'README.md': 'So.\n' } })).toEqual({
      status: 'elsewhere',
      where: [{ path, line: 1 }],
    });
  });

  test.each(['#12', 'harbour/ferry#12', 'FERRY-12', 'https://example.com/wiki'])('%s is elsewhere', async (value) => {
    expect(await locate(value)).toEqual({ status: 'elsewhere', where: [] });
  });

  test.each(['docs/typo.md', 'notes.md', 'src'])('%s names no single file, so the search decides', async (value) => {
    const base = { 'a/notes.md': 'So.\n', 'b/notes.md': 'So.\n' };
    expect(await locate(value, { base })).toEqual({ status: 'missing', where: [], remark: saying(`\`${value}\``) });
    expect(await locate(value, { base: { ...base, [PATH]: BOOKINGS } })).toMatchObject({
      status: 'recorded',
      remark: undefined,
    });
  });
});

describe('a line that has the words of the decision, and no "not"', () => {
  test.each([
    ['tickets show the surname', 'Tickets omit the surname.'],
    ['tickets omit the surname', 'Tickets show the surname.'],
    ['tickets show the passenger surname', 'Tickets hide the passenger surname.'],
    ['tickets show the passenger surname', 'The passenger surname is omitted from tickets.'],
    ['tickets show the passenger surname', 'The passenger surname is hidden on tickets.'],
    ['tickets show the passenger surname', 'Tickets leave out the passenger surname.'],
    ['tickets show the passenger surname', 'Tickets leave the passenger surname off.'],
    ['logs keep card numbers', 'Logs strip card numbers.'],
    ['logs contain card numbers', 'Logs redact card numbers.'],
    ['logs mask card numbers', 'Logs print card numbers.'],
    ['the importer validates ferry timetables', 'The importer ignores ferry timetables.'],
    ['CI runs the browser tests on forks', 'CI skips the browser tests on forks.'],
    ['CI skips the browser tests on forks', 'CI runs the browser tests on forks.'],
    ['the kiosk accepts foreign coins', 'The kiosk refuses foreign coins.'],
    ['the kiosk accepts foreign coins', 'The kiosk rejects foreign coins.'],
    ['the gateway allows anonymous uploads', 'The gateway blocks anonymous uploads.'],
    ['we keep cancelled bookings', 'Delete cancelled bookings.'],
    ['we delete cancelled bookings', 'Keep cancelled bookings.'],
    ['we retain failed payment events', 'Discard failed payment events.'],
    ['the parser preserves trailing comments', 'The parser strips trailing comments.'],
    ['the API exposes internal ids', 'The API hides internal ids.'],
    ['refunds increase the loyalty balance', 'Refunds decrease the loyalty balance.'],
    ['backups are encrypted at the harbour', 'Backups are unencrypted at the harbour.'],
    ['fares round up to whole cents', 'Fares round down to whole cents.'],
    ['tracing is on in production builds', 'Tracing is off in production builds.'],
    ['we commit the generated client', 'Ignore the generated client.'],
    ['the loader throws on unknown keys', 'The loader ignores unknown keys.'],
    ['receipts include the tax line', 'Receipts lack the tax line.'],
    ['admins can edit closed sailings', 'Prevent admins from editing closed sailings.'],
    ['the worker reports duplicate events', 'The worker suppresses duplicate events.'],
    ['sessions live in Redis', 'Sessions formerly lived in Redis.'],
    ['we use Vitest for unit tests', 'We tried Vitest for unit tests, and went back.'],
    ['we use Vitest for unit tests', 'Consider using Vitest for unit tests.'],
    ['we use Vitest for unit tests', 'Maybe use Vitest for unit tests some day.'],
    ['we use Vitest for unit tests', 'It is a mistake to use Vitest for unit tests.'],
    ['we use Vitest for unit tests', 'Bad: use Vitest for unit tests.'],
    ['the kiosk calls the gateway', 'The gateway calls the kiosk.'],
    ['migrations run before the deploy', 'The deploy runs before migrations.'],
    ['the billing package imports the ledger package', 'The ledger package imports the billing package.'],
    ['uploads are limited to 10 MB', 'Uploads are limited to 10 GB.'],
    ['timeouts are longer than the retry delay', 'Timeouts are shorter than the retry delay.'],
    ['a booking needs more than two passengers', 'A booking needs fewer than two passengers.'],
    ['reviews are always required for schema changes', 'Reviews are rarely required for schema changes.'],
    ['reviews are required for schema changes', 'Reviews are unnecessary for schema changes.'],
    ['booking ids are case-sensitive', 'Booking ids are case-insensitive.'],
    ['the audit table is readable by guests', 'The audit table is unreadable by guests.'],
    ['kiosk writes are blocking', 'Kiosk writes are non-blocking.'],
    ['dependency versions are pinned', 'Dependency versions are unpinned.'],
    ['health checks are authenticated', 'Health checks are unauthenticated.'],
    ['the fare cache is shared between tenants', 'The fare cache is separate between tenants.'],
    ['the worker pulls jobs from the queue', 'The worker pushes jobs to the queue.'],
    ['the replica is read-only for reports', 'The replica is writable for reports.'],
    ['the limiter fails open on Redis errors', 'The limiter fails closed on Redis errors.'],
    ['all timestamps are stored in UTC', 'All timestamps are stored in local time.'],
    ['we add a version prefix to routes', 'Remove the version prefix from routes.'],
    ['the job starts the ferry simulator', 'The job stops the ferry simulator.'],
    ['new sailings go at the top of the list', 'New sailings go at the bottom of the list.'],
    ['always use floats for fares', 'Always avoid floats for fares.'],
    ['we delete cancelled bookings', 'Stop deleting cancelled bookings.'],
    ['we delete cancelled bookings', 'Deleting cancelled bookings is forbidden.'],
  ])('"%s" is not recorded by "%s"', async (decision, line) => {
    expect(await statusOf(decision, guide(`- ${line}`))).toBe('missing');
    expect(await statusOf(decision, guide(`- ${line}`), 'base')).toBe('missing');
  });

  test.each([
    ['tickets omit the surname', 'Tickets never show the surname.'],
    ['tickets hide the passenger surname', 'Omit the passenger surname from tickets.'],
    ['tickets do not show the passenger surname', 'Tickets hide the passenger surname.'],
    ['CI skips the browser tests on forks', 'Do not run the browser tests on forks in CI.'],
    ['logs never contain card numbers', 'Strip card numbers from logs.'],
    ['we do not keep cancelled bookings', 'Delete cancelled bookings.'],
    ['tickets show the surname and hide the address', 'Tickets hide the address and show the surname.'],
    ['the parser rejects unknown keys', 'The parser throws on unknown keys.'],
    ['CI blocks on lint errors', 'CI fails on lint errors.'],
    ['logs truncate card numbers', 'Logs mask card numbers.'],
    ['we delete cancelled bookings', 'Purge cancelled bookings.'],
    ['tickets show the passenger surname', 'Tickets hide all but the passenger surname.'],
    ['tickets show the passenger surname', 'Tickets hide the address, and show the passenger surname.'],
    ['tickets show the passenger surname', 'Never omit the passenger surname from tickets.'],
    ['the kiosk refuses foreign coins', 'The kiosk does not accept foreign coins.'],
    ['admins cannot edit closed sailings', 'Prevent admins from editing closed sailings.'],
    ['we keep cancelled bookings instead of deleting them', 'Keep cancelled bookings.'],
    ['sessions live in Redis', 'Redis holds the sessions.'],
    ['health checks are unauthenticated', 'Health checks are not authenticated.'],
    ['dependency versions are not pinned', 'Dependency versions are unpinned.'],
    ['the kiosk calls the gateway', 'The gateway is called by the kiosk.'],
    ['the kiosk calls the gateway', 'Only the kiosk calls the gateway.'],
    ['the kiosk calls the gateway', 'The kiosk calls the gateway, and the gateway calls the bank.'],
    ['migrations run before the deploy', 'Before the deploy, run the migrations.'],
    ['migrations run before the deploy', 'Run migrations before the deploy.'],
    ['the billing package imports the ledger package', 'Package billing imports package ledger.'],
    ['we use Vitest for unit tests', 'We tried Jest, but use Vitest for unit tests.'],
    ['sessions live in Redis', 'Previously in files, sessions now live in Redis.'],
    ['we use Vitest for unit tests', 'Use Vitest for unit tests, and consider adding a snapshot.'],
    ['booking ids are case-insensitive', 'Booking ids are not case-sensitive.'],
    ['kiosk writes are non-blocking', 'Kiosk writes are never blocking.'],
    ['the index of sailings is internal to the planner', 'The sailing index is internal to the planner.'],
    ['the planner installs its own timetable index', 'The planner installs the timetable index.'],
    ['timeouts are longer than the retry delay', 'Keep timeouts longer than the retry delay.'],
    ['reviews are no longer required for schema changes', 'Reviews are unnecessary for schema changes.'],
    ['tickets hide the passenger surname', 'Avoid showing the passenger surname on tickets.'],
    ['the kiosk rejects foreign coins', 'Foreign coins are rejected by the kiosk.'],
    ['we drop support for Node 18', 'Support for Node 18 is dropped.'],
    ['we remove the legacy fare table', 'The legacy fare table is removed.'],
    ['never commit the generated client', 'Committing the generated client is forbidden.'],
    ['we keep kiosk receipts for 30 days', 'Delete kiosk receipts after 30 days.'],
    [
      'the harbour gateway accepts photo uploads smaller than 10 MB',
      'The harbour gateway refuses photo uploads larger than 10 MB.',
    ],
  ])('"%s" is recorded by "%s"', async (decision, line) => {
    expect(await statusOf(decision, guide(`- ${line}`))).toBe('recorded');
  });
});
