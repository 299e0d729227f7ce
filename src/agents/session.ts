import { sum } from '../util/collections.js';
import { memo } from '../util/memo.js';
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

export function isTruncated({ cut, sent }: LoadedFile): boolean {
  return cut !== undefined && cut.kept < sent.characters - 1;
}

/** The estimated tokens that arrive. */
export function tokensOf(file: LoadedFile): number {
  return isTruncated(file) ? estimateTokens(file.sent.text().slice(0, file.cut?.kept)) : file.sent.tokens();
}

const totalAtStart = memo((session: Session) => sum(startFiles(session), tokensOf));

export function startTokens(session: Session | undefined): number {
  return session ? totalAtStart(session) : 0;
}
