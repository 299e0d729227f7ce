import { parse } from 'shell-quote';
import { snippetsOf, type Snippet } from '../references/snippets.js';
import type { Document } from '../text/document.js';
import type { Block } from '../text/markdown.js';
import { memo } from '../util/memo.js';

/** One simple command that an instruction file shows. It is only ever split into words. */
export interface CommandLine {
  words: string[];
  /** The folder that a `cd` before it, in the same span or code block, names. */
  folder: string | undefined;
  snippet: Snippet;
}

const SEPARATORS = new Set(['&&', '||', ';', '|', '&', '(', ')']);
const WRAPPERS = new Set(['sudo', 'time', 'env', 'corepack', 'exec']);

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

/** The words of each command in a line, without the variables and wrappers in front of its program. */
export function splitCommands(line: string): string[][] {
  const commands: string[][] = [[]];
  let isRedirected = false;
  for (const part of parseLine(line)) {
    const words = commands.at(-1) ?? [];
    const word = typeof part === 'string' ? part : 'pattern' in part ? part.pattern : undefined;
    if (word !== undefined) {
      if (!isRedirected && (words.length > 0 || !(WRAPPERS.has(word) || /^\w+=/.test(word)))) words.push(word);
    } else if (typeof part !== 'string' && 'op' in part) {
      isRedirected = !SEPARATORS.has(part.op);
      if (!isRedirected) commands.push([]);
    }
  }
  return commands.filter((words) => words.length > 0);
}

function parseLine(line: string): ReturnType<typeof parse> {
  try {
    // `<name>` is a placeholder, not a redirection, and a variable stays as it is written.
    return parse(
      line.replace(/<([\w .|/-]+)>/g, (_whole, name: string) => `{${name.replace(/[ |]/g, '-')}}`),
      (name) => `$${name}`,
    );
  } catch {
    return [];
  }
}
