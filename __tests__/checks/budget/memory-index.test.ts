import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { prose, rules } from '../../helpers/samples.js';

const PATH = '.claude/agent-memory/reviewer/MEMORY.md';

fires('memory-index', {
  'too many lines': { head: { [PATH]: rules(201) }, finds: { line: 201 } },
  'too many characters': { head: { [PATH]: prose(26_000) } },
  'one character too many': { head: { [PATH]: `${'x'.repeat(24_999)}\nx` }, finds: { line: 2 } },
  'both limits, at the one that comes first': {
    head: { [PATH]: `${'x'.repeat(999)}\n`.repeat(210) },
    finds: {
      id: 'memory-index-9e28',
      severity: 'warning',
      line: 26,
      message:
        'This memory index has 210 lines and 210,000 characters. Claude Code loads only the first 200 lines or 25,000 characters of one, so it ends here.',
      fix: saying('one line for each topic'),
    },
  },
  'one that grows': { base: { [PATH]: rules(201) }, head: { [PATH]: rules(202) } },
});
staysQuiet('memory-index', {
  'characters that take three bytes': { head: { [PATH]: `${'港'.repeat(100)}\n`.repeat(200) } },
  'notes in the root': { head: { 'MEMORY.md': rules(300) } },
  'a page about memory use': { head: { 'docs/MEMORY.md': rules(300) } },
  'exactly 200 lines and 25,000 characters': { head: { [PATH]: `${'x'.repeat(124)}\n`.repeat(200) } },
});
showsOldDebt('memory-index', { 'one that shrinks': { base: { [PATH]: rules(202) }, head: { [PATH]: rules(201) } } });
