import { InputError } from '../core/errors.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { code } from '../core/text/format.js';
import { parseConfig, type ConfigFault } from './parse.js';
import { defaultConfig, type Config, type KnownIds } from './schema.js';

export const DEFAULT_CONFIG_PATH = '.github/cold-start.yml';

/** Where a repository keeps its configuration, and which ids that may name. */
export interface ConfigFile {
  path: string;
  knownIds: KnownIds;
}

/** Undefined if the commit has no such file. */
export async function parseConfigAt(
  snapshot: Snapshot,
  { path, knownIds }: ConfigFile,
): Promise<ReturnType<typeof parseConfig> | undefined> {
  const document = await snapshot.read(path);
  if (document?.fault === 'too-large') return { problem: 'it is too large to read', line: 1 };
  return document && parseConfig(document.bytes, knownIds);
}

/** The configuration on the base branch's tip, so that a pull request cannot change what judges it. */
export async function readConfig(file: ConfigFile, tip: Snapshot, head: Snapshot): Promise<Config> {
  const current = await parseConfigAt(tip, file);
  if (!current) return defaultConfig();
  if ('config' in current) return current.config;
  // The pull request that fixes a broken file must be able to pass a required check.
  const proposed = await parseConfigAt(head, file);
  if (proposed && 'config' in proposed) return defaultConfig();
  throw invalidConfig(`${code(file.path)} on the base branch`, current);
}

export function invalidConfig(name: string, { problem, line }: ConfigFault): InputError {
  return new InputError(`The configuration in ${name} is invalid: ${problem}. Correct line ${line}.`);
}
