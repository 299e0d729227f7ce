import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { JudgeError, type Judge } from '../../src/decisions/judge/judge.js';
import type { Question } from '../../src/decisions/judge/questions.js';
import { saying } from '../helpers/cases.js';
import { check } from '../helpers/memory.js';
import { config, FARES, guide, MARKED, record } from '../helpers/samples.js';
import type { Scenario } from '../helpers/scenario.js';

const OLD = 'docs/adr/0002-bookings.md';
const CHOICE = 'We keep bookings in Firestore, because it needs no server.';
const base = {
  ...guide('Read `docs/adr/` first.'),
  'docs/adr/0001-fares.md': FARES,
  [OLD]: record('2. Bookings in Firestore', `${CHOICE}\n\n## Consequences\n\nBookings are copied to the pier nightly.`),
};
const deciding = (decision: string, more: Scenario = {}) => check({ base, body: `Decision: ${decision}`, ...more });

test('an unrecorded decision offers the records on its subject, and no others', async () => {
  expect(await deciding('bookings expire after a year')).toMatchObject({
    decisions: [{ status: 'missing', reverses: [], related: [{ path: OLD, line: 1 }] }],
    findings: [{ details: [`Related: \`${OLD}:1\` \`2. Bookings in Firestore\``] }],
  });
  expect((await deciding('the kiosk is painted blue')).decisions).toMatchObject([{ related: [] }]);
});

test('a reversed record is named as that, and not as related', async () => {
  expect((await check({ base, body: MARKED })).decisions).toMatchObject([
    { status: 'missing', reverses: [{ path: OLD, line: 11, text: CHOICE }], related: [] },
  ]);
});

describe('an older record', () => {
  test('records a decision that it states plainly', async () => {
    expect(await deciding('bookings live in Firestore')).toMatchObject({
      decisions: [{ status: 'recorded' }],
      found: [],
    });
  });

  test('leaves in doubt one whose words are only in an aside, which does not block', async () => {
    expect(await deciding('bookings are copied to the pier nightly')).toMatchObject({
      verdict: 'pass',
      decisions: [{ status: 'missing' }],
      findings: [{ severity: 'warning', message: saying('not clearly recorded') }],
    });
  });

  test('is believed when it is named', async () => {
    expect(await deciding(`reservations stay in the hosted database\nRecorded-in: ${OLD}`)).toMatchObject({
      decisions: [{ status: 'recorded', where: [{ path: OLD }] }],
      found: [],
    });
  });

  test('is not believed if it says the opposite', async () => {
    expect(await check({ base, body: `${MARKED}\nRecorded-in: ADR-0002` })).toMatchObject({
      decisions: [{ status: 'missing', reverses: [{ path: OLD }] }],
      found: ['conflicting-decision', 'unrecorded-decision'],
    });
  });
});

test('a word that is all over the records is their subject, and to set it aside reverses nothing', async () => {
  const reversedWith = async (mentions: number) => {
    const files = {
      ...base,
      'docs/adr/0003-search.md': record('3. Timetable search', 'The timetable search sorts pier sailings.'),
      'docs/adr/0004-names.md': record('4. Names', 'A sailing is a sailing. '.repeat(mentions)),
    };
    const { decisions } = await deciding('the timetable search sorts by leg, not sailing', { base: files });
    return decisions[0]?.reverses;
  };
  expect([await reversedWith(1), await reversedWith(20)]).toMatchObject([[{ path: 'docs/adr/0003-search.md' }], []]);
});

describe('the record that is clearly closest', () => {
  const TICKETS = 'docs/adr/0003-tickets.md';
  const text = [
    'Paper tickets with a printed barcode are sold at the harbour kiosk, because passengers lose phones overboard.',
    'The gate scanner locks after 5 failed scans. A photo on the season ticket is mandatory.',
    'The purser does not refund torn tickets at sea in cash.',
    '## Context',
    'Until now the crew collected brass tokens on deck.',
    '## Alternatives considered',
    '- Tapcard readers and plastic wallets\n- Paper tickets with a printed barcode',
  ].join('\n\n');
  const files = { ...base, [TICKETS]: record('3. Paper tickets with a barcode', text) };
  const standingOf = async (decision: string, more: Scenario = {}) =>
    (await deciding(decision, { base: files, ...more })).decisions[0];
  const judge: Judge = {
    model: 'small',
    usage: { requests: 0, inputTokens: 0, outputTokens: 0 },
    ask: async (_question, shape) => v.parse(shape, { reversed: [] }),
  };
  const options = { judge };
  const RESTATEMENT = 'the harbour kiosk sells barcoded paper tickets, and the gate scans them';

  test.each([RESTATEMENT, 'the gate scans printed paper tickets from the kiosk, since passengers lose phones'])(
    'records, once the judge has found no reversal: %s',
    async (decision) => {
      expect(await standingOf(decision)).toMatchObject({ status: 'missing', related: [{ path: TICKETS }] });
      expect(await standingOf(decision, { options })).toMatchObject({
        status: 'recorded',
        where: [{ path: TICKETS }],
        reverses: [],
      });
    },
  );

  test.each([
    ['Drop paper tickets and let passengers board with a wristband or by face', 'Paper tickets'],
    ['Go back to brass tokens for tickets', 'Paper tickets'],
    ['Switch tickets to Tapcard', 'Tapcard'],
    ['A ticket gate locks its scanner once it counts 8 failed scans', '5 failed scans'],
    ['Season tickets have an optional holder photo', 'mandatory'],
    ['Torn tickets get a cash refund', 'does not refund'],
    ['Let the harbour crew sell tickets aboard, because paper is too slow', 'Paper tickets'],
    ['Retire barcodes in favour of wristband tickets', 'barcode'],
  ])('is reversed by: %s', async (decision, quoted) => {
    expect(await standingOf(decision)).toMatchObject({
      status: 'missing',
      reverses: [{ path: TICKETS, text: saying(quoted) }],
    });
  });

  test.each([
    `${RESTATEMENT}, because the insurer demands an audit`,
    'the harbour kiosk also sells barcoded paper tickets, and the gate scans them',
    'the harbour kiosk sells barcoded paper tickets, and a Zebra gate scans them',
    'paper tickets show the sailing time in large type instead of small',
    'Drop the watermark of paper tickets',
    'unsold paper tickets go back to the depot',
    'paper tickets are cut by machine, because scissors are too slow',
    'Each paper ticket now has a printed barcode for the ferry',
    'To remove a printed barcode, soak the paper ticket',
    'Drop brass tokens in favour of tickets on thick paper',
    'the crew gets a weekly count of tickets, because audits on deck are too slow',
    'Let the harbour crew sell tickets aboard, because they ask for it',
    'the gate scanner beeps 2 times for a child ticket',
    'Remove the barcode when a paper ticket is a mere receipt',
  ])('neither records nor is reversed by: %s', async (decision) => {
    expect(await standingOf(decision)).toMatchObject({ status: 'missing', reverses: [] });
    expect(await standingOf(decision, { options })).toMatchObject({ status: 'missing' });
  });

  describe('beside a record on a neighbouring subject', () => {
    const KIOSK = 'docs/adr/0004-kiosk.md';
    const CHANGE = 'Move the harbour kiosk and its tickets indoors, because the wind is too strong';
    const kiosk = (status?: string) =>
      record('4. The harbour kiosk', 'The harbour kiosk sells tickets on the open quay, in any wind.', status);

    test('is the only one that a change is held against', async () => {
      expect(await standingOf(CHANGE, { base: { ...files, [KIOSK]: kiosk() } })).toMatchObject({
        reverses: [{ path: KIOSK }],
      });
    });

    test.each([
      ['retired', kiosk('Deprecated')],
      ['amended', `${kiosk()}\nIt stands indoors now.\n`],
    ])('does not pass the blame on when it is %s', async (_name, edited) => {
      const scenario = { base: { ...files, [KIOSK]: kiosk() }, head: { [KIOSK]: edited } };
      expect(await standingOf(CHANGE, scenario)).toMatchObject({ reverses: [] });
    });
  });

  test('records nothing once it is superseded', async () => {
    const superseded = { ...files, [TICKETS]: files[TICKETS].replace('Accepted', 'Superseded') };
    expect(await standingOf(RESTATEMENT, { base: superseded, options })).toMatchObject({ status: 'missing' });
  });
});

describe('with the judge', () => {
  const REWORDED = 'bookings never leave the device';

  async function judged(answer: object, scenario: Scenario = {}) {
    const questions: Question[] = [];
    const judge: Judge = {
      model: 'small',
      usage: { requests: 0, inputTokens: 0, outputTokens: 0 },
      async ask(question, shape) {
        questions.push(question);
        judge.usage.requests += 1;
        if (answer instanceof Error) throw answer;
        return v.parse(shape, answer);
      },
    };
    return { ...(await deciding(REWORDED, { ...scenario, options: { judge } })), questions };
  }
  const pointingAt = (...ids: string[]) => ({ reversed: ids.map((sentence) => ({ sentence })) });

  test("it is shown each close record's choice, and the report quotes the sentence that it points at", async () => {
    const { questions, ...report } = await judged(pointingAt('1.1.1'));
    expect(questions.map(({ user }) => JSON.parse(user))).toEqual([
      [{ text: REWORDED, older: [{ path: OLD, title: '2. Bookings in Firestore', sentences: { '1.1.1': CHOICE } }] }],
    ]);
    expect(report).toMatchObject({
      decisions: [{ reverses: [{ path: OLD, line: 11, text: CHOICE }] }],
      notes: [saying('Reversals were judged by `small` (1 request')],
    });
  });

  test('its answer replaces the offline evidence, and an unknown id counts for nothing', async () => {
    expect((await judged(pointingAt('1.9.9'), { body: MARKED })).found).toEqual(['unrecorded-decision']);
  });

  test('it cannot make a pull request fail', async () => {
    const body = `Decision: ${REWORDED}\nRecorded-in: ${OLD}`;
    expect(await judged(pointingAt('1.1.1'), { body })).toMatchObject({
      verdict: 'pass',
      decisions: [{ status: 'missing' }],
    });
  });

  test('it is asked about a new record too', async () => {
    const head = {
      'docs/adr/0003-device.md': record('3. Bookings on the device', 'Bookings stay there, as signal is poor.'),
    };
    const { findings } = await judged(pointingAt('1.1.1'), { body: null, head });
    expect(findings).toContainEqual(
      expect.objectContaining({ check: 'conflicting-decision', path: 'docs/adr/0003-device.md', line: 11 }),
    );
  });

  test('if it fails, the offline evidence counts', async () => {
    expect(await judged(new JudgeError('it timed out'), { body: MARKED })).toMatchObject({
      decisions: [{ reverses: [{ path: OLD }] }],
      notes: [saying('not used for reversals: it timed out')],
    });
  });

  test.each(
    Object.entries<Scenario>({
      'no record is on the subject': { body: 'Decision: the kiosk is painted blue' },
      'the check is off': { base: { ...base, ...config('checks: { conflicting-decision: off }') } },
    }),
  )('nothing is asked if %s', async (_name, scenario) => {
    expect((await judged(pointingAt(), scenario)).questions).toEqual([]);
  });
});
