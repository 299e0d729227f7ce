import { maxBy } from '../../core/collections.js';
import { number, tokenCount } from '../../core/text/format.js';
import { startTokens } from '../../instructions/loading/session.js';
import { ifInstructions, ok, type ChecklistItem } from '../common/checklist-item.js';
import { fileSize } from './file-size.js';
import { memoryIndex } from './memory-index.js';
import { skillSize } from './skill-size.js';
import { startupSize } from './startup-size.js';
import { truncated } from './truncated.js';

export const budgetItem: ChecklistItem = {
  id: 'budget',
  title: 'Within budget',
  checks: [fileSize, startupSize, truncated, skillSize, memoryIndex],
  describe({ head: { instructions }, config }) {
    const largest = tokenCount(startTokens(maxBy(instructions.sessions, startTokens)));
    const budget = number(config.size['max-startup-tokens']);
    return ifInstructions(instructions, () => ok(`at most ${largest} at start, of ${budget}`));
  },
};
