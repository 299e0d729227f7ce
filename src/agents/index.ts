import { claude } from './claude/index.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { cursor } from './cursor.js';
import { gemini } from './gemini.js';
import type { Agent, AgentId } from './types.js';
import { windsurf } from './windsurf.js';

export const AGENTS: Record<AgentId, Agent> = { claude, codex, gemini, copilot, cursor, windsurf };
