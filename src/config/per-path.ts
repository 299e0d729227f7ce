// What the configuration says about one path.
import { memo } from '../core/memo.js';
import { configGlobMatcher, type PathMatcher } from '../core/text/globs.js';
import type { Config } from './schema.js';

const ALWAYS_EXCLUDED =
  /(^|\/)(node_modules|vendor|vendored|third[_-]party|\.venv|site-packages|_{0,2}fixtures?_{0,2}|test[_-]?(data|fixtures)|__snapshots__)(\/|$)/i;

/** Past this share of a budget there is a notice, and our own advice adds no more text. */
export const NEARLY_FULL = 0.9;

export const exclusionMatcher = memo((config: Config): PathMatcher => {
  const isListed = configGlobMatcher(config.exclude);
  return (path) => ALWAYS_EXCLUDED.test(path) || isListed(path);
});

const overridesOf = memo((config: Config) =>
  config.size.overrides.map((override) => ({ ...override, holdsFor: configGlobMatcher(override.files) })),
);

export function fileBudget(config: Config, ...paths: string[]): { lines: number; characters: number } {
  const budgets = [config.size, ...overridesOf(config).filter(({ holdsFor }) => paths.some(holdsFor))];
  const last = (key: 'max-lines' | 'max-characters'): number => budgets.findLast((budget) => budget[key])?.[key] ?? 0;
  return { lines: last('max-lines'), characters: last('max-characters') };
}
