import { startFiles, startTokens, tokensOf } from '../agents/session.js';
import type { LoadedFile, Session } from '../agents/types.js';
import type { Context } from '../model/context.js';
import { code, count, list, number, tokenCount } from '../text/phrases.js';
import { groupBy, maxBy, sum, unique } from '../util/collections.js';
import { charactersOf, formerly, formerStart } from './shared/growth.js';
import { capped, NEARLY_FULL, percent, ratchet, weightOf, type Verdict } from './shared/ratchet.js';
import { sizeAdvice } from './shared/size-advice.js';
import type { Check, Observation } from './types.js';

interface Overrun {
  session: Session;
  verdict: Verdict;
  /** The file that grew most, or else the heaviest. */
  cause: LoadedFile;
}

export const startupSize: Check = {
  id: 'startup-size',
  item: 'budget',
  severity: 'error',
  summary: "One agent's total at start over the token budget",
  review(context) {
    const overruns = context.head.instructions.sessions.flatMap((session) => overrunOf(session, context) ?? []);
    // A file high up weighs on every agent and every folder below it, and is still one thing to mend.
    return [...groupBy(overruns, ({ cause }) => cause.path).values()].map((same) => describe(same, context));
  },
};

function overrunOf(session: Session, context: Context): Overrun | undefined {
  const { 'max-startup-tokens': budget, allowance } = context.config.size;
  if (startTokens(session) <= budget * NEARLY_FULL) return undefined;
  const files = startFiles(session);
  const former = formerStart(context, session).filter((file) => file.when === 'start');
  const formerSizes = new Map(former.map((file) => [file.path, charactersOf(file)]));
  const verdict = ratchet({
    before: sum(former, tokensOf) / budget,
    after: startTokens(session) / budget,
    growth: sum(files, charactersOf) - sum(former, charactersOf),
    allowance,
  });
  const growth = (file: LoadedFile): number =>
    charactersOf(file) - (formerSizes.get(context.changes.origin(file.path)) ?? 0);
  const cause = maxBy(files, verdict?.isOld ? charactersOf : growth);
  return verdict && cause && { session, cause, verdict: capped(verdict, session.agent.observed !== null) };
}

function describe(overruns: [Overrun, ...Overrun[]], context: Context): Observation {
  const { session, verdict, cause } = maxBy(overruns, (overrun) => weightOf(overrun.verdict)) ?? overruns[0];
  const { cause: sentence, ...rest } = verdict;
  const [budget, tokens] = [context.config.size['max-startup-tokens'], startTokens(session)];
  const loads = `${session.agent.name} loads ${tokenCount(tokens)} at start${session.cwd === '.' ? '' : ` in ${code(`${session.cwd}/`)}`}`;
  const advice = sizeAdvice(context, cause, formerly(context, cause.path, session));
  const heaviest = startFiles(session).toSorted((a, b) => tokensOf(b) - tokensOf(a));
  const others = overruns
    .filter((other) => other.session !== session && other.verdict.kind === verdict.kind)
    .map((other) => other.session);
  return {
    ...rest,
    ...advice,
    path: cause.path,
    message:
      rest.kind === 'near'
        ? `${loads}, ${percent(tokens / budget)} of the budget of ${number(budget)}.`
        : `${loads}, over the budget of ${number(budget)}. Every session pays for that before any work. ${sentence}`.trim(),
    details: [
      ...(heaviest.length > 1
        ? [
            `Largest files: ${list(
              heaviest
                .slice(0, 50)
                .map((file) => `${code(file.path)} (≈${number(tokensOf(file))})`)
                .slice(0, 3),
            )}, of ${number(heaviest.length)}.`,
          ]
        : []),
      ...(advice.details ?? []),
      ...(others.length > 0
        ? [
            `The same holds for ${count(others.length, 'other start', 'other starts')}, of ${list(unique(others.map((other) => other.agent.name)))}.`,
          ]
        : []),
    ],
    fix:
      cause.role === 'import' && !advice.paste
        ? 'An import loads in every session. Drop the `@` and say when to read the file, or make it a scoped rule or a skill.'
        : advice.fix,
  };
}
