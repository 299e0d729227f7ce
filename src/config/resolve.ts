import { InputError } from '../errors.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { Document } from '../text/document.js';
import { pathTest, type PathTest } from '../text/globs.js';
import { code } from '../text/phrases.js';
import { memo } from '../util/memo.js';
import { defaultConfig, parseConfig, type ConfigFault } from './parse.js';
import type { Config } from './schema.js';

const ALWAYS_EXCLUDED =
  /(^|\/)(node_modules|vendor|vendored|third[_-]party|\.venv|site-packages|_{0,2}fixtures?_{0,2}|test[_-]?(data|fixtures)|__snapshots__)(\/|$)/i;

export function parseConfigFile(document: Document): ReturnType<typeof parseConfig> {
  return document.fault === 'too-large' ? { problem: 'it is too large to read', line: 1 } : parseConfig(document.bytes);
}

/** The configuration on the base branch's tip, so that a pull request cannot change what judges it. */
export async function readConfig(
  path: string,
  tip: Snapshot,
  readHead: () => Snapshot | Promise<Snapshot>,
): Promise<Config> {
  const current = await tip.read(path);
  if (!current) return defaultConfig();
  const result = parseConfigFile(current);
  if ('config' in result) return result.config;
  // The pull request that mends a broken file must be able to pass a required check.
  const proposed = await (await readHead()).read(path);
  if (proposed && 'config' in parseConfigFile(proposed)) return defaultConfig();
  throw invalidConfig(`${code(path)} on the base branch`, result);
}

export function invalidConfig(name: string, { problem, line }: ConfigFault): InputError {
  return new InputError(`The configuration in ${name} is invalid: ${problem}. Correct line ${line}.`);
}

export const exclusionOf = memo((config: Config): PathTest => {
  const isListed = pathTest(config.exclude);
  return (path) => ALWAYS_EXCLUDED.test(path) || isListed(path);
});

const overridesOf = memo((config: Config) =>
  config.size.overrides.map((override) => ({ ...override, holdsFor: pathTest(override.files) })),
);

export function fileBudget(config: Config, ...paths: string[]): { lines: number; characters: number } {
  const budgets = [config.size, ...overridesOf(config).filter(({ holdsFor }) => paths.some(holdsFor))];
  const last = (key: 'max-lines' | 'max-characters'): number => budgets.findLast((budget) => budget[key])?.[key] ?? 0;
  return { lines: last('max-lines'), characters: last('max-characters') };
}
