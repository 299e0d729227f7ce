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
    const sentences = { '1.1.1': CHOICE, '1.1.2': 'Under "Consequences": Bookings are copied to the pier nightly.' };
    expect(questions.map(({ user }) => JSON.parse(user))).toEqual([
      [{ text: REWORDED, older: [{ path: OLD, title: '2. Bookings in Firestore', sentences }] }],
    ]);
    expect(report).toMatchObject({
      decisions: [{ reverses: [{ path: OLD, line: 11, text: CHOICE }] }],
      notes: [saying('Reversals were judged by `small` (1 request')],
    });
  });

  const shownFor = async (scenario: Scenario): Promise<{ path: string; sentences: object }[]> =>
    JSON.parse((await judged(pointingAt(), scenario)).questions[0]!.user)[0].older;

  test("it is not shown a record's other parts if they have none of the decision's words", async () => {
    const [shown] = await shownFor({ body: 'Decision: Firestore gets a second server' });
    expect(shown?.sentences).toEqual({ '1.1.1': CHOICE });
  });

  test('it is shown eight records, and only the first three at length', async () => {
    const text = 'Bookings are taken at noon. Bookings are free. Bookings are numbered. Bookings are final.';
    const many = Array.from({ length: 10 }, (_, n) => [`docs/adr/001${n}-desk.md`, record(`1${n}. Bookings`, text)]);
    const shown = await shownFor({ base: Object.fromEntries(many) });
    expect(shown.map(({ sentences }) => Object.keys(sentences).length)).toEqual([4, 4, 4, 2, 2, 2, 2, 2]);
  });

  describe('a record with hardly any of the words', () => {
    const body = 'Decision: each purser carries a pocket ledger of sold seats, which replaces the cloud server';

    test('can be pointed at, though it is not offered as related', async () => {
      expect((await judged(pointingAt('1.1.1'), { body })).decisions).toMatchObject([{ reverses: [{ path: OLD }] }]);
      expect((await judged(pointingAt(), { body })).decisions).toMatchObject([{ reverses: [], related: [] }]);
    });

    test.each(
      Object.entries<Scenario>({
        'is retired': { base: { ...base, [OLD]: base[OLD].replace('Accepted', 'Deprecated') } },
        'is edited': { head: { [OLD]: `${base[OLD]}\nThat holds only in winter.\n` } },
      }),
    )('is not shown if it %s', async (_name, scenario) => {
      expect((await judged(pointingAt(), { body, ...scenario })).questions).toEqual([]);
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
      'no record has any of its words': { body: 'Decision: the kiosk is painted blue' },
      'the check is off': { base: { ...base, ...config('checks: { conflicting-decision: off }') } },
    }),
  )('nothing is asked if %s', async (_name, scenario) => {
    expect((await judged(pointingAt(), scenario)).questions).toEqual([]);
  });
});
