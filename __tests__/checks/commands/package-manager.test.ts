import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { guide } from '../../helpers/samples.js';

const PNPM = { 'package-lock.json': null, 'pnpm-lock.yaml': '' };
const onPnpm = (text: string, files = {}) => ({
  base: { ...PNPM, 'CLAUDE.md': 'Ferry.\n', ...files },
  head: { 'CLAUDE.md': `${text}\n` },
});

fires('package-manager', {
  'a new lockfile': { head: PNPM, finds: { message: saying('pnpm-lock.yaml') } },
  'another manager': { head: guide('Set up with `yarn install`.') },
  "a folder's own lockfile": { base: { 'web/yarn.lock': '' }, head: { 'web/CLAUDE.md': 'Run `npm ci`.\n' } },
});
staysQuiet('package-manager', {
  'a warning against it': onPnpm('Do not run `npm install`.'),
  'a global tool': onPnpm('Get the tool with `npm install -g ferry`.'),
  npx: onPnpm('Run `npx ferry`.'),
  'a part with its own lockfile': onPnpm('Run `cd site && npm ci`.', { 'site/package-lock.json': '{}' }),
  'no lockfile': { head: { 'package-lock.json': null } },
});
