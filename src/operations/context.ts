import { InputError } from '../core/errors.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { code } from '../core/text/format.js';
import { loadSession } from '../instructions/loading/session.js';
import type { Agent, Session } from '../instructions/loading/types.js';

/** Every file that an agent loads, at start or later, when it is started in `folder`. */
export async function sessionIn(snapshot: Snapshot, agent: Agent, folder: string): Promise<Session> {
  const cwd = await snapshot.resolve(folder.replaceAll('\\', '/'));
  if ('problem' in cwd || !snapshot.tree.isFolder(cwd.path)) {
    const fix = "Give --cwd relative to the repository's root.";
    throw new InputError(`${code(folder)} is not a folder with files in this repository. ${fix}`);
  }
  return loadSession(agent, { snapshot, cwd: cwd.path, includeLater: true, isExcluded: () => false });
}
