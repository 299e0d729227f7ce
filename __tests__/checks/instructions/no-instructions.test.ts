import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { GUIDE } from '../../helpers/samples.js';

fires('no-instructions', {
  'removing the only file': { head: { 'CLAUDE.md': null }, finds: { severity: 'warning' } },
  'emptying it': { head: { 'CLAUDE.md': '\n' } },
  'a name in the wrong case': {
    head: { 'CLAUDE.md': null, 'claude.md': GUIDE },
    finds: { fix: saying('`CLAUDE.md`') },
  },
});
staysQuiet('no-instructions', {
  'a move to AGENTS.md': { head: { 'CLAUDE.md': null, 'AGENTS.md': GUIDE } },
  'rules alone': { head: { 'CLAUDE.md': null, '.claude/rules/style.md': GUIDE } },
  "Copilot's file alone": { head: { 'CLAUDE.md': null, '.github/copilot-instructions.md': GUIDE } },
});
showsOldDebt('no-instructions', { 'a repository that never had any': { base: { 'CLAUDE.md': null } } });
