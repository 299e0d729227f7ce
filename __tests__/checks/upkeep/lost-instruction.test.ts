import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { guide, rules, scopedRule } from '../../helpers/samples.js';

const RULE = '- Never print passenger names in logs.';
const base = guide(`${RULE}\n${rules(3)}`);

fires('lost-instruction', {
  'a trimmed rule': {
    base,
    head: guide(rules(3)),
    finds: { severity: 'notice', details: [saying('passenger names')] },
  },
  'a move to a scoped rule': {
    base,
    head: { ...guide(rules(3)), '.claude/rules/a.md': scopedRule('src/**', RULE) },
    finds: { message: saying('compaction') },
  },
});
staysQuiet('lost-instruction', {
  'a rewording': { base, head: guide('- No passenger names in logs.') },
  'a move to an unscoped rule': { base, head: { ...guide(rules(3)), '.claude/rules/a.md': RULE } },
  'a move to the folder that it is about': { base, head: { ...guide(rules(3)), 'logs/CLAUDE.md': RULE } },
  'trimmed description': { base, head: guide(RULE) },
});
