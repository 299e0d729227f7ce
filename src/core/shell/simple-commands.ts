import { parse } from 'shell-quote';

const WRAPPERS = new Set(['sudo', 'time', 'env', 'corepack', 'exec']);
/** Most lines have no quotes, operators or variables, and the parser is slow. */
const ONLY_WORDS = /^[\w ./:=@,+{}[\]-]*$/;

/**
 * The words of each command, from the program's name on: without leading assignments (`CI=1`), wrappers (`sudo`) or
 * redirections. A variable stays as it is written. Throws if a `${` is not closed.
 */
function simpleCommands(line: string): string[][] {
  let current: string[] = [];
  const commands = [current];
  let isRedirected = false;
  const parts = ONLY_WORDS.test(line) ? (line.match(/\S+/g) ?? []) : parse(line, (name) => `$${name}`);
  for (const part of parts) {
    const word = typeof part === 'string' ? part : 'pattern' in part ? part.pattern : undefined;
    if (word !== undefined) {
      if (!isRedirected && (current.length > 0 || !(WRAPPERS.has(word) || /^\w+=/.test(word)))) current.push(word);
    } else if (typeof part !== 'string' && 'op' in part) {
      isRedirected = /[<>]/.test(part.op);
      if (!isRedirected) commands.push((current = []));
    }
  }
  return commands;
}

/** The words of each command in a line of documentation, or no commands if the line does not parse. */
export function splitCommands(line: string): string[][] {
  // `<name>` is a placeholder, not a redirection.
  const plain = line.replace(/<(?! )([\w .|/-]+)>/g, (_whole, name: string) => `{${name.replace(/[ |]/g, '-')}}`);
  try {
    return simpleCommands(plain).filter((words) => words.length > 0);
  } catch {
    return [];
  }
}
