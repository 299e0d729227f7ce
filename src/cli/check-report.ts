import type { GitRepository } from '../adapters/git/repository.js';
import type { Listing } from '../adapters/git/revisions.js';
import { comparisonOf } from '../adapters/git/snapshots.js';
import { sourceReader } from '../adapters/sources.js';
import { oneOf } from '../config/option-values.js';
import { checkPullRequest } from '../operations/check.js';
import { renderJson } from '../report/render/json.js';
import { renderMarkdown } from '../report/render/markdown.js';
import { renderSarif } from '../report/render/sarif.js';
import { renderText } from '../report/render/text.js';
import type { Report } from '../report/report.js';
import { FAIL_ON } from '../report/verdict.js';
import type { CheckFlags } from './check-options.js';
import { readConfigFlag } from './config-flag.js';
import { readBody } from './options.js';
import { colorsFor, print, type Terminal } from './terminal.js';

const RENDERERS = {
  text: renderText,
  markdown: (report: Report): string => renderMarkdown(report),
  json: renderJson,
  sarif: renderSarif,
};

/** Checks the commits as the flags of `check` say, prints the report, and gives the exit status. */
export async function reportOn(
  repository: GitRepository,
  listing: Listing,
  values: CheckFlags,
  terminal: Terminal,
): Promise<number> {
  const { title, draft, author, label: labels, all } = values;
  const format = oneOf('--format', values.format, ['text', 'markdown', 'json', 'sarif']);
  const failOn = oneOf('--fail-on', values['fail-on'], FAIL_ON);
  const { 'judge-provider': provider, 'judge-model': model, 'judge-url': url } = values;
  const { 'judge-max-tokens': maxTokens, 'judge-timeout': timeoutSeconds } = values;
  const settings = { provider, model, url, maxTokens, timeoutSeconds, key: terminal.env.COLD_START_JUDGE_KEY ?? '' };
  const judge =
    provider || model || url
      ? (await import('../adapters/judge/index.js')).judgeFor(settings, fetch, terminal.env)
      : undefined;
  const body = values['body-file'] === undefined ? undefined : await readBody(values['body-file'], terminal);
  const options = {
    config: await readConfigFlag(values.config),
    judge,
    loadEncoder: terminal.loadEncoder,
    failOn,
    all,
  };

  const comparison = {
    ...(await comparisonOf(repository, listing)),
    readSource: sourceReader(values.repo, terminal.env),
  };
  const report = await checkPullRequest(comparison, { title, body, draft, author, labels }, options);
  print(terminal, RENDERERS[format](report, colorsFor(terminal)));
  return report.verdict === 'fail' ? 1 : 0;
}
