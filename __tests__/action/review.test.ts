import { expect, test } from '@jest/globals';
import { runAction } from '../helpers/action.js';
import { saying } from '../helpers/cases.js';
import { FAULTS, send } from '../helpers/github/faults.js';
import { openPullRequest } from '../helpers/pull-request.js';
import { GUIDE, guide, PROJECT, rules } from '../helpers/samples.js';

const LINE = 'Start at `src/timetable.js`, never in a ``` fence.';
const renaming = {
  base: guide(`${LINE}\n\n${rules(20)}\nEnd at \`src/end.js\`.`),
  head: {
    ...guide(`${LINE}\nAlso see \`src/none.js\`.\n\n${rules(20)}\nEnd at \`src/end.js\`.`),
    'src/timetable.js': null,
    'src/sailings.js': PROJECT['src/timetable.js'],
    'src/end.js': null,
  },
};
const scenario = { ...renaming, base: { ...renaming.base, 'src/end.js': 'end();\n' } };

test('findings inside a hunk get one review, and the rest stay in the main comment', async () => {
  const { github } = await openPullRequest(scenario);
  await runAction(github);
  expect(github.reviews).toBe(1);
  expect(github.reviewComments).toMatchObject([
    {
      path: 'CLAUDE.md',
      line: 5,
      body: saying(`\`\`\`\`suggestion\n${LINE.replace('timetable', 'sailings')}\n\`\`\`\``),
    },
    { path: 'CLAUDE.md', line: 6, body: expect.not.stringContaining('suggestion') },
  ]);
  expect(github.comments[0]!.body).toContain('src/end.js');
});

test('a missing import of AGENTS.md is one click', async () => {
  const { github } = await openPullRequest({
    base: { 'CLAUDE.md': null, 'AGENTS.md': GUIDE },
    head: { 'CLAUDE.md': 'Be brief.\n' },
  });
  await runAction(github);
  expect(github.reviewComments).toMatchObject([
    { line: 1, body: saying('```suggestion\n@AGENTS.md\n\nBe brief.\n```') },
  ]);
});

test('a second run repeats nothing, and a mended finding is marked', async () => {
  const { github, repository } = await openPullRequest(scenario);
  await runAction(github);
  repository.commit({ 'CLAUDE.md': `Intro.\n${repository.read('CLAUDE.md').replace('timetable', 'sailings')}` });
  await runAction(github);
  expect(github.reviews).toBe(1);
  expect(github.reviewComments).toMatchObject([
    { body: expect.stringMatching(/Mended at(?![^]*suggestion)/) },
    { body: saying('cold-start:finding') },
  ]);
  await runAction(github);
  expect(github.writes).toEqual([]);
});

test('a refused review loses nothing', async () => {
  const { github } = await openPullRequest(scenario);
  github.faultFor = (request) =>
    request.endsWith('/reviews')
      ? (response) => send(response, 422, { message: 'Line could not be resolved' })
      : undefined;
  const run = await runAction(github);
  expect([run.status, github.reviewComments]).toEqual([1, []]);
  expect(github.comments[0]!.body).toContain('src/none.js');
  expect(run.summary).toContain('Could not post review comments');
});

test('a 502 on a review that went through leaves one review', async () => {
  const { github } = await openPullRequest(scenario);
  github.faultFor = (request) => (request.endsWith('/reviews') ? FAULTS['a 502 after the work was done'] : undefined);
  await runAction(github);
  expect(github.reviews).toBe(1);
});

test('review-comments: false posts none', async () => {
  const { github } = await openPullRequest(scenario);
  await runAction(github, { inputs: { 'review-comments': 'false' } });
  expect(github.reviews).toBe(0);
});
