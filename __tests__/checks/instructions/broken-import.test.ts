import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { config, guide, prose } from '../../helpers/samples.js';

const STYLE = { 'docs/style.md': 'Short names.\n' };
const chain = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`d${n}.md`, n < 5 ? `Step.\n@d${n + 1}.md\n` : 'End.\n']));

fires('broken-import', {
  'code from the root, on a line of its own': {
    head: { '.claude/rules/types.md': '@src/timetable.js\n' },
    finds: { fix: saying('Write `@../../src/timetable.js`') },
  },
  'a manifest from the root, in a sentence': {
    head: { '.claude/rules/scripts.md': 'See @package.json for the scripts.\n' },
    finds: { fix: saying('Write `@../../package.json`') },
  },
  'a missing target': {
    head: guide('@docs/fares.md'),
    finds: {
      id: 'broken-import-dda2',
      severity: 'error',
      path: 'CLAUDE.md',
      line: 5,
      message: '`@docs/fares.md` loads nothing in Claude Code: `docs/fares.md` does not exist.',
      fix: 'Add the file, or remove the import.',
    },
  },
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
    finds: { id: 'broken-import-fdf6', severity: 'warning', message: saying('skips `.prisma` files') },
  },
  'a fifth hop': {
    head: { ...guide('@d1.md'), ...chain },
    finds: { id: 'broken-import-d255', severity: 'warning', path: 'd4.md', message: saying('one import deeper') },
  },
  'punctuation that older versions keep': {
    base: STYLE,
    head: guide('See @docs/style.md.'),
    finds: { id: 'broken-import-20b4', severity: 'notice', message: saying('2.1.285') },
  },
  'a line number after the name': {
    base: STYLE,
    head: guide('See @docs/style.md:4 first'),
    finds: { id: 'broken-import-39ca', severity: 'warning', fix: 'Put a space after the path.' },
  },
  'an unescaped space': {
    head: { ...guide('@docs/house style.md'), 'docs/house style.md': 'Short.\n' },
    finds: { fix: saying('house\\ style.md') },
  },
  'a dangling link': {
    base: config('agents: [claude]'),
    head: { 'AGENTS.md': { link: 'gone.md' } },
    finds: { id: 'broken-import-49c9', severity: 'error', path: 'AGENTS.md', message: saying('a link to `gone.md`') },
  },
  "Gemini's stricter punctuation": {
    base: STYLE,
    head: { 'GEMINI.md': 'See @docs/style.md, then go.\n' },
    finds: { message: saying('Gemini') },
  },
  'a removed target': {
    base: { ...STYLE, ...guide('@docs/style.md') },
    head: { 'docs/style.md': null },
    finds: { fix: saying('Restore the file') },
  },
  'a folder': {
    base: STYLE,
    head: guide('@docs/'),
    finds: { id: 'broken-import-9069', severity: 'warning', message: saying('is a folder') },
  },
  'a folder after ./': { base: STYLE, head: guide('@./docs') },
  'a glob': {
    base: STYLE,
    head: guide('@docs/*.md'),
    finds: { id: 'broken-import-7164', message: saying('cannot be a glob') },
  },
  'the wrong case before a comma': {
    base: STYLE,
    head: guide('See @docs/Style.md, then go.'),
    finds: { severity: 'error' },
  },
  'the wrong case': { base: STYLE, head: guide('@docs/Style.md'), finds: { suggestion: '@docs/style.md' } },
  'a name without its extension': {
    base: { 'README.md': 'Ferry.\n' },
    head: guide('@README'),
    finds: { fix: saying('`@README.md`') },
  },
  'a line number after a missing file': { head: guide('See @docs/none.md:4 first'), finds: { severity: 'error' } },
  'missing code in a folder that exists': { head: guide('@src/fares.js') },
  'missing code after ./': { head: guide('@./lib/fares.js') },
  'missing data at the root': { head: guide('@fares.json') },
  'a dangling link among the rules': { head: { '.claude/rules/a.md': { link: '../gone.md' } } },
});
staysQuiet('broken-import', {
  'a line of code that is named among other words': { head: guide('See @src/timetable.js:4 first') },
  'a sentence that points to code from the root': {
    head: { '.claude/rules/types.md': 'Name sailings as in @src/timetable.js\n' },
  },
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
  'a handle that is also a folder': { base: STYLE, head: guide('Ask @docs first.') },
  'a handle that is also the name of a page': { base: { 'crew.md': 'Crew.\n' }, head: guide('Ask @crew first.') },
  'a glob of code': { head: guide('Look at @src/*.js too.') },
  'a file in a scoped package': { head: guide('Extend @ferry/config/base.json here.') },
  'a line number in missing code': { head: guide('It fails @lib/a.js:4 sometimes.') },
  'a link that works': { head: { 'AGENTS.md': { link: 'CLAUDE.md' } } },
  'a link to an ignored file': {
    base: { '.gitignore': 'mine.md\n' },
    head: { '.claude/rules/a.md': { link: '../../mine.md' } },
  },
  'a link that leaves the repository': { head: { '.claude/rules/a.md': { link: '../../../outside.md' } } },
  'a dangling link that is not an instruction file': { head: { 'docs/a.md': { link: 'gone.md' } } },
  'a dangling link in a fixture': { head: { 'fixtures/CLAUDE.md': { link: 'gone.md' } } },
});
showsOldDebt('broken-import', {
  'an import that was broken before': { base: guide('@docs/fares.md') },
  'one that moved down the file': { base: guide('@docs/fares.md'), head: guide('Be brief.\n\n@docs/fares.md') },
  'one whose file was renamed': {
    base: guide('@docs/fares.md'),
    head: { 'CLAUDE.md': null, 'AGENTS.md': guide('@docs/fares.md')['CLAUDE.md'] },
  },
});

const SPACED = { 'docs/deck crew/style.md': 'Tabs.\n' };
fires('broken-import', {
  'a space in a folder': {
    base: SPACED,
    head: guide('@docs/deck crew/style.md'),
    finds: { fix: saying('`@docs/deck\\ crew/style.md`') },
  },
  'a space written as %20': {
    base: SPACED,
    head: guide('@docs/deck%20crew/style.md'),
    finds: { suggestion: '@docs/deck\\ crew/style.md' },
  },
  'a path in quotes': { base: SPACED, head: guide('@"docs/deck crew/style.md"'), finds: { severity: 'warning' } },
  'a path in brackets': { base: STYLE, head: guide('Keep the style (@docs/style.md).') },
  backslashes: { base: STYLE, head: guide('@docs\\style.md') },
  'an HTML block': {
    base: STYLE,
    head: guide('<important>\n@docs/style.md\n</important>'),
    finds: { line: 6, message: saying('HTML block') },
  },
  'a fence that is never closed': {
    base: STYLE,
    head: guide('~~~\nls\n\n@docs/style.md'),
    finds: { line: 8, message: saying('never closed') },
  },
  'a fence that runs into the next': { base: STYLE, head: guide('```sh\nls\n\n@docs/style.md\n\n```sh\nls\n```') },
  "what may be a package's file, without failing": {
    head: guide('Mind @acme/ui/README.md too.'),
    finds: { severity: 'warning' },
  },
  'a dangling link to a skill, without failing': {
    head: { '.claude/skills/dock': { link: '../../skills/dock' } },
    finds: { severity: 'warning' },
  },
  'a link with an absolute path': {
    head: { 'AGENTS.md': { link: '/srv/ferry/CLAUDE.md' } },
    base: config('agents: [claude]'),
    finds: { severity: 'warning', message: saying('absolute') },
  },
  'a link to itself': { head: { '.claude/rules/a.md': { link: 'a.md' } }, finds: { severity: 'error' } },
});
staysQuiet('broken-import', {
  'an example in a list item': { head: guide('- Run `ask @sample.md now` to try it.') },
  'an escaped space': { base: SPACED, head: guide('@docs/deck\\ crew/style.md') },
  'a handle that starts like a folder': { base: { 'deck crew/style.md': '' }, head: guide('Ask @deck first.') },
  'an example in a closed fence': { base: STYLE, head: guide('```\n@docs/style.md\n```') },
  'an example in a fence that holds another': {
    base: STYLE,
    head: guide('````md\n```sh\nls\n```\n@docs/style.md\n````'),
  },
  'an import that is turned off': {
    base: STYLE,
    head: guide('<!-- @docs/style.md -->\n\n`@docs/style.md` or \\@docs/style.md'),
  },
  'brackets around a file that is imported anyway': {
    base: STYLE,
    head: guide('@docs/style.md\n\nKeep the style (@docs/style.md).'),
  },
  'a blank line after the tag': { base: STYLE, head: guide('<important>\n\n@docs/style.md\n\n</important>') },
  "a template's import": { head: { 'templates/app/CLAUDE.md': '@docs/style.md\n' } },
  'a link to what a nested .gitignore ignores': {
    head: { 'kit/.gitignore': 'built/\n', '.claude/skills/dock': { link: '../../kit/built/dock' } },
  },
  'a dangling link in a template': { head: { 'templates/app/CLAUDE.md': { link: 'AGENTS.md' } } },
  'an import of an excluded file': {
    base: { ...STYLE, ...config('exclude: [docs]') },
    head: { ...guide('@docs/style.md'), 'GEMINI.md': '@./docs/style.md\n' },
  },
});

const HUGE = { 'docs/tides.md': prose(60_000), 'docs/tides.prisma': prose(60_000) };
const WARNING = { severity: 'warning' };

fires('broken-import', {
  'a skipped extension among words': {
    base: { 'docs/tides.prisma': 'model Tide {}\n' },
    head: guide('The schema: @docs/tides.prisma'),
  },
  'a skipped extension by itself, however large the file': { base: HUGE, head: guide('@docs/tides.prisma') },
  'a path from the root among words, with a warning': {
    base: STYLE,
    head: { 'src/CLAUDE.md': 'See @docs/style.md for names.\n' },
    finds: WARNING,
  },
  "the bare name of another folder's file among words, with a warning": {
    base: { 'templates/plan.md': 'Steps.\n' },
    head: guide('Each new project gets a @plan.md of its own.'),
    finds: WARNING,
  },
});
staysQuiet('broken-import', {
  'a pointer in brackets to a file that would pass the budget': {
    base: HUGE,
    head: guide('Mind the tides (@docs/tides.md).'),
  },
  'the same with a skipped extension': { base: HUGE, head: guide('The schema: @docs/tides.prisma') },
  'a folder among words': { base: STYLE, head: guide('The manual is in @docs/ too.') },
  'a path from the root in an imported page': {
    base: STYLE,
    head: { ...guide('@docs/deck.md'), 'docs/deck.md': 'See @docs/style.md for names.\n' },
  },
});

fires('broken-import', {
  'a nested file whose import is kept in another folder, with a warning': {
    head: { 'kit/CLAUDE.md': '@ropes.md\n', 'pages/ropes.md': 'Coil them.\n' },
    finds: { severity: 'warning' },
  },
  'a nested file whose import is nowhere': { head: { 'kit/CLAUDE.md': '@ropes.md\n' }, finds: { severity: 'error' } },
});

const withNestedImport = (text: string) => ({
  base: { ...guide(text), 'fares.md': 'Round down.\n' },
  head: { 'src/CLAUDE.md': '@fares.md\n' },
});

fires('broken-import', {
  'a nested import of what the root imports anyway': {
    ...withNestedImport('@fares.md'),
    finds: { severity: 'warning' },
  },
  'a nested import of what nothing else loads': { ...withNestedImport(''), finds: { severity: 'error' } },
});
