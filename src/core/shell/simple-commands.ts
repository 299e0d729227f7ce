import { parse } from 'shell-quote';

export interface SimpleCommand {
  /** Without the variables and wrappers in front of its program. */
  words: string[];
  /** The words from its first redirection on. */
  redirected: string[];
}

const WRAPPERS = new Set(['sudo', 'time', 'env', 'corepack', 'exec']);

/** Splits a line of shell into commands, and runs nothing. Throws if a `${` is not closed. */
export function simpleCommands(line: string, valueOf: (variable: string) => string): SimpleCommand[] {
  let current: SimpleCommand = { words: [], redirected: [] };
  const commands = [current];
  let isRedirected = false;
  for (const part of parse(line, valueOf)) {
    const word = typeof part === 'string' ? part : 'pattern' in part ? part.pattern : undefined;
    if (word !== undefined) {
      if (isRedirected) current.redirected.push(word);
      else if (current.words.length > 0 || !(WRAPPERS.has(word) || /^\w+=/.test(word))) current.words.push(word);
    } else if (typeof part !== 'string' && 'op' in part) {
      isRedirected = /[<>]/.test(part.op);
      if (!isRedirected) commands.push((current = { words: [], redirected: [] }));
    }
  }
  return commands;
}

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
