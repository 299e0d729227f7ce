import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { config, guide, rules } from '../../helpers/samples.js';

const state = (date: string, text: string) => ({ 'STATE.md': `# State\n\n**Last verified:** ${date}\n\n${text}\n` });
const base = { ...guide('Read `STATE.md` first.'), ...state('2026-01-05', '- Fares: open') };
const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'sh tools/start.sh' }] }] };

fires('state-file', {
  'an edit under an old date': {
    base,
    head: state('2026-01-05', '- Fares: done'),
    finds: { line: 3, fix: saying('2026-05-04') },
  },
  'growth past the budget': {
    base,
    head: state('2026-05-04', `## Open\n- Fares\n## Done\n${rules(210)}`),
    finds: { fix: saying('`Done`') },
  },
  'a file that nothing names': { head: state('2026-05-04', '- Fares: open') },
  'a configured file that is ignored': { base: config('state-files: [now.md]'), head: { '.gitignore': 'now.md\n' } },
});
staysQuiet('state-file', {
  'a renewed date': { base, head: state('April 20, 2026', '- Fares: done') },
  'no edit': { base },
  'a hook that prints it': {
    head: {
      ...state('2026-05-04', 'Open.'),
      '.claude/settings.json': JSON.stringify({ hooks }),
      'tools/start.sh': 'cat STATE.md\n',
    },
  },
  "a page on the application's state": { head: { 'docs/state.md': 'The store holds bookings.\n' } },
});
