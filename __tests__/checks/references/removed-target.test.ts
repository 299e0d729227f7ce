import { fires, staysQuiet } from '../../helpers/cases.js';
import { guide } from '../../helpers/samples.js';

/** The instructions say `text`, and the pull request deletes `path`. */
const deleting = (path: string, text: string) => ({
  base: { ...guide(text), [path]: 'Ahoy.\n' },
  head: { [path]: null },
});
const blocks = (path: string, text: string) => ({ ...deleting(path, text), finds: { severity: 'error' } });
const warns = (path: string, text: string) => ({ ...deleting(path, text), finds: { severity: 'warning' } });
const PLANS = { 'plans/open/a.md': 'Ahoy.\n', 'plans/done/b.md': '' };

fires('stale-path', {
  'a folder of notes that gets a new name': {
    base: { ...guide('Refits follow `plans/open/`.'), ...PLANS },
    head: { 'plans/open/a.md': null, 'plans/current/a.md': PLANS['plans/open/a.md'] },
    finds: { severity: 'error' },
  },
  'a folder of code': blocks('src/fares/a.js', 'Fares live in `src/fares/`.'),
  'a folder in a list of what is covered': blocks('web/a.js', '## Scope\n\n- `web/`: the kiosk'),
  'a file that is to be included in others': blocks('src/fares.js', 'Include `src/fares.js` in each page.'),
  'a file beside a rule on commits': blocks('src/fares.js', 'Read `src/fares.js`. Do not commit tickets.'),
  'a name among others that the project does not have': warns('Makefile', 'Task runners: `Makefile`, `Cargo.toml`.'),
  'a bare name of code': blocks('src/fares.js', 'Prices come from `fares.js`.'),
  'a link, whatever its sentence': blocks('docs/a.md', 'For example, see [the upstream notes](docs/a.md).'),
  'a file on the default branch': blocks('src/fares.js', 'Read `src/fares.js` on the `main` branch.'),
  'a file beside a link to an issue': blocks(
    'src/fares.js',
    'See `src/fares.js` ([why](https://github.com/a/b/issues/4)).',
  ),
  'a script that a command runs': blocks('cmd/sail.go', 'Start it with `go run cmd/sail.go`.'),
  'a file that is given as an example': warns('src/fares.js', 'For an example, see `src/fares.js`.'),
  "a command's argument": warns('src/fares.js', 'Check one file with `lint src/fares.js`.'),
  'a folder of pages': warns('docs/crew/a.md', 'The handbook is in `docs/crew/`.'),
  'a file that a rule protects': warns('src/fares.js', 'Never edit `src/fares.js`.'),
  'a file beside a link to a repository': warns(
    'src/fares.js',
    'See `src/fares.js` in [Pier](https://github.com/a/pier).',
  ),
  'a step of a worked example': warns('docs/a.md', '## Worked example\n\nOpen `docs/a.md`.'),
  'a sentence that the pull request rewords': {
    base: guide('Times come from `src/timetable.js`.'),
    head: { ...guide('A name of the form `src/timetable.js` loads nothing.'), 'src/timetable.js': null },
    finds: { severity: 'warning' },
  },
  'a sentence in which only another name is updated': {
    base: guide('Run `sort` on `src/timetable.js`.'),
    head: { ...guide('Run `order` on\n`src/timetable.js`.'), 'src/timetable.js': null },
    finds: { severity: 'error' },
  },
  'a mention that the pull request itself writes': {
    head: { ...guide('Times come from `src/timetable.js`.'), 'src/timetable.js': null },
    finds: { severity: 'warning' },
  },
  'the bare name of a page that is renamed': {
    base: { ...guide('Follow `rota.md`.'), 'docs/rota.md': 'Ahoy.\n' },
    head: { 'docs/rota.md': null, 'docs/shifts.md': 'Ahoy.\n' },
    finds: { severity: 'warning', fix: 'Write `shifts.md`.' },
  },
});
staysQuiet('stale-path', {
  "a repository's name": deleting('ferry/kiosk/a.js', 'Use this in the `ferry/kiosk` repository.'),
  'an example of a name': deleting('src/deck-plan.js', 'Join words with hyphens, such as `deck-plan.js`.'),
  'an example of the end of a path': deleting('src/deck/plan.js', 'Group by topic, for example `deck/plan.js`.'),
  'a bare name that a command is given': deleting('main.js', '```sh\nwatch --hot ./main.js\n```'),
  'a page that the agent makes under that name': deleting('docs/findings.md', 'Start from `findings.md`.'),
  'a folder that files pass through': deleting('news/a.md', 'Unreleased entries are in `news/`.'),
  'a second mention of such a folder': deleting('news/a.md', 'Drafts are in `news/`. Keep `news/` tidy.'),
  'a folder whose last file moves on': {
    base: { ...guide('Active plans are in `plans/open/`.'), ...PLANS },
    head: { 'plans/open/a.md': null, 'plans/done/a.md': PLANS['plans/open/a.md'] },
  },
  'a folder whose last note goes next door': {
    base: { ...guide('Refits start in `docs/open/`.'), 'docs/open/a.md': 'Ahoy.\n', 'docs/done/b.md': '' },
    head: { 'docs/open/a.md': null, 'docs/done/a.md': 'Ahoy.\n' },
  },
  'a name that is ruled out': deleting('script/a.js', 'Tools are in `src/`, not `script/`.'),
  'a file that the reader is to create': deleting('docs/a.md', 'Create the page `docs/a.md`.'),
  'a folder beside the checkout': deleting('web/manual/a.js', 'The manual is cloned to `../manual/`.'),
  "a file that its folder's rules now ignore": {
    base: { ...guide('Types are in `api/types.js`.'), 'web/api/types.js': '' },
    head: { 'web/api/types.js': null, 'web/.gitignore': 'types.js\n' },
  },
  'the prefix of a branch, in a list of those': deleting(
    'docs/a.js',
    '## Branch names\n\n- `fix/`: mends\n- `docs/`: pages',
  ),
  'a file that each pull request is to bring': deleting('NOTE.md', 'Include a `NOTE.md` file on the change.'),
  'built files that are not to be committed': deleting(
    'dist/a.js',
    'Look for `dist/` files. They should not be committed.',
  ),
  'a file that may be absent': deleting('PLAN.md', 'Read `PLAN.md` if it exists.'),
  'a file that moves to another branch': deleting(
    'site/index.html',
    'The page is `site/index.html` on the gh-pages branch.',
  ),
  "another repository's file": deleting(
    'src/fares.js',
    'The kiosk is in another repository. See `src/fares.js` there.',
  ),
  'a dated entry': { ...deleting('src/fares.js', '- 2026-02-01: Rounding. The fault is in `src/fares.js`.') },
  'the old name beside the new one': {
    base: { 'fares/table.csv': 'Ahoy.\n' },
    head: {
      ...guide('The kiosk loads `prices/table.csv`, and falls back on `fares/table.csv`.'),
      'fares/table.csv': null,
      'prices/table.csv': 'Ahoy.\n',
    },
  },
});

fires('stale-path', {
  'a settings file that the reader is sent to': blocks('tides.toml', 'See `tides.toml` for the harbours.'),
  'a settings file in which things are said to be': blocks('tides.toml', 'Harbours are listed in `tides.toml`.'),
  'a settings file to add to': blocks('tides.toml', 'Register each harbour in `tides.toml`.'),
  'a settings file that a list describes': blocks('tides.toml', '- `tides.toml`: the harbours'),
  "a settings file that is called the root's": blocks(
    'tides.toml',
    'Sailings need a harbour in the root `tides.toml`.',
  ),
  'a name of our own, however it is mentioned': blocks('tides.js', 'Sailings need a harbour in `tides.js`.'),
  'a settings file with its folder': blocks('conf/tides.toml', 'Sailings need a harbour in `conf/tides.toml`.'),
  "a settings file that may be a user's": warns('tides.toml', 'The plugin requires `depth = 3` in `tides.toml`.'),
  "a tool's script of settings": warns('vite.config.js', 'The plugin works with any `vite.config.js`.'),
  'a usual name of a program': warns('main.py', 'A kiosk starts when its `main.py` calls `serve()`.'),
  'a kind of file': warns('Dockerfile', 'The scanner needs a `Dockerfile` to work.'),
});

staysQuiet('stale-path', {
  'a row under a heading that says it is gone': deleting(
    'src/tides.js',
    '## What was removed\n\n| File | Job |\n|-|-|\n| `src/tides.js` | Tides |',
  ),
  'an item of a list of what is gone': deleting('src/tides.js', 'These were deleted:\n\n- `src/tides.js`'),
  'a sample of a name, beside a made-up one': deleting(
    'src/deckPlan.js',
    'Use camel case: `deckPlan.js`, `tideTable.js`.',
  ),
  'one of two names for a new file': deleting('src/helpers.js', 'Create helpers in `util.js` or `helpers.js`.'),
});
fires('stale-path', {
  'a heading about deleted things of another kind': blocks(
    'src/tides.js',
    '## Deleted bookings\n\nSee `src/tides.js`.',
  ),
  'a heading about how to remove something': blocks('src/tides.js', '## Remove a harbour\n\nEdit `src/tides.js`.'),
  'a name beside a missing one of another kind': blocks('src/deck.js', 'Start at `deck.js`, which reads `tides.csv`.'),
  'one of two files to read': blocks('src/helpers.js', 'Read `timetable.js` or `helpers.js` first.'),
});

const flattening = (text: string) => ({
  base: { 'web/CLAUDE.md': text, 'web/jobs/tools/a.js': 'sail();\n' },
  head: { 'web/jobs/tools/a.js': null, 'web/tools/a.js': 'sail();\n' },
});
const intoPackage = (text: string, further = {}) => ({
  base: { ...guide(text), 'spec/a.js': 'sail();\n' },
  head: { 'spec/a.js': null, 'apps/kiosk/spec/a.js': 'sail();\n', ...further },
});
const KIOSK = { 'apps/kiosk/package.json': '{}' };

fires('stale-path', {
  'a file that deals with a style of names': blocks('src/keys.js', 'Keys become camelCase in `keys.js`.'),
  'a file that is listed by such a job': blocks('src/keys.js', '- camelCase conversion: `keys.js`'),
  'a file that holds the rules for names': blocks('src/keys.js', '- Use camelCase: see `keys.js`'),
  "a folder that empties into the file's own": { ...flattening('See `jobs/`.\n'), finds: { fix: 'Write `web/`.' } },
  'a link to such a folder': { ...flattening('See [jobs](./jobs/).\n'), finds: { fix: 'Write `./`.' } },
  "a script's argument that moves to a plain folder": intoPackage('Try `npm test spec/a.js`.'),
  "another program's argument that moves to a package": intoPackage('Try `lint spec/a.js`.', KIOSK),
  'missing code that a script updates': { head: guide('The script updates `src/piers.js`.') },
  'missing data that a script reads': { head: guide('The script reads `src/piers.json`.') },
});
staysQuiet('stale-path', {
  'samples of a style of names': deleting('src/deckPlan.js', '- Helpers use camelCase: `timetable.js`, `deckPlan.js`'),
  'a sample in brackets': deleting('src/deck-plan.js', 'Use `kebab-case` for files (`deck-plan.js`).'),
  'a sample in a table': deleting('src/Deck.js', '| Kind | Style | File |\n|-|-|-|\n| View | PascalCase | `Deck.js` |'),
  "a script's argument that moves with its package": intoPackage('Try `npm test spec/a.js`.', KIOSK),
  'data that a script updates': { head: guide('The script updates `src/piers.json`.') },
});

const removing = (files: Record<string, string>) => ({
  base: { ...guide('The checks are in `hooks/pre-push`.'), 'hooks/pre-push': 'true\n', ...files },
  head: { 'hooks/pre-push': null },
});

staysQuiet('stale-path', {
  'a removed file that a task writes': removing({ Makefile: 'hooks:\n\techo true > hooks/pre-push\n' }),
  'a removed file that a task copies into place': removing({ justfile: 'hooks:\n  cp push.sh ./hooks/pre-push\n' }),
  'a removed file in a task that is ticked': {
    base: guide('- [x] Slett `src/timetable.js`'),
    head: { 'src/timetable.js': null },
  },
});
fires('stale-path', {
  'a removed file that a task only reads': removing({ Makefile: 'hooks:\n\tcp hooks/pre-push .git/hooks/\n' }),
  'a removed file whose name starts that of one that a task writes': removing({
    Makefile: 'hooks:\n\techo true > hooks/pre-push.log\n',
  }),
  'a removed file in a task that is open': {
    base: guide('- [ ] Sjekk `src/timetable.js`'),
    head: { 'src/timetable.js': null },
  },
});

const splitUp = (text: string) => ({
  base: { ...guide('The build is in `hook/build.js`.'), 'hook/build.js': 'all();\n' },
  head: {
    ...guide(text),
    'hook/build.js': null,
    'kiosk/hook/build.js': 'kiosk(1);\n',
    'deck/hook/build.js': 'deck(2);\n',
  },
});

staysQuiet('stale-path', { 'a path that is now said of each package': splitUp('Each package has a `hook/build.js`.') });
fires('stale-path', {
  'a path that only packages now have, in the old sentence': splitUp('The build is in `hook/build.js`.'),
});
