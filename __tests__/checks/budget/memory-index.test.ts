import { fires, staysQuiet } from '../../helpers/cases.js';
import { prose, rules } from '../../helpers/samples.js';

const PATH = '.claude/agent-memory/reviewer/MEMORY.md';

fires('memory-index', {
  'too many lines': { head: { [PATH]: rules(201) }, finds: { line: 201 } },
  'too many characters': { head: { [PATH]: prose(26_000) } },
});
staysQuiet('memory-index', {
  'characters that take three bytes': { head: { [PATH]: `${'港'.repeat(100)}\n`.repeat(200) } },
  'a page about memory use': { head: { 'docs/MEMORY.md': rules(300) } },
});
