import { DEFAULT_CONFIG_PATH } from '../config/parse.js';
import { oneOf, positiveInteger } from '../config/values.js';
import { InputError } from '../errors.js';
import { readMerges } from '../git/history.js';
import { GitRepository } from '../git/repository.js';
import { readSnapshot } from '../git/snapshots.js';
import { FAIL_ON } from '../policy/verdict.js';
import { renderReplayJson, renderReplayText, type Replayed } from '../render/replay.js';
import { checkPullRequest } from '../report/report.js';
import { parseOptions } from './options.js';
import { colors, print } from './output.js';
import { configFor } from './subject.js';

const STEPS_PER_LOGGED_LINE = 10;

export async function run(args: string[]): Promise<number> {
  const { values } = parseOptions('replay', {
    args,
    options: {
      repo: { type: 'string', default: '.' },
      base: { type: 'string' },
      last: { type: 'string', default: '30' },
      config: { type: 'string' },
      'fail-on': { type: 'string', default: 'error' },
      format: { type: 'string', default: 'text' },
    },
  });
  const last = positiveInteger('--last', values.last);
  const failOn = oneOf('--fail-on', values['fail-on'], FAIL_ON);
  const format = oneOf('--format', values.format, ['text', 'json']);

  const replayed = await GitRepository.use(values.repo, async (repository) => {
    const { oid } = await (values.base === undefined ? repository.defaultBranch() : repository.commit(values.base));
    const [merges, newest] = await Promise.all([readMerges(repository.root, oid, last), readSnapshot(repository, oid)]);
    const [oldest] = merges;
    if (!oldest)
      throw new InputError('This branch has no history to replay. In a shallow clone, run `git fetch --unshallow`.');
    // Today's configuration judges every merge, since the question is what it would do from now on.
    const config = await configFor(newest, () => newest, values.config);
    const results: Replayed[] = [];
    let base = await readSnapshot(repository, oldest.parent, newest);
    for (const { commit, date, pullRequest } of merges) {
      const head = await readSnapshot(repository, commit, base);
      const report = await checkPullRequest(
        { base, head, tip: base, date, pullRequest, config, configPath: DEFAULT_CONFIG_PATH },
        { failOn, all: false },
      );
      results.push({ commit, date, title: pullRequest.title, hasBody: pullRequest.body !== undefined, report });
      showProgress(results.length, merges.length);
      base = head;
    }
    return results;
  });
  print(format === 'json' ? renderReplayJson(replayed) : renderReplayText(replayed, colors));
  return 0;
}

function showProgress(done: number, total: number): void {
  const text = `Replayed ${done} of ${total}`;
  if (process.stderr.isTTY) process.stderr.write(`\r${done < total ? text : `${' '.repeat(text.length)}\r`}`);
  else if (done % STEPS_PER_LOGGED_LINE === 0 || done === total) process.stderr.write(`${text}\n`);
}
