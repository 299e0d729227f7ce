import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { config, GUIDE, guide, PROJECT, rules } from '../../helpers/samples.js';

const MOVED = { 'src/timetable.js': null, 'src/sailings.js': PROJECT['src/timetable.js'] };
const writing = (text: string, base = {}) => ({ base, head: guide(text) });
const CODE = rules(10);

fires('stale-path', {
  'a path on several lines, which the advice names': {
    base: guide('Start at `src/timetable.js`.\n\nEnd at `src/timetable.js`.'),
    head: MOVED,
    finds: { line: 5, fix: 'Write `src/sailings.js`. Do the same on line 7.' },
  },
  'a file in the layout as it is': writing('## Layout\n\n- `src/fares.js`'),
  'a path that the ignore rules take back': writing('The list is `src/list.js`.', {
    '.gitignore': '*.js\n!list.js\n',
  }),
  'a rename': {
    base: guide('Start at `src/timetable.js:12`.'),
    head: MOVED,
    finds: {
      id: 'stale-path-5ae9',
      severity: 'error',
      line: 5,
      message:
        'This names `src/timetable.js`, which this pull request renames to `src/sailings.js`. An agent would look for it in vain.',
      suggestion: 'Start at `src/sailings.js:12`.',
    },
  },
  'a rename with edits': {
    base: { ...guide('See [it](src/a.js).'), 'src/a.js': CODE },
    head: { 'src/a.js': null, 'lib/b.js': `${CODE}more\n` },
    finds: { fix: saying('lib/b.js') },
  },
  'a removal': {
    base: guide('Start at src/timetable.js, then go on.'),
    head: { 'src/timetable.js': null },
    finds: {
      severity: 'error',
      message: 'This names `src/timetable.js`, which this pull request removes. An agent would look for it in vain.',
      fix: 'Correct the path, or remove the mention.',
    },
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
  'a file that never was': {
    ...writing('Fares are in `src/fares.js`.'),
    finds: { severity: 'warning', message: 'This names `src/fares.js`, which does not exist.' },
  },
  'a file to add to': writing('Add new routes to `src/routes.js`.'),
  'a file in brackets': writing('Write tests (`src/fares.test.js`)'),
  'a dead link': {
    ...writing('See [the plan](docs/plan.md#top).'),
    finds: { message: saying('This links to `docs/plan.md`') },
  },
  'the wrong case': {
    ...writing('Use `src/Timetable.js`.'),
    finds: {
      message: saying('but the file is `src/timetable.js`. The difference in case'),
      suggestion: 'Use `src/timetable.js`.',
    },
  },
  'a missing script': writing('```sh\nbash src/setup.sh --fast\n```'),
  'a rename of a path from the root': {
    base: guide('See [it](/src/timetable.js).'),
    head: MOVED,
    finds: { suggestion: 'See [it](/src/sailings.js).' },
  },
  'a rename of a path after ./': {
    base: guide('See `./src/timetable.js`.'),
    head: MOVED,
    finds: { suggestion: 'See `./src/sailings.js`.' },
  },
  'a rename of a path relative to a nested file': {
    base: { 'web/CLAUDE.md': 'See `ui/a.js`.\n', 'web/ui/a.js': CODE },
    head: { 'web/ui/a.js': null, 'web/ui/b.js': CODE },
    finds: { suggestion: 'See `ui/b.js`.' },
  },
  'a bare name that moves to another folder': {
    base: guide('Start at `timetable.js`.'),
    head: { 'src/timetable.js': null, 'lib/sailings.js': PROJECT['src/timetable.js'] },
    finds: { fix: 'Write `lib/sailings.js`.' },
  },
  'a move deeper, where the path still matches the end of one': {
    base: guide('See `src/timetable.js`.'),
    head: { 'src/timetable.js': null, 'web/src/timetable.js': PROJECT['src/timetable.js'] },
    finds: { severity: 'error', fix: 'Write `web/src/timetable.js`.' },
  },
  'a removed file that an untouched rule forbids': {
    base: guide('Never edit `src/timetable.js`.'),
    head: { 'src/timetable.js': null },
  },
  'a file whose name exists once elsewhere': {
    ...writing('See `src/fares.js`.', { 'lib/fares.js': '' }),
    finds: { message: saying('The only file of that name is `lib/fares.js`.') },
  },
  'a file whose name exists twice elsewhere': {
    ...writing('See `src/fares.js`.', { 'lib/fares.js': '', 'web/fares.js': '' }),
    finds: { message: 'This names `src/fares.js`, which does not exist.' },
  },
  'a missing folder': writing('See `src/fares/`.'),
  'a link to a missing folder': writing('See [plans](plans/).'),
  'a link in the wrong case': {
    ...writing('See [it](Package.json).'),
    finds: { suggestion: 'See [it](package.json).' },
  },
  'a dead link in a skill': { head: { '.claude/skills/a/SKILL.md': 'See [more](more.md).\n' } },
  "a file in a tool's folder that is to be read": writing('Read `.ferry/guide.md`.', { '.ferry/state.yml': '' }),
  'a path beside a link to a pull request': writing('See `src/fares.js` and [why](https://github.com/a/old/pull/4).'),
  'a path on the current branch': writing('See `src/fares.js` on the current branch.'),
  "a path of this repo's": writing("This repo's entry point is `src/fares.js`."),
  'a folder of pages that is to be read': writing('Read `docs/crew/` first.', { 'docs/a.md': '' }),
  'a link that is defined on its own line': {
    ...writing('See [plan].\n\n[plan]: <docs/plan.md> "Plan"'),
    finds: { line: 7 },
  },
  'a missing workflow': writing('CI is `.github/workflows/ci.yml`.', { '.github/CODEOWNERS': '' }),
});
staysQuiet('stale-path', {
  'a file in a layout that is only wanted': writing('## Desired layout\n\n- `src/fares.js`'),
  'a file in a list that is introduced as a proposal': writing('The proposed modules:\n\n- `src/fares.js`'),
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
      'Counts are kept in `src/counts.json` on the `ridership` branch.',
      'The wiki repository has `src/counts.json`.',
      'The counts are built into `src/counts.json`.',
      'In branch `archive`, see `src/counts.json`.',
      'The orphan branch holds:\n\n- `src/counts.json`',
      'In the `kiosk` repository, see `src/core.js`.',
      'The kiosk has its own repository. Its entry point is `src/core.js`.',
      'See `src/core.js` of https://github.com/harbour/pier.',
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
  'a removed file in an excluded folder': {
    base: { ...config('exclude: [samples]'), ...guide('See `samples/a.js`.'), 'samples/a.js': '' },
    head: { 'samples/a.js': null },
  },
  'a bare name that another file still has': {
    base: { ...guide('See `timetable.js`.'), 'lib/timetable.js': '' },
    head: { 'src/timetable.js': null },
  },
  'a bare name in a skill': { base: { '.claude/skills/a/SKILL.md': 'Edit `timetable.js`.\n' }, head: MOVED },
  'a folder for new files that loses its last one': {
    base: { ...guide('Create drafts in `docs/drafts/`.'), 'docs/drafts/a.md': '' },
    head: { 'docs/drafts/a.md': null },
  },
  'a new rule against a removed file': {
    head: { ...guide('Never bring back `src/timetable.js`.'), 'src/timetable.js': null },
  },
  'a missing path in a skill': { head: { '.claude/skills/a/SKILL.md': 'See `src/fares.js`.\n' } },
  'a missing path in a slash command': { head: { '.claude/commands/a.md': 'See `src/fares.js`.\n' } },
  "a skill's link to a skill that was not copied with it": {
    head: { '.claude/skills/a/SKILL.md': 'See [b](../b/GUIDE.md).\n' },
  },
  "a template for users' projects": { head: { 'templates/web/CLAUDE.md': 'See `src/fares.js`.\n' } },
  'a folder for pages that has none yet': writing('Records are kept in `docs/records/`.', { 'docs/a.md': '' }),
  'a file whose links are mostly samples': writing(
    [1, 2, 3, 4, 5, 6].map((n) => `- [Stop ${n}](stop-${n}.md)`).join('\n'),
  ),
  'a number that stands for any': writing('See `src/000-route/index.js`.'),
  'a made-up name in one word': writing('The handler is `src/route_myentity.js`.'),
  'a footnote': writing('Fares vary.[^1]\n\n[^1]: fares.md'),
  'build output': writing('See `src/dist/fares.js`.'),
  'a bare name in another case': writing('See `Package.json`.'),
  'a link to a route': writing('See [fares](/fares/) and [times](times).'),
  'a missing folder in .github': writing('See `.github/actions/`.', { '.github/CODEOWNERS': '' }),
});
showsOldDebt('stale-path', {
  'a path that was stale before': { base: guide('Fares are in `src/fares.js`.') },
  'a stale line that moved to a rule': {
    base: guide('Fares are in `src/fares.js`.'),
    head: { 'CLAUDE.md': GUIDE, '.claude/rules/a.md': 'Fares are in `src/fares.js`.\n' },
  },
});

staysQuiet('stale-path', {
  'a file that a program keeps': { head: guide('The importer tracks itself in `src/import_progress.json`.') },
  'a name that ends in X': { head: guide('Hooks are in `src/useX.js`.') },
  'a name that starts with the form of a date': { head: guide('Run `src/YYYYMMDDHHMM_step.sql`.') },
  'a path in a list item about another site': {
    head: guide('- `tickets.example.com` — the banner is in `src/banner.js`'),
  },
});
fires('stale-path', {
  'a missing data file': { head: guide('The importer reads `src/piers.json`.') },
  'a path in a list item about a file': { head: guide('- `timetable.js` — the banner is in `src/banner.js`') },
});

const TESTS = { 'tests/unit/fares.js': '' };

staysQuiet('stale-path', {
  'a folder for tests to come': { base: TESTS, head: guide('- Browser checks: `tests/e2e/`') },
});
fires('stale-path', { 'a folder of tests to read': { base: TESTS, head: guide('Read `tests/e2e/` first.') } });

showsOldDebt('stale-path', {
  'a missing path whose first folder is made for something else': {
    base: guide('Read `notes/task.md`.'),
    head: { 'notes/tides.md': '' },
  },
});
fires('stale-path', {
  'another missing path on a reworded line': {
    base: guide('Read `notes/task.md`.'),
    head: { ...guide('Read `notes/tasks/today.md`.'), 'notes/tides.md': '' },
  },
});

staysQuiet('stale-path', {
  'the first of two names with an arrow between them': { head: guide('Layout: `src/times.js` → `src/timetable.js`.') },
});
fires('stale-path', {
  'the second of two names with an arrow between them': { head: guide('Layout: `src/timetable.js` → `src/times.js`.') },
  'a name with an arrow to what it does': { head: guide('Layout: `src/times.js` → the sailings.') },
});
