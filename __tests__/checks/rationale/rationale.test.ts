import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { FARES, rules } from '../../helpers/samples.js';

const head = { 'src/fares.js': rules(60) };
const TEMPLATE = '## Why\n\nSay what this is for.\n\n- [ ] Tests added\n';
const QUOTATION = '> Floats lose cents on each sale, so fares are whole.\n'.repeat(4);
// Every scenario also adds one file of one line.
const ofLines = (lines: number) => ({ head: { 'src/fares.js': rules(lines - 1) }, body: '' });
const emptyFiles = (names: string[]) => Object.fromEntries(names.map((name) => [name, '']));
const ofFiles = (files: number) => ({
  head: emptyFiles(Array.from({ length: files - 1 }, (_, n) => `src/${n}.js`)),
  body: '',
});

fires('rationale', {
  'an empty description': {
    head,
    body: '',
    finds: {
      id: 'rationale-873d',
      severity: 'warning',
      message: 'The description is empty, or nearly so. The diff shows what changed, and nothing says why.',
    },
  },
  'only the template': {
    head,
    base: { '.github/pull_request_template.md': TEMPLATE },
    body: TEMPLATE.replace('[ ]', '[x]'),
    finds: { message: saying('template') },
  },
  'only a chat': {
    head,
    body: 'As discussed: https://ferry.slack.com/archives/C1/p2',
    finds: { message: saying('chat') },
  },
  "a bot's summary": { head, body: `> [!NOTE]\n${QUOTATION}` },
  'a short quotation': { head, body: '> Say what this is for.' },
  'a large removal': { base: head, head: { 'src/fares.js': null }, body: 'wip' },
  'a title that says only what': { head, title: 'Merge the two fare tables', body: '' },
  'code beside its tests': { head: { ...head, 'src/fares.test.js': rules(60, 100) }, body: '' },
  'a Java package that is named example': { head: { 'src/com/example/Fares.java': rules(60) }, body: '' },
  '50 lines': ofLines(50),
  '10 files': ofFiles(10),
  'two words': { head, body: 'Fix fares', finds: { message: saying('empty') } },
  'a chat and nine words': {
    head,
    body: 'Rounds all fares down to cents, see the thread',
    finds: { message: saying('chat') },
  },
});
staysQuiet('rationale', {
  "the author's own ticked list": { head, body: '- [x] Count the cars at the ramp\n- [x] Warn when the deck is full' },
  'a small change': { body: '' },
  'a lockfile': { head: { 'package-lock.json': rules(500) }, body: '' },
  'a reason': { head },
  'a reason without spaces': { head, body: '運賃の丸め誤差を防ぐため' },
  'a linked issue': { head, body: 'Closes #12' },
  'a cited record': { head, body: 'Implements: RFC-0012' },
  'an example': { head: { 'examples/kiosk/fares.js': rules(60) }, body: '' },
  'no description given': { head, body: null },
  '49 lines': ofLines(49),
  '9 files': ofFiles(9),
  'a reason inside a code fence': { head, body: '```markdown\nFloats lose cents, so fares are whole.\n```' },
  'three words': { head, body: 'Floats lose cents' },
  'a chat and ten words': { head, body: 'Rounds all fares down to whole cents, see the thread' },
  'a link that is not a chat': { head, body: 'https://example.com/report' },
  'generated files': {
    head: Object.fromEntries(
      ['dist/a.js', 'go.sum', 'yarn.lock', 'a.svg', '__snapshots__/a.txt'].map((name) => [name, rules(60)]),
    ),
    body: '',
  },
  'a renamed file': { base: head, head: { 'src/fares.js': null, 'src/prices.js': rules(60) }, body: '' },
  'a file that moves with a small edit': {
    base: head,
    head: { 'src/fares.js': null, 'lib/fares.js': rules(61) },
    body: '',
  },
  'tests and documentation': { head: { 'src/fares.test.js': rules(60), 'docs/fares.md': rules(60) }, body: '' },
  'vendored code': { head: { 'vendor/fares.js': rules(60) }, body: '' },
  ...Object.fromEntries(
    [
      'Round fares to avoid lost cents',
      'Remove the unused fare tables',
      'FERRY-12 Round fares',
      'Merge kiosk into main',
      'Upgrade the tide tables to 2.1',
    ].map((title) => [`the title "${title}"`, { head, title, body: '' }]),
  ),
  'a changeset': { head: { ...head, '.changeset/fares.md': 'Floats lost cents, so fares are whole.\n' }, body: '' },
  'a new record': { head: { ...head, 'docs/adr/0001-fares.md': FARES }, body: '' },
  'a dependency update': { head, body: '', author: 'dependabot[bot]' },
  'a reason inside a quotation': { head, body: QUOTATION },
  "a bot's summary under its own heading": { head, body: '## Summary by Lookout\n\nRounds fares, for exact sums.' },
  'test data': { head: { 'kiosk/testdata/fares.json': rules(60) }, body: '' },
});

staysQuiet('rationale', { 'a translation': { head: { 'src/locales/pt-BR.js': rules(60) }, body: '' } });
fires('rationale', { 'the code that loads translations': { head: { 'src/locales/load.js': rules(60) }, body: '' } });
