import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { FARES, record } from '../../helpers/samples.js';

const adding = (text: string) => ({ head: { 'docs/adr/0003-ramps.md': text } });
const stating = (text: string) => adding(record('3. Ramps', text));
const ofWords = (words: number) => stating(`Ramps are ${'very '.repeat(words - 3)}steep.`);
const TABLE = '| Date | Decision | Why |\n| --- | --- | --- |\n| 2026-01-02 | Fares in cents | Floats drift |\n';
const addingToLog = (log: string, text: string) => ({
  base: { 'DECISIONS.md': log },
  head: { 'DECISIONS.md': log + text },
});
const UNDATED = '# Ramps\n\nRamps are steel, because wood rots.\n';
const DATED_BASE = { 'docs/adr/0001-fares.md': FARES };

fires('record-quality', {
  'no date': {
    base: DATED_BASE,
    ...adding(UNDATED),
    finds: {
      id: 'record-quality-2117',
      severity: 'warning',
      message: saying('no date'),
      fix: 'Add `Date: 2026-05-04`.',
    },
  },
  'no reason': { ...stating('Ramps are steel.'), finds: { id: 'record-quality-1cca', message: saying('no reason') } },
  'template text': {
    ...adding(`${FARES}\n## Consequences\n\nWhat becomes easier or more difficult to do.\n`),
    finds: { id: 'record-quality-30c2', line: 15, message: saying('template text: `What becomes easier') },
  },
  'a status that still lists the choices': {
    ...adding(FARES.replace('Accepted', 'Proposed | Accepted | Superseded')),
    finds: { message: saying('template text: `Proposed | Accepted') },
  },
  'a log entry without a reason': {
    base: { 'DECISIONS.md': '- 2026-01-02: Fares in cents, because floats drift.\n' },
    head: { 'DECISIONS.md': '- 2026-01-02: Fares in cents, because floats drift.\n- 2026-02-02: Ramps are steel.\n' },
    finds: { id: 'record-quality-61e5', line: 2 },
  },
  'one sentence of 19 words': ofWords(19),
  'a link to the pull request in place of a reason': stating(
    'Ramps are steel.\n\nDecided in <https://example.com/ferry/pull/1>.',
  ),
  'a table row with an empty reason': addingToLog(TABLE, '| 2026-02-02 | Steel ramps | |\n'),
  'no date, where only another folder has none': {
    base: { 'web/adr/0001-a.md': UNDATED, 'docs/adr/0002-b.md': FARES },
    ...adding(UNDATED.replace('Ramps', 'Gates')),
  },
  'a version in place of a date': { base: DATED_BASE, ...adding(`${UNDATED}\nThey fit hull \`2024-04-10\`.\n`) },
  'a decision that is left open': stating('TBD'),
  'no date in a dated log': addingToLog(
    '## 2026-01-02: Fares\n\nCents.\n\n',
    '## Ramps\n\nSteel, because wood rots.\n',
  ),
});
staysQuiet('record-quality', {
  'a date that may be read in two ways': { base: DATED_BASE, ...adding(`${UNDATED}\nDate: 03/04/2026\n`) },
  'no date in an undated log': addingToLog('## Fares\n\nCents.\n\n', '## Ramps\n\nSteel, because wood rots.\n'),
  "a row of a log's own index": {
    head: {
      'DECISIONS.md':
        '| Number | Title | Date |\n| - | - | - |\n| [D1](#d1-ramps) | Ramps | 2026-01-12 |\n\n## D1: Ramps\n\nSteel, because wood rots.\n',
    },
  },
  'an option that is labelled in brackets': adding(`${FARES}\n### [Option 1] Whole cents\n\nThey add up.\n`),
  'a point that is left open': adding(`${FARES}\n## Rollout\n\nTBD\n`),
  'a named option in brackets': adding(`${FARES}\nChosen: [Option 2: whole cents]\n`),
  'the choices of a status in a comment': adding(
    FARES.replace('Accepted', 'Accepted <!-- Proposed | Accepted | Retired -->'),
  ),
  'a withdrawn record with no reason': adding(record('3. Ramps', 'Not used.', 'Withdrawn')),
  'a subheading in a log entry': addingToLog(
    '## 2026-01-02: Fares\n\nCents.\n\n',
    '## 2026-02-02: Ramps\n\nSteel, because wood rots.\n\n### 1. Paint\n\nGrey.\n',
  ),
  'no date in the first record': adding(UNDATED),
  'no date in any of several new records': {
    base: DATED_BASE,
    head: { 'docs/adr/0002-ramps.md': UNDATED, 'docs/adr/0003-gates.md': UNDATED.replace('Ramps', 'Gates') },
  },
  'a folder of records that is copied in': {
    head: Object.fromEntries(
      Array.from({ length: 11 }, (_, n) => [`adr/${n + 1}-ramps.md`, record('Ramps', 'Steel.')]),
    ),
  },
  "a log's section on its format": {
    head: { 'DECISIONS.md': '## Entry format\n\nStatus: Proposed | Accepted | Retired\n' },
  },
  'a whole record': adding(FARES),
  'a date in the name': { head: { 'docs/decisions/2026-05-04-ramps.md': UNDATED } },
  'an edit to an old record': { base: { 'docs/adr/0003-ramps.md': UNDATED }, ...adding(`${UNDATED}\nPaint them.\n`) },
  'a format without dates': {
    base: { 'docs/adr/0001-a.md': UNDATED, 'docs/adr/0002-b.md': `${UNDATED}\n` },
    ...adding(UNDATED.replace('Ramps', 'Gates')),
  },
  'the template itself': { head: { 'docs/adr/0000-template.md': '# {short title}\n' } },
  'one sentence of 20 words': ofWords(20),
  'a second sentence': stating('Ramps are steel. Wood rots.'),
  ...Object.fromEntries(
    [', so they last', ' to avoid rot', ': wood rots', ' (wood rots in a year)', ' — wood rots'].map((reason) => [
      `the reason "${reason}"`,
      stating(`All boarding ramps are steel${reason}.`),
    ]),
  ),
  'a table row with a reason': addingToLog(TABLE, '| 2026-02-02 | Steel ramps | Rot |\n'),
  'undated prose added to a log': addingToLog(
    '- 2026-01-02: Fares in cents, because floats drift.\n',
    '\nNewest last.\n',
  ),
  'an edit to an old log entry': addingToLog('## 2026-01-02: Fares\n\n', 'Cents.\n'),
  'a renamed record': {
    base: { 'docs/adr/0003-steel.md': UNDATED },
    head: { 'docs/adr/0003-steel.md': null, 'docs/adr/0003-ramps.md': `${UNDATED}More.\n` },
  },
  'no date after one undated record': {
    base: { 'docs/adr/0001-a.md': UNDATED },
    ...adding(UNDATED.replace('Ramps', 'Gates')),
  },
  'no date after a dated record and an undated one': {
    base: { 'docs/adr/0001-a.md': FARES, 'docs/adr/0002-b.md': UNDATED },
    ...adding(UNDATED.replace('Ramps', 'Gates')),
  },
  'no date, since the last two records dropped it': {
    base: { 'docs/adr/0000-z.md': FARES, 'docs/adr/0001-a.md': UNDATED, 'docs/adr/0002-b.md': `${UNDATED}\n` },
    ...adding(UNDATED.replace('Ramps', 'Gates')),
  },
});

const NO_REASON_GIVEN = '# Ramps\n\nRamps are steel.\n';
staysQuiet('record-quality', {
  'a command for writing records': { head: { '.claude/commands/adr/new.md': NO_REASON_GIVEN } },
  'a skill for writing records': { head: { '.claude/skills/adr/SKILL.md': NO_REASON_GIVEN } },
});
fires('record-quality', {
  "records in an agent's folder": { head: { '.claude/adr/ramps.md': NO_REASON_GIVEN } },
  'records of a package that is named commands': { head: { 'src/commands/adr/ramps.md': NO_REASON_GIVEN } },
});
