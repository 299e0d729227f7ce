import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { guide, manifest } from '../../helpers/samples.js';

const naming = (command: string, base = {}) => ({ base, head: guide(`Run \`${command}\`.`) });
const MAKEFILE = { Makefile: '.PHONY: lint\nOUT := app\nlint:\n\ttrue\n$(OUT): lint\n\ttrue\n' };

fires('stale-command', {
  'a removed script': {
    head: { 'package.json': manifest('compile', 'test') },
    finds: { severity: 'error', line: 3, fix: saying('`compile`') },
  },
  'a removed script in the short form': {
    base: { ...guide('`pnpm lint`'), 'package.json': manifest('build', 'test', 'lint') },
    head: { 'package.json': manifest('build', 'test') },
    finds: { severity: 'error' },
  },
  'a script that only a package still has': {
    base: { 'web/package.json': manifest('build') },
    head: { 'package.json': manifest('test') },
    finds: { severity: 'error' },
  },
  'a removed Makefile': {
    base: { ...MAKEFILE, ...guide('`make lint`') },
    head: { Makefile: null },
    finds: { severity: 'error' },
  },
  'a script that never was': { ...naming('npm run biuld'), finds: { severity: 'warning' } },
  'a target': naming('make -j4 docs', MAKEFILE),
  'a recipe': naming('just docs', { justfile: 'x := "a"\nlint arg="1":\n  true\n' }),
  'a Task task': naming('task docs', { 'Taskfile.yml': 'tasks:\n  lint: {}\n' }),
  'a mise task': naming('mise run docs', { 'mise.toml': '[tasks.lint]\nrun = "true"\n' }),
  'a line in a code block': { head: guide('```bash\n$ CI=1 yarn run test:slow # nightly\n```'), finds: { line: 6 } },
});
staysQuiet('stale-command', {
  'built-in commands and binaries': naming('pnpm install && pnpm vitest && yarn dlx x && bun test && yarn tsc'),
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
});
showsOldDebt('stale-command', { 'a script that was missing before': { base: guide('Run `npm run docs`.') } });
