import { maxBy } from '../../core/collections.js';
import { formatNumber, tokenCount } from '../../core/text/format.js';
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
  summarise({ head: { instructions }, config }) {
    const largestStart = tokenCount(startTokens(maxBy(instructions.sessions, startTokens)));
    const budget = formatNumber(config.size['max-startup-tokens']);
    return ifInstructions(instructions, () => ok(`at most ${largestStart} at start, of ${budget}`));
  },
};
