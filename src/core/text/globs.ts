import { expand } from 'brace-expansion';
import ignore, { type Ignore } from 'ignore';
import picomatch from 'picomatch';
import { maxBy } from '../collections.js';
import { LIMITS } from '../limits.js';
import { getOrSet } from '../memo.js';

export type PathMatcher = (path: string) => boolean;

/** Splits a list of globs at the commas that are outside braces. */
export function splitGlobs(list: string): string[] {
  let depth = 0;
  const separated = list.replace(/[{},]/g, (mark) => {
    if (mark === ',') return depth > 0 ? mark : '\n';
    depth += mark === '{' ? 1 : -1;
    return mark;
  });
  return separated
    .split('\n')
    .map((glob) => glob.trim())
    .filter(Boolean);
}

/** Matching takes exponential time in the number of wildcards, so patterns with many are never matched. */
export function isSafeToMatch(glob: string): boolean {
  if (glob.length > LIMITS.globCharacters || /[*+?@!]\(.*[*+]/.test(glob)) return false;
  const stars = glob.split('/').map((segment) => segment.match(/\*+/g)?.length ?? 0);
  return Math.max(glob.match(/\*\*+/g)?.length ?? 0, ...stars) <= LIMITS.globWildcards;
}

/** The patterns that braces stand for, or undefined if the glob is past a limit. */
export function expandGlob(glob: string): string[] | undefined {
  if (glob.length > LIMITS.globCharacters) return undefined;
  const patterns = expand(glob, { max: LIMITS.globExpansions + 1 });
  return patterns.length <= LIMITS.globExpansions && patterns.every(isSafeToMatch) ? patterns : undefined;
}

/** Shell-style globs, matched against the whole path. */
export function globMatcher(globs: readonly string[]): PathMatcher {
  const patterns = globs.flatMap((glob) => expandGlob(glob) ?? []).filter(Boolean);
  if (patterns.length === 0) return () => false;
  const test = picomatch(patterns, { dot: true, nobrace: true });
  return (path) => test(path);
}

/** Globs from our configuration, where a folder's name stands for all that is in it. */
export function configGlobMatcher(globs: readonly string[]): PathMatcher {
  const bare = globs.map((glob) => glob.replace(/^\.?\//, '').replace(/\/$/, ''));
  return globMatcher(bare.flatMap((glob) => (glob.endsWith('**') ? glob : [glob, `${glob}/**`])));
}

/** Patterns with the meaning that `.gitignore` gives them, in any letter case. */
export function gitignoreMatcher(patterns: readonly string[]): PathMatcher {
  const rules = patterns
    .filter((pattern) => /^[^#]/.test(pattern) && isSafeToMatch(pattern))
    .map((pattern) => ({ pattern, piece: longestLiteralIn(pattern.trim().replace(/^!/, '')) }));
  const tests = new Map<string, Ignore>();
  // Compiling a rule is slow, and only those whose words a path holds can bear on it.
  return (path) => {
    const lower = path.toLowerCase();
    const bearing = rules.filter(({ piece }) => lower.includes(piece)).map(({ pattern }) => pattern);
    return getOrSet(tests, bearing.join('\n'), () => ignore({ allowRelativePaths: true }).add(bearing)).ignores(path);
  };
}

/** A piece of text, in lower case, that every path matched by a brace-free pattern holds. */
export function longestLiteralIn(pattern: string): string {
  if (/[[\\(]/.test(pattern)) return '';
  return maxBy(pattern.toLowerCase().split(/[*?/]/), (piece) => (piece === '.' ? 0 : piece.length)) ?? '';
}
