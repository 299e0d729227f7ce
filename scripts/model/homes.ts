// Scores the search for a decision's record. Usage: npm run bench:homes -- CLONES tuning|measuring LINES
// Each line of LINES restates one labelled decision: `<first 8 digits of head>.<index of the label>`, a tab, and the text.
import { readFileSync } from 'node:fs';
import { groupBy } from '../../src/core/collections.js';
import { countsAsRecord } from '../../src/decisions/search/locator.js';
import { modelPullRequest } from '../../src/operations/check.js';
import { mapMerged, readLabels, type LabelledPullRequest } from './corpus.js';

const [clones = '', set, linesPath] = process.argv.slice(2);
if ((set !== 'tuning' && set !== 'measuring') || linesPath === undefined)
  throw new Error('Usage: npm run bench:homes -- CLONES tuning|measuring LINES');

const lines = readFileSync(linesPath, 'utf8').trim().split('\n');
const restated = new Map(lines.map((line) => line.split('\t') as [string, string]));

function restatedIn({ head, decisions = [] }: LabelledPullRequest): { id: string; home: string; text: string }[] {
  return decisions.flatMap(({ home }, at) => {
    const id = `${head.slice(0, 8)}.${at}`;
    const text = restated.get(id);
    return text === undefined || home === undefined || home === 'disputed' ? [] : { id, home, text };
  });
}

const wanted = readLabels(set).filter((labelled) => restatedIn(labelled).length > 0);

/** What other pull requests of the repository decided. The text that this one adds seldom records any of that. */
function decidedByOthers({ repo, head }: LabelledPullRequest): string[] {
  const others = wanted.filter((other) => other.repo === repo && other.head !== head);
  return others.flatMap(restatedIn).map(({ text }) => text);
}

const results = await mapMerged(wanted, clones, async ({ labelled, pullRequest, base, head }) => {
  const decisions = restatedIn(labelled);
  const body = decisions.map(({ text }) => `Decision: ${text}`).join('\n\n');
  const comparison = { base, head, tip: base, date: '2026-01-01' };
  const { change } = await modelPullRequest(comparison, { ...pullRequest, body }, {});
  const added = change.locator.addedSentences().filter(countsAsRecord);
  const crossed = (added.length > 0 ? decidedByOthers(labelled) : []).map((text) => {
    const [place] = change.locator.locate({ text }).where;
    const isAccepted = added.some(({ file, line }) => file.path === place?.path && line === place.line);
    return `another's, ${isAccepted ? 'found' : 'not found'} in the added text`;
  });
  const own = decisions.map(({ id, home, text }, at) => {
    const { status = 'not read' } = change.decisions.find(({ line }) => line === 2 * at + 1) ?? {};
    // Whoever reads the measuring set's misses can no longer measure with it.
    if (set === 'tuning' && (status === 'recorded') !== (home === 'recorded'))
      console.log(`${labelled.repo} ${id} is ${home}, found ${status}: ${text}`);
    return `${home}, found ${status}`;
  });
  return [...own, ...crossed];
});
const counts = [...groupBy(results.flat().sort(), (result) => result)].map(([result, all]) => [result, all.length]);
console.log(Object.fromEntries(counts));
