import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { FARES, record } from '../../helpers/samples.js';

const adding = (text: string) => ({ head: { 'docs/adr/0003-ramps.md': text } });
const UNDATED = '# Ramps\n\nRamps are steel, because wood rots.\n';

fires('record-quality', {
  'no date': { ...adding(UNDATED), finds: { fix: saying('2026-05-04') } },
  'no reason': adding(record('3. Ramps', 'Ramps are steel.')),
  'template text': {
    ...adding(`${FARES}\n## Consequences\n\nWhat becomes easier or more difficult to do.\n`),
    finds: { line: 15 },
  },
  'a log entry without a reason': {
    base: { 'DECISIONS.md': '- 2026-01-02: Fares in cents, because floats drift.\n' },
    head: { 'DECISIONS.md': '- 2026-01-02: Fares in cents, because floats drift.\n- 2026-02-02: Ramps are steel.\n' },
    finds: { line: 2 },
  },
});
staysQuiet('record-quality', {
  'a whole record': adding(FARES),
  'a date in the name': { head: { 'docs/decisions/2026-05-04-ramps.md': UNDATED } },
  'an edit to an old record': { base: { 'docs/adr/0003-ramps.md': UNDATED }, ...adding(`${UNDATED}\nPaint them.\n`) },
  'a format without dates': {
    base: { 'docs/adr/0001-a.md': UNDATED, 'docs/adr/0002-b.md': `${UNDATED}\n` },
    ...adding(UNDATED.replace('Ramps', 'Gates')),
  },
  'the template itself': { head: { 'docs/adr/0000-template.md': '# {short title}\n' } },
});
