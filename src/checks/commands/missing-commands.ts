import { isProse } from '../../core/paths.js';
import type { Document } from '../../core/text/document.js';
import { guidanceFiles, mainEntry } from '../../instructions/instruction-files.js';
import { isSourceFile } from '../../instructions/references/path-mentions.js';
import { snippetsOf } from '../../instructions/references/snippets.js';
import type { Check } from '../common/check.js';

/** Code that looks like a build or test command: `cargo test`, `make`, `./check.sh`. */
const BUILD_OR_TEST =
  /test|build|compile|check|verify|spec\b|^(\.\/)?(make|just|task|mise|tox|nox|mvnw?|gradlew?|cargo|bazel|cmake|sbt|mix|rake|nix|npm|pnpm|yarn|bun|dotnet)\b/i;
/** Such a command in plain text, or a pointer such as "how to build is in CONTRIBUTING.md". */
const IN_WORDS =
  /\b(npm|pnpm|yarn|bun|cargo|go|make|dotnet|mvn|gradlew?)( run)? (test|build)\b|\bpytest\b|\b(build|test)\w*\b.{0,80}\b(README|CONTRIBUTING|DEVELOP\w+)\b|\b(README|CONTRIBUTING|DEVELOP\w+)\b.{0,80}\b(build|test)/;

export const missingCommands: Check = {
  id: 'missing-commands',
  severity: 'notice',
  summary: 'Instructions that say neither how to build nor how to test',
  checkCommit({ instructions, snapshot }) {
    const entry = mainEntry(instructions);
    if (!entry || guidanceFiles(instructions).some(({ document }) => maySayHowToBuild(document))) return [];
    if (!snapshot.tree.paths().some((path) => isSourceFile(path) && !isProse(path))) return [];
    const problem =
      'The instructions say neither how to build nor how to test, so every session has to work that out again.';
    return [{ kind: 'none', path: entry.path, problem, fix: 'Add the two commands.' }];
  },
};

function maySayHowToBuild(document: Document): boolean {
  // A code span that holds only a path, such as `test/unit/`, is not a command unless it is a shell script.
  const commands = snippetsOf(document).filter(
    ({ kind, text }) => kind === 'shell' || (kind === 'span' && !/^[^ ]*\/[^ ]*$(?<!\.sh)/.test(text)),
  );
  const isUnreadable = document.problem !== undefined;
  return isUnreadable || commands.some(({ text }) => BUILD_OR_TEST.test(text)) || IN_WORDS.test(document.text());
}
