// Runs `slim` in memory on the newest commit of each clone, and tests the result. Usage: npm run bench:slim -- CLONE...
import { GitRepository } from '../../src/adapters/git/repository.js';
import { compareRevisions } from '../../src/adapters/git/snapshots.js';
import type { Comparison } from '../../src/change/change.js';
import { maxBy } from '../../src/core/collections.js';
import { EditedSnapshot } from '../../src/core/snapshot/edited-snapshot.js';
import { splitLines } from '../../src/core/text/decode.js';
import { NO_PULL_REQUEST } from '../../src/decisions/description/pull-request.js';
import { checkPullRequest } from '../../src/operations/check.js';
import { planSlim } from '../../src/operations/slim.js';

interface Result {
  /** Size findings, before and after. */
  findings: [number, number];
  errorsLeft: number;
  newFindings: number;
  lostLines: number;
  secondRunEdits: number;
  /** The share saved at start, for the agent that loaded most. */
  saving: number;
}

/** Only the target of a link may change. */
const withoutTargets = (text = ''): string[] =>
  splitLines(text).map((line) => line.replace(/\]\([^)]*\)+|\]: .*|(href|src)=["'][^"']*/g, '').trim());

/** Undefined unless some file is over a budget. */
async function measure(comparison: Comparison): Promise<Result | undefined> {
  const { date, head: base } = comparison;
  const { findings } = await checkPullRequest(comparison, NO_PULL_REQUEST, { all: true });
  const sizes = findings.filter(({ item }) => item === 'budget');
  if (sizes.every(({ severity }) => severity === 'notice')) return undefined;

  const { edits, left, tokens } = await planSlim(comparison);
  const edited = await new EditedSnapshot(base).with(edits);
  const head = edited.snapshot;
  const change = await checkPullRequest({ date, base, tip: base, head }, NO_PULL_REQUEST);
  const standing = new Set(edited.files().flatMap(({ after }) => withoutTargets(after)));
  const { before, after } = maxBy(tokens, (agent) => agent.before) ?? { before: 0, after: 0 };
  return {
    findings: [sizes.length, left.length],
    errorsLeft: left.filter(({ finding }) => finding.severity === 'error').length,
    newFindings: change.findings.filter(({ introduced, severity }) => introduced && severity !== 'notice').length,
    lostLines: edited
      .files()
      .flatMap((file) => withoutTargets(file.before))
      .filter((line) => line !== '' && !standing.has(line)).length,
    secondRunEdits: (await planSlim({ date, base: head, tip: head, head })).edits.length,
    saving: before === 0 ? 0 : 1 - after / before,
  };
}

const clones = process.argv.slice(2);
if (clones.length === 0) throw new Error('Usage: npm run bench:slim -- CLONE...');

const results: Result[] = [];
for (const clone of clones) {
  const result = await GitRepository.use(clone, async (repository) =>
    measure(await compareRevisions(repository, { base: 'HEAD', head: 'HEAD' })),
  );
  console.log(clone, result ? JSON.stringify(result) : 'is within budget');
  if (result) results.push(result);
}

const share = (holds: (result: Result) => boolean): string => `${results.filter(holds).length} of ${results.length}`;
const medianOf = (values: number[]): string =>
  `${(100 * (values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) / 2)] ?? 0)).toFixed(0)}% over ${values.length}`;
const savings = results.map(({ saving }) => saving);
console.table({
  'No size finding left': share(({ findings }) => findings[1] === 0),
  'No size error left': share(({ errorsLeft }) => errorsLeft === 0),
  'No new error or warning': share(({ newFindings }) => newFindings === 0),
  'Every line still stands': share(({ lostLines }) => lostLines === 0),
  'A second run changes nothing': share(({ secondRunEdits }) => secondRunEdits === 0),
  'Median saving at start': medianOf(savings),
  'The same, where text that loads at start moved': medianOf(savings.filter((saving) => saving > 0)),
});
