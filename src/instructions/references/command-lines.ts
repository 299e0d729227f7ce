import { memo } from '../../core/memo.js';
import { splitCommands } from '../../core/shell/simple-commands.js';
import type { Document } from '../../core/text/document.js';
import type { Block } from '../../core/text/markdown.js';
import { snippetsOf, type Snippet } from './snippets.js';

/** One simple command that an instruction file shows. It is only ever split into words. */
export interface CommandLine {
  words: string[];
  /** The folder that a `cd` before it, in the same span or code block, names. */
  folder: string | undefined;
  snippet: Snippet;
}

export const commandsOf = memo((document: Document): CommandLine[] => {
  let folder: string | undefined;
  let block: Block | undefined;
  return snippetsOf(document).flatMap((snippet) => {
    if (snippet.kind !== 'shell' && (snippet.kind !== 'span' || !snippet.text.includes(' '))) return [];
    if (snippet.block !== block) folder = undefined;
    block = snippet.block;
    return splitCommands(snippet.text).flatMap((words) => {
      if (words[0] !== 'cd') return { words, folder, snippet };
      folder = words[1];
      return [];
    });
  });
});
