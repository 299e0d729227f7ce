import { code } from '../../core/text/format.js';
import { guidanceFiles } from '../../instructions/instruction-files.js';
import type { Check } from '../common/check.js';

export const noInstructions: Check = {
  id: 'no-instructions',
  severity: 'warning',
  summary: 'Nothing that an agent would load',
  checkCommit({ instructions, snapshot }) {
    if (
      guidanceFiles(instructions).some(({ document }) => document.fault !== undefined || document.text().trim() !== '')
    )
      return [];
    const misnamed = snapshot.tree
      .children('.')
      .find((path) => /^(claude|agents?|gemini)\.md$/i.test(path) && !/^(CLAUDE|AGENTS|GEMINI)\.md$/.test(path));
    const rightName = `${
      misnamed
        ?.slice(0, -3)
        .toUpperCase()
        .replace(/^AGENT$/, 'AGENTS') ?? ''
    }.md`;
    return [
      {
        kind: 'none',
        problem: 'No agent loads any instructions here, so every session starts knowing nothing about the project.',
        fix: misnamed
          ? `Rename ${code(misnamed)} to ${code(rightName)}. Agents look for that exact name.`
          : 'Add an `AGENTS.md` that says what the project is, how to build and test it, and which rules must hold.',
      },
    ];
  },
};
