import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../src/core/text/edits.js';
import { recordsIn } from '../../src/decisions/records/record-set.js';
import { recordDecisions } from '../../src/operations/record.js';
import { saying } from '../helpers/cases.js';
import { changeOf } from '../helpers/decisions.js';
import { check, comparisonOf } from '../helpers/memory.js';
import { guide, record } from '../helpers/samples.js';
import { baseFiles, type Files } from '../helpers/scenario.js';

const DECISION = 'ramps are steel, because wood rots';
const OLD = 'adr/0001-wood.md';
const NEW = 'adr/0002-ramps-are-steel.md';
const LINK = '[ADR-0002](0002-ramps-are-steel.md)';
const BACK = '[ADR-0001](0001-wood.md)';
const TEXT = '\n## Decision\n\nWe build with wood.\n';
const WOOD = record('1. Wood', 'We build with wood.');

/** The files that `record --supersedes` changes, as they are afterwards. */
async function superseding(base: Files, names: string | string[] = OLD, decision = DECISION) {
  const { edits, outdated } = await recordDecisions(comparisonOf({ base }), { decision, supersedes: [names].flat() });
  const edited = applyEdits(edits, (path) => baseFiles({ base })[path] as string | undefined);
  return { files: Object.fromEntries(edited.map(({ path, after }) => [path, after])), outdated };
}

/** The old record's top before and after, and what the new record says of it. */
const FORMATS: Record<string, [before: string, after: string, back: string]> = {
  'adr-tools': [
    '# 1. Wood\n\n## Status\n\nAccepted\n',
    '# 1. Wood\n\n## Status\n\nSuperseded by [2. Ramps are steel](0002-ramps-are-steel.md)\n',
    'Accepted\n\nSupersedes [1. Wood](0001-wood.md)\n',
  ],
  'a status with a history': [
    '# Wood\n\n## Status\n\nAccepted on 2026-01-12.\n\nAmends the plan.\n',
    `# Wood\n\n## Status\n\nSuperseded by ${LINK}. Before that: Accepted on 2026-01-12.\n\nAmends the plan.\n`,
    `Supersedes ${BACK}`,
  ],
  'a status that ends a part of another record': [
    '# Wood\n\n## Status\n\nAccepted\n\nPartially reverses the plan.\n',
    `# Wood\n\n## Status\n\nSuperseded by ${LINK}\n\nPartially reverses the plan.\n`,
    `Supersedes ${BACK}`,
  ],
  'an empty section': ['# Wood\n\n## Status\n', `# Wood\n\n## Status\n\nSuperseded by ${LINK}\n`, `Supersedes ${BACK}`],
  'MADR 2': [
    '# Wood\n\n* Status: accepted\n* Date: 2026-01-12\n',
    `# Wood\n\n* Status: superseded by ${LINK}\n* Date: 2026-01-12\n`,
    `* Status: accepted\n* Supersedes: ${BACK}\n* Date`,
  ],
  'a bold label and a comment': [
    '# Wood\n\n**Status**: ACCEPTED <!-- or Rejected -->\n',
    `# Wood\n\n**Status**: SUPERSEDED by ${LINK} <!-- or Rejected -->\n`,
    `**Supersedes**: ${BACK}`,
  ],
  'a bold value with an emoji': [
    '# Wood\n\n- Status: ✅ **Accepted**\n',
    `# Wood\n\n- Status: **Superseded** by ${LINK}\n`,
    `- Supersedes: ${BACK}`,
  ],
  'a bold line': [
    '# Wood\n\n**Status: Accepted**\n',
    `# Wood\n\n**Status: Superseded by ${LINK}**\n`,
    `**Status:** Accepted\n\n**Supersedes:** ${BACK}`,
  ],
  'fields that share a line': [
    '# Wood\n\nDate: 2026-01-12 · Status: Accepted · Owner: deck\n',
    `# Wood\n\nDate: 2026-01-12 · Status: Superseded by ${LINK} · Owner: deck\n`,
    `Supersedes: ${BACK}`,
  ],
  'a line that waits for the successor': [
    '# Wood\n\n- Status: Accepted\n- Superseded by: none\n',
    `# Wood\n\n- Status: Superseded by ${LINK}\n- Superseded by: ${LINK}\n`,
    `- Supersedes: ${BACK}`,
  ],
  'a table of two columns': [
    '# Wood\n\n| Field | Value |\n|-|-|\n| Status | Accepted |\n| Owner | Deck |\n',
    `# Wood\n\n| Field | Value |\n|-|-|\n| Status | Superseded by ${LINK} |\n| Owner | Deck |\n`,
    `Supersedes: ${BACK}`,
  ],
  'a table of one row': [
    '# Wood\n\n| Owner | Status | Team |\n|-|-|-|\n| Accepted Ltd | Accepted | Deck |\n',
    `# Wood\n\n| Owner | Status | Team |\n|-|-|-|\n| Accepted Ltd | Superseded by ${LINK} | Deck |\n`,
    `Supersedes: ${BACK}`,
  ],
  'TOML front matter, which stays as it is': [
    '+++\ntitle = "Wood"\n+++\n\nRamps are wood.\n',
    `+++\ntitle = "Wood"\n+++\n\nSuperseded by ${LINK}.\n\nRamps are wood.\n`,
    `Supersedes: ${BACK}`,
  ],
  'MADR 4': [
    '---\nstatus: "accepted" # or rejected\n---\n# Wood\n',
    '---\nstatus: "superseded by ADR-0002" # or rejected\n---\n# Wood\n',
    `Supersedes: ${BACK}`,
  ],
  'front matter and a section': [
    '---\nstatus: accepted\ntags: [Accepted]\n---\n# Wood\n\n## Status\n\nAccepted\n',
    `---\nstatus: superseded\ntags: [Superseded]\n---\n# Wood\n\n## Status\n\nSuperseded by ${LINK}\n`,
    `Supersedes ${BACK}`,
  ],
  'keys for both directions': [
    '---\nid: ADR-0001\nstatus: accepted\nsupersedes: []\nsuperseded_by: null\n---\n# Wood\n',
    '---\nid: ADR-0001\nstatus: superseded\nsupersedes: []\nsuperseded_by: ADR-0002\n---\n# Wood\n',
    'supersedes: [ADR-0001]\n---',
  ],
  adrkit: [
    '---\nid: "0001"\nstatus: accepted\nsupersedes: []\naffects: []\n---\n# Wood\n',
    '---\nid: "0001"\nstatus: superseded\nsupersedes: []\naffects: []\nsupersededBy: "0002"\n---\n# Wood\n',
    'supersedes: ["0001"]\n---',
  ],
  'a badge': [
    '# Wood\n\n![](https://example.com/badge/status-accepted-blue)\n',
    `# Wood\n\nSuperseded by ${LINK}.\n\n![](https://example.com/badge/status-superseded-blue)\n`,
    `Supersedes: ${BACK}`,
  ],
  'no status': ['# Wood\n', `# Wood\n\nSuperseded by ${LINK}.\n`, `Supersedes: ${BACK}`],
  'only the status of a step': [
    '# Wood\n\n## Context\n\nSo.\n\n## Plan\n\nStatus: done\n',
    `# Wood\n\nSuperseded by ${LINK}.\n\n## Context\n\nSo.\n\n## Plan\n\nStatus: done\n`,
    `Supersedes: ${BACK}`,
  ],
};

describe.each(Object.entries(FORMATS))('with %s', (_name, [before, after, back]) => {
  const base = { ...guide('Read `adr/` first.'), [OLD]: before + TEXT };

  test('only the status changes, and the records link to each other', async () => {
    const { files } = await superseding(base);
    expect(files).toEqual({ [OLD]: after + TEXT, [NEW]: saying(back) });
    const body = `Decision: ${DECISION}\nSupersedes: ADR-1`;
    expect(await check({ base, head: files, body })).toMatchObject({ fresh: [], decisions: [{ status: 'recorded' }] });
    const { records } = (await changeOf({ base, head: files })).head;
    const [old] = recordsIn(records.byPath().get(OLD)!);
    expect([old!.status, records.successorsOf(old!).map(({ path }) => path)]).toEqual(['superseded', [NEW]]);
  });

  test('a second run changes nothing', async () => {
    expect((await superseding({ ...base, ...(await superseding(base)).files })).files).toEqual({});
  });

  test('a byte-order mark and CRLF are kept', async () => {
    const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    expect((await superseding({ [OLD]: saved(before + TEXT) })).files[OLD]).toBe(saved(after + TEXT));
  });
});

/** The base, the record's name, and text that each changed file must hold. */
const OTHERS: Record<string, [Files, string, Record<string, string>]> = {
  log4brains: [
    {
      '.log4brains.yml': 'project:\n  adrFolder: adr\n',
      'adr/20260112-wood.md': `# Wood\n\n- Status: accepted\n${TEXT}`,
    },
    '20260112-wood',
    {
      'adr/20260112-wood.md': '- Status: superseded by [20260504-ramps-are-steel](20260504-ramps-are-steel.md)\n',
      'adr/20260504-ramps-are-steel.md': '## Links\n\n- Supersedes [20260112-wood](20260112-wood.md)\n',
    },
  ],
  'a package in log4brains': [
    {
      '.log4brains.yml': 'project:\n  adrFolder: adr\n  packages:\n    - { name: deck, adrFolder: ./web/adr }\n',
      'web/adr/20260112-wood.md': `# Wood\n\n- Status: accepted\n${TEXT}`,
    },
    '20260112-wood',
    {
      'web/adr/20260112-wood.md': 'superseded by [deck/20260504-ramps-are-steel](20260504-ramps-are-steel.md)\n',
      'web/adr/20260504-ramps-are-steel.md': '- Supersedes [deck/20260112-wood](20260112-wood.md)\n',
    },
  ],
  'a log with bare numbers and a table of contents': [
    { 'DECISIONS.md': '# Log\n\n- [1. Wood](#1-wood)\n\n## 1. Wood\n\nWood.\n' },
    'DECISIONS.md#1',
    { 'DECISIONS.md': '## 1. Wood\n\nSuperseded by [2](#2-ramps-are-steel).\n' },
  ],
  "the folder's spelling and links": [
    {
      'adr/0000-rope.md': record('0. Rope', 'Rope.', 'Superceded by [ADR 1: Wood](./0001-wood.md)'),
      [OLD]: WOOD,
    },
    '1',
    {
      [OLD]: 'Superceded by [ADR 2: Ramps are steel](./0002-ramps-are-steel.md)\n',
      [NEW]: 'Supercedes [ADR 1: Wood](./0001-wood.md)\n',
    },
  ],
  "the folder's language": [
    {
      'adr/0000-rope.md': '# Corde\n\nStatut : remplacé par [0001](0001-wood.md)\n',
      [OLD]: `# Bois\n\nStatut : accepté\n${TEXT}`,
    },
    'adr 1',
    { [OLD]: 'Statut : remplacé par [0002](0002-ramps-are-steel.md)\n', [NEW]: '[0001](0001-wood.md)' },
  ],
  "a site's addresses": [
    { 'adr/0000-rope.md': record('0. Rope', 'Rope.', 'Superseded by [ADR 1](/adr/1)'), [OLD]: WOOD },
    `[the old one](${OLD})`,
    { [OLD]: 'Superseded by [ADR 2](/adr/2)\n', [NEW]: 'Supersedes [ADR 1](/adr/1)\n' },
  ],
  'numbers after dates': [
    { 'adr/2026-01-12_001-wood.md': WOOD },
    'ADR-1',
    {
      'adr/2026-01-12_001-wood.md': '[2. Ramps are steel](2026-05-04_002-ramps-are-steel.md)',
      'adr/2026-05-04_002-ramps-are-steel.md': '[1. Wood](2026-01-12_001-wood.md)',
    },
  ],
  'a translation': [
    { [OLD]: WOOD, 'adr/0001-wood.de.md': '# Holz\n\nStatus: Akzeptiert\n' },
    'ADR-0001',
    { [OLD]: 'Superseded by', 'adr/0001-wood.de.md': 'Status: Superseded by', [NEW]: '(0001-wood.md)' },
  ],
  AsciiDoc: [
    { 'adr/0001-wood.adoc': '= 1. Wood\n\n== Status\n\nAccepted\n\n== Decision\n\nWood.\n' },
    'ADR-1',
    {
      'adr/0001-wood.adoc': '== Status\n\nSuperseded by link:0002-ramps-are-steel.adoc[ADR-0002]\n\n',
      'adr/0002-ramps-are-steel.adoc': 'Accepted\n\nSupersedes link:0001-wood.adoc[ADR-0001]\n',
    },
  ],
  reStructuredText: [
    { 'adr/0001-wood.rst': 'Wood\n====\n\nDecision\n--------\n\nWood.\n' },
    'ADR-1',
    {
      'adr/0001-wood.rst': 'Wood\n====\n\nSuperseded by `ADR-0002 <0002-ramps-are-steel.rst>`_.\n\nDecision\n',
      'adr/0002-ramps-are-steel.rst': '`ADR-0001 <0001-wood.rst>`_',
    },
  ],
  'a folder for each record': [
    { 'adr/0001-wood/README.md': WOOD },
    'adr/0001-wood/',
    {
      'adr/0001-wood/README.md': '(../0002-ramps-are-steel/README.md)',
      'adr/0002-ramps-are-steel/README.md': '(../0001-wood/README.md)',
    },
  ],
  'a log of numbered headings': [
    {
      'DECISIONS.md':
        '# Log\n\n## D-02: Gates\n\nStatus: accepted\n\nRed.\n\n## D-01: Wood\n\nStatus: accepted\n\nWood.\n',
    },
    'D-01',
    {
      'DECISIONS.md':
        '# Log\n\n## D-03: Ramps are steel\n\nStatus: accepted\n\nSupersedes: D-01\n\nDate: 2026-05-04\n\nRamps are steel, because wood rots.\n\n' +
        '## D-02: Gates\n\nStatus: accepted\n\nRed.\n\n## D-01: Wood\n\nStatus: superseded by D-03\n\nWood.\n',
    },
  ],
  'a log of dated headings': [
    { 'DECISIONS.md': '## 2026-01-12: Wood\n\nWood.\n' },
    'DECISIONS.md#2026-01-12',
    {
      'DECISIONS.md':
        '## 2026-01-12: Wood\n\nSuperseded by [the entry of 2026-05-04](#2026-05-04-ramps-are-steel).\n\nWood.\n\n' +
        '## 2026-05-04: Ramps are steel\n\nSupersedes [the entry of 2026-01-12](#2026-01-12-wood).\n\nRamps are steel,',
    },
  ],
  'a log of lines': [
    { 'DECISIONS.md': '[2026-01-12] Wood.\n[2026-02-01] Red gates.' },
    'DECISIONS.md:2',
    {
      'DECISIONS.md':
        '[2026-01-12] Wood.\n[2026-02-01] Red gates. (superseded by the entry of 2026-05-04)\n' +
        '[2026-05-04] Ramps are steel, because wood rots. Supersedes the entry of 2026-02-01.\n',
    },
  ],
  'a table': [
    { 'DECISIONS.md': '| ID | Decision | Status |\n|-|-|-|\n| D-1 | Wood | Accepted |\n' },
    'DECISIONS.md#D-1',
    {
      'DECISIONS.md':
        '| D-1 | Wood | Superseded by D-2 |\n| D-2 | Ramps are steel, because wood rots. | Accepted (supersedes D-1) |\n',
    },
  ],
  'a table with no status': [
    { 'DECISIONS.md': '| ID | Decision |\n|-|-|\n| D-1 | Wood |\n' },
    'D-1',
    { 'DECISIONS.md': '| D-1 | Wood (superseded by D-2) |\n' },
  ],
  'a KEP': [
    {
      ...guide('Read `docs/decisions/` first.'),
      'keps/deck/0001-wood/README.md': `# Wood\n${TEXT}`,
      'keps/deck/0001-wood/kep.yaml': 'status: implemented\n',
    },
    'KEP-1',
    {
      'keps/deck/0001-wood/kep.yaml':
        'status: replaced\nsuperseded-by: ["/docs/decisions/2026-05-04-ramps-are-steel.md"]\n',
      'docs/decisions/2026-05-04-ramps-are-steel.md': '(../../keps/deck/0001-wood/README.md)',
    },
  ],
};

test.each(Object.entries(OTHERS))('superseding keeps to %s', async (_name, [base, name, expected]) => {
  const { files } = await superseding(base, name);
  expect(files).toEqual(Object.fromEntries(Object.entries(expected).map(([path, text]) => [path, saying(text)])));
  const body = `Decision: ${DECISION}\nSupersedes: ${name}`;
  expect(await check({ base, head: files, body })).toMatchObject({ fresh: [], decisions: [{ status: 'recorded' }] });
});

test('one record supersedes several', async () => {
  const { files } = await superseding({ 'adr/0000-rope.md': record('0. Rope', 'Rope.'), [OLD]: WOOD }, ['0000', OLD]);
  expect(files).toEqual({
    'adr/0000-rope.md': saying('Superseded by'),
    [OLD]: saying('Superseded by'),
    [NEW]: saying('Supersedes [0. Rope](0000-rope.md) and [1. Wood](0001-wood.md)\n'),
  });
});

test('a decision that is recorded already only gets the links', async () => {
  const { files } = await superseding({ [OLD]: WOOD, 'adr/0002-steel.md': record('2. Steel', DECISION) });
  expect(files).toEqual({
    [OLD]: saying('Superseded by [2. Steel](0002-steel.md)'),
    'adr/0002-steel.md': saying('Supersedes [1. Wood](0001-wood.md)'),
  });
});

describe('the index', () => {
  const base = { 'adr/0000-rope.md': record('0. Rope', 'Rope.'), [OLD]: WOOD };
  const BY = 'Superseded by [0002](0002-ramps-are-steel.md)';

  test.each([
    [
      '| No. | Title | Status | Date | Owner |\n|-|-|-|-|-|\n| [0000](0000-rope.md) | Rope | Accepted | 2026-01-01 | Deck |\n| [0001](0001-wood.md) | Wood | Accepted | 2026-01-12 | Deck |\n\nEnd.\n',
      `| No. | Title | Status | Date | Owner |\n|-|-|-|-|-|\n| [0000](0000-rope.md) | Rope | Accepted | 2026-01-01 | Deck |\n| [0001](0001-wood.md) | Wood | ${BY.replace('0002]', '2. Ramps are steel]')} | 2026-01-12 | Deck |\n| [0002](0002-ramps-are-steel.md) | Ramps are steel | Accepted | 2026-05-04 |  |\n\nEnd.\n`,
    ],
    [
      '* [1. Wood](./0001-wood.md)\n* [0. Rope](./0000-rope.md)\n',
      '* [2. Ramps are steel](./0002-ramps-are-steel.md)\n* [1. Wood](./0001-wood.md) (superseded by ADR-0002)\n* [0. Rope](./0000-rope.md)\n',
    ],
    [
      '- [ADR-0000](0000-rope.md) - Rope (accepted)\n- [ADR-0001](0001-wood.md) - Wood (accepted)\n  - Cheap.\n',
      '- [ADR-0000](0000-rope.md) - Rope (accepted)\n- [ADR-0001](0001-wood.md) - Wood (superseded by ADR-0002)\n  - Cheap.\n- [ADR-0002](0002-ramps-are-steel.md) - Ramps are steel (accepted)\n',
    ],
    [
      '<!-- adrlog -->\n\n- [ADR-0000](0000-rope.md) - Rope\n- [ADR-0001](0001-wood.md) - Wood\n',
      '<!-- adrlog -->\n\n- [ADR-0000](0000-rope.md) - Rope\n- [ADR-0001](0001-wood.md) - Wood\n- [ADR-0002](0002-ramps-are-steel.md) - Ramps are steel\n',
    ],
  ])('%j is brought up to date', async (before, after) => {
    expect((await superseding({ ...base, 'adr/README.md': before })).files['adr/README.md']).toBe(after);
  });

  test.each([
    ['⛔ Superseded', '⛔ Superseded'],
    ['Superseded, since rope frays', 'Superseded by ADR-0002'],
  ])('with the row %j gets the status %j', async (example, status) => {
    const index = `| Record | Status |\n|-|-|\n| [Rope](0000-rope.md) | ${example} |\n| [Wood](0001-wood.md) | Accepted |\n`;
    const { files } = await superseding({ ...base, 'adr/README.md': index });
    expect(files['adr/README.md']).toContain(`| [Wood](0001-wood.md) | ${status} |`);
  });

  test.each([
    ['1', '1'],
    ['2', '3'],
  ])('with the numbers 1 and %s goes on with %s', async (second, next) => {
    const index = `1. [Rope](0000-rope.md)\n${second}. [Wood](0001-wood.md)\n`;
    const { files } = await superseding({ ...base, 'adr/README.md': index });
    expect(files['adr/README.md']).toContain(`\n${next}. [Ramps are steel](0002-ramps-are-steel.md)\n`);
  });

  test('by topic gets the new record under the topic of the old one', async () => {
    const index = '## Ramps\n\n- [Wood](0001-wood.md)\n\n## Lines\n\n- [Rope](0000-rope.md)\n- [Wire](0002-wire.md)\n';
    const { files } = await superseding({ ...base, 'adr/0002-wire.md': WOOD, 'adr/index.md': index });
    expect(files['adr/index.md']).toContain('- [Ramps are steel](0003-ramps-are-steel.md)\n\n## Lines');
  });

  test.each([
    ['is generated', '<!-- Generated. Do not edit. -->\n\n- [Rope](0000-rope.md)\n- [Wood](0001-wood.md)\n'],
    ['only gives an example', 'Write records like these:\n\n- [Wood](0001-wood.md)\n'],
    ['links in its prose', 'We began with [rope](0000-rope.md), and then had [wood](0001-wood.md).\n'],
  ])('is left alone if it %s', async (_name, index) => {
    expect((await superseding({ ...base, 'adr/README.md': index })).files).not.toHaveProperty(['adr/README.md']);
  });
});

test.each<[string, Files, string]>([
  ['ADR-0009', {}, 'No record is named `ADR-0009`'],
  ['adr/0009-glass.md', {}, 'No record is named'],
  ['#41', {}, 'does not name a whole record'],
  ['ADR-1 in part', {}, 'does not name a whole record'],
  ['CLAUDE.md', {}, 'is not a decision record'],
  ['ADR-1', { 'web/adr/0001-css.md': WOOD }, 'could be `adr/0001-wood.md` and `web/adr/0001-css.md`'],
  [
    'DECISIONS.md',
    { 'DECISIONS.md': '- 2026-01-12: Wood.\n- 2026-01-13: Rope.\n' },
    'as in `DECISIONS.md#2026-01-12-wood`',
  ],
  [OLD, { [OLD]: record('1. Wood', 'Wood.', 'Rejected') }, 'is not in force'],
  [OLD, { 'adr/0002-iron.md': record('2. Iron', 'Iron.', 'Supersedes ADR-1') }, 'superseded by `adr/0002-iron.md`'],
  ['ADR-2', { 'adr/0002-rope.rst': '.. include:: ../rope.rst\n' }, 'no text of its own'],
  [OLD, { [OLD]: record('1. Steel', DECISION) }, 'holds this very decision'],
  [OLD, { [OLD]: record('1. Wood', 'Wood.', '- [x] Accepted\n- [ ] Superseded') }, 'cannot be edited'],
  [OLD, { [OLD]: record('1. Wood', 'Wood.', '{{ page.status }}') }, 'cannot be edited'],
  [OLD, { [OLD]: `---\nstatus: >\n  accepted\n---\n# Wood\n${TEXT}` }, 'cannot be edited'],
  [OLD, { [OLD]: `<!-- Generated from wood.yml. Do not edit. -->\n\n${WOOD}` }, 'says that it is generated'],
  [OLD, { [OLD]: Buffer.from(`${WOOD}Caf\xe9.\n`, 'latin1') }, 'not UTF-8'],
])('superseding %s with %j is refused', async (name, base, cause) => {
  await expect(superseding({ [OLD]: WOOD, ...base }, name)).rejects.toThrow(cause);
});

describe('the instructions', () => {
  const base = { [OLD]: record('1. Booking storage', 'We use Firestore for bookings, because it syncs.') };
  const outdated = async (rule: string, decision = 'use SQLite for bookings, because the kiosk works offline') =>
    (await superseding({ ...base, ...guide(rule) }, OLD, decision)).outdated.map(({ path, line }) => `${path}:${line}`);

  test.each(['- Keep bookings in Firestore.', '- Fares follow ADR-0001.', `- See \`${OLD}\`.`])(
    'are reported if they say %j',
    async (rule) => expect(await outdated(rule)).toEqual(['CLAUDE.md:5']),
  );

  test.each([
    '- Keep photos in Firestore.',
    '- Never keep bookings in Firestore.',
    '- Keep bookings in SQLite, and no longer in Firestore.',
    '- Confirm bookings by mail.',
  ])('are not reported if they say %j', async (rule) => expect(await outdated(rule)).toEqual([]));

  test('are not reported for a choice that the new record keeps', async () => {
    const decision = 'use Firestore for bookings in Europe, because the law asks for it';
    expect(await outdated('- Keep bookings in Firestore.', decision)).toEqual([]);
  });
});
