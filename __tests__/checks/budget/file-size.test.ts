import { expect, test } from 'vitest';
import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { check } from '../../helpers/memory.js';
import { config, GUIDE, guide, prose, rules, scopedRule } from '../../helpers/samples.js';

const LONG = guide(rules(400));
const ofLines = (lines: number) => ({ 'CLAUDE.md': GUIDE + rules(lines - 3) });
/** One line, of this many characters with its line end. */
const line = (characters: number) => `${'x'.repeat(characters - 1)}\n`;
const smallBudget = config('size: { max-lines: 10, max-characters: 1000, allowance: 100 }');
const nested = (text: string) => ({ 'src/CLAUDE.md': text });
/** Paragraphs of three clauses, with `gap` between the clauses. */
const paragraphs = (count: number, gap: string, from = 0) =>
  Array.from({ length: count }, (_, n) =>
    [`Pier ${n + from} opens at dawn,`, 'takes cars before bicycles,', 'and shuts in fog.\n\n'].join(gap),
  ).join('');
const berths = (count: number) =>
  Array.from({ length: count }, (_, n) => `- Berth ${n} needs a pilot after dark.\n`).join('');
const table = (width: number) =>
  Array.from({ length: 210 }, (_, n) => `| ${`Quay ${n}`.padEnd(width)} | open |\n`).join('');
const generated = (text: string) => `<!-- Generated from docs/rules.md. Do not edit. -->\n\n${text}`;
const GENERAL_ADVICE = { fix: saying('Cut what the code already says, or put') };

fires('file-size', {
  'crossing the line budget': {
    head: guide(`## Routes\n${rules(210)}`),
    finds: { severity: 'error', details: [saying('`Routes`'), saying('Heaviest')] },
  },
  'crossing the character budget': {
    head: guide(prose(41_000)),
    finds: { severity: 'error', message: saying('characters') },
  },
  'growth past the allowance': { base: LONG, head: guide(rules(430)), finds: { severity: 'error' } },
  'growth within it': { base: LONG, head: guide(rules(403)), finds: { severity: 'warning' } },
  'passing 90%': { head: guide(rules(180)), finds: { severity: 'notice' } },
  'a nested file': { head: { 'src/CLAUDE.md': rules(201) }, finds: { path: 'src/CLAUDE.md' } },
  'a scoped rule': { head: { '.claude/rules/a.md': scopedRule('src/**', rules(201)) } },
  'an override': {
    base: config('size:\n  overrides:\n    - files: ["src/**"]\n      max-lines: 10'),
    head: { 'src/CLAUDE.md': rules(11) },
  },
  'a file of an agent that is only documented': {
    head: { '.cursor/rules/a.mdc': rules(300) },
    finds: { severity: 'warning' },
  },
  'one line over': {
    head: ofLines(201),
    finds: {
      id: 'file-size-adb4',
      severity: 'error',
      path: 'CLAUDE.md',
      line: 4,
      message:
        'This file has 201 lines, over its budget of 200. Agents follow long files less reliably. This pull request took it over.',
    },
  },
  'exactly the budget, with only a notice': {
    head: ofLines(200),
    finds: { id: 'file-size-3a86', severity: 'notice', message: 'This file has 200 lines, 100% of its budget of 200.' },
  },
  'one line past 90%': { head: ofLines(181), finds: { message: saying('90% of') } },
  'one line on top of a full budget': { base: ofLines(200), head: ofLines(201), finds: { severity: 'error' } },
  'both budgets at once, the more exceeded first': {
    base: smallBudget,
    head: nested(line(200).repeat(11)),
    finds: { message: saying('2,200 characters and 11 lines, over its budget of 1,000 and 10.') },
  },
  'one budget exceeded and the other just full': {
    base: smallBudget,
    head: nested(line(200).repeat(10)),
    finds: { message: saying('has 2,000 characters, over its budget of 1,000.') },
  },
  'growth of exactly the allowance': {
    base: { ...smallBudget, ...nested(line(1100)) },
    head: nested(`${line(1100)}\n${line(99)}`),
    finds: {
      severity: 'warning',
      message: saying('It was over already. This pull request adds 100 characters, within the allowance.'),
    },
  },
  'one character more than the allowance': {
    base: { ...smallBudget, ...nested(line(1100)) },
    head: nested(line(1201)),
    finds: { severity: 'error', message: saying('adds 101 characters, beyond the allowance of 100 characters.') },
  },
  'a nearly full file of an agent that is only documented': {
    base: { '.cursor/rules/a.mdc': '---\nalwaysApply: true\n---\n' },
    head: { '.cursor/rules/a.mdc': `---\nalwaysApply: true\n---\n${rules(190)}` },
    finds: { severity: 'notice' },
  },
  'a rule that is offered by its description': {
    head: { '.cursor/rules/a.mdc': `---\ndescription: Routes\n---\n${rules(201)}` },
    finds: { message: saying('201 lines') },
  },
  'a file that an observed and a documented agent both load': {
    base: config('agents: [cursor, codex]'),
    head: { 'CLAUDE.md': null, 'AGENTS.md': GUIDE + rules(200) },
    finds: { severity: 'error' },
  },
  'a copy, which is not a move': { base: guide(rules(150)), head: nested(rules(201)), finds: { severity: 'error' } },
  'growth past a line budget, given in lines': {
    base: LONG,
    head: guide(rules(430)),
    finds: { message: saying('adds 30 lines (1,200 characters), beyond the allowance of 1,000 characters.') },
  },
  'longer lines in a file that only has too many, with a warning': {
    base: LONG,
    head: guide(rules(399) + line(2_000)),
    finds: { severity: 'warning', message: saying('adds no lines, but 1,960 characters.') },
  },
  'a few words that spill over a full budget': {
    base: ofLines(200),
    head: { 'CLAUDE.md': `${ofLines(200)['CLAUDE.md']}  or at dusk\n` },
    finds: { severity: 'error' },
  },
  'short lines in place of a long one': {
    base: nested(rules(170) + line(5_000)),
    head: nested(rules(170) + berths(40)),
    finds: { severity: 'error', message: saying('took it over') },
  },
  'new text under cover of a new layout': {
    base: nested(paragraphs(60, ' ')),
    head: nested(paragraphs(60, '\n') + berths(50)),
    finds: { severity: 'error', message: saying('laid out anew does not count. This pull request adds 50 lines') },
  },
  'new text under cover of a split': {
    base: guide(rules(700)),
    head: { ...guide(rules(400)), ...nested(rules(300, 400) + berths(60)) },
    finds: { severity: 'error', path: 'src/CLAUDE.md', message: saying('adds 60 lines') },
    also: ['old file-size'],
  },
  'two files with room that become one': {
    base: { ...guide(rules(150)), '.claude/rules/a.md': berths(150) },
    head: { ...guide(rules(150) + berths(150)), '.claude/rules/a.md': null },
    finds: { severity: 'error' },
  },
  'other text under the name of a removed file': {
    base: { 'web/CLAUDE.md': berths(300) },
    head: { 'web/CLAUDE.md': null, ...nested(rules(300)) },
    finds: { severity: 'error' },
  },
  'a longer rewrite under another name': {
    base: guide(rules(250)),
    head: { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': GUIDE + berths(400) },
    finds: { severity: 'error' },
  },
  'a copy of a file that is over': { base: LONG, head: nested(rules(400)), also: ['old file-size'] },
  'a generated file, whose source is to be cut': {
    base: { 'docs/rules.md': GUIDE },
    head: { 'CLAUDE.md': generated(`${GUIDE}## Architecture\n${rules(210)}`) },
    finds: { fix: saying('This file is generated, so change `docs/rules.md` and generate it again.') },
  },
  'one edit in two copies, once': {
    base: { 'a/CLAUDE.md': `# A\n${rules(150)}`, 'b/CLAUDE.md': `# B\n${rules(150)}` },
    head: { 'a/CLAUDE.md': `# A\n${rules(210)}`, 'b/CLAUDE.md': `# B\n${rules(210)}` },
    finds: { path: 'a/CLAUDE.md', details: expect.arrayContaining(['The same text is added to `b/CLAUDE.md`.']) },
  },
  'generated files with headers of their own, once': {
    base: { 'docs/rules.md': GUIDE },
    head: {
      'a/CLAUDE.md': generated(`# Bow\n${rules(210)}`),
      'b/CLAUDE.md': generated(`# Stern\n${rules(210)}`),
    },
  },
  'several sections that grow': {
    base: { ...smallBudget, ...nested('## A\na\n## B\nb\n## C\nc\n## D\nd\n## E\ne\n') },
    head: nested(`## A\na\n${line(10)}## B\nb\n${line(40)}## C\nc\n${line(30)}## D\nd\n${line(20)}## E\ne\n`),
    finds: {
      line: 6,
      details: [
        'Grew: `B` (+40 characters), `C` (+30 characters) and `D` (+20 characters).',
        'Heaviest: `B` (3 lines, 47 characters), `C` (3 lines, 37 characters) and `D` (3 lines, 27 characters).',
      ],
    },
  },
  'a renamed section, which grew only by what it gained': {
    base: { ...smallBudget, ...nested('## Bow\nMind the ramp.\n## Stern\nMind the wake.\n') },
    head: nested(`## Aft\nMind the wake.\n${line(5).repeat(8)}## Bow\nMind the ramp.\n`),
    finds: { details: ['Grew: `Aft` (+38 characters).', saying('Heaviest')] },
  },
  'a new heading over old text, which is not growth': {
    base: { ...smallBudget, ...nested('## Bow\nMind the ramp.\nMind the wake.\n') },
    head: nested(`## Bow\nMind the ramp.\n## Aft\n${line(5).repeat(8)}Mind the wake.\n`),
    finds: { details: ['Grew: `Aft` (+47 characters).', saying('Heaviest')] },
  },
  'a section that is renamed and reworded in its place': {
    base: { ...smallBudget, ...nested('## Bow\nMind the ramp.\n## Top\nMind the wake.\n') },
    head: nested(`## Bow\nMind the ramp.\n## Aft\nMind the wash.\n${line(5).repeat(8)}`),
    finds: { details: ['Grew: `Aft` (+40 characters).', saying('Heaviest')] },
  },
  'a new section that copies old text, which is growth': {
    base: { ...smallBudget, ...nested('## Bow\nMind the ramp.\n') },
    head: nested(`## Aft\nMind the ramp.\n${line(5).repeat(8)}## Bow\nMind the ramp.\n`),
    finds: { details: ['Grew: `Aft` (+62 characters).', saying('Heaviest')] },
  },
  'far more text than any real file has, which gets no plan': {
    head: guide(`## Architecture\n${`${'Pier '.repeat(500)}\n`.repeat(210)}`),
    also: ['startup-size'],
    finds: { fix: saying('which moves what only some tasks need') },
  },
  'far more lines than any real file has, which get no plan': {
    head: guide(`## Architecture\n${'a\n'.repeat(4_001)}`),
    finds: { fix: saying('which moves what only some tasks need') },
  },
  'a section that gains only a blank line': {
    base: { ...smallBudget, ...nested('## A\na\n') },
    head: nested(`## A\na\n\n\n## B\n${line(2).repeat(8)}`),
    finds: { details: ['Grew: `B` (+21 characters).', saying('Heaviest')] },
  },
  'a new file with no sections': { head: nested(rules(201)), finds: { line: 1, details: [], ...GENERAL_ADVICE } },
  'a section that can move': {
    base: { 'src/api/a.js': '' },
    head: guide(`## In \`src/api/\`\n${rules(60)}\n## Hard rules\n${berths(140)}`),
    finds: {
      fix: expect.stringMatching(
        /^Run `cold-start slim CLAUDE\.md`\. It moves `In src\/api\/` to `\.claude\/rules\/api\.md` \(saves 61 lines, ≈\d+ tokens\)\.$/,
      ),
    },
  },
  'a section that grew, which the advice names first': {
    base: guide(`## Architecture\n${rules(60)}\n## Hard rules\n${berths(130)}`),
    head: guide(`## Architecture\n${rules(60)}\n## Hard rules\n${berths(130)}\n## Tides\n${rules(40, 100)}`),
    finds: { fix: expect.stringMatching(/It moves `Tides` to .* and `Architecture` to /) },
  },
  'a section that grew, while an older one is missed less': {
    base: guide(`## Architecture\n${rules(110)}\n## Hard rules\n${berths(75)}`),
    head: guide(
      `## Architecture\n${rules(110)}\n## Hard rules\n${berths(75)}\n## Testing\n- Use grey.\n${rules(20, 200)}`,
    ),
    finds: {
      fix: expect.stringMatching(/It moves `Architecture` to [^.]*\.md[^.]*\. Or move what grew: `Testing` to /),
    },
  },
  'a file whose name is not safe to paste': {
    head: { 'a $b/CLAUDE.md': `## Architecture\n${rules(210)}` },
    finds: { fix: saying('Run `cold-start slim`. It moves') },
  },
  'only sections that have to stay': { head: guide(`## Hard rules\n${rules(210)}`), finds: GENERAL_ADVICE },
});
staysQuiet('file-size', {
  'comments and front matter': { head: { 'CLAUDE.md': `---\na: b\n---\n${GUIDE}\n<!--\n${rules(300)}-->\n` } },
  'an import': { head: { ...guide('@docs/long.md'), 'docs/long.md': rules(300) } },
  'a skill': { head: { '.claude/skills/a/SKILL.md': rules(300) } },
  'a fixture': { head: { 'test/fixtures/CLAUDE.md': rules(300) } },
  'an excluded folder': { base: config('exclude: [samples]'), head: { 'samples/a/CLAUDE.md': rules(300) } },
  'exactly 90%': { head: ofLines(180) },
});
showsOldDebt('file-size', {
  'no change': { base: LONG },
  'a new agent that is sent the comments too': {
    base: guide(`<!--\n${rules(300)}-->`),
    head: { '.github/copilot-instructions.md': 'Round fares down.\n' },
  },
  'a trim': { base: LONG, head: guide(rules(300)) },
  'new line ends': { base: LONG, head: { 'CLAUDE.md': LONG['CLAUDE.md'].replaceAll('\n', '\r\n') } },
  'a rename with an edit, and an import left behind': {
    base: LONG,
    head: { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': GUIDE + rules(399) },
  },
  'a moved folder': {
    base: { 'web/CLAUDE.md': rules(400) },
    head: { 'web/CLAUDE.md': null, 'site/CLAUDE.md': rules(400) },
  },
  'a split that lowers the total': {
    base: guide(rules(700)),
    head: { ...guide(rules(100)), '.claude/rules/a.md': scopedRule('src/**', rules(600, 100)) },
    finds: { path: '.claude/rules/a.md' },
  },
  'a split of text with blank lines': {
    base: guide(rules(300).replaceAll('\n', '\n\n')),
    head: { 'CLAUDE.md': GUIDE, ...nested(rules(300).replaceAll('\n', '\n\n')) },
  },
  'a split that leaves the total as it is, with a title and a pointer': {
    base: guide(rules(100) + berths(300)),
    head: {
      ...guide(`${rules(100)}Berths have a rule of their own.`),
      '.claude/rules/a.md': `# Berths\n\n${berths(300)}`,
    },
  },
  'a split of a nested file': {
    base: nested(rules(150) + berths(250)),
    head: { ...nested(rules(150)), 'src/port/CLAUDE.md': berths(250) },
  },
  'a split that wraps the text anew': {
    base: nested(rules(150) + paragraphs(60, ' ')),
    head: { ...nested(rules(150)), 'web/CLAUDE.md': paragraphs(60, '\n') },
  },
  'a split that rewords a part, and adds nothing in all': {
    base: nested(rules(150, 1000) + rules(100) + berths(200)),
    head: { ...nested(rules(150, 1000)), 'web/CLAUDE.md': berths(200) + paragraphs(40, ' ') },
  },
  'a move out of what every session loads, into a file that then is over': {
    base: { ...guide(berths(100)), ...nested(rules(150)) },
    head: { ...guide(''), ...nested(rules(150) + berths(100)) },
  },
  'text that takes the place of a stub': {
    base: { ...LONG, 'AGENTS.md': 'Read CLAUDE.md.\n' },
    head: { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': LONG['CLAUDE.md'] },
  },
  'a shorter rewrite under another name': {
    base: LONG,
    head: { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': GUIDE + berths(250) },
  },
  'a copy in place of a link': {
    base: { 'CLAUDE.md': { link: 'docs/guide.md' }, 'docs/guide.md': LONG['CLAUDE.md'] },
    head: LONG,
  },
  'new wrapping': { base: nested(paragraphs(60, ' ')), head: nested(paragraphs(60, '\n')) },
  'new wrapping, and a sentence': {
    base: nested(paragraphs(60, ' ')),
    head: nested(`${paragraphs(60, '\n')}Dogs travel free on every crossing.\n`),
  },
  'new wrapping of text without spaces': {
    base: nested('霧の日は港を閉める。\n'.repeat(150)),
    head: nested('霧の日は港\nを閉める。\n'.repeat(150)),
  },
  'padding in a table': { base: nested(table(0)), head: nested(table(40)) },
  'other list marks, with blank lines between': {
    base: nested(rules(150)),
    head: nested(rules(150).replaceAll('- ', '\n1. ')),
  },
  'a corrected word': { base: LONG, head: { 'CLAUDE.md': LONG['CLAUDE.md'].replace('fair', 'fair and calm') } },
  'a nearly full file that does not grow': { base: ofLines(190), finds: { severity: 'notice' } },
});

test('different edits to two files are two findings', async () => {
  const { findings } = await check({ head: { 'a/CLAUDE.md': rules(210), 'b/CLAUDE.md': berths(210) } });
  expect(findings).toMatchObject([{ path: 'a/CLAUDE.md' }, { path: 'b/CLAUDE.md' }]);
});

const longWith = (text: string) => guide(`${rules(400)}\n${text}`);
const CODE_CHANGE = { 'src/ramp.js': 'lower();\n', 'src/gate.js': 'open();\n', 'test/ramp.js': 'check();\n' };
const NEW_RULE = 'Lower the ramp before the gate opens.';
const WARNING = { severity: 'warning' };

fires('file-size', {
  'one new rule by itself': { base: LONG, head: longWith(NEW_RULE), finds: WARNING },
  'a new rule on the next line of a paragraph': {
    base: longWith('Tie up first.'),
    head: longWith(`Tie up first.\n${NEW_RULE}`),
    finds: WARNING,
  },
  'a new section of rows': { base: LONG, head: longWith('## Quays\n\n| Quay |\n| - |\n| North |'), finds: WARNING },
  'more than the allowance, even with a change to the code': {
    base: LONG,
    head: { ...longWith(berths(30)), ...CODE_CHANGE },
    finds: { severity: 'error' },
  },
  'a row that crosses the budget': {
    base: ofLines(200),
    head: { 'CLAUDE.md': `${ofLines(200)['CLAUDE.md']}| Quay 1 | open |\n`, ...CODE_CHANGE },
    finds: { severity: 'error' },
  },
  'rules that take over a third of the room that was left': {
    base: ofLines(184),
    head: ofLines(190),
    finds: { severity: 'notice' },
  },
});
showsOldDebt('file-size', {
  'a short rule that comes with a change to the code': { base: LONG, head: { ...longWith(NEW_RULE), ...CODE_CHANGE } },
  'a section that comes with one': { base: LONG, head: { ...longWith(`## Berths\n\n${berths(22)}`), ...CODE_CHANGE } },
  'a correction that takes more lines': {
    base: longWith('The ramp is lowered by hand.'),
    head: longWith('The ramp is lowered by the winch on the\nupper deck, or by hand if the\ngenerator is off.'),
  },
  "a tool's rewrite of its own section": {
    base: longWith('<!-- TIDES:START -->\n\nHigh at noon.\n\n<!-- TIDES:END -->'),
    head: longWith('<!-- TIDES:START -->\n\n## Tides\n\nHigh at noon.\n\nLow at six.\n\n<!-- TIDES:END -->'),
  },
  'one more row': {
    base: longWith('| Quay | State |\n| - | - |\n| North | open |'),
    head: longWith('| Quay | State |\n| - | - |\n| North | open |\n| South | shut |'),
  },
  'one more command': {
    base: longWith('```sh\nferry sail\n```'),
    head: longWith('```sh\nferry sail\nferry moor\n```'),
  },
  'a pointer to a page': {
    base: { ...LONG, 'docs/ramps.md': `${NEW_RULE}\n` },
    head: longWith('Read `docs/ramps.md` before you change a ramp.'),
  },
  'new wrapping that ends a line with a sentence': {
    base: longWith('Tie up first. Then lower the ramp, and\nopen the gate.'),
    head: longWith(
      'Tie up at both ends of the quay first.\nThen lower the ramp, and open the gate once\nthe deck is clear.',
    ),
  },
  'rules that take a quarter of the room that was left': {
    base: ofLines(184),
    head: ofLines(188),
    finds: { severity: 'notice' },
  },
  'a rule in a nearly full file that still has room for many': {
    base: ofLines(184),
    head: ofLines(185),
    finds: { severity: 'notice' },
  },
});

test('one edit that nearly fills two budgets gets one notice', async () => {
  const head = { 'CLAUDE.md': GUIDE + rules(190) };
  const tokens = (await check({ head })).load[0].headTokens;
  const { found } = await check({ base: config(`size: { max-startup-tokens: ${tokens + 10} }`), head });
  expect(found).toEqual(['file-size', 'old startup-size']);
});

test('a small edit to two copies gets only the gravest warning', async () => {
  const text = GUIDE + rules(900);
  const copies = (content: string) => ({ 'AGENTS.md': content, 'CLAUDE.md': content });
  const { findings } = await check({ base: copies(text), head: copies(`${text}\n## Berths\n\n${berths(3)}`) });
  expect(findings.filter((one: any) => one.introduced)).toMatchObject([{ check: 'truncated' }]);
});

const BY_HAND = 'The ramp is lowered by hand.';
const BY_WINCH = 'The winch lowers the ramp.';

showsOldDebt('file-size', {
  'a correction that needs one more statement': {
    base: longWith(BY_HAND),
    head: longWith(`${BY_WINCH}\n\n${berths(1)}`),
  },
  'a short rule that passes 90%': { base: ofLines(179), head: ofLines(182) },
});
staysQuiet('file-size', { 'a new file that is nearly full': { base: { 'CLAUDE.md': null }, head: ofLines(195) } });
fires('file-size', {
  'a nested file that fills up': { base: nested(rules(100)), head: nested(rules(195)), finds: { severity: 'notice' } },
  'a correction beside many new rules': { base: longWith(BY_HAND), head: longWith(`${BY_WINCH}\n\n${berths(16)}`) },
  'a correction beside a new section': {
    base: longWith(BY_HAND),
    head: longWith(`${BY_WINCH}\n\n## Berths\n\n${berths(1)}`),
  },
});

const STEPS = ['Lower the ramp by hand.', 'Count the cars on deck.', 'Shut the gate behind them.'];
const withSteps = (text: string) => ({ 'CLAUDE.md': `${GUIDE}${rules(20)}\n${text}` });
/** The steps, which were one paragraph, in another layout and beside this many characters of new text. */
const laidOut = (text: string, characters: number) => ({
  base: { ...smallBudget, ...withSteps(`${STEPS.join(' ')}\n`) },
  head: withSteps(`${text}\n${line(characters)}`),
});
const LAYOUTS = {
  'list items': STEPS.map((step) => `- ${step}\n`).join('\n'),
  'numbered steps': STEPS.map((step, n) => `${n + 1}.  ${step}\n`).join('\n'),
  'a table': `| ${STEPS.join(' | ')} |\n|${'-------------------------|'.repeat(3)}\n`,
};

for (const [name, text] of Object.entries(LAYOUTS)) {
  test(`old text as ${name} takes nothing from the allowance`, async () => {
    expect((await check(laidOut(text, 100))).verdict).toBe('pass');
  });
  fires('file-size', {
    [`one character past the allowance, beside old text as ${name}`]: {
      ...laidOut(text, 101),
      finds: { severity: 'error', message: saying('(101 characters)') },
    },
  });
}

fires('file-size', {
  "a template for users' projects, as a warning": {
    head: { 'src/kiosk_templates/CLAUDE.md': rules(210) },
    finds: WARNING,
  },
  'a folder that only has the word in its name, as an error': {
    head: { 'src/template-engine/CLAUDE.md': rules(210) },
    finds: { severity: 'error' },
  },
});

const withRow = (gap: string) => ({
  base: { ...smallBudget, ...withSteps('') },
  head: withSteps(`| Quay 1${gap}| open |\n`),
});

test('padding in a new row takes nothing from the allowance', async () => {
  expect((await check(withRow(' '.repeat(120)))).verdict).toBe('pass');
});
fires('file-size', { 'a new row with as much text': { ...withRow(' x'.repeat(60)), finds: { severity: 'error' } } });
