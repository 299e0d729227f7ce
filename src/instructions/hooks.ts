// Claude Code's hooks that put text into a session's context, or run around compaction.
import { stringsIn } from '../core/collections.js';
import { folderOf, resolveFrom } from '../core/paths.js';
import { splitCommands } from '../core/shell/simple-commands.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { TextFile } from '../core/text/document.js';
import { code } from '../core/text/format.js';
import type { PathMatcher } from '../core/text/globs.js';
import { readJson, valueAt } from '../core/text/settings.js';
import { withoutExcluded } from './loading/readable-files.js';

/** The events that we check, each with the values that its `matcher` can select. */
const MATCHERS: Record<string, string[]> = {
  SessionStart: ['startup', 'resume', 'clear', 'compact', 'fork'],
  PreCompact: ['manual', 'auto'],
  PostCompact: ['manual', 'auto'],
};
const TAKES_A_FILE = /^(node|tsx|npx|bun|deno|uv|python3?|bash|sh|zsh|ruby|pwsh|source|cat|head|tail)$/;
const PROJECT_FOLDER = /\$\{CLAUDE_PROJECT_DIR(:-[^}]*)?\}|\$CLAUDE_PROJECT_DIR|\$\(git rev-parse --show-toplevel\)/g;
/** We cannot tell what a variable, `~` or a glob stands for, nor what an installer puts for `__ROOT__` or `{{root}}`. */
const UNKNOWN_PART = /[$~*{]|(__|[%@])[A-Z][A-Z\d_]*\1/;
const MAX_COMMAND_CHARACTERS = 2_000;

export interface Hook {
  settings: TextFile;
  event: string;
  /** If it is malformed, a clause that says how. */
  shapeProblem?: string;
  command?: string;
  /** The files in the repository that it runs or prints. One that is run directly must be executable. */
  scripts: { path: string; isRunDirectly: boolean }[];
}

export async function readHooks(snapshot: Snapshot, isExcluded: PathMatcher): Promise<Hook[]> {
  const paths = snapshot.tree.endingWith('.claude/settings.json');
  return (await withoutExcluded(snapshot, isExcluded).openAll(paths)).flatMap((settings) => {
    const project = folderOf(folderOf(settings.requestedPath));
    return Object.entries(MATCHERS).flatMap(([event, matchers]): Hook[] => {
      const groups = valueAt(readJson(settings.document), 'hooks', event);
      const malformed = (shapeProblem: string): Hook[] => [{ settings, event, shapeProblem, scripts: [] }];
      if (groups === undefined) return [];
      if (!Array.isArray(groups)) return malformed('it is not a list');
      return groups.flatMap((group) => {
        const [handlers, [matcher = '']] = [valueAt(group, 'hooks'), stringsIn(valueAt(group, 'matcher'))];
        if (!Array.isArray(handlers)) return malformed('a handler is not inside an inner `hooks` list');
        const isListOfNames = /^[\w|]+$/.test(matcher);
        if (isListOfNames && !matcher.split('|').some((name) => matchers.includes(name))) {
          return malformed(`its matcher ${code(matcher)} is none of ${matchers.join(', ')}`);
        }
        return handlers.flatMap((handler): Hook[] => {
          const [type, command] = [valueAt(handler, 'type'), valueAt(handler, 'command')];
          if (typeof type !== 'string') return malformed('a handler has no `type`');
          if (type !== 'command') return [];
          if (typeof command !== 'string' || command.trim() === '') return malformed('a handler has no `command`');
          return [{ settings, event, command, scripts: scriptsIn(command, project) }];
        });
      });
    });
  });
}

function scriptsIn(command: string, project: string): Hook['scripts'] {
  const commands = splitCommands(command.slice(0, MAX_COMMAND_CHARACTERS).replace(PROJECT_FOLDER, '.'));
  if (commands.some(([program, folder]) => program === 'cd' && folder !== '.')) return [];
  return commands.flatMap(([program = '', ...words]) => {
    // `sh -c`, `node -e` and `python -m` run code or a module, not a file.
    if (words.some((word) => /^-[cem]$/.test(word))) return [];
    const isRunDirectly = !TAKES_A_FILE.test(program);
    const fileArgument = words.find((word) => /^[^-@].*\.[a-z]\w*$/.test(word));
    const script = isRunDirectly ? program.match(/.*\/.*/)?.[0] : fileArgument;
    const path = script === undefined || UNKNOWN_PART.test(script) ? undefined : resolveFrom(project, script);
    return path === undefined ? [] : { path, isRunDirectly };
  });
}
