import type { KnownIds } from '../config/schema.js';
import { AGENT_IDS } from '../instructions/agents/index.js';
import { budgetItem } from './budget/index.js';
import { commandsItem } from './commands/index.js';
import type { Check } from './common/check.js';
import type { ChecklistItem } from './common/checklist-item.js';
import { decisionsItem } from './decisions/index.js';
import { configCheck } from './general/config.js';
import { unreadable } from './general/unreadable.js';
import { handoffItem } from './handoff/index.js';
import { instructionsItem } from './instructions/index.js';
import { portabilityItem } from './portability/index.js';
import { rationaleItem } from './rationale/index.js';
import { referencesItem } from './references/index.js';
import { upkeepItem } from './upkeep/index.js';

/** In the order in which reports show them. Each folder's `index.ts` lists its own checks. */
export const CHECKLIST: readonly ChecklistItem[] = [
  instructionsItem,
  budgetItem,
  decisionsItem,
  commandsItem,
  referencesItem,
  portabilityItem,
  rationaleItem,
  handoffItem,
  upkeepItem,
];

/** The checks in `general/` are not tied to one checklist item, so no item lists them. */
export const CHECKS: readonly Check[] = [...CHECKLIST.flatMap((item) => item.checks), unreadable, configCheck];

export const KNOWN_IDS: KnownIds = { agents: AGENT_IDS, checks: CHECKS.map((check) => check.id) };
