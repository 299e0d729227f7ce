// A short rule may be the decision in other words, or the decision's own words with another meaning.
import { describe, expect, test } from 'vitest';
import { decisionsOf } from '../helpers/decisions.js';
import { guide } from '../helpers/samples.js';

async function statusOf(decision: string, rule: string, side = 'head') {
  const [found] = await decisionsOf({ body: `Decision: ${decision}`, [side]: guide(`- ${rule}`) });
  return found?.status;
}

describe.each(['base', 'head'])('in the %s', (side) => {
  test.each([
    ['the purser signs every harbour refund slip', 'The purser signs every harbour cargo slip.'],
    ['bookings go through the quay office', 'Bookings go through the tourist office, because the quay is shut.'],
    ['sort the sailing list by departure time', 'Order: sort the sailing list by ship name (see `list.js`).'],
    ['the gate crew owns the scanner firmware', 'The kiosk crew owns the scanner firmware from this season on.'],
    ['fares are summed on write for large groups', 'Fares are summed on read for large groups.'],
    ['timetables live in data/timetables', 'Timetables live in `assets/plans`.'],
    ['turn off the beeper for night sailings', 'Turn on the beeper for night sailings.'],
    ['day tickets are sold with a printed receipt', 'Day tickets are sold without a printed receipt.'],
    ['vendor deck plans are never redrawn in place', 'Vendor deck plans are always redrawn in place.'],
    ['only the purser may open the cash box', 'Anyone may open the cash box.'],
    ['harbour settings override kiosk settings files', 'Kiosk settings override harbour settings files.'],
    ['use brass rather than steel in new railings', 'Use steel rather than brass in new railings.'],
    ['berth names start with the pier letter', 'Berth names end with the pier letter.'],
    ['hold unpaid bookings for 14 days', 'Hold unpaid bookings for three weeks.'],
    ['deck photos are at most 2 MB', 'Deck photos are at most 2 GB.'],
    ['the kiosk needs runtime version 3.10', 'The kiosk needs runtime v3.1.'],
  ])('"%s" is not recorded by "%s"', async (decision, rule) => {
    expect(await statusOf(decision, rule, side)).toBe('missing');
  });

  test.each([
    ['unpaid bookings are deleted after a sailing', 'Unpaid bookings are purged after a sailing.'],
    ['deck plans go in the charts folder', 'Deck plans go in the charts directory.'],
    ['never test on the production kiosk', 'Never test on the prod kiosk.'],
    ['hold unpaid bookings for 14 days', 'Hold unpaid bookings for two weeks.'],
    ['gate scans time out after 90 seconds', 'Gate scans time out after 1.5 min.'],
    ['import fares in batches of 5,000 rows', 'Import fares in batches of 5k rows.'],
    ['the kiosk needs runtime version 3.10', 'The kiosk needs runtime v3.10.'],
    ['every open car deck has a public address system', 'Every open car deck has a PAS.'],
    ['the SOP covers fog on the quay', 'The standard operating procedure covers fog on the quay.'],
    ['run end-to-end checks on the gate', 'Run e2e checks on the gate.'],
    ['sell tickets for bicycles and scooters', 'Sell tickets for scooters and bicycles.'],
    ['gates close before the horn', 'Before the horn, gates close.'],
  ])('"%s" is recorded by "%s"', async (decision, rule) => {
    expect(await statusOf(decision, rule, side)).toBe('recorded');
  });
});

test.each([
  ['the kiosk inspects each season ticket photo', 'The kiosk evaluates each season ticket photo.'],
  ['timetable file names carry the pier letter', 'Timetable filenames carry the pier letter.'],
  ['deck labels are ASCII and the printer refuses others', 'Deck labels are ASCII characters.'],
  ['fares are zone-based, because distances confuse riders', 'Fares by zones, never distances.'],
  ['use tabby instead of ferrycat', 'Use tabby.'],
  ['only the purser may stamp the cargo manifest', 'Only the purser may seal the cargo manifest.'],
  ['the kiosk parses sailing dates with the standard library', 'The kiosk parses sailing dates with the stdlib.'],
  ['store bookings on the kiosk', 'All ferry bookings on the kiosk.'],
  ['a booking holds at most 9 passengers', 'A booking holds no more than 9 passengers.'],
  ['each sailing needs a signed manifest', 'Never start a sailing without a signed manifest.'],
  ['the fare format stays backward compatible', 'Never break backward compatibility in the fare format.'],
  ['we will not build a kiosk for the island', 'Non-goal: a kiosk for the island.'],
  ['replace tokens with paper tickets', 'Tokens are replaced by paper tickets.'],
])('"%s" is recorded by the added line "%s"', async (decision, rule) => {
  expect(await statusOf(decision, rule)).toBe('recorded');
});

test.each([
  ['use tabby instead of ferrycat', 'Upload the tabby logs after a failed sailing.'],
  ['skip the manifest for empty sailings', 'Never skip the manifest, even for empty sailings.'],
  ['hold unpaid bookings for 15 days', 'Hold unpaid bookings for five days.'],
])('"%s" is not recorded by the added line "%s"', async (decision, rule) => {
  expect(await statusOf(decision, rule)).toBe('missing');
});

describe('a remark on the rule', () => {
  const RULE = 'sell day tickets on board the ferry';

  test.each([
    `Idea for next season: ${RULE}.`,
    `Draft, not yet in effect: ${RULE}.`,
    `Under discussion: ${RULE}.`,
    `Suggested by the crew but not approved: ${RULE}.`,
    `No longer in force: ${RULE}.`,
    `(WIP) Always ${RULE}.`,
    `Always ${RULE} (withdrawn).`,
    `It might be nice to ${RULE}; ask the purser.`,
    `We used to ${RULE}; that is over.`,
    `Until last winter we would ${RULE}.`,
  ])('sets it aside: %s', async (rule) => {
    expect(await statusOf(RULE, rule)).toBe('missing');
  });

  test.each([
    `Backlog of queues: ${RULE}.`,
    `Draft timetables too: ${RULE}.`,
    `Old ships: ${RULE}.`,
    `Evaluation week: ${RULE}.`,
    `Agreed: ${RULE}.`,
    `Always ${RULE} (cash is not accepted).`,
    `We used to queue on the quay; now we ${RULE}.`,
    `Until the kiosk opens, ${RULE}.`,
  ])('leaves it in force: %s', async (rule) => {
    expect(await statusOf(RULE, rule)).toBe('recorded');
  });
});
