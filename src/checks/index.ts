import { brokenImport } from './broken-import.js';
import { config } from './config.js';
import { conflictingInstructions } from './conflicting-instructions.js';
import { diary } from './diary.js';
import { fileSize } from './file-size.js';
import { handoff } from './handoff.js';
import { hook } from './hook.js';
import { lostInstruction } from './lost-instruction.js';
import { machineLocal } from './machine-local.js';
import { memoryIndex } from './memory-index.js';
import { missingCommands } from './missing-commands.js';
import { noInstructions } from './no-instructions.js';
import { outdatedInstruction } from './outdated-instruction.js';
import { packageManager } from './package-manager.js';
import { possibleDecision } from './possible-decision.js';
import { rationale } from './rationale.js';
import { recordNumber } from './record-number.js';
import { recordQuality } from './record-quality.js';
import { recordRequired } from './record-required.js';
import { ruleScope } from './rule-scope.js';
import { shadowedInstructions } from './shadowed-instructions.js';
import { skillSize } from './skill-size.js';
import { staleCommand } from './stale-command.js';
import { stalePath } from './stale-path.js';
import { startupSize } from './startup-size.js';
import { stateFile } from './state-file.js';
import { truncated } from './truncated.js';
import type { Check } from './types.js';
import { unreadable } from './unreadable.js';
import { unrecordedDecision } from './unrecorded-decision.js';
import { untrackedFollowUp } from './untracked-follow-up.js';

export const CHECKS: readonly Check[] = [
  noInstructions,
  brokenImport,
  shadowedInstructions,
  ruleScope,
  hook,
  fileSize,
  startupSize,
  truncated,
  skillSize,
  memoryIndex,
  unrecordedDecision,
  possibleDecision,
  recordRequired,
  recordQuality,
  recordNumber,
  outdatedInstruction,
  missingCommands,
  staleCommand,
  packageManager,
  conflictingInstructions,
  stalePath,
  machineLocal,
  rationale,
  handoff,
  untrackedFollowUp,
  stateFile,
  diary,
  lostInstruction,
  unreadable,
  config,
];
