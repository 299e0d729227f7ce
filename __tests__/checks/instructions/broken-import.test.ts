import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { guide } from '../../helpers/samples.js';

const STYLE = { 'docs/style.md': 'Short names.\n' };
const chain = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`d${n}.md`, n < 5 ? `Step.\n@d${n + 1}.md\n` : 'End.\n']));

fires('broken-import', {
  'a missing target': { head: guide('@docs/fares.md'), finds: { severity: 'error', path: 'CLAUDE.md', line: 5 } },
  'a renamed target': {
    base: { ...STYLE, ...guide('@docs/style.md') },
    head: { 'docs/style.md': null, 'docs/naming.md': STYLE['docs/style.md'] },
    finds: { suggestion: '@docs/naming.md' },
  },
  'a path from the root in .claude/': {
    base: STYLE,
    head: { '.claude/CLAUDE.md': '@docs/style.md\n' },
    finds: { suggestion: '@../docs/style.md' },
  },
  'a skipped extension': {
    head: { ...guide('@docs/schema.prisma'), 'docs/schema.prisma': 'model A {}\n' },
    finds: { severity: 'warning', message: saying('.prisma') },
  },
  'a fifth hop': { head: { ...guide('@d1.md'), ...chain }, finds: { severity: 'warning', path: 'd4.md' } },
  'punctuation that older versions keep': {
    base: STYLE,
    head: guide('See @docs/style.md.'),
    finds: { severity: 'warning', message: saying('2.1.285') },
  },
  'a line number after the name': {
    base: STYLE,
    head: guide('See @docs/style.md:4 first'),
    finds: { severity: 'warning' },
  },
  'an unescaped space': {
    head: { ...guide('@docs/house style.md'), 'docs/house style.md': 'Short.\n' },
    finds: { fix: saying('house\\ style.md') },
  },
  'a dangling link': { head: { 'AGENTS.md': { link: 'gone.md' } }, finds: { severity: 'error', path: 'AGENTS.md' } },
  "Gemini's stricter punctuation": {
    base: STYLE,
    head: { 'GEMINI.md': 'See @docs/style.md, then go.\n' },
    finds: { message: saying('Gemini') },
  },
});
staysQuiet('broken-import', {
  'a working import': { base: STYLE, head: guide('@docs/style.md') },
  'handles, scopes and decorators': {
    head: guide('Ask @deck-crew about @types/node, @src/core and @pytest.mark.slow.'),
  },
  'an address': { head: guide('Write to crew@ferry.md or @ferry.example.com.') },
  code: { head: guide('Write `@docs/none.md`.\n\n```\n@docs/none.md\n```') },
  'a home folder': { head: guide('@~/.claude/mine.md') },
  'an ignored file': { base: { '.gitignore': '*.local.md\n' }, head: guide('@notes.local.md') },
  'a placeholder': { head: guide('Import with @path/to/file.md if needed.') },
  'an @ in imported code': { head: { ...guide('@src/note.js'), 'src/note.js': '// @see ./gone.md and @gone.md\n' } },
  'a path alias': { head: guide('Import from @/lib/fares.ts everywhere.') },
});
showsOldDebt('broken-import', {
  'an import that was broken before': { base: guide('@docs/fares.md') },
  'one that moved down the file': { base: guide('@docs/fares.md'), head: guide('Be brief.\n\n@docs/fares.md') },
  'one whose file was renamed': {
    base: guide('@docs/fares.md'),
    head: { 'CLAUDE.md': null, 'AGENTS.md': guide('@docs/fares.md')['CLAUDE.md'] },
  },
});
