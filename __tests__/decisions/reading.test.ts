// What comes of the encoder's reading of a marked decision beside the record that it is about.
import { describe, expect, test } from 'vitest';
import { saying } from '../helpers/cases.js';
import { madeUpWord } from '../helpers/decisions.js';
import { encoderGiving, loadEncoder } from '../helpers/encoder.js';
import { check } from '../helpers/memory.js';
import { FARES, guide, record } from '../helpers/samples.js';
import type { Scenario } from '../helpers/scenario.js';

const TICKETS = 'docs/adr/0003-tickets.md';
const CHOICE =
  'Paper tickets with a printed barcode are sold at the harbour kiosk, because passengers lose phones overboard.';
const LOCK = 'The gate scanner locks after 5 failed scans.';
const TEXT = [
  CHOICE,
  `A photo on the season ticket is mandatory. ${LOCK}`,
  'The purser does not refund torn tickets at sea in cash.',
  '## Context',
  'Until now the crew collected brass tokens on deck.',
].join('\n\n');
const base = {
  ...guide('Read `docs/adr/` first.'),
  'docs/adr/0001-fares.md': FARES,
  [TICKETS]: record('3. Paper tickets with a barcode', TEXT),
};
const REWORDED = 'passengers board with a wristband, and paper tickets end in spring';

const deciding = (decision: string, more: Scenario = {}) => check({ base, body: `Decision: ${decision}`, ...more });
const reading = (odds: number) => encoderGiving(0, odds);
const standingOf = async (decision: string, odds: number, more: Scenario = {}) =>
  (await deciding(decision, { options: reading(odds), ...more })).decisions[0];

describe('the encoder', () => {
  test('is shown the title, the first sentence and then the closest ones', async () => {
    const options = reading(-9);
    const decision = 'the gate scanner beeps for a child ticket, because the fare is lower';
    await deciding(decision, { options });
    const older = { title: 'Paper tickets with a barcode', choice: saying(`${CHOICE} ${LOCK}`) };
    expect(options.encoder.compare.mock.calls).toEqual([
      [{ ...older, decision: 'the gate scanner beeps for a child ticket.' }],
    ]);
  });

  test('reads the two closest sentences again by themselves, if a reversal is in question', async () => {
    const options = reading(0);
    await deciding('the gate scanner beeps for a child ticket', { options });
    expect(options.encoder.compare.mock.calls.map(([{ choice }]) => choice)).toEqual([
      saying(CHOICE),
      LOCK,
      saying('ticket'),
    ]);
  });

  test('reads at most twenty decisions', async () => {
    const options = reading(-9);
    const body = Array.from({ length: 30 }, (_, n) => `Decision: paper tickets are ${madeUpWord(n)}`).join('\n\n');
    await check({ base, body, options });
    expect(new Set(options.encoder.compare.mock.calls.map(([{ decision }]) => decision)).size).toBe(20);
  });

  test.each<[string, Scenario]>([
    ['no record is on the subject', { body: 'Decision: ferries are painted blue' }],
    ['the record has its very words', { body: `Decision: ${LOCK}` }],
    ['the record is superseded', { base: { ...base, [TICKETS]: base[TICKETS].replace('Accepted', 'Superseded') } }],
    ['the pull request edits the record', { head: { [TICKETS]: `${base[TICKETS]}\nThat was in winter.\n` } }],
    ['only errors are shown', { options: { showsOnlyErrors: true } }],
  ])('is not loaded if %s', async (_name, scenario) => {
    const { loadEncoder } = reading(-9);
    await deciding(REWORDED, { ...scenario, options: { ...scenario.options, loadEncoder } });
    expect(loadEncoder).not.toHaveBeenCalled();
  });

  test('leaves the answer to the words if it cannot load, and the report says so', async () => {
    const options = { loadEncoder: () => Promise.reject(new Error('no such file')) };
    expect(await deciding('the gate scanner locks after 8 failed scans', { options })).toMatchObject({
      decisions: [{ reverses: [{ text: LOCK }] }],
      notes: [saying('could not load (`no such file`)')],
    });
  });
});

describe('a reversal', () => {
  test('in other words is named if the encoder is sure', async () => {
    expect(await standingOf(REWORDED, 3)).toMatchObject({ reverses: [{ path: TICKETS, text: CHOICE }] });
    expect(await standingOf(REWORDED, 0.5)).toMatchObject({ reverses: [], related: [{ path: TICKETS }] });
  });

  test('is named by the mean of its readings', async () => {
    const isNamed = async (first: number, second: number) => {
      const options = reading(second);
      options.encoder.compare.mockReturnValueOnce(first);
      return (await deciding(REWORDED, { options })).decisions[0].reverses.length > 0;
    };
    expect([await isNamed(0.5, 4), await isNamed(3, -2)]).toEqual([true, false]);
  });

  describe('by the words of a long sentence', () => {
    const LONG =
      'Crews scan tickets on the ramp with the new handheld readers, and retire the old habit of punching tickets on deck during each crossing.';
    const scenario = { base: { ...base, [TICKETS]: record('3. Checks', `${LONG} Dogs travel free.`) } };
    const named = async (decision: string, odds: number) => (await standingOf(decision, odds, scenario)).reverses;

    test('is not named if the encoder reads the two as agreeing', async () => {
      expect(await named('scan tickets on the ramp, ending the old habit of punching on deck', -4)).toEqual([]);
    });

    test('is named if the encoder has not read it', async () => {
      const { decisions } = await deciding('crews go back to the old habit of punching tickets on deck', scenario);
      expect(decisions).toMatchObject([{ reverses: [{ text: LONG }] }]);
    });

    test('is named even if the encoder is in doubt', async () => {
      expect(await named('crews go back to the old habit of punching tickets on deck', 0)).toMatchObject([
        { text: LONG },
      ]);
    });
  });

  test('needs less with a partial clash, and more where the record chose the same words', async () => {
    const isNamed = async (decision: string, odds: number) => (await standingOf(decision, odds)).reverses.length > 0;
    expect(await isNamed('an optional portrait goes on each laminated yearly ticket', 1.2)).toBe(true);
    expect(await isNamed('a barcode is printed for the harbour on season tickets', 1.5)).toBe(false);
  });

  test('is not one that gives up what the record left behind too', async () => {
    const decision = 'Drop brass tokens in favour of tickets on thick paper';
    expect(await standingOf(decision, 9)).toMatchObject({ reverses: [] });
  });

  test('that is plain from its words stands, whatever the encoder says', async () => {
    const decision = 'the gate scanner locks after 8 failed scans';
    expect(await standingOf(decision, -9)).toMatchObject({ reverses: [{ text: LOCK }] });
  });

  test('makes a `Recorded-in:` line doubtful, and never blocks', async () => {
    const report = await deciding(`${REWORDED}\nRecorded-in: ${TICKETS}`, { options: reading(3) });
    expect(report).toMatchObject({ verdict: 'pass', found: ['conflicting-decision', 'unrecorded-decision'] });
  });

  describe('beside a record on a neighbouring subject', () => {
    const KIOSK = 'docs/adr/0004-kiosk.md';
    const CHANGE = 'Move the harbour kiosk and its tickets indoors, because the wind is too strong';
    const kiosk = (status?: string) =>
      record('4. The harbour kiosk', 'The harbour kiosk sells tickets on the open quay, in any wind.', status);
    const both = { ...base, [KIOSK]: kiosk() };

    test('is held against the closer one only', async () => {
      expect(await standingOf(CHANGE, 9, { base: both })).toMatchObject({ reverses: [{ path: KIOSK }] });
    });

    test.each([
      ['retired', kiosk('Deprecated')],
      ['amended', `${kiosk()}\nIt stands indoors now.\n`],
    ])('does not pass the blame on when that is %s', async (_name, edited) => {
      const scenario = { base: both, head: { [KIOSK]: edited } };
      expect(await standingOf(CHANGE, 9, scenario)).toMatchObject({ reverses: [] });
    });
  });
});

describe('the shipped encoder', () => {
  const shipped = async (decision: string) => (await deciding(decision, { options: { loadEncoder } })).decisions[0];

  test.each([
    'Drop paper tickets and let passengers board with a wristband or by face',
    'A ticket gate locks its scanner once it counts 8 failed scans',
    'Season tickets have an optional holder photo',
    'Torn tickets get a cash refund',
    'Retire barcodes in favour of wristband tickets',
  ])('names the reversal: %s', async (decision) => {
    expect(await shipped(decision)).toMatchObject({ status: 'missing', reverses: [{ path: TICKETS }] });
  });

  test.each([
    'paper tickets show the sailing time in large type instead of small',
    'Drop the watermark of paper tickets',
    'unsold paper tickets go back to the depot',
    'paper tickets are cut by machine, because scissors are too slow',
    'the crew gets a weekly count of tickets, because audits on deck are too slow',
    'the gate scanner beeps 2 times for a child ticket',
  ])('finds neither a record nor a reversal for: %s', async (decision) => {
    expect(await shipped(decision)).toMatchObject({ status: 'missing', reverses: [] });
  });

  test.each([
    [
      'Billets papier',
      'Les billets papier sont vendus au guichet du port.',
      'les billets papier invendus sont recyclés',
    ],
    ['Papiertickets', 'Papiertickets werden am Hafenkiosk verkauft.', 'Papiertickets bekommen am Hafenkiosk ein Datum'],
  ])('stays quiet in a language that it does not know: %s', async (title, choice, decision) => {
    const scenario = { base: { ...base, [TICKETS]: record(`3. ${title}`, choice) }, options: { loadEncoder } };
    expect((await deciding(decision, scenario)).decisions).toMatchObject([
      { reverses: [], related: [{ path: TICKETS }] },
    ]);
  });
});
