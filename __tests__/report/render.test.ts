// Most reports here are made by hand, so that these tests do not depend on the wording of any check.
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import Ajv from 'ajv-draft-04';
import picocolors from 'picocolors';
import { insertAfter } from '../../src/core/text/edits.js';
import { agentNamed } from '../../src/instructions/agents/index.js';
import { groupIdOf } from '../../src/report/causes.js';
import type { ItemResult } from '../../src/report/checklist.js';
import type { Finding } from '../../src/report/findings.js';
import { escapeProse, fenced, safeJson, tableCell, withoutCommands } from '../../src/report/render/escape.js';
import { renderJson } from '../../src/report/render/json.js';
import type { RepositoryLinks } from '../../src/report/render/links.js';
import { renderMarkdown } from '../../src/report/render/markdown.js';
import { findingIdsIn, renderClosedComment, renderReviewComment } from '../../src/report/render/review-comment.js';
import { renderSarif } from '../../src/report/render/sarif.js';
import { renderText } from '../../src/report/render/text.js';
import type { Report } from '../../src/report/report.js';
import { verdictOf } from '../../src/report/verdict.js';
import { reportOf } from '../helpers/memory.js';
import { GUIDE, guide, MARKED, prose, rules } from '../helpers/samples.js';

const COMMIT = '1a2b3c4d'.repeat(5);
const LINKS: RepositoryLinks = {
  url: 'https://github.example/harbour/ferry',
  commit: COMMIT,
  branch: { url: 'https://github.example/fork/ferry', name: 'fix/ramp (1)' },
};

function finding(fields: Partial<Finding> = {}): Finding {
  const { check = 'diary', problem = 'It is wrong.', why, cause } = fields;
  const message = [problem, why, cause].filter(Boolean).join(' ');
  const place = { path: 'CLAUDE.md', line: 5, item: undefined };
  const status = { severity: 'error', introduced: true, waived: null } as const;
  const found = {
    id: `${check}-0001`,
    check,
    kind: 'wrong',
    problem,
    message,
    fix: 'Fix it.',
    ...place,
    ...status,
    ...fields,
  };
  return { group: groupIdOf(found), ...found };
}

function report(findings: Finding[] = [], fields: Partial<Report> = {}): Report {
  const { failOn = 'error' } = fields;
  const empty = { decisions: [], checklist: [], load: [], covering: [], notes: [], changedPaths: new Set<string>() };
  return {
    verdict: verdictOf(findings, failOn),
    failOn,
    findings,
    prompt: 'Take over.',
    head: COMMIT,
    ...empty,
    candidates: [],
    ...fields,
  };
}

const many = (count: number, fields: Partial<Finding> = {}) =>
  Array.from({ length: count }, (_, n) => finding({ problem: `Problem ${n + 1}.`, ...fields }));
const row = (cwd: string, baseTokens: number, headTokens: number, agent = 'claude') => ({
  agent: agentNamed(agent),
  cwd,
  baseTokens,
  headTokens,
  budget: 10_000,
});
const item = (state: ItemResult['state']): ItemResult => ({
  id: 'budget',
  title: 'Title',
  state,
  evidence: state,
  findings: [],
});
const creating = (text: string) => ({ edits: [{ kind: 'create' as const, path: 'docs/a b.md', text }] });
const markdownOf = (...findings: Finding[]) => renderMarkdown(report(findings), { links: LINKS });
const textOf = (shown: Report) => renderText(shown, picocolors.createColors(false));
const foldTitles = (markdown: string) => [...markdown.matchAll(/<summary>(.*?)<\/summary>/g)].map(([, title]) => title);

const [ERROR, WARNING, NOTICE] = [finding(), finding({ severity: 'warning' }), finding({ severity: 'notice' })];
const [WAIVED, OLD] = [finding({ waived: 'a trial' }), finding({ introduced: false })];
const SIZE = { why: 'It costs.', cause: 'It grew.', details: ['Grew: `Routes`.'] };

const EVERYTHING = report(
  [
    finding({ check: 'file-size', problem: 'It is long.', ...SIZE }),
    finding({
      check: 'startup-size',
      problem: 'It loads much.',
      ...SIZE,
      details: ['Grew: `Routes`.', 'Also in `web/`.'],
    }),
    finding({
      check: 'truncated',
      severity: 'warning',
      problem: 'It is cut.',
      why: 'Rules are lost.',
      cause: 'It moved.',
    }),
    finding({
      check: 'unrecorded-decision',
      path: null,
      line: null,
      quote: 'gates are *red*',
      ...creating('# Gates\n\nRed.\n'),
    }),
    finding({
      check: 'stale-path',
      item: 'budget',
      severity: 'warning',
      problem: 'It names `a.js`.',
      line: null,
      edits: [insertAfter('AGENTS.md', 3, '\n- Rule.\n')],
    }),
    finding({ check: 'handoff', severity: 'notice', path: null, line: null, forDescription: '## Next\n' }),
    finding({ check: 'hook', waived: 'ask @crew', quote: 'a quote' }),
    OLD,
    finding({ check: 'no-instructions', introduced: false, path: null, line: null }),
  ],
  {
    checklist: (['ok', 'attention', 'failed', 'not-applicable', 'not-checked'] as const).map(item),
    load: [row('.', 2_000, 12_000), row('.', 900, 500, 'codex'), row('a|b', 100, 400)],
    covering: [
      { path: 'docs/adr/0001-a.md', line: 1, title: 'Carts <b>', names: 'src/cart' },
      { path: 'DECISIONS.md', line: 7, title: 'Fares', names: 'src/fares' },
    ],
    notes: ['A note on the run.'],
  },
);

describe('the headline', () => {
  test.each<[string, Finding[], Partial<Report>?]>([
    ['✅ Cold start: passed', [], {}],
    ['✅ Cold start: passed', [NOTICE, OLD], {}],
    ['✅ Cold start: passed with 1 waiver', [WAIVED], {}],
    ['⚠️ Cold start: passed, 1 thing to consider', [WARNING, NOTICE], {}],
    ['❌ Cold start: 1 thing to fix', [ERROR], {}],
    ['❌ Cold start: 2 things to fix, 1 to consider, 1 waiver', [...many(2), WARNING, WAIVED], {}],
    ['❌ Cold start: 1 thing to fix', [WARNING], { failOn: 'warning' }],
    ['⚠️ Cold start: passed, 1 thing to fix', [ERROR], { failOn: 'never' }],
    [
      '❌ Cold start: 2 things to fix',
      [finding({ check: 'file-size' }), finding({ check: 'file-size', path: 'AGENTS.md' })],
      {},
    ],
  ])('%s', (headline, findings, fields) => {
    expect(renderMarkdown(report(findings, fields)).split('\n')[0]).toBe(`### ${headline}`);
  });

  test('one edit that trips three size checks is one thing to fix', async () => {
    const real = await reportOf({
      base: { 'CLAUDE.md': null, 'AGENTS.md': GUIDE },
      head: { 'AGENTS.md': GUIDE + prose(60_000) },
    });
    expect(real.findings.map(({ check }) => check)).toEqual(['file-size', 'startup-size', 'truncated']);
    expect(renderMarkdown(real)).toContain(': 1 thing to fix\n');
  });
});

describe('Markdown', () => {
  test('a report with every kind of content', () => {
    expect(renderMarkdown(EVERYTHING, { links: LINKS })).toMatchSnapshot();
  });

  test('a clean report folds all but its headline and notices', () => {
    const checklist = (['not-applicable', 'ok', 'ok', 'not-checked', 'attention'] as const).map(item);
    const markdown = renderMarkdown(report([NOTICE, OLD], { checklist, load: [row('.', 5, 5)], head: null }));
    expect(foldTitles(markdown)).toEqual([
      '1 notice',
      'Readiness checklist: 2 in order, 1 with older findings, 1 not checked, 1 not applicable',
      '1 older finding',
      'Try a cold start yourself',
    ]);
    expect(markdown).toContain('| Claude Code | ≈5 | ≈5 |');
    expect(markdown).toMatch(/<\/details>\n\n<\/details>\n\n<sub>Checked in the working tree\..*\n$/);
    expect(foldTitles(renderMarkdown(report([], { checklist: [item('ok')] })))[0]).toBe(
      'Readiness checklist: 1 in order',
    );
  });

  test.each([
    ['unchanged', [row('.', 5, 5)], ['Loaded at start: unchanged']],
    ['changed for one agent', [row('.', 5, 5), row('.', 5, 6, 'codex')], []],
    ['absent', [], []],
  ])('the token table is folded only if it is unchanged: %s', (_name, load, titles) => {
    expect(foldTitles(renderMarkdown(report([ERROR], { load })))).toEqual([
      ...titles,
      'How to waive',
      'Try a cold start yourself',
    ]);
  });

  const guesses = (count: number) => many(count, { check: 'possible-decision', severity: 'warning' });
  test.each([
    ['five findings', many(5), [5]],
    ['six findings', many(6), [5, 1]],
    ['three inferred decisions', guesses(3), [3]],
    ['four inferred decisions and another warning', [...guesses(4), ...many(1, { severity: 'warning' })], [4, 1]],
  ])('at most five findings and three guesses are unfolded: %s', (_name, findings, counts) => {
    const parts = markdownOf(...findings).split('<summary>1 more finding<');
    expect(parts.map((part) => part.match(/Problem \d/g)?.length)).toEqual(counts);
  });

  test('a report that is too long drops its last findings, and says how many', () => {
    const long = report(many(100));
    const whole = renderMarkdown(long);
    expect(whole).not.toContain('did not fit');
    expect(renderMarkdown(long, { maxBytes: Buffer.byteLength(whole) })).toBe(whole);
    const cut = renderMarkdown(long, { maxBytes: Buffer.byteLength(whole) - 1 });
    expect(cut).toMatch(/100 things to fix[^]*Problem 70\.[^]*30 more findings did not fit/);
    expect(cut).not.toContain('Problem 71.');
    expect(renderMarkdown(long, { maxBytes: 1 })).toContain('100 more findings did not fit');
  });

  test.each([
    [10, []],
    [12, ['- and 2 more']],
  ])('of %d covering records, ten are listed', (count, rest) => {
    const covering = Array(count).fill({ path: 'a.md', line: 1, title: 'x'.repeat(121), names: 'a/b' });
    const lines = renderMarkdown(report([], { covering })).match(/^- .*/gm);
    expect(lines).toEqual([...Array(10).fill(`- \`a.md\` ${'x'.repeat(120)}: names \`a/b\``), ...rest]);
  });

  test.each([
    [91, true],
    [92, false],
  ])('a problem of %d characters is bold: %s', (length, isBold) => {
    expect(markdownOf(finding({ problem: 'x'.repeat(length) })).includes('**x')).toBe(isBold);
  });

  test.each([
    [10_000, true],
    [10_001, false],
  ])('a text to paste of %d characters is shown: %s', (length, isShown) => {
    expect(markdownOf(finding(creating('x'.repeat(length)))).includes('The text to paste')).toBe(isShown);
  });

  test('a file move is not text to paste', () => {
    expect(markdownOf(finding({ edits: [{ kind: 'move', path: 'a.md', to: 'b.md' }] }))).toContain('→ Fix it.\n\n---');
  });

  test('the link to a new file holds its text only up to 4,000 bytes', () => {
    const empty = 'https://github.example/fork/ferry/new/fix/ramp%20%281%29?filename=docs%2Fa%20b.md';
    const fits = 'x'.repeat(4_000 - `${empty}&value=`.length);
    expect(markdownOf(finding(creating(fits)))).toContain(`(${empty}&value=${fits})`);
    expect(markdownOf(finding(creating(`${fits}x`)))).toContain(`(${empty})`);
    expect(markdownOf(finding(creating("*!'\uD83D")))).toContain('&value=%2A%21%27%EF%BF%BD)');
  });

  test.each([
    ['on the command line', undefined],
    ['once the fork is deleted', { ...LINKS, branch: undefined }],
  ])('%s, the fix has no link', (_name, links) => {
    expect(renderMarkdown(report([finding(creating('Text.'))]), { links })).toContain('→ Fix it.\n');
  });

  test.each<[string, Partial<Finding>, string | undefined]>([
    [
      'an error in the configuration',
      { check: 'config' },
      '- `Cold-start-waive: config-0001 <reason>` for `CLAUDE.md:5`',
    ],
    [
      'a finding about the description',
      { path: null },
      '- `Cold-start-waive: diary-0001 <reason>` for `the description`',
    ],
    ['a waiver that does not count', { check: 'config', severity: 'warning' }, undefined],
    ['a notice', { severity: 'notice' }, undefined],
  ])('the waiver offered for %s', (_name, fields, line) => {
    expect(/^- `Cold-start-waive.*/m.exec(markdownOf(finding(fields)))?.[0]).toBe(line);
  });

  test('a quoted comment tag of ours is broken up', () => {
    const quoted = finding(creating('<!--cold-start:report --> <!-- COLD-START --> <!-- other -->'));
    const broken = '<!\u200B--cold-start:report --> <!\u200B-- COLD-START --> <!-- other -->';
    expect(markdownOf(quoted)).toContain(broken);
    expect(renderReviewComment([quoted], LINKS)).toContain(broken);
  });
});

describe('text', () => {
  test('a report with every kind of content', () => {
    expect(textOf(EVERYTHING)).toMatchSnapshot();
  });

  test('a clean report is its headline', () => {
    expect(textOf(report())).toBe('✓ Cold start: passed\n');
  });

  test('severities and states have their colours', () => {
    const colors = picocolors.createColors(true);
    const { red, yellow, cyan, green, dim } = colors;
    const text = renderText(EVERYTHING, colors);
    const parts = [
      red('error'),
      yellow('warning'),
      cyan('notice'),
      green('✓'),
      yellow('!'),
      red('✗'),
      dim('-'),
      dim('?'),
    ];
    expect(parts.filter((part) => !text.includes(part))).toEqual([]);
  });

  test.each([
    [24, 24, '  | - Route 23 sails only in fair weather.'],
    [25, 9, '  | … (--format markdown has the whole text)'],
  ])('a text to paste of %d lines takes %d', (lines, shown, last) => {
    const pasted = textOf(report([finding(creating(rules(lines)))])).match(/ {2}\| .*/g)!;
    expect([pasted.length, pasted.at(-1)]).toEqual([shown, last]);
  });

  test('five older findings are listed, and all are counted', () => {
    const text = textOf(report(many(6, { introduced: false })));
    expect([text.match(/Problem/g)?.length, text.includes('6 older findings')]).toEqual([5, true]);
  });

  test.each([
    ['a folder that grew with the root is left out', [row('.', 10, 20), row('a', 30, 40)], ['Claude Code']],
    ['an unchanged folder is left out', [row('.', 10, 20), row('a', 30, 30)], ['Claude Code']],
    [
      "another agent's root does not hide a folder",
      [row('.', 10, 20), row('.', 5, 5, 'codex'), row('a', 30, 40, 'codex')],
      ['Claude Code', 'Codex', 'Codex in a/'],
    ],
    [
      'an agent that loads nothing is left out',
      [row('.', 0, 0), row('.', 5, 0, 'codex'), row('a', 0, 5)],
      ['Codex', 'Claude Code in a/'],
    ],
    [
      'the three largest folders are shown, each once',
      [row('a', 0, 1), row('b', 0, 4), row('b', 0, 5, 'codex'), row('c', 0, 2), row('d', 0, 3)],
      ['Codex in b/', 'Claude Code in d/', 'Claude Code in c/'],
    ],
  ])('tokens at start: %s', (_name, load, names) => {
    expect(textOf(report([], { load })).match(/(?<=^ {2})\S.*?(?= +[▰▱])/gm)).toEqual(names);
  });
});

describe('JSON', () => {
  test('a report has the documented fields, and no internal ones', () => {
    const findings = [finding({ why: 'It costs.', quote: 'Words.', details: ['More.'], forDescription: '## Next\n' })];
    expect(JSON.parse(renderJson(report(findings, { load: [row('.', 1, 2)], notes: ['A note.'] })))).toEqual({
      schemaVersion: 1,
      changedPaths: [],
      verdict: 'fail',
      head: COMMIT,
      findings: [
        {
          id: 'diary-0001',
          check: 'diary',
          severity: 'error',
          introduced: true,
          waived: null,
          group: expect.stringMatching(/^group-[\da-f]{8}$/),
          fixable: false,
          path: 'CLAUDE.md',
          line: 5,
          message: 'It is wrong. It costs.',
          fix: 'Fix it.',
          quote: 'Words.',
          details: ['More.'],
          paste: { path: '', text: '## Next\n' },
        },
      ],
      decisions: [],
      candidates: [],
      checklist: [],
      load: [{ agent: 'claude', cwd: '.', baseTokens: 1, headTokens: 2, budget: 10_000 }],
      records: [],
      prompt: 'Take over.',
      notes: ['A note.'],
    });
  });
});

describe('SARIF', () => {
  const resultsOf = (...findings: Finding[]) => JSON.parse(renderSarif(report(findings))).runs[0].results;

  test('it is valid by its schema', async () => {
    const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
    const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(schema);
    const real = await reportOf({
      base: guide('See `src/gone.js`.'),
      head: guide(`See \`src/gone.js\`.\n\n${rules(210)}`),
      body: `${MARKED}\n\nCold-start-waive: file-size generated`,
    });
    const log = JSON.parse(renderSarif(real));
    expect([validate(log), validate.errors]).toEqual([true, null]);
    const [{ results, tool }] = log.runs;
    expect(results.map((result: any) => result.ruleId)).toEqual(['unrecorded-decision', 'stale-path']);
    expect(tool.driver.name).toBe('Cold Start');
    expect(tool.driver.rules).toContainEqual({
      id: 'handoff',
      shortDescription: { text: expect.any(String) },
      defaultConfiguration: { level: 'note' },
    });
  });

  test('old debt is a note, and a waived finding is left out', () => {
    expect(
      resultsOf(ERROR, WARNING, NOTICE, WAIVED, OLD).map((result: any) => [
        result.level,
        result.baselineState,
        result.suppressions,
      ]),
    ).toEqual([
      ['error', 'new', []],
      ['warning', 'new', []],
      ['note', 'new', []],
      ['note', 'unchanged', []],
    ]);
  });

  test('a result has its id, a location and the whole finding in one paragraph', () => {
    const at = (uri: string, startLine: number) => [
      { physicalLocation: { artifactLocation: { uri }, region: { startLine } } },
    ];
    expect(
      resultsOf(finding({ path: 'a b/#.md' }), finding({ path: null, line: null, quote: 'a [b]', details: ['More.'] })),
    ).toMatchObject([
      {
        message: { text: 'It is wrong. Fix it.' },
        locations: at('a%20b/%23.md', 5),
        partialFingerprints: { 'coldStartId/v1': 'diary-0001', primaryLocationLineHash: 'diary-0001' },
      },
      { message: { text: 'It is wrong. `a \\[b\\]` More. Fix it.' }, locations: at('.', 1) },
    ]);
  });
});

describe('a review comment', () => {
  const suggesting = (suggestion: string) => renderReviewComment([finding({ suggestion, severity: 'notice' })], LINKS);

  test('it has its tag, the finding without its location, and the suggestion', () => {
    expect(suggesting('See `b.js`.')).toBe(
      '<!-- cold-start:finding diary-0001 -->\nℹ️ **It is wrong.**  \n→ Fix it.\n\n```suggestion\nSee `b.js`.\n```',
    );
    expect(renderReviewComment([ERROR], LINKS)).toMatch(/→ Fix it\.\n\n<details><summary>How to waive/);
  });

  test.each([
    ['at the length limit', 'x'.repeat(10_000), true],
    ['past it', 'x'.repeat(10_001), false],
    ['with a control character', 'a\u001bb', false],
    ['with our tag', '<!-- cold-start:report -->', false],
  ])('a suggestion %s', (_name, suggestion, isOffered) => {
    expect(suggesting(suggestion).includes('```suggestion')).toBe(isOffered);
  });

  test('a later run reads its ids, until it is closed', () => {
    const open = renderReviewComment([finding({ check: 'file-size' }), finding({ check: 'truncated' })], LINKS);
    const closed = renderClosedComment(open, 'Fixed', COMMIT);
    expect(closed).toBe('<!-- cold-start:mended -->\n✅ Fixed at `1a2b3c4`. It said: **It is wrong.**  ');
    expect([open, closed, `> ${open}`].map(findingIdsIn)).toEqual([
      ['file-size-0001', 'truncated-0001'],
      undefined,
      undefined,
    ]);
  });

  test('one that was cut down to its tag can still be closed', () => {
    expect(renderClosedComment('<!-- cold-start:finding a-1 -->', 'Waived', COMMIT)).toMatch(/Waived at .* It said: $/);
  });
});

describe('escaping', () => {
  // `·` stands for a zero-width space.
  const visible = (text: string) => text.replaceAll('\u200B', '·');

  test.each([
    ['@crew #12 GH-3 gh-x', '@·crew \\#·12 GH·-3 gh-x'],
    ['https://a.example www.a.example wwwx', 'https:/·/a.example www·.a.example wwwx'],
    [':smile: at 10:30', ':·smile: at 10:30'],
    ['*a* _b_ [c] <d> & | ~ $ ! \\ `', '\\*a\\* \\_b\\_ \\[c\\] \\<d\\> \\& \\| \\~ \\$ \\! \\\\ \\`'],
    ['- a - b', '\\- a - b'],
    ['12. a 3. b', '12\\. a 3. b'],
    ['a\n\n`@b *c*` and ``d`e``', 'a `@b *c*` and `` d`e ``'],
  ])('prose %j', (text, escaped) => {
    expect(visible(escapeProse(text))).toBe(escaped);
  });

  test('a quotation is cut at 400 characters', () => {
    expect([400, 401].map((length) => escapeProse('x'.repeat(length)))).toEqual([
      'x'.repeat(400),
      `${'x'.repeat(399)}…`,
    ]);
  });

  test('a fence is longer than any run of backticks in it', () => {
    expect(fenced('a\n```\n')).toBe('````\na\n```\n````');
  });

  test('a pipe in a table cell gets exactly one backslash', () => {
    expect(tableCell('a|b\\\\|c')).toBe('a\\|b\\|c');
  });

  test('commands to the Actions runner are broken up, and other colons are kept', () => {
    expect(visible(withoutCommands('::error::a\n  ::b\nc::d ##[e]\n: f'))).toBe(
      ':·:error::a\n  :·:b\nc::d ##·[e]\n: f',
    );
  });

  test('JSON escapes what a runner or terminal would act on, and keeps its value', () => {
    const text = '# ##[a] \u009b \u202e é';
    expect([safeJson(text), JSON.parse(safeJson(text))]).toEqual(['"# \\u0023#[a] \\u009b \\u202e é"\n', text]);
  });
});
