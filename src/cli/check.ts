import { oneOf } from '../config/values.js';
import { GitRepository } from '../git/repository.js';
import { judgeFor } from '../judge/settings.js';
import { FAIL_ON } from '../policy/verdict.js';
import { renderJson } from '../render/json.js';
import { renderMarkdown } from '../render/markdown.js';
import { renderSarif } from '../render/sarif.js';
import { renderText } from '../render/text.js';
import { checkPullRequest, type Report } from '../report/report.js';
import { parseOptions, readBody, readConfigFile } from './options.js';
import { colors, print } from './output.js';
import { readSubject } from './subject.js';

const FORMATS = ['text', 'markdown', 'json', 'sarif'] as const;
const RENDERERS: Record<(typeof FORMATS)[number], (report: Report) => string> = {
  text: (report) => renderText(report, colors),
  markdown: renderMarkdown,
  json: renderJson,
  sarif: renderSarif,
};

export async function run(args: string[]): Promise<number> {
  const { values } = parseOptions('check', {
    args,
    options: {
      repo: { type: 'string', default: '.' },
      base: { type: 'string' },
      head: { type: 'string' },
      title: { type: 'string', default: '' },
      'body-file': { type: 'string' },
      draft: { type: 'boolean', default: false },
      all: { type: 'boolean', default: false },
      author: { type: 'string', default: '' },
      label: { type: 'string', multiple: true, default: [] },
      config: { type: 'string' },
      'fail-on': { type: 'string', default: 'error' },
      format: { type: 'string', default: 'text' },
      'judge-provider': { type: 'string', default: '' },
      'judge-model': { type: 'string', default: '' },
      'judge-url': { type: 'string', default: '' },
    },
  });
  const { base, head, title, draft, author, label: labels, all } = values;
  const render = RENDERERS[oneOf('--format', values.format, FORMATS)];
  const failOn = oneOf('--fail-on', values['fail-on'], FAIL_ON);
  const judge = await judgeFor(
    {
      provider: values['judge-provider'],
      model: values['judge-model'],
      url: values['judge-url'],
      key: process.env.COLD_START_JUDGE_KEY ?? '',
    },
    fetch,
  );
  const config = values.config === undefined ? undefined : readConfigFile(values.config);
  const body = values['body-file'] === undefined ? undefined : await readBody(values['body-file']);

  const report = await GitRepository.use(values.repo, async (repository) => {
    const subject = await readSubject(repository, { base, head, config }, { title, body, draft, author, labels });
    return checkPullRequest({ ...subject, judge }, { failOn, all });
  });
  print(render(report));
  return report.verdict === 'fail' ? 1 : 0;
}
