// The commands `context`, `record`, `init` and `replay`: their flags, what they print and what they write.
import fs from 'node:fs';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import picocolors from 'picocolors';
import { runCli } from '../../src/cli/main.js';
import { renderContextJson, renderContextText } from '../../src/cli/render/context.js';
import { renderInit } from '../../src/cli/render/edits.js';
import { renderReplayJson, renderReplayText } from '../../src/cli/render/replay.js';
import { agentNamed } from '../../src/instructions/agents/index.js';
import { sessionIn } from '../../src/operations/context.js';
import { saying } from '../helpers/cases.js';
import { cli } from '../helpers/cli.js';
import { reportOf, snapshotOf } from '../helpers/memory.js';
import { Repository, repositoryFor, scratchFolder } from '../helpers/repository.js';
import { config, FARES, GUIDE, guide, MARKED, PLAIN_BODY, PROJECT, rules, scopedRule } from '../helpers/samples.js';
import { pullRequestOf, type Files, type Scenario } from '../helpers/scenario.js';

const colors = picocolors.createColors(false);
const run = ({ root }: { root: string }, args: string[], input = '') => cli([...args, '--repo', root], { input });
const succeeded = (stdout: unknown) => ({ status: 0, stdout, stderr: '' });

describe('context', () => {
  const session = (files: Files, agent = 'claude', cwd = '.') => sessionIn(snapshotOf(files), agentNamed(agent), cwd);
  const text = async (...args: Parameters<typeof session>) => renderContextText(await session(...args), [], colors);

  test('it prints a tree, with estimates named as such', async () => {
    const repository = new Repository({
      'CLAUDE.md': '@a.md\n',
      'a.md': rules(10),
      '.claude/rules/b.md': scopedRule('src/**'),
    });
    expect(await run(repository, ['context'])).toEqual(
      succeeded(`Claude Code, started in the root: ≈95 tokens from 2 files

At start (≈95 tokens)
  CLAUDE.md      1 line       ≈5  ▰▱▱▱▱▱▱▱▱▱  entry file
  └─ a.md      10 lines      ≈90  ▰▰▰▰▰▰▰▰▰▱  imported

On demand, and gone after compaction until it is needed again (≈4 tokens)
  .claude/rules/b.md      1 line       ≈4  ▰▰▰▰▰▰▰▰▰▰  for src/**

Token counts are estimates. Loading was observed on version ${agentNamed('claude').observedVersion}.
`),
    );
  });

  test('it reads the working tree, or the commit that is named, or HEAD in a bare repository', async () => {
    const [repository, bare] = [new Repository({ 'AGENTS.md': GUIDE, 'web/a.js': '' }), scratchFolder()];
    repository.write({ 'web/AGENTS.md': rules(1) });
    repository.git('clone', '-q', '--bare', '--template=', '.', bare);
    const paths = async (root: string, ...args: string[]) => {
      const { stdout } = await run({ root }, [
        'context',
        '--agent',
        'codex',
        '--cwd',
        'web',
        '--format',
        'json',
        ...args,
      ]);
      return JSON.parse(stdout).files.map((file: any) => file.path);
    };
    expect(await paths(repository.root)).toEqual(['AGENTS.md', 'web/AGENTS.md']);
    expect(await paths(repository.root, '--head', 'HEAD')).toEqual(['AGENTS.md']);
    expect(await paths(bare)).toEqual(['AGENTS.md']);
  });

  const LINKED = {
    'CLAUDE.md': { link: 'AGENTS.md' },
    'AGENTS.md': '@a.md @c.md\n',
    'a.md': '@b.md\n',
    'b.md': rules(10),
    'c.md': Buffer.from('Café.\n', 'latin1'),
  };

  test('the tree shows links, nested imports and files that cannot be read', async () => {
    const lines = (await text(LINKED)).match(/^ {2}.*/gm)!;
    expect(lines.map((line) => line.replace(/ +\d+ lines? .*[▰▱]/, ''))).toEqual([
      '  CLAUDE.md → AGENTS.md  entry file',
      '  ├─ a.md  imported',
      '     └─ b.md  imported',
      '  └─ c.md  imported not-utf-8',
    ]);
  });

  test('JSON has the documented fields', async () => {
    const json = JSON.parse(renderContextJson(await session(LINKED), []));
    expect(json).toEqual({
      schemaVersion: 1,
      agent: 'claude',
      observedOn: agentNamed('claude').observedVersion,
      cwd: '.',
      notLoaded: [],
      startTokens: json.files.reduce((total: number, file: any) => total + file.tokens, 0),
      files: [
        expect.objectContaining({ path: 'AGENTS.md', via: 'CLAUDE.md', importedBy: null }),
        expect.objectContaining({ path: 'a.md' }),
        {
          path: 'b.md',
          via: 'b.md',
          when: 'start',
          reason: 'imported',
          importedBy: 'a.md',
          lines: 10,
          bytes: rules(10).length,
          tokens: 90,
          truncated: false,
          survivesCompaction: true,
          fault: null,
        },
        expect.objectContaining({ path: 'c.md', fault: 'not-utf-8' }),
      ],
    });
  });

  test.each<[string, Parameters<typeof session>, string]>([
    ['which nested files load later', [{ 'web/CLAUDE.md': GUIDE }], 'tokens)\n  web/CLAUDE.md '],
    // Codex keeps 32,768 bytes, which is 32 of these lines and a part of the next.
    ['where a file is cut', [{ 'AGENTS.md': `${'x'.repeat(999)}\n`.repeat(40) }, 'codex'], ' cut from line 33\n'],
    [
      'which files never load',
      [{ 'AGENTS.md': 'x'.repeat(33_000), 'a/AGENTS.md': GUIDE }, 'codex', 'a'],
      'Never: the whole file is past a size limit (≈0 tokens)\n  a/AGENTS.md',
    ],
    [
      'which skills load as a description',
      [{ '.claude/skills/a/SKILL.md': '---\ndescription: Dock\n---\nText.\n' }],
      'At start, as a description only',
    ],
    [
      'the folder, which may be given with backslashes',
      [{ 'a/b/c.js': '' }, 'claude', 'a\\b'],
      'started in a/b/: ≈0 tokens from 0 files',
    ],
    ["that an agent's loading was not observed", [{ 'AGENTS.md': GUIDE }, 'cursor'], 'and was not observed'],
  ])('the text says %s', async (_name, args, expected) => {
    expect(await text(...args)).toContain(expected);
  });
});

describe('record', () => {
  test('a typed decision is written once, with the next number that is free on the base branch', async () => {
    const repository = repositoryFor({
      base: { 'doc/adr/0001-fares.md': FARES },
      tip: { 'doc/adr/0002-ramps.md': FARES },
    });
    const file = 'doc/adr/0003-keep-bookings-in-sqlite.md';
    const url = 'https://github.example/pull/7';
    expect(await run(repository, ['record', MARKED, '--url', url])).toEqual(
      succeeded(saying(`Created ${file}\n  + # 3. Keep bookings`)),
    );
    expect(repository.read(file)).toContain(url);
    expect((await run(repository, ['record', MARKED])).stdout).toMatch(
      /^Already recorded in doc\/adr\/0003-.*\.md:\d+: keep bookings.*\n$/,
    );
    expect(repository.git('status', '--short')).toBe(`?? ${file}`);
  });

  test('two decisions with one name get two files, even before the first commit', async () => {
    const repository = new Repository();
    await run(repository, ['record', ...'gates are red, because of fog'.split(' ')]);
    await run(repository, ['record', 'gates are red, because of the law']);
    expect(fs.readdirSync(`${repository.root}/docs/decisions`)).toEqual([
      saying('gates-are-red'),
      saying('gates-are-red'),
    ]);
  });

  const withLog = new Repository({ 'DECISIONS.md': '- 2026-01-01: Ramps are steel.\n' });
  test.each([
    ['a decision', 'Decision: gates are red', /^Would add to DECISIONS\.md\n {2}\+ - \S+: Gates are red\.\n\n$/],
    ['none', PLAIN_BODY, /^Found no decision/],
  ])('--dry-run on a description with %s writes nothing', async (_name, description, output) => {
    expect(await run(withLog, ['record', '--body-file', '-', '--dry-run'], description)).toEqual(
      succeeded(expect.stringMatching(output)),
    );
    expect(withLog.git('status', '--short')).toBe('');
  });

  test.each<[string, Files]>([
    ['a folder', { 'doc/adr/0001-fares.md': FARES }],
    ['a log', { 'DECISIONS.md': '# Decisions\n\n## ADR-001: Ramps are steel\n\nThey last longer.\n' }],
  ])('runs at the same time each add their record to %s, under a number of its own', async (_name, files) => {
    const repository = new Repository(files);
    const gates = ['north', 'south', 'east', 'west'];
    await Promise.all(gates.map((gate) => run(repository, ['record', `paint the ${gate} gate, because of rust`])));
    repository.git('add', '--all');
    const titles = [...repository.git('diff', '--cached').matchAll(/^\+#+ \D*(\d+).* Paint the (\w+)/gm)];
    expect(titles.map(([, number]) => Number(number)).sort()).toEqual([2, 3, 4, 5]);
    expect(titles.map(([, , gate]) => gate).sort()).toEqual(gates.toSorted());
  });

  test("a shallow clone that lacks the merge base still skips the base branch's numbers", async () => {
    const origin = repositoryFor({ base: { 'doc/adr/0001-fares.md': FARES }, tip: { 'doc/adr/0002-ramps.md': FARES } });
    const root = scratchFolder();
    origin.git('checkout', '-q', 'main');
    origin.git('clone', '-q', '--depth=1', '--no-single-branch', '--branch=topic', `file://${origin.root}`, root);
    expect(await run({ root }, ['record', MARKED])).toEqual(succeeded(saying('Created doc/adr/0003-')));
  });

  test('a branch with no commit can have a record, beside a default branch that has some', async () => {
    const repository = new Repository(PROJECT);
    repository.git('checkout', '-q', '--orphan', 'fresh');
    expect(await run(repository, ['record', MARKED])).toEqual(succeeded(saying('Created docs/decisions/')));
  });

  test.each(['.', 'src'])('--repo may be a link to the folder %j of the repository', async (folder) => {
    const [repository, outside] = [new Repository(PROJECT), scratchFolder()];
    fs.symlinkSync(`${repository.root}/${folder}`, `${outside}/link`);
    await run({ root: `${outside}/link` }, ['record', MARKED]);
    expect([repository.git('status', '--short'), fs.readdirSync(outside)]).toEqual([saying('docs/'), ['link']]);
  });

  test('it never writes through a link out of the repository', async () => {
    const outside = scratchFolder();
    const { status } = await run(new Repository({ docs: { link: outside } }), ['record', MARKED]);
    expect([status, fs.readdirSync(outside)]).toEqual([2, []]);
  });
});

describe('init', () => {
  const INIT = ['init', '--action', 'harbour/cold-start@v1'];
  const titles = (stdout: string) => stdout.match(/^\S.*/gm);

  test('it writes its files through links, reports a placeholder, and later fills it in', async () => {
    const repository = new Repository({ 'CLAUDE.md': { link: 'AGENTS.md' }, 'AGENTS.md': GUIDE });
    expect(titles((await run(repository, ['init'])).stdout)).toEqual([
      'Created .github/workflows/cold-start.yml',
      'Created .github/pull_request_template.md',
      'Added to AGENTS.md',
      saying('cannot run yet: OWNER/cold-start@v1 is a placeholder'),
    ]);
    expect(repository.read('CLAUDE.md')).toContain('`Decision:');
    expect(titles((await run(repository, [...INIT, '--hook'])).stdout)).toEqual([
      'Changed .github/workflows/cold-start.yml',
      'Created .claude/settings.json',
      'Created .codex/hooks.json',
    ]);
    expect(repository.read('.github/workflows/cold-start.yml')).toContain('uses: harbour/cold-start@v1');
    expect(await run(repository, [...INIT, '--hook'])).toEqual(
      succeeded('Nothing to change: Cold Start is set up here.\n'),
    );
  });

  test('--dry-run, or settings that do not parse, change nothing', async () => {
    const repository = new Repository({ ...PROJECT, '.claude/settings.json': '{' });
    for (const action of ['./', './tools/cold-start', 'harbour/tools/cold-start@releases/v1']) {
      const { stdout } = await run(repository, ['init', '--action', action, '--dry-run']);
      expect([titles(stdout)![0], stdout]).toEqual([saying('Would create'), saying(`uses: ${action}\n`)]);
    }
    expect((await run(repository, [...INIT, '--hook'])).status).toBe(2);
    expect(repository.git('status', '--short')).toBe('');
  });

  const style = { colors, dryRun: false };
  test.each([
    ['at the end', 'a\r\n', 'a\r\n\r\nb\r\n', '  +\n  + b'],
    ['in the middle', 'a\nb\nc\n', 'a\nx\nb\nc\n', '  + x'],
    ['as a repeat of the last line', 'a\nb\n', 'a\nb\nb\n', '  + b'],
  ])('only the lines added %s are printed', (_name, before, after, lines) => {
    const files = [{ path: 'a.md', before, after, movedTo: undefined }];
    expect(renderInit({ edits: [], hasPlaceholder: false }, files, style)).toBe(`Added to a.md\n${lines}\n\n`);
  });

  test('with no room for its lines, it names the budget on each run, and never says that all is set up', async () => {
    const repository = new Repository({ 'AGENTS.md': GUIDE + rules(197), ...config('agents: [codex]') });
    const advice =
      /AGENTS\.md cannot take that:\n {2}file-size: .*200.*\nResolve that.*\n## Recording decisions\n\n- In a pull/;
    expect((await run(repository, INIT)).stdout).toMatch(advice);
    const again = (await run(repository, INIT)).stdout;
    expect([advice.test(again), again.includes('Nothing to change')]).toEqual([true, false]);
  });
});

describe('replay', () => {
  const history = new Repository(PROJECT);
  history.commit(guide(rules(100)), `Add routes (#1)\n\n${PLAIN_BODY}`);
  history.branch(guide(rules(250)));
  history.git('checkout', '-q', 'main');
  history.git(
    'merge',
    '-q',
    '--no-ff',
    '-m',
    'Merge pull request #2 from crew/topic\n\nMore routes\n\nWe chose Vite over webpack.',
    'topic',
  );
  history.commit({}, 'Tidy (#3)\n\n* one\n\n* two');

  test('it shows what would have failed, unrecorded decisions and the chart', async () => {
    const { status, stdout, stderr } = await run(history, ['replay']);
    expect([status, stderr]).toEqual([0, 'Replayed 3 of 3\n']);
    expect(stdout).toMatchSnapshot();
  });

  test('a merge whose file the clone lacks is skipped and counted, unless none is left', async () => {
    const damaged = new Repository(PROJECT);
    damaged.commit(guide(rules(1)));
    const oid = damaged.git('rev-parse', 'HEAD:CLAUDE.md');
    damaged.commit(guide(rules(2)));
    damaged.write({ [`.git/objects/${oid.slice(0, 2)}/${oid.slice(2)}`]: null });
    expect(await run(damaged, ['replay'])).toMatchObject({ status: 2, stderr: saying(`lacks the object ${oid}`) });

    const commit = damaged.commit(guide(rules(3)));
    expect(await run(damaged, ['replay'])).toMatchObject({ status: 0, stdout: saying('Skipped 2 other merges') });
    const { merges, skipped } = JSON.parse((await run(damaged, ['replay', '--format', 'json'])).stdout);
    expect(merges).toMatchObject([{ commit }]);
    expect(skipped).toMatchObject([{ reason: saying(oid) }, { reason: saying(oid) }]);
  });

  test.each([
    ["Merge branch 'main' of https://example.com/crew/ferry", false],
    ["Merge remote-tracking branch 'origin/master'", false],
    ["Merge remote-tracking branch 'origin/develop' into develop", false],
    ["Merge remote-tracking branch 'origin/topic'", true],
    ["Merge branch 'main' of https://example.com/fork/ferry into develop", true],
    ["Merge branch 'topic'", true],
  ])('%j is replayed: %s', async (subject, isReplayed) => {
    const merged = new Repository(PROJECT);
    merged.branch({ 'src/fares.js': '' });
    merged.git('checkout', '-q', 'main');
    merged.commit({ 'src/gate.js': '' });
    merged.git('merge', '-q', '-m', subject, 'topic');
    const { merges } = JSON.parse((await run(merged, ['replay', '--format', 'json'])).stdout);
    expect(merges).toHaveLength(isReplayed ? 2 : 1);
  });

  test.each([
    ['Approved by crew', false],
    ['# Conflicts:\n#\tsrc/fares.js\n#\tsrc/gate.js', false],
    ['Floats lost cents on sales.', true],
  ])('%j in a merge commit is a description: %s', async (text, hasBody) => {
    const merged = new Repository(PROJECT);
    merged.branch({ 'src/fares.js': '' });
    merged.git('checkout', '-q', 'main');
    merged.git(
      'merge',
      '-q',
      '--no-ff',
      '--cleanup=verbatim',
      '-m',
      `Merge pull request #2 from crew/topic\n\nFares\n\n${text}`,
      'topic',
    );
    expect(JSON.parse((await run(merged, ['replay', '--format', 'json'])).stdout).merges).toMatchObject([{ hasBody }]);
  });

  test('JSON lists the last merges, oldest first', async () => {
    const { stdout } = await run(history, ['replay', '--last', '2', '--format', 'json']);
    const both = { date: '2026-05-04', startTokens: 2270 };
    const finding = {
      id: 'file-size-adb4',
      check: 'file-size',
      severity: 'error',
      path: 'CLAUDE.md',
      line: 105,
      message: saying('255 lines'),
    };
    expect(JSON.parse(stdout)).toEqual({
      schemaVersion: 1,
      skipped: [],
      merges: [
        {
          ...both,
          commit: history.git('rev-parse', 'HEAD~'),
          title: 'More routes',
          hasBody: true,
          verdict: 'fail',
          findings: [finding, expect.objectContaining({ check: 'possible-decision' })],
          unrecorded: [{ text: 'We chose Vite over webpack.', source: 'inferred', status: 'missing' }],
        },
        {
          ...both,
          commit: history.git('rev-parse', 'HEAD'),
          title: 'Tidy',
          hasBody: false,
          verdict: 'pass',
          findings: [],
          unrecorded: [],
        },
      ],
    });
  });

  test('--base, --fail-on and --config apply', async () => {
    const configFile = `${scratchFolder()}/config.yml`;
    fs.writeFileSync(configFile, 'checks: { file-size: off }');
    const outputOf = async (...args: string[]) =>
      (await run(history, ['replay', '--base', 'topic', '--last', '1', ...args])).stdout;
    expect(await outputOf('--fail-on', 'never')).toMatch(/^0 of the last 1 merge would[^]*file-size: 1 merge/);
    expect(await outputOf('--config', configFile)).toMatch(/^0 of the last 1 merge would have failed\.\n\nEstimated/);
  });

  test('progress is one line on a terminal, erased at the end', async () => {
    const progress: string[] = [];
    const stderr = { write: (text: string) => progress.push(text), isTTY: true };
    await runCli(['replay', '--repo', history.root, '--last', '2'], {
      env: {},
      stdin: Readable.from([]),
      stdout: { write: () => true },
      stderr,
    });
    expect(progress).toEqual(['\rReplayed 1 of 2', `\r${' '.repeat(15)}\r`]);
  });

  test('progress in a log is a line for every tenth merge, and for the last', async () => {
    const repository = new Repository({ 'a.txt': '' });
    for (let n = 0; n < 11; n += 1) repository.git('commit', '-q', '--allow-empty', '-m', 'Change');
    const { stdout, stderr } = await run(repository, ['replay']);
    expect(stderr).toBe('Replayed 10 of 11\nReplayed 11 of 11\n');
    // There are no instructions, so there is no chart.
    expect(stdout).toMatch(
      /^0 of the last 11 merges would have failed\.\n\nThis history holds no pull-request desc.*\n$/,
    );
  });

  const merged = async (scenario: Scenario) => ({
    commit: 'c',
    parent: 'b',
    date: '2026-05-04',
    pullRequest: pullRequestOf(scenario),
    report: await reportOf(scenario),
  });

  test('a large change without a description is not blamed for giving no reason', async () => {
    const text = renderReplayText([await merged({ head: { 'src/fares.js': rules(100) }, body: null })], colors);
    expect(text).toContain('holds no pull-request descriptions');
    expect(text).not.toContain('rationale:');
  });

  test('three errors of a merge are shown, and advice is counted by merge, the most frequent first', async () => {
    const merges = await Promise.all([
      merged({ body: 'wip', draft: true, head: guide('@docs/a.md @docs/b.md @docs/c.md @docs/d.md') }),
      merged({ head: guide('See `src/a.js` and `src/b.js`.\n\n- Gates are red.'), body: 'Decision: gates are red' }),
      merged({ head: guide('See `src/a.js`.') }),
    ]);
    const text = renderReplayText(merges, colors);
    expect(text.match(/^ {4}broken-import CLAUDE\.md:5 /gm)).toHaveLength(3);
    expect(text).toContain('blocked\n  stale-path: 2 merges\n  handoff: 1 merge\n\n');
    expect(text).not.toMatch(/Unrecorded decisions|no description/);
  });

  test("the chart samples fifteen merges evenly, and counts the root's tokens only", async () => {
    const merge = await merged({ head: { 'CLAUDE.md': rules(10), 'src/CLAUDE.md': rules(10, 10) } });
    const merges = Array.from({ length: 29 }, (_, n) => ({ ...merge, commit: `${n}` }));
    const charted = renderReplayText(merges, colors).match(/\d+(?= 2026-05-04 ▰{30} ≈90$)/gm);
    expect(charted?.map(Number)).toEqual(Array.from({ length: 15 }, (_, n) => 2 * n));
    expect(JSON.parse(renderReplayJson([merge])).merges[0].startTokens).toBe(90);
  });
});
