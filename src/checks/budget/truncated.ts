import { groupBy, maxBy, sum } from '../../core/collections.js';
import { code, count, list } from '../../core/text/format.js';
import { charactersOf, filesByLimit, measuredSessions } from '../../instructions/budgets.js';
import { sectionsOf, titleOf } from '../../instructions/loading/sections.js';
import type { LoadedFile, LoadLimit, Session } from '../../instructions/loading/types.js';
import type { Check } from '../common/check.js';
import { fileAtBase, startFilesAtBase, type SizeInput } from './at-base.js';
import {
  cappedUnlessCertain,
  compareWithBudget,
  hasRoom,
  importanceOf,
  percent,
  type BudgetResult,
  type Size,
} from './budget-rule.js';
import { withoutCopies, type SizeFinding } from './copies.js';
import { growthOf, type Growth } from './growth.js';
import { sizeAdvice } from './size-advice.js';

/** Files that count against one limit: all the `AGENTS.md` files that Codex loads, or any other file by itself. */
type Group = [LoadedFile, ...LoadedFile[]];

interface Overflow {
  session: Session;
  result: BudgetResult;
  growth: Growth;
  files: Group;
  limit: LoadLimit;
  /** The file that the finding points to: the one that grew most or, for old debt, the first that loses text. */
  mainFile: LoadedFile;
}

const NEW_CUT: BudgetResult = {
  kind: 'over',
  severity: 'warning',
  isOld: false,
  cause: 'Text that this pull request moves or lays out anew took it over.',
};

export const truncated: Check = {
  id: 'truncated',
  severity: 'error',
  summary: 'Text that an agent never sees',
  async checkChange(change) {
    const overflows = measuredSessions(change.head.instructions).flatMap((session) =>
      filesByLimit(session).flatMap((files) => overflowOf(session, files, change) ?? []),
    );
    const byCause = groupBy(overflows, ({ mainFile, session }) => `${session.agent.id} ${mainFile.path}`);
    const worstOf = (same: [Overflow, ...Overflow[]]): Overflow =>
      maxBy(same, ({ result }) => importanceOf(result)) ?? same[0];
    const overflowsShown = [...byCause.values()].map(worstOf);
    const findings = await Promise.all(
      overflowsShown.map(async (one) => ({ growth: one.growth, observation: await observationOf(one, change) })),
    );
    return withoutCopies(findings);
  },
};

const losesText = (file: LoadedFile): boolean => (file.limit?.usedShare ?? 0) > 1;

function overflowOf(session: Session, files: Group, change: SizeInput): Overflow | undefined {
  const limit = files.at(-1)?.limit;
  if (!limit || !change.head.instructions.files.has(files[0].path)) return undefined;
  const oldVersions = (some: LoadedFile[]): LoadedFile[] =>
    some.flatMap((file) => fileAtBase(change, file.path, session) ?? []);
  const atBase = limit.isShared ? startFilesAtBase(change, session) : oldVersions(files);
  const size = sizeOf(limit, atBase, files);
  if (hasRoom(size)) return undefined;
  const growth = growthOf(change, {
    before: atBase,
    after: files,
    mayMoveFrom: ({ document }) => document.size > limit.size,
  });
  const compared = compareWithBudget([size], growth, change, true);
  // A move or a new layout never fails, but a cut that it brings about is still news.
  const isNewCut = compared.isOld && compared.kind === 'over' && size.before <= size.budget;
  const result = isNewCut ? NEW_CUT : compared;
  const rise = (file: LoadedFile): number => charactersOf(file) - sum(oldVersions([file]), charactersOf);
  const mainFile =
    (result.isOld ? (files.find(losesText) ?? maxBy(files, charactersOf)) : maxBy(files, rise)) ?? files[0];
  const isCertain = session.agent.observedVersion !== null && limit.caveat === undefined;
  return { session, files, limit, mainFile, growth, result: cappedUnlessCertain(result, isCertain) };
}

function sizeOf(limit: LoadLimit, atBase: LoadedFile[], files: Group): Size {
  const oldLimit = atBase.at(-1)?.limit;
  // If the base had another limit, or none, estimate how much of today's limit its text would have used.
  const estimate = (limit.usedShare * sum(atBase, charactersOf)) / Math.max(sum(files, charactersOf), 1);
  const before = (oldLimit?.size === limit.size ? oldLimit.usedShare : estimate) * limit.size;
  const unit = limit.countsBytes ? 'byte' : 'character';
  return { unit, budget: limit.size, before, after: limit.usedShare * limit.size };
}

async function observationOf(
  { session, result, files, limit, mainFile }: Overflow,
  change: SizeInput,
): Promise<SizeFinding['observation']> {
  const { name, id } = session.agent;
  const {
    fix,
    listed = [],
    line: addedLine,
  } = await sizeAdvice(change, mainFile, fileAtBase(change, mainFile.path, session), result, files);
  const common = { ...result, subject: id, path: mainFile.path, fix, listed };
  const [first, ...dropped] = files.filter(losesText);
  if (!first) {
    const problem = `${name} reads at most ${limit.description}, and ${percent(limit.usedShare)} of that is used.`;
    return { ...common, line: addedLine, problem };
  }

  const lost = first.sent.linesAfter(first.limit?.keptCharacters ?? 0);
  const line = lost[0]?.number ?? 1;
  const sections = sectionsOf(first.document, first.sent).filter(
    (section) => section.endLine >= line && section.title !== undefined,
  );
  const where = first === mainFile ? 'this file' : code(first.path);
  return {
    ...common,
    line: first === mainFile ? line : addedLine,
    problem: `${name} never sees ${where} from line ${line} on: it reads at most ${limit.description}.`,
    why: limit.caveat,
    listed: [...listed, ...sections.flatMap(({ title }) => title ?? []), ...dropped.map((file) => file.path)],
    details: [
      `Lost: ${count(lost.length, 'line')}${sections.length > 0 ? `, in ${list(sections.map(titleOf), 5)}` : ''}.`,
      ...(dropped.length > 0 ? [`Dropped whole: ${list(dropped.map((file) => code(file.path)))}.`] : []),
    ],
  };
}
