import { sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { estimateTokens } from './sent-text.js';
import type { Agent, LoadedFile, LoadRequest, Session } from './types.js';

export async function loadSession(agent: Agent, request: LoadRequest): Promise<Session> {
  return {
    agent,
    cwd: request.cwd,
    importFaults: [],
    scopeFaults: [],
    invalidSettings: [],
    ...(await agent.load(request)),
  };
}

export const startFiles = memo((session: Session) => session.files.filter((file) => file.when === 'start'));

export function isTruncated({ limit, sent }: LoadedFile): boolean {
  return limit !== undefined && limit.keptCharacters < sent.characters - 1;
}

/** The estimated tokens that arrive. */
export function tokensOf(file: LoadedFile): number {
  return isTruncated(file) ? estimateTokens(file.sent.text().slice(0, file.limit?.keptCharacters)) : file.sent.tokens();
}

const totalAtStart = memo((session: Session) => sum(startFiles(session), tokensOf));

export function startTokens(session: Session | undefined): number {
  return session ? totalAtStart(session) : 0;
}
