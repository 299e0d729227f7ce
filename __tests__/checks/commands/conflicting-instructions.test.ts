import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { guide, scopedRule } from '../../helpers/samples.js';

const beside = (first: string, second: string) => ({
  base: guide(first),
  head: { '.claude/rules/tools.md': `${second}\n` },
});

fires('conflicting-instructions', {
  'package managers': {
    ...beside('', 'Install with `pnpm install`.'),
    finds: { path: '.claude/rules/tools.md', message: saying('CLAUDE.md:3') },
  },
  'test runners': beside('Use Jest for tests.', 'Always use Vitest.'),
  indentation: beside('Indent with tabs.', 'Indent with 2 spaces.'),
  'test commands': beside('Run the tests with `npm test`.', 'Run tests with `make check`.'),
});
staysQuiet('conflicting-instructions', {
  agreement: beside('Use Vitest.', 'Use Vitest, not Jest.'),
  'a ban': beside('Use Vitest.', 'Never use Jest.'),
  'different jobs': beside('Run the tests with `npm test`.', 'Run browser tests with `make browser`.'),
  'a scoped rule': { head: { '.claude/rules/web.md': scopedRule('src/**', 'Install with `pnpm install`.\n') } },
  'a nested file': { head: { 'web/CLAUDE.md': 'Install with `pnpm install`.\n' } },
});
