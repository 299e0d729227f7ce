import type { Comparison } from '../change/change.js';
import type { CommitModel } from '../change/commit-model.js';
import { exclusionMatcher } from '../config/per-path.js';
import { unique } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import type { Edit } from '../core/text/edits.js';
import { code, codeList } from '../core/text/format.js';
import { NO_PULL_REQUEST } from '../decisions/description/pull-request.js';
import { measuredLoad, tightBudgets, withFullText } from '../instructions/budgets.js';
import { sessionFor } from '../instructions/instruction-files.js';
import { startTokens } from '../instructions/loading/session.js';
import type { Finding } from '../report/findings.js';
import { cautionsOn } from '../slimming/cautions.js';
import { copiesOf } from '../slimming/copies.js';
import type { Cut } from '../slimming/cuts.js';
import { filesNamingInstructions } from '../slimming/dependants.js';
import { hasSection, takesFromAny } from '../slimming/keep.js';
import type { Move } from '../slimming/places.js';
import { obstacleIn } from '../slimming/plan.js';
import { modelPullRequest } from './check.js';
import { harmlessRounds, sizeFindingsIn } from './slim-round.js';

type Size = Record<'lines' | 'tokens', number>;

export interface SlimResult {
  /** The size findings that the moves answer. Empty if nothing moves. */
  found: Finding[];
  moves: Move[];
  edits: Edit[];
  /** What agents are sent of each file that loses text. */
  sizes: { path: string; before: Size; after: Size }[];
  /** The copies that change with those files. */
  copies: string[];
  /** What may stand against the new files, as sentences. */
  cautions: string[];
  /** What each agent loads when it is started in the root. */
  tokens: { agent: string; before: number; after: number }[];
  /** The size findings that remain, each with what is in the way. */
  left: { finding: Finding; obstacle: string }[];
}

/** Works out the edits that shorten `paths`, or all oversized files. `comparison` is the working tree against itself. */
export async function planSlim(
  comparison: Comparison,
  paths: readonly string[] = [],
  keptTitles: readonly string[] = [],
): Promise<SlimResult> {
  const { head: before, config } = (await modelPullRequest(comparison, NO_PULL_REQUEST)).change;
  const named = await Promise.all(paths.map((path) => instructionFileAt(path, before)));
  for (const title of keptTitles) requireSection(title, before);
  const isAsked = (path: string): boolean => named.length === 0 || named.includes(path);
  const isAbout = ({ path }: Finding): boolean => isAsked(path ?? '');
  const isTight = tightBudgets(before.instructions, config).length > 0;
  const others = isTight ? await filesNamingInstructions(before.snapshot, exclusionMatcher(config)) : [];
  const mayTake = (cut: Cut): boolean => !takesFromAny(cut, keptTitles);
  const options = { others, mayChange: isAsked, mayTake, sparesDoubtful: named.length === 0 };
  const setting = { config, date: comparison.date };
  const last = await harmlessRounds(before, setting, options);
  const { after, moves } = last;
  const obstacleFor = async (path: string): Promise<string> => {
    const [harm, file] = [last.obstacles.get(path), after.instructions.files.get(path)];
    if (harm) return `Moving its text would bring a new ${harm.check} finding: ${harm.problem} ${harm.fix}`;
    if (!file) return 'Shorten it by hand.';
    const kept = keptTitles.filter((title) => hasSection(file.document, title));
    return `${kept.length > 0 ? `--keep holds ${codeList(kept)} in place. ` : ''}${await obstacleIn(file, after, others)}`;
  };
  return {
    found: moves.length > 0 ? (await sizeFindingsIn(before.snapshot, setting)).filter(isAbout) : [],
    moves,
    edits: last.edited.edits(),
    sizes: unique(moves.flatMap(({ choice }) => choice.map(({ file }) => file.path))).map((path) => ({
      path,
      before: sizeOf(path, before),
      after: sizeOf(path, after),
    })),
    copies: unique(moves.flatMap(({ choice: [{ file }] }) => copiesOf(file, before.snapshot.tree))),
    cautions: await cautionsOn(moves, before.snapshot, others),
    tokens: before.instructions.agents.map((agent) => ({
      agent: agent.name,
      before: startTokens(sessionFor(before.instructions, agent, '.')),
      after: startTokens(sessionFor(after.instructions, agent, '.')),
    })),
    left: await Promise.all(
      last.sizeFindings
        .filter(isAbout)
        .map(async (finding) => ({ finding, obstacle: await obstacleFor(finding.path ?? '') })),
    ),
  };
}

function sizeOf(path: string, { instructions }: CommitModel): Size {
  const file = instructions.files.get(path);
  const load = file && (measuredLoad(file) ?? file.loads[0]);
  const sent = load && withFullText(load.file).sent;
  return { lines: sent?.lines.length ?? 0, tokens: sent?.tokens() ?? 0 };
}

async function instructionFileAt(path: string, { snapshot, instructions }: CommitModel): Promise<string> {
  const file = await snapshot.open(path);
  if (file && instructions.files.has(file.path)) return file.path;
  const cause = file ? `No agent loads ${code(path)}` : `${code(path)} is not a file in this repository`;
  throw new InputError(
    `${cause}. Name a file that \`cold-start context\` lists, or none to shorten all that are too long.`,
  );
}

function requireSection(title: string, { instructions }: CommitModel): void {
  if (![...instructions.files.values()].some(({ document }) => hasSection(document, title)))
    throw new InputError(
      `No instruction file has a section titled ${code(title)}. Give --keep some words of a heading.`,
    );
}
