import { NEARLY_FULL_SHARE } from '../../config/per-path.js';
import { groupBy, maxBy, sum, unique } from '../../core/collections.js';
import { code, count, list, formatNumber, tokenCount } from '../../core/text/format.js';
import { charactersOf, measuredSessions } from '../../instructions/budgets.js';
import { loadsAtRootStart, type InstructionFile } from '../../instructions/instruction-files.js';
import { startFiles, startTokens, tokensOf } from '../../instructions/loading/session.js';
import type { LoadedFile, Session } from '../../instructions/loading/types.js';
import type { Check } from '../common/check.js';
import { fileAtBase, startFilesAtBase, type SizeInput } from './at-base.js';
import {
  cappedUnlessCertain,
  compareWithBudget,
  importanceOf,
  OLD_DEBT,
  percent,
  type BudgetResult,
  type Size,
} from './budget-rule.js';
import { withoutCopies, type SizeFinding } from './copies.js';
import { growthOf, type Growth } from './growth.js';
import { sizeAdvice } from './size-advice.js';

interface Overrun {
  session: Session;
  result: BudgetResult;
  growth: Growth;
  /** The file that the finding points to: the one that grew most or, for old debt, the largest. */
  mainFile: LoadedFile;
}

export const startupSize: Check = {
  id: 'startup-size',
  severity: 'error',
  summary: "One agent's total at start over the token budget",
  async checkChange(change) {
    const overruns = measuredSessions(change.head.instructions).flatMap((session) => overrunOf(session, change) ?? []);
    // One large file can put many agents and folders over budget. It is one thing to fix, so it gets one finding.
    const byFile = groupBy(overruns, ({ mainFile }) => mainFile.path);
    const findings = await Promise.all([...byFile.values()].map((same) => findingOf(same, change)));
    return withoutCopies(findings);
  },
};

function overrunOf(session: Session, change: SizeInput): Overrun | undefined {
  const budget = change.config.size['max-startup-tokens'];
  if (startTokens(session) <= budget * NEARLY_FULL_SHARE) return undefined;
  const files = startFiles(session);
  const ownAtBase = startFilesAtBase(change, session).filter((file) => file.when === 'start');
  // An agent that had room may be given the text that had another agent over, as by an import of AGENTS.md.
  const mayTakeDebt = (file: InstructionFile): boolean =>
    sum(ownAtBase, tokensOf) <= budget &&
    file.loads.some(
      (load) => load.file.when === 'start' && load.session.cwd === session.cwd && startTokens(load.session) > budget,
    );
  const takenOver = files.flatMap(({ path }) => {
    const old = change.base.instructions.files.get(change.diff.oldPath(path));
    const isTakenOver = old && !ownAtBase.some((own) => own.path === old.path) && mayTakeDebt(old);
    return (isTakenOver ? fileAtBase(change, path, session) : undefined) ?? [];
  });
  const before = [...ownAtBase, ...takenOver];
  const growth = growthOf(change, { before, after: files, mayMoveFrom: mayTakeDebt });
  const size: Size = { unit: 'token', budget, before: sum(ownAtBase, tokensOf), after: startTokens(session) };
  const compared = compareWithBudget([size], growth, change);
  // A small edit to what every session loads is not to blame for one folder's excess. The root's session answers for it.
  const isOfTheRoot = ({ path }: LoadedFile): boolean => {
    const file = change.head.instructions.files.get(path);
    return file !== undefined && loadsAtRootStart(file);
  };
  const isSmallRootEdit = growth.characters <= change.config.size.allowance && growth.edited.after.every(isOfTheRoot);
  const isBlameless = isSmallRootEdit && growth.edited.after.length > 0;
  const result = session.cwd === '.' ? compared : inOneFolder(compared, isBlameless);
  const sizesAtBase = new Map(before.map((file) => [file.path, charactersOf(file)]));
  const rise = (file: LoadedFile): number =>
    charactersOf(file) - (sizesAtBase.get(change.diff.oldPath(file.path)) ?? 0);
  const mainFile = maxBy(files, result.isOld ? charactersOf : rise);
  const isObserved = session.agent.observedVersion !== null;
  return mainFile && { session, mainFile, growth, result: cappedUnlessCertain(result, isObserved) };
}

/** A folder's total that is only nearly full is no news. Without blame, only taking it over is worth a warning. */
function inOneFolder(result: BudgetResult, isBlameless: boolean): BudgetResult {
  if (result.kind === 'near') return { ...result, isOld: true };
  if (!isBlameless || result.isOld) return result;
  return result.isSlight ? OLD_DEBT : { ...result, severity: 'warning' };
}

async function findingOf(overruns: [Overrun, ...Overrun[]], change: SizeInput): Promise<SizeFinding> {
  const { session, result, growth, mainFile } =
    maxBy(overruns, (overrun) => importanceOf(overrun.result)) ?? overruns[0];
  const [budget, tokens] = [change.config.size['max-startup-tokens'], startTokens(session)];
  const where = session.cwd === '.' ? '' : ` in ${code(`${session.cwd}/`)}`;
  const loads = `${session.agent.name} loads ${tokenCount(tokens)} at start${where}`;
  const heaviest = startFiles(session).toSorted((a, b) => tokensOf(b) - tokensOf(a));
  const advice = await sizeAdvice(change, mainFile, fileAtBase(change, mainFile.path, session), result, heaviest);
  const others = overruns.filter((other) => other.session !== session && other.result.kind === result.kind);
  const largest = heaviest.slice(0, 3).map((file) => `${code(file.path)} (≈${formatNumber(tokensOf(file))})`);
  const otherAgents = list(unique(others.map((other) => other.session.agent.name)));
  const wording =
    result.kind === 'near'
      ? { problem: `${loads}, ${percent(tokens / budget)} of the budget of ${formatNumber(budget)}.` }
      : {
          problem: `${loads}, over the budget of ${formatNumber(budget)}.`,
          why: 'Every session pays for that before any work.',
        };
  const observation = {
    ...result,
    ...advice,
    ...wording,
    path: mainFile.path,
    details: [
      ...(heaviest.length > 1 ? [`Largest files: ${list(largest)}, of ${formatNumber(heaviest.length)}.`] : []),
      ...(advice.details ?? []),
      ...(others.length > 0 ? [`The same holds for ${count(others.length, 'other session')}, of ${otherAgents}.`] : []),
    ],
  };
  return { observation, growth };
}
