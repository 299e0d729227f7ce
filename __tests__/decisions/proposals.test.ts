import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { applyProposal } from '../../src/decisions/drafting/new-record.js';
import { saying } from '../helpers/cases.js';
import { check, checkRepository, repositoryFor } from '../helpers/cli.js';
import { Repository } from '../helpers/repository.js';
import { FARES, guide, MARKED, rules } from '../helpers/samples.js';

const STATEMENT = 'Keep bookings in SQLite rather than Firestore, because the kiosk works offline.';

const CONVENTIONS: Record<string, { base: any; path: string; text: string }> = {
  'no convention': { base: {}, path: 'docs/decisions/2026-05-04-keep-bookings-in-sqlite.md', text: 'Date: 2026-05-04' },
  'adr-tools': {
    base: { 'doc/adr/0001-fares.md': FARES },
    path: 'doc/adr/0002-keep-bookings-in-sqlite.md',
    text: '# 2. Keep bookings in SQLite rather than Firestore\n\nDate: 2026-05-04\n\n## Status\n\nAccepted',
  },
  MADR: {
    base: {
      'docs/decisions/0007-a.md': '---\nstatus: "accepted"\ndate: 2026-01-01\n---\n# A\n\n## Decision Outcome\n\nSo.\n',
    },
    path: 'docs/decisions/0008-keep-bookings-in-sqlite.md',
    text: '---\nstatus: "accepted"\ndate: 2026-05-04\n---',
  },
  'bold labels': {
    base: { 'adr/ADR-009_a.md': '# ADR-009: A\n\n- **Status**: Proposed\n- **Date**: 2026-01-01\n\nSo.\n' },
    path: 'adr/ADR-010_keep_bookings_in_sqlite.md',
    text: '# ADR-010: Keep bookings in SQLite rather than Firestore\n\n- **Status**: Accepted\n- **Date**: 2026-05-04',
  },
  AsciiDoc: {
    base: { 'doc/adr/0001-a.adoc': '= 1. A\n\n== Status\n\nAccepted\n' },
    path: 'doc/adr/0002-keep-bookings-in-sqlite.adoc',
    text: '== Decision',
  },
  reStructuredText: {
    base: { 'docs/decisions/0001-a.rst': 'A thing\n=======\n\nSo.\n' },
    path: 'docs/decisions/0002-keep-bookings-in-sqlite.rst',
    text: 'Decision\n--------',
  },
  'a log with headings': {
    base: { 'DECISIONS.md': '# Log\n\n### 2 — B\n\nSo.\n\n### 1 — A\n\nSo.\n' },
    path: 'DECISIONS.md',
    text: '### 3 — Keep bookings',
  },
  'a log of lines': {
    base: { 'DECISIONS.md': '[2026-01-01] Ramps are steel.' },
    path: 'DECISIONS.md',
    text: `[2026-05-04] ${STATEMENT}`,
  },
  'a table': {
    base: {
      'DECISIONS.md': '| Date | Decision | Status |\r\n|-|-|-|\r\n| 2026-01-01 | Steel | Accepted |\r\n\r\nEnd.\r\n',
    },
    path: 'DECISIONS.md',
    text: `| 2026-05-04 | ${STATEMENT} | Accepted |`,
  },
};

function paste(repository: Repository, proposal: any) {
  repository.commit({
    [proposal.path]: applyProposal(proposal.after === undefined ? '' : repository.read(proposal.path), proposal),
  });
}

test.each(Object.entries(CONVENTIONS))(
  'the offered record follows %s, and leaves no finding',
  async (_name, { base, path, text }) => {
    const repository = repositoryFor({ base });
    const [{ proposal }] = (await checkRepository(repository, { body: MARKED })).decisions;
    expect(proposal).toMatchObject({ path, text: saying(text) });
    expect(proposal.text).toContain(STATEMENT);
    paste(repository, proposal);
    expect((await checkRepository(repository, { body: MARKED })).fresh).toEqual([]);
  },
);

test('numbers skip those on the base branch, and differ for each decision', async () => {
  const report = await check({
    base: { 'doc/adr/0001-fares.md': FARES },
    tip: { 'doc/adr/0002-ramps.md': FARES },
    body: `${MARKED}\n\nDecision: gates are red, because of fog.`,
  });
  expect(report.decisions.map((decision: any) => decision.proposal.path.slice(8, 12))).toEqual(['0003', '0004']);
});

test('a short rule is one line while there is room, and a record when there is none', async () => {
  const body = 'Decision: gates are red';
  expect((await check({ body })).decisions[0].proposal).toEqual({
    path: 'CLAUDE.md',
    text: '\n- Gates are red.\n',
    after: 3,
  });
  expect((await check({ body, base: guide(rules(195)) })).decisions[0].proposal.path).toMatch(/^docs\/decisions\//);
});

test('whatever the decision, pasting the offered text clears it', async () => {
  const words = [
    'never',
    'not',
    'the',
    'use',
    'ramps',
    'Steel',
    'over',
    'because',
    'rejected',
    'superseded by',
    'Status:',
    'TBD',
    '{title}',
    '`a.md`',
    '@crew',
    '@docs/a.md',
    '|',
    '#',
    '```',
    '<b>',
    '<!--',
    '-->',
    '**',
    '1.',
    '予約',
    'не',
    '🚢',
    '[x](y)',
    '2026-01-01',
    '&amp;',
    '\\',
  ];
  const decisions = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 8 }).map((some) => some.join(' '));
  const repositories = Object.values(CONVENTIONS).map(({ base }) => repositoryFor({ base }));
  let cleared = 0;
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...repositories), decisions, async (repository, text) => {
      const body = `Decision: ${text}`;
      const start = repository.git('rev-parse', 'HEAD');
      const proposal = (await checkRepository(repository, { body })).decisions[0]?.proposal;
      if (!proposal) return;
      paste(repository, proposal);
      const { verdict, decisions: after } = await checkRepository(repository, { body });
      repository.git('reset', '-q', '--hard', start);
      expect([verdict, after[0].status]).toEqual(['pass', 'recorded']);
      cleared += 1;
    }),
    { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 40), endOnFailure: true },
  );
  expect(cleared).toBeGreaterThan(20);
});
