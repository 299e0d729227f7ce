import type { CommitModel } from '../../change/commit-model.js';
import type { Config } from '../../config/schema.js';
import { wholeText } from '../../instructions/loading/sent-text.js';
import { startTokens } from '../../instructions/loading/session.js';
import type { Session } from '../../instructions/loading/types.js';

const ALONE_ON_ITS_LINE = /^\s*([-*+] |\d+\. )?@\S+\s*$/;

export const standsAlone = (line: string): boolean => ALONE_ON_ITS_LINE.test(line);

/**
 * Whether an `@path` that loads nothing is better left so. Among other words it still says where to look, and loading
 * the file would pass the budget at start.
 */
export async function servesAsPointer(
  line: string,
  target: string,
  session: Session,
  { snapshot, config }: Pick<CommitModel, 'snapshot'> & { config: Config },
): Promise<boolean> {
  if (standsAlone(line)) return false;
  const document = await snapshot.read(target);
  return startTokens(session) + (document ? wholeText(document).tokens() : 0) > config.size['max-startup-tokens'];
}
