import { code } from '../../core/text/format.js';
import { guidanceFiles, loadsAtRootStart, type Instructions } from '../../instructions/instruction-files.js';
import type { Check } from '../common/check.js';
import { unreachedFiles } from './never-loaded.js';

/** The title of a pull request whose very point is to remove the instructions. */
const ANNOUNCES_IT = /\b(remove|delete|drop|untrack)\b.{0,20}\b(claude|agents\.md|gemini\.md|instructions)\b/i;

export const noInstructions: Check = {
  id: 'no-instructions',
  severity: 'warning',
  summary: 'Nothing that an agent would load',
  async checkCommit(commit, { base, config, diff, pullRequest }) {
    if (hasGuidance(commit.instructions)) return [];
    const problem = 'No agent loads any instructions here, so every session starts knowing nothing about the project.';
    const [misnamed] = await unreachedFiles(commit, config, ['entry']);
    const fix = misnamed?.rightPath
      ? `Rename ${code(misnamed.path)} to ${code(misnamed.rightPath)}. Agents look for that exact name.`
      : 'Add an `AGENTS.md` that says what the project is, how to build and test it, and which rules must hold.';
    // Instructions that only move, or that no session in the root had, are not lost by oversight.
    const isLost = guidanceFiles(base.instructions).some((file) => loadsAtRootStart(file) && !diff.newPath(file.path));
    return [{ kind: 'none', problem, fix, isMinor: !misnamed && (!isLost || ANNOUNCES_IT.test(pullRequest.title)) }];
  },
};

export function hasGuidance(instructions: Instructions): boolean {
  return guidanceFiles(instructions).some(
    ({ document }) => document.problem !== undefined || document.text().trim() !== '',
  );
}
