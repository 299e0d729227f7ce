import { code } from '../../core/text/format.js';
import { guidanceFiles, loadsAtRootStart, type Instructions } from '../../instructions/instruction-files.js';
import type { Check } from '../common/check.js';
import { unreachedFiles } from './never-loaded.js';

export const noInstructions: Check = {
  id: 'no-instructions',
  severity: 'warning',
  summary: 'Nothing that an agent would load',
  async checkCommit(commit, { base, config, diff }) {
    if (hasGuidance(commit.instructions)) return [];
    const problem = 'No agent loads any instructions here, so every session starts knowing nothing about the project.';
    const [misnamed] = await unreachedFiles(commit, config, ['entry']);
    const fix = misnamed?.rightPath
      ? `Rename ${code(misnamed.path)} to ${code(misnamed.rightPath)}. Agents look for that exact name.`
      : 'Add an `AGENTS.md` that says what the project is, how to build and test it, and which rules must hold.';
    // Instructions that only move, or that no session in the root had, are not lost by this pull request.
    const isLost = guidanceFiles(base.instructions).some(
      (file) => loadsAtRootStart(file) && !diff.pairedWith(file.path),
    );
    return [{ kind: 'none', problem, fix, isOld: !misnamed && !isLost }];
  },
};

export function hasGuidance(instructions: Instructions): boolean {
  return guidanceFiles(instructions).some(
    ({ document }) => document.problem !== undefined || document.text().trim() !== '',
  );
}
