import { oneOf } from '../config/values.js';
import { findRange, listRange } from '../git/range.js';
import { GitRepository } from '../git/repository.js';
import { judgeFor } from '../judge/settings.js';
import { FAIL_ON } from '../policy/verdict.js';
import { parseOptions, readBody } from './options.js';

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
  const format = oneOf('--format', values.format, ['text', 'markdown', 'json', 'sarif']);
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
  const body = values['body-file'] === undefined ? undefined : await readBody(values['body-file']);

  const pullRequest = { title, body, draft, author, labels };
  const verdict = await GitRepository.use(values.repo, async (repository) => {
    const range = await findRange(repository, { base, head });
    const [listed, { printReport }] = await Promise.all([listRange(repository, range), import('./engine.js')]);
    return printReport(repository, listed, { pullRequest, configFile: values.config, judge, format, failOn, all });
  });
  return verdict === 'fail' ? 1 : 0;
}
