import picocolors from 'picocolors';
import type { Colors } from 'picocolors/types.js';
import { withoutCommands } from '../report/render/escape.js';

/** All of the process that a command uses, so that a test can run one without starting a process. */
export interface Terminal {
  env: Partial<Record<string, string>>;
  stdin: AsyncIterable<Uint8Array>;
  stdout: { write: (text: string) => unknown; isTTY?: boolean };
  stderr: { write: (text: string) => unknown; isTTY?: boolean };
}

/** Colour on a terminal only. The library would also colour any run with `CI` set, piped or not. */
export function colorsFor({ env: { NO_COLOR, FORCE_COLOR, TERM }, stdout }: Terminal): Colors {
  const isWanted = FORCE_COLOR ? FORCE_COLOR !== '0' : stdout.isTTY === true && TERM !== 'dumb';
  return picocolors.createColors(!NO_COLOR && isWanted);
}

/** The command line runs in workflows too, where some printed lines would act as commands to the runner. */
export function print({ stdout }: Terminal, text: string): void {
  stdout.write(withoutCommands(text));
}
