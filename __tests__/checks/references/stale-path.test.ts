import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { GUIDE, guide, PROJECT, rules } from '../../helpers/samples.js';

const MOVED = { 'src/timetable.js': null, 'src/sailings.js': PROJECT['src/timetable.js'] };
const writing = (text: string, base = {}) => ({ base, head: guide(text) });
const CODE = rules(10);

fires('stale-path', {
  'a path that the ignore rules take back': writing('The list is `src/list.js`.', {
    '.gitignore': '*.js\n!list.js\n',
  }),
  'a rename': {
    base: guide('Start at `src/timetable.js:12`.'),
    head: MOVED,
    finds: { severity: 'error', suggestion: 'Start at `src/sailings.js:12`.' },
  },
  'a rename with edits': {
    base: { ...guide('See [it](src/a.js).'), 'src/a.js': CODE },
    head: { 'src/a.js': null, 'lib/b.js': `${CODE}more\n` },
    finds: { fix: saying('lib/b.js') },
  },
  'a removal': {
    base: guide('Start at src/timetable.js, then go on.'),
    head: { 'src/timetable.js': null },
    finds: { severity: 'error' },
  },
  'a bare name': { base: guide('Start at `timetable.js`.'), head: MOVED, finds: { fix: saying('`sailings.js`') } },
  'a moved folder': {
    base: { ...guide('See `web/ui/`.'), 'web/ui/a.js': CODE },
    head: { 'web/ui/a.js': null, 'web/view/a.js': CODE },
    finds: { fix: saying('`web/view/`') },
  },
  'a removal that a skill names': {
    base: { '.claude/skills/a/SKILL.md': 'Edit `src/timetable.js`.\n' },
    head: MOVED,
    finds: { severity: 'error' },
  },
  'a file that never was': { ...writing('Fares are in `src/fares.js`.'), finds: { severity: 'warning' } },
  'a file to add to': writing('Add new routes to `src/routes.js`.'),
  'a file in brackets': writing('Write tests (`src/fares.test.js`)'),
  'a dead link': writing('See [the plan](docs/plan.md#top).'),
  'the wrong case': { ...writing('Use `src/Timetable.js`.'), finds: { suggestion: 'Use `src/timetable.js`.' } },
  'a missing script': writing('```sh\nbash src/setup.sh --fast\n```'),
});
staysQuiet('stale-path', {
  ...Object.fromEntries(
    [
      'Retry at 2s/4s, and/or on `192.168.0.0/16`, `/api/fares`, `origin/main`, `actions/cache`, `process.env`, `.d.ts`.',
      'See `src/timetable.js#sailings`, `src/timetable.js:3-9`, `src/timetable.js::sort` and `src/timetable`.',
      'Name it like `src/fares.js`.',
      'Copy `src/<name>.js`, `src/my-route.js` or `src/**/*.js`.',
      'Routes go in `src/routes/`.',
      '`src/fares.js` was removed.',
      'The build writes `src/version.js`.',
      'Read `src/notes.md` if it exists.',
      'In the upstream repository, see `src/core.js`.',
      'See [`src/core.js`](https://example.com/src/core.js) and [issues](../../issues).',
      'Write "see [Fares](./fares.md)" in such pages.',
      '```\nsrc/\n├── src/fares.js\n```',
      'The parser is `lib/parser.js` in its package.',
      '`src/fares.js` was how fares worked at first.',
      'Operators can supply `src/overrides.json`.',
    ].map((text) => [text, writing(text)]),
  ),
  "a tool's optional file": writing('Defaults come from `.ferry/config.yml`.', { '.ferry/state.yml': '' }),
  'a checkout of another project': writing('- `refs/pier/` is for reference. Its core is `src/core.js`.', {
    '.gitignore': 'refs/\n',
  }),
  'ignored output': writing('The list is `src/gen/list.js`.', { 'src/.gitignore': 'gen/\n' }),
  'output that a rule without its name ignores': writing('The list is `src/List.gen.js`.', {
    '.gitignore': '# Made by the build\n/SRC/*.[g]en.js  \n',
  }),
  'the folder under discussion': writing('In `web/`, see `src/view.js`.', { 'web/src/view.js': '' }),
  'a name with a space': writing('See `src/deck plans/a.md` and [b](src/deck%20plans/a.md).', {
    'src/deck plans/a.md': '',
  }),
  'a path behind a link': writing('See `src/shared/a.js`.', { 'src/shared': { link: '../../elsewhere' } }),
  'a rename that updates the text': {
    base: guide('See `src/timetable.js`.'),
    head: { ...MOVED, ...guide('See `src/sailings.js`; `src/timetable.js` was renamed.') },
  },
  'a branch prefix': {
    base: { ...guide('Branches start with `fix/` or `docs/`.'), 'docs/a.md': '' },
    head: { 'docs/a.md': null },
  },
  'a file that is now ignored': {
    base: guide('See `src/timetable.js`.'),
    head: { 'src/timetable.js': null, '.gitignore': 'timetable.js\n' },
  },
  "a bare name of a user's file": {
    base: { ...guide('Users edit `ferry.toml`.'), 'demo/ferry.toml': '' },
    head: { 'demo/ferry.toml': null },
  },
});
showsOldDebt('stale-path', {
  'a path that was stale before': { base: guide('Fares are in `src/fares.js`.') },
  'a stale line that moved to a rule': {
    base: guide('Fares are in `src/fares.js`.'),
    head: { 'CLAUDE.md': GUIDE, '.claude/rules/a.md': 'Fares are in `src/fares.js`.\n' },
  },
});
