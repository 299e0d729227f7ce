// The rounds of `slim`. Each is a plan, tried out in memory and changed until it brings no new finding.
import { modelCommit, type CommitModel } from '../change/commit-model.js';
import { exclusionMatcher } from '../config/per-path.js';
import type { Config } from '../config/schema.js';
import { EditedSnapshot } from '../core/snapshot/edited-snapshot.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { Edit } from '../core/text/edits.js';
import { NO_PULL_REQUEST } from '../decisions/description/pull-request.js';
import { Room } from '../decisions/drafting/entry-line.js';
import { pointerEdit } from '../decisions/drafting/pointer.js';
import type { Finding } from '../report/findings.js';
import type { Cut } from '../slimming/cuts.js';
import type { Move } from '../slimming/places.js';
import { planMoves, type PlanOptions } from '../slimming/plan.js';
import { editsFor } from '../slimming/rewrite.js';
import { checkPullRequest } from './check.js';

interface Stage {
  /** With the edits of all rounds so far. */
  edited: EditedSnapshot;
  after: CommitModel;
}

interface Round extends Stage {
  moves: Move[];
  sizeFindings: Finding[];
  /** By the path of each file in which text had to stay, the finding that moving it would bring. */
  obstacles: Map<string, Finding>;
}

interface Setting {
  config: Config;
  date: string;
}

type Options = Required<Pick<PlanOptions, 'others' | 'mayChange' | 'sparesDoubtful' | 'mayTake'>>;

interface Trial {
  moves: Move[];
  edited: EditedSnapshot;
  /** What `check` would blame on the change. */
  harms: Finding[];
}

/** After so many sections that had to stay, each further one keeps its whole file as it is. */
const MAX_CUTS_KEPT = 6;

const MAX_ROUNDS = 10;

/** Savings are estimates, and what is left of a section may read differently. So this does what a second run would too. */
export async function harmlessRounds(before: CommitModel, setting: Setting, options: Options): Promise<Round> {
  let last = await harmlessRound({ edited: new EditedSnapshot(before.snapshot), after: before }, setting, options);
  const first = last.moves;
  const later: Move[] = [];
  for (let round = 1; last.moves.length > 0 && last.sizeFindings.length > 0 && round < MAX_ROUNDS; round += 1) {
    last = await harmlessRound(last, setting, options);
    later.push(...last.moves);
  }
  const [harm] = later.length > 0 ? await harmsBetween(before.snapshot, last.edited.snapshot, setting) : [];
  if (!harm) return { ...last, moves: [...first, ...later] };

  // Harmless rounds can add up to a finding. Stopping halfway would leave the rest to a second run, so those files stay whole.
  const spared = new Map(later.flatMap(({ choice }) => choice.map(({ file }) => [file.path, harm] as const)));
  const mayChange = (path: string): boolean => options.mayChange(path) && !spared.has(path);
  const without = await harmlessRounds(before, setting, { ...options, mayChange });
  return { ...without, obstacles: new Map([...without.obstacles, ...spared]) };
}

async function harmlessRound(start: Stage, setting: Setting, options: Options): Promise<Round> {
  const obstacles = new Map<string, Finding>();
  const kept: Cut[] = [];
  const spared = new Set<string>();
  const mayChange = (path: string): boolean => options.mayChange(path) && !spared.has(path);
  const attempt = async (pagesOnly: boolean): Promise<Trial> =>
    tryOut(await planMoves(start.after, setting.config, { ...options, mayChange, pagesOnly, kept }), start, setting);
  const finished = async ({ moves, edited }: Trial): Promise<Round> => {
    const sizeFindings = await sizeFindingsIn(edited.snapshot, setting);
    return { moves, edited, after: await modelCommit(edited.snapshot, setting.config), sizeFindings, obstacles };
  };

  let trial = await attempt(false);
  const first = trial.harms.length === 0 ? await finished(trial) : undefined;
  // Text in a place that loads, or among the records, counts against other budgets and is held to other checks.
  const isOnPages = trial.moves.every(({ place }) => place.kind === 'page');
  if (first && (isOnPages || first.sizeFindings.length === 0)) return first;
  if (!isOnPages) trial = await attempt(true);
  for (let [harm] = trial.harms; harm; [harm] = trial.harms) {
    const cause = await firstHarmful(trial.moves, start, setting);
    kept.push(...cause);
    for (const { file } of cause) obstacles.set(file.path, harm);
    if (kept.length > MAX_CUTS_KEPT) for (const { file } of cause) spared.add(file.path);
    trial = await attempt(true);
  }
  const plain = await finished(trial);
  return first && first.sizeFindings.length <= plain.sizeFindings.length ? first : plain;
}

/** Often one section is all that has to stay, such as the only one to name the right package manager. Halving finds it. */
async function firstHarmful(moves: Move[], start: Stage, setting: Setting): Promise<Cut[]> {
  let [harmless, harmful] = [0, moves.length];
  while (harmful - harmless > 1) {
    const middle = Math.floor((harmless + harmful) / 2);
    const { harms } = await tryOut(moves.slice(0, middle), start, setting);
    if (harms.length > 0) harmful = middle;
    else harmless = middle;
  }
  return moves[harmless]?.choice ?? [];
}

async function tryOut(moves: Move[], { edited: earlier, after: before }: Stage, setting: Setting): Promise<Trial> {
  const { config } = setting;
  if (moves.length === 0) return { moves, edited: earlier, harms: [] };
  const harmsOf = ({ snapshot }: EditedSnapshot): Promise<Finding[]> =>
    harmsBetween(before.snapshot, snapshot, setting);
  const edited = await earlier.with(await editsFor(moves, before, exclusionMatcher(config)));
  const harms = await harmsOf(edited);
  const signposts = await signpostsFor(harms, edited, config);
  if (signposts.length === 0) return { moves, edited, harms };
  const signed = await edited.with(signposts);
  return { moves, edited: signed, harms: await harmsOf(signed) };
}

export async function sizeFindingsIn(head: Snapshot, { config, date }: Setting): Promise<Finding[]> {
  const { findings } = await checkPullRequest({ date, base: head, tip: head, head }, NO_PULL_REQUEST, {
    config,
    all: true,
  });
  return findings.filter(({ item }) => item === 'budget');
}

async function harmsBetween(base: Snapshot, head: Snapshot, { config, date }: Setting): Promise<Finding[]> {
  const { findings } = await checkPullRequest({ date, base, tip: base, head }, NO_PULL_REQUEST, { config });
  // A file that was over and is now only nearly full gets a notice, which is no harm.
  return findings.filter(
    ({ introduced, item, severity }) => introduced && (item !== 'budget' || severity !== 'notice'),
  );
}

/** Text that moved may have been the only way to the records. They then get the line that `fix` would add. */
async function signpostsFor(harms: Finding[], { snapshot }: EditedSnapshot, config: Config): Promise<Edit[]> {
  const homes = harms.flatMap(({ check, subject }) => (check === 'unreachable-records' ? (subject ?? []) : []));
  if (homes.length === 0) return [];
  // The files may still be too full for `fix`, but the next round makes room for the line.
  const room = new Room({ ...config, size: { ...config.size, 'max-startup-tokens': Infinity } });
  const commit = await modelCommit(snapshot, config);
  return (await Promise.all(homes.map((home) => pointerEdit(home, commit, room)))).filter((edit) => edit !== undefined);
}
