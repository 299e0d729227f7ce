import { code } from '../../core/text/format.js';
import { guidanceFiles } from '../../instructions/instruction-files.js';
import type { Check } from '../common/check.js';

/** The name that agents look for, by the lower case of the names that people give the file. */
const ENTRY_NAMES = new Map([
  ['claude.md', 'CLAUDE.md'],
  ['agents.md', 'AGENTS.md'],
  ['agent.md', 'AGENTS.md'],
  ['gemini.md', 'GEMINI.md'],
]);

export const noInstructions: Check = {
  id: 'no-instructions',
  severity: 'warning',
  summary: 'Nothing that an agent would load',
  checkCommit({ instructions, snapshot }) {
    const documents = guidanceFiles(instructions).map((file) => file.document);
    if (documents.some((document) => document.problem !== undefined || document.text().trim() !== '')) return [];
    const problem = 'No agent loads any instructions here, so every session starts knowing nothing about the project.';
    return [{ kind: 'none', problem, fix: fixFor(snapshot.tree.children('.')) }];
  },
};

function fixFor(rootFiles: string[]): string {
  for (const path of rootFiles) {
    const rightName = ENTRY_NAMES.get(path.toLowerCase()) ?? path;
    if (rightName !== path) return `Rename ${code(path)} to ${code(rightName)}. Agents look for that exact name.`;
  }
  return 'Add an `AGENTS.md` that says what the project is, how to build and test it, and which rules must hold.';
}
