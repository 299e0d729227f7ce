import { describe, expect, test } from 'vitest';
import fc from 'fast-check';
import { applyEdits, type TextEdit } from '../../src/core/text/edits.js';
import { draftOf } from '../../src/decisions/drafting/draft.js';
import { editsFor } from '../../src/decisions/drafting/decision.js';
import { saying } from '../helpers/cases.js';
import { decisionsOf } from '../helpers/decisions.js';
import { check } from '../helpers/memory.js';
import { BOOKINGS_TEXT, config, FARES, GUIDE, guide, MARKED, rules } from '../helpers/samples.js';
import { baseFiles, type Files, type Scenario } from '../helpers/scenario.js';

const STATEMENT = 'Keep bookings in SQLite rather than Firestore, because the kiosk works offline.';
const TITLE = 'Keep bookings in SQLite rather than Firestore';
const DECISION_SECTION = `## Decision\n\n${STATEMENT}\n`;
const URL = 'https://example.com/harbour/ferry/pull/7';
const LINK = `Decided in <${URL}>.`;

/** `text` is the whole file once the proposal is applied. */
const CONVENTIONS: Record<string, { base: Files; path: string; text: string }> = {
  'no convention': {
    base: {},
    path: 'docs/decisions/2026-05-04-keep-bookings-in-sqlite.md',
    text: `# ${TITLE}\n\nDate: 2026-05-04\n\n${DECISION_SECTION}`,
  },
  'adr-tools': {
    base: { 'doc/adr/0001-fares.md': FARES },
    path: 'doc/adr/0002-keep-bookings-in-sqlite.md',
    text: `# 2. ${TITLE}\n\nDate: 2026-05-04\n\n## Status\n\nAccepted\n\n${DECISION_SECTION}`,
  },
  MADR: {
    base: {
      'docs/decisions/0007-a.md': '---\nstatus: "accepted"\ndate: 2026-01-01\n---\n# A\n\n## Decision Outcome\n\nSo.\n',
    },
    path: 'docs/decisions/0008-keep-bookings-in-sqlite.md',
    text: `---\nstatus: "accepted"\ndate: 2026-05-04\n---\n\n# ${TITLE}\n\n## Decision Outcome\n\n${STATEMENT}\n`,
  },
  'front matter with an id and a title': {
    base: { 'adr/adr009.md': "---\nid: adr009\ntitle: A\ntags: [fares]\ndate: '2026-01-01'\n---\nSo.\n" },
    path: 'adr/adr010.md',
    text: `---\nid: adr010\ntitle: "${TITLE}"\ndate: '2026-05-04'\n---\n\n# ${TITLE}\n\n${DECISION_SECTION}`,
  },
  'bold labels': {
    base: { 'adr/ADR-009_a.md': '# ADR-009: A\n\n- **Status**: Proposed\n- **Date**: 2026-01-01\n\nSo.\n' },
    path: 'adr/ADR-010_keep_bookings_in_sqlite.md',
    text: `# ADR-010: ${TITLE}\n\n- **Status**: Accepted\n- **Date**: 2026-05-04\n\n${DECISION_SECTION}`,
  },
  'labels in a table, whose rows are not copied': {
    base: { 'adr/0001-a.md': '# A\n\n| Field | Value |\n|-|-|\n| Status | Accepted |\n| Date | 2026-01-01 |\n\nSo.\n' },
    path: 'adr/0002-keep-bookings-in-sqlite.md',
    text: `# ${TITLE}\n\nDate: 2026-05-04\n\n${DECISION_SECTION}`,
  },
  log4brains: {
    base: { 'adr/20260101-a.md': '# A\n\n* Status: accepted\n\nSo.\n' },
    path: 'adr/20260504-keep-bookings-in-sqlite.md',
    text: `# ${TITLE}\n\n* Status: accepted\n* Date: 2026-05-04\n\n${DECISION_SECTION}`,
  },
  'plain labels': {
    base: { 'adr/2026-01-01-a.md': '# A\n\nStatus: Accepted\n\nSo.\n' },
    path: 'adr/2026-05-04-keep-bookings-in-sqlite.md',
    text: `# ${TITLE}\n\nStatus: Accepted\n\nDate: 2026-05-04\n\n${DECISION_SECTION}`,
  },
  AsciiDoc: {
    base: { 'doc/adr/0001-a.adoc': '= 1. A\n\n== Status\n\nAccepted\n' },
    path: 'doc/adr/0002-keep-bookings-in-sqlite.adoc',
    text: `= 2. ${TITLE}\n\nDate: 2026-05-04\n\n== Status\n\nAccepted\n\n== Decision\n\n${STATEMENT}\n`,
  },
  reStructuredText: {
    base: { 'docs/decisions/0001-a.rst': 'A thing\n=======\n\nSo.\n' },
    path: 'docs/decisions/0002-keep-bookings-in-sqlite.rst',
    text: `${TITLE}\n${'='.repeat(TITLE.length)}\n\nDate: 2026-05-04\n\nDecision\n--------\n\n${STATEMENT}\n`,
  },
  'a log with the newest heading first': {
    base: { 'DECISIONS.md': '# Log\n\n### 2 — B\n\nSo.\n\n### 1 — A\n\nSo.\n' },
    path: 'DECISIONS.md',
    text: `# Log\n\n### 3 — ${TITLE}\n\nDate: 2026-05-04\n\n${STATEMENT}\n\n### 2 — B\n\nSo.\n\n### 1 — A\n\nSo.\n`,
  },
  'a log with the newest heading last': {
    base: { 'DECISIONS.md': '## 2026-01-01: A\n\nSo.\n\n## 2026-02-01: B\n\nSo.\n' },
    path: 'DECISIONS.md',
    text: `## 2026-01-01: A\n\nSo.\n\n## 2026-02-01: B\n\nSo.\n\n## 2026-05-04: ${TITLE}\n\n${STATEMENT}\n`,
  },
  'a log of lines': {
    base: { 'DECISIONS.md': '[2026-01-01] Ramps are steel.' },
    path: 'DECISIONS.md',
    text: `[2026-01-01] Ramps are steel.\n[2026-05-04] ${STATEMENT}\n`,
  },
  'a log of lines with the newest first': {
    base: { 'DECISIONS.md': '- **2026-02-01** — Gates.\n- **2026-01-01** — Ramps.\n' },
    path: 'DECISIONS.md',
    text: `- **2026-05-04** — ${STATEMENT}\n- **2026-02-01** — Gates.\n- **2026-01-01** — Ramps.\n`,
  },
  'a log of undated lines': {
    base: { 'DECISIONS.md': '- Ramps.\n- Gates.\n' },
    path: 'DECISIONS.md',
    text: `- Ramps.\n- Gates.\n- 2026-05-04: ${STATEMENT}\n`,
  },
  'a log in the instructions': {
    base: guide('## Decisions\n\n- 2026-01-01: Ramps.\n\n## Style\n\nBe brief.'),
    path: 'CLAUDE.md',
    text: `${GUIDE}\n## Decisions\n\n- 2026-01-01: Ramps.\n- 2026-05-04: ${STATEMENT}\n\n## Style\n\nBe brief.\n`,
  },
  'a table': {
    base: {
      'DECISIONS.md': '| Date | Decision | Status |\r\n|-|-|-|\r\n| 2026-01-01 | Steel | Accepted |\r\n\r\nEnd.\r\n',
    },
    path: 'DECISIONS.md',
    text: `| Date | Decision | Status |\r\n|-|-|-|\r\n| 2026-01-01 | Steel | Accepted |\r\n| 2026-05-04 | ${STATEMENT} | Accepted |\r\n\r\nEnd.\r\n`,
  },
};

const proposalsFor = async (scenario: Scenario) =>
  (await decisionsOf({ body: MARKED, ...scenario })).flatMap(({ proposal }) => proposal ?? []);
const pathsFor = async (scenario: Scenario) => (await proposalsFor(scenario)).map(({ path }) => path);

/** The files that the edits change, as they are afterwards. */
function applied(edits: TextEdit[], base: Files): Files {
  const files = applyEdits(edits, (path) => baseFiles({ base })[path] as string | undefined);
  return Object.fromEntries(files.map(({ path, after }) => [path, after]));
}

test.each(Object.entries(CONVENTIONS))(
  'the proposed record follows %s, and once applied leaves no finding',
  async (_name, { base, path, text }) => {
    const head = applied(await proposalsFor({ base }), base);
    expect(head).toEqual({ [path]: text });
    const all = applied((await decisionsOf({ base, body: MARKED })).flatMap(editsFor), base);
    const report = await check({ base, head: all, body: MARKED });
    expect(report).toMatchObject({ fresh: [], decisions: [{ status: 'recorded' }] });
  },
);

test.each(Object.entries(CONVENTIONS))('with %s, the record links to the pull request', async (_name, { base }) => {
  const proposals = await proposalsFor({ base, url: URL });
  expect(proposals).toMatchObject([{ text: saying(LINK) }]);
  expect(await decisionsOf({ base, head: applied(proposals, base), body: MARKED })).toMatchObject([
    { status: 'recorded' },
  ]);
});

test("the sentence after an inferred decision goes under the newest record's Context heading", async () => {
  const base = { 'adr/0001-a.md': '# A\n\n## Context and problem\n\nSo.\n' };
  const [proposal] = await proposalsFor({ base, url: URL, body: 'We decided to paint gates red. Fog hides grey.' });
  expect(proposal?.text).toBe(
    `# Paint gates red\n\nDate: 2026-05-04\n\n## Context and problem\n\nFog hides grey.\n\n${LINK}\n\n## Decision\n\nWe decided to paint gates red.\n`,
  );
});

test('a table row gets the next id, the link as its reason, and escaped bars', async () => {
  const base = {
    'DECISIONS.md':
      '| ID | Decision date | Title | Owner | Why |\n|-|-|-|-|-|\n| D-09 | 2026-01-01 | Steel | Deck crew | Rot |\n',
  };
  expect(await proposalsFor({ base, url: URL, body: 'Decision: split on | because it is rare' })).toMatchObject([
    { text: `| D-10 | 2026-05-04 | Split on \\| because it is rare. |  | It is rare. ${LINK} |\n` },
  ]);
});

test.each([
  [
    'adr/0001-a.md',
    '# A\n\n## Decision Drivers\n\nSo.\n\n## Considered Options\n\nSo.\n\n## Decision Outcome\n\nSo.\n',
    `## Decision Drivers\n\nThe kiosk works offline.\n\n## Considered Options\n\n- Keep bookings in SQLite\n- Firestore\n\n## Decision Outcome\n\n${STATEMENT}\n`,
  ],
  [
    'adr/0001-a.md',
    '# A\n\n## Context\n\nSo.\n\n## Decision\n\nSo.\n\n## Alternatives considered\n\nSo.\n\n## Consequences\n\nSo.\n',
    `## Context\n\nThe kiosk works offline.\n\n${DECISION_SECTION}\n## Alternatives considered\n\n- Firestore\n`,
  ],
  [
    'DECISIONS.md',
    '## 2026-01-01: A\n\n- **Decision:** So.\n- **Why:** So.\n- **Rejected:** So.\n',
    `- **Decision:** ${STATEMENT}\n- **Why:** The kiosk works offline.\n- **Rejected:** Firestore\n`,
  ],
  [
    'DECISIONS.md',
    '| Decision | Rationale | Alternatives |\n|-|-|-|\n| A | So | So |\n',
    `| ${STATEMENT} | The kiosk works offline. | Firestore |\n`,
  ],
])('beside %s with %j, the reason and the rejected option go in their own places', async (path, example, ending) => {
  const [proposal] = await proposalsFor({ base: { [path]: example } });
  expect(proposal?.text.slice(-ending.length)).toBe(ending);
});

test("a new year's first record has that year in its title and id", async () => {
  const base = { 'adr/2025-007-a.md': '---\nid: ADR-2025-007\n---\n# ADR-2025-007: A\n\nSo.\n' };
  expect(await proposalsFor({ base })).toMatchObject([
    { text: saying('id: ADR-2026-001\n---\n\n# ADR-2026-001: Keep') },
  ]);
});

describe('numbers and names', () => {
  const body = `${MARKED}\n\nDecision: gates are red, because of fog.`;

  test('skip those on the base branch, and differ for each decision', async () => {
    expect(
      await pathsFor({ base: { 'doc/adr/0001-fares.md': FARES }, tip: { 'doc/adr/0002-ramps.md': FARES }, body }),
    ).toEqual(['doc/adr/0003-keep-bookings-in-sqlite.md', 'doc/adr/0004-gates-are-red.md']);
  });

  test('go on from the highest in a log', async () => {
    const base = { 'DECISIONS.md': '## D-07: A\n\nSo.\n\n## D-09: B\n\nSo.\n' };
    expect(await proposalsFor({ base, body })).toMatchObject([
      { text: saying('## D-10: Keep') },
      { text: saying('## D-11: Gates') },
    ]);
  });

  test('never repeat a dated name that is taken', async () => {
    const tip = { 'docs/decisions/2026-05-04-gates-are-red.md': FARES };
    expect(await pathsFor({ tip, body: 'Decision: gates are red, since a\nDecision: gates are red, since b' })).toEqual(
      ['docs/decisions/2026-05-04-gates-are-red-2.md', 'docs/decisions/2026-05-04-gates-are-red-3.md'],
    );
  });

  test.each([
    [['9-a.md', '10-b.rst'], '11-keep-bookings-in-sqlite.rst'],
    [['0001-a.md', '2026-01-01-b.md'], '0002-keep-bookings-in-sqlite.md'],
    [['0001-a.md', '2026-01-01-b.md', '2026-02-01-c.md'], '2026-05-04-keep-bookings-in-sqlite.md'],
    [['2025-007-a.md', '2026-002-b.md'], '2026-003-keep-bookings-in-sqlite.md'],
    [['ADR-2024-009-a.md', 'ADR-2025-002-b.md'], 'ADR-2026-001-keep-bookings-in-sqlite.md'],
    [['adr-20260112-a.md'], 'adr-20260504-keep-bookings-in-sqlite.md'],
    [['2026_01_12_a_b.md'], '2026_05_04_keep_bookings_in_sqlite.md'],
    [['2026-01-a.md'], '2026-05-keep-bookings-in-sqlite.md'],
    [['28.01.2026 a b.md'], '04.05.2026 keep bookings in sqlite.md'],
    [['260112-a.md'], '260504-keep-bookings-in-sqlite.md'],
    [['20260112093000-a.md'], '20260504000000-keep-bookings-in-sqlite.md'],
    [['2025-12-01_007-a.md', '2026-01-12_008-b-c.md'], '2026-05-04_009-keep-bookings-in-sqlite.md'],
    [['2026-01-12-01-a.md', '2026-02-01-01-b.md'], '2026-05-04-01-keep-bookings-in-sqlite.md'],
    [['0001-a.md', '0002-b.md', 'review-0900-c.md'], '0003-keep-bookings-in-sqlite.md'],
    [['fares.adoc'], '2026-05-04-keep-bookings-in-sqlite.adoc'],
  ])('after %j comes %s', async (names, expected) => {
    const base = Object.fromEntries(names.map((name) => [`adr/${name}`, FARES]));
    expect(await pathsFor({ base })).toEqual([`adr/${expected}`]);
  });
});

describe('a record goes to', () => {
  const records = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, FARES]));
  const LOG = { 'DECISIONS.md': '2026-01-01: Ramps are steel.\n' };
  const CASES: Record<string, [Files, string]> = {
    'the configured folder, even if empty': [
      { ...records('adr/01-a.md'), ...config('decisions: { records: [why/] }') },
      'why/',
    ],
    'the folder nearest to the change': [
      records('docs/adr/01-a.md', 'docs/adr/02-b.md', 'src/adr/01-a.md'),
      'src/adr/',
    ],
    "the repository's folder, not another package's": [
      records('app/adr/01-a.md', 'app/adr/02-b.md', 'docs/adr/01-a.md'),
      'docs/adr/',
    ],
    'the fuller of two folders': [records('adr/01-a.md', 'decisions/01-a.md', 'decisions/02-b.md'), 'decisions/'],
    'decisions rather than RFCs': [records('adr/01-a.md', 'rfcs/01-a.md', 'rfcs/02-b.md'), 'adr/'],
    'the RFCs if there is nothing else': [records('rfcs/01-a.md'), 'rfcs/'],
    'a log rather than RFCs': [{ ...LOG, ...records('rfcs/01-a.md') }, 'DECISIONS.md'],
    'a folder rather than a log': [{ ...LOG, ...records('adr/01-a.md') }, 'adr/'],
    'a new folder if the log has no entry': [{ 'DECISIONS.md': '# Decisions\n' }, 'docs/decisions/'],
    'a new folder if the log in the instructions is undated': [guide('## Decisions\n\n- Ramps.'), 'docs/decisions/'],
    'a new folder if the instructions with the log are nearly full': [
      guide(`${rules(170)}\n## Decisions\n\n- 2026-01-01: Ramps.`),
      'docs/decisions/',
    ],
  };
  test.each(Object.entries(CASES))('%s', async (_name, [base, start]) => {
    expect(await pathsFor({ base })).toEqual([expect.stringMatching(`^${start}`)]);
  });

  test("the repository's folder if the change reaches beyond one package", async () => {
    const scenario = { base: records('docs/adr/01-a.md', 'src/adr/01-a.md'), head: { 'web/app.js': 'start();\n' } };
    expect(await pathsFor(scenario)).toEqual([expect.stringMatching('^docs/adr/')]);
  });
});

describe('in a repository of packages', () => {
  const base = {
    'web/CLAUDE.md': '# Web\n\nBe brief.\n',
    'docs/adr/0001-a.md': FARES,
    'web/docs/adr/0001-a.md': FARES,
  };
  const inWeb = { 'src/note.js': null, 'web/app.js': 'start();\n' };

  test.each<[string, Files, string, string]>([
    ['buttons are red', inWeb, 'web/CLAUDE.md', 'web/docs/adr/'],
    ['buttons in the web package are red', {}, 'web/CLAUDE.md', 'web/docs/adr/'],
    ['buttons are red in every package', inWeb, 'CLAUDE.md', 'docs/adr/'],
    ['web links are red', {}, 'CLAUDE.md', 'docs/adr/'],
  ])('"%s", with the change %j, goes to %s or %s', async (text, head, instructions, folder) => {
    expect(await pathsFor({ base, head, body: `Decision: ${text}` })).toEqual([instructions]);
    expect(await pathsFor({ base, head, body: `Decision: ${text}, because of fog` })).toEqual([
      expect.stringMatching(`^${folder}`),
    ]);
  });
});

describe('a short rule', () => {
  const body = 'Decision: gates are red';
  const A_RECORD = expect.stringMatching(/^docs\/decisions\//);

  test.each([
    [GUIDE, `${GUIDE}\n- Gates are red.\n`],
    [`${GUIDE}\n- Be brief.\n`, `${GUIDE}\n- Be brief.\n- Gates are red.\n`],
  ])('becomes the last list item of the instructions', async (before, after) => {
    const base = { 'CLAUDE.md': before };
    expect(applied(await proposalsFor({ base, body }), base)).toEqual({ 'CLAUDE.md': after });
  });

  test('has at most 140 characters', async () => {
    const pathAt = (length: number) => pathsFor({ body: `Decision: ${'gates are re'.padEnd(length, 'd')}` });
    expect([await pathAt(140), await pathAt(141)]).toEqual([['CLAUDE.md'], [A_RECORD]]);
  });

  test.each(
    Object.entries<Scenario>({
      'there are no instructions': { base: { 'CLAUDE.md': null } },
      'the lines are nearly used up': { base: guide(rules(180)) },
      'the characters are nearly used up': { base: config(`size: { max-characters: ${GUIDE.length + 20} }`) },
      'the startup tokens are nearly used up': {
        base: { ...guide(rules(100)), ...config('size: { max-startup-tokens: 500 }') },
      },
      'an agent would soon cut the file off': {
        base: { 'CLAUDE.md': null, 'AGENTS.md': `${'Mind the gap. '.repeat(2200)}\n` },
      },
      'the instructions end in an open fence': { base: guide('```') },
      'the instructions end in an open comment': { base: guide('<!-- Notes') },
      'it would act as an import': { body: 'Decision: gates belong to **@deck/crew**' },
      'a reason follows it': { body: 'We decided to paint gates red. Fog hides grey.' },
    }),
  )('becomes a record if %s', async (_name, scenario) => {
    expect(await pathsFor({ body, ...scenario })).toEqual([A_RECORD]);
  });

  test('uses up room, so that later ones become records', async () => {
    const many = ['gates are red', 'ramps are steel', 'decks are numbered', 'tickets are paper', 'ropes are nylon'];
    const paths = await pathsFor({ base: guide(rules(170)), body: `Decision:\n- ${many.join('\n- ')}` });
    expect([paths[0], paths.at(-1)]).toEqual(['CLAUDE.md', A_RECORD]);
  });
});

test('a decision that is in other prose becomes a line that points there', async () => {
  const base = { 'CLAUDE.md': null, '.claude/CLAUDE.md': GUIDE };
  expect(await proposalsFor({ base, head: { 'docs/storage.md': BOOKINGS_TEXT } })).toMatchObject([
    { path: '.claude/CLAUDE.md', text: `\n- ${STATEMENT} See \`../docs/storage.md\`.\n` },
  ]);
});

test('only the unrecorded decisions get a proposal', async () => {
  const scenario = { base: guide(BOOKINGS_TEXT), body: `${MARKED}\nDecision: gates are red` };
  expect(await proposalsFor(scenario)).toMatchObject([{ text: saying('Gates are red.') }]);
});

test.each([
  ["We've agreed to paint gates red, so they show.", { title: 'Paint gates red', slug: 'paint-gates-red' }],
  ['From now on, **gates** are red. Fog hides grey.', { title: 'Gates are red', slug: 'gates-are-red' }],
  ["the café's crêpes are free.", { title: "The café's crêpes are free", slug: 'the-cafes-crepes-are-free' }],
  ['pnpm installs it', { title: 'pnpm installs it', statement: 'pnpm installs it.' }],
  ['iOS comes first!', { statement: 'iOS comes first!' }],
  ['予約を保存する', { slug: '予約を保存する', statement: '予約を保存する' }],
  ['a b c d e f g h i', { slug: 'a-b-c-d-e-f-g-h' }],
  [`${'a'.repeat(59)} ${'b'.repeat(20)}`, { slug: 'a'.repeat(59), title: `A${'a'.repeat(58)} ${'b'.repeat(20)}` }],
  [
    'keep the bookings of every kiosk in SQLite on the device itself rather than in Firestore, because it is offline',
    {
      title: 'Keep the bookings of every kiosk in SQLite on the device itself',
      slug: 'keep-the-bookings-of-every-kiosk-in-sqlite',
    },
  ],
  [
    'gates (the outer ones, and those on the car deck) close at dusk — the night watch opens them on request',
    { title: 'Gates close at dusk — the night watch opens them on request' },
  ],
  [
    'crew may board with a pass, a ticket, or a letter that the harbour master has signed in the last year',
    { title: 'Crew may board with a pass, a ticket, or a letter that the harbour master has signed in the last year' },
  ],
  [
    'a gate takes exactly one ticket at a time and refuses a second scan of the same code',
    { title: 'A gate takes exactly one ticket at a time' },
  ],
  [
    'the night ferry — the one that sails past the lighthouse — takes no lorries on board',
    { title: 'The night ferry takes no lorries on board' },
  ],
  ...[
    'The night ferry, which sails past the lighthouse at two, takes no lorries on board',
    'If a sailing is late and misses the tide, passengers get their fare back at the kiosk',
    'Tickets show a check digit between the number of the route and the time of sailing',
  ].map((title): [string, object] => [title, { title }]),
  ['log with `a; b: c`, e.g. on deck', { title: 'Log with `a; b: c`, e.g. on deck' }],
  ['crew may board the ferry at any of the gates', { slug: 'crew-may-board-the-ferry-at-any' }],
  ['Because wood rots, ramps are steel', { title: 'Ramps are steel', reason: 'Wood rots.' }],
  ['we chose steel over wood so that ramps last', { options: ['steel', 'wood'], reason: 'So that ramps last.' }],
  ['send fares over HTTPS', { options: undefined, reason: '' }],
  ['**Status:** Accepted. Ramps are steel', { title: 'Ramps are steel', statement: 'Ramps are steel.' }],
  [
    'Status: lines stay in English',
    { title: '`Status:` lines stay in English', statement: '`Status:` lines stay in English.' },
  ],
  ['🚢', { slug: 'decision' }],
  ['# of gates is 2', { statement: '\\# of gates is 2.' }],
  ['1. gates', { statement: '1\\. gates.' }],
  ['Ban <!-- in text', { statement: 'Ban <\\!-- in text.' }],
])('the draft of %j has %j', (text, expected) => {
  expect(draftOf({ text, context: '' }, '2026-05-04', undefined)).toMatchObject(expected);
});

test.each([
  ['a log of lines', 'paper tickets are superseded by QR codes, because paper gets wet'],
  ['a log in the instructions', 'keep the rota in @docs/rota.md, because the crew edits it'],
  ['log4brains', 'Status: lines stay in English, because tools read them'],
])('in %s, the proposal for "%s" passes the check', async (convention, text) => {
  const { base } = CONVENTIONS[convention]!;
  const body = `Decision: ${text}`;
  const head = applied(await proposalsFor({ base, body }), base);
  expect(await check({ base, head, body })).toMatchObject({ verdict: 'pass' });
});

test('whatever else the decision is, applying the proposal records it', async () => {
  const words = [
    'never',
    'not',
    'the',
    'use',
    'ramps',
    'Steel',
    'over',
    'because',
    'rejected',
    'TBD',
    '{title}',
    '`a.md`',
    '@crew',
    '@docs/rota.md',
    'is superseded by',
    '|',
    '#',
    '```',
    '<b>',
    '<!--',
    '-->',
    '**',
    '1.',
    '予約',
    'не',
    '🚢',
    '[x](y)',
    '2026-01-01',
    '&amp;',
    '\\',
  ];
  const decisions = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 8 }).map((some) => some.join(' '));
  const bases = Object.values(CONVENTIONS).map(({ base }) => base);
  let cleared = 0;
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...bases), decisions, async (base, text) => {
      const body = `Decision: ${text}`;
      const proposals = await proposalsFor({ base, body });
      if (proposals.length === 0) return;
      const report = await check({ base, head: applied(proposals, base), body });
      expect([report.verdict, report.decisions[0].status]).toEqual(['pass', 'recorded']);
      cleared += 1;
    }),
    { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 60), endOnFailure: true },
  );
  expect(cleared).toBeGreaterThan(30);
});
