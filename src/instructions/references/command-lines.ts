import { memo } from '../../core/memo.js';
import { splitCommands } from '../../core/shell/simple-commands.js';
import type { Document } from '../../core/text/document.js';
import type { Block } from '../../core/text/markdown.js';
import { snippetsOf, type Snippet } from './snippets.js';

/** A command that an instruction file shows: `a && b` holds two. It is split into words, and never run. */
export interface CommandLine {
  words: string[];
  /** The folder that a `cd` before it, in the same paragraph or code block, names. */
  folder: string | undefined;
  snippet: Snippet;
}

export const commandsOf = memo((document: Document): CommandLine[] => {
  let folder: string | undefined;
  let block: Block | undefined;
  return snippetsOf(document).flatMap((snippet) => {
    const mayBeCommand = snippet.kind === 'shell' || (snippet.kind === 'span' && snippet.text.includes(' '));
    if (!mayBeCommand) return [];
    if (snippet.block !== block) folder = undefined;
    block = snippet.block;
    return splitCommands(snippet.text).flatMap((words) => {
      if (words[0] !== 'cd') return { words, folder, snippet };
      folder = words[1];
      return [];
    });
  });
});
