import type { Change } from '../change/change.js';
import { sessionFor } from '../instructions/instruction-files.js';
import { startTokens } from '../instructions/loading/session.js';
import type { Agent } from '../instructions/loading/types.js';

/** The estimated tokens that one agent loads when it starts in one folder, before and after the pull request. */
export interface LoadRow {
  agent: Agent;
  cwd: string;
  baseTokens: number;
  headTokens: number;
  budget: number;
}

export function loadRows({ base, head, config }: Change): LoadRow[] {
  // An agent whose files the pull request removes still gets a row, to show what it no longer loads.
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
