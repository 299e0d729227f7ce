import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { guide } from '../../helpers/samples.js';

const PNPM = { 'package-lock.json': null, 'pnpm-lock.yaml': '' };
const onPnpm = (text: string, files = {}) => ({
  base: { ...PNPM, 'CLAUDE.md': 'Run `make test`.\n', ...files },
  head: { 'CLAUDE.md': `${text}\n\n## Tests\n\nRun \`make test\`.\n` },
});

fires('package-manager', {
  'a new lockfile': {
    head: PNPM,
    finds: {
      id: 'package-manager-6537',
      severity: 'warning',
      line: 3,
      message:
        'This says `npm run build`, but the lockfile is `pnpm-lock.yaml`. An agent that uses npm may install other versions, or write a second lockfile.',
      fix: 'Write the commands with pnpm.',
    },
  },
  'another manager': { head: guide('Set up with `yarn install`.') },
  "a folder's own lockfile": { base: { 'web/yarn.lock': '' }, head: { 'web/CLAUDE.md': 'Run `npm ci`.\n' } },
  ...Object.fromEntries(
    ['bun.lock', 'bun.lockb', 'yarn.lock'].map((name) => [
      name,
      { head: { 'package-lock.json': null, [name]: '' }, finds: { message: saying(name) } },
    ]),
  ),
  'a shrinkwrap file': {
    base: { 'package-lock.json': null, 'npm-shrinkwrap.json': '{}' },
    head: guide('Set up with `yarn install`.'),
  },
  'a lockfile further up': { head: { 'web/ui/CLAUDE.md': 'Run `yarn install`.\n' } },
  'an install with flags': onPnpm('Run `npm install --silent`.'),
  'an install, in a file that runs scripts with the right one': onPnpm('Set up: `npm ci`.\n\nThen `pnpm run build`.'),
  'a dev dependency': onPnpm('Run `npm install -D left-pad`.'),
  'an install with bun': onPnpm('Run `bun install`.'),
  'a code block': onPnpm('```sh\nnpm ci\n```'),
  'a folder with no lockfile of its own': onPnpm('Run `cd src && npm ci`.'),
  "a command that is not about the other lockfile's folder": onPnpm('Run `npm ci`.', {
    'site/package-lock.json': '{}',
  }),
});
staysQuiet('package-manager', {
  'a warning against it': onPnpm('Do not run `npm install`.'),
  'a global tool': onPnpm('Get the tool with `npm install -g ferry`.'),
  "a list of another repository's steps": onPnpm('The kiosk has its own repository. To check it:\n\n- run `npm ci`'),
  'a script, in a file that installs with the right one': onPnpm('Set up: `pnpm install`.\n\nThen `npm run build`.'),
  'an install into another folder': onPnpm('It runs `npm install` in `<cache>/tools/`.'),
  npx: onPnpm('Run `npx ferry`.'),
  'a part with its own lockfile': onPnpm('Run `cd site && npm ci`.', { 'site/package-lock.json': '{}' }),
  'no lockfile': { head: { 'package-lock.json': null } },
  'two lockfiles': { head: { 'pnpm-lock.yaml': '', ...guide('Run `pnpm install`.') } },
  'a named package': onPnpm('Users run `npm install ferry`.'),
  'a global install with no name': onPnpm('Run `npm install --global`.'),
  'bun as a test runner': onPnpm('Run `bun test`.'),
  'a command that is not work on the project': onPnpm('Run `npm whoami`.'),
  'a passage that names both': onPnpm('Run `npm ci` where pnpm is missing.'),
  'a heading that names the folder with its own lockfile': onPnpm('## Site\n\nRun `npm ci`.', {
    'site/package-lock.json': '{}',
  }),
  'a folder outside the repository': onPnpm('Run `cd checkout && npm ci`.'),
  'a command deep in a long sentence': onPnpm(`The ${'very '.repeat(20)}old pipeline runs \`npm ci\`.`),
  "a template for users' projects": { head: { 'templates/web/CLAUDE.md': 'Run `yarn install`.\n' } },
});

const DESCRIBED = `The ${'very '.repeat(20)}old pipeline runs \`npm ci\`.`;
const reworded = (before: string, after: string) => ({
  base: { ...PNPM, 'CLAUDE.md': `${before}\n\nRun \`make test\`.\n` },
  head: { 'CLAUDE.md': `${after}\n\nRun \`make test\`.\n` },
});

showsOldDebt('package-manager', { 'a line that is only shortened': reworded(DESCRIBED, 'Run `npm ci`.') });
fires('package-manager', {
  'another command in the reworded line': reworded(DESCRIBED, 'Run `npm install`.'),
  'a ban that becomes an order': reworded('Do not run `npm ci`.', 'Run `npm ci`.'),
});

staysQuiet('package-manager', {
  'a command for end users': reworded('Nothing.', 'End-user guides say `npm install -D ferry`.'),
  'a command for generated projects': reworded('Nothing.', 'Generated projects run `npm ci`.'),
});

fires('package-manager', {
  'a script, in a file that never shows the right manager': onPnpm('Build with `npm run build`.'),
  'a script that was given with the right manager': {
    base: { ...PNPM, 'CLAUDE.md': 'Run `pnpm test`.\n' },
    head: { 'CLAUDE.md': 'Run `npm test`.\n' },
  },
});
