import type { Config } from '../config/schema.js';
import { LIMITS } from '../core/limits.js';
import type { TreeDiff } from '../core/snapshot/tree-diff.js';
import { termsOf } from '../core/text/terms.js';
import type { Description } from './description/description.js';
import { isRoutine, type PullRequest } from './description/pull-request.js';
import type { Statement } from './description/statement.js';
import { inferDecisions } from './inference/infer.js';
import { isRestatement } from './inference/select.js';
import { askJudge, type Judge } from './judge/judge.js';
import type { DecisionLocator, LocatedDecision } from './search/locator.js';

export interface DecisionSearch {
  pullRequest: PullRequest;
  description: Description;
  diff: TreeDiff;
  locator: DecisionLocator;
  config: Config;
  judge: Judge | undefined;
}

/**
 * Finds the decisions in a description, and where the repository holds each. Marked ones are taken as they are. The
 * others come from the judge, or from the offline model if there is no judge or it fails.
 */
export async function findDecisions(search: DecisionSearch): Promise<{ decisions: LocatedDecision[]; note?: string }> {
  const { pullRequest, description, locator, config, judge } = search;
  const marked = description.marked.slice(0, LIMITS.decisions).map((one) => ({ ...one, ...locator.locate(one) }));
  if (isRoutine(pullRequest) || config.checks['possible-decision'] === 'off') return { decisions: marked };

  const known = marked.map(({ text }) => new Set(termsOf(text)));
  const repeatsMarked = ({ text }: Statement): boolean =>
    known.some((terms) => isRestatement(new Set(termsOf(text)), terms, true));
  const judgement = judge && (await askJudge(judge, pullRequest.title, description, locator));
  const unmarked = judgement?.decisions?.filter((one) => !repeatsMarked(one)) ?? inferDecisions(search, known);
  return { decisions: [...marked, ...unmarked], note: judgement?.note };
}
