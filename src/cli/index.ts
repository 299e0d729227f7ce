#!/usr/bin/env node
import { InputError, messageOf } from '../errors.js';
import { code, oneLine } from '../text/phrases.js';
import { VERSION } from '../version.js';
import { HELP, USAGE } from './help.js';
import { run as hook } from './hook.js';

type Command = (args: string[]) => Promise<number>;

// The rest is loaded on demand, so that the hook lets other shell commands through at once.
const COMMANDS = new Map<string, Command>([
  ['check', async (args) => (await import('./check.js')).run(args)],
  ['context', async (args) => (await import('./engine.js')).context(args)],
  ['record', async (args) => (await import('./engine.js')).record(args)],
  ['init', async (args) => (await import('./engine.js')).init(args)],
  ['replay', async (args) => (await import('./engine.js')).replay(args)],
  ['hook', hook],
]);

async function main([name, ...args]: string[]): Promise<number> {
  const wantsHelp = [name, ...args].some((word) => word === '--help' || word === '-h') || name === 'help';
  if (wantsHelp || name === '--version' || name === '-v') {
    process.stdout.write(
      wantsHelp ? (HELP.get(name === 'help' ? (args[0] ?? '') : (name ?? '')) ?? USAGE) : `${VERSION}\n`,
    );
    return 0;
  }
  const run = COMMANDS.get(name ?? '');
  if (!run) {
    const cause = name === undefined ? 'No command was given' : `${code(name)} is not a command`;
    throw new InputError(`${cause}. Use one of ${[...COMMANDS.keys()].join(', ')}, or --help.`);
  }
  return run(args);
}

function fail(error: unknown): number {
  const message = error instanceof InputError ? error.message : `Could not run: ${messageOf(error)}`;
  process.stderr.write(`cold-start: ${oneLine(message).replaceAll('##[', '## [')}\n`);
  return 2;
}

/** Left to itself, Node would first finish compiling and collecting in the background. */
async function exit(status: number): Promise<void> {
  await Promise.all(STREAMS.map((stream) => new Promise((flushed) => stream.write('', flushed))));
  process.exit(status);
}

const STREAMS = [process.stdout, process.stderr];
// A reader such as `head` may close the pipe early, which is no fault.
for (const stream of STREAMS) stream.on('error', () => undefined);
void main(process.argv.slice(2)).catch(fail).then(exit);
