import type { CommitModel } from '../../change/commit-model.js';
import { exclusionMatcher } from '../../config/per-path.js';
import type { Config } from '../../config/schema.js';
import { unique } from '../../core/collections.js';
import { isProse, nameOf } from '../../core/paths.js';
import type { Document } from '../../core/text/document.js';
import { guidanceFiles, mainEntry } from '../../instructions/instruction-files.js';
import { filesWithCheckedPaths, referencesIn } from '../../instructions/references/path-references.js';
import { snippetsOf } from '../../instructions/references/snippets.js';
import type { Check } from '../common/check.js';

/** Code that looks like a build or test command: `cargo test`, `make`, `./check.sh`. */
const BUILD_OR_TEST =
  /test|build|compile|check|verify|spec\b|\b(phpunit|pest|behat|jest|mocha)\b|^(\.\/)?(make|just|task|mise|tox|nox|mvnw?|gradlew?|cargo|bazel|cmake|sbt|mix|rake|nix|npm|pnpm|yarn|bun|dotnet)\b/i;
/** Such a command in plain text, or a pointer such as "how to build is in CONTRIBUTING.md". */
const IN_WORDS =
  /\b(npm|pnpm|yarn|bun|cargo|go|make|dotnet|mvn|gradlew?)( run)? (test|build)\b|\bpytest\b|\b(build|test)\w*\b.{0,80}\b(README|CONTRIBUTING|DEVELOP\w+)\b|\b(README|CONTRIBUTING|DEVELOP\w+)\b.{0,80}\b(build|test)/;
/** A shell script, or a file such as `vendor/bin/phpunit`. */
const PROGRAM = /\.sh$|(^|\/)\.?bin\/[\w-]+$/;

/** A file that shows that there is something to build or test, which a collection of notes and scripts has not. */
const BUILD_FILE =
  /^(package\.json|deno\.jsonc?|Cargo\.toml|go\.mod|pyproject\.toml|setup\.py|Gemfile|composer\.json|pom\.xml|build\.(gradle(\.kts)?|sbt|zig)|Package\.swift|pubspec\.yaml|mix\.exs|CMakeLists\.txt|meson\.build|MODULE\.bazel|Makefile)$|\.(csproj|fsproj|cabal|xcodeproj)$/;
const MAX_LINKED_PAGES = 20;

export const missingCommands: Check = {
  id: 'missing-commands',
  severity: 'notice',
  summary: 'Instructions that say neither how to build nor how to test',
  async checkCommit(commit, { config }) {
    const path = await entryWithoutCommands(commit, config);
    if (path === undefined) return [];
    const problem =
      'The instructions say neither how to build nor how to test, so every session has to work that out again.';
    return [{ kind: 'none', path, isRepositoryWide: true, problem, fix: 'Add the two commands.' }];
  },
};

/** The main instruction file, unless any may say how to build or test. */
async function entryWithoutCommands(
  { instructions, snapshot }: Pick<CommitModel, 'instructions' | 'snapshot'>,
  config: Config,
): Promise<string | undefined> {
  const entry = mainEntry(instructions);
  if (!entry || guidanceFiles(instructions).some(({ document }) => maySayHowToBuild(document))) return undefined;
  // The commands may be in a file whose import is broken.
  if (
    instructions.sessions.some(({ importProblems }) =>
      importProblems.some(({ outcome, target }) => outcome === 'missing' && isProse(target)),
    )
  )
    return undefined;
  // By itself, Copilot's file is often there only to steer its reviews.
  if (entry.path === '.github/copilot-instructions.md' && /\breview/i.test(entry.document.text())) return undefined;
  if (snapshot.tree.namedLike(BUILD_FILE).length === 0) return undefined;
  // An imported build file shows the commands itself.
  if ([...instructions.files.keys()].some((path) => BUILD_FILE.test(nameOf(path)))) return undefined;
  // A page that the instructions point to is as good as saying it in place.
  const isExcluded = exclusionMatcher(config);
  const linked = referencesIn(filesWithCheckedPaths(instructions), snapshot.tree)
    .flatMap(({ target }) => target?.path ?? [])
    .filter((path) => isProse(path) && !isExcluded(path));
  const pages = await snapshot.openAll(unique(linked).slice(0, MAX_LINKED_PAGES));
  if (pages.some(({ document }) => maySayHowToBuild(document))) return undefined;
  return entry.path;
}

function maySayHowToBuild(document: Document): boolean {
  // A code span that holds only a path, such as `test/unit/`, is not a command unless it names a program.
  const commands = snippetsOf(document).filter(
    ({ kind, text }) => kind === 'shell' || (kind === 'span' && (!/^[^ ]*\/[^ ]*$/.test(text) || PROGRAM.test(text))),
  );
  const isUnreadable = document.problem !== undefined;
  return isUnreadable || commands.some(({ text }) => BUILD_OR_TEST.test(text)) || IN_WORDS.test(document.text());
}
