import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { config, GUIDE, guide, prose, scopedRule } from '../../helpers/samples.js';

const importing = (characters: number) => ({ ...guide('@docs/big.md'), 'docs/big.md': prose(characters) });
const packages = Object.fromEntries(
  ['a', 'b', 'c'].map((name) => [`packages/${name}/AGENTS.md`, `Package ${name}.\n`]),
);

fires('startup-size', {
  'a small file with a large import': {
    head: importing(60_000),
    finds: { severity: 'error', path: 'docs/big.md', fix: saying('Drop the `@`') },
  },
  'unscoped rules': { head: { '.claude/rules/a.md': prose(30_000), '.claude/rules/b.md': prose(30_000, 'deck') } },
  "a scoped rule's import": {
    head: { '.claude/rules/a.md': scopedRule('src/**', '@../../docs/big.md\n'), 'docs/big.md': prose(60_000) },
  },
  'one folder': {
    base: guide(prose(30_000)),
    head: { 'web/CLAUDE.md': prose(30_000, 'deck') },
    finds: { message: saying('`web/`') },
  },
  'one cause in a monorepo': {
    base: { 'CLAUDE.md': null, 'AGENTS.md': GUIDE, ...packages, ...config('size: { max-startup-tokens: 1000 }') },
    head: { 'AGENTS.md': prose(8_000) },
    finds: { path: 'AGENTS.md', details: expect.arrayContaining([saying('7 other starts')]) },
  },
  'a line on top of old debt': {
    base: importing(60_000),
    head: guide('@docs/big.md\n\nBe brief.'),
    finds: { severity: 'warning' },
  },
});
staysQuiet('startup-size', {
  'scoped rules': {
    head: {
      '.claude/rules/a.md': scopedRule('src/**', prose(30_000)),
      '.claude/rules/b.md': scopedRule('src/**', prose(30_000)),
    },
  },
  'a mention': { head: { ...guide('Read docs/big.md when you change fares.'), 'docs/big.md': prose(60_000) } },
  'sibling folders': { head: { 'web/CLAUDE.md': prose(30_000), 'api/CLAUDE.md': prose(30_000) } },
  'a file that the agent excludes': {
    head: { ...importing(60_000), '.claude/settings.json': '{"claudeMdExcludes":["**/big.md"]}' },
  },
  'a new name for old debt': {
    base: guide(prose(60_000)),
    head: { 'AGENTS.md': guide(prose(60_000))['CLAUDE.md'], 'CLAUDE.md': { link: 'AGENTS.md' } },
  },
});
showsOldDebt('startup-size', { 'no change': { base: importing(60_000) } });
