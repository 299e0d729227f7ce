import { NEARLY_FULL_SHARE } from '../../config/per-path.js';
import { groupBy, maxBy, sum, unique } from '../../core/collections.js';
import { code, count, list, formatNumber, tokenCount } from '../../core/text/format.js';
import { startFiles, startTokens, tokensOf } from '../../instructions/loading/session.js';
import type { LoadedFile, Session } from '../../instructions/loading/types.js';
import type { Check, Observation } from '../common/check.js';
import { cappedUnlessCertain, compareWithBudget, importanceOf, percent, type BudgetResult } from './budget-rule.js';
import { charactersOf, fileAtBase, startFilesAtBase, type SizeInput } from './growth.js';
import { sizeAdvice } from './size-advice.js';

interface Overrun {
  session: Session;
  result: BudgetResult;
  /** The file that the finding points to: the one that grew most or, for old debt, the largest. */
  mainFile: LoadedFile;
}

export const startupSize: Check = {
  id: 'startup-size',
  severity: 'error',
  summary: "One agent's total at start over the token budget",
  checkChange(change) {
    const overruns = change.head.instructions.sessions.flatMap((session) => overrunOf(session, change) ?? []);
    // One large file can put many agents and folders over budget. It is one thing to fix, so it gets one finding.
    return [...groupBy(overruns, ({ mainFile }) => mainFile.path).values()].map((same) => observationOf(same, change));
  },
};

function overrunOf(session: Session, change: SizeInput): Overrun | undefined {
  const { 'max-startup-tokens': budget, allowance } = change.config.size;
  if (startTokens(session) <= budget * NEARLY_FULL_SHARE) return undefined;
  const files = startFiles(session);
  const atBase = startFilesAtBase(change, session).filter((file) => file.when === 'start');
  const sizesAtBase = new Map(atBase.map((file) => [file.path, charactersOf(file)]));
  const result = compareWithBudget({
    before: sum(atBase, tokensOf) / budget,
    after: startTokens(session) / budget,
    growth: sum(files, charactersOf) - sum(atBase, charactersOf),
    allowance,
  });
  if (!result) return undefined;
  const growth = (file: LoadedFile): number =>
    charactersOf(file) - (sizesAtBase.get(change.diff.oldPath(file.path)) ?? 0);
  const mainFile = maxBy(files, result.isOld ? charactersOf : growth);
  const isObserved = session.agent.observedVersion !== null;
  return mainFile && { session, mainFile, result: cappedUnlessCertain(result, isObserved) };
}

function observationOf(overruns: [Overrun, ...Overrun[]], change: SizeInput): Observation {
  const { session, result, mainFile } = maxBy(overruns, (overrun) => importanceOf(overrun.result)) ?? overruns[0];
  const [budget, tokens] = [change.config.size['max-startup-tokens'], startTokens(session)];
  const where = session.cwd === '.' ? '' : ` in ${code(`${session.cwd}/`)}`;
  const loads = `${session.agent.name} loads ${tokenCount(tokens)} at start${where}`;
  const advice = sizeAdvice(change, mainFile, fileAtBase(change, mainFile.path, session));
  const heaviest = startFiles(session).toSorted((a, b) => tokensOf(b) - tokensOf(a));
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
  return {
    ...result,
    ...advice,
    ...wording,
    path: mainFile.path,
    details: [
      ...(heaviest.length > 1 ? [`Largest files: ${list(largest)}, of ${formatNumber(heaviest.length)}.`] : []),
      ...(advice.details ?? []),
      ...(others.length > 0 ? [`The same holds for ${count(others.length, 'other session')}, of ${otherAgents}.`] : []),
    ],
    fix:
      mainFile.role === 'import' && !advice.edits
        ? 'An import loads in every session. Drop the `@` and say when to read the file, or make it a scoped rule or a skill.'
        : advice.fix,
  };
}
