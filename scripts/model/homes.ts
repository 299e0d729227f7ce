// Scores the search for a decision's record. Usage: npm run bench:homes -- CLONES LINES [--fit | FOLDER]
// With --fit, it also fits the weights of src/decisions/search/likeness.ts, and lists the misses.
// With FOLDER, the judge checks what the search finds. folder-judge.ts says how it is answered.
import { groupBy, maxBy, sum, unique } from '../../src/core/collections.js';
import { judgeMarked } from '../../src/decisions/judge/marked.js';
import { measurePassages, type Signals } from '../../src/decisions/search/likeness.js';
import { countsAsRecord, type DecisionLocator, type LocatedDecision } from '../../src/decisions/search/locator.js';
import { mayState } from '../../src/decisions/search/match.js';
import { queryOf } from '../../src/decisions/search/query.js';
import { modelPullRequest } from '../../src/operations/check.js';
import { mapMerged, readJsonLines, type LabelledPullRequest } from './corpus.js';
import { descend } from './descend.js';
import { FolderJudge } from './folder-judge.js';

/** One row of LINES: a decision that is given as a `Decision:` line in this pull request. */
interface Line extends LabelledPullRequest {
  /** The added text contradicts an `opposite`. A `neighbour` is on its subject, and a `foreign` one is another pull request's. */
  kind: keyof typeof WEIGHT_OF_KIND;
  text: string;
}

interface Trial extends Line {
  status: string;
  /** Those of each added passage that no guard rules out. */
  candidates: Signals[];
  isInOlderText: boolean;
}

/** Real decisions count for more than those that were made up or moved to be near misses. */
const WEIGHT_OF_KIND = { recorded: 2, unrecorded: 2, opposite: 0.7, neighbour: 0.5, foreign: 0.3 };
const SETTINGS = { steps: 1500, learningRate: 0.05, penalty: 0.1, firstBias: -3 };
const ROUNDS = 3;
const FOLDS = 5;

const [clones = '', path, flag] = process.argv.slice(2);
if (path === undefined) throw new Error('Usage: npm run bench:homes -- CLONES LINES [--fit | FOLDER]');
const judge = flag === undefined || flag === '--fit' ? undefined : new FolderJudge(flag);

const byHead = groupBy(readJsonLines<Line>(path), ({ head }) => head);
const pullRequests = [...byHead.values()].flatMap((lines) => lines.slice(0, 1));
const results = await mapMerged(pullRequests, clones, async ({ labelled, pullRequest, base, head }) => {
  const lines = byHead.get(labelled.head) ?? [];
  const body = lines.map(({ text }) => `Decision: ${text}`).join('\n\n');
  const comparison = { base, head, tip: base, date: '2026-01-01' };
  const { locator, decisions } = (await modelPullRequest(comparison, { ...pullRequest, body }, {})).change;
  const ofLines: Trial[] = [];
  for (const [at, line] of lines.entries()) {
    const decision = decisions.find((one) => one.line === 2 * at + 1);
    const { status = 'not read', where: [place] = [] } = (decision && (await judged(decision, locator))) ?? {};
    const isAdded = locator.addedSentences().some(({ file, line }) => file.path === place?.path && line === place.line);
    const isInOlderText = status === 'recorded' && !isAdded;
    // Older text may well record another pull request's decision.
    const shown = line.kind === 'foreign' && isInOlderText ? 'missing' : status;
    const candidates = flag === '--fit' ? candidatesFor(line.text, locator) : [];
    ofLines.push({ ...line, status: shown, isInOlderText, candidates });
  }
  return ofLines;
});
const trials = results.flat();
if (judge?.unanswered) console.log(`${judge.unanswered} requests in ${judge.folder} wait for an answer.`);
else console.log(sharesAccepted(trials, ({ status }) => status === 'recorded'));
// Whoever reads a measuring set's misses can no longer measure with it.
if (flag === '--fit') printFit();

/** Each has a request of its own, so that the judge cannot tell a line's kind from those beside it. */
async function judged(decision: LocatedDecision, locator: DecisionLocator): Promise<LocatedDecision> {
  if (!judge || decision.reverses?.length) return decision;
  const { text, line, endLine, source, context } = decision;
  const found = locator.withLocation({ text, line, endLine, source, context });
  const [answer = found] = (await judgeMarked(judge, [found], locator)).decisions;
  return answer.isUnsure ? { ...answer, status: 'missing' } : answer;
}

function candidatesFor(text: string, locator: DecisionLocator): Signals[] {
  const query = queryOf(text);
  return measurePassages(locator.index(), query, countsAsRecord)
    .filter(({ passage }) => mayState(passage, query))
    .map(({ signals }) => signals);
}

function sharesAccepted(all: Trial[], isAccepted: (trial: Trial) => boolean): string {
  return [...groupBy(all, ({ kind }) => kind)]
    .sort(([a], [b]) => b.localeCompare(a))
    .map(([kind, ofKind]) => `${kind} ${ofKind.filter(isAccepted).length} of ${ofKind.length}`)
    .join(', ');
}

/** The first weight is the bias. */
function oddsOf(signals: Signals, weights: number[]): number {
  return sum([1, ...Object.values(signals)].entries(), ([at, value]) => value * (weights[at] ?? 0));
}

/** The labels do not say which passage states a decision, so each round learns from the one that the last rated best. */
function fit(all: Trial[], size: number): number[] {
  let weights = Array.from({ length: size }, () => 1);
  for (let round = 0; round < ROUNDS; round += 1) {
    const rows = all.flatMap(({ kind, candidates, isInOlderText }) => {
      const best = maxBy(candidates, (signals) => oddsOf(signals, weights));
      if (!best || isInOlderText) return [];
      const values = Float32Array.from([1, ...Object.values(best)]);
      const columns = Int32Array.from(values.keys());
      return { columns, values, target: Number(kind === 'recorded'), weight: WEIGHT_OF_KIND[kind] };
    });
    weights = [...descend(rows, size, SETTINGS)];
  }
  return weights;
}

function printFit(): void {
  for (const { repo, head, kind, status, text } of trials) {
    if (kind === (status === 'recorded' ? 'unrecorded' : 'recorded'))
      console.log(`${repo} ${head.slice(0, 8)} is ${kind}, found ${status}: ${text}`);
  }
  const repos = unique(trials.map(({ repo }) => repo));
  const foldOf = ({ repo }: Trial): number => repos.indexOf(repo) % FOLDS;
  const names = ['bias', ...Object.keys(trials.flatMap(({ candidates }) => candidates)[0] ?? {})];
  const without = (fold: number): Trial[] => trials.filter((trial) => foldOf(trial) !== fold);
  const ofFolds = Array.from({ length: FOLDS }, (_, fold) => fit(without(fold), names.length));
  const weights = fit(trials, names.length);
  for (let least = -1.5; least <= 0; least += 0.1) {
    const isAccepted = (trial: Trial): boolean =>
      (trial.isInOlderText && trial.status === 'recorded') ||
      trial.candidates.some((signals) => oddsOf(signals, ofFolds[foldOf(trial)] ?? []) >= least);
    const threshold = least - (weights[0] ?? 0);
    console.log(`Cross-validated at ${threshold.toFixed(2)}: ${sharesAccepted(trials, isAccepted)}`);
  }
  for (const [at, name] of names.entries()) if (at > 0) console.log(`${name}: ${weights[at]?.toFixed(2)},`);
}
