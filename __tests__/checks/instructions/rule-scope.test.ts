import { expect } from 'vitest';
import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { scopedRule } from '../../helpers/samples.js';

const rule = (text: string) => ({ head: { '.claude/rules/fares.md': text } });
const scopedTo = (...globs: string[]) => rule(`---\npaths: ${JSON.stringify(globs)}\n---\nRound down.\n`);
const cursorRule = (glob: string) => ({ head: { '.cursor/rules/a.mdc': `---\nglobs: ${glob}\n---\nRound down.\n` } });

fires('rule-scope', {
  'an unquoted glob item': {
    ...rule('---\npaths:\n  - **/*.js\n---\nRound down.\n'),
    finds: { id: 'rule-scope-6bfc', line: 2, message: saying('not valid YAML') },
  },
  "another tool's key": {
    ...rule('---\nglobs: src/**\n---\nRound down.\n'),
    finds: { message: expect.stringMatching(/looks scoped, but Claude Code loads it in every session: .*`globs:`/) },
  },
  'a blank line before the front matter': rule(`\n${scopedRule('src/**')}`),
  'an empty list': rule('---\npaths: []\n---\nRound down.\n'),
  'a glob that matches nothing': {
    ...rule(scopedRule('billing/**')),
    finds: {
      id: 'rule-scope-7e02',
      severity: 'warning',
      line: 3,
      message: '`billing/**` matches no file, so this rule never loads.',
      fix: 'Correct the glob, or remove it.',
    },
  },
  'a leading ./': { ...rule(scopedRule('./src/**')), finds: { fix: saying('./') } },
  'removing the last file that matched': {
    base: { '.claude/rules/fares.md': scopedRule('web/**'), 'web/a.js': '' },
    head: { 'web/a.js': null },
  },
  'a Cursor glob that matches nothing': {
    head: { '.cursor/rules/a.mdc': '---\nglobs: billing/**/*.ts\n---\nRound down.\n' },
  },
  'several globs that all match nothing, once': {
    ...scopedTo('a/**', 'b/**'),
    finds: { message: '`a/**` matches no file, nor does any other glob here, so this rule never loads.' },
  },
  'a missing folder beside a matching glob': {
    ...scopedTo('src/**', 'billing/**'),
    finds: { message: '`billing/**` matches no file.' },
  },
  'a leading ./ beside a matching glob': scopedTo('src/**', './src/*.js'),
  'a nested rule whose glob matches only outside its folder': {
    head: { 'web/.claude/rules/a.md': scopedRule('src/*.js') },
  },
});
staysQuiet('rule-scope', {
  'a scoped rule': rule(scopedRule('src/**/*.{js,ts}')),
  'a rule for everything': rule('Round down.\n'),
  'a deliberate **': rule(scopedRule('**')),
  'loose YAML that the agent accepts': rule('---\ndescription: fares: all\npaths: **/*.js\n---\nRound down.\n'),
  'a spare extension beside a matching glob': rule('---\npaths: ["**/*.js", "**/*.tsx"]\n---\nRound down.\n'),
  'ignored build output': { base: { '.gitignore': 'gen/\n' }, ...rule(scopedRule('gen/**')) },
  'an example of front matter': rule('Scope a rule like this.\n\n```\n---\npaths: src/**\n---\n```\n'),
  'a nested rule, from its own folder': {
    head: { 'web/.claude/rules/a.md': scopedRule('ui/*.js'), 'web/ui/a.js': '' },
  },
  'a spare extension in a folder that exists': scopedTo('src/*.js', 'src/*.tsx'),
  'a negated glob': scopedTo('src/**', '!billing/**'),
  'a folder at any depth': { base: { 'web/ui/a.js': '' }, ...scopedTo('ui/**') },
  'a name with capitals': { base: { 'src/Fares.js': '' }, ...scopedTo('src/Fares.*') },
  'a Cursor glob with no folder': cursorRule('*.js'),
  'a Cursor glob that names a folder': cursorRule('src/'),
  'a Cursor glob with a leading ./': cursorRule('./src/*.js'),
  "a tool's optional folder beside a matching glob": scopedTo('src/**', '.claude/hooks/**'),
});

staysQuiet('rule-scope', {
  'a rule for a language that is not used yet': scopedTo('**/*.rs'),
  'a rule for many languages, when the only one in use goes': {
    base: { ...scopedTo('**/*.rs', '**/*.{go,rb}').head, 'a.rs': '' },
    head: { 'a.rs': null },
  },
  'a rule for a kind of file to come, and its folder': scopedTo('**/Chart.yaml', 'charts/**'),
});
fires('rule-scope', {
  'a wrong extension in one folder': scopedTo('src/**/*.jz'),
  'removing the last file in a language with a spare extension': {
    base: { ...scopedTo('**/*.ts', '**/*.tsx').head, 'a.ts': '' },
    head: { 'a.ts': null },
  },
  'removing the last file in a language': {
    base: { '.claude/rules/a.md': scopedRule('**/*.rs'), 'a.rs': '' },
    head: { 'a.rs': null },
  },
});
