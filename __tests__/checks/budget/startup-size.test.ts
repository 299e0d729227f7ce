import { expect, test } from 'vitest';
import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { check } from '../../helpers/memory.js';
import { config, GUIDE, guide, prose, scopedRule } from '../../helpers/samples.js';

const importing = (characters: number) => ({ ...guide('@docs/big.md'), 'docs/big.md': prose(characters) });
const packages = Object.fromEntries(
  ['a', 'b', 'c'].map((name) => [`packages/${name}/AGENTS.md`, `Package ${name}.\n`]),
);

fires('startup-size', {
  'a small file with a large import': {
    head: importing(60_000),
    finds: { severity: 'error', path: 'docs/big.md', fix: saying('Drop the `@`') },
  },
  'unscoped rules': { head: { '.claude/rules/a.md': prose(30_000), '.claude/rules/b.md': prose(30_000, 'deck') } },
  "a scoped rule's import": {
    head: { '.claude/rules/a.md': scopedRule('src/**', '@../../docs/big.md\n'), 'docs/big.md': prose(60_000) },
  },
  'one folder': {
    base: guide(prose(30_000)),
    head: { 'web/CLAUDE.md': prose(30_000, 'deck') },
    finds: { message: saying('`web/`') },
  },
  'one cause in a monorepo': {
    base: { 'CLAUDE.md': null, 'AGENTS.md': GUIDE, ...packages, ...config('size: { max-startup-tokens: 1000 }') },
    head: { 'AGENTS.md': GUIDE + prose(8_000) },
    finds: {
      path: 'AGENTS.md',
      details: expect.arrayContaining(['The same holds for 7 other sessions, of Claude Code and Codex.']),
    },
  },
  'a line on top of old debt': {
    base: importing(60_000),
    head: guide('@docs/big.md\n\nBe brief.'),
    finds: { severity: 'warning' },
  },
  'a total over the budget, with its largest files': {
    head: {
      ...importing(30_000),
      '.claude/rules/a.md': prose(20_000, 'deck'),
      '.claude/rules/b.md': prose(10_000, 'ramp'),
    },
    finds: {
      id: 'startup-size-29b6',
      message: expect.stringMatching(
        /^Claude Code loads ≈1\d,\d{3} tokens at start, over the budget of 10,000\. Every session pays for that before any work\. This pull request took it over\.$/,
      ),
      details: [
        expect.stringMatching(
          /^Largest files: `docs\/big.md` \(≈[\d,]+\), `.claude\/rules\/a.md` \(≈[\d,]+\) and `.claude\/rules\/b.md` \(≈[\d,]+\), of 4\.$/,
        ),
      ],
    },
  },
  'a total past 90%': {
    head: importing(48_000),
    finds: {
      id: 'startup-size-80fd',
      severity: 'notice',
      message: expect.stringMatching(/at start, 9\d% of the budget of 10,000\.$/),
    },
  },
  'a single file': {
    base: config('size: { max-startup-tokens: 1000 }'),
    head: { 'CLAUDE.md': GUIDE + prose(8_000) },
    finds: { fix: saying('Cut what'), details: [saying('Grew')] },
  },
  'a small file that grows beside a far larger one, which the advice is about': {
    base: { ...guide(`## Architecture\n\n${prose(60_000)}`), 'web/CLAUDE.md': 'Wipe the glass.\n' },
    head: { 'web/CLAUDE.md': `Wipe the glass.\n${prose(2_000, 'deck')}` },
    also: ['old file-size', 'old startup-size'],
    finds: {
      path: 'web/CLAUDE.md',
      fix: saying('Far more text is in `CLAUDE.md`, so shorten that. Run `cold-start slim CLAUDE.md`. It moves'),
    },
  },
  'several imported pages, of which no one is enough': {
    head: {
      ...guide('@docs/a.md\n@docs/b.md\n@docs/c.md\n@docs/d.md\n@docs/e.md'),
      ...Object.fromEntries([...'abcde'].map((name) => [`docs/${name}.md`, `## History\n\n${prose(16_000, name)}`])),
    },
    finds: { fix: saying('Run `cold-start slim`. It moves `History` to `docs/agents/') },
  },
  'a small file that tips a large one over': {
    base: importing(38_000),
    head: { '.claude/rules/a.md': prose(12_000, 'deck') },
    finds: { severity: 'error', path: '.claude/rules/a.md' },
  },
  'growth past the allowance, given in tokens': {
    base: importing(60_000),
    head: importing(64_000),
    finds: { severity: 'error', message: expect.stringMatching(/adds ≈\d{3} tokens \(4,324 characters\), beyond/) },
  },
  'a scoped rule that now loads at start': {
    base: { ...guide(prose(30_000)), '.claude/rules/a.md': scopedRule('src/**', prose(30_000, 'deck')) },
    head: { '.claude/rules/a.md': prose(30_000, 'deck') },
    finds: { severity: 'error' },
  },
  'a folder that goes over while the root only nears the budget': {
    base: { ...config('size: { max-startup-tokens: 900 }'), 'web/CLAUDE.md': prose(900, 'deck') },
    head: guide(prose(4_000)),
    finds: {
      severity: 'error',
      message: saying('at start in `web/`'),
      details: expect.not.arrayContaining([saying('The same holds')]),
    },
  },
  'an agent that is only documented': {
    base: config('size: { max-startup-tokens: 1000 }'),
    head: { '.cursorrules': prose(8_000) },
    finds: { severity: 'warning', message: saying('Cursor') },
  },
  "other agents' entry files, which Copilot adds up": {
    base: { '.github/copilot-instructions.md': prose(30_000) },
    head: { 'GEMINI.md': prose(30_000, 'deck') },
    finds: { severity: 'error', message: saying('Copilot') },
  },
});
staysQuiet('startup-size', {
  'scoped rules': {
    head: {
      '.claude/rules/a.md': scopedRule('src/**', prose(30_000)),
      '.claude/rules/b.md': scopedRule('src/**', prose(30_000)),
    },
  },
  'a mention': { head: { ...guide('Read docs/big.md when you change fares.'), 'docs/big.md': prose(60_000) } },
  "a template for users' projects": {
    base: guide(prose(30_000)),
    head: { 'templates/CLAUDE.md': prose(30_000, 'deck') },
  },
  'sibling folders': { head: { 'web/CLAUDE.md': prose(30_000), 'api/CLAUDE.md': prose(30_000) } },
  'a file that the agent excludes': {
    head: { ...importing(60_000), '.claude/settings.json': '{"claudeMdExcludes":["**/big.md"]}' },
  },
  'a total under 90% of a raised budget': {
    base: config('size: { max-startup-tokens: 20000 }'),
    head: importing(60_000),
  },
});
showsOldDebt('startup-size', {
  'no change': { base: importing(60_000), finds: { path: 'docs/big.md' } },
  'a new name for the file, which brings in Codex': {
    base: guide(prose(60_000)),
    head: { 'AGENTS.md': guide(prose(60_000))['CLAUDE.md'], 'CLAUDE.md': { link: 'AGENTS.md' } },
    also: ['old file-size', 'old truncated'],
  },
  'text that moves from an import to a rule': {
    base: importing(60_000),
    head: {
      ...guide('@docs/big.md'),
      'docs/big.md': prose(30_000),
      '.claude/rules/a.md': prose(60_000).slice(prose(30_000).length),
    },
  },
  'new indentation': {
    base: importing(60_000),
    head: { 'docs/big.md': prose(60_000).replaceAll('. ', '.\n  ') },
  },
  'an import of the file that had another agent over': {
    base: { ...config('size: { max-startup-tokens: 1000 }'), 'AGENTS.md': prose(8_000) },
    head: guide('@AGENTS.md'),
  },
  'a moved folder': {
    base: { ...config('size: { max-startup-tokens: 1000 }'), 'web/CLAUDE.md': prose(8_000) },
    head: { 'web/CLAUDE.md': null, 'site/CLAUDE.md': prose(8_000) },
    finds: { path: 'site/CLAUDE.md' },
  },
});

const sentTwice = (more: string) => ({
  '.github/copilot-instructions.md': 'Be brief.\n',
  'CLAUDE.md': '@AGENTS.md\n',
  'AGENTS.md': `${GUIDE}\n${prose(28_000)}${more}`,
});

fires('startup-size', {
  'a small edit to a file that Copilot loads twice, which counts once': {
    base: sentTwice(''),
    head: sentTwice(`\n${prose(700, 'deck')}`),
    finds: { severity: 'warning', message: saying('within the allowance') },
  },
});

const heavyFolder = { ...config('size: { max-startup-tokens: 1000 }'), 'web/CLAUDE.md': prose(8_000) };

showsOldDebt('startup-size', {
  "a rule in the root, on top of one folder's excess": { base: heavyFolder, head: guide('Be brief.') },
});
fires('startup-size', {
  'a rule in that folder': {
    base: heavyFolder,
    head: { 'web/CLAUDE.md': `${prose(8_000)}\nBe brief.\n` },
    finds: { severity: 'warning' },
  },
});

const budgetAt = async (share: number) => {
  const files = { 'web/CLAUDE.md': prose(8_000) };
  const { load } = await check({ base: files });
  const tokens = Math.max(...load.map((row: any) => row.headTokens));
  return { ...files, ...config(`size: { max-startup-tokens: ${Math.ceil(tokens / share)} }`) };
};
const RULE_FOR_ALL = `${'Log each sailing at the gate. '.repeat(15)}\n`;

test.each([
  ['a small edit in the root only warns', guide(RULE_FOR_ALL), 'warning'],
  ['a large edit in the root blocks', guide(prose(2_000, 'deck')), 'error'],
  ['a small edit in the folder blocks', { 'web/CLAUDE.md': prose(8_000) + RULE_FOR_ALL }, 'error'],
])('taking one folder over its budget with %s', async (_name, head, severity) => {
  const { fresh } = await check({ base: await budgetAt(1), head });
  expect(fresh).toMatchObject([{ check: 'startup-size', severity }]);
});

test('a folder that a small edit in the root nearly fills is old debt, and is not said to be over', async () => {
  const { findings } = await check({ base: await budgetAt(0.89), head: guide(RULE_FOR_ALL) });
  expect(findings).toMatchObject([{ introduced: false, severity: 'notice', message: saying('% of the budget') }]);
});

showsOldDebt('startup-size', {
  'one folder that is nearly full': {
    base: guide(prose(24_000)),
    head: { 'web/CLAUDE.md': prose(22_000, 'deck') },
    finds: { severity: 'notice' },
  },
});
