import { startTokens } from '../agents/session.js';
import type { Agent } from '../agents/types.js';
import type { Context } from '../model/context.js';
import { sessionFor } from '../model/instructions.js';

/** What one agent loads at start in one folder, before and after. */
export interface LoadRow {
  agent: Agent;
  cwd: string;
  baseTokens: number;
  headTokens: number;
  budget: number;
}

export function loadRows({ base, head, config }: Context): LoadRow[] {
  const dropped = base.instructions.agents.filter((agent) => !head.instructions.agents.includes(agent));
  const starts = [...head.instructions.sessions, ...dropped.map((agent) => ({ agent, cwd: '.' }))];
  return starts.map(({ agent, cwd }) => ({
    agent,
    cwd,
    baseTokens: startTokens(sessionFor(base.instructions, agent, cwd)),
    headTokens: startTokens(sessionFor(head.instructions, agent, cwd)),
    budget: config.size['max-startup-tokens'],
  }));
}
