// Scores new decisions and questions against real, older records. Usage: npm run bench:standing -- CLONES ITEMS [FOLDER]
// With FOLDER, the judge looks for the reversals. folder-judge.ts says how it is answered.
import { readEncoder } from '../../src/adapters/encoder/read.js';
import { groupBy } from '../../src/core/collections.js';
import { lazy } from '../../src/core/memo.js';
import type { Snapshot } from '../../src/core/snapshot/snapshot.js';
import { NO_PULL_REQUEST } from '../../src/decisions/description/pull-request.js';
import { modelPullRequest } from '../../src/operations/check.js';
import { why } from '../../src/operations/why.js';
import { readJsonLines } from './corpus.js';
import { FolderJudge } from './folder-judge.js';
import { visitItems, type Item } from './standing-items.js';

/** A record counts as found if it is among this many. */
const ANSWERS_READ = 3;
/** Each repository is also asked this many questions that were written about the others. */
const FOREIGN_QUESTIONS = 16;

const [clones = '', itemsPath = '', folder] = process.argv.slice(2);
if (itemsPath === '') throw new Error('Usage: npm run bench:standing -- CLONES ITEMS [FOLDER]');

const loadEncoder = lazy(() => readEncoder('model'));

const judge = folder === undefined ? undefined : new FolderJudge(folder);

const outcomes: { figure: string; holds: boolean }[] = [];
function note(figure: string, holds: boolean, isWanted: boolean, { record, text }: Item): void {
  outcomes.push({ figure, holds });
  if (holds !== isWanted) process.stderr.write(`${figure}\t${record}\t${text}\n`);
}

const hasRecord = (places: { path: string }[], { record }: Item): boolean =>
  places.slice(0, ANSWERS_READ).some(({ path }) => path === record);

/** Each has a pull request of its own, so that the judge cannot tell an item's kind from those beside it. */
async function scoreDecision(item: Item, head: Snapshot): Promise<void> {
  const { change } = await modelPullRequest(
    { base: head, head, tip: head, date: '2026-01-01' },
    { ...NO_PULL_REQUEST, body: `Decision: ${item.text}` },
    { loadEncoder, judge },
  );
  const { status, where = [], reverses = [], related = [] } = change.decisions[0] ?? {};
  note(`${item.kind}Accepted`, status === 'recorded', item.kind === 'same', item);
  if (item.kind !== 'related') note('offered', hasRecord([...where, ...reverses, ...related], item), true, item);
  if (item.kind === 'reverses') note('reversalNamed', hasRecord(reverses, item), true, item);
  else note('falseReversal', reverses.length > 0, false, item);
}

const questions = readJsonLines<Item>(itemsPath).filter(({ kind }) => kind === 'question');
let visited = 0;
/** Evenly spaced, from another start for each repository. */
function foreignTo(repo: string | undefined): Item[] {
  const others = questions.filter((item) => item.repo !== repo);
  const step = Math.max(1, Math.floor(others.length / FOREIGN_QUESTIONS));
  visited += 1;
  return others.filter((_item, at) => (at + visited) % step === 0).slice(0, FOREIGN_QUESTIONS);
}

await visitItems(clones, itemsPath, async (items, head) => {
  for (const item of items) {
    if (item.kind === 'question') note('answered', hasRecord((await why(head, item.text)).records, item), true, item);
    else await scoreDecision(item, head);
  }
  for (const item of foreignTo(items[0]?.repo))
    note('foreignAnswered', (await why(head, item.text)).records.length > 0, false, item);
});

if (judge?.unanswered) console.log(`${judge.unanswered} requests in ${judge.folder} wait for an answer.`);
else {
  for (const [figure, all] of groupBy(outcomes, ({ figure }) => figure)) {
    const hits = all.filter(({ holds }) => holds).length;
    console.log(`${figure}: ${(hits / all.length).toFixed(2)} (${hits} of ${all.length})`);
  }
}
