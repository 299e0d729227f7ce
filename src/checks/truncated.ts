import type { Cut, LoadedFile, Session } from '../agents/types.js';
import type { Context } from '../model/context.js';
import { code, count, list } from '../text/phrases.js';
import { groupBy, maxBy, sum } from '../util/collections.js';
import { charactersOf, formerly, formerStart } from './shared/growth.js';
import { capped, percent, ratchet, weightOf, type Verdict } from './shared/ratchet.js';
import { sectionsOf, titleOf, UNTITLED } from './shared/sections.js';
import { sizeAdvice } from './shared/size-advice.js';
import type { Check, Observation } from './types.js';

/** Files that share one limit: Codex's whole chain, or any other file by itself. */
type Group = [LoadedFile, ...LoadedFile[]];

interface Overflow {
  session: Session;
  verdict: Verdict;
  files: Group;
  cut: Cut;
  /** The file that grew most, or else the first that loses text. */
  cause: LoadedFile;
}

export const truncated: Check = {
  id: 'truncated',
  item: 'budget',
  severity: 'error',
  summary: 'Text that an agent never sees',
  review(context) {
    const overflows = context.head.instructions.sessions.flatMap((session) =>
      groupsOf(session).flatMap((files) => overflowOf(session, files, context) ?? []),
    );
    return [...groupBy(overflows, ({ cause, session }) => `${session.agent.id} ${cause.path}`).values()].map((same) =>
      describe(maxBy(same, ({ verdict }) => weightOf(verdict)) ?? same[0], context),
    );
  },
};

function groupsOf({ agent, files }: Session): Group[] {
  return [
    ...groupBy(
      files.filter((file) => file.cut),
      (file) => (agent.id === 'codex' ? agent : file),
    ).values(),
  ];
}

const losesText = (file: LoadedFile): boolean => (file.cut?.share ?? 0) > 1;

function overflowOf(session: Session, files: Group, context: Context): Overflow | undefined {
  const cut = files.at(-1)?.cut;
  if (!cut || !context.head.instructions.files.has(files[0].path)) return undefined;
  const former =
    session.agent.id === 'codex'
      ? formerStart(context, session)
      : [formerly(context, files[0].path, session) ?? []].flat();
  const [before, after] = [sum(former, charactersOf), sum(files, charactersOf)];
  const formerCut = former.at(-1)?.cut;
  const verdict = ratchet({
    before: formerCut?.limit === cut.limit ? formerCut.share : (cut.share * before) / Math.max(after, 1),
    after: cut.share,
    growth: after - before,
    allowance: context.config.size.allowance,
  });
  if (!verdict) return undefined;
  const growth = (file: LoadedFile): number =>
    charactersOf(file) - sum([formerly(context, file.path, session) ?? []].flat(), charactersOf);
  const cause =
    (verdict.isOld ? (files.find(losesText) ?? maxBy(files, charactersOf)) : maxBy(files, growth)) ?? files[0];
  return {
    session,
    files,
    cut,
    cause,
    verdict: capped(verdict, session.agent.observed !== null && cut.doubt === undefined),
  };
}

function describe({ session, verdict, files, cut, cause }: Overflow, context: Context): Observation {
  const { cause: sentence, ...rest } = verdict;
  const { name, id } = session.agent;
  const { fix, line: addedLine, paste } = sizeAdvice(context, cause, formerly(context, cause.path, session));
  const common = { ...rest, subject: id, path: cause.path, paste, fix };
  const [first, ...dropped] = files.filter(losesText);
  if (!first)
    return {
      ...common,
      line: addedLine,
      message: `${name} reads at most ${cut.limit}, and ${percent(cut.share)} of that is used.`,
    };

  const lost = first.sent.linesAfter(first.cut?.kept ?? 0);
  const line = lost[0]?.number ?? 1;
  const sections = sectionsOf(first.document, first.sent).filter(
    (section) => section.endLine >= line && section.title !== UNTITLED,
  );
  const where = first === cause ? 'this file' : code(first.path);
  return {
    ...common,
    line: first === cause ? line : addedLine,
    message:
      `${name} never sees ${where} from line ${line} on: it reads at most ${cut.limit}. ${cut.doubt ?? ''} ${sentence}`
        .replace(/ {2}/g, ' ')
        .trim(),
    details: [
      `Lost: ${count(lost.length, 'line')}${sections.length > 0 ? `, in ${list(sections.map(titleOf), 5)}` : ''}.`,
      ...(dropped.length > 0 ? [`Dropped whole: ${list(dropped.map((file) => code(file.path)))}.`] : []),
    ],
  };
}
