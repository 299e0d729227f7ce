import { isProse } from '../../core/paths.js';
import { guidanceFiles, mainEntry } from '../../instructions/instruction-files.js';
import { isSourceFile } from '../../instructions/references/path-mentions.js';
import { snippetsOf } from '../../instructions/references/snippets.js';
import type { Check } from '../common/check.js';

const BUILD_OR_TEST =
  /test|build|compile|check|verify|spec\b|^(\.\/)?(make|just|task|mise|tox|nox|mvnw?|gradlew?|cargo|bazel|cmake|sbt|mix|rake|nix|npm|pnpm|yarn|bun|dotnet)\b/i;
const IN_WORDS =
  /\b(npm|pnpm|yarn|bun|cargo|go|make|dotnet|mvn|gradlew?)( run)? (test|build)\b|\bpytest\b|\b(build|test)\w*\b.{0,80}\b(README|CONTRIBUTING|DEVELOP\w+)\b|\b(README|CONTRIBUTING|DEVELOP\w+)\b.{0,80}\b(build|test)/;

export const missingCommands: Check = {
  id: 'missing-commands',
  severity: 'notice',
  summary: 'Instructions that say neither how to build nor how to test',
  checkCommit({ instructions, snapshot }) {
    const entry = mainEntry(instructions);
    const says = guidanceFiles(instructions).some(
      ({ document }) =>
        document.fault !== undefined ||
        snippetsOf(document).some(
          ({ kind, text }) =>
            (kind === 'shell' || (kind === 'span' && !/^[^ ]*\/[^ ]*$(?<!\.sh)/.test(text))) &&
            BUILD_OR_TEST.test(text),
        ) ||
        IN_WORDS.test(document.text()),
    );
    if (!entry || says || !snapshot.tree.paths().some((path) => isSourceFile(path) && !isProse(path))) return [];
    const problem =
      'The instructions say neither how to build nor how to test, so every session has to work that out again.';
    return [{ kind: 'none', path: entry.path, problem, fix: 'Add the two commands.' }];
  },
};
