import type { Block } from '../../core/text/markdown.js';
import type { CommandLine } from './command-lines.js';
import { snippetsIn, type Snippet } from './snippets.js';

/** What people call the things that each tool runs, and the command that runs one. */
const KINDS: [noun: RegExp, command: string[]][] = [
  [/^(npm|pnpm|yarn|bun|package|package\.json) script$/, ['npm', 'run']],
  [/^make(file)? target$/, ['make']],
  [/^just(file)? recipe$/, ['just']],
  [/^taskfile task$/, ['task']],
  [/^mise task$/, ['mise', 'run']],
];
const NAME_IN_SPAN = /`\s?\w[\w:-]*\s?`/;
/** A tool of `KINDS`, or a name with a colon. Most blocks that say "script" or "task" have neither, and need no parsing. */
const MAY_TELL_THE_TOOL = /npm|yarn|bun|package|make|just|taskfile|mise|`\s?\w[\w-]*:/i;
const NOUN = /\b(script|target|recipe|task)s?\b(?![/-])/i;
/** After a name: any further names of a list, and then the noun with the word before it. */
const NOUN_AFTER =
  /^(?:,? (?:and |or )?`[\w:-]+`)* ((?:[\w.]+ )?(?:script|target|recipe|task))s?\b(?! (?:tag|file|folder|director|name))/i;
const NOUN_BEFORE = /((?:[\w.]+ )?(?:script|target|recipe|task)):? $/i;

/** The scripts and targets that a block names with no command, as in "run the `docs:build` script", each as its command. */
export function namedScriptsIn(block: Block): CommandLine[] {
  if (!NAME_IN_SPAN.test(block.text)) return [];
  const words = `${block.text} ${block.columns?.join(' ') ?? ''}`;
  if (!NOUN.test(words) || !MAY_TELL_THE_TOOL.test(words)) return [];
  return snippetsIn(block).flatMap((snippet) => {
    const noun = snippet.kind === 'span' && /^\w[\w:-]*$/.test(snippet.text) ? nounOf(snippet) : undefined;
    if (noun === undefined) return [];
    // "Script" alone may mean a shell script, but no file has a colon in its name.
    const fullNoun = /\bscript$/.test(noun) && snippet.text.includes(':') ? 'npm script' : noun;
    const command = KINDS.find(([pattern]) => pattern.test(fullNoun))?.[1];
    return command ? { words: [...command, snippet.text], folder: undefined, snippet, isNameOnly: true } : [];
  });
}

/** What the sentence, or the header of the table's column, calls the name. */
function nounOf({ text, sentence, block }: Snippet): string | undefined {
  const span = `\`${text}\``;
  const column = block.columns?.[block.cells?.indexOf(span) ?? -1];
  const [before = '', after = ''] = sentence.split(span);
  const noun = column ?? NOUN_AFTER.exec(after)?.[1] ?? NOUN_BEFORE.exec(before.slice(-40))?.[1];
  return noun?.toLowerCase().replace(/s$/, '');
}
