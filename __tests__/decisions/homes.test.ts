// Text that shares a decision's words may still not record it: by its value, its framing, or its place.
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.js';
import { saying } from '../helpers/cases.js';
import { changeOf, decisionsOf } from '../helpers/decisions.js';
import { check } from '../helpers/memory.js';
import { BOOKINGS, BOOKINGS_TEXT, config, FARES, GUIDE, guide, MARKED, prose, record } from '../helpers/samples.js';
import type { Scenario } from '../helpers/scenario.js';

const locate = async (scenario: Scenario) => (await decisionsOf({ body: MARKED, ...scenario }))[0];

describe.each(['base', 'head'])('in the %s', (side) => {
  const statusOf = async (decision: string, text: string) =>
    (await locate({ body: `Decision: ${decision}`, [side]: guide(text) }))?.status;

  test.each([
    ['passenger lists are private to the crew', '- Passenger lists are public to the crew.'],
    ['scan tickets before boarding the ferry', '- Scan tickets after boarding the ferry.'],
    [
      'refunds for cancelled sailings are approved manually',
      '- Refunds for cancelled sailings are approved automatically.',
    ],
    [
      'ring the bell 3 times whenever the ferry leaves the north quay in fog',
      '- Ring the bell twice, then 2 times whenever the ferry leaves the north quay in fog.',
    ],
    ['keep gate logs for seven days', '- Keep gate logs for 30 days.'],
    ['keep gate logs for 7 days', '- Keep gate logs for 7 weeks.'],
    ['run the kiosk tests with vitest', '- Run the kiosk tests with jest.'],
    ['use ruff for linting the kiosk scripts', '- Use pylint for linting the kiosk scripts.'],
    ['a refund needs two signatures', '- A refund needs one signature.'],
    ['a refund needs one signature', '- A refund needs two signatures.'],
    ['fifteen minutes is the limit for boarding', '- Twenty minutes is the limit for boarding.'],
    ['new fare routes go under /v3', '- New fare routes go under /v2.'],
    ['kiosk images are based on alpine', '- Kiosk images are based on debian.'],
    ['unknown fare keys are an error', '- Unknown fare keys are a warning.'],
    ['the kiosk writes progress to stderr, so that stdout can be piped', '- The kiosk writes progress to stdout.'],
    ['print dates with `formatDate` on each ticket', '- Print dates with `renderDate` on each ticket.'],
    ['season passes never expire', '- Season passes expire after 90 days.'],
    ['tickets are printed on booking', '- Tickets are printed at the gate, not on booking.'],
    ['cancelled sailings can be restored by the crew', '- Cancelled sailings cannot be restored, even by the crew.'],
    ['sell tickets on board', '- Sell tickets on board (TODO).'],
    ['sell tickets on board', '- To do: sell tickets on board.'],
    ['sell tickets on board', '## Plans\n\n- [ ] Sell tickets on board.'],
    ['sell tickets on board', '## Future work\n\n### Sales\n\n- Sell tickets on board.'],
    ['sell tickets on board', '## Obsolete rules\n\n- Sell tickets on board.'],
    ['sell tickets on board', '- We could sell tickets on board one day.'],
    ['sell tickets on board', '- Deprecated: sell tickets on board.'],
    ['tickets are kept on board', '- Tickets used to be kept on board.'],
    ['sell tickets on board', '- ~Sell tickets on board.~'],
    ['sell tickets on board', '- ~~Sell tickets on board.~~'],
    ['sell tickets on board', '- <del>Sell tickets on board.</del>'],
    ['sell tickets on board', '<del>\n\n- Sell tickets on board.\n\n</del>'],
    ['sell tickets on board', '<s>Sail at dawn.\n\nSell tickets on board.\n\nMoor at dusk.</s>'],
    ['sell tickets on board', '<DEL cite="a">\n\n## Sales\n\nSell tickets on board.</DEL> Sail at dawn.'],
    ['sell tickets on board', '- Proposal: sell tickets on board. Not agreed yet.'],
    ['sell tickets on board', 'Sail at dawn. **Proposal:** buy a till. Sell tickets on board.'],
    ['sell tickets on board', 'Proposal:\n\nSell tickets on board.'],
    ['sell tickets on board', '**Proposal:**\n\n- Buy a till.\n  - Sell tickets on board.'],
    ['sell tickets on board', '## Proposal: a till\n\nIt is cheap.\n\nSell tickets on board.'],
    ['sell tickets on board', 'Count heads before you sail.\n\n- [ ] Sell tickets on board.'],
    ['fare notices are translated in the kiosk', '- Fare notices are translated in the booking office.'],
    ['sell tickets on board', '- **TODO:** sell tickets on board.'],
    ['sell tickets on board', '- Should we sell tickets on board?'],
    ['sell tickets on board', 'We have not yet decided to sell tickets on board.'],
    ['sell tickets on board', '## Open questions\n\n- Sell tickets on board.'],
    ['sell tickets on board', 'You must never:\n\n- Sell tickets on board.'],
    ['sell tickets on board', "## Don'ts\n\n- Sell tickets on board."],
    ['sell tickets on board', '- ❌ Sell tickets on board.'],
  ])('"%s" is not recorded by %j', async (decision, text) => {
    expect(await statusOf(decision, text)).toBe('missing');
  });

  test.each([
    ['passenger lists are private to the crew', '- Passenger lists are private to the crew, not public.'],
    ['scan tickets before boarding', '- Scan tickets before boarding, and count heads after it.'],
    ['keep gate logs for seven days', '- Keep gate logs for 7 days.'],
    ['run the kiosk tests with vitest instead of jest', '- Run the kiosk tests with vitest.'],
    ['sell tickets on board', '- Sell tickets ~~at the quay~~ on board.'],
    ['sell tickets on board', '- Scans go to ~/scans. Sell tickets on board. Keys are in ~/.keys.'],
    ['sell tickets on board', '- Sell tickets on board. TODO: order a till.'],
    ['sell tickets on board', '## Plans\n\n- [x] Sell tickets on board.'],
    ['update the timetable', '## Before you merge\n\n- [ ] Update the timetable.'],
    ['print dates with `formatDate` on each ticket', '- Print dates with `formatDate()` on each ticket.'],
    ['season passes never expire', '- Season passes do not expire.'],
    ['tickets are printed on booking', '- Tickets are printed on booking, not at the gate.'],
    ['update the timetable', 'Do these before you merge.\n\n- [ ] Update the timetable.'],
    ['sell tickets on board', '<del>\n\nSail at dawn.\n\n</del>\n\nSell tickets on board.'],
    ['sell tickets on board', '<s>Sail at dawn.\n\nMoor at dusk.</s> Sell tickets on board.'],
    ['sell tickets on board', 'Open with `<del>`.\n\nSell tickets on board.\n\nClose with `</del>`.'],
    ['sell tickets on board', 'Pass --wait <s>.\n\nSell tickets on board.\n\n<s>Sail at dawn.</s>'],
    ['sell tickets on board', '- Proposal: buy a till.\n- Sell tickets on board.'],
    ['sell tickets on board', 'Proposal: buy a till.\n\n- Sell tickets on board.'],
    ['sell tickets on board', 'Proposal: buy a till. Agreed: sell tickets on board.'],
    ['sell tickets on board', '## Proposal: a till (accepted)\n\nSell tickets on board.'],
    ['every proposal names a pier', '## Proposal format\n\n- Every proposal names a pier.'],
    ['fare notices are translated in the kiosk', '- Fare notices are translated in the quay kiosk.'],
    ['every TODO names a ticket', '- TODOs: every TODO names a ticket.'],
    ['never sell tickets on board', 'You must never:\n\n- Sell tickets on board.'],
    ['never sell tickets on board', '## Things to avoid\n\n- Never sell tickets on board.'],
    ['do not sell tickets on board', '- ❌ Sell tickets on board.'],
    ['sell tickets on board', "## Do's and don'ts\n\n- Sell tickets on board."],
    ['sell tickets on board', 'Do not skip these:\n\n- Sell tickets on board.'],
  ])('"%s" is recorded by %j', async (decision, text) => {
    expect(await statusOf(decision, text)).toBe('recorded');
  });
});

test('an option that a record lists as considered is not recorded', async () => {
  const text = record(
    '2. Storage',
    'We use Firestore.\n\nStores we evaluated:\n\n- SQLite keeps bookings on the kiosk.',
  );
  expect(await locate({ head: { 'docs/adr/0002-storage.md': text } })).toMatchObject({ status: 'missing' });
});

test('the proposal of an accepted record is its choice', async () => {
  const text = record('2. Sales', 'Queues are long.\n\n## Proposal\n\nSell tickets on board.');
  const scenario = { body: 'Decision: sell tickets on board', head: { 'docs/adr/0002-sales.md': text } };
  expect(await locate(scenario)).toMatchObject({ status: 'recorded' });
});

test.each(['Proposal:\n\n- Sail in fog.', '## Proposals\n\nSail in fog.'])(
  'no line is proposed in %j, where it would not count',
  async (text) => {
    const decision = await locate({ base: guide(text), body: 'Decision: sell tickets on board' });
    expect(decision?.proposal).toMatchObject({ kind: 'create' });
  },
);

test('no line is proposed at the end of a list of bans, where it would mean the opposite', async () => {
  const base = guide('Do not:\n\n- Sail in fog.');
  expect((await locate({ base, body: 'Decision: sell tickets on board' }))?.proposal).toMatchObject({ kind: 'create' });
});

describe('a record that is named', () => {
  const PATH = 'docs/adr/0002-bookings.md';
  const VAGUE = record('2. Storage', 'The device holds it all, because the network fails.');
  const base = { 'docs/adr/0001-fares.md': FARES };

  test.each(['ADR-0002', 'adr 2', PATH])('by Recorded-in: %s counts if it is in force', async (name) => {
    const body = `${MARKED}\nRecorded-in: ${name}`;
    expect(await locate({ body, base, head: { [PATH]: VAGUE } })).toMatchObject({ status: 'recorded' });
    expect(await locate({ body, base, head: { [PATH]: BOOKINGS.replace('Accepted', 'Rejected') } })).toMatchObject({
      status: 'missing',
      remark: saying('not in force'),
    });
  });

  test('by a number that no record has is no home', async () => {
    expect(await locate({ body: `${MARKED}\nRecorded-in: ADR-0009`, base })).toMatchObject({
      status: 'missing',
      remark: saying('no record of this repository'),
    });
  });

  test.each([
    ['ADR-0001', 'recorded'],
    ['as per ADR 1.', 'recorded'],
    ['see `docs/adr/0001-fares.md`', 'recorded'],
    ['ADR-0002', 'missing'],
    ['ADR-0003', 'missing'],
    ['ADR-0001 no longer covers season tickets', 'missing'],
  ])('by the whole decision, as in "%s", makes it %s', async (text, status) => {
    const files = { ...base, [PATH]: BOOKINGS.replace('Accepted', 'Withdrawn') };
    expect(await locate({ body: `Decision: ${text}`, base: files })).toMatchObject({ status });
  });
});

describe('a generated file', () => {
  const made = (text: string) => `<!-- Generated from docs/guide.md. Do not edit. -->\n\n${GUIDE}${text}`;
  const base = { 'CLAUDE.md': made(''), 'docs/guide.md': GUIDE };
  const RULE = '\n- Sell tickets on board.\n';
  const body = 'Decision: sell tickets on board';

  test.each([body, `${body}\nRecorded-in: CLAUDE.md`])('records nothing by a hand edit, for %j', async (text) => {
    expect(await locate({ base, body: text, head: { 'CLAUDE.md': made(RULE) } })).toMatchObject({
      status: 'missing',
      remark: saying('generated from `docs/guide.md`'),
      proposal: { path: 'docs/guide.md' },
    });
  });

  test.each([[{}], [{ 'CLAUDE.md': made(RULE) }]])('records what its source gains', async (head) => {
    expect((await locate({ base, body, head: { ...head, 'docs/guide.md': GUIDE + RULE } }))?.status).toBe('recorded');
  });

  test('only warns if its source is unknown', async () => {
    const text = `<!-- Generated file. Do not edit. -->\n\n${GUIDE}`;
    const report = await check({ base: { 'CLAUDE.md': text }, head: { 'CLAUDE.md': text + RULE }, body });
    expect(report).toMatchObject({ verdict: 'pass', decisions: [{ status: 'elsewhere' }] });
  });
});

test.each([
  ['apps/kiosk', 'apps/gate/scan.js', 'scan each ticket once', 'elsewhere'],
  ['kiosk', 'gate/scan.js', 'the gate scans each ticket once', 'elsewhere'],
  ['apps/kiosk', 'apps/kiosk/scan.js', 'scan each ticket once', 'recorded'],
  ['apps/kiosk', 'apps/gate/scan.js', 'the kiosk scans each ticket once', 'recorded'],
  ['kiosk', 'scripts/build.js', 'scan each ticket once', 'recorded'],
])('with a rule in %s and a change to %s, "%s" is %s', async (folder, changed, text, status) => {
  const head = { [`${folder}/CLAUDE.md`]: `- ${text}.\n`, [changed]: 'scan();\n' };
  expect(await locate({ head, body: `Decision: ${text}` })).toMatchObject({ status });
});

test('excluded pages are not searched', async () => {
  const scenario = { base: config('exclude: [site/**]'), head: { 'site/storage.md': BOOKINGS_TEXT } };
  expect(await locate(scenario)).toMatchObject({ status: 'missing' });
});

test('huge pages are left out, and the small ones beside them are still searched', async () => {
  const head = { 'docs/a.md': prose(LIMITS.changedProseBytes), 'docs/storage.md': BOOKINGS_TEXT };
  const { locator, decisions } = await changeOf({ head, body: MARKED });
  expect(locator.files.map(({ path }) => path)).toEqual(['CLAUDE.md', 'docs/storage.md']);
  expect(decisions).toMatchObject([{ status: 'elsewhere' }]);
});

test('the one record that holds a decision is found among many on its subject', async () => {
  const others = Array.from({ length: 60 }, (_, n): [string, string] => [
    `docs/adr/${n + 10}-rule.md`,
    record(`${n + 10}. Bookings`, 'The kiosk confirms bookings, and keeps a receipt.'),
  ]);
  const base = { ...Object.fromEntries(others), 'docs/adr/99-storage.md': BOOKINGS };
  expect(await locate({ base })).toMatchObject({ status: 'recorded', where: [{ path: 'docs/adr/99-storage.md' }] });
});
