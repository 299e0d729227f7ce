import { expect, test } from 'vitest';
import { readHooks } from '../../src/instructions/hooks.js';
import { snapshotOf } from '../helpers/memory.js';

const hooksOf = (hooks: object, path = '.claude/settings.json') =>
  readHooks(snapshotOf({ [path]: JSON.stringify({ hooks }) }), (file) => file.startsWith('vendor/'));
const running = (command: string, matcher?: string) => [{ matcher, hooks: [{ type: 'command', command }] }];

test.each([
  ...['startup', 'resume', 'clear', 'compact', 'fork', 'later|resume', '', '*', 'start.*', undefined].map(
    (matcher) => ['SessionStart', matcher] as const,
  ),
  ...['PreCompact', 'PostCompact'].flatMap((event) => ['manual', 'auto'].map((matcher) => [event, matcher] as const)),
])('a %s hook may have the matcher %j', async (event, matcher) => {
  const hooks = await hooksOf({ [event]: running('date', matcher) });
  expect(hooks).toEqual([
    { settings: expect.objectContaining({ path: '.claude/settings.json' }), event, command: 'date', scripts: [] },
  ]);
});

test.each([
  [{ type: 'command', command: 'date' }, 'it is not a list'],
  [[{ type: 'command', command: 'date' }], 'a handler is not inside an inner `hooks` list'],
  [running('date', 'startup'), 'its matcher `startup` is none of manual, auto'],
  [[{ hooks: [{ command: 'date' }] }], 'a handler has no `type`'],
  [[{ hooks: [{ type: 'command' }] }], 'a handler has no `command`'],
  [running(' '), 'a handler has no `command`'],
])('%j is malformed: %s', async (groups, shapeProblem) => {
  expect(await hooksOf({ PreCompact: groups })).toMatchObject([{ event: 'PreCompact', shapeProblem, scripts: [] }]);
});

test('other events, other kinds of handler, and personal or excluded settings are not read', async () => {
  expect(await hooksOf({ PreToolUse: running('./a.sh'), SessionStart: [{ hooks: [{ type: 'prompt' }] }] })).toEqual([]);
  expect(await hooksOf({ SessionStart: running('./a.sh') }, '.claude/settings.local.json')).toEqual([]);
  expect(await hooksOf({ SessionStart: running('./a.sh') }, 'vendor/.claude/settings.json')).toEqual([]);
});

test.each([
  ['./a.sh b.md', ['web/a.sh, directly']],
  ['"$CLAUDE_PROJECT_DIR"/bin/a', ['web/bin/a, directly']],
  ['${CLAUDE_PROJECT_DIR}/a.sh', ['web/a.sh, directly']],
  ['${CLAUDE_PROJECT_DIR:-/app}/a.sh', ['web/a.sh, directly']],
  ['$(git rev-parse --show-toplevel)/a.sh', ['web/a.sh, directly']],
  ['bin/node', ['web/bin/node, directly']],
  ['shellcheck a.sh', []],
  ['python3 --config=b.ini a.py c.md', ['web/a.py']],
  ['uv run a.py && cat STATE.md', ['web/a.py', 'web/STATE.md']],
  ['cd $CLAUDE_PROJECT_DIR && python a.py --no-color', ['web/a.py']],
  ['cd api && node a.js', []],
  ['bash -c a.sh', []],
  ['node -e console.log', []],
  ['python -m tools.notes', []],
  ['npx @scope/a.js', []],
  ['node --version', []],
  ['$HOME/a.sh', []],
  ['cat ~/a.md', []],
  ['cat notes/*.md', []],
  ['/usr/bin/a', []],
  [`echo ${'x'.repeat(2_000)}; ./a.sh`, []],
])('the scripts of a hook in web, case %#', async (command, scripts) => {
  const hooks = await hooksOf({ SessionStart: running(command) }, 'web/.claude/settings.json');
  expect(
    hooks.map((hook) => hook.scripts.map(({ path, isRunDirectly }) => (isRunDirectly ? `${path}, directly` : path))),
  ).toEqual([scripts]);
});
