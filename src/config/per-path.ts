import { memo } from '../core/memo.js';
import { configGlobMatcher, type PathMatcher } from '../core/text/globs.js';
import type { Config } from './schema.js';

/** Folders of third-party code and test data. Instruction files in them are not the project's own. */
const ALWAYS_EXCLUDED =
  /(^|\/)(node_modules|vendor|vendored|third[_-]party|\.venv|site-packages|_{0,2}fixtures?_{0,2}|test[_-]?(data|fixtures)|__snapshots__)(\/|$)/i;

/** Past this share of a budget, size checks give a notice and no fix proposes more text for the file. */
export const NEARLY_FULL_SHARE = 0.9;

export const exclusionMatcher = memo((config: Config): PathMatcher => {
  const isListed = configGlobMatcher(config.exclude);
  return (path) => ALWAYS_EXCLUDED.test(path) || isListed(path);
});

const overridesOf = memo((config: Config) =>
  config.size.overrides.map((override) => ({ ...override, matches: configGlobMatcher(override.files) })),
);

/** `paths` name one file, such as a link and its target. For each limit, the last matching override wins. */
export function fileBudget(config: Config, ...paths: string[]): { lines: number; characters: number } {
  const budgets = [config.size, ...overridesOf(config).filter(({ matches }) => paths.some(matches))];
  const last = (key: 'max-lines' | 'max-characters'): number => budgets.findLast((budget) => budget[key])?.[key] ?? 0;
  return { lines: last('max-lines'), characters: last('max-characters') };
}
