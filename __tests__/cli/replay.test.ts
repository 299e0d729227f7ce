import { expect, test } from '@jest/globals';
import { cli } from '../helpers/cli.js';
import { Repository } from '../helpers/repository.js';
import { guide, PLAIN_BODY, PROJECT, rules } from '../helpers/samples.js';

test('it shows what would have failed, unrecorded decisions and the chart', async () => {
  const repository = new Repository(PROJECT);
  repository.commit(guide(rules(100)), `Add routes (#1)\n\n${PLAIN_BODY}`);
  repository.branch(guide(rules(250)));
  repository.git('checkout', '-q', 'main');
  repository.git(
    'merge',
    '-q',
    '--no-ff',
    '-m',
    'Merge pull request #2 from crew/topic\n\nMore routes\n\nWe chose Vite over webpack.',
    'topic',
  );
  repository.commit({}, 'Tidy (#3)\n\n* one\n\n* two');
  const { status, stdout, stderr } = await cli(['replay', '--repo', repository.root]);
  expect([status, stderr]).toEqual([0, 'Replayed 3 of 3\n']);
  expect(stdout).toMatchSnapshot();
  const { merges } = JSON.parse(
    (await cli(['replay', '--repo', repository.root, '--last', '2', '--format', 'json'])).stdout,
  );
  expect(merges).toMatchObject([
    { title: 'More routes', verdict: 'fail' },
    { title: 'Tidy', hasBody: false },
  ]);
});

test('it says when history holds no descriptions', async () => {
  const repository = new Repository(PROJECT);
  repository.commit({ 'src/fares.js': rules(100) });
  const { stdout } = await cli(['replay', '--repo', repository.root]);
  expect(stdout).toContain('holds no pull-request descriptions');
  expect(stdout).not.toContain('rationale:');
});
