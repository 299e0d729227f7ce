import type { CommitModel } from '../../change/commit-model.js';
import { exclusionMatcher } from '../../config/per-path.js';
import type { Config } from '../../config/schema.js';
import { flatMapAsync } from '../../core/collections.js';
import { folderOf, isProse, resolveFrom } from '../../core/paths.js';
import { code } from '../../core/text/format.js';
import { importsOf } from '../../instructions/agents/claude/import-syntax.js';
import { inertImportsOf, type InertImport } from '../../instructions/agents/claude/inert-imports.js';
import { guidanceFiles, isForOtherProjects } from '../../instructions/instruction-files.js';
import type { Session } from '../../instructions/loading/types.js';
import type { Observation } from '../common/check.js';
import { servesAsPointer } from './serves-as-pointer.js';

const ADVICE: Record<InertImport['cause'], { because: string; fix: string }> = {
  'open-fence': { because: 'it is in a code block that is never closed', fix: 'Close the code block above it.' },
  html: { because: 'it is in an HTML block', fix: 'Put a blank line between the tag and the import.' },
  spelling: {
    because: 'an import must follow a space, and takes no quotes or backslashes',
    fix: 'Write it as `@folder/file.md` on a line of its own, with a backslash only before a space.',
  },
};

/** Each `@path` that names a file in the repository, but that Claude Code does not take for an import. */
export function inertImports(
  { instructions, snapshot }: Pick<CommitModel, 'instructions' | 'snapshot'>,
  config: Config,
): Promise<Observation[]> {
  const isExcluded = exclusionMatcher(config);
  const claudeSession = (path: string): Session | undefined =>
    instructions.files.get(path)?.loads.find(({ session }) => session.agent.id === 'claude')?.session;
  return flatMapAsync(guidanceFiles(instructions), async (file) => {
    const { path, document } = file;
    const session = claudeSession(path);
    if (!session || !isProse(path) || isForOtherProjects(file)) return [];
    // What is wrong with a real import is known from the session.
    const plainImports = new Set(importsOf(document).map((item) => item.written.replace(/\.(md|txt|rst)\b.*/, '.$1')));
    return flatMapAsync(inertImportsOf(document), async ({ line, written, cause }): Promise<Observation[]> => {
      const target = resolveFrom(folderOf(path), written.replaceAll('\\', '/'));
      if (target === undefined || !snapshot.tree.isFile(target) || isExcluded(target)) return [];
      if (plainImports.has(written) || claudeSession(target)) return [];
      const lineText = document.lines()[line - 1] ?? '';
      if (cause === 'spelling' && (await servesAsPointer(lineText, target, session, { snapshot, config }))) return [];
      const problem = `${code(`@${written}`)} loads nothing in Claude Code: ${ADVICE[cause].because}.`;
      return [{ kind: cause, subject: written, path, line, problem, fix: ADVICE[cause].fix }];
    });
  });
}
