import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { guide } from '../../helpers/samples.js';

const LOG = '- 2026-02-01: painted the deck\n- 2026-02-02: fixed the ramp';

fires('diary', {
  'dated lines': {
    head: guide(LOG),
    finds: {
      id: 'diary-db09',
      severity: 'warning',
      line: 5,
      message:
        'This file loads in every session, and holds 2 lines of dated log. That goes stale, and crowds out the rules.',
    },
  },
  'work state': {
    head: guide('## Current status\n\n- Fares are half done'),
    finds: { line: 7, message: saying('1 line of work state') },
  },
  'one more entry': { base: guide(LOG), head: guide(`${LOG}\n- 2026-02-03: swept`) },
  'dated headings, with the text under them': {
    head: guide('## 2026-02-01\n\nPainted\nthe deck.\n\n## 2026-02-02\n\nSwept.'),
    finds: { message: saying('5 lines') },
  },
  'dated table rows': { head: guide('| Day | Work |\n| - | - |\n| 2026-02-01 | Paint |\n| 2026-02-02 | Sweep |') },
  'dated sessions': { head: guide('- Session 2026-02-01: paint\n- Update: 2026-02-02 sweep') },
  'one dated paragraph under a log heading': { head: guide('## Session log\n\n2026-02-01: painted the deck') },
  'a paragraph on work in hand': { head: guide('## Progress\n\nWe are working on fares.') },
  ...Object.fromEntries(
    ['Recent changes (March)', 'Work in progress', 'Completed tasks', 'What we did', 'Session 4', 'Dev notes'].map(
      (title) => [title, { head: guide(`## ${title}\n\n- Fares`) }],
    ),
  ),
});
staysQuiet('diary', {
  'a decision log': {
    head: guide(
      '## Decisions log\n\n### 2026-02-01: steel ramps\n\nSteel, because wood rots.\n\n### 2026-02-02: cents\n\nCents, because floats drift.',
    ),
  },
  'a date inside a rule': { head: guide('- Since 2026-02-01, fares are cents.\n- The old API ends on 2027-01-01.') },
  'a file that loads on demand': { head: { 'src/CLAUDE.md': LOG } },
  'a rule about progress': { head: guide('## Progress\n\nReport it in the pull request.') },
  'one dated line': { head: guide('- 2026-02-01: the old API ends') },
  'a list of rules about progress': { head: guide('## Progress\n\n- Always report it.\n- Keep it short.') },
  'a list of pages that hold the notes': {
    head: guide('## Session notes\n\n- `ramp.md`: hinges\n- [Fares](https://example.com/fares): rounding'),
  },
  "Spec Kit's list of features": { head: guide('## Recent Changes\n\n- 004-night-sailings: Added a calendar') },
  'an empty section': { head: guide('## In progress') },
  'a heading that only starts alike': { head: guide('## Progress bars\n\n- They are blue.') },
  'dates in a code block': { head: guide(`\`\`\`\n${LOG}\n\`\`\``) },
  'an imported state file': { head: { ...guide('@STATE.md'), 'STATE.md': LOG } },
  'an imported decision log': { base: { 'DECISIONS.md': LOG }, head: guide('@DECISIONS.md') },
});
showsOldDebt('diary', { 'an old log': { base: guide(LOG), head: guide(`Be brief.\n\n${LOG}`) } });

const STATUS = '## Current status\n\n- Fares are half done';

showsOldDebt('diary', {
  'an undated line in an old section': { base: guide(STATUS), head: guide(`${STATUS}\n- Fares are in cents`) },
});
fires('diary', {
  'a dated entry in an old section': { base: guide(STATUS), head: guide(`${STATUS}\n- 2026-02-03: swept`) },
});
