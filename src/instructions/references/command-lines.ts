import { memo } from '../../core/memo.js';
import { splitCommands } from '../../core/shell/simple-commands.js';
import type { Block } from '../../core/text/markdown.js';
import { snippetsIn, type Snippet } from './snippets.js';

/** A command that an instruction file shows: `a && b` holds two. It is split into words, and never run. */
export interface CommandLine {
  words: string[];
  /** The folder that a `cd` before it, in the same paragraph or code block, names, or the words after it. */
  folder: string | undefined;
  snippet: Snippet;
  /** True if the text gives only the name of the script or target, and `words` is the command that would run it. */
  isNameOnly?: boolean;
}

export const commandsIn = memo((block: Block): CommandLine[] => {
  let folder: string | undefined;
  return snippetsIn(block).flatMap((snippet) => {
    const mayBeCommand = snippet.kind === 'shell' || (snippet.kind === 'span' && snippet.text.includes(' '));
    if (!mayBeCommand) return [];
    return splitCommands(snippet.text).flatMap((words) => {
      if (words[0] !== 'cd') return { words, folder: folder ?? folderAfter(snippet), snippet };
      folder = words[1];
      return [];
    });
  });
});

/** The folder in "Run `make` in `web/`", also with an aside in brackets between the two. */
function folderAfter({ sentence, text }: Snippet): string | undefined {
  const [, after = ''] = sentence.split(`\`${text}\``);
  return /^(?: \([^()]{1,100}\))? (?:in|into|inside|from|under) `([^`]*\/[^`.]*)`/.exec(after)?.[1];
}
