import { fires, saying, staysQuiet } from '../../helpers/cases.js';

const settings = (groups: unknown, event = 'SessionStart') => ({
  '.claude/settings.json': JSON.stringify({ hooks: { [event]: groups } }),
});
const running = (command: string, matcher?: string) => settings([{ matcher, hooks: [{ type: 'command', command }] }]);

fires('hook', {
  'a missing script': {
    head: running('bash ${CLAUDE_PROJECT_DIR}/tools/start.sh'),
    finds: { message: saying('tools/start.sh') },
  },
  'a missing file to print': { head: running('cat NOTES.md') },
  'a flat handler': { head: settings([{ type: 'command', command: 'date' }], 'PreCompact') },
  'an unknown matcher': { head: running('date', 'start') },
  'a script without its executable bit': {
    head: { ...running('./tools/start.sh'), 'tools/start.sh': 'date\n' },
    finds: { fix: saying('chmod') },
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
});
