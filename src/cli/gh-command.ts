// Reads a shell command that calls `gh pr create` or `gh pr edit`. Nothing in it is run.
import { flagValue, splitArguments } from '../core/shell/arguments.js';
import { simpleCommands } from '../core/shell/simple-commands.js';

export interface GhCall {
  isEdit: boolean;
  /** Undefined where only running the command would tell. */
  body: { text: string } | { file: string } | undefined;
  title: string;
  base: string | undefined;
  head: string | undefined;
  draft: boolean;
  labels: string[];
  /** The folders of the `cd` commands before it. */
  folders: string[];
}

const WITH_VALUE = '-b --body -F --body-file -t --title -B --base -H --head -l --label --add-label -R --repo'.split(
  ' ',
);
const HEREDOC = /<<(-?)[ \t]*(['"]?)\\?(\w+)\2([^\n]*)\n((?:[^\n]*\n)*?)[ \t]*\3(?=\n|\)|$)/g;
/** Stands in for a heredoc, or for something that only a shell could expand. */
const [HEREDOC_MARK, UNKNOWN] = ['\uE000', '\uE001'];
const QUOTED_OR_BREAK = /'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|(?<=^|\s)#[^\n]*|\n/g;

export function findGhCall(command: string): GhCall | undefined {
  const heredocs: string[] = [];
  const flat = command
    .replace(HEREDOC, (_whole, dash: string, quote: string, _name, restOfLine: string, text: string) => {
      const unindented = dash ? text.replace(/^\t+/gm, '') : text;
      heredocs.push(quote ? unindented : unindented.replace(/\\([`$\\])/g, '$1'));
      return ` ${HEREDOC_MARK}${heredocs.length - 1} ${restOfLine}`;
    })
    .replace(/\$\(\s*cat\s+([^\s()]+)\s*\)/g, (_whole, source: string) =>
      source.startsWith(HEREDOC_MARK) ? source : `${UNKNOWN}cat:${source.replace(/["']/g, '')}`,
    )
    .replace(QUOTED_OR_BREAK, (piece) =>
      piece === '\n'
        ? ';'
        : piece === '\\\n' || piece.startsWith('#')
          ? ' '
          : piece.startsWith('"')
            ? piece.replace(/(?<!\\)\$\(/g, UNKNOWN).replaceAll('\\`', '`')
            : piece,
    );
  const commands = simpleCommands(flat, () => UNKNOWN).map(({ words, redirected }) => [...words, ...redirected]);
  const index = commands.findIndex(
    ([program, noun, verb]) => program === 'gh' && noun === 'pr' && ['create', 'new', 'edit'].includes(verb ?? ''),
  );
  const words = commands[index];
  if (!words) return undefined;
  const parsed = splitArguments(words.slice(3), WITH_VALUE);
  if (flagValue(parsed, '-R', '--repo') !== undefined && words[2] === 'edit') return undefined;
  const before = commands.slice(0, index);
  const heredocIn = (some: string[] | undefined): string | undefined =>
    heredocs[Number(some?.find((word) => word.startsWith(HEREDOC_MARK))?.slice(1))];

  const bodyOf = (): GhCall['body'] => {
    const inline = flagValue(parsed, '-b', '--body');
    const file = inline?.startsWith(`${UNKNOWN}cat:`) ? inline.slice(5) : flagValue(parsed, '-F', '--body-file');
    if (file === undefined)
      return inline === undefined || inline.includes(UNKNOWN) ? undefined : { text: heredocIn([inline]) ?? inline };
    // A file that the same command writes first does not exist yet, or is about to change.
    const writer = file === '-' ? [words, before.at(-1)].find(heredocIn) : before.find((other) => other.includes(file));
    const text = heredocIn(writer);
    if (text !== undefined) return { text };
    return writer || file === '-' || file.includes(UNKNOWN) ? undefined : { file };
  };
  return {
    isEdit: words[2] === 'edit',
    body: bodyOf(),
    title: flagValue(parsed, '-t', '--title') ?? '',
    base: flagValue(parsed, '-B', '--base'),
    head: flagValue(parsed, '-H', '--head'),
    draft: parsed.flags.has('-d') || parsed.flags.has('--draft'),
    labels: words.flatMap((word, at) =>
      /^(-l|--label|--add-label)$/.test(words[at - 1] ?? '') ? word.split(',') : [],
    ),
    folders: before.flatMap(([program, folder]) => (program === 'cd' ? (folder ?? []) : [])),
  };
}
