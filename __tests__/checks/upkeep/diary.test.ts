import { fires, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { guide } from '../../helpers/samples.js';

const LOG = '- 2026-02-01: painted the deck\n- 2026-02-02: mended the ramp';

fires('diary', {
  'dated lines': { head: guide(LOG), finds: { line: 5 } },
  'work state': { head: guide('## Current status\n\n- Fares are half done') },
  'one more entry': { base: guide(LOG), head: guide(`${LOG}\n- 2026-02-03: swept`) },
});
staysQuiet('diary', {
  'a decision log': {
    head: guide(
      '## Decisions log\n\n### 2026-02-01: steel ramps\n\nWood rots.\n\n### 2026-02-02: cents\n\nFloats drift.',
    ),
  },
  'a date inside a rule': { head: guide('- Since 2026-02-01, fares are cents.\n- The old API ends on 2027-01-01.') },
  'a file that loads on demand': { head: { 'src/CLAUDE.md': LOG } },
  'a rule about progress': { head: guide('## Progress\n\nReport it in the pull request.') },
});
showsOldDebt('diary', { 'an old log': { base: guide(LOG), head: guide(`Be brief.\n\n${LOG}`) } });
