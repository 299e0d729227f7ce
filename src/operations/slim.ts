import type { Comparison } from '../change/change.js';
import { modelCommit, type CommitModel } from '../change/commit-model.js';
import { exclusionMatcher } from '../config/per-path.js';
import type { Config } from '../config/schema.js';
import { unique } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { EditedSnapshot } from '../core/snapshot/edited-snapshot.js';
import type { Edit } from '../core/text/edits.js';
import { code } from '../core/text/format.js';
import { NO_PULL_REQUEST } from '../decisions/description/pull-request.js';
import { sessionFor } from '../instructions/instruction-files.js';
import { startTokens } from '../instructions/loading/session.js';
import type { Finding } from '../report/findings.js';
import { copiesOf } from '../slimming/copies.js';
import type { Cut } from '../slimming/cuts.js';
import type { Move } from '../slimming/places.js';
import { obstacleIn, planMoves, type PlanOptions } from '../slimming/plan.js';
import { editsFor } from '../slimming/rewrite.js';
import { checkPullRequest, modelPullRequest } from './check.js';

export interface SlimResult {
  moves: Move[];
  edits: Edit[];
  /** The lines of each file that loses text. */
  lines: { path: string; before: number; after: number }[];
  /** The copies of a skill that change with it. */
  copies: string[];
  /** What each agent loads when it is started in the root. */
  tokens: { agent: string; before: number; after: number }[];
  /** The size findings that remain, each with what is in the way. */
  left: { finding: Finding; obstacle: string }[];
}

const MAX_ROUNDS = 10;
/** How many sections are tried out as the one cause of a new finding. */
const MAX_SUSPECTS = 16;

/** A plan, tried out in memory. */
interface Trial {
  moves: Move[];
  /** With the edits of all rounds so far. */
  edited: EditedSnapshot;
  after: CommitModel;
  /** What `check` would blame on the change. */
  harms: Finding[];
  sizeFindings: Finding[];
}

/** Works out the edits that shorten `paths`, or all oversized files. `comparison` is the working tree against itself. */
export async function planSlim(comparison: Comparison, paths: readonly string[] = []): Promise<SlimResult> {
  const { head: before, config } = (await modelPullRequest(comparison, NO_PULL_REQUEST)).change;
  const named = await Promise.all(paths.map((path) => instructionFileAt(path, before)));
  const isAsked = (path: string): boolean => named.length === 0 || named.includes(path);
  const spared = new Map<string, Finding>();
  const round = (start: Pick<Trial, 'edited' | 'after'>): Promise<Trial> =>
    harmlessTrial(spared, (options) =>
      tryOut(comparison, start, config, { ...options, mayChange: (path) => isAsked(path) && !spared.has(path) }),
    );

  // Savings are estimates, and what is left of a section may read differently. So this does what a second run would too.
  let last = await round({ edited: new EditedSnapshot(before.snapshot), after: before });
  const rounds = [last];
  while (last.moves.length > 0 && last.sizeFindings.length > 0 && rounds.length < MAX_ROUNDS) {
    spared.clear();
    last = await round(last);
    rounds.push(last);
  }

  const { after } = last;
  const moves = rounds.flatMap((trial) => trial.moves);
  const linesOf = ({ instructions }: CommitModel, path: string): number =>
    instructions.files.get(path)?.document.lines().length ?? 0;
  const obstacleFor = async (path: string): Promise<string> => {
    const [harm, file] = [spared.get(path), after.instructions.files.get(path)];
    if (harm) return `Moving its text would bring a new ${harm.check} finding: ${harm.problem}`;
    return file ? obstacleIn(file, after) : 'Shorten it by hand.';
  };
  return {
    moves,
    edits: last.edited.edits(),
    lines: unique(moves.flatMap(({ choice }) => choice.map(({ file }) => file.path))).map((path) => ({
      path,
      before: linesOf(before, path),
      after: linesOf(after, path),
    })),
    copies: unique(moves.flatMap(({ choice: [{ file }] }) => copiesOf(file, before.snapshot.tree))),
    tokens: before.instructions.agents.map((agent) => ({
      agent: agent.name,
      before: startTokens(sessionFor(before.instructions, agent, '.')),
      after: startTokens(sessionFor(after.instructions, agent, '.')),
    })),
    left: await Promise.all(
      last.sizeFindings
        .filter(({ path }) => isAsked(path ?? ''))
        .map(async (finding) => ({ finding, obstacle: await obstacleFor(finding.path ?? '') })),
    ),
  };
}

/** Adds to `spared` the files that cannot lose text without harm, each with that harm. `attempt` leaves those alone. */
async function harmlessTrial(
  spared: Map<string, Finding>,
  attempt: (options: PlanOptions) => Promise<Trial>,
): Promise<Trial> {
  let trial = await attempt({});
  // Text in a place that loads, or among the records, counts against other budgets and is held to other checks.
  if (trial.moves.some(({ place }) => place.kind !== 'page') && trial.harms.length + trial.sizeFindings.length > 0) {
    const plain = await attempt({ pagesOnly: true });
    if (trial.harms.length > 0 || plain.sizeFindings.length < trial.sizeFindings.length) trial = plain;
  }
  let kept: Cut[] = [];
  const keeping = (cuts: Cut[]): Promise<Trial> => attempt({ pagesOnly: true, kept: cuts });
  // Often one section is all that has to stay, such as the only one to name the right package manager.
  const withoutCause = async (suspects: Move[], harms: number): Promise<Trial | undefined> => {
    for (const { choice } of suspects.slice(0, MAX_SUSPECTS)) {
      const cuts = [...kept, ...choice];
      const other = await keeping(cuts);
      if (other.harms.length >= harms || other.moves.length === 0) continue;
      kept = cuts;
      return other;
    }
    return undefined;
  };
  for (let [harm] = trial.harms; harm; [harm] = trial.harms) {
    const { path } = harm;
    const near = trial.moves.filter(
      ({ choice, place }) => place.path === path || choice.some(({ file }) => file.path === path),
    );
    const related = near.length > 0 ? near : trial.moves;
    const mended = await withoutCause(related, trial.harms.length);
    if (!mended) for (const { file } of related.flatMap(({ choice }) => choice)) spared.set(file.path, harm);
    trial = mended ?? (await keeping(kept));
  }
  return trial;
}

async function instructionFileAt(path: string, { snapshot, instructions }: CommitModel): Promise<string> {
  const file = await snapshot.open(path);
  if (file && instructions.files.has(file.path)) return file.path;
  const cause = file ? `No agent loads ${code(path)}` : `${code(path)} is not a file in this repository`;
  throw new InputError(
    `${cause}. Name a file that \`cold-start context\` lists, or none to shorten all that are too long.`,
  );
}

async function tryOut(
  { date }: Comparison,
  { edited: earlier, after: before }: Pick<Trial, 'edited' | 'after'>,
  config: Config,
  options: PlanOptions,
): Promise<Trial> {
  const harmsOf = async ({ snapshot: head }: EditedSnapshot): Promise<Finding[]> => {
    const base = before.snapshot;
    const { findings } = await checkPullRequest({ date, base, tip: base, head }, NO_PULL_REQUEST, { config });
    // A file that was over and is now only nearly full gets a notice, which is no harm.
    return findings.filter(
      ({ introduced, item, severity }) => introduced && (item !== 'budget' || severity !== 'notice'),
    );
  };
  const moves = await planMoves(before, config, options);
  const edits = await editsFor(moves, before, exclusionMatcher(config));
  let edited = edits.length > 0 ? await earlier.with(edits) : earlier;
  let harms = edits.length > 0 ? await harmsOf(edited) : [];
  // Text that moved may have been the only way to the records. They then get the line that `fix` would add.
  const signposts = harms.flatMap(({ check, edits = [] }) => (check === 'unreachable-records' ? edits : []));
  if (signposts.length > 0) {
    edited = await edited.with(signposts);
    harms = await harmsOf(edited);
  }
  const head = edited.snapshot;
  const whole = await checkPullRequest({ date, base: head, tip: head, head }, NO_PULL_REQUEST, { config, all: true });
  const sizeFindings = whole.findings.filter(({ item }) => item === 'budget');
  return { moves, edited, after: await modelCommit(head, config), harms, sizeFindings };
}
