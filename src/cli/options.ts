import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { InputError, messageOf } from '../errors.js';
import { decode } from '../text/decode.js';
import { code } from '../text/phrases.js';

export function parseOptions<Parsing extends ParseArgsConfig>(
  command: string,
  parsing: Parsing,
): ReturnType<typeof parseArgs<Parsing>> {
  try {
    return parseArgs(parsing);
  } catch (error) {
    throw new InputError(`${messageOf(error).replace(/\.( .*)?$/, '')}. See \`cold-start ${command} --help\`.`);
  }
}

export function readFile(flag: string, path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new InputError(
      `Could not read ${code(path)} (${messageOf(error).replace(/,.*/, '')}). Give ${flag} a readable file.`,
    );
  }
}

export async function readBody(path: string): Promise<string> {
  return decode(path === '-' ? await buffer(process.stdin) : readFile('--body-file', path));
}
