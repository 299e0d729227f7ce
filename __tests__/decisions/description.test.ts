import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.js';
import { ISSUE_REFERENCE, parseDescription } from '../../src/decisions/description/description.js';
import { isRoutine, NO_PULL_REQUEST } from '../../src/decisions/description/pull-request.js';
import { decisionsOf } from '../helpers/decisions.js';
import { check } from '../helpers/memory.js';

const base = { '.github/pull_request_template.md': 'Decision: what you chose\n' };
const markedIn = async (body: string) =>
  (await decisionsOf({ base, body })).filter(({ source }) => source === 'marked');
const FOR_ONE_CHANGE = [
  'a constant for the gate timer, with no new setting',
  'a second try when the barrier sticks on its way down',
  'the old log format for the time of each opening',
];
const parse = (body: string) => parseDescription(body, []);
const proseOf = (body: string) => parse(body).prose.map(({ text }) => text.trim());

test.each([
  'Decision: ramps are steel',
  'decision: ramps are steel',
  '**Decision:** ramps are steel',
  '**Decision**: ramps are steel',
  '**Decision: ramps are steel**',
  '1. __DECISION:__ ramps are steel',
  '\uFEFFDecision:\u00A0ramps are\r\nsteel\r\n',
  'Wood rots.\nDecision: ramps are steel\nFixes #3',
  '<!-- hint --> Decision: ramps are steel',
  '<details><summary>More</summary>\nDecision: ramps are steel\n</details>',
  '**Decision:**\n- ramps are steel',
  '### Decision: ramps are steel',
  'Decision：ramps are steel',
  'Decision : ramps   are steel',
  'Decision: ramps are steel\n**Test plan:** walk on one',
  'Decision: ramps are steel\n\nWood rots.',
  'Short line\ndecision: ramps are steel',
  'The harbour board met twice, and in the end it made up its mind.\ndecision: ramps are steel',
  'The harbour board met twice and in the end it came to this\nDecision: ramps are steel',
  'Type `<!--` there.\nDecision: ramps are steel\nNote: and `-->` here.',
  '<!-- cursor_summary -->\n\nSummary.\n\n<!-- /cursor_summary -->\n\nDecision: ramps are steel',
  '<!-- cursor_summary -->\n\nDecision: ramps are steel',
  '## Summary by Reviewbot\n\nSummary.\n\n## Mine\n\nDecision: ramps are steel',
  '## Summary by Reviewbot\n\n- Summary\n\n***\n\nDecision: ramps are steel',
  '<details>\n\n### v3.1.0\n\n- Faster\n\n</details>\n\nDecision: ramps are steel',
  '## Node 22.1.0\n\nDecision: ramps are steel',
  '-\u00A0Decision:\u00A0ramps are steel\u00A0\n\u00A0\nWood rots.',
  'Decision 2: ramps are steel',
  '- **Decision #12:** ramps are steel',
  'Decision B: ramps are steel',
  'Decision (D2): ramps are steel',
  'Decisions: ramps are steel',
  '**Decisions:**\n\n1. ramps are steel',
  '📌 Decision: ramps are steel',
  '**⚖️ Decision:** ramps are steel',
  ':bulb: **Decision:** ramps are steel',
  '<b>Decision:</b> ramps are steel',
  '<strong>Decision: ramps are steel</strong>',
  '\u001b[32mDecision:\u001b[0m ramps are steel',
  'Decision 1/2: ramps are steel',
  'Decision No. 4: ramps are steel',
  '**2. Decision:** ramps are steel',
  '1️⃣ Decision: ramps are steel',
  '\u200bDecision: ramps are steel',
  'Decision 3 (piers): ramps are steel',
  'Decision [piers]: ramps are steel',
  '### Decisions:\n\n- ramps are steel',
  '> [!IMPORTANT]\n> **Decision:** ramps are steel',
  '## Changelog\n\n- A ramp\n\nDecision: ramps are steel',
  'Design decision: ramps are steel',
  '**Decision** — ramps are steel',
  '- [x] **Decision:** ramps are steel',
  'Wood rots. Decision: ramps are steel',
  'Decisions (1):\n- ramps are steel',
  'Decision: ramps are steel\nReviewed with: the harbour board',
])('%j marks a decision', async (body) => {
  expect(await markedIn(body)).toMatchObject([{ text: 'ramps are steel' }]);
});

test.each([
  'Decision: none.',
  'Decision: _N/A_',
  'Decision: no decisions in this PR',
  'Decision:',
  'Decision: No.',
  'Decision: TBD',
  'Decision: nothing yet (see the thread)',
  'Decision: no new decisions',
  'Decision: no cars on deck?',
  'Decision: nothing worth recording',
  'Decision: no lasting design decisions in this change.',
  'Decision: none - only a typo',
  'Decision: n/a since only tests change',
  'Decision: not needed',
  'Decision: none\nOwner: the kiosk team',
  'Decision: ✅ Approved with minor comments',
  'Decision: **REQUEST CHANGES** until the ramp test passes',
  'Decision: ship it!',
  'Decision: safe to merge after the freeze',
  'Decision: (none)',
  'Decision: N.A.',
  'Decision: there were none',
  'Decision: this change introduces no design decisions.',
  'Decision: nothing that a later reader needs',
  'Decision: keine Entscheidung',
  'Decision: none identified at this stage',
  'Decision: 特になし。',
  'Decision: to be determined',
  'Decision: <what>, because <why>',
  'Decision: NEEDS_REVISION',
  'Decision: GO for release',
  'Decision: conditional approval',
  'Decision: looks good',
  'Decision: approved by @harbour-master',
  '## Release notes\n\n- Decision: fare tables take ranges',
  '<details><summary>Changelog of the driver</summary>\n\n- Decision: the timer is longer\n\n</details>',
  '**Work log**\n\n- Decision: added gate tests.',
  '> [!NOTE]\n> The board wrote:\n> Decision: ramps are steel',
  'Decision tree: ramps are steel',
  'Decision log: three new rows',
  '"decision": "allow"',
  '## [3.1.0](https://example.com/compare) (2026-05-04)\n\n### Features\n\nDecision: ramps are steel',
  'Summary by Reviewbot\n---\n\nDecision: ramps are steel',
  '### Decision: what you chose',
  '**Question:** Is the gate in scope?\n\n**Decision:** Painted it as part of this PR.',
  '## Work log\n\n- Decision: restored the old margins.',
  '- **Blocking:** The build failed.\n  - **Decision:** Left the cache alone.',
  'The harbour board met twice and in the end it came to these three\ndecisions: ramps are steel.',
  '## Decision log\n\n- **Non-blocking:** Two lookups would do.\n  - **Decision:** Use a map.',
  '# Implementation plan\n\n## Both gates open\n\nDecision: the first wins.\n\nImplementation: take the lock.',
  'Decision: [your choice]',
  'Decision: {choice}.',
  'Decision: ...',
  'Decision:\nReason:\nAlternatives:',
  'Decision: {{ choice }}\nReason: {{ reason }}',
  'Decision: _(optional, delete if unused)_',
  "Decision: there isn't one.",
  'Design decisions:\n- a constant for the gate timer',
  'Design decision: the timer',
  '- [x] Decision: written down',
  'The harbour board met twice and in the end we only restate its\ndesign decision: ramps are steel.',
  'Decision:\n\nRamps are steel.',
  'Changes:\n- ramps are steel',
  'Decision: none\n- ramps are steel',
  'Our decision: ramps are steel',
  '> Decision: ramps are steel',
  '```\nDecision: ramps are steel\n```',
  'A `span over\nDecision: two lines`',
  'Decision: ramps | Why\n-|-\nsteel | rot',
  '<!--\nDecision: ramps are steel',
  '<blockquote>\nDecision: ramps are steel\n</blockquote>',
  '## Summary by Reviewbot\n\n### Details\n\nDecision: ramps are steel',
  '<!-- This is an auto-generated comment -->\n\nDecision: ramps are steel\n\n<!-- end of it -->',
  'Decision: <what and why>',
  'Decision: what you chose',
  'Decision: should ramps be steel?',
  '- [ ] Decision: ramps are steel',
  '    Decision: ramps are steel',
  '`Decision: ramps are steel`',
  'Text <!--\nDecision: ramps are steel\n--> text',
  '<pre>\nDecision: ramps are steel\n</pre>',
  'The harbour board met twice and in the end we only restate its\ndecision: ramps are steel.',
])('%j marks none', async (body) => {
  expect(await markedIn(body)).toEqual([]);
});

test.each([
  'no cars on the upper deck',
  'none of the gates are red',
  'no-shows pay in full',
  '[Ramps] are steel',
  'nothing is written to the kiosk’s disk',
  'no decision logic lives in views',
  'pending-payment bookings expire after an hour',
  'approve group bookings by hand',
  'merge with squash only',
  'reject tickets without a barcode',
  'Go, because the kiosk needs one binary',
  'allow bicycles on the lower deck',
  'no new dependencies',
  'nothing that floats may be stowed below',
  'approve with two keys for refunds',
])('%j is a decision, although it starts like a placeholder', async (text) => {
  expect(await markedIn(`Decision: ${text}`)).toMatchObject([{ text }]);
});

test('each decision has its own lines, and its own Recorded-in', async () => {
  expect(
    await markedIn(
      'Intro.\n\nDecision: ramps are\nsteel\nDecision: gates are red\nRecorded-in: https://wiki.example.com/gates',
    ),
  ).toMatchObject([
    { line: 3, endLine: 4, status: 'missing' },
    { line: 5, endLine: 5, status: 'elsewhere' },
  ]);
});

test('a label ends a marker that is one long path', () => {
  const path = 'docs/decisions/2026-05-04-ramps-are-made-of-steel.md';
  expect(parse(`Decision: ${path}\nChange: the ramp`).marked).toMatchObject([{ text: path }]);
});

test('a bare marker marks each item of the list below it, and no later list', () => {
  expect(parse('Decision:\n- ramps are steel\n- gates are\n  red\n\nAlso:\n- a button').marked).toMatchObject([
    { text: 'ramps are steel', line: 2, endLine: 2 },
    { text: 'gates are red', line: 3, endLine: 4 },
  ]);
});

test('Recorded-in belongs to the decision above it, and the first one with a value counts', () => {
  const body =
    'Recorded-in: a.md\nDecision: ramps\nDecision: gates\nRecorded-in:\nRecorded-in: b.md\nRecorded-in: c.md';
  expect(parse(body).marked.map(({ recordedIn }) => recordedIn)).toEqual([undefined, 'b.md']);
});

test.each([
  ['Decision:\n- ramps\n- gates\n\nRecorded-in: a.md', ['a.md', 'a.md']],
  ['Decisions:\n- ramps\n- gates\nRecorded-in: a.md', ['a.md', 'a.md']],
  ['- Decision: ramps\n- Decision: gates\n\nRecorded-in: a.md', ['a.md', 'a.md']],
  ['Decision:\n- ramps\n- gates\n  Recorded-in: a.md', [undefined, 'a.md']],
  ['Decision:\n- ramps\n  - Recorded-in: a.md\n- gates\n\nRecorded-in: b.md', ['a.md', 'b.md']],
  ['Decision: ramps\n\nDecision:\n- gates\n\nRecorded-in: a.md', [undefined, 'a.md']],
])('in %j, Recorded-in gives %j', (body, expected) => {
  expect(parse(body).marked.map(({ recordedIn }) => recordedIn)).toEqual(expected);
});

test.each([
  ['Decision:\nRamps are steel.', ['Ramps are steel.']],
  ['Decision:\n- ramps are steel', ['ramps are steel']],
  ['Decision:\nTicket: FERRY-1', []],
  ['Decision:\n', []],
])('with a bare marker in the template, %j marks %j', async (body, expected) => {
  const decisions = await decisionsOf({ base: { 'pull_request_template.md': 'Decision:\nTicket:\n' }, body });
  expect(decisions.map(({ text }) => text)).toEqual(expected);
});

test.each([
  ['- Decision: the gate timer waits longer', 0],
  ['Decision: stay on version 2 of the gate driver, because 3 needs a new kernel.', 1],
])('in a dependency update, %j leaves %i decisions', async (body, count) => {
  expect(await decisionsOf({ title: 'chore(deps): update gate-driver to v2.9', body })).toHaveLength(count);
});

test.each([
  ['Decision: renamed the helper, because its name misled.', 'warning'],
  ['Decision: leave the gate timer for a follow-up.', 'warning'],
  ['## Agent log\n\nDecision: use a map for the lookup.', 'warning'],
  ['# AI context\n\n## Human decisions\n\nDecision: paint gates before ramps.', 'warning'],
  ['## Review disposition\n\nDecision: a narrow fix for the gate.', 'warning'],
  ['## Context\n\nDecision: paint gates before ramps.', 'error'],
  ['Decision: did not route the gate through the hub.', 'warning'],
  ['Decision: do not route gates through the hub.', 'error'],
  ['Decision: :lock: gates stay shut at night.', 'error'],
  ['Question: red or green?\nDecision: gates are red.', 'warning'],
  ['Decision: added gate tests.', 'warning'],
  ['Decision: added sailings are announced a week ahead.', 'error'],
  ['Decision: only touched the gate timer.', 'warning'],
  ['Decision: split the ramp work into a separate PR.', 'warning'],
  ['Decision: no changeset, since only tests change.', 'warning'],
  ['Decision: no tests may use the network.', 'error'],
  ['Decision: no real impact, only a refactor.', 'warning'],
  ['Decision: merge after #12 lands', 'warning'],
  ['Decision: blocked on the harbour board', 'warning'],
  ['Decision: CI must pass before a merge.', 'error'],
  ['Decision: no tickets without a barcode.', 'error'],
  ['Decision: fixed fares for all routes.', 'error'],
  ['## Execution log\n\nDecision: use a map.', 'warning'],
  ['## Notes from the agent\n\nDecision: use a map.', 'warning'],
  ['## Audit log\n\nDecision: rows are signed.', 'error'],
  ['## Design review\n\nDecision: rows are signed.', 'error'],
  ['Decision: DEFER', 'warning'],
  ['Decision: removed two stale gate flags.', 'warning'],
  ['Decision: removed routes return 410.', 'error'],
  ["Decision: kept main's fare table.", 'warning'],
  ['Decision: capped the fare on every route.', 'error'],
  ['Decision: retry the flaky gate job.', 'warning'],
  ['Decision: shorten the gate label, as requested.', 'warning'],
  ['Decision: the test database is rebuilt each night.', 'error'],
  ['Task: mend the gate.\nDecision: oil the hinge.', 'warning'],
  ['Task: mend the gate.\nDecision: hinges are brass.', 'error'],
  ['Harbour bot summary\n\nDecision: send to the night shift', 'warning'],
  ['## Security review\n\nDecision: lock the kiosk, because cash went astray.', 'error'],
  ['## Upstream release notes\n\nDecision: the old driver is gone.', 'warning'],
  ['Design decision: ramps are steel.', 'warning'],
  ['Design decision: ramps are steel, because wood rots.', 'error'],
  ['- [x] Decision: gates must fail shut.', 'error'],
  ['Decision: fail closed.', 'error'],
  ['Decision: see the thread above', 'warning'],
  ['<details><summary>Agent log</summary>\n\nDecision: use a map.\n\n</details>', 'warning'],
  ['<details><summary>Agent log</summary>\n\nDone.\n\n</details>\n\nDecision: use a map.', 'error'],
  ['## Release notes\n\n- Decision: gates are red, because blue fades.', 'warning'],
  ['New fields:\n\n- decision: what the gate did\n- actor: who asked', 'warning'],
  ['- decision: gates are red\n- why: blue fades', 'error'],
  ['Decision: go with option B.', 'warning'],
  ['Decision: a longer ramp (approach a)', 'warning'],
  ['Decision: pursue **Approach A**.', 'warning'],
  ['Decision: a patch in the gate test (below).', 'warning'],
  ['Decision: approach piers from the north.', 'error'],
  ['Decision: keep it as a constant.', 'warning'],
  ['- Constraint: the gate is slow.\n- Decision: add a timer.', 'warning'],
  ['## Agent log\n\nQuestion: red or green?\nDecision: gates are always red.', 'warning'],
  [`Decisions: ${FOR_ONE_CHANGE.join(', and ')}.`, 'warning'],
  [`Decisions:\n- ${FOR_ONE_CHANGE.join('\n- ')}`, 'warning'],
  [`Decision:\n- ${FOR_ONE_CHANGE.join('\n- ')}`, 'error'],
  [`Decisions:\n- ${FOR_ONE_CHANGE.join(', because gates jam\n- ')}`, 'error'],
  ['Decisions:\n- gates are red\n- ramps are steel\n- fares are whole cents', 'error'],
  ['Decision: https://wiki.example.com/gates', 'warning'],
  ['- Decision C: the gate test passes now.\n- Decision A: two gaps remain.', 'warning'],
  ['Decision 9: gates are red.\nDecision 10: ramps are steel.', 'error'],
  ['Decision: see #88', 'warning'],
  ['Decision: old tickets print without a logo. Acceptable, as they expire soon.', 'warning'],
  ['Decision: the fares shown are public. No server change needed.', 'warning'],
  ['Decision: late sailings are acceptable, because safety comes first.', 'error'],
  ['Decision: no ticket is needed on the night ferry.', 'error'],
  ['Decision: renamed the helper.\nRecorded-in: no-such-file.md', 'error'],
  ['Decision: replaced the XML feed with JSON.', 'error'],
  ['Decision: cancelled sailings are refunded in full.', 'error'],
  ['Decision: gates are red, because the paint in this PR fades.', 'error'],
  ['Context: gates fade.\nDecision: gates are red.\nConsequences: more paint.', 'error'],
  ['## Self-review\n\nFine.\n\n## Why\n\nDecision: gates are red.', 'error'],
])('%j, which nothing records, is reported as: %s', async (body, severity) => {
  expect((await check({ body })).fresh).toContainEqual(
    expect.objectContaining({ check: 'unrecorded-decision', severity }),
  );
});

test('marked decisions beyond the limit are left out', async () => {
  const body = Array.from({ length: LIMITS.decisions + 1 }, (_, n) => `Decision: gate ${n} is red`).join('\n');
  expect(await markedIn(body)).toHaveLength(LIMITS.decisions);
});

test('a description may be as long as the limit, and no longer', () => {
  expect(parse('a'.repeat(LIMITS.bodyCharacters)).lines).toHaveLength(1);
  expect(() => parse('a'.repeat(LIMITS.bodyCharacters + 1))).toThrow('1,048,576 characters');
});

describe("the author's prose", () => {
  test('has paragraphs and list items, without headings, checklists, markers and trailers', () => {
    const body = '# Why\n\nWood rots.\nDecision: ramps\nare steel\n\n- [x] Tested\n- A gate\n\nSigned-off-by: a bot';
    expect(proseOf(body)).toEqual(['Wood rots.', 'A gate']);
  });

  test('has the text of a details element, without its summary', () => {
    expect(proseOf('<details><summary>More</summary>\nWood rots.\n</details>')).toEqual(['Wood rots.']);
  });

  test.each([
    ['PULL_REQUEST_TEMPLATE.md', 0],
    ['docs/pull_request_template.txt', 0],
    ['.github/PULL_REQUEST_TEMPLATE/feature.md', 0],
    ['.github/issue_template.md', 1],
    ['src/pull_request_template.md', 1],
  ])('repeats a line of %s, which leaves %i decisions', async (path, count) => {
    const scenario = { base: { [path]: '1. [ ] Decision: ramps are steel\n' }, body: '**Decision:** ramps are steel' };
    expect(await decisionsOf(scenario)).toHaveLength(count);
  });

  test('is not hidden by a template that the pull request itself adds', async () => {
    const body = 'Decision: ramps are steel';
    expect(await decisionsOf({ head: { 'pull_request_template.md': body }, body })).toHaveLength(1);
  });
});

test.each([
  ['stale-path the file is generated', 'stale-path', 'the file is generated'],
  ['`Stale-Path`: the file is generated', 'stale-path', 'the file is generated'],
  ['stale-path — a well-known name', 'stale-path', 'a well-known name'],
  ['stale-path <reason>', 'stale-path', ''],
  ['stale-path ...', 'stale-path', ''],
  ['stale-path', 'stale-path', ''],
])('the waiver %j has a target and a reason', (value, target, reason) => {
  expect(parse(`Intro.\n\nCold-start-waive: ${value}`).waivers).toEqual([{ target, reason, line: 3 }]);
});

test('issue references are told from names that look like them', () => {
  const references = ['See #12', 'harbour/ferry#12', 'https://example.com/a/b/issues/12', 'FERRY-12'];
  const others = ['UTF-8', 'SHA-256', 'ADR-7', '&#12;', 'page#2', '# 12'];
  expect([...references, ...others].filter((text) => ISSUE_REFERENCE.test(text))).toEqual(references);
});

test.each([
  [{ author: 'dependabot[bot]' }, true],
  [{ author: 'app/renovate' }, true],
  [{ title: 'chore(deps-dev): update the test runner' }, true],
  [{ title: 'Bump left-pad from 1.0.0 to 2.0.0' }, true],
  [{ title: 'build: bump the lint group with 2 updates' }, true],
  [{ title: 'Update dependency left-pad to v2' }, true],
  [{ title: 'Lock file maintenance' }, true],
  [{ title: 'chore(release): publish' }, true],
  [{ title: 'chore(main): release ferry 2.0.0' }, true],
  [{ title: 'Version Packages' }, true],
  [{ title: 'v2.10.0-beta.1' }, true],
  [{ author: 'copilot-swe-agent[bot]' }, false],
  [{ author: 'not-renovate' }, false],
  [{ title: 'chore(deps): replace Moment with Luxon' }, false],
  [{ title: 'Release the lock after a booking' }, false],
  [{ title: 'Explain how to bump version numbers' }, false],
  [{ title: '2.0.0 drops the XML feed' }, false],
])('whether %j is a dependency update or a release: %s', (fields, expected) => {
  expect(isRoutine({ ...NO_PULL_REQUEST, ...fields })).toBe(expected);
});

test.each([
  '- Decision::Allow now carries the number of the gate.',
  '# AI session context\n\n## Implementation decisions\n\nDecision: the gate gets a timer.',
])('%j marks no decision', async (body) => {
  expect(await markedIn(body)).toEqual([]);
});
