// The part of `check` that needs the parsers and the checks. It loads while git lists the files.
import type { Judge } from '../decisions/find.js';
import type { ListedRange } from '../git/range.js';
import type { GitRepository } from '../git/repository.js';
import { sidesOf } from '../git/snapshots.js';
import type { PullRequest } from '../model/pull-request.js';
import type { Verdict } from '../policy/verdict.js';
import { renderJson } from '../render/json.js';
import { renderMarkdown } from '../render/markdown.js';
import { renderSarif } from '../render/sarif.js';
import { renderText } from '../render/text.js';
import { checkPullRequest, type Policy, type Report } from '../report/report.js';
import { colors, print } from './output.js';
import { subjectOf } from './subject.js';

const RENDERERS = {
  text: (report: Report): string => renderText(report, colors),
  markdown: renderMarkdown,
  json: renderJson,
  sarif: renderSarif,
};

interface Request extends Policy {
  pullRequest: PullRequest;
  configFile: string | undefined;
  judge: Judge | undefined;
  format: keyof typeof RENDERERS;
}

export async function printReport(
  repository: GitRepository,
  listed: ListedRange,
  { pullRequest, configFile, judge, format, ...policy }: Request,
): Promise<Verdict> {
  const subject = await subjectOf(sidesOf(repository, listed), pullRequest, configFile);
  const report = await checkPullRequest({ ...subject, judge }, policy);
  print(RENDERERS[format](report));
  return report.verdict;
}
