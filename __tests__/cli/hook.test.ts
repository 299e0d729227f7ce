import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { saying } from '../helpers/cases.js';
import { cli, repositoryFor } from '../helpers/cli.js';
import { scratchFolder } from '../helpers/repository.js';
import { BOOKINGS, config, MARKED, PLAIN_BODY } from '../helpers/samples.js';

const repository = repositoryFor({});
repository.write({ 'body.md': MARKED });

const hook = (command: string, cwd = repository.root) =>
  cli(['hook'], {
    input: JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command }, cwd }),
  });

test.each([
  `gh pr create --title x --body "${MARKED}"`,
  `git push -u origin HEAD && GH_PAGER= gh pr create -b '${MARKED}' --base main`,
  `# it's time\ngit push\ngh pr edit 12 \\\n  --body='Intro.\n\n${MARKED}'`,
  `gh pr create --title "It's (nearly) done" --body "$(cat <<'EOF'\nIt's "quoted" (and $HOME).\n\n${MARKED}\nEOF\n)"`,
  `gh pr create --body-file - <<EOF\n${MARKED}\nEOF`,
  `cat > /tmp/new-body.md <<'END'\n${MARKED}\nEND\ngh pr create -F /tmp/new-body.md`,
  'gh pr create --body-file body.md',
  'env GH_PAGER= gh pr create --body-file body.md 2>&1 | tail',
  'cd src && gh pr create --body "$(cat ../body.md)"',
])('it denies %j', async (command) => {
  const { status, stdout } = await hook(command);
  expect([status, JSON.parse(stdout)]).toEqual([
    0,
    {
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision: 'deny',
        permissionDecisionReason: saying('docs/decisions/'),
      },
    },
  ]);
});

test.each([
  'ls -la',
  `gh pr create --body "${PLAIN_BODY}"`,
  `gh pr comment --body "${MARKED}"`,
  `git commit -m "gh pr create --body '${MARKED}'"`,
  'gh pr edit --add-label ready',
  'gh pr create --fill',
  `gh pr create --body "${MARKED} $MORE"`,
  'gh pr create --body-file none.md',
  'echo new > body.md; gh pr create --body-file body.md',
  'gh pr create --body "unclosed ${',
])('it lets %j through', async (command) => {
  expect(await hook(command)).toMatchObject({ status: 0, stdout: '' });
});

test('it runs nothing from the command', async () => {
  await hook(`gh pr create --body "$(touch ${repository.root}/ran) \`touch ${repository.root}/ran\`"`);
  expect(fs.existsSync(`${repository.root}/ran`)).toBe(false);
});

test('a record counts once it is committed, or when the same command commits it', async () => {
  const own = repositoryFor({});
  own.write({ 'docs/adr/0002-bookings.md': BOOKINGS });
  const create = `gh pr create --body "${MARKED}"`;
  expect((await hook(create, own.root)).stdout).toContain('deny');
  expect((await hook(`git add -A && git commit -m x && ${create}`, own.root)).stdout).toBe('');
});

test("a waiver that needs a label counts on an edit, where the pull request's labels cannot be seen", async () => {
  const { root } = repositoryFor({ base: config('waivers: { label: approved }') });
  const body = `--body '${MARKED}\n\nCold-start-waive: unrecorded-decision a trial'`;
  const runs = await Promise.all(
    ['create', 'create --label approved', 'edit'].map((verb) => hook(`gh pr ${verb} ${body}`, root)),
  );
  expect(runs.map(({ stdout, stderr }) => [stdout.includes('deny'), stderr])).toEqual([
    [true, ''],
    [false, ''],
    [false, ''],
  ]);
});

test('a fault of its own never blocks', async () => {
  expect(await cli(['hook'], { input: 'not JSON' })).toMatchObject({ status: 0, stdout: '' });
  expect(await hook(`gh pr create --body "${MARKED}"`, scratchFolder())).toMatchObject({
    status: 0,
    stdout: '',
    stderr: saying('goes ahead'),
  });
});
