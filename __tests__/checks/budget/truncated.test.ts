import { expect } from 'vitest';
import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { config, GUIDE, guide, prose, rules } from '../../helpers/samples.js';

/** Keeps the other size checks out of the way. */
const ROOMY = 'size: { max-lines: 9000, max-characters: 900000, max-startup-tokens: 900000 }';
const agents = (text: string) => ({ 'AGENTS.md': GUIDE + text });
const root = { ...config(ROOMY), 'CLAUDE.md': null, ...agents(prose(20_000)) };
const ofBytes = (bytes: number) => agents(`${'x'.repeat(bytes - GUIDE.length - 1)}\n`);

fires('truncated', {
  "a chain past Codex's budget": {
    base: root,
    head: { 'src/AGENTS.md': `## Early\n${prose(14_000)}## Late\nNever seen.\n` },
    finds: { severity: 'error', path: 'src/AGENTS.md', line: 13, details: [saying('`Late`')] },
  },
  'a root file that pushes two folders over': {
    base: { ...root, 'a/AGENTS.md': prose(8_000), 'b/AGENTS.md': prose(8_000) },
    head: agents(prose(28_000)),
    finds: { path: 'AGENTS.md', message: saying('a/AGENTS.md') },
  },
  'bytes, not characters': {
    base: root,
    head: agents(`${'港'.repeat(1000)}\n`.repeat(12)),
    finds: { severity: 'error', line: 14 },
  },
  'a limit that a trusted project raises': {
    base: { ...root, '.codex/config.toml': 'project_doc_max_bytes = 65536\n' },
    head: agents(prose(36_000)),
    finds: { severity: 'warning', message: saying('trust') },
  },
  "a nested CLAUDE.md past Claude Code's cut": {
    base: config(ROOMY),
    head: { 'src/CLAUDE.md': prose(160_000) },
    finds: { severity: 'error' },
  },
  'a long Windsurf rule': {
    head: { '.windsurf/rules/a.md': `---\ntrigger: always_on\n---\n${prose(13_000)}` },
    finds: { severity: 'warning' },
  },
  'a file that just fits, with a notice': {
    base: root,
    head: ofBytes(32_768),
    finds: {
      id: 'truncated-4c1e',
      severity: 'notice',
      line: 4,
      message: expect.stringMatching(/^Codex reads at most 32,768 bytes.*, and 100% of that is used\.$/),
    },
  },
  'a file that loses its last lines': {
    base: root,
    head: agents(`${'x'.repeat(33_000)}\nEnd.\n`),
    finds: {
      id: 'truncated-a329',
      severity: 'error',
      line: 4,
      message: expect.stringMatching(
        /^Codex never sees this file from line 4 on: it reads at most 32,768 bytes.*\w\. This pull request took it over\.$/,
      ),
      details: ['Lost: 2 lines, in `Ferry`.'],
    },
  },
  'a file in the middle of a chain': {
    base: { ...root, 'a/AGENTS.md': 'Short.\n', 'a/b/AGENTS.md': 'Never seen.\n' },
    head: { 'a/AGENTS.md': prose(14_000) },
    finds: { path: 'a/AGENTS.md' },
  },
  'growth within the allowance': {
    base: { ...root, ...ofBytes(33_000) },
    head: agents(`${'x'.repeat(33_000 - GUIDE.length - 1)}\n\n港で待つ\n`),
    finds: { severity: 'warning', message: saying('adds 14 bytes (6 characters), within the allowance') },
  },
  'a new layout that pushes text past the cut, with a warning': {
    base: { ...root, ...agents(rules(700)) },
    head: agents(rules(700).replaceAll('- ', '-          ')),
    finds: { severity: 'warning', message: saying('lays out anew took it over') },
  },
  'a new file below one that is cut already': {
    base: { ...root, ...ofBytes(33_000) },
    head: { 'a/AGENTS.md': 'Never seen.\n' },
    finds: {
      path: 'a/AGENTS.md',
      line: 1,
      message: saying('never sees `AGENTS.md` from line 4'),
      details: [saying('Lost: 1 line'), 'Dropped whole: `a/AGENTS.md`.'],
    },
    also: ['old truncated'],
  },
});
staysQuiet('truncated', {
  'a root CLAUDE.md, which is never cut': { base: config(ROOMY), head: guide(prose(160_000)) },
  siblings: { base: root, head: { 'a/AGENTS.md': prose(7_000), 'b/AGENTS.md': prose(7_000) } },
  'a team without Codex': { base: { ...root, ...config(`${ROOMY}\nagents: [claude]`) }, head: agents(prose(36_000)) },
  'just under 90% of the limit': { base: root, head: ofBytes(29_491) },
});
showsOldDebt('truncated', {
  'new line ends': {
    base: { ...root, ...agents(rules(1200)) },
    head: agents(rules(1200).replaceAll('\n', '\r\n')),
  },
  'a link that brings Codex to old text': {
    base: { ...config(ROOMY), ...guide(prose(36_000)) },
    head: { 'AGENTS.md': { link: 'CLAUDE.md' } },
  },
  'a chain that was too long already, at the file that loses text': {
    base: { ...root, 'a/AGENTS.md': prose(14_000) },
    finds: { path: 'a/AGENTS.md' },
  },
  'a Windsurf rule that was too long already': {
    base: { '.windsurf/rules/a.md': `---\ntrigger: always_on\n---\n${prose(13_000)}` },
  },
});

const QUAYS = '| Quay |\n| - |\n| North |';
const cutWith = (text: string) => agents(`${text}\n\n${prose(36_000)}`);

fires('truncated', {
  'many more rows, which push text past the cut': {
    base: { ...root, ...cutWith(QUAYS) },
    head: cutWith(QUAYS + '\n| The south quay |'.repeat(20)),
    finds: { severity: 'warning' },
  },
  'a short rule, even with a change to the code': {
    base: { ...root, ...cutWith('Tie up first.') },
    head: { ...cutWith('Tie up first.\n\nLower the ramp next.'), 'src/ramp.js': '', 'src/gate.js': '' },
    finds: { severity: 'warning' },
  },
});
showsOldDebt('truncated', {
  'one more row': { base: { ...root, ...cutWith(QUAYS) }, head: cutWith(`${QUAYS}\n| South |`) },
  'a corrected line': {
    base: { ...root, ...cutWith('Lower the ramp by hand.') },
    head: cutWith(`Lower the ramp by ${'the winch on the upper deck, '.repeat(4)}or else by hand.`),
  },
});

const overAll = (more: string) => ({ 'CLAUDE.md': null, ...agents(`${rules(250)}\n${prose(60_000)}\n${more}`) });

fires('truncated', {
  'a rule on top of three budgets, of which only the cut is news': {
    base: overAll(''),
    head: overAll('Tie up first.\n'),
    also: ['old file-size', 'old startup-size'],
  },
  'growth past the allowance, which fails each of them': {
    base: overAll(''),
    head: overAll(rules(40, 300)),
    also: ['file-size', 'startup-size'],
  },
});

staysQuiet('truncated', {
  "a template for users' projects, below a large root": {
    base: root,
    head: { 'templates/app/AGENTS.md': prose(14_000) },
  },
});
