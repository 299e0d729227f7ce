import { describe, expect, test } from 'vitest';
import { readConfig } from '../../src/config/file.js';
import { oneOf, positiveInteger } from '../../src/config/option-values.js';
import { parseConfig } from '../../src/config/parse.js';
import { exclusionMatcher, fileBudget } from '../../src/config/per-path.js';
import { defaultConfig } from '../../src/config/schema.js';
import { KNOWN_IDS } from '../../src/checks/index.js';
import { InputError } from '../../src/core/errors.js';
import { saying } from '../helpers/cases.js';
import { snapshotOf } from '../helpers/memory.js';
import { config } from '../helpers/samples.js';

const parse = (text: string | Buffer) => parseConfig(Buffer.from(text), KNOWN_IDS);

async function configOf(text: string | Buffer) {
  const result = await parse(text);
  if ('problem' in result) throw new Error(result.problem);
  return result.config;
}

const DEFAULTS = {
  extends: null,
  size: { 'max-lines': 200, 'max-characters': 40_000, 'max-startup-tokens': 10_000, allowance: 1_000, overrides: [] },
  agents: null,
  exclude: [],
  decisions: { records: [], 'also-count': [], 'require-for': [], shared: [] },
  'state-files': [],
  checks: {},
  waivers: { label: null },
};

describe('a configuration written for release 1.0', () => {
  // Users have files like this one. Never change it to make a test pass; add to it when a release adds keys.
  const RELEASED = `---
# Every key, agent and check of release 1.0.
size:
  max-lines: 300
  max-characters: 50_000
  max-startup-tokens: 1.2e4 # tokens
  allowance: 0
  overrides:
    - files: ['.claude/rules/reference/**', "docs/*.{md,mdc}"]
      max-lines: 500
      max-characters: 90000
agents: [claude, codex, gemini, copilot, cursor, windsurf]
exclude:
- samples/**
- 08
decisions: { records: [docs/why], also-count: [CONTRIBUTING.md], require-for: [db/schema] }
state-files:
\t- docs/état.md
checks:
  no-instructions: off
  broken-import: notice
  shadowed-instructions: warning
  rule-scope: error
  hook: off
  file-size: notice
  startup-size: warning
  truncated: error
  skill-size: off
  memory-index: notice
  unrecorded-decision: warning
  possible-decision: error
  record-required: off
  record-quality: notice
  record-number: warning
  outdated-instruction: error
  missing-commands: off
  stale-command: notice
  package-manager: warning
  conflicting-instructions: error
  stale-path: off
  machine-local: notice
  rationale: warning
  handoff: error
  untracked-follow-up: off
  state-file: notice
  diary: warning
  lost-instruction: error
  unreadable: off
  config: notice
waivers:
  \tlabel: yes
`;
  const MEANING = {
    size: {
      'max-lines': 300,
      'max-characters': 50_000,
      'max-startup-tokens': 12_000,
      allowance: 0,
      overrides: [
        { files: ['.claude/rules/reference/**', 'docs/*.{md,mdc}'], 'max-lines': 500, 'max-characters': 90_000 },
      ],
    },
    extends: null,
    agents: ['claude', 'codex', 'gemini', 'copilot', 'cursor', 'windsurf'],
    exclude: ['samples/**', '08'],
    decisions: { records: ['docs/why'], 'also-count': ['CONTRIBUTING.md'], 'require-for': ['db/schema'], shared: [] },
    'state-files': ['docs/état.md'],
    checks: {
      'no-instructions': 'off',
      'broken-import': 'notice',
      'shadowed-instructions': 'warning',
      'rule-scope': 'error',
      hook: 'off',
      'file-size': 'notice',
      'startup-size': 'warning',
      truncated: 'error',
      'skill-size': 'off',
      'memory-index': 'notice',
      'unrecorded-decision': 'warning',
      'possible-decision': 'error',
      'record-required': 'off',
      'record-quality': 'notice',
      'record-number': 'warning',
      'outdated-instruction': 'error',
      'missing-commands': 'off',
      'stale-command': 'notice',
      'package-manager': 'warning',
      'conflicting-instructions': 'error',
      'stale-path': 'off',
      'machine-local': 'notice',
      rationale: 'warning',
      handoff: 'error',
      'untracked-follow-up': 'off',
      'state-file': 'notice',
      diary: 'warning',
      'lost-instruction': 'error',
      unreadable: 'off',
      config: 'notice',
    },
    waivers: { label: 'yes' },
  };

  test.each([
    ['UTF-8', RELEASED],
    ['a byte-order mark', `\uFEFF${RELEASED}`],
    ['CRLF', RELEASED.replaceAll('\n', '\r\n')],
    ['no final newline', RELEASED.trimEnd()],
    ['an end marker', `${RELEASED}...\n`],
    ['UTF-16LE', Buffer.from(`\uFEFF${RELEASED}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${RELEASED}`, 'utf16le').swap16()],
  ])('opens whole when saved with %s', async (_name, text) => expect(await configOf(text)).toEqual(MEANING));

  test.each(
    Object.entries({
      '10_000': 10_000,
      '+10__000': 10_000,
      '10_000.0': 10_000,
      '300.': 300,
      '1E+4': 10_000,
      '.25e3': 250,
      '1e10': 1e10,
      '0300': 192,
      '0x1_F': 31,
      '0b1_01': 5,
      '!!int 1_000': 1_000,
      '!!float 20': 20,
    }),
  )('reads the number %s as %d', async (written, value) => {
    expect((await configOf(`size:\n  allowance: ${written}`)).size.allowance).toBe(value);
  });

  test.each(['no', 'on', 'off', '09', '0o7', '01.5', '10_', '_10', 'v1', '1.2.3', '2026-01-12'])(
    'reads %s as text',
    async (label) => {
      expect((await configOf(`waivers:\n  label: ${label}`)).waivers.label).toBe(label);
    },
  );

  test('may be JSON indented with tabs', async () => {
    expect(await configOf(JSON.stringify(MEANING, null, '\t'))).toEqual(MEANING);
  });
});

describe('defaults', () => {
  test('apply with no file', () => expect(defaultConfig()).toEqual(DEFAULTS));

  test.each([
    '',
    '# nothing yet\n',
    '---\n',
    'size:\nagents:\nexclude:\ndecisions:\nchecks:\nwaivers:\n',
    'size:\n  overrides:\nwaivers:\n  label:',
  ])('fill in %j', async (text) => expect(await configOf(text)).toEqual(DEFAULTS));

  test('fill in the rest of a section', async () => {
    expect((await configOf('size: { max-lines: 1 }')).size).toEqual({ ...DEFAULTS.size, 'max-lines': 1 });
  });
});

describe('an invalid configuration', () => {
  const OVERRIDES = 'size:\n  max-lines: 9\n  overrides:\n    - files: [a]\n      max-lines: 9\n';
  test.each([
    ['agents:\nexlude: [a]', 2, '`exlude` is not a known key; the nearest is `exclude`'],
    ['size:\n  allowance: 1\n  max-line: 3', 3, '`size.max-line` is not a known key; the nearest is `max-lines`'],
    ['size:\n  alowance: 1', 2, '`size.alowance` is not a known key; the nearest is `allowance`'],
    ['decisions:\n  record: []', 2, '`decisions.record` is not a known key; the nearest is `records`'],
    ['waivers:\n  labels: a', 2, '`waivers.labels` is not a known key; the nearest is `label`'],
    ['checks:\r\n\r\n  dairy: off', 3, '`checks.dairy` is not a known key; the nearest is `diary`'],
    [
      'size:\n  overrides:\n    - files: []\n      file: a',
      4,
      '`size.overrides.0.file` is not a known key; the nearest is `files`',
    ],
    ['max_lines: 3', 1, '`max_lines` is not a known key; write `max-lines`, and indent it under `size`'],
    ['size:\nmax-lines: 3', 2, '`max-lines` is not a known key; indent it under `size`'],
    ['size:\n  exclude: []', 2, saying('`size.exclude` is not a known key; it belongs at the top level')],
    ['SIZE:', 1, '`SIZE` is not a known key; the nearest is `size`'],
    ['size:\n  <<: { max-lines: 3 }', 2, saying('`size.<<` is not a known key')],
    [`${OVERRIDES}    - max-lines: 3`, 6, '`size.overrides.1.files` is missing'],
    [`${OVERRIDES}    - files: [b]\n      max-lines: 0`, 7, '`size.overrides.1.max-lines` must be 1 or more, not `0`'],
    [`${OVERRIDES}    - files:\n        - b\n        - ''`, 8, saying('`size.overrides.1.files.1` must be a path')],
    ['# max-lines: 1\nsize:\n  max-lines: many', 3, '`size.max-lines` must be a whole number, in digits, not `"many"`'],
    ['size:\n  max-lines: 10,000', 2, '`size.max-lines` must be a whole number, in digits, not `"10,000"`'],
    ['size:\n  max-lines: "0300"', 2, saying('must be a whole number')],
    ['size:\n  allowance: ""', 2, saying('must be a whole number')],
    ['size:\n  max-lines: 1.5', 2, '`size.max-lines` must be a whole number, not `1.5`'],
    ['size:\n  max-lines: "0"', 2, '`size.max-lines` must be 1 or more, not `0`'],
    ['size:\n  allowance: -1', 2, '`size.allowance` must be 0 or more, not `-1`'],
    ['size:\n  max-lines:\n\n  allowance: 1', 2, saying('`size.max-lines` is empty; give it a whole number')],
    ['\nsize: 300', 2, '`size` must be keys and values, not `300`'],
    ['\nchecks:\n  - diary: off', 2, '`checks` must be keys and values, not a list'],
    ['exclude: samples', 1, '`exclude` must be a list, not `"samples"`; put it between `[` and `]`'],
    ['\nexclude: [a,\n  7]', 3, '`exclude.1` must be a path or glob, not `7`; put it in quotes'],
    ['exclude: [""]', 1, '`exclude.0` must be a path or glob, not `""`'],
    ['exclude: ["a*b*c*d*"]', 1, '`exclude.0` must be a glob with fewer braces and wildcards, not `"a*b*c*d*"`'],
    ['waivers:\n  label: true', 2, '`waivers.label` must be a label name, not `true`; put it in quotes'],
    ['checks:\n  diary: no', 2, '`checks.diary` must be one of off, notice, warning, error, not `"no"`'],
    ['checks:\n  diary: true', 2, saying('not `true`')],
    ['agents: [Clod]', 1, expect.stringMatching(/^`agents.0` must be one of claude, .*, not `"Clod"`$/)],
    ['{\n\t"size": {\n\t\t"allowance": []\n\t}\n}', 3, saying('`size.allowance` must be')],
    ['- size', 1, 'it must be keys and values, not a list'],
    ['size', 1, 'it must be keys and values, not `"size"`'],
  ])('%j is reported on line %d', async (text, line, problem) => expect(await parse(text)).toEqual({ line, problem }));

  describe.each([
    ['LF', (text: string) => text],
    ['CRLF and a byte-order mark', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`],
  ])('saved with %s', (_name, saved) => {
    // The first line has each kind of odd character, where it does no harm.
    test.each([
      ['size:\n\tmax-lines: 3\n\tallowance: 4', 3, 'a tab is used to indent; use spaces'],
      ['size:\n  max-lines: 3\n\tallowance: 4', 4, 'a tab'],
      ['size:\n\u00A0\u00A0max-lines: 3', 3, 'a no-break'],
      ['size:\u00A0\n  max-lines: 3', 2, 'a no-break'],
      ['size:\n  max-lines:\u00A03', 3, 'a no-break'],
      ['size:\n  max-lines\u200B: 3', 3, 'an invisible character'],
      ['```yaml\nsize:\n```', 2, 'code fence'],
      ['size:\n```', 3, 'code fence'],
      ['checks:\n  diary: “off”', 3, 'curly quotes'],
      ['size:\n  max-lines: ‘3’', 3, 'curly quotes'],
      ['exclude:\n  – a', 3, 'stands for a hyphen'],
      ['size:\n  max-lines:3\n  allowance: 4', 3, 'a space is missing'],
      ['size:\n<<<<<<< HEAD\n  max-lines: 3\n=======\n>>>>>>> topic', 3, 'a merge conflict'],
      ['size:\nexclude:\n\n# Again:\nsize:', 6, '`size` is given twice'],
      ['checks:\n  diary: off\n  hook: off\n  diary: error', 5, '`diary` is given twice'],
      ['size:\n  max-lines: 3\n allowance: 4', 4, 'the indentation is uneven'],
      ['size:\n  max-lines: 3\n    allowance: 4', 4, 'the indentation is uneven'],
      ['agents:\nsize\n  max-lines: 3', 3, 'lacks its colon'],
      ['agents:\nsize', 3, 'lacks its colon'],
      ['agents: [claude]\nexclude: [a, [b],\n  c\n\nsize:', 3, 'a `[` is never closed'],
      ['exclude:\n  - "a"\n  - "b\n  - c\nsize:', 4, 'a `"` is never closed'],
      ['exclude:\n  - a\n  - **/b', 4, '`**/b` starts with `*`; put it in quotes'],
      ['exclude:\n  - !a/b\nsize:', 3, 'put the value in quotes'],
      ['exclude:\n  - {a,b}/c', 3, 'put the value in quotes'],
      ['waivers:\n  label: size: waived', 3, 'put the value in quotes'],
      ['exclude: ["a\\docs"]', 2, 'write paths with `/`'],
      ['size:\nexclude: &all\n  - a\nstate-files: *all', 3, 'anchors are not supported'],
      ['size:\n---\nexclude: [a]', 3, 'a second YAML document'],
      ['size:\nexclude: ["a" "b"]', 3, 'it is not valid YAML (`Missing ,'],
      ['size:\nexclude: [\u0001]', 3, 'non-printable'],
      // A slip that is not the cause is not blamed.
      ['exclude:\n\t- a\nagents: [clod]', 4, '`agents.0` must be one of'],
      ['exclude: [“a”]\nagents: [clod]', 3, '`agents.0` must be one of'],
    ])('%j is blamed on line %d: %s', async (text, line, cause) => {
      expect(await parse(saved(`# “Ours”\u00A0–\t\u200B\n${text}`))).toEqual({ line, problem: saying(cause) });
    });
  });

  test('in Latin-1 is told to be saved as UTF-8', async () => {
    expect(await parse(Buffer.from('size:\n\u00A0 max-lines: 3', 'latin1'))).toEqual({
      line: 2,
      problem: saying('as UTF-8'),
    });
  });

  test.each([
    ['very long', `${'# A note.\n'.repeat(4_000)}size:\nsize:`, 4_002],
    ['very deep', `\nsize: ${'['.repeat(30_000)}`, 2],
  ])('that is %s still gets a line', async (_name, text, line) => {
    expect(await parse(text)).toEqual({ line, problem: saying('not valid YAML') });
  });
});

test.each([
  ['size: { max-lines: "300", allowance: \'0\' }', 'size: { max-lines: 300, allowance: 0 }'],
  [
    'size: { overrides: [{ files: [a], max-lines: " 1_000" }] }',
    'size: { overrides: [{ files: [a], max-lines: 1000 }] }',
  ],
  ['size:\n  max-lines: 300\u00A0', 'size: { max-lines: 300 }'],
  ['checks: { diary: ERROR, hook: Off, handoff: false }', 'checks: { diary: error, hook: off, handoff: off }'],
  ['agents: [Claude, CODEX]', 'agents: [claude, codex]'],
])('%j means the same as %j', async (text, usual) => expect(await configOf(text)).toEqual(await configOf(usual)));

test('paths and labels keep their case, and stay text even if they are digits', async () => {
  expect(await configOf('exclude: [Docs, "300"]\nwaivers: { label: ERROR }')).toMatchObject({
    exclude: ['Docs', '300'],
    waivers: { label: 'ERROR' },
  });
});

describe('the configuration for a pull request', () => {
  const read = (tip: string | null, head: string | null) => {
    const commit = (text: string | null) => snapshotOf(text === null ? {} : config(text));
    return readConfig({ path: '.github/cold-start.yml', knownIds: KNOWN_IDS }, commit(tip), commit(head));
  };

  test("is the base branch's, whatever the pull request proposes", async () => {
    expect((await read('exclude: [a]', 'exclude: [b]')).exclude).toEqual(['a']);
    expect(await read(null, 'exclude: [b]')).toEqual(DEFAULTS);
  });

  test('is the default if the pull request fixes an invalid file', async () => {
    expect(await read('sise: 1', 'exclude: [b]')).toEqual(DEFAULTS);
  });

  test('is an error that names the file and line while the file stays invalid', async () => {
    await expect(read('\nsize: 1', 'sise: 1')).rejects.toStrictEqual(
      new InputError(
        'The configuration in `.github/cold-start.yml` on the base branch is invalid: `size` must be keys and values, not `1`. Correct line 2.',
      ),
    );
  });

  test('is an error if the file is too large', async () => {
    const huge = '#'.repeat(5 * 1024 * 1024 + 1);
    await expect(read(huge, 'sise: 1')).rejects.toThrow('it is too large to read. Correct line 1.');
  });
});

describe('settings for one path', async () => {
  const isExcluded = exclusionMatcher(await configOf('exclude: [samples]'));

  test.each(
    `samples node_modules a/Vendor vendored third_party third-party .venv site-packages fixture __fixtures__ testdata
    test-data test_fixtures __snapshots__`.split(/\s+/),
  )('%s is excluded', (folder) => expect([folder, `${folder}/CLAUDE.md`].map(isExcluded)).toEqual([true, true]));

  test.each(['src', 'a/samples', 'vendors', 'my-vendor', 'tests', 'data'])('%s is not excluded', (folder) => {
    expect(isExcluded(`${folder}/CLAUDE.md`)).toBe(false);
  });

  test('each budget comes from the last matching override that sets it', async () => {
    const budgets = await configOf(`size:
  overrides:
    - { files: [docs], max-lines: 300, max-characters: 900 }
    - { files: [docs/long.md], max-lines: 500 }`);
    expect(fileBudget(budgets, 'CLAUDE.md')).toEqual({ lines: 200, characters: 40_000 });
    expect(fileBudget(budgets, 'docs/a.md')).toEqual({ lines: 300, characters: 900 });
    expect(fileBudget(budgets, 'CLAUDE.md', 'docs/long.md')).toEqual({ lines: 500, characters: 900 });
  });
});

describe('values of flags and inputs', () => {
  test('a choice is accepted in any case, and a wrong one lists the choices', () => {
    expect(oneOf('--format', 'JSON', ['text', 'json'])).toBe('json');
    expect(() => oneOf('--format', 'xml', ['text', 'json'])).toThrow(
      '--format cannot be `xml`. Use one of text, json.',
    );
  });

  test.each(['1', '200', '999999999'])('%s is a positive integer', (value) => {
    expect(positiveInteger('max-lines', value)).toBe(Number(value));
  });

  test.each(['0', '-1', '01', '1.5', '1e3', '10k', '1000000000'])('%s is refused', (value) => {
    expect(() => positiveInteger('max-lines', value)).toThrow(
      `max-lines cannot be \`${value}\`. Use a whole number above 0`,
    );
  });
});
