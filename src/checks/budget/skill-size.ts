import { flatMapAsync } from '../../core/collections.js';
import { formatNumber, tokenCount } from '../../core/text/format.js';
import { SKILL_TOKENS_KEPT } from '../../instructions/agents/claude/listing.js';
import { overlongSkillLoad, withFullText } from '../../instructions/budgets.js';
import type { InstructionFile } from '../../instructions/instruction-files.js';
import type { Check } from '../common/check.js';
import { fileAtBase, type SizeInput } from './at-base.js';
import { compareWithBudget, type Size } from './budget-rule.js';
import { withoutCopies, type SizeFinding } from './copies.js';
import { growthOf } from './growth.js';
import { sizeAdvice } from './size-advice.js';

export const skillSize: Check = {
  id: 'skill-size',
  severity: 'warning',
  summary: 'A skill longer than what is kept after compaction',
  async checkChange(change) {
    const findings = await flatMapAsync([...change.head.instructions.files.values()], (file) =>
      checkSkill(file, change),
    );
    return withoutCopies(findings);
  },
};

async function checkSkill(skill: InstructionFile, change: SizeInput): Promise<SizeFinding[]> {
  const load = overlongSkillLoad(skill);
  if (!load) return [];
  const after = withFullText(load.file);
  const tokens = after.sent.tokens();
  const atBase = fileAtBase(change, skill.path, load.session);
  const before = atBase ? [withFullText(atBase)] : [];
  const growth = growthOf(change, { before, after: [after], mayMoveFrom: () => true });
  const size: Size = { unit: 'token', budget: SKILL_TOKENS_KEPT, before: before[0]?.sent.tokens() ?? 0, after: tokens };
  const { severity, isOld, cause } = compareWithBudget([size], growth, change);
  const isNews = !isOld && severity === 'error';
  const { fix, listed } = await sizeAdvice(change, after, before[0], { isOld: !isNews });
  const observation: SizeFinding['observation'] = {
    kind: 'over',
    severity: 'warning',
    isOld: !isNews,
    measure: size.before + growth.in('token'),
    measureAtBase: size.before > size.budget ? size.before : undefined,
    path: skill.path,
    line: after.sent.linesAfter((after.sent.characters * SKILL_TOKENS_KEPT) / tokens)[0]?.number,
    problem: `This skill has ${tokenCount(tokens)}.`,
    why: `After compaction Claude Code keeps only the first ${formatNumber(SKILL_TOKENS_KEPT)}, to about this line.`,
    cause: isNews ? cause : undefined,
    fix,
    listed,
  };
  return [{ observation, growth }];
}
