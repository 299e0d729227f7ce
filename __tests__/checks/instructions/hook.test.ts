import { fires, saying, staysQuiet } from '../../helpers/cases.js';

const settings = (groups: unknown, event = 'SessionStart') => ({
  '.claude/settings.json': JSON.stringify({ hooks: { [event]: groups } }),
});
const running = (command: string, matcher?: string) => settings([{ matcher, hooks: [{ type: 'command', command }] }]);

fires('hook', {
  'a missing script': {
    head: running('bash ${CLAUDE_PROJECT_DIR}/tools/start.sh'),
    finds: {
      id: 'hook-d62e',
      severity: 'warning',
      path: '.claude/settings.json',
      line: 1,
      message: 'The SessionStart hook needs `tools/start.sh`, which does not exist, so it fails in every session.',
    },
  },
  'a missing script in a folder with underscores': { head: running('sh __tools__/start.sh') },
  'a missing script in a folder in capitals': { head: running('sh TOOLS/start.sh') },
  'a missing script beside a placeholder': { head: running('sh tools/start.sh __PROJECT_ROOT__') },
  'a missing file to print': { head: running('cat NOTES.md') },
  'a flat handler': {
    head: settings([{ type: 'command', command: 'date' }], 'PreCompact'),
    finds: {
      id: 'hook-94e7',
      line: 1,
      message: saying('never runs this PreCompact hook: a handler is not inside'),
      fix: saying('"type": "command"'),
    },
  },
  'an unknown matcher': { head: running('date', 'start') },
  'a script without its executable bit': {
    head: { ...running('./tools/start.sh'), 'tools/start.sh': 'date\n' },
    finds: {
      id: 'hook-98d4',
      message: saying('not executable'),
      fix: 'Run `git update-index --chmod=+x tools/start.sh`.',
    },
  },
});
staysQuiet('hook', {
  'a script that exists': {
    head: {
      ...running('"$CLAUDE_PROJECT_DIR"/tools/start.sh', 'startup|compact'),
      'tools/start.sh': { executable: 'date\n' },
    },
  },
  'a plain command': { head: running('git status --short') },
  'a guarded file': { head: running('cat NOTES.md 2>/dev/null || true') },
  'a script in a home folder': { head: running('$HOME/bin/start.sh') },
  'another event': { head: settings([{ hooks: [{ type: 'command', command: './gone.sh' }] }], 'Stop') },
  ...Object.fromEntries(
    [
      'cat NOTES.md || true',
      '[ -f NOTES.md ] && cat NOTES.md',
      'test -r NOTES.md && cat NOTES.md',
      'cat NOTES.md 2> /dev/null',
    ].map((command) => [command, { head: running(command) }]),
  ),
  ...Object.fromEntries(
    ['__PROJECT_ROOT__', '{{root}}', '<project root>', '%ROOT%', './@ROOT@'].map((folder) => [
      `the placeholder ${folder}`,
      { head: running(`sh ${folder}/tools/start.sh`) },
    ]),
  ),
  'a script that a shell runs': { head: { ...running('sh tools/start.sh'), 'tools/start.sh': 'date\n' } },
  'a script that git ignores': { head: { ...running('./tools/start.sh'), '.gitignore': 'tools/\n' } },
});
