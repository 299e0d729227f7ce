import { expect, test } from '@jest/globals';
import { checkRepository, repositoryFor } from '../helpers/cli.js';

const repository = repositoryFor({ base: { '.github/pull_request_template.md': 'Decision: what you chose\n' } });
const markedIn = async (body: string) =>
  (await checkRepository(repository, { body })).decisions.filter((decision: any) => decision.source === 'marked');

test.each([
  'Decision: ramps are steel',
  'decision: ramps are steel',
  '**Decision:** ramps are steel',
  '**Decision**: ramps are steel',
  '**Decision: ramps are steel**',
  '1. __DECISION:__ ramps are steel',
  '\uFEFFDecision:\u00A0ramps are\r\nsteel\r\n',
  'Wood rots.\nDecision: ramps are steel\nFixes #3',
  '<!-- hint --> Decision: ramps are steel',
  '<details><summary>More</summary>\nDecision: ramps are steel\n</details>',
  '**Decision:**\n- ramps are steel',
  '### Decision: ramps are steel',
])('%j marks a decision', async (body) => {
  expect(await markedIn(body)).toMatchObject([{ text: 'ramps are steel' }]);
});

test.each([
  'Decision: none.',
  'Decision: _N/A_',
  'Decision: no decisions in this PR',
  'Decision:',
  'Decision: <what and why>',
  'Decision: what you chose',
  'Decision: should ramps be steel?',
  '- [ ] Decision: ramps are steel',
  '    Decision: ramps are steel',
  '`Decision: ramps are steel`',
  'Text <!--\nDecision: ramps are steel\n--> text',
  '<pre>\nDecision: ramps are steel\n</pre>',
  'The harbour board met twice and in the end we only restate its\ndecision: ramps are steel.',
])('%j marks none', async (body) => {
  expect(await markedIn(body)).toEqual([]);
});

test('a decision that starts with "no" is one', async () => {
  expect(await markedIn('Decision: no cars on the upper deck')).toHaveLength(1);
});

test('each has its own lines, and its own Recorded-in', async () => {
  expect(
    await markedIn(
      'Intro.\n\nDecision: ramps are\nsteel\nDecision: gates are red\nRecorded-in: https://wiki.example.com/gates',
    ),
  ).toMatchObject([
    { line: 3, endLine: 4, status: 'missing' },
    { line: 5, endLine: 5, status: 'elsewhere' },
  ]);
});
