import { describe, expect, test } from 'vitest';
import { parseNumberedName } from '../../src/decisions/records/names.js';
import { numberKey, recordsIn } from '../../src/decisions/records/record-set.js';
import { isUnfilledTemplate } from '../../src/decisions/records/template-text.js';
import { changeOf } from '../helpers/decisions.js';
import { config, FARES, guide, record } from '../helpers/samples.js';
import type { Files } from '../helpers/scenario.js';

async function recordsOf(base: Files) {
  const { records } = (await changeOf({ base, body: null })).head;
  return records.files.flatMap(recordsIn).map((entry) => ({ ...entry, isInForce: records.isInForce(entry) }));
}
const recordWith = async (text: string, path = 'adr/0001-a.md') => (await recordsOf({ [path]: text }))[0]!;

describe('which files are records', () => {
  async function expectRecords(records: string[], others: string[], extra: Files = {}) {
    const files = Object.fromEntries([...records, ...others].map((path) => [path, '2026-01-12: Ramps are steel.\n']));
    expect((await recordsOf({ ...files, ...extra })).map(({ path }) => path).sort()).toEqual(records.toSorted());
  }

  test('any page in a folder of records, at any depth', () =>
    expectRecords(
      ['adr/a.md', 'app/doc/ADRs/a.rst', '.madr/a.adoc', 'design-decisions/a.md', 'architecture_decision_records/a.md'],
      ['adr/plan.png', 'quadr/a.md', 'adr-tools/a.md', 'docs/0001-a.md'],
    ));

  test('no index or template', () =>
    expectRecords(
      ['adr/0002-template-engine.md', 'adr/0003-index.md', 'adr/summary-screen.md'],
      ['README.md', 'README.de.md', 'toc.md', '0000-template.md', 'adr-template-short.md', '_draft.md'].map(
        (name) => `adr/${name}`,
      ),
    ));

  test('only numbered or dated pages in a folder of mixed documentation', () =>
    expectRecords(
      ['rfcs/0001-a.md', 'proposals/2026-01-12-a.md', 'architecture/1-a.md', 'design-notes/adr-12.md'],
      ['rfcs/process.md', 'architecture/v2.md', 'architecture/storage/adr.md'],
    ));

  test("in a subfolder, numbered pages and a numbered folder's main page", () =>
    expectRecords(
      ['adr/data/0001-a.md', 'adr/data/old/0002-a.md', 'adr/0003-a/README.md', 'adr/storage/adr.md'],
      ['adr/data/README.md', 'adr/0003-a/notes.md', 'adr/templates/0004-a.md', 'adr/a/b/c/0005-a.md'],
    ));

  test('logs, by their names', () =>
    expectRecords(
      ['DECISIONS.md', 'docs/decision-log.md', 'docs/key_decisions.rst', 'ADRs.md'],
      ['docs/decision.md', 'docs/pricing-decisions.md', 'decisions.json'],
    ));

  test('configured folders, logs and patterns', () =>
    expectRecords(
      ['why/a.md', 'notes/choices.md', 'specs/a-why.md'],
      ['specs/a.md', 'specs/a-why.json', 'why/README.md'],
      config('decisions: { records: [./why/**, notes/choices.md, "specs/*-why.*"] }'),
    ));

  test('the folders of adr-tools and log4brains, relative to their files', () =>
    expectRecords(['app/why/a.md', 'kiosk/choices/a.md'], ['why/a.md', 'notes.md'], {
      'app/.adr-dir': 'why\n',
      '.adr-dir': '.\n',
      '.log4brains.yml': 'project:\n  packages:\n    - adrFolder: ./kiosk/choices\n',
    }));

  test('no excluded file, unless it is configured as a record', () =>
    expectRecords(
      ['old/why/a.md'],
      ['old/adr/a.md'],
      config('exclude: ["old/**"]\ndecisions: { records: [old/why] }'),
    ));

  test('a KEP only in a numbered folder', () =>
    expectRecords(['keps/12-a/README.md'], ['keps/NNNN-kep-template/README.md', 'keps/13-b/README.md'], {
      'keps/12-a/kep.yaml': '',
      'keps/NNNN-kep-template/kep.yaml': '',
    }));
});

describe('a record in a file of its own', () => {
  test.each([
    ['adr/0001-a.md', FARES, { title: '1. Fares in cents', date: '2026-01-12', line: 1, endLine: 11, layout: 'file' }],
    ['adr/0001-a.md', '---\ntitle: "Fares"\n---\n# Context\n', { title: 'Fares', date: undefined }],
    ['adr/0001-a/README.md', 'So.\n', { title: '0001-a' }],
    ['adr/0001-a.adoc', '= Fares\n\n:status: rejected\n', { title: 'Fares', status: 'rejected' }],
    ['adr/0001-a.rst', 'Fares\n=====\n\n:Status: Superseded\n', { title: 'Fares', status: 'superseded' }],
    ['adr/2026-01-12-a.md', '# Fares\n', { date: expect.stringMatching(/^2026-01-12/) }],
  ])('%s with %j', async (path, text, expected) => {
    expect(await recordWith(text, path)).toMatchObject(expected);
  });

  test('a KEP has its status and date in kep.yaml', async () => {
    const kep = (yaml: string) => recordsOf({ 'keps/12-a/kep.yaml': yaml, 'keps/12-a/README.md': FARES });
    expect(await kep('status: replaced\ncreation-date: 2025-03-01\n')).toMatchObject([
      { status: 'superseded', date: '2025-03-01' },
    ]);
    expect(await kep('status: implemented # or, superseded\n')).toMatchObject([{ status: 'in-force' }]);
  });

  test.each([
    ['Proposed', 'proposed'],
    ['Under review', 'proposed'],
    ["Won't do", 'rejected'],
    ['No longer valid', 'superseded'],
    ['Inactive', 'superseded'],
    ['Superato', 'superseded'],
    ['Superseded: no', 'in-force'],
    ['Superseded by: none', 'in-force'],
    ['Accepted. The old gate is no longer valid', 'in-force'],
    ['Accepted. Supersedes 0002.', 'in-force'],
    ['Partially superseded by 0009', 'in-force'],
    ['Section 2 is replaced', 'in-force'],
    ['Accepted, after wood was rejected', 'in-force'],
    ['Accepted for the deprecated feed', 'in-force'],
    ['proposed | accepted | superseded by 0009', 'in-force'],
    ['Accepted <!-- or: superseded by 0009 -->', 'in-force'],
    ['~~Rejected~~ Accepted', 'in-force'],
    ['Deprecated', 'superseded'],
    ['Superceded by 0009', 'superseded'],
    ['Accepted, later retired', 'superseded'],
    ['Accepted\n\n**Obsolete** since May', 'superseded'],
    ['Amended in part by 0004. Superseded by 0009.', 'superseded'],
    ['❌ Rejected', 'rejected'],
    ['❌', 'rejected'],
    [':no_entry: <b>Superseded</b> on 2026-02-01 by [ADR 9: Part numbers](0009-b.md)', 'superseded'],
    ['Deprecated in favour of 0009', 'superseded'],
    ['Accepted\nSuperseded by 0009', 'superseded'],
    ['Proposed in March; rejected on 4 May', 'rejected'],
    ['- [ ] Accepted\n- [x] Rejected', 'rejected'],
    ['- [x] Accepted\n- [ ] Superseded', 'in-force'],
    ['Accepted. The paint is\nsuperseded by 0009.', 'in-force'],
    ['Accepted. Replaced the wooden ramp.', 'in-force'],
    ['Accepted; to be superseded by 0009 once that lands', 'in-force'],
    ['Superseded for night boats by 0009', 'in-force'],
    ['Superseded by 0009 (in part)', 'in-force'],
    ['Accepted. Rules 1–2 superseded by 0009', 'in-force'],
    ['Accepted. The March refit took out the old winch (replaced by a crane), but the ramp stays.', 'in-force'],
    ['Accepted — the paint shop closed, replaced by a contractor', 'in-force'],
    ['Accepted by the harbour board, superseded by 0009', 'superseded'],
    ['Accepted. Amended by 0004, superseded by 0009', 'superseded'],
    ['Accepted. The ramp was built in May; superseded by 0009', 'superseded'],
    ['Accepted. Update (2026-05-04): replaced by 0009', 'superseded'],
    ['Rejetée', 'rejected'],
    ['Durch ADR-0009 ersetzt', 'superseded'],
    ['Teilweise ersetzt durch 0009', 'in-force'],
    ['Accepté, remplace 0009', 'in-force'],
    ['ADR-0009 により置換済み', 'superseded'],
    ['ADR-0009 を置換', 'in-force'],
    ['已被 0009 取代', 'superseded'],
    ['却下', 'rejected'],
    ['Not adopted', 'rejected'],
    ['Proposed | **Accepted** | Deprecated | Superseded', 'in-force'],
    ['_Withdrawn_ in May', 'rejected'],
  ])('the status %j means %s', async (text, status) => {
    expect(await recordWith(record('A', 'So.', text))).toMatchObject({
      status,
      isInForce: status === 'in-force' || status === 'proposed',
    });
  });

  test.each([
    ['---\nstatus: rejected\n---\n# A\n', 'rejected'],
    ['+++\ntitle = "A"\n\n[extra]\nstatus = "rejected" # for now\n+++\n\nText.\n', 'rejected'],
    ['+++\nstatus = "accepted"\n+++\n# A\n', 'in-force'],
    ['+++\nstatus = "accepted"\n+++\n\nSuperseded by ADR-0009.\n', 'superseded'],
    ['# A\n\n+++\nstatus = "rejected"\n+++\n', 'in-force'],
    ['---\nstatus: accepted\nsuperseded_by: 0009\n---\n# A\n', 'superseded'],
    ['---\nsupersededBy: null\n---\n# A\n', 'in-force'],
    ['# A\n\nDate: 2026-01-12\n**Status:** Rejected\n', 'rejected'],
    ['# A\n\n| Field | Value |\n|-|-|\n| Status | Rejected |\n', 'rejected'],
    ['# A\n\n| Status | Rejected | Sent |\n|-|-|-|\n| 1 | 2 | 3 |\n', 'in-force'],
    ['# A\n\nEstado: rejected\n', 'rejected'],
    ['# A\n\nThe booking status: rejected\n', 'in-force'],
    ['---\nstate: abandoned\n---\n# A\n', 'rejected'],
    ['# A (withdrawn)\n', 'rejected'],
    ['---\nStatus: "Rejected" # was proposed\n---\n# A\n', 'rejected'],
    ['---\nsuperseded-by: ["0009#3"]\n---\n# A\n', 'in-force'],
    ['# A\n\n| Owner | Status |\n|-|-|\n| Crew | Deprecated |\n', 'superseded'],
    ['# A\n\n| Status | Date |\n|-|-|\n| Rejected | 2026-01-12 |\n', 'rejected'],
    ['# A\n\n| Ramp | Status |\n|-|-|\n| Wood | Rejected |\n| Steel | Accepted |\n', 'in-force'],
    ['# A\n\n**Date:** 2026-01-12 · **Status:** Rejected\n', 'rejected'],
    ['# A\r\n\r\n**Statut\u00a0:** Obsolète\r\n', 'superseded'],
    ['# A\n\n## 1. Status\n\nRejected\n', 'rejected'],
    ['# A\n\n![](https://img.shields.io/badge/status-superseded-red)\n', 'superseded'],
    ['# A\n\n> [!WARNING]\n> **Deprecated.** Ramps are gone.\n', 'superseded'],
    ['# A\n\n> The paint is superseded by 0009.\n\n> Retired by 0010: the rails.\n', 'in-force'],
    ['# A\n\n## Option 1\n\nStatus: rejected\n', 'in-force'],
    ['# A\n\nRejected: wood.\n', 'in-force'],
    ['# ~~A~~\n', 'superseded'],
    ['# A\n\n> This ADR was superseded by 0009.\n', 'superseded'],
    ['# A\n\nSuperseded by: none\n', 'in-force'],
    ['# A\n\n```\nSuperseded by 0009\n```\n', 'in-force'],
    [`# A\n\n${'So.\n\n'.repeat(4)}Superseded by 0009.\n`, 'superseded'],
    [`# A\n\n${'So.\n\n'.repeat(5)}Superseded by steel, wood is gone.\n`, 'in-force'],
  ])('%j is %s', async (text, status) => {
    expect((await recordWith(text)).status).toBe(status);
  });

  test.each([
    ['Supersedes: ADR-0001', [3, 2]],
    ['Supersedes: ADR 1 and 2', [3]],
    ['- Supersedes [the first](./0001-a.md)', [3, 2]],
    ['## Supersedes\n\n0002', [3, 1]],
    ['Supersedes: 0003', [3, 2, 1]],
    ['Status: Accepted (supersedes ADR-0001, ADR-0002)', [3]],
    ['Status: Proposed\nSupersedes: 0001', [3, 2, 1]],
    ['Supersedes: 0001\n\nThis supersedes the paint section of ADR-0001.', [3, 2, 1]],
    ['Supersedes: the caching part of 0001', [3, 2, 1]],
    ['Supersedes: [caching](0001-a.md#caching)', [3, 2, 1]],
    ['Status: rejected\nSupersedes: 0001', [2, 1]],
  ])('when the third says %j, %j are in force', async (text, numbers) => {
    const files = { 'adr/0001-a.md': FARES, 'adr/0002-b.md': FARES, 'adr/0003-c.md': `# C\n\n${text}\n` };
    const inForce = (await recordsOf(files)).filter(({ isInForce }) => isInForce);
    expect(inForce.map(({ path }) => Number(path.slice(4, 8))).reverse()).toEqual(numbers);
  });

  test('either record may name the other as its successor', async () => {
    const base = {
      'adr/0001-a.md': 'Status: superseded by [2](0002-b.md)\n',
      'adr/0002-b.md': FARES,
      'adr/0003-c.md': 'Supersedes: 2\n',
    };
    const { records } = (await changeOf({ base, body: null })).head;
    const successors = records.files.flatMap(recordsIn).map((old) => records.successorsOf(old).map(({ path }) => path));
    expect(successors).toEqual([['adr/0002-b.md'], ['adr/0003-c.md'], []]);
  });

  test.each([
    ['adr/rejected/0001-a.md', 'rejected'],
    ['adr/4_superseded/ramps.md', 'superseded'],
    ['adr/drafts/ramps.md', 'proposed'],
    ['adr/piers/ADR-PIER-01-a.md', 'in-force'],
    ['deprecated/adr/0001-a.md', 'in-force'],
  ])('an accepted record in %s is %s', async (path, status) => {
    expect((await recordWith(FARES, path)).status).toBe(status);
  });

  test.each([
    ['Wood rotted on 2025-03-01.\n\nDate: 12.01.2026', '2026-01-12'],
    ['Agreed on 4th March, 2026.', '2026-03-04'],
    ['Hull 2026.14.2 sank on Sept 9 2026.', '2026-09-09'],
    ['See `2026-01-12` and https://example.com/2026/01/12/a.', undefined],
    ['Market 4, 2026', undefined],
  ])('the date of %j is %s', async (text, date) => {
    expect((await recordWith(`# A\n\n${text}\n`)).date).toBe(date);
  });

  test('a number supersedes only the record in the same folder', async () => {
    const files = { 'adr/0002-b.md': '# B\n\nSupersedes: 0001\n', 'app/adr/0001-a.md': FARES };
    expect(await recordsOf(files)).toMatchObject([{ isInForce: true }, { isInForce: true }]);
  });

  test.each([
    ['Date: 2026-01-12\n\n## Status\n\nAccepted', true],
    ['What becomes easier or more difficult to do?\n\n{Describe it here}\n\nSteel.', true],
    ['* [option 1]\n* …\n* Steel.', true],
    ['TODO\n\nSteel.', false],
    ['`TODO`\n\n`{title of option}`', false],
    ['TODO comments need an issue.', false],
  ])('whether %j is an unfilled template: %s', async (text, expected) => {
    expect(isUnfilledTemplate(await recordWith(`# A\n\n${text}\n`))).toBe(expected);
  });
});

test.each([
  ['| [1](0001-a.md) | Fares | Rejected |', '', 'rejected'],
  ['| ADR-001 | Fares | ❌ Superseded by [2](0002-b.md) |', '', 'superseded'],
  ['| 2026-01-12 | [Fares](./0001-a.md) | Deprecated |', '', 'superseded'],
  ['| 1 | Fares | Rejected |', 'Status: accepted', 'in-force'],
  ['| 1 | Fares | Superseded in part |', '', 'in-force'],
  ['| 1 | Rejected | Accepted |', '', 'in-force'],
  ['| 3 | Tolls | Superseded by [1](0001-a.md) |', '', 'in-force'],
])('with the row %j in the index and %j in the record, it is %s', async (row, own, status) => {
  const [first] = await recordsOf({
    'adr/README.md': `| No. | Title | Status |\n| - | - | - |\n${row}\n`,
    'adr/0001-a.md': `# Fares\n\n${own}\n\nFares are flat.\n`,
  });
  expect(first).toMatchObject({ path: 'adr/0001-a.md', status });
});

describe('a log', () => {
  const entriesOf = (text: string) => recordsOf({ 'DECISIONS.md': text });

  test('has an entry for each heading, with its parts', async () => {
    const text =
      '# Log\n\n## Ramps\n\n### Status\n\nRejected\n\n### Consequences\n\nHigh.\n\n## Gates\n\nSet on 2026-01-12.\n';
    expect(await entriesOf(text)).toMatchObject([
      { layout: 'heading', title: 'Ramps', line: 3, endLine: 11, status: 'rejected', date: undefined },
      { layout: 'heading', title: 'Gates', line: 13, endLine: 15, status: 'in-force', date: '2026-01-12' },
    ]);
  });

  test('takes numbered headings for entries, and not the headings that group them', async () => {
    const entries = await entriesOf('## Piers\n\n### D-1: Ramps\n\n2026-01-12: Steel.\n\n### D-2: Gates\n\nRed.\n');
    expect(entries.filter(({ blocks }) => blocks.length > 1)).toMatchObject([
      { title: 'D-1: Ramps', date: '2026-01-12' },
      { title: 'D-2: Gates' },
    ]);
  });

  test.each([
    ['## 2026-01-12: Ramps\n\n### 1. Wood (rejected)\n\nRots.\n', ['2026-01-12: Ramps']],
    ['## Ramps\n\nDate: 2026-01-12\n\n### Paint\n\nGrey.\n', ['Ramps']],
    ['## Decision 4: Ramps\n\nSteel.\n\n## Date format\n\nISO.\n', ['Decision 4: Ramps', 'Date format']],
    ['## 2026-01-12\n\n### Ramps\n\nSteel.\n\n### Gates\n\nRed.\n', ['Ramps', 'Gates']],
    ['## Gates\n\nDate: 2026-01-12\n\n## Ramps\n\n### Paint\n\nGrey.\n', ['Gates', 'Ramps']],
    ['## 1. Piers\n\n### 1.1 Ramps\n\nSteel.\n', ['1.1 Ramps']],
  ])('%j has the entries %j', async (text, titles) => {
    const entries = await entriesOf(text);
    expect(entries).toMatchObject(titles.map((title) => ({ title, status: 'in-force' })));
  });

  test('dates an entry by the heading above it, and not by a day that it mentions', async () => {
    const entries = await entriesOf('## 2026-01-12\n\n### Ramps\n\nWood broke on 2025-03-01.\n');
    expect(entries.at(-1)?.date).toBe('2026-01-12');
  });

  test('has an entry for each dated line, with the lines that continue it', async () => {
    const text = '## Piers\n\n2026-01-01: Ramps\nare steel.\n2026-01-02: Wood (rejected).\n2026-01-03: ~~Grey.~~\n';
    expect(await entriesOf(text)).toMatchObject([
      { layout: 'line', title: '2026-01-01: Ramps\nare steel.', line: 3, endLine: 4, status: 'in-force' },
      { line: 5, endLine: 5, date: '2026-01-02', status: 'rejected' },
      { line: 6, status: 'superseded' },
    ]);
  });

  test('has an entry for each row, but not for a row that links to a record, or for another table', async () => {
    const rows = '| 2026-01-01 | Steel | Accepted |\n| 2026-01-02 | Wood | Rejected |\n| | [Gates](adr/0003-a.md) | |';
    const text = `| Date | Decision | Status |\n|-|-|-|\n${rows}\n\n| Pier | Depth |\n|-|-|\n| North | 4 |\n`;
    expect(await entriesOf(text)).toMatchObject([
      { layout: 'row', title: 'Steel', line: 3, date: '2026-01-01', status: 'in-force' },
      { title: 'Wood', status: 'rejected' },
    ]);
  });

  test.each([
    ['Key design decisions', ['Ramps are steel.']],
    ['Decision log', ['Ramps are steel.']],
    ['How to make decisions', []],
  ])('in the instructions, the section "%s" has the entries %j', async (heading, titles) => {
    const entries = await recordsOf(guide(`## ${heading}\n\n- Ramps are steel.\n\n## Style\n\n- Be brief.`));
    expect(entries.map(({ title }) => title)).toEqual(titles);
  });
});

test.each([
  ['0007-a.md', '7'],
  ['ADR-007: A', '7'],
  ['adr7.md', '7'],
  ['RFC_12-a.md', 'rfc-12'],
  ['ADR-DB-001-a.md', 'db-1'],
  ['adr_k8s_02_a.md', 'k8s-2'],
  ['ADR-2026-001-a.md', '2026-1'],
  ['2026-014-a.md', '2026-14'],
  ['0012-30-day-passes.md', '12'],
  ['2026_1_5_a.md', undefined],
  ['260112-a.md', undefined],
  ['12-01-2026-a.md', undefined],
  ['0034A-a.md', '34a'],
  ['7.1 A', '7.1'],
  ['2026-01-12-a.md', undefined],
  ['adr-20260112-a.md', undefined],
  ['12factor.md', undefined],
  ['fares.md', undefined],
])('the number of %j is %s', (name, id) => {
  expect(parseNumberedName(name)?.id).toBe(id);
});

test("a record's number is scoped to its folder, also if the record is a folder itself", () => {
  const keys = ['adr/0007-a.md', 'adr/7-b/README.md', 'app/adr/0007-a.md', 'adr/a.md'].map(numberKey);
  expect(keys).toEqual(['adr/7', 'adr/7', 'app/adr/7', undefined]);
});

describe('the records that a text cites', () => {
  const base = {
    'docs/adr/0004-fares.md': FARES,
    'docs/adr/0004-fares.ja.md': FARES,
    'docs/adr/0005a-ramps.md': FARES,
    'docs/adr/ADR-PIER-001-gates.md': FARES,
    'docs/adr/ADR-2026-003-tides.md': FARES,
    'docs/adr/phase-01-plan.md': FARES,
    'rfcs/0012-radio.md': FARES,
    'kiosk/decisions/0007-paper.md': '# KDR-0007: Paper\n',
    'DECISIONS.md': '## D-1: Flags\n\nRed.\n\n## D-2: Horns\n\nLoud.\n',
  };
  async function citedIn(text: string, files: Files = base) {
    const { records } = (await changeOf({ base: files, body: null })).head;
    return records.citedIn(text).map(({ written, records }) => [written, ...records.map(({ path }) => path)].join(' '));
  }

  test.each([
    ['ADR-0004', 'docs/adr/0004-fares.ja.md docs/adr/0004-fares.md'],
    ['adr 4', 'docs/adr/0004-fares.ja.md docs/adr/0004-fares.md'],
    ['ADR\u00a0#4.2', 'docs/adr/0004-fares.ja.md docs/adr/0004-fares.md'],
    ['MADR 004', 'docs/adr/0004-fares.ja.md docs/adr/0004-fares.md'],
    ['ADR-5', 'docs/adr/0005a-ramps.md'],
    ['ADR-PIER-1', 'docs/adr/ADR-PIER-001-gates.md'],
    ['PIER-001', 'docs/adr/ADR-PIER-001-gates.md'],
    ['ADR-2026-003', 'docs/adr/ADR-2026-003-tides.md'],
    ['RFC 12', 'rfcs/0012-radio.md'],
    ['KDR-7', 'kiosk/decisions/0007-paper.md'],
    ['D-2', 'DECISIONS.md'],
    ['ADR-0012', ''],
    ['ADR-PIER-4', ''],
  ])('%s names %j', async (id, paths) => {
    expect(await citedIn(`Before the pre-${id} work, see ${id}.`)).toEqual(Array(2).fill(`${id} ${paths}`.trim()));
  });

  test.each(['KEP-4', 'ADR-SHIP-1', 'phase 1', 'd-2', 'plan D 2', 'quadr 4', 'ADR 2026-01-12', 'ADR-NNNN', 'UTF-8'])(
    '%j cites nothing',
    async (text) => expect(await citedIn(text)).toEqual([]),
  );

  test('nothing is cited where records have no numbers', async () => {
    expect(await citedIn('ADR-0004, RFC 12', { 'adr/2026-01-12-fares.md': FARES })).toEqual([]);
  });
});
