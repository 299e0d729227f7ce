import { readHistory } from '../adapters/git/history.js';
import { GitRepository } from '../adapters/git/repository.js';
import { serverOf, signIn } from '../adapters/github/sign-in.js';
import { sourceReader } from '../adapters/sources.js';
import { oneOf, positiveInteger } from '../config/option-values.js';
import { messageOf } from '../core/errors.js';
import { code } from '../core/text/format.js';
import { replayMerges, type Merge, type Replayed, type Skipped } from '../operations/replay.js';
import { withoutCommands } from '../report/render/escape.js';
import { FAIL_ON } from '../report/verdict.js';
import { readConfigFlag } from './config-flag.js';
import { parseOptions } from './options.js';
import { renderReplayJson, renderReplayText } from './render/replay.js';
import { colorsFor, print, type Terminal } from './terminal.js';

const MERGES_PER_LOGGED_LINE = 10;

export async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values } = parseOptions('replay', {
    args,
    options: {
      repo: { type: 'string', default: '.' },
      base: { type: 'string' },
      last: { type: 'string', default: '30' },
      config: { type: 'string' },
      'git-only': { type: 'boolean', default: false },
      'fail-on': { type: 'string', default: 'error' },
      format: { type: 'string', default: 'text' },
    },
  });
  const last = positiveInteger('--last', values.last);
  const failOn = oneOf('--fail-on', values['fail-on'], FAIL_ON);
  const format = oneOf('--format', values.format, ['text', 'json']);
  const config = await readConfigFlag(values.config);

  const replayed: Replayed[] = [];
  const skipped: Skipped[] = [];
  await GitRepository.use(values.repo, async (repository) => {
    const history = await readHistory(repository, values.base, last);
    const merges = values['git-only']
      ? history.merges
      : await withDescriptions(history.merges, repository.root, terminal);
    const readSource = sourceReader(values.repo, terminal.env);
    const options = { config, failOn, loadEncoder: terminal.loadEncoder };
    for await (const merge of replayMerges({ ...history, merges, readSource }, options)) {
      if ('report' in merge) replayed.push(merge);
      else skipped.push(merge);
      showProgress(terminal, replayed.length + skipped.length, history.merges.length);
    }
  });
  if (replayed.length === 0 && skipped[0]) throw skipped[0].error;
  print(
    terminal,
    format === 'json' ? renderReplayJson(replayed, skipped) : renderReplayText(replayed, colorsFor(terminal), skipped),
  );
  return 0;
}

/** With a token, a merge gets its pull request as GitHub has it. Otherwise it keeps what its commit message says. */
async function withDescriptions(merges: Merge[], root: string, { env, stderr }: Terminal): Promise<Merge[]> {
  const server = await serverOf(root, env);
  if (server.origin === undefined) return merges;
  const connection = (await signIn(server, env))?.(server.origin);
  if (!connection) return merges;
  try {
    const { readMergedPullRequests } = await import('../adapters/github/descriptions.js');
    const found = await readMergedPullRequests(
      connection,
      merges.map(({ commit }) => commit),
    );
    return merges.map((merge) => ({ ...merge, pullRequest: found.get(merge.commit) ?? merge.pullRequest }));
  } catch (error) {
    const cause = code(messageOf(error), 300);
    stderr.write(withoutCommands(`Could not read descriptions from GitHub, so commit messages are used: ${cause}\n`));
    return merges;
  }
}

/** On a terminal, one line is rewritten and finally erased. In a log, a line is added now and then. */
function showProgress({ stderr }: Terminal, done: number, total: number): void {
  const text = `Replayed ${done} of ${total}`;
  if (stderr.isTTY) stderr.write(`\r${done < total ? text : `${' '.repeat(text.length)}\r`}`);
  else if (done % MERGES_PER_LOGGED_LINE === 0 || done === total) stderr.write(`${text}\n`);
}
