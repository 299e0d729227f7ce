// Scores the search for a decision's record on made-up rules of one line. Usage: npm run bench:rules -- FILE [--misses]
import { snapshotOf } from '../../__tests__/helpers/memory.js';
import { groupBy } from '../../src/core/collections.js';
import type { Snapshot } from '../../src/core/snapshot/snapshot.js';
import { NO_PULL_REQUEST } from '../../src/decisions/description/pull-request.js';
import { modelPullRequest } from '../../src/operations/check.js';
import { readJsonLines } from './corpus.js';

/** Each row of FILE has a decision, and a line of each kind. Only the first two kinds record it. */
const IS_RECORD = { close: true, free: true, otherValue: false, otherRule: false };
type Kind = keyof typeof IS_RECORD;

const [path, flag] = process.argv.slice(2);
if (path === undefined) throw new Error('Usage: npm run bench:rules -- FILE [--misses]');

function withRules(lines: string): Snapshot {
  const table = lines.startsWith('|') ? '| Topic | Rule |\n| --- | --- |\n' : '';
  return snapshotOf({ 'CLAUDE.md': `# Guide\n\n${table}${lines}\n` });
}

const withoutRules = withRules('');
const outcomes: { figure: string; isRight: boolean }[] = [];
for (const row of readJsonLines<Record<Kind | 'decision', string>>(path)) {
  const pullRequest = { ...NO_PULL_REQUEST, body: `Decision: ${row.decision}` };
  for (const kind of Object.keys(IS_RECORD) as Kind[]) {
    const head = withRules(row[kind]);
    for (const [age, base] of Object.entries({ added: withoutRules, older: head })) {
      const { change } = await modelPullRequest({ base, head, tip: base, date: '2026-01-01' }, pullRequest);
      const isRight = (change.decisions[0]?.status === 'recorded') === IS_RECORD[kind];
      outcomes.push({ figure: `${age} ${kind}`, isRight });
      // Whoever reads a measuring set's misses can no longer measure with it.
      if (!isRight && flag === '--misses') console.log(`${age} ${kind}\t${row.decision}\t${row[kind]}`);
    }
  }
}
for (const [figure, all] of groupBy(outcomes, ({ figure }) => figure))
  console.log(`${figure}: ${all.filter(({ isRight }) => isRight).length} of ${all.length} right`);
