import { AGENTS } from '../agents/index.js';
import { loadSession } from '../agents/session.js';
import { AGENT_IDS } from '../agents/types.js';
import { oneOf } from '../config/values.js';
import { InputError } from '../errors.js';
import { GitRepository } from '../git/repository.js';
import { readSnapshot, readWorkingSnapshot } from '../git/snapshots.js';
import { renderContextJson, renderContextText } from '../render/context.js';
import { code } from '../text/phrases.js';
import { parseOptions } from './options.js';
import { colors, print } from './output.js';

export async function run(args: string[]): Promise<number> {
  const { values } = parseOptions('context', {
    args,
    options: {
      repo: { type: 'string', default: '.' },
      head: { type: 'string' },
      agent: { type: 'string', default: 'claude' },
      cwd: { type: 'string', default: '.' },
      format: { type: 'string', default: 'text' },
    },
  });
  const agent = AGENTS[oneOf('--agent', values.agent, AGENT_IDS)];
  const format = oneOf('--format', values.format, ['text', 'json']);

  const session = await GitRepository.use(values.repo, async (repository) => {
    const revision = values.head ?? (repository.isBare ? 'HEAD' : undefined);
    const snapshot = await (revision === undefined
      ? readWorkingSnapshot(repository)
      : readSnapshot(repository, (await repository.commit(revision)).oid));
    const cwd = await snapshot.resolve(values.cwd.replaceAll('\\', '/'));
    if ('fault' in cwd || !snapshot.tree.isFolder(cwd.path)) {
      throw new InputError(
        `${code(values.cwd)} is no folder with files in this repository. Give --cwd relative to the repository's root.`,
      );
    }
    return loadSession(agent, { snapshot, cwd: cwd.path, includeLater: true, skip: () => false });
  });
  print(format === 'json' ? renderContextJson(session) : renderContextText(session, colors));
  return 0;
}
