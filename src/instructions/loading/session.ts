import { sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { estimateTokens } from './sent-text.js';
import type { Agent, LoadedFile, LoadRequest, Session } from './types.js';

export async function loadSession(agent: Agent, request: LoadRequest): Promise<Session> {
  const loaded = await agent.load(request);
  return { agent, cwd: request.cwd, importProblems: [], scopeProblems: [], invalidSettings: [], ...loaded };
}

export const startFiles = memo((session: Session) => session.files.filter((file) => file.when === 'start'));

/** Whether the agent's size limit cuts off more than the final line break. */
export function isTruncated({ limit, sent }: LoadedFile): boolean {
  return limit !== undefined && limit.keptCharacters < sent.characters - 1;
}

/** The estimated tokens that reach the model, after any cut. */
export function tokensOf(file: LoadedFile): number {
  return isTruncated(file) ? estimateTokens(file.sent.text().slice(0, file.limit?.keptCharacters)) : file.sent.tokens();
}

const totalAtStart = memo((session: Session) => sum(startFiles(session), tokensOf));

/** The estimated tokens of all the files that load at start. Descriptions of skills and rules do not count. */
export function startTokens(session: Session | undefined): number {
  return session ? totalAtStart(session) : 0;
}
