import { expect, test } from 'vitest';
import { modelPullRequest } from '../../src/operations/check.js';
import { comparisonOf } from '../helpers/memory.js';
import { BOOKINGS, guide, MARKED, rules } from '../helpers/samples.js';
import { pullRequestOf, type Scenario } from '../helpers/scenario.js';

const changeOf = async (scenario: Scenario) =>
  (await modelPullRequest(comparisonOf(scenario), pullRequestOf(scenario))).change;

test('the base and the head are each modelled from their own files', async () => {
  const { base, head } = await changeOf({
    head: { ...guide('Start at `src/timetable.js`. Then run `npm run lint`.'), 'docs/adr/0002-bookings.md': BOOKINGS },
  });
  const counts = [base, head].map(({ references, commands, records }) =>
    [references, commands, records.files].map((list) => list.length),
  );
  expect(counts).toEqual([
    [0, 2, 0],
    [1, 3, 1],
  ]);
});

test.each([
  ['an instruction file', 'web/CLAUDE.md', 'web/AGENTS.md'],
  ['a record', 'docs/adr/0001-routes.md', 'docs/adr/0001-sailings.md'],
  ['a state file', 'HANDOFF.md', 'NOTES.md'],
  ['a file that the instructions name', 'docs/named.md', 'docs/other.md'],
])('%s is followed through a rename with edits', async (_name, from, to) => {
  const { diff } = await changeOf({
    base: { ...guide('Read `docs/named.md`.'), [from]: rules(10) },
    head: { [from]: null, [to]: rules(11) },
  });
  expect(diff.newPath(from)).toBe(to);
});

test('other files are not read to find renames', async () => {
  const { diff } = await changeOf({
    base: { 'src/a.txt': rules(10) },
    head: { 'src/a.txt': null, 'src/b.txt': rules(11) },
  });
  expect(diff.newPath('src/a.txt')).toBeUndefined();
});

test("the description is read against the base branch's template, not the pull request's", async () => {
  const template = {
    '.github/pull_request_template.md': 'We decided to keep bookings in SQLite rather than Firestore.\n',
  };
  const body = template['.github/pull_request_template.md'];
  expect((await changeOf({ body, tip: template })).decisions).toEqual([]);
  expect((await changeOf({ body, head: template })).decisions).toHaveLength(1);
});

test('only a decision that is not recorded gets a proposal', async () => {
  const missing = await changeOf({ body: MARKED });
  const recorded = await changeOf({ body: MARKED, head: { 'docs/adr/0002-bookings.md': BOOKINGS } });
  expect([...missing.decisions, ...recorded.decisions].map(({ status, proposal }) => [status, proposal?.kind])).toEqual(
    [
      ['missing', 'create'],
      ['recorded', undefined],
    ],
  );
});

test('no description is not the same as an empty one', async () => {
  expect(await changeOf({ body: null })).toMatchObject({ description: undefined, decisions: [] });
  expect((await changeOf({ body: '' })).description).toBeDefined();
});
