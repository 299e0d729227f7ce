#!/usr/bin/env node
import { InputError, messageOf } from '../errors.js';
import { code, oneLine } from '../text/phrases.js';
import { VERSION } from '../version.js';
import { HELP, USAGE } from './help.js';

interface Command {
  run: (args: string[]) => Promise<number>;
}

// Each command is loaded on demand, so that the hook lets other shell commands through at once.
const COMMANDS = new Map<string, () => Promise<Command>>([
  ['check', () => import('./check.js')],
  ['context', () => import('./context.js')],
  ['record', () => import('./record.js')],
  ['init', () => import('./init.js')],
  ['replay', () => import('./replay.js')],
  ['hook', () => import('./hook.js')],
]);

async function main([name, ...args]: string[]): Promise<number> {
  const wantsHelp = [name, ...args].some((word) => word === '--help' || word === '-h') || name === 'help';
  if (wantsHelp || name === '--version' || name === '-v') {
    process.stdout.write(
      wantsHelp ? (HELP.get(name === 'help' ? (args[0] ?? '') : (name ?? '')) ?? USAGE) : `${VERSION}\n`,
    );
    return 0;
  }
  const load = COMMANDS.get(name ?? '');
  if (!load) {
    const cause = name === undefined ? 'No command was given' : `${code(name)} is not a command`;
    throw new InputError(`${cause}. Use one of ${[...COMMANDS.keys()].join(', ')}, or --help.`);
  }
  return (await load()).run(args);
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', () => undefined);

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  const message = error instanceof InputError ? error.message : `Could not run: ${messageOf(error)}`;
  process.stderr.write(`cold-start: ${oneLine(message).replaceAll('##[', '## [')}\n`);
  process.exitCode = 2;
}
