import picocolors from 'picocolors';
import { withoutCommands } from '../render/escape.js';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;

/** Colour on a terminal only. The library would also colour any run with `CI` set, piped or not. */
export const colors = picocolors.createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY && TERM !== 'dumb'),
);

/** The command line runs in workflows too. */
export function print(text: string): void {
  process.stdout.write(withoutCommands(text));
}
