// Claude Code's hooks that put text into a session's context, or run around compaction.
import { stringsIn } from '../core/collections.js';
import { folderOf, resolveFrom } from '../core/paths.js';
import { splitCommands } from '../core/shell/simple-commands.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { TextFile } from '../core/text/document.js';
import { code } from '../core/text/format.js';
import type { PathMatcher } from '../core/text/globs.js';
import { readJson, valueAt } from '../core/text/settings.js';

const MATCHERS: Record<string, string[]> = {
  SessionStart: ['startup', 'resume', 'clear', 'compact', 'fork'],
  PreCompact: ['manual', 'auto'],
  PostCompact: ['manual', 'auto'],
};
const RUNNERS = /^(node|tsx|npx|bun|deno|uv|python3?|bash|sh|zsh|ruby|pwsh|source|cat|head|tail)$/;

export interface Hook {
  settings: TextFile;
  event: string;
  /** What is wrong with its shape. */
  fault?: string;
  command?: string;
  /** The files in the repository that it runs or prints. */
  scripts: { path: string; isRunDirectly: boolean }[];
}

export async function readHooks(snapshot: Snapshot, isExcluded: PathMatcher): Promise<Hook[]> {
  const files = await snapshot.openAll(
    snapshot.tree.endingWith('.claude/settings.json').filter((path) => !isExcluded(path)),
  );
  return files.flatMap((settings) => {
    const project = folderOf(folderOf(settings.via));
    return Object.entries(MATCHERS).flatMap(([event, matchers]): Hook[] => {
      const groups = valueAt(readJson(settings.document), 'hooks', event);
      const faulty = (fault: string): Hook[] => [{ settings, event, fault, scripts: [] }];
      if (groups === undefined) return [];
      if (!Array.isArray(groups)) return faulty('it is not a list');
      return groups.flatMap((group) => {
        const [handlers, [matcher = '']] = [valueAt(group, 'hooks'), stringsIn(valueAt(group, 'matcher'))];
        if (!Array.isArray(handlers)) return faulty('a handler is not inside an inner `hooks` list');
        if (/^[\w|]+$/.test(matcher) && !matcher.split('|').some((name) => matchers.includes(name))) {
          return faulty(`its matcher ${code(matcher)} is none of ${matchers.join(', ')}`);
        }
        return handlers.flatMap((handler): Hook[] => {
          const [type, command] = [valueAt(handler, 'type'), valueAt(handler, 'command')];
          if (typeof type !== 'string') return faulty('a handler has no `type`');
          if (type !== 'command') return [];
          if (typeof command !== 'string' || command.trim() === '') return faulty('a handler has no `command`');
          return [{ settings, event, command, scripts: scriptsIn(command, project) }];
        });
      });
    });
  });
}

function scriptsIn(command: string, project: string): Hook['scripts'] {
  const MAX_COMMAND = 2_000;
  const local = command
    .slice(0, MAX_COMMAND)
    .replace(/\$\{CLAUDE_PROJECT_DIR(:-[^}]*)?\}|\$CLAUDE_PROJECT_DIR|\$\(git rev-parse --show-toplevel\)/g, '.');
  const commands = splitCommands(local);
  if (commands.some(([program, folder]) => program === 'cd' && folder !== '.')) return [];
  return commands.flatMap(([program = '', ...words]) => {
    const isRunDirectly = !RUNNERS.test(program);
    if (words.some((word) => /^-[cem]$/.test(word))) return [];
    const script = isRunDirectly
      ? program.match(/.*\/.*/)?.[0]
      : words.find((word) => /^[^-@].*\.[a-z]\w*$/.test(word));
    const path = script === undefined || /[$~*]/.test(script) ? undefined : resolveFrom(project, script);
    return path === undefined ? [] : { path, isRunDirectly };
  });
}
