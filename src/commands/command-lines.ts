import { snippetsOf, type Snippet } from '../references/snippets.js';
import type { Document } from '../text/document.js';
import type { Block } from '../text/markdown.js';
import { memo } from '../util/memo.js';
import { simpleCommands } from './shell-line.js';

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

/** The words of each command in a line that a document shows. */
export function splitCommands(line: string): string[][] {
  // `<name>` is a placeholder, not a redirection, and a variable stays as it is written.
  const plain = line.replace(/<([\w .|/-]+)>/g, (_whole, name: string) => `{${name.replace(/[ |]/g, '-')}}`);
  try {
    return simpleCommands(plain, (name) => `$${name}`)
      .map(({ words }) => words)
      .filter((words) => words.length > 0);
  } catch {
    return [];
  }
}
