import { count } from '../../core/text/format.js';
import { ifInstructions, notApplicable, notChecked, ok, type ChecklistItem } from '../common/checklist-item.js';
import { conflictingInstructions } from './conflicting-instructions.js';
import { missingCommands } from './missing-commands.js';
import { packageManager } from './package-manager.js';
import { staleCommand } from './stale-command.js';

export const commandsItem: ChecklistItem = {
  id: 'commands',
  title: 'Commands work',
  checks: [missingCommands, staleCommand, packageManager, conflictingInstructions],
  summarise: ({ head }) =>
    ifInstructions(head.instructions, () => {
      const results = head.commands.map(({ lookup }) => lookup.result);
      const found = results.filter((result) => result === 'found' || result === 'elsewhere').length;
      if (found > 0) return ok(`${count(found, 'command')} found in the build files; none was run`);
      return results.includes('unknown')
        ? notChecked('the build files cannot be understood without running them')
        : notApplicable('no script, target or recipe is named');
    }),
};
