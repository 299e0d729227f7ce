import { count, list } from '../../core/text/format.js';
import { ifInstructions, ok, type ChecklistItem } from '../common/checklist-item.js';
import { brokenImport } from './broken-import.js';
import { hook } from './hook.js';
import { noInstructions } from './no-instructions.js';
import { ruleScope } from './rule-scope.js';
import { shadowedInstructions } from './shadowed-instructions.js';

export const instructionsItem: ChecklistItem = {
  id: 'instructions',
  title: 'Instructions load',
  checks: [noInstructions, brokenImport, shadowedInstructions, ruleScope, hook],
  summarise({ head: { instructions } }) {
    const agents = instructions.agents.map((agent) => agent.name);
    return ifInstructions(instructions, (files) => ok(`${count(files, 'file')}, for ${list(agents, agents.length)}`));
  },
};
