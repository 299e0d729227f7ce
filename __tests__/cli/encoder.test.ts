// A command that left the encoder out would find other decisions than the Action does.
import { expect, test } from 'vitest';
import { cli } from '../helpers/cli.js';
import { encoderGiving } from '../helpers/encoder.js';
import { Repository, repositoryFor } from '../helpers/repository.js';
import { config, PROJECT } from '../helpers/samples.js';

const RULE = 'Every third-party action must be pinned to a commit hash, and floating tags are banned in all workflows.';

async function loadsEncoder(args: string[], input = RULE) {
  const { loadEncoder } = encoderGiving(0);
  await cli(args, { input, loadEncoder });
  return loadEncoder.mock.calls.length > 0;
}

test.each(['check', 'fix', 'record'])('`%s` uses the encoder', async (command) => {
  expect(await loadsEncoder([command, '--repo', repositoryFor().root, '--body-file', '-'])).toBe(true);
});

test('`replay` uses the encoder', async () => {
  const history = new Repository(PROJECT);
  history.commit({}, `Pin actions (#1)\n\n${RULE}`);
  expect(await loadsEncoder(['replay', '--repo', history.root])).toBe(true);
});

test.each([
  ['warning', false],
  ['error', true],
])('where a decision in prose is a %s, the hook uses the encoder: %s', async (severity, expected) => {
  const { root: cwd } = repositoryFor({ base: config(`checks: { possible-decision: ${severity} }`) });
  const call = { tool_name: 'Bash', tool_input: { command: `gh pr create --body "${RULE}"` } };
  expect(await loadsEncoder(['hook'], JSON.stringify({ hook_event_name: 'PreToolUse', ...call, cwd }))).toBe(expected);
});
