import type { Config } from '../config/schema.js';
import { LIMITS } from '../core/limits.js';
import { termsOf } from '../core/text/terms.js';
import { isRoutine } from './description/pull-request.js';
import type { Statement } from './description/statement.js';
import type { FoundDecisions, InferenceInput } from './inference/infer.js';
import { isRestatement } from './inference/select.js';
import type { Judge } from './judge/judge.js';
import { judgeUnmarked } from './judge/unmarked.js';

/**
 * Finds the decisions in a description, and where the repository records each. Those with a `Decision:` marker are
 * taken as they are. The others come from the judge, or from the offline models if there is no judge or it fails.
 */
export async function findDecisions(
  input: InferenceInput & { config: Config; judge: Judge | undefined },
): Promise<Omit<FoundDecisions, 'note'> & { notes: string[]; hasJudgeFailed?: boolean }> {
  const { pullRequest, description, locator, config, judge } = input;
  // In a release or a dependency update, a list item is a line of the release notes.
  const isQuoted = ({ line }: Statement): boolean =>
    isRoutine(pullRequest) && /^\s*[-*+] /.test(description.lines[line - 1] ?? '');
  const marked = description.marked
    .filter((statement) => !isQuoted(statement))
    .slice(0, LIMITS.decisions)
    .map((statement) => locator.withLocation(statement));
  if (isRoutine(pullRequest) || config.checks['possible-decision'] === 'off')
    return { decisions: marked, candidates: [], notes: [] };

  const markedTerms = marked.map(({ text }) => new Set(termsOf(text)));
  const isNotMarked = ({ text }: Statement): boolean =>
    !markedTerms.some((terms) => isRestatement(new Set(termsOf(text)), terms, true));
  const judgement = judge && (await judgeUnmarked(judge, pullRequest.title, description, locator));
  const { decisions, candidates, note }: FoundDecisions = judgement?.decisions
    ? { decisions: judgement.decisions.filter(isNotMarked), candidates: [] }
    : await inferOffline(input, markedTerms);
  const notes = [judgement?.note, note].filter((text) => text !== undefined);
  return { decisions: [...marked, ...decisions], candidates, notes, hasJudgeFailed: judgement && !judgement.decisions };
}

/** The offline models are a fifth of the program, and a check with no description does without them. */
export async function inferOffline(input: InferenceInput, markedTerms: Set<string>[]): Promise<FoundDecisions> {
  const { inferDecisions } = await import(/* webpackMode: "eager" */ './inference/infer.js');
  return inferDecisions(input, markedTerms);
}
