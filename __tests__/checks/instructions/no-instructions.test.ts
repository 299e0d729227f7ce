import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { GUIDE } from '../../helpers/samples.js';

fires('no-instructions', {
  'removing the only file': {
    head: { 'CLAUDE.md': null },
    finds: {
      id: 'no-instructions-e582',
      severity: 'warning',
      path: null,
      message: saying('No agent loads any'),
      fix: saying('Add an `AGENTS.md`'),
    },
  },
  'emptying it': { head: { 'CLAUDE.md': '\n' }, finds: { fix: saying('Add an') } },
  'a name in the wrong case': {
    head: { 'CLAUDE.md': null, 'claude.md': GUIDE },
    finds: { fix: saying('`CLAUDE.md`') },
  },
  ...Object.fromEntries(
    [
      ['agents.md', 'AGENTS.md'],
      ['AGENT.md', 'AGENTS.md'],
      ['Gemini.md', 'GEMINI.md'],
    ].map(([wrong, right]) => [
      wrong,
      { head: { 'CLAUDE.md': null, [wrong!]: GUIDE }, finds: { fix: saying(`Rename \`${wrong}\` to \`${right}\`.`) } },
    ]),
  ),
});
staysQuiet('no-instructions', {
  'a move to AGENTS.md': { head: { 'CLAUDE.md': null, 'AGENTS.md': GUIDE } },
  'rules alone': { head: { 'CLAUDE.md': null, '.claude/rules/style.md': GUIDE } },
  "Copilot's file alone": { head: { 'CLAUDE.md': null, '.github/copilot-instructions.md': GUIDE } },
  'one empty file beside one with text': { head: { 'src/CLAUDE.md': '\n' } },
});
showsOldDebt('no-instructions', { 'a repository that never had any': { base: { 'CLAUDE.md': null } } });

fires('no-instructions', {
  'a removal that the title announces': { head: { 'CLAUDE.md': null }, title: 'chore: remove CLAUDE.md' },
});

showsOldDebt('no-instructions', {
  'a move to a folder that we do not model': { head: { 'CLAUDE.md': null, '.pilot/guide.md': GUIDE } },
  "the removal of one folder's file": {
    base: { 'CLAUDE.md': null, 'web/CLAUDE.md': GUIDE },
    head: { 'web/CLAUDE.md': null },
  },
});
