import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { guide, scopedRule } from '../../helpers/samples.js';

const NO_LOCKFILE = { 'package-lock.json': null };
const beside = (first: string, second: string) => ({
  base: { ...NO_LOCKFILE, ...guide(first) },
  head: { '.claude/rules/tools.md': `${second}\n` },
});

fires('conflicting-instructions', {
  'package managers': {
    ...beside('', 'Install with `pnpm install`.'),
    finds: { path: '.claude/rules/tools.md', message: saying('CLAUDE.md:3') },
  },
  'test runners': {
    ...beside('Use Jest for tests.', 'Always use Vitest.'),
    finds: {
      id: 'conflicting-instructions-b613',
      severity: 'warning',
      line: 1,
      message:
        'This prescribes `vitest` for JavaScript tests, and `CLAUDE.md:5` prescribes `jest`. Both load in one session, so the agent picks one at random.',
    },
  },
  indentation: beside('Indent with tabs.', 'Indent with 2 spaces.'),
  'test commands given with "via"': beside('Run the tests via `npm test`.', 'Run tests via `make check`.'),
  'test commands': beside('Run the tests with `npm test`.', 'Run tests with `make check`.'),
  ...Object.fromEntries(
    [
      ['poetry', 'uv'],
      ['pipenv', 'pdm'],
      ['prettier', 'biome'],
      ['dprint', 'oxfmt'],
      ['mocha', 'jest'],
      ['npm', 'yarn'],
    ].map(([first, second]) => [
      `${first} against ${second}`,
      beside(`We use \`${first}\`.`, `Prefer ${second} everywhere.`),
    ]),
  ),
  'a bare rule on tabs': beside('Use tabs, not spaces.', 'Use spaces.'),
  'lint commands in bold': {
    ...beside('**Lint**: `make lint`', 'Lint the code with `ruff check`.'),
    finds: { id: 'conflicting-instructions-fa64', message: saying('`ruff check` for the lint command') },
  },
  'a command that differs only in its package manager, once': beside(
    'Run the tests with `npm test`.',
    'Run the tests with `yarn test`.',
  ),
  'an import': { head: { ...guide('Use Jest.\n\n@docs/tools.md'), 'docs/tools.md': 'Use Vitest.\n' } },
});
staysQuiet('conflicting-instructions', {
  agreement: beside('Use Vitest.', 'Use Vitest, not Jest.'),
  'a ban': beside('Use Vitest.', 'Never use Jest.'),
  "another repository's tool": beside('Use Vitest.', 'The kiosk is in a separate repository. There, use Jest.'),
  'different jobs': beside('Run the tests with `npm test`.', 'Run browser tests with `make browser`.'),
  'a scoped rule': {
    base: NO_LOCKFILE,
    head: { '.claude/rules/web.md': scopedRule('src/**', 'Install with `pnpm install`.\n') },
  },
  'a nested file': { base: NO_LOCKFILE, head: { 'web/CLAUDE.md': 'Install with `pnpm install`.\n' } },
  'a first file that uses both': beside('Use Jest for the kiosk. Use Vitest for the site.', 'Use Vitest.'),
  'a second file that uses both': beside('Use Jest.', 'Use Vitest for the site. Use Jest for the kiosk.'),
  'tabs on a screen': beside('Indent with 2 spaces.', 'Use tabs for the settings screen.'),
  'the same script with and without "run"': beside(
    'Run the tests with `npm test`.',
    'Run the tests with `npm run test`.',
  ),
  'a command for a special case': beside(
    'Run the tests with `npm test`.',
    'Run the tests with `make check` before a release.',
  ),
  'a command in another folder': beside('', 'Install with `cd web && pnpm install`.'),
  'an imported README': { head: { ...guide('Use Jest.\n\n@README.md'), 'README.md': 'Use Vitest.\n' } },
  'files for different agents': { base: guide('Use Jest.'), head: { 'GEMINI.md': 'Use Vitest.\n' } },
});

const TWO_LOCKFILES = { 'pnpm-lock.yaml': '' };
const installing = (text: string) => ({ '.claude/rules/install.md': `${text}\n` });

showsOldDebt('conflicting-instructions', {
  'a line that is only shortened': {
    base: { ...TWO_LOCKFILES, ...installing(`The ${'very '.repeat(20)}old pipeline runs \`pnpm install\`.`) },
    head: installing('Run `pnpm install`.'),
  },
});
fires('conflicting-instructions', {
  'a command that is new in an old rule': {
    base: { ...TWO_LOCKFILES, ...installing('Install first.') },
    head: installing('Run `pnpm install`.'),
  },
});

const rewording = (before: string, after: string) => ({
  base: { ...guide('Use Jest for tests.'), ...installing(before) },
  head: installing(after),
});
showsOldDebt('conflicting-instructions', {
  'a tool that the line named in other words': rewording('Our tests are Vitest ones.', 'Use Vitest for tests.'),
});
fires('conflicting-instructions', {
  'a tool that the line ruled out': rewording('Avoid Vitest.', 'Use Vitest for tests.'),
  'a tool that only another line named': rewording('Vitest is quick.', 'Vitest is quick.\n\nUse Vitest for tests.'),
});
