import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { scopedRule } from '../../helpers/samples.js';

const rule = (text: string) => ({ head: { '.claude/rules/fares.md': text } });

fires('rule-scope', {
  'an unquoted glob item': {
    ...rule('---\npaths:\n  - **/*.js\n---\nRound down.\n'),
    finds: { line: 2, message: saying('not valid YAML') },
  },
  "another tool's key": { ...rule('---\nglobs: src/**\n---\nRound down.\n'), finds: { message: saying('`globs:`') } },
  'a blank line before the front matter': rule(`\n${scopedRule('src/**')}`),
  'an empty list': rule('---\npaths: []\n---\nRound down.\n'),
  'a glob that matches nothing': { ...rule(scopedRule('billing/**')), finds: { line: 3 } },
  'a leading ./': { ...rule(scopedRule('./src/**')), finds: { fix: saying('./') } },
  'removing the last file that matched': {
    base: { '.claude/rules/fares.md': scopedRule('web/**'), 'web/a.js': '' },
    head: { 'web/a.js': null },
  },
  'a Cursor glob that matches nothing': {
    head: { '.cursor/rules/a.mdc': '---\nglobs: billing/**/*.ts\n---\nRound down.\n' },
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
});
