import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { guide, manifest } from '../../helpers/samples.js';

const NO_LOCKFILE = { 'package-lock.json': null };
const naming = (command: string, base = {}) => ({
  base: { ...NO_LOCKFILE, ...base },
  head: guide(`Run \`${command}\`.`),
});
const MAKEFILE = { Makefile: '.PHONY: lint\nOUT := app\nlint:\n\ttrue\n$(OUT): lint\n\ttrue\n' };

fires('stale-command', {
  'a removed script': {
    head: { 'package.json': manifest('compile', 'test') },
    finds: {
      id: 'stale-command-471c',
      severity: 'error',
      line: 3,
      message: '`npm run build` needs the script `build`, which this pull request removes from `package.json`.',
      fix: 'Update the instruction. It is `compile` now.',
    },
  },
  'a removed script in the short form': {
    base: { ...NO_LOCKFILE, ...guide('`pnpm lint`'), 'package.json': manifest('build', 'test', 'lint') },
    head: { 'package.json': manifest('build', 'test') },
    finds: { severity: 'error' },
  },
  'a script that only a package still has': {
    base: { 'web/package.json': manifest('build') },
    head: { 'package.json': manifest('test') },
    finds: {
      severity: 'error',
      fix: 'Say where to run it (`web/package.json` has one of that name), or restore it in `package.json`.',
    },
  },
  'a removed Makefile': {
    base: { ...MAKEFILE, ...guide('`make lint`') },
    head: { Makefile: null },
    finds: { severity: 'error' },
  },
  'a script that never was': {
    ...naming('npm run biuld'),
    finds: {
      severity: 'warning',
      message: '`npm run biuld` needs the script `biuld`, which `package.json` does not define.',
    },
  },
  'a target': {
    ...naming('make -j4 docs', MAKEFILE),
    finds: { id: 'stale-command-92df', fix: 'Update the instruction, or add the target.' },
  },
  'a recipe': naming('just docs', { justfile: 'x := "a"\nlint arg="1":\n  true\n' }),
  'a Task task': naming('task docs', { 'Taskfile.yml': 'tasks:\n  lint: {}\n' }),
  'a mise task': naming('mise run docs', { 'mise.toml': '[tasks.lint]\nrun = "true"\n' }),
  'a line in a code block': {
    base: NO_LOCKFILE,
    head: guide('```bash\n$ CI=1 yarn run test:slow # nightly\n```'),
    finds: { line: 6 },
  },
  'a name that is one letter off': { ...naming('npm run tes'), finds: { fix: saying('`test`') } },
  'a name with one letter in three wrong': {
    ...naming('npm run dav', { 'package.json': manifest('build', 'test', 'dev') }),
    finds: { fix: saying('`dev`') },
  },
  'a name with two letters in five wrong': { ...naming('npm run bxxld'), finds: { fix: saying('add the script') } },
  'a name that lacks a suffix': {
    ...naming('npm run deploy', { 'package.json': manifest('build', 'test', 'deploy:web') }),
    finds: { fix: saying('`deploy:web`') },
  },
  'a script replaced by several': {
    head: { 'package.json': manifest('test', 'docs', 'build:all') },
    finds: { fix: saying('`build:all`') },
  },
  'a script removed with nothing in its place': {
    head: { 'package.json': manifest('test') },
    finds: { fix: saying('add the script') },
  },
  'a workspace script that no package has': {
    ...naming('pnpm --filter web run docs', { 'web/package.json': manifest('dev') }),
    finds: { message: saying('which no package defines') },
  },
  'a script removed from the only package that had it': {
    base: { ...guide('Run `npm run dev`.'), 'web/package.json': manifest('dev') },
    head: { 'web/package.json': manifest() },
    finds: { severity: 'error', message: saying('`web/package.json`') },
  },
  'a script named with no command': {
    head: guide('Run the `fares:sync` script first.'),
    finds: {
      severity: 'warning',
      message: 'This names the script `fares:sync`, which `package.json` does not define.',
    },
  },
  'an npm script named after its noun': { head: guide('Use the npm script `deploy`.') },
  'one of several named scripts': { head: guide('Use the `deploy`, `build` and `test` npm scripts.') },
  'a script in a table': { head: guide('| Script | Does |\n|-|-|\n| `fares:sync` | Syncs |') },
  'a named target': { base: MAKEFILE, head: guide('Use the `docs` Makefile target.') },
  'a named script that is removed': {
    base: { ...guide('Run the `fares:sync` script.'), 'package.json': manifest('build', 'test', 'fares:sync') },
    head: { 'package.json': manifest('build', 'test') },
    finds: { severity: 'warning' },
  },
  "a package's script, said to run from the root": {
    base: { 'web/package.json': manifest('dev') },
    head: guide('From the repository root, run `npm run dev`.'),
    finds: { message: saying('which the root does not define'), fix: saying('`web/package.json`') },
  },
  'a removed script that is given as an example': {
    base: { ...guide('Run a check, such as `npm run lint`.'), 'package.json': manifest('build', 'test', 'lint') },
    head: { 'package.json': manifest('build', 'test') },
    finds: { severity: 'warning' },
  },
  'a script that went with a package that the text never named': {
    base: { ...guide('Run `npm run dev`.'), 'demo/package.json': manifest('dev') },
    head: { 'demo/package.json': null },
    finds: { severity: 'warning' },
  },
  'a removed script in a sentence that the pull request writes': {
    head: { 'package.json': manifest('test'), 'CLAUDE.md': 'Run `npm test`, which covers `npm run build`.\n' },
    finds: { severity: 'warning' },
  },
  'a command with no-break spaces': naming('npm\u00a0run\u00a0docs'),
  'a removed script that a skill names': {
    base: { 'package.json': manifest('build', 'test', 'docs'), '.claude/skills/a/SKILL.md': 'Run `npm run docs`.\n' },
    head: { 'package.json': manifest('build', 'test') },
    finds: { severity: 'error' },
  },
});
staysQuiet('stale-command', {
  'a script that moves to the folder from which all commands run': {
    base: {
      'CLAUDE.md': 'All commands run from `web/`.\n\nLint: `bun run lint`.\n',
      'package.json': '{"scripts":{"lint":"a"}}',
    },
    head: { 'package.json': '{}', 'web/package.json': '{"scripts":{"lint":"a"}}' },
  },
  'built-in commands and binaries': naming('pnpm install && pnpm vitest && yarn dlx x && bun test && yarn tsc'),
  'a named script that exists': {
    base: { 'web/package.json': manifest('ui:dev') },
    head: guide('Run the `ui:dev` script.'),
  },
  'a script that may be a file': { head: guide('Run the `deploy` script.') },
  'a target of some other tool': { base: MAKEFILE, head: guide('Build the `wasm32` target.') },
  'a name with a colon that is no script': { head: guide('Import `node:fs` in each script.') },
  "a script for a package's root": {
    base: { 'web/package.json': manifest('dev') },
    head: guide('From the root of the web app, run `npm run dev`.'),
  },
  "another repository's script": { head: guide('The kiosk is in a separate repository. Run `npm run kiosk` there.') },
  "a removed script that another repository's instructions name": {
    base: {
      ...guide('In the upstream repository, run `npm run lint`.'),
      'package.json': manifest('build', 'test', 'lint'),
    },
    head: { 'package.json': manifest('build', 'test') },
  },
  'a folder that follows the command': { head: guide('Run `npm run kiosk` in `../kiosk/`.') },
  'a word that stands for any target': naming('make target', MAKEFILE),
  'a warning with no-break spaces': { head: guide('Never run `npm\u00a0run\u00a0deploy`.') },
  'a command inside a quoted message': { head: guide('```sh\ngit commit -m "Fares\nnpm run deploy is gone"\n```') },
  'a placeholder': naming('npm run <name>'),
  'a workspace script': naming('pnpm --filter web run dev', { 'web/package.json': manifest('dev') }),
  'a script after cd': naming('cd web && npm run dev', { 'web/package.json': manifest('dev') }),
  'a target from a variable': naming('make app', MAKEFILE),
  'an included target': naming('make docs', { GNUmakefile: 'include mk/docs.mk\n', 'mk/docs.mk': 'docs:\n\ttrue\n' }),
  'a Makefile that makes its own targets': naming('make docs', { Makefile: '$(eval $(call rules))\n' }),
  'a pattern rule': naming('make test-web', { Makefile: 'test-%:\n\ttrue\n' }),
  'an included Task namespace': naming('task web:dev', {
    'Taskfile.yml': 'includes:\n  web: ./web\n',
    'web/Taskfile.yml': 'tasks:\n  dev: {}\n',
  }),
  'a mise file task': naming('mise run web:dev', { 'mise.toml': '', 'mise-tasks/web/dev': 'true\n' }),
  "a template for users' projects": { head: { 'templates/web/CLAUDE.md': 'Run `npm run dev`.\n' } },
  'no build file of that kind': naming('make docs'),
  'a warning against it': { head: guide('Never run `npm run deploy`.') },
  'a removal that updates the text': {
    head: { 'package.json': manifest('test'), 'CLAUDE.md': 'Check it: `npm test`.\n' },
  },
  'a skill': { head: { '.claude/skills/a/SKILL.md': 'Run `npm run docs`.\n' } },
  'a slash command': { head: { '.claude/commands/a.md': 'Run `npm run docs`.\n' } },
  'a script that only a package ever had': naming('npm run dev', { 'web/package.json': manifest('dev') }),
  'a move to the folder that the text names': {
    base: { ...guide('In web, run `npm run dev`.'), 'package.json': manifest('build', 'test', 'dev') },
    head: { 'package.json': manifest('build', 'test'), 'web/package.json': manifest('dev') },
  },
  'a removed script that the text says is gone': {
    head: { 'package.json': manifest('test'), 'CLAUDE.md': 'Run `npm test`. `npm run build` was removed.\n' },
  },
  'a removed script that the text forbids': {
    head: { 'package.json': manifest('test'), 'CLAUDE.md': 'Run `npm test`. Never run `npm run build`.\n' },
  },
  'an example of a script': { head: guide('Each package has checks of its own, such as `npm run typos`.') },
});
showsOldDebt('stale-command', { 'a script that was missing before': { base: guide('Run `npm run docs`.') } });

staysQuiet('stale-command', {
  'steps with arrows between': { base: MAKEFILE, head: guide('`make lint → PR → merge`') },
});
fires('stale-command', { 'a second target': { base: MAKEFILE, head: guide('Run `make lint merge`.') } });

const movingLint = (text: string) => ({
  base: { 'package.json': manifest('build', 'test', 'lint'), ...guide('Lint first.') },
  head: { 'package.json': manifest('build', 'test'), 'web/package.json': manifest('lint'), ...guide(text) },
});
staysQuiet('stale-command', { 'a folder after an aside': movingLint('Run `npm run lint` (it is quick) from `web/`.') });
fires('stale-command', {
  'a script that the folder after an aside lacks': movingLint('Run `npm run tidy` (it is quick) from `web/`.'),
});

showsOldDebt('stale-command', {
  'a missing script whose line is reworded': {
    base: guide('To be safe, one may try `npm run tides`, e.g. at night.'),
    head: guide('Run `npm run tides` first.'),
  },
});

const NOTES = 'The kiosk prints tickets on deck.\nRun `make tickets` after a change to the fares.\n';
const KIOSK = {
  'kiosk/AGENTS.md': NOTES,
  'kiosk/Makefile': 'tickets:\n\ttrue\n',
  'CLAUDE.md': null,
  'package.json': null,
};
const MOVED_UP = { 'kiosk/AGENTS.md': null, 'AGENTS.md': NOTES };

staysQuiet('stale-command', { 'text that moves away from its Makefile': { base: KIOSK, head: MOVED_UP } });
fires('stale-command', {
  'text that moves, while its target is removed': {
    base: KIOSK,
    head: { ...MOVED_UP, 'kiosk/Makefile': null, Makefile: 'all:\n\ttrue\n' },
  },
});
