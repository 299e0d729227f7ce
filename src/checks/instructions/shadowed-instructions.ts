import type { Config } from '../../config/schema.js';
import type { Instructions } from '../../instructions/instruction-files.js';
import { startFiles } from '../../instructions/loading/session.js';
import type { Agent, Session } from '../../instructions/loading/types.js';
import type { Check, Observation } from '../common/check.js';
import { hiddenFromClaude } from './hidden-from-claude.js';
import { emptyOverrides, importsHiddenFromCodex, rulesHiddenFromCodex, usesCodex } from './hidden-from-codex.js';
import { movedFromAgents } from './moved-from-agent.js';
import { neverLoaded } from './never-loaded.js';
import { hasGuidance } from './no-instructions.js';

export const shadowedInstructions: Check = {
  id: 'shadowed-instructions',
  severity: 'warning',
  summary: 'Instructions that one of the agents in use never sees',
  async checkCommit(commit, { base, config }) {
    const { instructions } = commit;
    const [overrides, skipped] = await Promise.all([
      emptyOverrides(commit, config),
      // If nothing loads at all, `no-instructions` names a misnamed entry file.
      neverLoaded(commit, config, hasGuidance(instructions) ? ['entry', 'skill'] : ['skill']),
    ]);
    // These leave an agent out too, and are the more exact findings.
    const isExplained = overrides.length > 0 || skipped.some(({ kind }) => kind === 'skipped-entry');
    return [
      ...hiddenFromClaude(instructions, base.instructions, config),
      ...rulesHiddenFromCodex(instructions, base.instructions, usesCodex(commit.snapshot.tree, config)),
      ...importsHiddenFromCodex(commit, config),
      ...skipped,
      ...overrides,
      ...(isExplained ? [] : agentsLeftOut(instructions, base.instructions, config)),
    ];
  },
  checkChange: movedFromAgents,
};

/** An agent that is in use and starts with nothing, while another starts with instructions. */
function agentsLeftOut({ sessions, agents }: Instructions, atBase: Instructions, config: Config): Observation[] {
  const [loaded] = sessions.filter((session) => session.cwd === '.').flatMap(startFiles);
  if (!loaded) return [];
  // A session starts in a subfolder only if that folder has instructions.
  const hasInstructions = ({ cwd, files }: Session): boolean =>
    cwd !== '.' || files.some((file) => file.role === 'entry' || file.role === 'rule');
  const isServedBy = (some: Session[], agent: Agent): boolean =>
    some.some((session) => session.agent === agent && hasInstructions(session));
  return agents
    .filter((agent) => !isServedBy(sessions, agent))
    .map((agent) => ({
      kind: 'left-out',
      subject: agent.id,
      path: loaded.path,
      // The agent had nothing at the base either, and a new settings file is a weak sign that the team now works with it.
      isOld: !config.agents && !isServedBy(atBase.sessions, agent),
      problem: `${agent.name} is in use here, but loads neither this file nor any other instructions.`,
      fix: `Give it an entry file that links to or imports this one, or list the agents in use under \`agents\` in the configuration.`,
    }));
}
