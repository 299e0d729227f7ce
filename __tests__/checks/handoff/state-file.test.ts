import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { config, guide, rules } from '../../helpers/samples.js';

const state = (date: string, text: string) => ({ 'STATE.md': `# State\n\n**Last verified:** ${date}\n\n${text}\n` });
const base = { ...guide('Read `STATE.md` first.'), ...state('2026-01-05', '- Fares: open') };
const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'sh tools/start.sh' }] }] };
const edited = (date: string) => ({ base: { ...base, ...state(date, 'Open.') }, head: state(date, 'Done.') });
const sized = (text: string) => ({
  ...base,
  ...config('size: { max-lines: 8, max-characters: 200 }'),
  'STATE.md': text,
});
const growingTo = (text: string) => ({ base: sized('Open.\n'), head: sized(text) });
const hooked = (event: string, command: string) => ({
  head: {
    ...state('2026-05-04', 'Open.'),
    '.claude/settings.json': JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } }),
  },
});

fires('state-file', {
  'an edit under an old date': {
    base,
    head: state('2026-01-05', '- Fares: done'),
    finds: {
      id: 'state-file-ca5e',
      severity: 'warning',
      line: 3,
      message: saying('verified on 2026-01-05'),
      fix: saying('2026-05-04'),
    },
  },
  'growth past the budget': {
    base,
    head: state('2026-05-04', `## Open\n- Fares\n## Done\n${rules(210)}`),
    finds: { id: 'state-file-ff3d', line: 7, fix: saying('sections: `Done` (') },
  },
  'a file that nothing names': {
    head: state('2026-05-04', '- Fares: open'),
    finds: { id: 'state-file-5b9c', fix: saying('`Read STATE.md before you start.`') },
  },
  'a configured file that is ignored': {
    base: config('state-files: [now.md]'),
    head: { '.gitignore': 'now.md\n' },
    finds: { id: 'state-file-6dc2', message: saying('ignores the state file `now.md`') },
  },
  'an edit three days after the date': edited('2026-05-01'),
  'a removed line under an old date': { base, head: state('2026-01-05', '') },
  'several old dates, at the latest': {
    base: { ...base, ...state('2026-01-05', 'As of 2026-02-02') },
    head: state('2026-01-05', 'As of 2026-02-02\n\nDone.'),
    finds: { line: 5, message: saying('2026-02-02') },
  },
  'one line too many': {
    ...growingTo('a\n'.repeat(9)),
    finds: {
      message: saying('has 9 lines, over the budget of 8.'),
      fix: saying('Archive what is finished'),
    },
  },
  'one character too many': growingTo(`${'a'.repeat(200)}\n`),
  'a section whose tasks are all ticked': {
    ...growingTo('## A\n- [x] a\n- [ ] b\n## B\n- [x] c\n- [x] d\n## C\ne\nf\n'),
    finds: { line: 4, fix: 'Archive the closed sections: `B` (3 lines, 21 characters).' },
  },
  'a file that only a compaction hook prints': hooked('PreCompact', 'cat STATE.md'),
});
staysQuiet('state-file', {
  'a renewed date': { base, head: state('April 20, 2026', '- Fares: done') },
  'no edit': { base },
  'a hook that prints it': {
    head: {
      ...state('2026-05-04', 'Open.'),
      '.claude/settings.json': JSON.stringify({ hooks }),
      'tools/start.sh': 'cat STATE.md\n',
    },
  },
  "a page on the application's state": { head: { 'docs/state.md': 'The store holds bookings.\n' } },
  'an edit two days after the date': edited('2026-05-02'),
  'an edit to a file whose dates are not of verification': {
    base: { ...base, 'STATE.md': 'Launch: 2026-01-05\n' },
    head: { 'STATE.md': 'Launch: 2026-01-05\nDone.\n' },
  },
  'a new file with an old date': { head: base },
  'a file exactly at both budgets': growingTo(`${'a'.repeat(24)}\n`.repeat(8)),
  'a hook whose command names it': hooked('SessionStart', 'cat STATE.md'),
  'a memory bank that the instructions name': {
    head: { ...guide('Read all of memory-bank first.'), 'memory-bank/progress.md': 'Open.\n' },
  },
  'a configured file that is only missing': { base: config('state-files: [now.md]') },
  'a configured glob': { base: { ...config('state-files: ["*.now"]'), '.gitignore': '*.now\n' } },
  'a configured file that is ignored but committed': {
    base: {
      ...config('state-files: [now.md]'),
      ...guide('Read now.md.'),
      '.gitignore': 'now.md\n',
      'now.md': 'Open.\n',
    },
  },
});
showsOldDebt('state-file', {
  'a long file that shrinks': { base: sized('a\n'.repeat(10)), head: sized('a\n'.repeat(9)) },
});

const longState = (lines: number) => state('2026-05-04', rules(lines));

showsOldDebt('state-file', {
  'a line in a file that was too long already': { base: { ...base, ...longState(210) }, head: longState(211) },
});
fires('state-file', { 'much more in such a file': { base: { ...base, ...longState(210) }, head: longState(240) } });
