import { describe, expect, test } from 'vitest';
import { BOOKINGS, config, FARES, GUIDE, prose, scopedRule } from '../helpers/samples.js';
import { facts, section, slim } from '../helpers/slim.js';

const claude = (...sections: string[]) => ({ 'CLAUDE.md': GUIDE + sections.join('') });
const agents = (...sections: string[]) => ({ 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': GUIDE + sections.join('') });
const steps = (count: number) => Array.from({ length: count }, (_, n) => `${n + 1}. Paint buoy ${n}.\n`).join('');
const KIOSK = { 'web/kiosk/a.js': '', 'web/kiosk/b.js': '', 'web/kiosk/c.js': '', 'web/gate/d.js': '' };
const kiosk = section('Kiosk (`web/kiosk/`)', facts(30));
const PAGE = 'docs/agents/architecture.md';

test('a section of reference matter goes to a page, and leaves one line', async () => {
  const { written, left, sizes, tokens } = await slim(claude(section('Architecture')));
  expect(written).toEqual({
    'CLAUDE.md': `${GUIDE}\n## Further instructions, to read when they apply\n\n- [Architecture](${PAGE}): read before you add a feature, or change code that is new to you.\n`,
    [PAGE]: `# Agent guide: Architecture\n\nPart of [CLAUDE.md](../../CLAUDE.md). Read paths, commands and references to other sections as you would there.\n${section('Architecture')}`,
  });
  expect({ left, sizes }).toMatchObject({
    left: [],
    sizes: [{ path: 'CLAUDE.md', before: { lines: 51 }, after: { lines: 7 } }],
  });
  expect(tokens[0]!.after).toBeLessThan(tokens[0]!.before / 4);
});

describe('where a section goes', () => {
  const copilot = (text: string) => ({ 'CLAUDE.md': null, '.github/copilot-instructions.md': GUIDE + text });
  const dated = Array.from({ length: 40 }, (_, n) => `- 2026-02-03: ramp ${n} is steel, because wood rots.\n`).join('');
  const paths = 'See `web/kiosk/a.js`, `web/kiosk/b.js` and `web/kiosk/c.js`.\n';

  test.each([
    ['one folder, for Claude Code', claude(kiosk, section('Rules', facts(5))), ['.claude/rules/kiosk.md']],
    [
      'one folder, told by its paths',
      claude(section('The kiosk', paths + facts(30)), section('Rules', facts(5))),
      ['.claude/rules/kiosk.md'],
    ],
    [
      'paths in one folder, under another subject',
      claude(section('Tides', paths + facts(40))),
      ['docs/agents/tides.md'],
    ],
    [
      'paths in two folders',
      claude(section('Kiosk', `${paths}And \`web/gate/d.js\`.\n${facts(40)}`)),
      ['docs/agents/kiosk.md'],
    ],
    [
      'one folder, for Codex too',
      agents(kiosk, section('Rules', facts(5))),
      ['web/kiosk/AGENTS.md', 'web/kiosk/CLAUDE.md'],
    ],
    [
      'one folder that has its own file',
      { ...agents(kiosk, section('Rules', facts(5))), 'web/kiosk/AGENTS.md': 'Wipe the glass.\n' },
      ['docs/agents/kiosk.md'],
    ],
    [
      'one folder, for Copilot',
      copilot(kiosk + section('Rules', facts(5))),
      ['.github/instructions/kiosk.instructions.md'],
    ],
    ['a procedure', claude(section('Adding a route', steps(40))), ['.claude/skills/adding-route/SKILL.md']],
    [
      'a procedure, where Codex has skills',
      { ...agents(section('Adding a route', steps(40))), '.agents/skills/README.md': '' },
      ['.agents/skills/adding-route/SKILL.md'],
    ],
    [
      'a procedure, where git ignores skills',
      { ...claude(section('Adding a route', steps(40))), '.gitignore': '.claude/\n' },
      ['docs/agents/adding-route.md'],
    ],
    [
      'one language, for Claude Code',
      claude(section('Python style', facts(25)), section('Rules', facts(12, 'Quay'))),
      ['.claude/rules/python.md'],
    ],
    [
      'small pieces on unrelated topics',
      claude(
        section('Tech stack', facts(11)),
        section('Roadmap', facts(11, 'Quay')),
        section('Git flow', facts(11, 'Dock')),
        section('Rules', facts(18, 'Ramp')),
      ),
      ['docs/agents/reference.md'],
    ],
    [
      'a page, where the folder is doc/',
      { ...claude(section('Architecture')), 'doc/a.md': '' },
      ['doc/agents/architecture.md'],
    ],
    [
      'a page, under a second title that names the file',
      claude('\n# CLAUDE.md — Ferry\n', section('Tides')),
      ['docs/agents/tides.md'],
    ],
    ['a decision log', claude(section('Decision log', dated)), ['docs/decisions.md']],
    [
      'a decision log, where docs/ is a web site',
      { ...claude(section('Decision log', dated)), 'mkdocs.yml': '' },
      ['.agents/docs/decisions.md'],
    ],
    [
      'a part that a tool keeps free for people',
      claude('\n<!-- MANUAL ADDITIONS START -->\n', section('Architecture'), '\n<!-- MANUAL ADDITIONS END -->\n'),
      [PAGE],
    ],
    ['a decision log without dates', claude(section('Design decisions')), ['docs/decisions.md']],
    [
      'a decision log, where there is one already',
      { ...claude(section('Decision log', dated)), 'docs/decisions.md': '# Decisions\n' },
      ['docs/decision-log.md'],
    ],
    [
      'text on how decisions are kept',
      claude(section('Decisions', `They are in docs/adr/.\n\n${facts(45)}`)),
      ['docs/agents/design-choices.md'],
    ],
    [
      'one folder, which its first line gives as its place',
      claude(
        section('Tickets', `The machine lives in \`web/kiosk/\`. ${paths}${facts(30)}`),
        section('Rules', facts(5)),
      ),
      ['.claude/rules/kiosk.md'],
    ],
    [
      'one folder, which its first line only mentions',
      claude(section('Tides', `They wear out \`web/kiosk/\`. ${paths}${facts(40)}`)),
      ['docs/agents/tides.md'],
    ],
    [
      'a procedure under any activity',
      claude(section('Painting the hull', steps(40))),
      ['.claude/skills/painting-hull/SKILL.md'],
    ],
    [
      'a short procedure',
      claude(section('Releasing', steps(12)), section('Critical rules', facts(24))),
      ['.claude/skills/releasing/SKILL.md'],
    ],
    [
      'one folder, given as a glob',
      claude(section('Tickets', `Applies to: \`web/kiosk/**/*.js\`\n\n${facts(30)}`), section('Rules', facts(5))),
      ['.claude/rules/kiosk.md'],
    ],
    [
      'one folder, with no backticks',
      claude(section('Files in web/kiosk/', facts(30)), section('Rules', facts(5))),
      ['.claude/rules/kiosk.md'],
    ],
    ['two folders in a title', claude(section('Tides (`web/kiosk/`, `web/gate/`)')), ['docs/agents/tides.md']],
    ['a procedure in bullets', claude(section('Docking runbook')), ['.claude/skills/docking-runbook/SKILL.md']],
    [
      'records under any title',
      claude(
        section('Choices', [1, 2, 3].map((n) => `### ADR-${n}: Ramp ${n}\n\n${facts(13, `Ramp ${n}`)}`).join('\n')),
      ),
      ['docs/decisions.md'],
    ],
    ['a numbered list that is no procedure', claude(section('Buoys', steps(40))), ['docs/agents/buoys.md']],
    ['one folder, with too much for a rule', claude(section('Kiosk (`web/kiosk/`)')), ['docs/agents/kiosk.md']],
    [
      'a page, where docs/ is a web site',
      { ...claude(section('Architecture')), 'mkdocs.yml': '' },
      ['.agents/docs/architecture.md'],
    ],
    [
      'a page, where agents have a folder',
      { ...claude(section('Architecture')), '.agents/notes.md': '' },
      ['.agents/docs/architecture.md'],
    ],
    [
      'a page, where that folder is .agent/',
      { ...claude(section('Architecture')), '.agent/notes.md': '' },
      ['.agent/docs/architecture.md'],
    ],
    [
      'a page, where there are both',
      { ...claude(section('Architecture')), '.agent/notes.md': '', '.agents/notes.md': '' },
      ['.agents/docs/architecture.md'],
    ],
    [
      'a page whose name is taken',
      { ...claude(section('Architecture')), [PAGE]: 'Ours.\n' },
      ['docs/agents/architecture-notes.md'],
    ],
    ['a page with a name in another script', claude(section('Буй')), ['docs/agents/буй.md']],
    ['a page that would pass for an entry file', claude(section('Gemini')), ['docs/agents/gemini-notes.md']],
    [
      'two sections on one topic',
      claude(
        section('Architecture', facts(25)),
        section('System architecture', facts(25, 'Quay')),
        section('Rules', facts(20, 'Dock')),
      ),
      [PAGE],
    ],
    [
      'a nested file beside a manual',
      { 'web/CLAUDE.md': `# Web\n${section('Testing')}`, 'web/docs/a.md': '' },
      ['web/.agents/docs/testing.md'],
    ],
    [
      'a nested file in a folder where git ignores all others',
      { 'web/CLAUDE.md': `# Web\n${section('Testing')}`, '.gitignore': 'web/*\n!web/CLAUDE.md\n' },
      ['docs/agents/testing.md'],
    ],
    ['a nested file', { 'web/CLAUDE.md': `# Web\n${section('Testing')}` }, ['web/.agents/docs/testing.md']],
    [
      'a rule',
      { '.claude/rules/fares.md': scopedRule('src/**', section('Tariffs')) },
      ['docs/agents/fares-reference.md'],
    ],
    [
      'a skill',
      {
        '.claude/skills/dock/SKILL.md': `---\ndescription: Docking\n---\n# Dock\n\nMoor slowly.\n${section('Tide reference', prose(30_000))}`,
      },
      ['.claude/skills/dock/references/tide-reference.md'],
    ],
    [
      'an import that is for agents',
      { ...claude('\n@.claude/deck.md\n'), '.claude/deck.md': section('Tides', prose(60_000)) },
      ['docs/agents/tides.md'],
    ],
  ])('%s', async (_name, files, created) => {
    const { before, written, left } = await slim({ ...KIOSK, ...files });
    expect(Object.keys(written).filter((path) => !(path in before))).toEqual(created);
    expect(left).toEqual([]);
  });

  test('a rule and a skill say when they apply', async () => {
    const { written } = await slim({
      ...KIOSK,
      ...claude(kiosk, section('Adding a route', steps(30)), section('Rules', facts(15))),
    });
    expect(written['.claude/rules/kiosk.md']).toBe(`---\npaths:\n  - "web/kiosk/**"\n---\n${kiosk}`);
    expect(written['.claude/skills/adding-route/SKILL.md']).toContain(
      'description: "Adding a route. Use before adding a route."',
    );
    expect(written['CLAUDE.md']).toContain(
      '(.claude/rules/kiosk.md): read before you add or change files in `web/kiosk/`.',
    );
  });

  test('copies of a file lose the same text to one page', async () => {
    const text = GUIDE + section('Architecture');
    const { written } = await slim({ 'CLAUDE.md': text, 'AGENTS.md': text }, ['AGENTS.md']);
    expect(Object.keys(written).sort()).toEqual(['AGENTS.md', 'CLAUDE.md', PAGE]);
    expect(written['CLAUDE.md']).toBe(written['AGENTS.md']);
  });

  test('files that share only a part of a chapter do not both move it and point to it', async () => {
    const chapter = (own: string) => section('Architecture', `${own}\n### Hull\n\n${facts(25)}`);
    const { written, left } = await slim({
      'CLAUDE.md': GUIDE + chapter(facts(2, 'Ramp')) + section('Critical rules', facts(10, 'Dock')),
      'AGENTS.md': GUIDE + chapter(facts(8, 'Quay')) + section('Critical rules', facts(10, 'Dock')),
    });
    expect(Object.values(written).filter((text) => text.includes('Pier 0 '))).toHaveLength(1);
    expect(left).toEqual([]);
  });

  test('copies that have drifted apart lose what they share, though that leaves them little alike', async () => {
    const textFor = (side: string) =>
      GUIDE +
      section('Architecture') +
      section('Critical rules', facts(22).replace(/Pier (\d+).*/g, `${side} ${side}$1.`));
    const { written, left } = await slim({ 'CLAUDE.md': textFor('Port'), 'AGENTS.md': textFor('Starboard') });
    expect(Object.keys(written).sort()).toEqual(['AGENTS.md', 'CLAUDE.md', PAGE]);
    expect(left).toEqual([]);
  });

  test('a later run adds to the page and the list of an earlier one', async () => {
    const first = await slim(claude(section('Architecture')));
    const { written } = await slim({
      ...first.after,
      'CLAUDE.md': first.written['CLAUDE.md'] + section('System architecture', facts(45, 'Quay')),
    });
    expect(written[PAGE]).toBe(first.written[PAGE] + section('System architecture', facts(45, 'Quay')));
    expect(written['CLAUDE.md']).toMatch(
      /## Further instructions, to read when they apply\n\n- \[Architecture\].*\n- \[System architecture\]\(.*#system-architecture\).*\n$/,
    );
  });
});

describe('the line that is left', () => {
  const part = (title: string, count: number) => `### ${title}\n\n${facts(count, title)}\n`;
  const paths = '- `sellTicket` is in `web/kiosk/a.js`, `web/kiosk/b.js` and `web/kiosk/c.js`.\n'.repeat(2);

  test.each([
    ['Testing', facts(45), 'read before you write, change or run tests.'],
    ['Testing', part('Ramps', 45), 'read before you write, change or run tests. It covers: Ramps.'],
    ['Testing', `${facts(45)}\n${part('Ramps', 3)}`, 'run tests. It also covers: Ramps.'],
    ['PR hygiene', facts(45), 'read before you branch, commit, or work on a pull request.'],
    ['Codebase — package map', facts(45), 'read before you look for code, or add a file.'],
    ['Structure du projet', facts(45), 'read before you look for code, or add a file.'],
    ['WHEN MOORING at night', facts(45), 'read when MOORING at night.'],
    ['Debugging the ramp', facts(45), 'read before debugging the ramp.'],
    [
      'Buoys',
      `When moving a chain, use these:\n\n${facts(45)}`,
      'read when moving a chain, and before any task that touches on this.',
    ],
    [
      'Buoys',
      `When handed a red flag, hoist it.\n${facts(45)}`,
      'read when handed a red flag, and before any task that touches on this.',
    ],
    [
      'Buoys',
      `Check each buoy on both sides.\n${'More. '.repeat(200)}\n\n${facts(45)}`,
      'It begins: "Check each buoy on both sides. More."',
    ],
    [
      'Buoys',
      `When moving buoys:\n\n${facts(45)}`,
      'read when moving buoys, and before any task that touches on this.',
    ],
    ['Buoys', `When a buoy was painted:\n\n${facts(45)}`, 'read before any task that touches on this.'],
    [
      'The rubric',
      part('Ebb', 25).replace('\n\n', '\n\nBefore committing, audit these:\n\n') + part('Flood', 25),
      'read before committing, and before any task that touches on this. It covers: Ebb, Flood.',
    ],
    ['Ticket sales', facts(45) + paths, 'read before any task that touches on this.'],
    ['Tickets', `${facts(45)}- Not \`oldTicket\`.\n- \`2.0\` is out.\n`, 'read before any task that touches on this.'],
    [
      'Tickets',
      ['Day passes', 'Returns', 'Singles']
        .map((kind) => `- **${kind}** end at dusk.\n${'  So.\n'.repeat(14)}`)
        .join(''),
      'touches on this. It covers: Day passes, Returns, Singles.',
    ],
    ['Tickets', `${facts(45)}- **Winter day passes** end at dusk.\n`, 'read before any task that touches on this.'],
    ['Internals: the ramp queue', facts(45), 'read before any task that touches on this.'],
    ['"Slack" tides', facts(45), 'read before any task that touches on this.'],
    ['Supported piers', facts(45), 'read when you need the details.'],
    [
      'Tickets',
      `${facts(120)}\n${['Passes', 'Returns', 'Singles'].map((kind) => `**${kind}** end at dusk.\n`).join('\n')}`,
      'It covers: Passes, Returns, Singles.',
    ],
    [
      'Buoys',
      `When painting a buoy.v2 hull:\n\n${facts(45)}`,
      'read when painting a buoy.v2 hull, and before any task that touches on this.',
    ],
    ['Adding a ramp (steel) sensor', facts(45), 'read before adding a ramp sensor.'],
    ['Run the tests before a change is done', facts(45), 'before a change is done.'],
    [
      'Buoys',
      `Paint each buoy that is in the channel like so:\n\n- Use grey.\n${facts(45)}`,
      'It begins: "Paint each buoy that is in the channel like so …"',
    ],
    ['Useful commands', facts(45), 'read when you need a command that is not shown here.'],
    ['Vue and CSS standards', facts(245), 'read before you add or change Vue or CSS files.'],
    ['Miscellaneous', part('Ebb', 35) + part('Flood', 35), 'read when you need the details. It covers: Ebb, Flood.'],
    ['Best practices', facts(245).replaceAll('- Pier', '- Check that pier'), 'read before you write or review code.'],
    ['Adding one buoy takes up to five forms, and two are signed', facts(45), 'any task that touches on this.'],
    [
      'Signals',
      ['GO', 'STOP', 'WAIT'].map((name) => `- \`${name}\`: one blast.\n${'  So.\n'.repeat(14)}`).join(''),
      'It covers: `GO`, `STOP`, `WAIT`.',
    ],
    ['Miscellaneous', facts(45), 'read when you need the details.'],
    [
      'Miscellaneous',
      `The winter timetable is in force.\n${'More. '.repeat(200)}\n\n${facts(45)}`,
      'It begins: "The winter timetable is in force. More."',
    ],
  ])('for "%s" names the occasion (%#)', async (title, body, words) => {
    const { written } = await slim({ ...KIOSK, ...claude(section(title, body)) });
    expect(written['CLAUDE.md']!.slice(-words.length - 1)).toBe(`${words}\n`);
  });

  test.each([
    ['has rules on another subject', '- Check each ramp.\n', true],
    ['only describes', '', false],
  ])('names its own subject beside the topic, if a part %s', async (_name, rule, isNamed) => {
    const { written } = await slim(claude(section('Releasing', `${facts(25)}\n${part('Ramp weights', 25)}${rule}`)));
    expect(written['CLAUDE.md']).toContain('make a release');
    expect(written['CLAUDE.md']!.includes('any task that touches on this')).toBe(isNamed);
  });

  test('names an occasion once, though two parts give it', async () => {
    const parts = ['Ebb', 'Flood'].map(
      (title, n) => `### ${title}\n\nBefore adding code${' ashore'.repeat(n)}:\n\n${facts(35, title)}`,
    );
    const { written } = await slim(claude(section('Architecture', parts.join('\n'))));
    expect(written['CLAUDE.md']!.match(/before adding code/g)).toHaveLength(1);
  });

  test('is for all code too, if a part has rules that may be', async () => {
    const style = '### Code style\n\n- Prefer short names.\n- Use early returns.\n';
    const { written } = await slim(claude(section('Architecture', `${facts(3)}\n${style}${facts(45, 'Quay')}`)));
    expect(written['CLAUDE.md']).toMatch(/before you write or review code/i);
  });

  test('shows the path from the root, in a nested file too', async () => {
    const { written } = await slim({ 'web/AGENTS.md': `# Web\n${section('Testing')}` });
    expect(written['web/AGENTS.md']).toContain('read [web/.agents/docs/testing.md](.agents/docs/testing.md)');
  });

  test.each(['web/_kiosk', 'web/[pier]'])('shows a path in %s as it is, and is known again', async (folder) => {
    const path = `${folder}/AGENTS.md`;
    const { written, left, after } = await slim({
      'CLAUDE.md': null,
      'AGENTS.md': GUIDE,
      [path]: `# Web\n${section('Testing')}`,
    });
    expect(written[path]).toContain(`[\`${folder}/.agents/docs/testing.md\`](.agents/docs/testing.md)`);
    expect(left).toEqual([]);
    const again = await slim({ ...after, [path]: written[path] + section('Tides', facts(45, 'Quay')) });
    expect(again.written[path]!.match(/Further instructions, to read when they apply/g)).toHaveLength(1);
  });

  test('a file that is linked from the root is about the whole repository', async () => {
    const { written } = await slim({
      'CLAUDE.md': { link: 'docs/CLAUDE.md' },
      'docs/CLAUDE.md': GUIDE + section('Architecture'),
    });
    expect(written['docs/CLAUDE.md']).toContain(`[${PAGE}](agents/architecture.md)`);
  });
});

describe('what stays', () => {
  test.each([
    ['a rule that holds everywhere', '- Never sail in fog.'],
    ['a rule after a label', '- **Fog**: always sound the horn.'],
    ['a labelled rule', '**RULE: Stamp each ticket.**'],
    ['a shouted rule', '- Tickets MUST be stamped.'],
    ['a ban', 'Do not run on deck.'],
    ['a required form', '- **REQUIRED**: a stamp on each ticket.'],
    ['a rule on all changes', 'When making code changes, update the log.'],
    ['a last step', 'Stamp the log, and do not skip that.'],
    ['a rule on a kind of change', '- If you rename a pier, update the chart.'],
    ['a rule on every commit', '- Count the ropes before every commit.'],
    ['a rule on new files', '- New files must start with the flag.'],
    ['a rule on asking first', '- Ask before you sell a ferry.'],
    ['a rule on approval', '- A new route requires explicit approval.'],
    ['a rule in other words', 'Under no circumstances sell a ferry.'],
    ['a statement on names', '- Chart modules are named after their pier.'],
    ['a rule on endings', '- Chart files should end in `.map`.'],
    ['a rule on prefixes', '- Prefix private modules with a dash.'],
    ['a rule on naming files', '- Name each new file after its pier.'],
    ['a rule on where new things go', 'New timetables go in the harbour folder.'],
    ['an order on where to put them', '- Put new charts beside the old ones.'],
    ['an import', '@docs/tides.md'],
    ["the team's own pointers", '| Page | When to read |\n| - | - |\n| docs/tides.md | At low water |'],
    ['where to run commands', 'All commands run from `web/`.'],
    ['what is true only of this file', 'This file is read at the start of each session.'],
    ['how to read paths', 'All paths here are relative to `web/`.'],
    ['a tag that opens what goes on in other sections', '<house_rules>'],
    ['what a tool says that it maintains', '<!-- Maintained by tidebot -->\n\nNoon.\n\n<!-- End of tides -->'],
    ['the way to a nested file', 'Ticket code has its own rules, in `web/AGENTS.md`.'],
    ['what Laravel Boost writes', '<laravel-boost-guidelines>\n\nNoon.\n\n</laravel-boost-guidelines>'],
    ['what a tool keeps up under its name', '<!-- tidebot:times -->\n\nNoon.\n\n<!-- /tidebot:times -->'],
    ['what a tool keeps up under a longer name', '<!-- tide bot -->\n\nNoon.\n\n<!-- /tide bot -->'],
    ['what a tool keeps up under a version', '<!-- tides-v2 -->\n\nNoon.\n\n<!-- end-tides -->'],
    ['what a tool keeps up', '<!-- BEGIN tides -->\n\nHigh water is at noon.\n\n<!-- END tides -->'],
  ])('%s, while the rest of its section moves', async (_name, text) => {
    const files = { 'docs/tides.md': 'Twice a day.\n', 'web/AGENTS.md': 'Stamp twice.\n' };
    const { written } = await slim({ ...files, ...claude(section('Architecture', `${text}\n\n${facts(45)}`)) });
    expect(written['CLAUDE.md']).toContain(text);
    expect(written['CLAUDE.md']).not.toContain('Pier');
    expect(written[PAGE]).toContain(facts(45));
  });

  test.each([
    '- New ferries go faster.',
    '- The name is new.',
    '- The build creates files.',
    '- Crews put new ropes in the hold.',
  ])('but not "%s", which only describes', async (line) => {
    const { written } = await slim(claude(section('Architecture', `${line}\n${facts(45)}`)));
    expect(written['CLAUDE.md']).not.toContain(line.slice(2));
  });

  test('an item with an import, while the rest of its long list moves', async () => {
    const item = '- Tides are in @docs/tides.md\n';
    const list = facts(35) + item + facts(35, 'Quay');
    const { written, left } = await slim({
      'docs/tides.md': 'Twice a day.\n',
      ...claude(section('Architecture', list)),
    });
    expect(written['CLAUDE.md']).toContain(item);
    expect(written[PAGE]).toContain(facts(35) + facts(35, 'Quay'));
    expect(left).toEqual([]);
  });

  const absolute = Array.from({ length: 45 }, (_, n) => `- Never moor at pier ${n}.\n`).join('');

  test.each(['Rules', 'Mooring'])(
    'more "never" rules than can be repeated, under "%s", though an error is left',
    async (title) => {
      const { written, left } = await slim(claude(section(title, absolute), section('Architecture')));
      expect(written['CLAUDE.md']).toContain(absolute);
      expect(written[PAGE]).toContain(facts(45));
      expect(left).toMatchObject([{ finding: { severity: 'error' }, obstacle: expect.stringContaining(title) }]);
    },
  );

  test('but not such rules for one folder', async () => {
    const { left } = await slim({ ...KIOSK, ...claude(section('Kiosk (`web/kiosk/`)', absolute)) });
    expect(left).toEqual([]);
  });

  test.each([
    ['the only command that lints', '```sh\nnpm run lint\n```'],
    ['an opening that gives a rule', 'Read the chart before you sail, and update it after.'],
  ])('%s, in its place', async (_name, text) => {
    const { written } = await slim(claude(section('Charts', `${text}\n\n${facts(45)}`)));
    expect(written['CLAUDE.md']).toContain(`## Charts\n\n${text}\n`);
    expect(written['CLAUDE.md']).not.toContain('Pier');
  });

  test.each([
    ['an answer without its question', 'Is the tide out?\n\n- Yes: never sail.\n'],
    ['a rule that leans on other text', '- Never use the ramps below.\n'],
    ['a rule under a long condition', `When the tide is out${' and the moon is up'.repeat(3)}:\n\n- Never sail.\n`],
    ['a rule on conditions that are elsewhere', '- If any are false, do not sail.\n'],
    ['a rule without its exception', '- Never sail in fog.\n  - Allowed with radar.\n'],
    ['the end of a sentence above its list', 'Deck constraints include:\n\n- weight limits\n\nThe piers:\n\n'],
    ['the end of a sentence after a listing', '```\nmoor()\n```\n\nare forbidden.\n\n'],
    ['a rule that its list completes', 'Each ticket for a night crossing must include:\n\n- a stamp\n\nThe piers:\n\n'],
    [
      'the start of a rule on an occasion',
      'When changing a deck, check whether the other deck needs:\n\n- paint\n\nThe piers:\n\n',
    ],
    ['an entry of a table of contents', '- [MANDATORY steps](/CLAUDE.md)\n'],
    ['a rule on what was named before', '- Never run on those ramps.\n'],
    ['a title in quotation marks', '- The sign says "DO NOT BOARD".\n'],
    ['a remark at the end of a long item', `- ${'The ramp is steel. '.repeat(15)}Carts must never rust it.\n`],
  ])('but %s is not repeated', async (_name, text) => {
    const { written } = await slim(claude(section('Architecture', `${text}${facts(45)}`)));
    expect(written[PAGE]).toContain(text);
    expect(written['CLAUDE.md']).not.toContain('Among its rules');
  });

  test.each([
    ['with its condition', 'When the tide is out:\n\n- Never sail.\n', '- When the tide is out: Never sail.'],
    [
      'without the details that it leads to',
      'Every fare must be rounded to whole cents:\n\n- 1.204 is 1.20\n',
      '- Every fare must be rounded to whole cents.',
    ],
    [
      'from a table',
      '| Page | Has |\n| - | - |\n| Tides | Read this before sailing. |\n',
      '- Tides: Read this before sailing.',
    ],
    ['from under another item', '- On the ramp:\n  - Never run.\n', '- On the ramp: Never run.'],
    ['with its subsection', `### Ramps\n\n- Never run.\n${facts(40, 'Ramp')}`, '- Ramps: Never run.'],
    [
      'without the long story before it',
      `${'The ramp is steel. '.repeat(15)}Never run on deck.\n\n`,
      '- Never run on deck.',
    ],
  ])('a rule is repeated %s', async (_name, text, quote) => {
    const { written } = await slim(claude(section('Architecture', `${facts(45)}\nDecks are wet.\n\n${text}`)));
    expect(written['CLAUDE.md']).toContain(`Among its rules:\n\n${quote}\n`);
  });

  test.each([
    ['After schema changes, rebuild the chart.', true],
    ['When working with Python, invoke the deck tools.', true],
    ['Before you sail, check the tide.', true],
    ['When a test fails, the log has the cause.', false],
    ['When using the ramp, pass its number.', false],
    ['The log is terse (stable, do not parse).', false],
  ])('beside a pointer that names another task, "%s": %s', async (rule, isRepeated) => {
    const { written } = await slim(claude(section('Testing', `${facts(45)}- ${rule}\n`)));
    expect(written['CLAUDE.md']!.includes(rule)).toBe(isRepeated);
    expect(written['CLAUDE.md']).not.toContain('Pier');
  });

  test.each([
    ['only names things', '', false],
    ['has a firm rule', '   - `0000`: never sail.\n', true],
  ])('the step that leads to an index, and an index that %s: %s', async (_name, rule, stays) => {
    const index = facts(45).replace(/- Pier (\d+)/g, '   - `$1` Pier') + rule;
    const { after } = await slim(claude(section('Checklist', `1. Moor.\n2. Read the charts:\n${index}3. Sail.\n`)));
    expect(after['CLAUDE.md']).toMatch(/1\. Moor\.\n2\. Read the charts:[^]*3\. Sail/);
    expect(String(after['CLAUDE.md']).includes('Pier')).toBe(stays);
  });

  test.each([
    ['.github/copilot-instructions.md', true],
    ['AGENTS.md', false],
  ])('what is for reviews in %s: %s', async (path, stays) => {
    const { after } = await slim({ 'CLAUDE.md': null, [path]: GUIDE + section('Code review') });
    expect(String(after[path]).includes('Pier')).toBe(stays);
  });

  test('a heading that is a rule', async () => {
    const { written } = await slim(claude(section('Every ticket needs a stamp')));
    expect(written['CLAUDE.md']).toContain('## Every ticket needs a stamp');
    expect(written['CLAUDE.md']).not.toContain('Pier');
  });

  test("a rule stands on the pointer's own line if no other line is free", async () => {
    const { written, left } = await slim(
      claude(
        section('Critical rules', facts(25, 'Quay')),
        section('Architecture', `- Never sail in fog.\n${facts(45)}`),
      ),
    );
    expect(written['CLAUDE.md']).toContain('Among its rules: Never sail in fog.\n');
    expect(left).toEqual([]);
  });

  test.each([
    ['rules', facts(18).replaceAll('- Pier', '- Check that pier')],
    ['rules that are set as code', `\`\`\`\n${'moor\n'.repeat(15)}Ropes MUST be dry\n\`\`\`\n`],
    ['a warning in capitals in a tree', `\`\`\`\n${'web/\n'.repeat(15)}gen/  # Do Not Edit\n\`\`\`\n`],
    ['a warning in a tree', `\`\`\`\n${'web/\n'.repeat(15)}gen/  # do not edit\n\`\`\`\n`],
  ])('a section with %s, if one without makes room', async (_name, body) => {
    const rules = section('Tides', body);
    const { written, left } = await slim(claude(rules, section('Winds', facts(18, 'Quay'))));
    expect(written['CLAUDE.md']).toContain(rules);
    expect(left).toEqual([]);
  });

  test.each([
    ['a "never" in a list that is only introduced', 'Two old habits are worth keeping:\n\n', '- Never sail in fog.'],
    ['a statement under a label of rules', 'Deck rules:\n\n', '- Carts and cars cannot share a deck.'],
  ])('%s', async (_name, above, rule) => {
    const { written } = await slim(claude(section('Architecture', `${facts(45)}\n${above}${rule}\n`)));
    expect(written['CLAUDE.md']).toContain(rule.slice(2));
    expect(written['CLAUDE.md']).not.toContain('Pier');
  });

  test('but an opening goes with the list that it announces', async () => {
    const text = `Write them in this order.\n\n${facts(45)}`;
    expect((await slim(claude(section('Architecture', text)))).written[PAGE]).toContain(text);
  });

  test('each convention, while the examples between them move', async () => {
    const rule = (n: number) => `- Use grey for decks of class ${n}, and keep the rails white. Avoid gloss.`;
    const parts = [1, 2].map(
      (n) =>
        `### Class ${n}\n\n${rule(n)}\n\n  \`\`\`js\n${`  paintEveryDeckOfClass(${n}, grey);\n`.repeat(24)}  \`\`\`\n`,
    );
    const { written, left } = await slim(agents(section('Code style', parts.join('\n'))));
    for (const n of [1, 2]) expect(written['AGENTS.md']).toContain(rule(n));
    expect(written['AGENTS.md']).toContain(
      `${rule(1)}\n\n  When you need the details, read the example in [docs/agents/`,
    );
    expect(left).toEqual([]);
  });

  test.each(['- Always uses the east ramp.', '- Never a dull crossing.', '- The ramp is steel, and never rusts.'])(
    'but not a description such as "%s"',
    async (text) =>
      expect((await slim(claude(section('Architecture', `${text}\n${facts(45)}`)))).written[PAGE]).toContain(text),
  );

  test.each([
    ['Commands', `\`\`\`sh\n${'npm test\n'.repeat(45)}\`\`\`\n`],
    ['Critical rules', facts(45)],
    ['No sailing after dark', facts(45)],
    ['File naming', facts(45)],
    ['Persona', facts(45)],
    ['Table of contents', facts(45)],
    ['What is Ferry?', facts(45)],
    ['Quickstart', facts(45)],
    ['🚨 Operations', facts(45)],
    ['Operations', `These apply to every session:\n\n${facts(45)}`],
    ['Pre-completion checklist', facts(45)],
    ['Validation protocols', facts(45)],
    ['Principles to follow', facts(45)],
    ['Load invariants', facts(45)],
    ['Things never to do', facts(45)],
    ['Actions requiring approval', facts(45)],
    ['Non-negotiable rules', `### Secrets\n\n${facts(45)}`],
  ])('a section called "%s", which is then named as in the way', async (title, body) => {
    const { written, left } = await slim(claude(section(title, body)));
    expect(written).toEqual({});
    expect(left).toMatchObject([{ finding: { check: 'file-size' }, obstacle: expect.stringContaining(title) }]);
  });

  test("a folder's rules go with it, unless breaking one cannot be undone", async () => {
    const rules = '- Never dim the screen.\n- Never deploy at night.\n';
    const { written } = await slim({
      ...KIOSK,
      ...claude(section('Kiosk (`web/kiosk/`)', rules + facts(25)), section('Rules', facts(10, 'Quay'))),
    });
    expect(written['.claude/rules/kiosk.md']).toContain('Never dim');
    expect(written['CLAUDE.md']).toContain('Never deploy');
  });

  test('text whose move would bring a new finding', async () => {
    const text = section('Architecture');
    const { written, left } = await slim(
      { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': GUIDE + text, '.claude/rules/deck.md': text },
      ['AGENTS.md'],
    );
    expect(written).toEqual({});
    expect(left).toMatchObject([{ obstacle: expect.stringContaining('a new shadowed-instructions finding') }]);
  });

  test('only the section whose move would bring a new finding', async () => {
    const tools = section('Dependencies', `${facts(14, 'Dock')}- Add one with \`yarn add\`.\n`);
    const { written, left } = await slim({
      'package-lock.json': null,
      'yarn.lock': '',
      ...claude('\nRun `npm test`.\n', tools, section('Testing', facts(14, 'Quay')), section('Tides', facts(14))),
    });
    expect(written['CLAUDE.md']).toContain(tools);
    expect(left).toEqual([]);
  });

  test('a rule that introduces the subsections which move', async () => {
    const rule = 'After editing a fare, you MUST proofread it.';
    const { written } = await slim(
      claude(section('Proofreading', `${rule}\n${section('# Lists').replace('## #', '###')}`)),
    );
    expect(written['CLAUDE.md']).toContain(`## Proofreading\n\n${rule}\n`);
    expect(written['CLAUDE.md']).not.toContain('Pier');
  });

  test.each([
    ['Code style', facts(15, 'Quay')],
    ['Gotchas', facts(15, 'Quay')],
    ['Working practices', facts(15, 'Quay')],
    ['Task routing', facts(15, 'Quay').replaceAll('stone', 'stone, says quay.md')],
  ])('"%s", if other text ends the finding, though not at 80%%', async (title, body) => {
    const { written, left } = await slim(
      claude(section(title, body), section('Rules', facts(6, 'Dock')), section('Testing', facts(12))),
    );
    expect(written['CLAUDE.md']).toContain(section(title, body));
    expect(left).toEqual([]);
  });

  test('text that would be missed, if the file stays over without it too', async () => {
    const { written } = await slim(claude(section('Critical rules'), section('Code style', facts(20, 'Quay'))));
    expect(written).toEqual({});
  });

  test('a few short commands beside their like, if a larger section makes room', async () => {
    const ships = ['Ebb', 'Flood'].map((name) => `### ${name}\n\n\`\`\`sh\n${`cd ${name}\n`.repeat(5)}\`\`\`\n`);
    const commands = section('Commands', ships.join('\n'));
    const { written, left } = await slim(claude(commands, section('Tides', facts(16))));
    expect(written['CLAUDE.md']).toContain(commands);
    expect(left).toEqual([]);
  });

  test('the only command that lints, though it stands in reference matter', async () => {
    const { written } = await slim(claude(section('Project structure', `${facts(45)}\nLint with \`npm run lint\`.\n`)));
    expect(written['CLAUDE.md']).toContain('npm run lint');
    expect(written['CLAUDE.md']).not.toContain('Pier');
  });

  test('but not a build that is only a step of debugging', async () => {
    const recipe = '### On the tug\n\n```sh\n./tug.sh build\n```\n';
    const { written } = await slim({ 'CLAUDE.md': `# Ferry\n${section('Debugging', `${facts(45)}\n${recipe}`)}` });
    expect(written['docs/agents/troubleshooting.md']).toContain(recipe);
  });

  test('but not a rule for the one occasion that its section states', async () => {
    const text = `When handed a red flag, hoist it.\n\n- Never sail.\n${facts(45)}`;
    const { written } = await slim(claude(section('Buoys', text)));
    expect(written['CLAUDE.md']).toContain('read when handed a red flag');
    expect(written['CLAUDE.md']).not.toContain('Never sail');
  });

  test('a footer, below the pointers', async () => {
    const footer = '\n---\n\nThis is a ferry, and no cruise ship.\n';
    const { written } = await slim(claude(section('Architecture'), footer));
    expect(written['CLAUDE.md']).toMatch(new RegExp(`\\[Architecture\\].*\\n${footer}$`));
  });

  test('but not the last of several entries that dividers part', async () => {
    const { written } = await slim(claude(section('Architecture', `${facts(45)}\n---\n\nEbb.\n\n---\n\nFlood.\n`)));
    expect(written[PAGE]).toContain('Flood.');
  });

  test('conventions, if reference matter makes room enough', async () => {
    const { written } = await slim(
      claude(section('Code style', facts(18, 'Quay')), section('Directory layout', facts(18))),
    );
    expect(written['CLAUDE.md']).toContain(section('Code style', facts(18, 'Quay')));
    expect(written['CLAUDE.md']).not.toContain('Pier');
  });

  test('the good example of a pair', async () => {
    const sample = (count: number) => `\`\`\`js\n${'paintEveryDeck(grey);\n'.repeat(count)}\`\`\`\n`;
    const pair = `❌ Bad, since it rusts in the rain:\n\n${sample(2)}\n✅ Good, since it lasts for years:\n\n${sample(40)}`;
    const { written } = await slim(claude(section('Critical rules', pair)));
    expect(written).toEqual({});
  });

  test('rules, while a long table among them moves', async () => {
    const rule = '- Never round a fare up.\n';
    const table = `The zones:\n\n| Zone | Fare |\n| - | - |\n${facts(40).replace(/- (.*)/g, '| $1 | 2 |')}`;
    const { written, left } = await slim(claude(section('Rules', `${rule}\n${table}`)));
    expect(written['CLAUDE.md']).toContain(rule);
    expect(written['CLAUDE.md']).not.toContain('Zone');
    expect(left).toEqual([]);
  });

  test('the label that makes a rule of an example', async () => {
    const sample = `\`\`\`js\n${'paintEveryDeck(grey);\n'.repeat(20)}\`\`\`\n`;
    const text = `**Mandatory** on every deck:\n\n${sample}\nAlso:\n\n${sample}`;
    expect((await slim(claude(section('Critical rules', text)))).after['CLAUDE.md']).toContain('**Mandatory** on');
  });

  test('the command that tests, though it is run in a folder', async () => {
    const commands = section('Testing', `\`\`\`sh\ncd web && npm test\n\`\`\`\n\nPiers differ.\n\n${facts(45)}`);
    expect((await slim({ 'CLAUDE.md': `# Ferry\n${commands}` })).written['CLAUDE.md']).toContain('cd web && npm test');
  });

  test('conventions, in a file that is only nearly full', async () => {
    const style = section('Code style', facts(12).replaceAll('- Pier', '- Check that pier'));
    const { written, left } = await slim(claude(section('Critical rules', facts(18, 'Quay')), style));
    expect(written).toEqual({});
    expect(left).toMatchObject([{ finding: { severity: 'notice' } }]);
  });

  test('a table with its footnote', async () => {
    const table = `| Zone | Fare |\n| - | - |\n${facts(40).replace(/- (.*)/g, '| $1 | 2 ¹ |')}\n¹ In winter only.\n`;
    const { written } = await slim(claude(section('Rules', `- Never round a fare up.\n\nThe zones:\n\n${table}`)));
    expect(Object.values(written).filter((text) => text.includes('2 ¹') !== text.includes('In winter'))).toEqual([]);
  });

  test('numbered parts together, on the page too', async () => {
    const parts = [1, 2, 3].map((n) => `### ${n}) Leg\n\n${facts(n === 2 ? 3 : 70, `Buoy ${n}`)}`).join('\n');
    const { written, moves } = await slim(claude(section('Crossing', parts)));
    expect(moves).toHaveLength(1);
    expect(written['docs/agents/crossing.md']).toContain(parts);
  });

  test('a numbered heading', async () => {
    const { written } = await slim(claude(section('1. Architecture'), section('2. Rules', facts(2, 'Quay'))));
    expect(written['CLAUDE.md']).toMatch(/## 1\. Architecture\n\nBefore you .*, read \[docs.*\n\n## 2\. Rules/);
  });

  test.each([
    ['a file within budget', claude(section('Architecture', facts(25))), undefined],
    [
      'a file whose check is given room',
      { ...claude(section('Architecture')), ...config('size: { max-lines: 99 }') },
      undefined,
    ],
    [
      'a generated file',
      {
        'CLAUDE.md': `<!-- Generated from docs/deck.md. Do not edit. -->\n${section('Architecture')}`,
        'docs/deck.md': 'x\n',
      },
      '`docs/deck.md`',
    ],
    [
      'an imported README',
      { ...claude('\n@README.md\n'), 'README.md': section('Tides', prose(60_000)) },
      'Drop the `@`',
    ],
    [
      'a file whose edits would be lost',
      {
        'CLAUDE.md': `> This file is built from \`ai/a.md\`. Changes made here will be overwritten.\n${section('Architecture')}`,
        'ai/a.md': '',
      },
      'shorten `ai/a.md`',
    ],
    [
      'a file that says so by its name',
      { 'CLAUDE.md': `<!-- This CLAUDE.md file is generated. Edit its parts instead. -->\n${section('Architecture')}` },
      'It is generated',
    ],
    ['a template', { 'templates/CLAUDE.md': section('Architecture') }, 'template'],
    ['what a tool writes', claude(`\n<!-- BEGIN tides -->\n${section('Tides')}\n<!-- END tides -->\n`), 'by a tool'],
    ['a file of rules with no headings', claude(facts(45).replaceAll('- Pier', '- Check that pier')), 'no sections'],
    [
      'a file in another encoding',
      { 'CLAUDE.md': Buffer.from(`caf\xe9\n${section('Architecture')}`, 'latin1') },
      'UTF-8',
    ],
    [
      'an installed skill',
      {
        '.claude/skills/dock/SKILL.md': `---\ndescription: Docking\n---\n${section('Tides', prose(30_000))}`,
        'skills-lock.json': '{"skills":{"dock":{}}}',
      },
      'installed',
    ],
    [
      'a skill that would be left with only a pointer',
      { '.claude/skills/dock/SKILL.md': `---\ndescription: Docking\n---\n${section('Pitfalls', prose(30_000))}` },
      'beside `SKILL.md`',
    ],
    [
      'a copy of another file',
      { ...claude(section('Architecture')), 'packs/guide.md': GUIDE + section('Architecture') },
      '`packs/guide.md` has the same text',
    ],
    [
      'a skill with a licence of its own',
      {
        '.claude/skills/dock/SKILL.md': `---\ndescription: Docking\n---\n${section('Tides', prose(30_000))}`,
        '.claude/skills/dock/LICENSE.txt': 'MIT\n',
      },
      'installed',
    ],
  ])('all of %s', async (_name, files, obstacle) => {
    const { written, left } = await slim(files);
    expect(written).toEqual({});
    expect(left.map((one) => one.obstacle)).toEqual(obstacle ? [expect.stringContaining(obstacle)] : []);
  });

  test('a file that was not named', async () => {
    const { written, left } = await slim(
      { ...claude(section('Architecture')), 'web/CLAUDE.md': section('Testing', facts(45, 'Quay')) },
      ['web/CLAUDE.md'],
    );
    expect({ paths: Object.keys(written).sort(), left }).toEqual({
      paths: ['web/.agents/docs/testing.md', 'web/CLAUDE.md'],
      left: [],
    });
  });
});

describe('as a last resort', () => {
  test.each([
    ['Code style', 'Before you write or review code'],
    ['Dependency policy', 'Before you choose, add or upgrade a dependency'],
    ['Release policy', 'Before you change a version or make a release'],
  ])('"%s" moves behind a pointer that binds, and its firm rules stay', async (title, when) => {
    const firm = '- Never sail in fog.\n- New files must start with the flag.\n';
    const { written, left } = await slim(claude(section(title, firm + facts(45))));
    expect(written['CLAUDE.md']).toContain(firm);
    expect(written['CLAUDE.md']).toContain(when);
    expect(written['CLAUDE.md']).not.toContain('Pier');
    expect(left).toEqual([]);
  });

  test('conventions go where they load with the code, if the agent has such a place', async () => {
    const style = section('Code style', facts(20)) + section('Critical rules', facts(20, 'Quay'));
    const { written } = await slim(claude(style));
    expect(written['.claude/rules/conventions.md']).toMatch(/^---\npaths:\n {2}- "\*\*\/\*\.js"\n---\n\n## Code style/);
    expect((await slim({ 'CLAUDE.md': null, 'AGENTS.md': GUIDE + style })).written).toHaveProperty([
      'docs/agents/conventions.md',
    ]);
  });

  test('the prose among commands moves, and the commands stay', async () => {
    const commands = `\`\`\`sh\n${'make ferry\n'.repeat(6)}\`\`\`\n`;
    const { written, left } = await slim(claude(section('Commands', `${commands}\n${facts(45)}`)));
    expect(written['CLAUDE.md']).toContain(commands);
    expect(left).toEqual([]);
  });

  const SKILL = '.claude/skills/dock/SKILL.md';
  const skill = (...sections: string[]) => `---\ndescription: Docking\n---\n# Dock\n${sections.join('')}`;
  const legs = [1, 2, 3, 4].map((n) => section(`Step ${n}: Moor`, facts(170, `Buoy ${n}`)));
  const rules = section('Rules', '- Never moor at speed.\n');

  test("a skill's steps keep their headings, and its rules stay", async () => {
    const { written, left, after } = await slim({ [SKILL]: skill(...legs, rules) });
    for (const n of [1, 2, 3, 4]) expect(written[SKILL]).toContain(`## Step ${n}: Moor`);
    expect(written[SKILL]).toContain('When you reach this step, read');
    expect(written[SKILL]).toContain(rules);
    expect(left).toEqual([]);
    expect((await slim(after)).edits).toEqual([]);
  });

  test('a file that is no skill loses a section that only names a placeholder', async () => {
    const { written, left } = await slim(claude(section('Architecture', `- Berths read $ARGUMENTS.\n${facts(45)}`)));
    expect(written[PAGE]).toContain('$ARGUMENTS');
    expect(left).toEqual([]);
  });

  test.each(['Moor at $ARGUMENTS.', 'Tides: !`cat tides.txt`', 'Run ${CLAUDE_SKILL_DIR}/moor.sh.'])(
    'a skill keeps "%s", which only it has filled in',
    async (line) => {
      const { written, left } = await slim({ [SKILL]: skill(section('Examples', `${facts(900)}\n${line}\n`), rules) });
      expect(written[SKILL]).toContain(line);
      expect(left).toEqual([]);
    },
  );

  test('its steps stay whole if its examples make room enough', async () => {
    const { written, left } = await slim({ [SKILL]: skill(legs[0]!, section('Examples', facts(600))) });
    expect(written[SKILL]).toContain(legs[0]);
    expect(left).toEqual([]);
  });

  test('the copies of a skill change with it, but for one that tests use', async () => {
    const text = skill(...legs);
    const { written, copies } = await slim({ [SKILL]: text, 'packs/dock/SKILL.md': text });
    expect(copies).toEqual(['packs/dock/SKILL.md']);
    expect(written['packs/dock/SKILL.md']).toBe(written[SKILL]);
    expect(written['packs/dock/references/moor.md']).toContain('Buoy');
    expect((await slim({ [SKILL]: text, 'fixtures/dock/SKILL.md': text })).written).toEqual({});
  });
});

test('harmless sections go until about 80% of the budget is left, and no further', async () => {
  const parts = 'Hull Deck Keel Mast Bow Stern Helm Galley Cabin Hold Bridge Funnel Anchor Winch Ramp Rail'.split(' ');
  const tables = parts.map((part) =>
    section(
      `${part} reference`,
      `| Part | Use |\n| - | - |\n${facts(9, part).replace(/- (\w+ \d) (.*)/g, '| $1 | $2 |')}`,
    ),
  );
  const { sizes } = await slim({ ...config('size: { max-lines: 200 }'), ...claude(...tables) });
  expect(sizes[0]!.after.lines).toBeGreaterThan(145);
  expect(sizes[0]!.after.lines).toBeLessThanOrEqual(160);
});

test('the pointer to a table says when its section is needed', async () => {
  const table = `| Route | Use |\n| - | - |\n${facts(45).replace(/- (\w+ \d+) (.*)/g, '| $1 | $2 |')}`;
  const { written } = await slim(claude(section('API endpoints', `Never cache a fare.\n\n${table}`)));
  expect(written['CLAUDE.md']).toMatch(/\nBefore you add, change or call an endpoint, read the table in \[/);
});

test.each([
  ['The piers in the old harbour:', false],
  ['Keep carts off these decks:', true],
  ['The hull is old. Its decks are:', true],
])('above a listing that leaves, "%s" stays: %s', async (leadIn, stays) => {
  const listing = `\`\`\`js\n${facts(45)}\`\`\`\n`;
  const { written } = await slim({ 'CLAUDE.md': `${GUIDE}\n${leadIn}\n\n${listing}` });
  expect(written['CLAUDE.md']).toContain('read the example in');
  expect(written['CLAUDE.md']!.includes(leadIn)).toBe(stays);
  expect(written['docs/agents/reference.md']).toContain(`${leadIn}\n\n${listing}`);
});

test('a listing that opens the file leaves a pointer', async () => {
  const { written } = await slim({ 'CLAUDE.md': `\`\`\`\n${facts(45)}\`\`\`\n\nFerries.\n` });
  expect(written['CLAUDE.md']).toMatch(/^When you need the details, read the listing in .*\n\nFerries\.\n$/);
});

test('a fence around the whole file does not make it a listing', async () => {
  const text = `\`\`\`instructions\n# Ferry\n${section('Rules')}\`\`\`\n`;
  expect((await slim({ 'CLAUDE.md': text })).written).toEqual({});
});

test('a listing that a rule leads up to stays', async () => {
  const text = `${GUIDE}\nFor each crossing, follow this order:\n\n\`\`\`\n${facts(45)}\`\`\`\n`;
  expect((await slim({ 'CLAUDE.md': text })).written).toEqual({});
});

test('text in another language may be rules, so a table goes before it', async () => {
  const items = Array.from({ length: 20 }, (_, n) => `- Причал ${n} красят в серый цвет.\n`).join('');
  const table = `| Причал | Год |\n| - | - |\n${items.replace(/- (\S+ \d+) .*/g, '| $1 | 1999 |')}`;
  const { written, left } = await slim(claude(section('Причалы', items), section('Годы', table)));
  expect(written['CLAUDE.md']).toContain(items);
  expect(left).toEqual([]);
});

test('a rule in a callout is repeated', async () => {
  const { written } = await slim(claude(section('Architecture', `${facts(45)}\n> [!CAUTION]\n> Never sail in fog.\n`)));
  expect(written['CLAUDE.md']).toContain('Never sail in fog.');
  expect(written['CLAUDE.md']).not.toContain('Pier');
});

test.each([
  ['backup/2026/CLAUDE.md', true],
  ['templates/app/CLAUDE.md', false],
])('a file with the same text as %s is shortened: %s', async (twin, isShortened) => {
  const text = GUIDE + section('Architecture');
  const { written } = await slim({ 'CLAUDE.md': text, [twin]: text }, ['CLAUDE.md']);
  expect('CLAUDE.md' in written).toBe(isShortened);
});

test('a pointer sets a name with an @ as code, so that it is no import', async () => {
  const { written } = await slim(claude(section('Using @ferry/tides')));
  expect(written['CLAUDE.md']).toContain('[Using `@ferry/tides`](');
});

describe('numbered sections', () => {
  const numbered = (count: number) =>
    claude(...Array.from({ length: count }, (_, n) => section(`${n + 1}. History`, facts(15, `Quay ${n}`))));

  test('keep their headings while there is room', async () => {
    expect((await slim(numbered(4))).written['CLAUDE.md']!.match(/^## \d/gm)).toHaveLength(4);
  });

  test('are listed with their numbers if the headings alone would not fit', async () => {
    const { written, left } = await slim(numbered(14));
    expect(written['CLAUDE.md']).toMatch(/^- \[\d+\. History\]\(/m);
    expect(left).toEqual([]);
  });
});

test.each([[['CLAUDE.md']], [['CLAUDE.md', 'AGENTS.md']]])(
  'a copy of %s for another tool changes too',
  async (paths) => {
    const text = GUIDE + section('Architecture');
    const { written, left } = await slim(Object.fromEntries([...paths, 'WARP.md'].map((path) => [path, text])));
    expect(written['WARP.md']).toBe(written['CLAUDE.md']);
    expect(left).toEqual([]);
  },
);

describe('an imported page that people read too', () => {
  const files = (own: string) => ({
    ...config('size: { max-startup-tokens: 1000 }'),
    ...claude('\n@docs/handbook.md\n', own),
    'docs/handbook.md': `# Handbook\n${section('History', facts(own === '' ? 150 : 80, 'Quay'))}`,
  });

  test('is shortened if nothing else will do', async () => {
    const { written, left } = await slim(files(''));
    expect(written['docs/handbook.md']).not.toContain('Quay');
    expect(left).toEqual([]);
  });

  test('stays whole if other text can go', async () => {
    const { written, left } = await slim(files(section('Architecture', facts(80))));
    expect(Object.keys(written).sort()).toEqual(['CLAUDE.md', PAGE]);
    expect(left).toEqual([]);
  });
});

describe('a section that is named as one to keep', () => {
  const files = claude(
    section('🏗 Architecture of the `ferry`', `${facts(12)}\n### Hull\n\n${facts(12, 'Plank')}`),
    section('Roadmap', facts(8, 'Quay')),
    section('History', facts(14, 'Dock')),
  );

  test('leaves if it is not named', async () => {
    expect((await slim(files)).written['CLAUDE.md']).not.toContain('Plank 0');
  });

  test.each(['Architecture', 'architecture of the ferry', '## Architecture', 'Hull'])(
    'stays for "%s", and others go in its place',
    async (title) => {
      const { written, left } = await slim(files, [], [title]);
      expect(written['CLAUDE.md']).toContain('Plank 0');
      expect(left.filter(({ finding }) => finding.severity === 'error')).toEqual([]);
    },
  );

  test('stays even if an error is left', async () => {
    const { edits, left } = await slim(files, [], ['Architecture', 'Roadmap', 'History']);
    expect(edits).toEqual([]);
    expect(left).toMatchObject([
      { finding: { severity: 'error' }, obstacle: expect.stringMatching(/^--keep holds `Arch/) },
    ]);
  });
});

describe('what relies on a section', () => {
  const both = claude(section('Tides', facts(18, 'Quay')), section('Architecture', facts(20)));
  const reading = (text: string) => ({ 'tests/guide.test.js': `expect(read('CLAUDE.md')).toContain('${text}');\n` });

  test.each([
    ['its heading', reading('## Architecture')],
    [
      'a pattern',
      { 'tests/guide.test.js': "expect(read('CLAUDE.md')).toMatch(/Pier 3 was\\s+rebuilt in stone\\./);\n" },
    ],
    ['its words', reading('Pier 3 was rebuilt')],
  ])('a test that looks for %s keeps it in place', async (_name, files) => {
    const { written, left } = await slim({ ...both, ...files });
    expect(written['CLAUDE.md']).toContain(section('Architecture', facts(20)));
    expect(left).toEqual([]);
  });

  test.each([
    ['a test of another file', { 'tests/guide.test.js': "expect(read('README.md')).toContain('## Architecture');\n" }],
    ["a test with the file's title", reading('# Ferry')],
    ['a test with a word in common', reading('stone')],
    ['a page that quotes it', { 'docs/tour.md': '"CLAUDE.md" says "Pier 3 was rebuilt".\n' }],
    ['a page that only uses its title', { 'docs/tour.md': 'Architecture is hard. Read CLAUDE.md first.\n' }],
  ])('%s does not', async (_name, files) => {
    const { written } = await slim({ ...both, ...files });
    expect(written['CLAUDE.md']).not.toContain('## Architecture');
  });

  test.each([
    ['a page', { 'docs/tour.md': 'The map is in CLAUDE.md, under "Architecture".\n' }],
    ['a comment', { 'src/deck.js': '// See CLAUDE.md § Architecture.\n' }],
    ['its own file', claude('\nThe Architecture section has the map.\n', section('Architecture'))],
  ])('a heading that %s cites stays, with the pointer under it', async (_name, files) => {
    const { written } = await slim({ ...claude(section('Architecture')), ...files });
    expect(written['CLAUDE.md']).toMatch(/## Architecture\n\nBefore you .*, read \[docs.*\n$/);
  });

  test('a test keeps it in place though the file then stays over, and is named', async () => {
    const { written, left } = await slim({ ...claude(section('Architecture')), ...reading('## Architecture') });
    expect(written).toEqual({});
    expect(left).toMatchObject([{ obstacle: expect.stringContaining('`tests/guide.test.js` may look for it') }]);
  });

  test('the rest of its section is free to move', async () => {
    const { written, left } = await slim({
      ...claude(section('Architecture', `${facts(45)}\nHulls are made of oak.\n`)),
      ...reading('Hulls are made of oak'),
    });
    expect(written['CLAUDE.md']).toContain('Hulls are made of oak.');
    expect(left).toEqual([]);
  });

  test('a test that looks for a heading keeps the table under it in place too', async () => {
    const table = `The piers are listed by age.\n\n| Pier | Age |\n| - | - |\n${facts(14).replace(/- (.*)/g, '| $1 | 2 |')}`;
    const { written, left } = await slim({
      ...claude(section('Tides', facts(18, 'Quay')), section('Architecture', table)),
      ...reading('## Architecture'),
    });
    expect(written['CLAUDE.md']).toContain(table);
    expect(left).toEqual([]);
  });

  test.each([
    ['Keep this file up to date as the code changes.', 1],
    ['Update the chart when a pier changes.', 0],
  ])('after "%s", agents are told %i time(s) where to update a moved section', async (rule, times) => {
    const first = await slim(claude(`\n${rule}\n`, section('Architecture')));
    const { written } = await slim({
      ...first.after,
      'CLAUDE.md': first.written['CLAUDE.md'] + section('Tides', facts(45, 'Quay')),
    });
    expect(written['CLAUDE.md']!.split('update it there')).toHaveLength(times + 1);
  });

  test("the team's own list of pages stays", async () => {
    const pages = facts(18, 'Quay').replace(/Quay (\d+)/g, '`docs/quay-$1.md`');
    const { written } = await slim(claude(section('Knowledge', pages), section('Tides', facts(20))));
    expect(written['CLAUDE.md']).toContain(section('Knowledge', pages));
  });
});

test('a pointer does not part a heading from its underline', async () => {
  const { written } = await slim(
    claude(`\nDecks\n-----\n\n### Critical rules\n\n${facts(9, 'Quay')}\n### Testing\n\n${facts(45)}`),
  );
  expect(written['CLAUDE.md']).toContain('Decks\n-----\n\n- [Testing]');
});

test("a tool's opening comment does not hold the section above it in place", async () => {
  const block = '\n<!-- tides:start -->\n\n## Tides\n\nNoon.\n\n<!-- tides:end -->\n';
  const { written } = await slim(
    claude(section('Architecture', `${facts(45)}\n### Hull\n\n${facts(3, 'Quay')}`), block),
  );
  expect(written[PAGE]).toContain('Quay');
  expect(written['CLAUDE.md']).toContain(block);
});

test('what follows the tag around a heading is not taken for its text', async () => {
  const after = '</tides>\n\n<deck>\n\nDecks are grey.\n\n</deck>\n';
  const { written } = await slim(claude('\n<tides>\n', section('Architecture', `${facts(45)}\n${after}`)));
  expect(written['CLAUDE.md']).toContain(after);
  expect(written['CLAUDE.md']).not.toContain('Pier');
});

test('a sample of Markdown with fences in it moves whole', async () => {
  const sample = `\`\`\`md\n# Page\n\n\`\`\`js\nsail();\n\`\`\`\n\n## Critical rules\n\n${facts(3, 'Quay')}\`\`\`\n`;
  const { written } = await slim(claude(section('Architecture', `${facts(45)}\n${sample}`)));
  expect(written[PAGE]).toContain(sample);
  expect(written['CLAUDE.md']).not.toContain('Critical rules');
});

test.each([
  ['a rule against new pages', claude('\nDo not create new .md files.\n', section('Architecture')), 'rule against'],
  ['a package that ships the file', { 'package.json': '{"files":["CLAUDE.md","src"]}' }, 'Add `docs/agents`'],
  ['a package that ships the pages too', { 'package.json': '{"files":["CLAUDE.md","docs/"]}' }, undefined],
  [
    'such a rule with brackets',
    claude('\nDo not create new markdown (.md) files.\n', section('Architecture')),
    'rule against',
  ],
  [
    'a program that embeds the file',
    { 'src/bot.rs': 'let guide = include_str!("../CLAUDE.md");\n' },
    '`src/bot.rs` may read',
  ],
  ['a program that only names it', { 'src/bot.rs': '// See CLAUDE.md.\n' }, undefined],
  ['a package that ships all pages', { 'package.json': '{"files":["**/*.md"]}' }, undefined],
  ['a package that ships the pages at its top', { 'package.json': '{"files":["./*.md"]}' }, 'Add `docs/agents`'],
  ['a page that cites a line', { 'docs/tour.md': 'See CLAUDE.md:12.\n' }, 'cited by number in `docs/tour.md`'],
  ['a hook that cites a rule', { 'hook.sh': 'echo "CLAUDE.md rule 8"\n' }, 'cited by number'],
  ['owners of the file', { '.github/CODEOWNERS': '/CLAUDE.md @ferry/crew\n' }, 'named in `.github/CODEOWNERS`'],
  ['owners of other files', { '.github/CODEOWNERS': '/src/ @ferry/crew\n' }, undefined],
  ['a package that ships neither', { 'package.json': '{"files":["src"]}' }, undefined],
])('the cautions for %s', async (_name, files, words) => {
  const { cautions, moves } = await slim({ ...claude(section('Architecture')), ...files });
  expect(moves).toHaveLength(1);
  expect(cautions).toEqual(words ? [expect.stringContaining(words)] : []);
});

test.each([
  ['the file', '/CLAUDE.md  export-ignore', `/CLAUDE.md  export-ignore\n/${PAGE} export-ignore`],
  ['the pages too', 'CLAUDE.md export-ignore\ndocs/ export-ignore\n', undefined],
  ['all pages', '*.md export-ignore\n', undefined],
  ['other files', 'CLAUDE.md text\ntests export-ignore\n', undefined],
])(
  'new pages are kept out of archives as their file is, where .gitattributes lists %s',
  async (_name, text, expected) => {
    const { written } = await slim({ ...claude(section('Architecture')), '.gitattributes': text });
    expect(written['.gitattributes']?.trimEnd()).toBe(expected);
  },
);

test('a template that is named is shortened, with a caution', async () => {
  const { cautions, left } = await slim({ 'templates/CLAUDE.md': section('Architecture') }, ['templates/CLAUDE.md']);
  expect({ cautions, left }).toEqual({ cautions: [expect.stringContaining('is a template')], left: [] });
});

describe('a nested file', () => {
  const filesIn = (folder: string, others: Record<string, string>) => ({
    LICENSE: 'Ours.\n',
    [`${folder}/CLAUDE.md`]: section('Architecture'),
    ...others,
  });

  test.each([
    ['lib/winch', { 'lib/winch/LICENSE': 'Theirs.\n' }],
    ['deps/winch/core', { 'deps/winch/COPYING.txt': 'Theirs.\n' }],
    ['winch', { 'winch/LICENSE.md': 'Theirs.\n', 'winch/.github/FUNDING.yml': '' }],
  ])('of another project, in %s, is shortened only if it is named', async (folder, others) => {
    const { written, left } = await slim(filesIn(folder, others));
    expect(written).toEqual({});
    expect(left).toMatchObject([{ obstacle: expect.stringContaining('another project') }]);
    expect((await slim(filesIn(folder, others), [`${folder}/CLAUDE.md`])).left).toEqual([]);
  });

  test.each([
    ['lib/winch', {}],
    ['libs/winch', { 'libs/winch/LICENSE': 'Ours.\n' }],
    ['packages/winch', { 'packages/winch/LICENSE': 'Ours, but for a fee.\n' }],
  ])('of this project, in %s, is shortened', async (folder, others) => {
    expect((await slim(filesIn(folder, others))).left).toEqual([]);
  });
});

describe('text under no heading', () => {
  const tree = `\`\`\`text\n${'├── pier.js\n'.repeat(45)}\`\`\`\n`;
  const page = 'docs/agents/reference.md';

  test.each([
    ['in a file with none', `Ferries.\n\n${tree}`],
    ['above the first', `Ferries.\n\n${tree}${section('Rules', '- Never sail in fog.\n')}`],
  ])('loses a tree %s', async (_name, text) => {
    const { written, left } = await slim({ 'CLAUDE.md': text });
    expect(written['CLAUDE.md']).toBe(
      text.replace(tree, `When you need the details, read the tree in [${page}](${page}).\n`),
    );
    expect(written[page]).toContain(tree);
    expect(left).toEqual([]);
  });

  test.each(['', '# Ferry\n\n'])('loses what only describes, and keeps its start and its rules (%#)', async (title) => {
    const kept = [`${title}Ferries.\n\n`, '- Check each ramp.\n', '- Test with `npm test`.\n'];
    const { written, left } = await slim({ 'CLAUDE.md': kept[0] + facts(25) + kept[1] + facts(25, 'Quay') + kept[2] });
    for (const text of kept) expect(written['CLAUDE.md']).toContain(text);
    expect(written['CLAUDE.md']).toMatch(/It begins: "(Pier|Quay) 0 was rebuilt in stone."/);
    expect(left).toEqual([]);
  });

  test('is parted at its labels, though a heading follows', async () => {
    const { written, left } = await slim({
      'CLAUDE.md': `Ferries.\n\nTesting:\n\n${facts(45)}${section('Rules', '- Never sail in fog.\n')}${section('Fog', 'Grey.\n')}`,
    });
    expect(written['CLAUDE.md']).toContain('Testing:\n\nBefore you write, change or run tests, read');
    expect(left).toEqual([]);
  });

  test.each([
    ['an introduction', `Ferries.\n\n${facts(20)}${section('Critical rules', facts(25, 'Quay'))}`],
    ['the list of a rule', `Ferries.\n\nNever call at these:\n\n${facts(45)}`],
    ['numbered steps', steps(45)],
  ])('stays if it is %s', async (_name, text) => {
    expect((await slim({ 'CLAUDE.md': text })).written).toEqual({});
  });
});

test('in a file with no headings, labels serve as such', async () => {
  const rules = 'rules:\n  fog: never sail\n';
  const { written, left } = await slim({ 'CLAUDE.md': `${rules}\nlayout:\n${facts(45).replaceAll('-', ' ')}` });
  expect(written['CLAUDE.md']).toBe(
    `${rules}\nlayout:\n\nBefore you look for code, or add a file, read [docs/agents/layout.md](docs/agents/layout.md).\n`,
  );
  expect(left).toEqual([]);
});

describe('links', () => {
  test.each([
    ['[a](src/timetable.js)', '[a](../../src/timetable.js)'],
    ['[a](./src/ "The code")', '[a](../../src/ "The code")'],
    ['![a](<docs/deck plan.png>)', '![a](<../deck%20plan.png>)'],
    ['<img src="docs/deck%20plan.png">', '<img src="../deck%20plan.png">'],
    ['[a](#ferry)', '[a](../../CLAUDE.md#ferry)'],
    ['[a](CLAUDE.md#architecture)', '[a](#architecture)'],
    ['[a](/src/timetable.js) [b](https://example.com/a.md) `[c](src/timetable.js)`', undefined],
    ['[a sample](guide/page.md)', undefined],
    ['```md\n[a](src/timetable.js)\n```', undefined],
  ])('%s in moved text', async (link, expected = link) => {
    const { written } = await slim({
      'docs/deck plan.png': '',
      ...claude(section('Architecture', `${facts(45)}\n${link}\n`)),
    });
    expect(written[PAGE]).toContain(`\n${expected}\n`);
  });

  test('to a moved heading, from its own file and from others', async () => {
    const { written } = await slim({
      ...claude('\nSee [the hull](#hull).\n', section('Architecture', `### Hull\n\n${facts(45)}`)),
      'docs/tour.md': 'See [the hull](../CLAUDE.md#hull), and [the top](../CLAUDE.md#ferry).\n',
    });
    expect(written['CLAUDE.md']).toContain(`[the hull](${PAGE}#hull)`);
    expect(written['docs/tour.md']).toBe(
      'See [the hull](agents/architecture.md#hull), and [the top](../CLAUDE.md#ferry).\n',
    );
  });

  test('a definition is copied to the page that uses it', async () => {
    const { written } = await slim(
      claude(section('Architecture', `${facts(45)}\nSee [the code].\n\n[the code]: src/timetable.js\n`)),
    );
    expect(written[PAGE]).toMatch(/\n\n\[the code\]: \.\.\/\.\.\/src\/timetable\.js\n$/);
    expect(written['CLAUDE.md']).toContain('[the code]: src/timetable.js');
  });
});

test('line ends and a byte-order mark are kept, and give the same result', async () => {
  const text = GUIDE + section('Architecture');
  const [plain, windows] = [
    await slim({ 'CLAUDE.md': text }),
    await slim({ 'CLAUDE.md': `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}` }),
  ];
  expect(windows.written).toEqual({
    'CLAUDE.md': `\uFEFF${plain.written['CLAUDE.md']!.replaceAll('\n', '\r\n')}`,
    [PAGE]: plain.written[PAGE]!.replaceAll('\n', '\r\n'),
  });
});

test('each folder of records that only the moved text led to gets a line of its own', async () => {
  const mentions = '- See [the piers](docs/piers.md).\n';
  const { written, left } = await slim({
    'CLAUDE.md': GUIDE + section('Architecture', facts(45) + mentions),
    'docs/piers.md': 'The records are in `docs/adr/` and `kiosk/docs/adr/`.\n',
    'docs/adr/0001-fares.md': FARES,
    'kiosk/docs/adr/0002-bookings.md': BOOKINGS,
  });
  expect(left).toEqual([]);
  expect(written['CLAUDE.md']).toContain('read the decisions on it in `docs/adr/`');
  expect(written['CLAUDE.md']).toContain('read the decisions on it in `kiosk/docs/adr/`');
});
